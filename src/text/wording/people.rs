//! Noun phrases for people. One person goes by name, a kind by its plural, and a group as "the" and its name.

use itertools::Itertools;

use super::Wording;
use super::english::{plural, series};
use crate::rules::scenario::{Amount, Company, Kinds};

impl Wording<'_> {
    /// Everyone, as in "Ann, the Goat and 3 Lions".
    pub fn cast(&self) -> String {
        self.company(self.scenario.everyone())
    }

    /// Some people, as in "Ann, the Goat and 2 Lions", or "nobody".
    pub fn company(&self, company: &Company) -> String {
        series(company.present().map(|(kind, count)| self.counted(kind, count)), "and")
    }

    pub(super) fn counted(&self, kind: usize, count: u32) -> String {
        let (name, plural) = (&self.scenario.kinds()[kind], self.plural(kind));
        match count {
            1 if self.is_one(kind) => self.person(kind),
            1 if plural == *name || plural.ends_with(" characters") => format!("1 of the {plural}"),
            1 => format!("1 {name}"),
            _ => format!("{count} {plural}"),
        }
    }

    fn is_one(&self, kind: usize) -> bool {
        self.scenario.everyone().counts()[kind] == 1
    }

    /// Whether `kinds` is one person.
    pub(super) fn is_one_person(&self, kinds: &Kinds) -> bool {
        kinds.len() == 1 && kinds.iter().all(|kind| self.is_one(kind))
    }

    fn person(&self, kind: usize) -> String {
        let name = &self.scenario.kinds()[kind];
        if self.scenario.presentation.with_article.contains(&kind) {
            format!("the {name}")
        } else {
            name.clone()
        }
    }

    pub(super) fn plural(&self, kind: usize) -> String {
        let name = &self.scenario.kinds()[kind];
        plural(name).unwrap_or_else(|| format!("{name} characters"))
    }

    /// "Lions" for a kind, or "sons" for a group. Other sets have no one noun.
    pub(super) fn plural_noun(&self, kinds: &Kinds) -> Option<String> {
        match kinds.iter().exactly_one() {
            Ok(kind) => (!self.is_one(kind)).then(|| self.plural(kind)),
            Err(_) => self.group_names.get(kinds).map(|name| group_noun(name).into()),
        }
    }

    /// One phrase for each kind: a name, or a plural after `determiner`.
    fn each(&self, kinds: &Kinds, determiner: &str) -> Vec<String> {
        let phrase = |kind| match self.is_one(kind) {
            true => self.person(kind),
            false => format!("{determiner} {}", self.plural(kind)),
        };
        kinds.iter().map(phrase).collect()
    }

    /// "Ann and the Lions", whether or not a group has just these.
    pub(super) fn listed(&self, kinds: &Kinds) -> String {
        series(self.each(kinds, "the"), "and")
    }

    /// "Ann", "the sons", or "Ann and the Lions".
    pub(super) fn all_of(&self, kinds: &Kinds) -> String {
        self.plural_noun(kinds).map_or_else(|| self.listed(kinds), |noun| format!("the {noun}"))
    }

    /// "Ann", "any of the sons", or "Ann or any of the Lions".
    pub(super) fn any_of(&self, kinds: &Kinds) -> String {
        match self.plural_noun(kinds) {
            Some(noun) => format!("any of the {noun}"),
            None => series(self.each(kinds, "any of the"), "or"),
        }
    }

    /// The opening of a ban on each of `kinds`: "Ann may not", "None of the sons may", or "Neither Ann nor Bob may".
    pub(super) fn none_may(&self, kinds: &Kinds) -> String {
        match (self.plural_noun(kinds), &self.each(kinds, "any of the")[..]) {
            (Some(noun), _) => format!("None of the {noun} may"),
            (None, [person]) => format!("{person} may not"),
            (None, [first, second]) => format!("Neither {first} nor {second} may"),
            (None, _) => format!("None of {} may", self.listed(kinds)),
        }
    }

    /// "Ann weighs 2, and the children weigh 1 each", where `verb` is "weigh". The least amount comes first.
    pub(super) fn amounts(
        &self,
        by_kind: &[Amount],
        verb: &str,
        in_words: impl Fn(Amount) -> String,
    ) -> String {
        let with_amounts = self.scenario.everyone().present().map(|(kind, _)| (by_kind[kind], kind));
        let clause = |(amount, kinds): (Amount, Vec<usize>)| {
            let kinds = Kinds::from_iter(kinds);
            match self.is_one_person(&kinds) {
                true => format!("{} {verb}s {}", self.all_of(&kinds), in_words(amount)),
                false => format!("{} {verb} {} each", self.all_of(&kinds), in_words(amount)),
            }
        };
        let mut clauses = with_amounts.into_group_map().into_iter().sorted().map(clause).collect_vec();
        if let [_, .., last] = &mut clauses[..] {
            last.insert_str(0, "and ");
        }
        clauses.join(", ")
    }
}

/// A group's name without an article of its own.
pub(super) fn group_noun(name: &str) -> &str {
    name.strip_prefix("the ").or_else(|| name.strip_prefix("The ")).unwrap_or(name)
}
