//! Telling a name that is not in the puzzle from text that cannot be read.

use crate::text::plan::words::lexicon::Role;
use crate::text::plan::words::terms::{Kind, Term, spelt};

/// The most words in a stranger's name.
const LONGEST: usize = 3;

/// The strangers in the list of names that `terms` start with. None if they start with anything else.
pub fn among(terms: &[Term]) -> Vec<String> {
    let is_lead = |term: &&Term| matches!(term.kind, Kind::Arrow(_) | Kind::Mark('('));
    let terms = &terms[terms.iter().take_while(is_lead).count()..];
    let ends_list = |term: &Term| match term.kind {
        Kind::Word => term.is_verb() || term.is_any(&[Role::Back, Role::Over]) || term.says(&["to", "from"]),
        Kind::Mark(_) => !term.is_joiner(),
        Kind::Arrow(_) | Kind::Break | Kind::Time => true,
        _ => false,
    };
    let list = &terms[..terms.iter().position(ends_list).unwrap_or(terms.len())];
    let mut strangers = Vec::new();
    for part in list.split(Term::is_joiner) {
        let is_count = |term: &Term| term.is_any(&[Role::Article, Role::Count]) || term.is_number();
        let part = match part {
            [count, rest @ ..] if is_count(count) && rest.first().is_some_and(|next| !next.is_number()) => {
                rest
            }
            _ => part,
        };
        let is_strange = |term: &Term| {
            term.is_unknown()
                || part.len() == 1
                    && term.kind == Kind::Word
                    && term.is_capitalised()
                    && !term.is_any(&[
                        Role::Nobody,
                        Role::Pace,
                        Role::Title,
                        Role::Filler,
                        Role::Pronoun,
                        Role::Others,
                        Role::Negation,
                        Role::SecondThought,
                    ])
        };
        match part {
            _ if part.iter().all(Term::is_name) => {}
            [word, number] if matches!(number.kind, Kind::Number(_)) && !word.is_name() => {
                strangers.push(spelt(part))
            }
            _ if part.len() <= LONGEST
                && part.iter().all(|term| is_strange(term) || term.is_number())
                && is_strange(&part[0]) =>
            {
                strangers.push(spelt(part));
            }
            _ if part.len() <= LONGEST
                && part.iter().all(|term| term.kind == Kind::Word && term.is_capitalised())
                && part.iter().any(Term::is_unknown) =>
            {
                strangers.push(spelt(part));
            }
            // Names with only spaces between them.
            _ if part.iter().all(|term| term.is_name() || term.is_unknown() && term.is_capitalised()) => {
                strangers.extend(part.iter().filter(|term| !term.is_name()).map(|term| term.text.to_owned()));
            }
            _ => return Vec::new(),
        }
    }
    strangers
}
