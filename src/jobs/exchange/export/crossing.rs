//! The question "is there a crossing, and none of fewer than k trips?", about all instances or about some.

use crate::base::error::refuse;
use crate::formulas::river::{Encoding, Parts, Question};
use crate::jobs::puzzle::Puzzle;
use crate::rules::river::River;
use crate::rules::river::renaming::canonical_path;
use crate::rules::scenario::Scenario;
use crate::{Control, Result};

/// Which instances to ask about, and in which formula.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crossing {
    /// How many people cross.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// At least this many trips. An even number means the next odd one.
    pub trips: u32,
    /// The folded formula by default. A puzzle that is no list of forbidden splits has a formula of its own.
    pub encoding: Encoding,
    /// Whether to break symmetry. It is off regardless in the plain formula and with a pin.
    pub symmetry: bool,
    /// Ask about this one puzzle, as it stands.
    pub pin: Option<Puzzle>,
    /// Ask about the instances that keep this puzzle's boat, rules and pins, and may forbid more.
    pub design: Option<Puzzle>,
    /// A warm start: ask for crossings that begin with this many trips of this puzzle's shortest one.
    /// With symmetry breaking, its people are renamed to canonical form first.
    pub prefix: Option<(Puzzle, usize)>,
    /// Cut the formula into cubes of this depth; 0 for none.
    pub cubes: usize,
}

impl Crossing {
    /// About all instances of a size, in the folded formula with symmetry breaking.
    pub fn new(people: usize, boat: usize, trips: u32) -> Self {
        Self {
            people,
            boat,
            trips,
            encoding: Encoding::Folded,
            symmetry: true,
            pin: None,
            design: None,
            prefix: None,
            cubes: 0,
        }
    }

    /// About one puzzle of any kind.
    pub fn pinned(puzzle: Puzzle, trips: u32) -> Self {
        let (people, boat) = (puzzle.people(), puzzle.boat());
        Self { pin: Some(puzzle), ..Self::new(people, boat, trips) }
    }

    /// The pinned puzzle, if it is no list of forbidden splits.
    pub(super) fn general_pin(&self) -> Result<Option<Scenario>> {
        let Some(pin) = self.pin.as_ref().filter(|pin| pin.splits().is_err()) else { return Ok(None) };
        let scenario = pin.scenario()?;
        let keys = scenario.general_keys();
        if keys.is_empty() {
            return Ok(None);
        }
        if self.cubes > 0 || self.prefix.is_some() || self.design.is_some() {
            let keys = keys.join(", and ");
            refuse!(
                "‹cubes›, ‹prefix› and ‹design› need the fold, and this puzzle has none: {keys}; drop them"
            );
        }
        Ok(Some(scenario))
    }

    /// Its formula over forbidden splits.
    pub(crate) fn parts(&self, control: &Control) -> Result<Parts> {
        Parts::new(&self.question()?, self.cubes, control)
    }

    fn question(&self) -> Result<Question> {
        let instances = self.pin.iter().chain(self.prefix.iter().map(|(start, _)| start));
        if let Some(other) = instances.map(Puzzle::people).find(|&people| people != self.people) {
            refuse!(
                "an instance for {other} people cannot restrict a formula for {}; give another",
                self.people
            );
        }
        let mut question = Question::new(self.encoding, self.people, self.boat, self.trips);
        if let Some(pin) = &self.pin {
            let splits = pin.splits()?;
            (question.pin, question.puzzle) = (Some(splits.river.instance.to_hex()), splits.rules);
        }
        if let Some(design) = &self.design {
            question.puzzle = Some(design.split_rules()?);
        }
        let names_people = self.pin.is_some() || self.design.is_some() && self.prefix.is_some();
        question.symmetry &= self.symmetry && !names_people;
        if let Some((start, length)) = &self.prefix {
            let instance = start.river()?.instance;
            let river = match &question.puzzle {
                Some(puzzle) => puzzle.river()?.with_instance(instance),
                None => River::new(instance, self.boat)?,
            };
            let path = river.folded_path();
            let path = if question.symmetry { canonical_path(self.people, &path) } else { path };
            let Some(prefix) = path.get(1..).and_then(|rest| rest.get(..*length)) else {
                refuse!(
                    "the warm start has no crossing of {length} trips or more to take a prefix from; shorten the prefix"
                );
            };
            question.prefix = prefix.to_vec();
        }
        Ok(question)
    }
}
