//! A puzzle in English. The question, the worksheet, the page to play and the checker's reasons all take their
//! words from here, so a rule has the same number and the same sentence in each.

mod breach;
pub(crate) mod english;
mod people;
mod question;
mod rules;
mod setting;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::rules::presentation::{Phrase, Presentation, Word};
use crate::rules::scenario::{Amount, Cost, Kinds, Place, Scenario, State};
pub use breach::Breach;
use english::{definite, indefinite, measure, preposition};
pub(crate) use rules::SEATS_RULE;

/// The words for one puzzle. See [`Scenario::wording`].
#[derive(Clone, Debug)]
pub struct Wording<'a> {
    scenario: &'a Scenario,
    /// The first group that has just these kinds, for sets of two kinds or more.
    group_names: FxHashMap<&'a Kinds, &'a str>,
}

impl Scenario {
    /// The puzzle in English, with its own words where it has any.
    ///
    /// ```
    /// use tripbound::scenario::{Rule, Scenario};
    ///
    /// let puzzle = Scenario::builder()
    ///     .people(["Ann", "Bob", "Cyd"])
    ///     .rule(Rule::together(["Ann", "Bob"]).unless(["Cyd"]))
    ///     .build()?;
    /// assert_eq!(puzzle.wording().rules()[1], "Ann may not be on a bank with Bob, unless Cyd is there.");
    /// # Ok::<(), tripbound::Error>(())
    /// ```
    pub fn wording(&self) -> Wording<'_> {
        let groups = self.members.iter().zip(self.names.all()).filter(|(kinds, _)| kinds.len() > 1);
        let group_names = groups.rev().map(|(kinds, name)| (kinds, name.as_str())).collect();
        Wording { scenario: self, group_names }
    }

    /// Its story, with a blank line between paragraphs.
    pub fn story(&self) -> Option<&str> {
        self.presentation.story.as_ref().map(|story| story.as_str())
    }

    /// The emoji of the kind with this number.
    pub fn emoji(&self, kind: usize) -> Option<&str> {
        self.presentation.emoji.get(&kind).map(Phrase::as_str)
    }

    /// The emoji of the boat.
    pub fn boat_emoji(&self) -> Option<&str> {
        self.presentation.boat_emoji.as_ref().map(Phrase::as_str)
    }
}

impl<'a> Wording<'a> {
    fn own_word(&self, word: Word) -> Option<&'a str> {
        self.scenario.presentation.words.get(&word).map(Phrase::as_str)
    }

    /// The puzzle's noun without its article, or else `usual`.
    fn noun(&self, word: Word, usual: &'static str) -> &'a str {
        self.own_word(word).map_or(usual, |own| own.strip_prefix("the ").unwrap_or(own))
    }

    fn the_noun(&self, word: Word, usual: &'static str) -> String {
        definite(self.own_word(word).unwrap_or(usual))
    }

    /// "boat", or the puzzle's own word, such as "torch".
    pub fn boat(&self) -> &'a str {
        self.noun(Word::Boat, "boat")
    }

    /// "the boat", or the same with the puzzle's own word.
    pub fn the_boat(&self) -> String {
        self.the_noun(Word::Boat, "boat")
    }

    /// Whether it calls the boat something else. Nobody then rows or sits in it, since it may be a torch.
    pub fn has_own_boat(&self) -> bool {
        self.boat() != "boat"
    }

    /// Whether the boat is a light, which people carry as they walk over a bridge.
    pub(crate) fn is_boat_a_light(&self) -> bool {
        const LIGHTS: [&str; 5] = ["torch", "flashlight", "lantern", "lamp", "candle"];
        self.boat().to_lowercase().split(' ').next_back().is_some_and(|noun| LIGHTS.contains(&noun))
    }

    /// "river", or the puzzle's own word.
    pub fn river(&self) -> &'a str {
        self.noun(Word::River, "river")
    }

    /// "near bank", "island" or "far bank", or the puzzle's own word.
    pub fn place(&self, place: Place) -> &'a str {
        self.noun(word_for(place), place.name())
    }

    /// "the near bank", or "Dover".
    pub fn the_place(&self, place: Place) -> String {
        self.the_noun(word_for(place), place.name())
    }

    /// "on the near bank", or "at Dover".
    pub fn at(&self, place: Place) -> String {
        format!("{} {}", preposition(self.place(place)), self.the_place(place))
    }

    /// Whether the two sides are not both called banks.
    fn has_own_sides(&self) -> bool {
        [Place::Near, Place::Far].iter().any(|&place| !self.place(place).ends_with(" bank"))
    }

    fn in_unit(&self, amount: Amount, unit: Word) -> String {
        self.own_word(unit).map_or_else(|| amount.to_string(), |unit| measure(amount, unit))
    }

    /// The puzzle's unit of time, such as "minutes".
    pub(crate) fn time_unit(&self) -> Option<&'a str> {
        self.own_word(Word::TimeUnit)
    }

    /// "15 minutes", or "15" if the puzzle has no unit of time.
    pub fn time(&self, time: Amount) -> String {
        self.in_unit(time, Word::TimeUnit)
    }

    /// "7 trips", "5 trips and 15 minutes", or "5 trips and a time of 15".
    pub fn cost(&self, cost: Cost) -> String {
        let trips = measure(cost.trips, "trips");
        match (self.scenario.is_timed(), self.own_word(Word::TimeUnit)) {
            (false, _) => trips,
            (true, Some(_)) => format!("{trips} and {}", self.time(cost.time)),
            (true, None) => format!("{trips} and a time of {}", cost.time),
        }
    }

    /// Who is where, as in "near bank: Wolf; far bank, with the boat: Farmer, Goat".
    pub fn state(&self, state: &State) -> String {
        let one_place = |&place: &Place| {
            let boat =
                if place == state.boat() { format!(", with {}", self.the_boat()) } else { String::new() };
            format!("{}{boat}: {}", self.place(place), self.scenario.list(state.at(place)))
        };
        self.scenario.places().iter().map(one_place).join("; ")
    }
}

/// "4 people and a boat for 2", with the word that `presentation` has for the boat.
pub(crate) fn size(people: usize, seats: usize, presentation: Option<&Presentation>) -> String {
    let boat = presentation.and_then(|own| own.words.get(&Word::Boat)).map_or("boat", Phrase::as_str);
    let people = if people == 1 { "1 person".into() } else { format!("{people} people") };
    format!("{people} and {} for {seats}", indefinite(boat))
}

fn word_for(place: Place) -> Word {
    match place {
        Place::Near => Word::Near,
        Place::Island => Word::Island,
        Place::Far => Word::Far,
    }
}
