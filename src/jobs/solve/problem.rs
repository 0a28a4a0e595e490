//! What to solve, as a user states it, and the options that it comes to.

use super::Options;
use crate::Result;
use crate::base::error::refuse;
use crate::engines::construct;
use crate::jobs::puzzle::Puzzle;
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Cast, River};

/// What to solve, for [`Options::of`]. The default is 8 people and a boat for 2, with no rules and no start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Problem {
    /// How many people cross, if neither the puzzle nor the start says.
    pub people: Option<usize>,
    /// The seats in the boat, if neither the puzzle nor the start says.
    pub boat: Option<usize>,
    /// Keep this puzzle's people, boat and rules, and only add forbidden splits.
    pub puzzle: Option<Puzzle>,
    /// Start from this instance, in place of the search. With no `puzzle`, its own rules are kept.
    pub start: Option<Puzzle>,
    /// In place of `start`: an instance for fewer people, which is lifted to `people`.
    pub lift: Option<Puzzle>,
    /// Give the boat of `lift` a seat for each newcomer. That keeps its trips exactly, and needs a large boat.
    pub add_seats: bool,
    /// Splits that must stay allowed, each as the set on one bank: `ABH`, `{1, 2, 8}` or names.
    pub allow: Vec<String>,
    /// Splits that must stay forbidden, written in the same way.
    pub forbid: Vec<String>,
}

impl Problem {
    /// The people and the seats that are known without the start. Hex does not say them, so read a start with these.
    pub fn size(&self) -> (Option<usize>, Option<usize>) {
        match &self.puzzle {
            Some(puzzle) => (Some(puzzle.people()), Some(puzzle.boat())),
            None => (self.people, self.boat),
        }
    }

    /// The instance to start from, and the rules that it came with.
    fn start(&self) -> Result<Option<(River, Option<SplitRules>)>> {
        let Some(smaller) = &self.lift else {
            let splits = self.start.as_ref().map(Puzzle::splits).transpose()?;
            return Ok(splits.map(|splits| (splits.river, splits.rules)));
        };
        let (Some(people), None, None) = (self.people, &self.start, &self.puzzle) else {
            refuse!(
                "‹lift› needs ‹people›, and goes with no other start and no ‹puzzle›; give only those two"
            );
        };
        if !smaller.is_bare() {
            refuse!("‹lift›: a puzzle's rules say nothing of more people; give an instance with no puzzle");
        }
        let smaller = smaller.river()?;
        let lifted = if self.add_seats {
            construct::lift_with_seats(&smaller, people)
        } else {
            construct::lift(&smaller, people).and_then(|instance| River::new(instance, smaller.boat()))
        };
        Ok(Some((lifted.map_err(|error| error.at("‹lift›"))?, None)))
    }

    fn pin(&self, rules: &mut SplitRules) -> Result<()> {
        let cast = rules.cast()?;
        let read = |option: &str, set: &str| cast.read_group(set).map_err(|error| error.at(option));
        for set in &self.allow {
            rules.allow(read("‹allow›", set)?);
        }
        for set in &self.forbid {
            rules.forbid(read("‹forbid›", set)?);
        }
        Ok(())
    }
}

impl Options {
    /// The default search and solver for `problem`, with no target and no work budget.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) if a puzzle is no list of forbidden splits, a pin names a stranger, or the instance to lift
    /// cannot be lifted.
    pub fn of(problem: &Problem) -> Result<Self> {
        let puzzle = problem.puzzle.as_ref().map(Puzzle::split_rules).transpose()?;
        let (start, rules_of_start) = problem.start()?.unzip();
        let (people, boat) = match (&problem.puzzle, &start) {
            (Some(puzzle), _) => (puzzle.people(), puzzle.boat()),
            (None, Some(start)) => (start.people(), start.boat()),
            (None, None) => Puzzle::size_of(None, problem.people, problem.boat),
        };
        let mut puzzle = puzzle.or(rules_of_start.flatten());
        if !problem.allow.is_empty() || !problem.forbid.is_empty() {
            let no_rules = SplitRules::new(&Cast::lettered(people)?, boat);
            problem.pin(puzzle.get_or_insert(no_rules))?;
        }
        Ok(Self { start: start.map(|river| river.instance), puzzle, ..Self::new(people, boat) })
    }
}
