//! A scenario with the keys of a puzzle file. Read back, it is the same scenario.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::presentation::{ARTICLE_KEY, BOAT_KEY};
use crate::rules::scenario::rule::{Form, Rule};
use crate::rules::scenario::{Amount, Company, Kinds, Scenario};

impl Serialize for Scenario {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.keys().serialize(serializer)
    }
}

/// The entries that have a value.
fn table<const N: usize>(entries: [(&str, Option<Value>); N]) -> Map<String, Value> {
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

/// A number, unless a reader's floating point might change it.
fn number(amount: Amount) -> Value {
    match amount.in_units(0) {
        Some(whole) => json!(whole),
        None if amount.in_units(6).is_some() => json!(amount.to_f64()),
        None => json!(amount),
    }
}

impl Scenario {
    /// The text of a puzzle file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a puzzle is a table with no null in it")
    }

    fn keys(&self) -> Map<String, Value> {
        let forms = || self.rules.all().iter().map(|rule| &rule.form);
        let rowers =
            forms().find_map(|form| if let Form::Rowers(rowers) = form { Some(rowers) } else { None });
        let load = forms().find_map(|form| match form {
            Form::Load { weights, limit } => Some((weights, *limit)),
            _ => None,
        });
        let groups = self.names.all().iter().zip(&self.members).skip(self.kinds().len());
        let groups: Map<_, _> = groups.map(|(name, kinds)| (name.clone(), self.each_name(kinds))).collect();
        let mut rules: Vec<_> = self.rules.all().iter().filter_map(|rule| self.rule_keys(rule)).collect();
        for (section, keys) in rules.iter_mut().enumerate() {
            keys.extend(table([(
                "text",
                self.presentation.rule_texts.get(&section).map(|text| json!(text)),
            )]));
        }
        let unless_blank = |section: Map<String, Value>| (!section.is_empty()).then(|| section.into());
        let unless_empty = |company: &Company| (!company.is_empty()).then(|| self.company_value(company));
        let goal = table([
            ("far", unless_empty(&self.goal_far)),
            ("near", unless_empty(&self.goal_near)),
            ("boat", self.goal_boat.map(|place| json!(place))),
        ]);
        let people = match self.has_kinds() {
            true => self.by_kind(self.everyone.counts().iter().map(|&count| json!(count))),
            false => json!(self.kinds()),
        };
        table([
            ("format", Some(json!(1))),
            ("title", self.title.as_ref().map(|title| json!(title))),
            ("story", self.story().map(|story| json!(story))),
            ("people", Some(people)),
            ("boat", Some(json!(self.boat.min(i64::MAX as usize)))),
            ("rowers", rowers.map(|rowers| self.kinds_value(rowers))),
            ("load", load.map(|(_, limit)| number(limit))),
            ("island", self.island.map(|island| json!(island))),
            (
                "allow",
                (!self.allow.is_empty())
                    .then(|| self.allow.iter().map(|set| self.company_value(set)).collect()),
            ),
            ("groups", unless_blank(groups)),
            ("weights", load.map(|(weights, _)| self.by_kind(weights.iter().copied().map(number)))),
            ("times", self.times.as_ref().map(|times| self.by_kind(times.iter().copied().map(number)))),
            ("start", unless_empty(&self.start_far).map(|far| json!({ "far": far }))),
            ("goal", (self.goal_far != self.everyone || self.goal_boat.is_some()).then(|| goal.into())),
            ("emoji", unless_blank(self.emoji_keys())),
            ("words", unless_blank(self.word_keys())),
            ("rule", (!rules.is_empty()).then(|| json!(rules))),
        ])
    }

    fn emoji_keys(&self) -> Map<String, Value> {
        let named = self.kinds().iter().enumerate();
        let people = named.filter_map(|(kind, name)| Some((name.clone(), json!(self.emoji(kind)?))));
        people.chain(self.boat_emoji().map(|emoji| (BOAT_KEY.into(), json!(emoji)))).collect()
    }

    fn word_keys(&self) -> Map<String, Value> {
        let words = self.presentation.words.iter().map(|(word, own)| (word.key().into(), json!(own)));
        let with_article: Kinds =
            (0..self.kinds().len()).filter(|kind| self.presentation.with_article.contains(kind)).collect();
        words
            .chain((with_article.len() > 0).then(|| (ARTICLE_KEY.into(), self.each_name(&with_article))))
            .collect()
    }

    fn rule_keys(&self, rule: &Rule) -> Option<Map<String, Value>> {
        let mut keys = table([("name", rule.name.as_ref().map(|name| json!(name)))]);
        keys.extend(match &rule.form {
            Form::Together { each_of, unless } => {
                let entry =
                    |kinds| self.one_name(kinds).map_or_else(|| self.each_name(kinds), |name| json!(name));
                let unless = (unless.len() > 0).then(|| self.kinds_value(unless));
                table([("together", Some(each_of.iter().map(entry).collect())), ("unless", unless)])
            }
            Form::Outnumber { group, other, margin, unless } => table([
                ("group", Some(self.kinds_value(group))),
                ("must_not_outnumber", Some(self.kinds_value(other))),
                ("margin", (*margin > 0).then(|| json!(margin))),
                ("unless", (unless.len() > 0).then(|| self.kinds_value(unless))),
            ]),
            Form::Exactly(company) => table([("exactly", Some(self.company_value(company)))]),
            Form::Rowers(_) | Form::Load { .. } => return None,
        });
        keys.insert("where".into(), json!(rule.scope));
        Some(keys)
    }

    fn by_kind(&self, values: impl Iterator<Item = Value>) -> Value {
        self.kinds().iter().cloned().zip(values).collect()
    }

    fn one_name(&self, kinds: &Kinds) -> Option<&String> {
        Some(&self.names.all()[self.members.iter().position(|members| members == kinds)?])
    }

    fn each_name(&self, kinds: &Kinds) -> Value {
        kinds.iter().map(|kind| self.kinds()[kind].as_str()).collect()
    }

    fn kinds_value(&self, kinds: &Kinds) -> Value {
        self.one_name(kinds).map_or_else(|| self.each_name(kinds), |name| json!([name]))
    }

    fn company_value(&self, company: &Company) -> Value {
        match self.has_kinds() {
            true => company.present().map(|(kind, count)| (self.kinds()[kind].clone(), count)).collect(),
            false => self.names_in(company).collect(),
        }
    }
}
