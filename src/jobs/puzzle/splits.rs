//! A puzzle as forbidden splits: the form that hex, the fold and the formulas work on.

use itertools::Itertools;

use crate::evidence::Certificate;
use crate::rules::puzzle::SplitRules;
use crate::rules::puzzle::rule::{Kind, Place, Rule};
use crate::rules::river::{Cast, Group, River, Score};
use crate::text::sets::DEFAULT_BOAT;
use crate::{Control, Result};

/// A river, with the names and rules that it came from, if any. It may forbid more than those rules do.
#[derive(Clone, Debug)]
pub(crate) struct Splits {
    pub river: River,
    pub rules: Option<SplitRules>,
}

impl Splits {
    /// Requires a river with no rules on the boat.
    pub fn plain(river: River) -> Self {
        Self { river, rules: None }
    }

    pub fn of_rules(rules: SplitRules) -> Result<Self> {
        Ok(Self { river: rules.river()?, rules: Some(rules) })
    }

    pub fn with_boat(self, boat: usize) -> Result<Self> {
        let rules = self.rules.map(|rules| rules.with_boat(boat));
        let river = match &rules {
            Some(rules) => rules.river()?.with_instance(self.river.instance),
            None => River::new(self.river.instance, boat)?,
        };
        Ok(Self { river, rules })
    }

    /// Its own rules, and one more for each split that it forbids beyond them.
    pub fn all_rules(&self) -> Result<SplitRules> {
        self.rules_with(self.added())
    }

    /// As [`Splits::all_rules`], for people to read: each split by its smaller side, and the shortest first.
    pub fn rules_to_read(&self) -> Result<SplitRules> {
        let smaller =
            |side: Group| std::cmp::min_by_key(side, side.complement(self.river.people()), |side| side.len());
        let sides = self.added().into_iter().map(smaller);
        self.rules_with(sides.sorted_by_cached_key(|side| (side.len(), side.members().collect_vec())))
    }

    fn rules_with(&self, forbidden: impl IntoIterator<Item = Group>) -> Result<SplitRules> {
        let mut rules = match &self.rules {
            Some(rules) => rules.clone(),
            None => SplitRules::new(&Cast::lettered(self.river.people())?, self.river.boat()),
        };
        forbidden.into_iter().for_each(|side| rules.forbid(side));
        Ok(rules)
    }

    /// The splits that it forbids beyond its rules.
    pub fn added(&self) -> Vec<Group> {
        let own = self.rules.as_ref().map(|rules| rules.river().expect("its river was built from them"));
        let is_own = |side| own.as_ref().is_some_and(|own| own.instance.forbids(side));
        self.river.instance.forbidden().filter(|&side| !is_own(side)).collect()
    }

    /// Its certificate and its score, from one search.
    pub fn score(&self, control: &Control) -> Result<(Certificate, Score)> {
        let (score, distances) = self.river.score_within(control)?;
        Ok((Certificate::of_search(&self.river, self.rules.as_ref(), &distances), score))
    }
}

impl SplitRules {
    /// The keys of its file that make rules on the boat.
    pub(crate) fn keys_of_the_boat(&self) -> Vec<&'static str> {
        let key = |rule: &Rule| match rule.kind {
            Kind::Rowers { .. } => "rowers",
            Kind::Load { .. } => "load",
            _ => "where",
        };
        self.rules.iter().filter(|rule| rule.place != Place::Banks).map(key).unique().collect()
    }
}

impl Certificate {
    /// The keys that its hex leaves out. Hex holds only the splits, and is read with a plain boat for 2.
    pub fn keys_beyond_hex(&self) -> Vec<&'static str> {
        let seats = (self.river().boat() != DEFAULT_BOAT).then_some("boat");
        seats.into_iter().chain(self.puzzle().into_iter().flat_map(SplitRules::keys_of_the_boat)).collect()
    }
}
