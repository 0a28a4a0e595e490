//! Names of people and groups, and lists of them as people type them.
//!
//! Spacing and the way accents are composed never matter. Case matters only between names that differ in
//! nothing else: a name that matches exactly wins.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::base::error::{past_limit, quoted, refuse};

/// The longest name, in characters.
const MAX_NAME: usize = 100;
/// The longest text of one set, in bytes.
const MAX_SET: usize = 1 << 16;
/// How many names a message lists.
const SHOWN: usize = 20;

/// Every name with its number. The people come first, and then the groups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Names {
    all: Vec<String>,
    people: usize,
    /// Whether `3` may stand for the third person.
    numbered: bool,
    by_spelling: HashMap<String, usize>,
    in_any_case: HashMap<String, Vec<usize>>,
}

fn spelling(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.into();
    }
    name.nfkc().collect::<String>().split_whitespace().join(" ")
}

/// A, B, C and so on, and after Z, AA, AB.
pub(crate) fn letters(person: usize) -> String {
    let before = (person / 26).checked_sub(1).map_or_else(String::new, letters);
    format!("{before}{}", char::from(b'A' + (person % 26) as u8))
}

/// The known word that `word` is most likely a misspelling of, as the end of a message.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let word = spelling(&word.chars().take(MAX_NAME).collect::<String>()).to_lowercase();
    let edits_to = |name: &str| strsim::osa_distance(&word, &spelling(name).to_lowercase());
    let (edits, nearest) = known.into_iter().map(|name| (edits_to(name), name)).min()?;
    let length = word.chars().count();
    (edits < length && edits <= length.div_ceil(3).max(2))
        .then(|| format!("did you mean {}?", quoted(nearest)))
}

impl Names {
    pub fn new(people: &[String], numbered: bool) -> Result<Self> {
        let mut names = Self { people: people.len(), numbered, ..Self::default() };
        people.iter().try_for_each(|name| names.define(name))?;
        Ok(names)
    }

    /// Gives `name` the next number.
    pub fn define(&mut self, name: &str) -> Result<()> {
        if name.trim().is_empty() || name.chars().nth(MAX_NAME).is_some() || name.contains(char::is_control) {
            refuse!("{} cannot be a name; use 1 to {MAX_NAME} printable characters", quoted(name));
        }
        if self.by_spelling.insert(spelling(name), self.all.len()).is_some() {
            refuse!("the name {} is used twice; give each person and group a name of its own", quoted(name));
        }
        self.in_any_case.entry(spelling(name).to_lowercase()).or_default().push(self.all.len());
        self.all.push(name.trim().to_owned());
        Ok(())
    }

    pub fn all(&self) -> &[String] {
        &self.all
    }

    pub fn people(&self) -> &[String] {
        &self.all[..self.people]
    }

    /// The one name that is spelt as `text`, or else all that differ from it only in case.
    fn matches(&self, text: &str) -> &[usize] {
        if text.len() > MAX_SET {
            return &[];
        }
        let spelt = spelling(text);
        match self.by_spelling.get(&spelt) {
            Some(exact) => std::slice::from_ref(exact),
            None => self.in_any_case.get(&spelt.to_lowercase()).map_or(&[], Vec::as_slice),
        }
    }

    /// The person or group with this very name.
    pub fn lookup(&self, name: &str) -> Option<usize> {
        self.matches(name).iter().copied().exactly_one().ok()
    }

    /// Reads one set: `ABH`, `{1, 2, 8}` (people count from 1), or names of people and groups.
    pub fn read(&self, text: &str) -> Result<Vec<usize>> {
        if text.len() > MAX_SET {
            past_limit!("{} is past the limit of 64 KiB for one set; write one set a line", quoted(text));
        }
        if let Some(name) = self.whole_name(text)? {
            return Ok(vec![name]);
        }
        let mut found = Vec::new();
        for part in text.split([',', ';', '|', '+', '\t', '{', '}', '[', ']', '(', ')', '"', '，', '、']) {
            if let Some(name) = self.whole_name(part)? {
                found.push(name);
                continue;
            }
            for word in part.split_whitespace() {
                match self.read_word(word)? {
                    Some(names) => found.extend(names),
                    None => {
                        refuse!("no person or group called {}; {}", quoted(word), self.advice(part, word))
                    }
                }
            }
        }
        Ok(found)
    }

    fn whole_name(&self, text: &str) -> Result<Option<usize>> {
        match *self.matches(text) {
            [] => Ok(None),
            [name] => Ok(Some(name)),
            [first, second, ..] => refuse!(
                "{} could be {} or {}; write it in the case of the one that you mean",
                quoted(text.trim()),
                quoted(&self.all[first]),
                quoted(&self.all[second])
            ),
        }
    }

    fn read_word(&self, word: &str) -> Result<Option<Vec<usize>>> {
        let word = spelling(word);
        if let Some(name) = self.whole_name(&word)?.or_else(|| self.lookup(word.trim_matches('\''))) {
            return Ok(Some(vec![name]));
        }
        if let Ok(number) = word.parse::<usize>() {
            let counted = self.numbered && !word.starts_with('0') && (1..=self.people).contains(&number);
            return Ok(counted.then(|| vec![number - 1]));
        }
        // A run of one-letter names. A repeated letter marks a word or a hex number, not a set.
        let run: Option<Vec<_>> = word.chars().map(|c| self.lookup(c.encode_utf8(&mut [0; 4]))).collect();
        Ok(run.filter(|run| run.iter().all_unique()))
    }

    /// What to write in place of `word`, which names nobody and stands in `part`.
    pub fn advice(&self, part: &str, word: &str) -> String {
        if !self.numbered && word.parse::<usize>().is_ok() {
            return "people of one kind are alike: write some of them as { Lion = 2 }, or make one who differs \
                    a kind of their own"
                .into();
        }
        let known = self.all.iter().map(String::as_str).filter(|name| name.len() > 1);
        suggestion(part, known.clone()).or_else(|| suggestion(word, known)).unwrap_or_else(|| {
            let more = if self.people > SHOWN { ", …" } else { "" };
            let number = if self.numbered {
                format!(", or a number from 1 to {}", self.people)
            } else {
                String::new()
            };
            format!("use {}{more}{number}", self.people().iter().take(SHOWN).join(", "))
        })
    }
}
