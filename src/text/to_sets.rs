//! Writing an instance as the list of sets that `sets.rs` reads.

use itertools::Itertools;

use super::sets::DEFAULT_BOAT;
use crate::rules::river::{Cast, Group, Instance, River};

fn in_braces(cast: &Cast, set: Group) -> String {
    if set.is_empty() { "{}".into() } else { format!("{{{}}}", cast.list(set)) }
}

impl Instance {
    /// The forbidden splits as a list of sets, each by its smaller side, under a `people:` line.
    /// It says nothing of the boat: [`River::to_sets`] does.
    pub fn to_sets(&self) -> String {
        let people = self.people();
        let cast = Cast::lettered(people).expect("an instance has a valid number of people");
        let line = |side: Group| {
            let other = side.complement(people);
            in_braces(&cast, if other.len() <= side.len() { other } else { side }) + "\n"
        };
        format!("people: {people}\n{}", self.forbidden().map(line).join(""))
    }
}

impl River {
    /// The instance as a list of sets, and then whatever sets its boat apart from a plain one for 2.
    /// Read back, it has the same legal trips.
    pub fn to_sets(&self) -> String {
        let cast = Cast::lettered(self.people()).expect("an instance has a valid number of people");
        let seats = (self.boat() != DEFAULT_BOAT).then(|| format!("boat: {}\n", self.boat()));
        let refused = Group::all(self.people())
            .filter(|&crew| (1..=self.boat()).contains(&crew.len()) && !self.boat.takes(crew))
            .map(|crew| format!("never aboard: {}\n", in_braces(&cast, crew)));
        [self.instance.to_sets()].into_iter().chain(seats).chain(refused).collect()
    }
}
