//! A question about the river, with every restriction in force. It names its formula exactly, and is what
//! DIMACS headers and ledgers store.

use serde::{Deserialize, Serialize};

use super::{Family, Folded, Surplus, plain};
use crate::Result;
use crate::base::error::{past_limit, quoted, refuse};
use crate::formulas::{Cnf, Lit};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::renaming::is_sorted_path;
use crate::rules::river::{Group, Instance};

/// A way to write "solvable, and no crossing of fewer than k trips" as clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Encoding {
    /// The tuned formula, on the folded graph.
    #[default]
    Folded,
    /// Bounded reachability straight from the rules: slow, with few lemmas to trust.
    Plain,
}

impl Encoding {
    pub(crate) fn versioned_name(self) -> &'static str {
        match self {
            Self::Folded => "folded-1",
            Self::Plain => "plain-1",
        }
    }
}

/// "Does some instance take at least `trips` trips?"
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    pub encoding: String,
    pub people: usize,
    pub boat: usize,
    /// Odd.
    pub trips: u32,
    pub symmetry: bool,
    /// Only the instance with this hex.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pin: Option<String>,
    /// Only instances with a shortest crossing that starts with these nodes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prefix: Vec<Group>,
    /// Only instances that keep this puzzle's boat, rules and pins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<SplitRules>,
}

/// A question's clauses.
pub(crate) enum Formula {
    Folded(Box<Folded>),
    Plain(Family, Cnf),
}

impl Formula {
    pub fn cnf(&self) -> &Cnf {
        match self {
            Self::Folded(folded) => &folded.cnf,
            Self::Plain(_, cnf) => cnf,
        }
    }

    pub fn family(&self) -> &Family {
        match self {
            Self::Folded(folded) => &folded.family,
            Self::Plain(family, _) => family,
        }
    }

    /// The literals that make the path start with `prefix`. The plain formula has only the empty prefix.
    pub fn following(&self, prefix: &[Group]) -> Vec<Lit> {
        match self {
            Self::Folded(folded) => folded.following(prefix),
            Self::Plain(..) => Vec::new(),
        }
    }
}

impl Question {
    /// The unrestricted question. The folded formula breaks symmetry.
    pub fn new(encoding: Encoding, people: usize, boat: usize, trips: u32) -> Self {
        Self {
            encoding: encoding.versioned_name().into(),
            people,
            boat,
            trips: crate::rules::river::odd_at_least(trips),
            symmetry: encoding == Encoding::Folded,
            pin: None,
            prefix: Vec::new(),
            puzzle: None,
        }
    }

    pub fn encoding(&self) -> Result<Encoding> {
        match [Encoding::Folded, Encoding::Plain]
            .into_iter()
            .find(|known| known.versioned_name() == self.encoding)
        {
            Some(encoding) => Ok(encoding),
            None => refuse!(
                "unknown encoding {}; a newer release may have written it, so upgrade",
                quoted(&self.encoding)
            ),
        }
    }

    /// The layers of the folded formula.
    pub fn depth(&self) -> usize {
        self.trips as usize / 2
    }

    /// Whether it asks about some instances only.
    pub fn is_restricted(&self) -> bool {
        let Self { pin, prefix, puzzle, encoding: _, people: _, boat: _, trips: _, symmetry: _ } = self;
        pin.is_some() || !prefix.is_empty() || puzzle.is_some()
    }

    pub fn formula(&self) -> Result<Formula> {
        let family = Family::new(self.people, self.boat, self.puzzle.as_ref())?;
        if (family.people(), family.base.boat()) != (self.people, self.boat) || self.trips.is_multiple_of(2) {
            refuse!("the question's people, boat or trips do not fit together; export it again");
        }
        let pin = self.pin.as_ref().map(|hex| Instance::from_hex(hex, Some(self.people))).transpose()?;
        let pins: Vec<Lit> = (pin.iter())
            .flat_map(|pin| {
                Instance::splits(self.people).map(|side| family.forbidden(side).is(pin.forbids(side)))
            })
            .collect();
        match self.encoding()? {
            Encoding::Folded => self.folded(family, pins),
            Encoding::Plain => {
                if self.symmetry || !self.prefix.is_empty() {
                    refuse!(
                        "the plain formula has no path to order or to start with a prefix; use ‹encoding› folded"
                    );
                }
                let layers = u64::from(self.trips) + plain::horizon(self.people) as u64;
                family.require_fit(u64::from(self.trips) + layers / 4, 0)?;
                if layers << self.people > 15_000_000 {
                    past_limit!(
                        "the plain formula would pass the limit of 30 million clauses; use ‹encoding› folded"
                    );
                }
                let mut cnf = plain::encode(&family, self.trips);
                pins.into_iter().for_each(|pin| cnf.clause([pin]));
                Ok(Formula::Plain(family, cnf))
            }
        }
    }

    fn folded(&self, family: Family, pins: Vec<Lit>) -> Result<Formula> {
        let (per_edge, per_node) = Folded::cost(self.people, self.depth());
        family.require_fit(per_edge, per_node)?;
        if self.trips > 1 << 22 || (self.depth() as u64) << self.people > 1 << 27 {
            past_limit!("{} trips is past the limit for {} people; ask for fewer", self.trips, self.people);
        }
        let everyone = Group::everyone(self.people);
        let is_node = |&node: &Group| everyone.contains(node) && !family.base.instance.forbids(node);
        if self.prefix.len() > self.depth() || !self.prefix.iter().all(is_node) {
            refuse!(
                "the prefix must be allowed nodes, and at most {} for {} trips; shorten it",
                self.depth(),
                self.trips
            );
        }
        if self.symmetry {
            self.require_renamable()?;
        }
        let mut folded =
            Folded::new(family, if self.pin.is_some() { Surplus::Free } else { Surplus::Forbidden });
        let selectors = folded.selectors(self.depth());
        let units =
            [vec![folded.symmetry.is(self.symmetry)], selectors, pins, folded.following(&self.prefix)];
        units.into_iter().flatten().for_each(|unit| folded.cnf.clause([unit]));
        Ok(Formula::Folded(Box::new(folded)))
    }

    /// Symmetry breaking renames an instance until its path is sorted, and the renamed instance must still
    /// be one that the question asks about. A puzzle's family is closed under the renamings that are used.
    /// A prefix is left as it is exactly when it is sorted already, among people who are all alike.
    fn require_renamable(&self) -> Result<()> {
        if self.pin.is_some() || self.puzzle.is_some() && !self.prefix.is_empty() {
            refuse!("symmetry breaking would rename the pinned people; use ‹no_symmetry›");
        }
        if !is_sorted_path(self.people, &self.prefix) {
            refuse!(
                "symmetry breaking contradicts a prefix that is not sorted, so a refutation would show nothing; \
                 use ‹no_symmetry›"
            );
        }
        Ok(())
    }
}
