//! `design-1`: "some puzzle of this space takes at least k trips". `encodings/design.md` gives the argument.
//!
//! Every such puzzle gives a model, whatever the horizon, so a refutation always rules them all out.

mod choosing;
mod crossing;

use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::formulas::{Cnf, Lit, Model};
use crate::rules::design::{Choice, Space};
use crate::rules::river::Group;
pub(crate) use choosing::Choosing;
use crossing::Crossing;

/// The most clauses that the formula may have, by estimate.
const MAX_CLAUSES: usize = 10_000_000;

/// "Does some puzzle of `space` take at least `trips` trips?" It names its formula exactly.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Question {
    pub space: Space,
    /// Odd.
    pub trips: u32,
    /// The layers of the formula. A model that fills them all may be of a puzzle with no crossing.
    pub horizon: usize,
}

pub(crate) struct Formula {
    pub cnf: Cnf,
    pub choosing: Choosing,
    /// The last layer is open. `None` at the exact horizon, where it never is.
    is_filled: Option<Lit>,
}

impl Question {
    /// The second is the first with only some people as guardians.
    pub const ENCODINGS: [&str; 2] = ["design-1", "design-2"];

    pub fn encoding(&self) -> &'static str {
        let [anyone_guards, some_guard] = Self::ENCODINGS;
        if self.space.guardians.is_some() { some_guard } else { anyone_guards }
    }

    /// No model fills this many layers, since they would need more nodes than there are.
    pub fn exact_horizon(people: usize) -> usize {
        1 << people
    }

    /// Whether its formula is within the limit of size.
    pub fn fits(&self) -> Result<bool> {
        let (people, boat) = (self.space.people(), self.space.puzzle.river()?.boat);
        let edges: usize = Group::all(people).map(|node| boat.neighbours(people, node).len()).sum();
        let layer = 7 * edges + ((2 * people + 12) << people);
        let rules = self.space.candidates().len() * (4 * self.space.rules + (1 << people) / 4);
        Ok(layer.saturating_mul(self.horizon).saturating_add(rules) <= MAX_CLAUSES)
    }

    pub fn formula(&self) -> Result<Formula> {
        self.space.validate()?;
        let exact = Self::exact_horizon(self.space.people());
        if self.trips.is_multiple_of(2) || !(1..=exact).contains(&self.horizon) {
            refuse!("a design's formula needs odd trips, and here a horizon from 1 to {exact}");
        }
        if !self.fits()? {
            past_limit!(
                "the formula would pass the limit of 10 million clauses; use fewer people or a lower ‹horizon›"
            );
        }
        let mut cnf = Cnf::default();
        let choosing = Choosing::new(&mut cnf, &self.space)?;
        let last_is_open = Crossing::add(&mut cnf, &choosing, self);
        Ok(Formula { cnf, choosing, is_filled: (self.horizon < exact).then_some(last_is_open) })
    }
}

impl Formula {
    /// Whether `model` says that its last layer is open. Its puzzle then need not have a crossing.
    pub fn is_filled_by(&self, model: &Model) -> bool {
        self.is_filled.is_some_and(|is_filled| model.holds(is_filled))
    }

    pub fn decode(&self, model: &Model) -> Choice {
        let Choosing { chosen, rows, .. } = &self.choosing;
        Choice {
            rules: chosen.iter().filter(|rule| model.holds(rule.1)).map(|rule| rule.0).collect(),
            rowers: (0..rows.len()).filter(|&person| model.holds(rows[person])).collect(),
        }
    }
}
