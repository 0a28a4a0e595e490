//! A number that is the same for two puzzles that differ only in their people's names.
//!
//! It depends only on which banks and which crews are legal, so two lists of rules that say the same count as one
//! puzzle. It is the hash of a canonical labelling, found by colour refinement and individualisation. Two puzzles
//! that differ could share a hash; one of them is then left out, and no puzzle is ever repeated.

use itertools::Itertools;

use crate::base::random::mix;
use crate::rules::design::{Candidate, Choice};
use crate::rules::river::Group;
use crate::rules::river::renaming::swapped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(u64);

/// One for each person. People of different colours are known not to be alike.
type Colours = Vec<u64>;

/// The legal banks, and the legal crews, each in rising order.
struct Legal([Vec<Group>; 2]);

impl Fingerprint {
    pub(super) fn of(choice: &Choice, people: usize, boat: usize) -> Self {
        let (of_the_boat, of_the_banks): (Vec<Candidate>, Vec<Candidate>) =
            choice.rules.iter().partition(|rule| rule.guardians.is_empty());
        let keeps = |set: Group, rules: &[Candidate]| {
            rules.iter().all(|rule| set & (rule.pair | rule.guardians) != rule.pair)
        };
        let is_bank =
            |&set: &Group| keeps(set, &of_the_banks) && keeps(set.complement(people), &of_the_banks);
        let is_crew =
            |&set: &Group| set.len() <= boat && !(set & choice.rowers).is_empty() && keeps(set, &of_the_boat);
        let legal = Legal([
            Group::all(people).filter(is_bank).collect(),
            Group::all(people).filter(is_crew).collect(),
        ]);
        legal.least_hash(vec![0; people])
    }
}

/// A hash of `values` that does not depend on their order.
fn unordered(values: impl Iterator<Item = u64>) -> u64 {
    values.fold(0, u64::wrapping_add)
}

impl Legal {
    /// Each set, with a mark that tells a bank from a crew.
    fn sets(&self) -> impl Iterator<Item = (u64, Group)> {
        (1..).zip(&self.0).flat_map(|(mark, sets)| sets.iter().map(move |&set| (mix(mark), set)))
    }

    /// The least hash over the labellings that `colours` leaves open.
    fn least_hash(&self, colours: Colours) -> Fingerprint {
        let colours = self.refined(colours);
        let Some(&shared) = colours.iter().duplicates().min() else { return self.hash(&colours) };
        let mut singled_out: Vec<usize> = Vec::new();
        for person in colours.iter().positions(|&colour| colour == shared) {
            // Two who can be exchanged lead to the same hashes.
            if !singled_out.iter().any(|&other| self.can_exchange(person, other)) {
                singled_out.push(person);
            }
        }
        let with_own_colour = |person: usize| {
            let mut colours = colours.clone();
            colours[person] = mix(shared);
            self.least_hash(colours)
        };
        singled_out.into_iter().map(with_own_colour).min().expect("somebody has the shared colour")
    }

    /// Colours each person by the colours in the sets that hold them, for as long as that tells more people apart.
    fn refined(&self, mut colours: Colours) -> Colours {
        let count = |colours: &Colours| colours.iter().unique().count();
        while count(&colours) < colours.len() {
            let mut finer: Colours = colours.iter().map(|&colour| mix(!colour)).collect();
            for (mark, set) in self.sets() {
                let of_set = mix(mark ^ unordered(set.members().map(|person| mix(colours[person]))));
                set.members().for_each(|person| finer[person] = finer[person].wrapping_add(of_set));
            }
            if count(&finer) <= count(&colours) {
                break;
            }
            colours = finer;
        }
        colours
    }

    fn can_exchange(&self, a: usize, b: usize) -> bool {
        self.0.iter().all(|sets| sets.iter().all(|&set| sets.binary_search(&swapped(set, a, b)).is_ok()))
    }

    /// The hash of the sets, with each person called by the rank of their colour. Requires that all colours differ.
    fn hash(&self, colours: &Colours) -> Fingerprint {
        let ranks =
            colours.iter().map(|own| colours.iter().filter(|&other| other < own).count()).collect_vec();
        let renamed = |set: Group| Group::from_iter(set.members().map(|person| ranks[person]));
        Fingerprint(unordered(self.sets().map(|(mark, set)| mix(mark ^ u64::from(renamed(set).bits())))))
    }
}
