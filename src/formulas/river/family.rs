//! The instances that a formula ranges over, and the variables that choose one.

use crate::Result;
use crate::base::error::past_limit;
use crate::formulas::{Cnf, Lit, Model};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Group, Instance, River, renaming};

/// The most clauses that a formula may have, by estimate.
const MAX_CLAUSES: u64 = 30_000_000;

/// Every instance that forbids what `base` does, and maybe more, but none of `pinned_allowed`.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub base: River,
    pub pinned_allowed: Vec<Group>,
}

impl Family {
    /// All instances of a size or, with a puzzle, those that keep its rules and pins.
    pub fn new(people: usize, boat: usize, puzzle: Option<&SplitRules>) -> Result<Self> {
        Ok(match puzzle {
            None => Self { base: River::new(Instance::open(people)?, boat)?, pinned_allowed: Vec::new() },
            Some(puzzle) => Self { base: puzzle.river()?, pinned_allowed: puzzle.pinned_allowed().to_vec() },
        })
    }

    pub fn people(&self) -> usize {
        self.base.people()
    }

    /// The nodes of the folded graph that the base allows.
    pub fn nodes(&self) -> impl Iterator<Item = Group> + '_ {
        Group::all(self.people()).filter(|&node| !self.base.instance.forbids(node))
    }

    pub fn neighbours(&self, node: Group) -> Vec<Group> {
        let mut neighbours = self.base.boat.neighbours(self.people(), node);
        neighbours.retain(|&next| !self.base.instance.forbids(next));
        neighbours
    }

    /// The instance that forbids everything but the splits pinned as allowed.
    pub fn tightest(&self) -> Instance {
        Instance::allowing(self.people(), self.pinned_allowed.iter().copied())
    }

    /// The splits that an instance may forbid or allow.
    pub fn free_splits(&self) -> Vec<Group> {
        let tightest = self.tightest();
        self.base.instance.allowed().filter(|&side| tightest.forbids(side)).collect()
    }

    /// Whether a formula with `per_edge` clauses for each edge and `per_node` for each node is within `limit`.
    pub fn fits(&self, per_edge: u64, per_node: u64, limit: u64) -> bool {
        let mut clauses = 0u64;
        self.nodes().all(|node| {
            clauses += per_node + per_edge * self.neighbours(node).len() as u64;
            clauses <= limit
        })
    }

    pub fn require_fit(&self, per_edge: u64, per_node: u64) -> Result<()> {
        if !self.fits(per_edge, per_node, MAX_CLAUSES) {
            past_limit!(
                "the formula would pass the limit of 30 million clauses; use fewer people, seats or trips"
            );
        }
        Ok(())
    }

    /// Each person with the next one whom the rules and pins treat alike, if there is one.
    /// Exchanging two such people maps the family onto itself and keeps every instance's trips.
    pub fn alike_pairs(&self) -> Vec<(usize, usize)> {
        let (people, tightest) = (self.people(), self.tightest());
        let traits =
            |group| (self.base.instance.forbids(group), tightest.forbids(group), self.base.boat.takes(group));
        renaming::alike_pairs(people, traits)
    }

    /// A formula whose first variables are the splits, in the order of the hex bits, with the pins set.
    pub fn start_formula(&self) -> Cnf {
        let mut cnf = Cnf::default();
        cnf.variables(Instance::splits(self.people()).count());
        self.base.instance.forbidden().for_each(|side| cnf.clause([self.forbidden(side)]));
        self.pinned_allowed.iter().for_each(|&side| cnf.clause([!self.forbidden(side)]));
        cnf
    }

    /// True when the split with `side` on one bank is forbidden.
    pub fn forbidden(&self, side: Group) -> Lit {
        Lit::positive(Instance::split_number(self.people(), side))
    }

    /// The instance that `model` chooses. A free split that it leaves open counts as forbidden.
    pub fn decode(&self, model: &Model) -> River {
        let allowed = self.base.instance.allowed().filter(|&side| model.holds(!self.forbidden(side)));
        self.base.with_instance(Instance::allowing(
            self.people(),
            allowed.chain(self.pinned_allowed.iter().copied()),
        ))
    }
}
