//! The names of a puzzle as a plan may write them: in any case, without "the", in the singular or the plural, or
//! by the labels of the pictures.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lexicon::{self, Role};
use super::tokens::{Gap, Sort, Token, normalised, tokens};
use crate::rules::scenario::alike::Exchanges;
use crate::rules::scenario::{Place, Scenario};
use crate::text::labels::labels;
use crate::text::wording::english::plural;

/// The endings of English singulars and plurals.
const ENDINGS: [(&str, &str); 11] = [
    ("", "s"),
    ("", "es"),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("man", "men"),
    ("child", "children"),
    ("person", "people"),
    ("goose", "geese"),
    ("mouse", "mice"),
    ("ox", "oxen"),
];

/// One use of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The number of a kind or a group.
    pub name: u32,
    pub form: Form,
    /// Whether it is in the puzzle's own letter case.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As the puzzle has it.
    Own,
    Singular,
    Plural,
    /// One letter of a run such as `AB`.
    Letter,
}

/// What some tokens stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Name(Mention),
    /// More than one name, or both one name and several.
    Unclear,
    /// The puzzle's own word for a place.
    Place(Place),
    /// The puzzle's own word for the boat or the river.
    Gear,
}

/// Where a spelling comes from. Of two that read the same, the earlier source wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Name,
    Derived,
    Label,
}

#[derive(Clone, Debug)]
struct Spelling {
    source: Source,
    /// Its tokens, in their own case.
    tokens: Vec<String>,
    meaning: Meaning,
}

/// A puzzle's words, ready to be looked up.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// By their tokens in lower case, each followed by a space. The start of a longer spelling has an empty list.
    known: FxHashMap<String, Vec<Spelling>>,
    /// For each name, whether it matters only how many of those whom it stands for go.
    is_countable: Vec<bool>,
}

fn push_key(key: &mut String, text: &str) {
    if text.is_ascii() {
        key.push_str(text);
        key.make_ascii_lowercase();
    } else {
        key.extend(text.chars().flat_map(char::to_lowercase).map(|c| if c == 'ς' { 'σ' } else { c }));
    }
    key.push(' ');
}

fn without_article(name: &str) -> Option<&str> {
    let (first, rest) = name.split_once(' ')?;
    let is_article = ["the", "a", "an"].iter().any(|article| article.eq_ignore_ascii_case(first));
    (is_article && rest.starts_with(char::is_alphabetic)).then_some(rest)
}

impl Vocabulary {
    pub fn new(scenario: &Scenario) -> Self {
        let mut vocabulary = Self { is_countable: countable(scenario), ..Self::default() };
        let names = scenario.names.all();
        let mention = |name: usize, form| Meaning::Name(Mention { name: name as u32, form, is_exact: true });
        for (name, text) in names.iter().enumerate() {
            vocabulary.learn(text, Source::Name, mention(name, Form::Own));
        }
        vocabulary.doubt_compound_names(names);
        for (name, text) in names.iter().enumerate() {
            let bare = without_article(text);
            if let Some(bare) = bare {
                vocabulary.learn(bare, Source::Derived, mention(name, Form::Own));
            }
            let is_group = name >= scenario.kinds().len();
            let text = bare.unwrap_or(text).to_lowercase();
            if text.len() <= 2 || !is_group && scenario.everyone.0[name] == 1 {
                continue;
            }
            if let Some(plural) = plural(&text) {
                vocabulary.learn(&plural, Source::Derived, mention(name, Form::Plural));
            }
            for (one, many) in ENDINGS {
                if let Some(stem) = text.strip_suffix(many) {
                    vocabulary.learn(&format!("{stem}{one}"), Source::Derived, mention(name, Form::Singular));
                }
                if let Some(stem) = text.strip_suffix(one) {
                    vocabulary.learn(&format!("{stem}{many}"), Source::Derived, mention(name, Form::Plural));
                }
            }
        }
        vocabulary.learn_own_words(scenario);
        for (kind, label) in labels(scenario).iter().enumerate() {
            vocabulary.learn(label, Source::Label, mention(kind, Form::Own));
        }
        vocabulary
    }

    /// The puzzle's words for the boat, the river and the places.
    fn learn_own_words(&mut self, scenario: &Scenario) {
        let wording = scenario.wording();
        for gear in
            [wording.boat(), wording.river()].into_iter().filter(|gear| !lexicon::roles(gear).has(Role::Gear))
        {
            self.learn(gear, Source::Derived, Meaning::Gear);
        }
        for &place in scenario.places().iter().filter(|&&place| wording.place(place) != place.name()) {
            let name = wording.place(place);
            self.learn(name, Source::Derived, Meaning::Place(place));
            // If the near bank is "the right bank", then "right" is the near bank too.
            if let Some((side, bank)) = name.split_once(' ')
                && lexicon::roles(bank).has(Role::Bank)
            {
                self.learn(side, Source::Derived, Meaning::Place(place));
            }
        }
    }

    fn learn(&mut self, text: &str, source: Source, meaning: Meaning) {
        let tokens = tokens(&normalised(text)).iter().map(|token| token.text.to_owned()).collect_vec();
        let mut key = String::new();
        for token in &tokens {
            push_key(&mut key, token);
            self.known.entry(key.clone()).or_default();
        }
        let spellings = self.known.entry(key).or_default();
        if spellings.iter().all(|other| other.source == source && other.meaning != meaning) {
            spellings.push(Spelling { source, tokens, meaning });
        }
    }

    /// "Mary Ann" has two readings in a puzzle that also has a Mary and an Ann.
    fn doubt_compound_names(&mut self, names: &[String]) {
        for name in names {
            let name = normalised(name);
            let tokens = tokens(&name);
            let mut rest = &tokens[..];
            while let Some((first, after)) = rest.split_first() {
                let part = if rest.len() == tokens.len() { &rest[..rest.len() - 1] } else { rest };
                let is_joiner = [",", "&", "+"].contains(&first.text) || first.roles.has(Role::Joiner);
                rest = match self.longest(part, &mut String::new()) {
                    Some((_, length)) if rest.get(length).is_none_or(|next| next.sort != Sort::Number) => {
                        &rest[length..]
                    }
                    _ if is_joiner && rest.len() < tokens.len() && !after.is_empty() => after,
                    _ => break,
                };
            }
            if rest.is_empty() {
                let mut key = String::new();
                tokens.iter().for_each(|token| push_key(&mut key, token.text));
                for spelling in self.known.entry(key).or_default() {
                    spelling.meaning = Meaning::Unclear;
                }
            }
        }
    }

    /// The longest spelling that `tokens` start with, and how many of them it takes. `key` is scratch space.
    pub fn longest(&self, tokens: &[Token], key: &mut String) -> Option<(Meaning, usize)> {
        key.clear();
        let mut longest = None;
        for (length, token) in (1..).zip(tokens) {
            push_key(key, token.text);
            let Some(spellings) = self.known.get(key) else { break };
            longest = meaning(spellings, &tokens[..length]).map(|meaning| (meaning, length)).or(longest);
        }
        longest
    }

    /// Whether a count of those whom `name` stands for says who goes.
    pub fn is_countable(&self, name: usize) -> bool {
        self.is_countable[name]
    }
}

/// Which of `spellings`, all the same but for their case, is meant by `written`.
fn meaning(spellings: &[Spelling], written: &[Token]) -> Option<Meaning> {
    let is_exact = |spelling: &&Spelling| spelling.tokens.iter().eq(written.iter().map(|token| token.text));
    let exact = spellings.iter().filter(is_exact).exactly_one().ok();
    let is_one_word = || written[1..].iter().all(|token| token.gap != Gap::Space);
    match (exact, spellings) {
        (_, []) => None,
        // Labels are so short that they count only as they are printed.
        (_, [Spelling { source: Source::Label, .. }, ..]) => {
            exact.filter(|_| is_one_word()).map(|label| label.meaning)
        }
        (Some(spelling), _) => Some(spelling.meaning),
        (None, [Spelling { meaning: Meaning::Name(mention), .. }]) => {
            Some(Meaning::Name(Mention { is_exact: false, ..*mention }))
        }
        (None, [only]) => Some(only.meaning),
        (None, _) => Some(Meaning::Unclear),
    }
}

/// A kind can be counted, and so can a group whose members may change places without changing the puzzle.
fn countable(scenario: &Scenario) -> Vec<bool> {
    let mut exchanges = None;
    let mut are_alike = |(first, second): (usize, usize)| {
        let exchanges = exchanges.get_or_insert_with(|| Exchanges::of(scenario));
        scenario.everyone.0[first] == 1 && exchanges.keep_the_puzzle(&[first], &[second])
    };
    scenario.members.iter().map(|members| members.iter().tuple_windows().all(&mut are_alike)).collect()
}
