//! Between a [`Scenario`] and a [`SplitRules`], the kind that comes to forbidden splits and so has a fast path.

use itertools::Itertools;

use super::rule::{Form, Rule, Rules, Scope};
use super::{Amount, Company, Kinds, Scenario};
use crate::base::error::refuse;
use crate::rules::puzzle::SplitRules;
use crate::rules::puzzle::rule::{self as basic, Kind};
use crate::rules::river::names::Names;
use crate::rules::river::{Group, MAX_PEOPLE};
use crate::{Error, Result};

/// A puzzle stores its weights in millionths.
const STORED_PLACES: u32 = 6;

/// The weights and then the limit in the coarsest unit, from millionths down, in which all are whole.
fn in_whole_units(weights: &[Amount], limit: Amount) -> Option<(u32, Vec<u64>, u64)> {
    (STORED_PLACES..=18).find_map(|places| {
        let weights = weights.iter().map(|weight| weight.in_units(places)).collect::<Option<_>>()?;
        Some((places, weights, limit.in_units(places)?))
    })
}

impl Scenario {
    /// The keys that keep it from being a list of forbidden splits, each with what it does here.
    pub fn general_keys(&self) -> Vec<&'static str> {
        let has_rule = |is: fn(&Form) -> bool| self.rules.all().iter().any(|rule| is(&rule.form));
        let is_too_fine = |form: &Form| matches!(form, Form::Load { weights, limit } if in_whole_units(weights, *limit).is_none());
        [
            (self.has_kinds(), "`people` has kinds"),
            (!self.has_kinds() && self.people() > MAX_PEOPLE, "`people` has more than 20 names"),
            (has_rule(|form| matches!(form, Form::Outnumber { margin: 1.., .. })), "a rule has a `margin`"),
            (
                has_rule(|form| matches!(form, Form::Outnumber { unless, .. } if unless.len() > 0)),
                "a rule on outnumbering has an `unless`",
            ),
            (!self.start_far.is_empty(), "`start` puts people on the far bank"),
            (self.goal_far != self.everyone, "`goal` is not that everyone crosses"),
            (self.goal_boat.is_some(), "`goal` says where the boat ends"),
            (self.times.is_some(), "it has `times`"),
            (self.island.is_some(), "it has an `island`"),
            (has_rule(is_too_fine), "its `weights` need more than 19 digits"),
        ]
        .into_iter()
        .filter_map(|(applies, key)| applies.then_some(key))
        .collect()
    }

    /// The same puzzle for the jobs that work on forbidden splits. Refuses one that has
    /// [`general_keys`](Self::general_keys), and names them.
    pub fn to_puzzle(&self) -> Result<SplitRules> {
        let keys = self.general_keys();
        if !keys.is_empty() {
            refuse!(
                "this job works on forbidden splits, as hex and the fold do, and the puzzle is no such list: {}; \
                 `score`, `check-plan`, `draw` and `export` take it as it is",
                keys.join(", and ")
            );
        }
        let group = |kinds: &Kinds| kinds.iter().collect::<Group>();
        let set = |company: &Company| company.present().map(|(kind, _)| kind).collect::<Group>();
        let rule = |rule: &Rule| {
            let mut name = rule.name.clone();
            let kind = match &rule.form {
                Form::Together { each_of, unless } => {
                    Kind::Together { each_of: each_of.iter().map(group).collect(), unless: group(unless) }
                }
                Form::Outnumber { group: larger, other, .. } => {
                    Kind::Outnumber { group: group(larger), other: group(other) }
                }
                Form::Exactly(company) => Kind::Exactly { set: set(company) },
                Form::Rowers(rowers) => Kind::Rowers { rowers: group(rowers) },
                Form::Load { weights, limit } => {
                    let (places, weights, limit) =
                        in_whole_units(weights, *limit).expect("it is no general key");
                    if places > STORED_PLACES {
                        name = Some(format!("with all weights times {}", 10u64.pow(places - STORED_PLACES)));
                    }
                    Kind::Load { weights, limit }
                }
            };
            basic::Rule { name, place: rule.scope, kind }
        };
        let named = self.names.all().iter().zip(&self.members).skip(self.kinds().len());
        Ok(SplitRules {
            title: self.title.clone(),
            people: self.kinds().to_vec(),
            groups: named.map(|(name, members)| (name.clone(), group(members))).collect(),
            boat: self.boat,
            rules: self.rules.all().iter().map(rule).collect(),
            allow: self.allow.iter().map(set).collect(),
            presentation: self.presentation.clone(),
        })
    }
}

impl TryFrom<&SplitRules> for Scenario {
    type Error = Error;

    fn try_from(puzzle: &SplitRules) -> Result<Self> {
        puzzle.river()?;
        let people = puzzle.people.len();
        let kinds = |group: Group| group.members().filter(|&person| person < people).collect::<Kinds>();
        let company = |set: Group| Company((0..people).map(|person| set.has(person).into()).collect());
        let amount = |millionths: &u64| Amount::from_units(*millionths, STORED_PLACES);
        let rule = |rule: &basic::Rule| {
            let form = match &rule.kind {
                Kind::Together { each_of, unless } => {
                    Form::together(each_of.iter().copied().map(kinds).collect(), kinds(*unless))
                }
                Kind::Outnumber { group, other } => Form::Outnumber {
                    group: kinds(*group),
                    other: kinds(*other),
                    margin: 0,
                    unless: Kinds::default(),
                },
                Kind::Exactly { set } => Form::Exactly(company(*set)),
                Kind::Rowers { rowers } => Form::Rowers(kinds(*rowers)),
                Kind::Load { weights, limit } => {
                    Form::Load { weights: weights.iter().map(amount).collect(), limit: amount(limit) }
                }
            };
            Rule { name: rule.name.clone(), scope: rule.place, form }
        };
        let rules = puzzle.rules.iter().map(rule).collect_vec();
        let of_the_boat =
            rules.iter().filter(|rule| matches!(rule.form, Form::Rowers(_) | Form::Load { .. }));
        if of_the_boat.clone().any(|rule| rule.scope != Scope::Boat)
            || !of_the_boat.map(|rule| std::mem::discriminant(&rule.form)).all_unique()
        {
            refuse!(
                "no puzzle file gives rowers or a load twice, or on a bank; make the puzzle again from its file"
            );
        }
        let mut names = Names::new(&puzzle.people, true)?;
        puzzle.groups.iter().try_for_each(|(name, _)| names.define(name))?;
        let groups = (0..people).map(Group::one).chain(puzzle.groups.iter().map(|&(_, group)| group));
        let everyone = company(Group::everyone(people));
        Ok(Self {
            title: puzzle.title.clone(),
            names,
            members: groups.map(kinds).collect(),
            boat: puzzle.boat,
            rules: Rules::new(rules),
            allow: puzzle.allow.iter().copied().map(company).collect(),
            start_far: Company::nobody(people),
            goal_near: Company::nobody(people),
            goal_far: everyone.clone(),
            goal_boat: None,
            everyone,
            times: None,
            island: None,
            presentation: puzzle.presentation.clone(),
        })
    }
}
