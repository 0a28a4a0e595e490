//! Puzzles as people set them: a cast with names, a boat, and a few rules.

pub(crate) mod explain;
pub(crate) mod rule;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::rules::presentation::Presentation;
use crate::rules::river::{Cast, Group, Instance, River};
use rule::{Kind, Place, Rule};

/// The most rules that a puzzle may have, not counting explicit sets.
pub(crate) const MAX_RULES: usize = 500;

/// A cast, a boat and rules, with every name resolved. `docs/puzzles.md` describes the file format.
///
/// It has up to 20 people, who all cross from one bank to the other, so it comes to a [`River`].
/// A [`Scenario`](crate::scenario::Scenario) takes any puzzle file.
///
/// Its story, emoji and own words play no part in `==`, and it serialises without them. So a proof about a
/// puzzle still speaks of it when they change.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SplitRules {
    pub(crate) title: Option<String>,
    pub(crate) people: Vec<String>,
    pub(crate) groups: Vec<(String, Group)>,
    pub(crate) boat: usize,
    pub(crate) rules: Vec<Rule>,
    /// Splits that a design must leave allowed.
    pub(crate) allow: Vec<Group>,
    #[serde(skip)]
    pub(crate) presentation: Box<Presentation>,
}

impl PartialEq for SplitRules {
    fn eq(&self, other: &Self) -> bool {
        let Self { title, people, groups, boat, rules, allow, presentation: _ } = self;
        (title, people, groups, boat, rules, allow)
            == (&other.title, &other.people, &other.groups, &other.boat, &other.rules, &other.allow)
    }
}

impl SplitRules {
    /// A puzzle with no rules yet.
    pub fn new(cast: &Cast, boat: usize) -> Self {
        let (groups, rules, allow, presentation) = Default::default();
        Self { title: None, people: cast.names().to_vec(), groups, boat, rules, allow, presentation }
    }

    /// The same puzzle with another number of seats.
    #[must_use]
    pub fn with_boat(self, boat: usize) -> Self {
        Self { boat, ..self }
    }

    /// Forbids the split with `side` on one bank.
    pub fn forbid(&mut self, side: Group) {
        self.rules.push(Rule { name: None, place: Place::Banks, kind: Kind::Exactly { set: side } });
    }

    /// Keeps `crew` from taking the boat.
    pub(crate) fn forbid_aboard(&mut self, crew: Group) {
        self.rules.push(Rule { name: None, place: Place::Boat, kind: Kind::Exactly { set: crew } });
    }

    /// Pins the split with `side` on one bank as allowed, so that no design forbids it.
    pub fn allow(&mut self, side: Group) {
        self.allow.push(side);
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Its people and named groups.
    pub fn cast(&self) -> Result<Cast> {
        let mut cast = Cast::named(self.people.clone())?;
        self.groups.iter().try_for_each(|(name, group)| cast.define(name, *group))?;
        Ok(cast)
    }

    /// The forbidden splits and legal crews that its rules come to.
    pub fn river(&self) -> Result<River> {
        let cast = self.cast()?;
        let everyone = Group::everyone(self.people.len());
        if self.rules.iter().filter(|rule| rule.explicit_set().is_none()).count() > MAX_RULES {
            past_limit!(
                "a puzzle may have {MAX_RULES} rules, besides explicit sets; merge some through groups"
            );
        }
        if !self.rules.iter().all(|rule| rule.fits(self.people.len()))
            || !self.allow.iter().all(|&side| everyone.contains(side))
        {
            refuse!("a rule or pin speaks of people who are not in the cast");
        }
        let river = self.river_under(&self.rules.iter().collect::<Vec<_>>())?;
        if let Some(&side) = self.allow.iter().find(|&&side| river.instance.forbids(side)) {
            refuse!(
                "{{{}}} is pinned as allowed, but a rule forbids it; drop the pin or the rule",
                cast.list(side)
            );
        }
        Ok(river)
    }

    pub(crate) fn pinned_allowed(&self) -> &[Group] {
        &self.allow
    }

    fn river_under(&self, rules: &[&Rule]) -> Result<River> {
        let people = self.people.len();
        let mut river = River::new(Instance::open(people)?, self.boat)?;
        let on_bank = self.sets_that_break(rules.iter().filter(|rule| rule.place != Place::Boat));
        Group::all(people)
            .filter(|bank| on_bank[bank.index()])
            .for_each(|bank| river.instance.set_forbidden(bank, true));
        if rules.iter().any(|rule| rule.place != Place::Banks) {
            let in_boat = self.sets_that_break(rules.iter().filter(|rule| rule.place != Place::Banks));
            river.boat = river.boat.restricted(people, |crew| !in_boat[crew.index()]);
        }
        Ok(river)
    }

    /// For every set of people, whether it breaks one of `rules`.
    fn sets_that_break<'a>(&self, rules: impl Iterator<Item = &'a &'a Rule>) -> Vec<bool> {
        let (explicit, others): (Vec<&Rule>, Vec<&Rule>) =
            rules.partition(|rule| rule.explicit_set().is_some());
        let mut broken: Vec<_> =
            Group::all(self.people.len()).map(|set| others.iter().any(|rule| rule.broken_by(set))).collect();
        explicit.iter().filter_map(|rule| rule.explicit_set()).for_each(|set| broken[set.index()] = true);
        broken
    }
}
