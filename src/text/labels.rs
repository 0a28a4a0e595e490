//! Short labels for a puzzle's people, for where their names do not fit.
//!
//! In any letter case, no label is another's label, or the name of another person or of a group. So a plan that
//! is written in labels, or in labels and names, has one reading.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::rules::scenario::Scenario;

/// The lengths at which a word is cut short. Two letters seldom suggest a name, and are often a word: "No", "To".
const CUTS: [usize; 4] = [3, 4, 5, 6];
/// Words that would change the sense of a plan.
const RESERVED: [&str; 30] = [
    "all", "and", "back", "but", "far", "for", "from", "left", "near", "not", "one", "over", "six", "ten",
    "the", "then", "trip", "two", "with", "an", "at", "by", "go", "in", "is", "no", "of", "on", "or", "to",
];

/// One label for each kind: the shortest of its [`candidates`] that could mean nobody else, or else its name.
pub(crate) fn labels(scenario: &Scenario) -> Vec<String> {
    let candidates = scenario.kinds().iter().map(|name| candidates(name)).collect_vec();
    let mut meanings = FxHashMap::<String, Vec<usize>>::default();
    let names = scenario.names.all().iter().enumerate();
    let shortened =
        candidates.iter().enumerate().flat_map(|(kind, own)| own.iter().map(move |label| (kind, label)));
    // A group such as "sons" is not meant by the "S" of its members, so only its whole name counts.
    for (meaning, text) in names.chain(shortened) {
        meanings.entry(key(text)).or_default().push(meaning);
    }
    let label = |(kind, name): (usize, &String)| {
        let is_clear = |label: &&String| meanings[&key(label)].iter().all(|&meaning| meaning == kind);
        candidates[kind].iter().find(is_clear).unwrap_or(name).clone()
    };
    scenario.kinds().iter().enumerate().map(label).collect()
}

/// What tells two labels apart. A reader of plans takes "a 2", "A_2" and "A2" for one name.
fn key(text: &str) -> String {
    text.nfkc().filter(|c| !c.is_whitespace() && *c != '_').flat_map(char::to_lowercase).collect()
}

/// The short forms of a name, best first: "C", "CB" and "Cab" for "Cabin boy", or "S1" and "Son1" for "Son 1".
fn candidates(name: &str) -> Vec<String> {
    let name: String = name.nfc().collect();
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &name[stem.len()..];
    let mut words = stem
        .split(|c: char| c.is_whitespace() || "-_.".contains(c))
        .filter(|word| !word.is_empty())
        .collect_vec();
    if words.len() > 1 && words[0].eq_ignore_ascii_case("the") {
        words.remove(0);
    }
    let Some(&first) =
        words.first().filter(|_| words.iter().all(|word| word.starts_with(char::is_alphabetic)))
    else {
        return Vec::new();
    };
    let initials = words.iter().map(|word| start(word, 1).to_uppercase()).join("");
    let cuts = CUTS.iter().map(|&letters| start(first, letters).to_owned());
    let forms = [start(first, 1).to_uppercase(), initials].into_iter().chain(cuts);
    let is_plain = |form: &String| form.chars().all(|c| c.is_alphabetic() || is_combining_mark(c));
    // To drop one letter is no gain: "Cook", and not "Coo".
    let whole_if_short =
        |form: String| match name.chars().count() - form.chars().count().min(name.chars().count()) {
            0..=1 if form.chars().count() >= CUTS[0] => name.clone(),
            _ => form,
        };
    let forms = forms.filter(is_plain).map(|form| whole_if_short(form + number));
    forms.filter(|form| !RESERVED.contains(&key(form).as_str())).collect()
}

/// The first `letters` letters of `word`, with their accents.
fn start(word: &str, letters: usize) -> &str {
    let mut bases = word.char_indices().filter(|&(_, c)| !is_combining_mark(c));
    bases.nth(letters).map_or(word, |(end, _)| &word[..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_those_that_a_person_would_choose() {
        for (file, expected) in [
            ("people = ['Farmer', 'Wolf', 'Goat', 'Cabbage']", "F W G C"),
            ("people = ['Captain', 'Cook', 'Cabin boy', 'Parrot', 'Cat', 'Treasure']", "Cap Cook CB P Cat T"),
            ("people = ['Father', 'Son 1', 'Son 2', 'Daughter 12', 'The thief']", "F S1 S2 D12 T"),
            ("people = ['Martha', 'Martin', 'Mar', 'Anna', 'Andrew']", "Martha Martin Mar Anna Andr"),
            ("people = ['A', 'a', '</script>', '李', '7']", "A a </script> 李 7"),
            ("people = ['Ann', 'Bob']\n[groups]\na = ['Ann', 'Bob']", "Ann B"),
        ] {
            assert_eq!(labels(&Scenario::from_toml(file).unwrap()).join(" "), expected);
        }
    }
}
