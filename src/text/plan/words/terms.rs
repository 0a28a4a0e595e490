//! The units that the grammar is written in: names, places, times, words and marks.

use super::lexicon::{Role, Roles};
use super::tokens::Gap;
use super::vocabulary::Mention;
use crate::rules::scenario::Place;
use crate::rules::scenario::plan::Heading;

/// Stands in the text for a list in brackets, which is read on its own.
pub const LIST: char = '\u{fffc}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// If it has roles too, it may be the English word and not the name.
    Name(Mention),
    /// A name that fits several people.
    Unclear,
    Word,
    /// `u32::MAX` if it is no whole number in that range.
    Number(u32),
    /// A number with a unit.
    Time,
    /// `None` for a bank such as "side Y". It has roles if its word may mean something else, as "left" may.
    Place(Option<Place>),
    Arrow(Heading),
    /// Every sort of bracket is `(` or `)`, every dash is `-`, and several dots are `…`.
    Mark(char),
    /// The end of a line.
    Break,
}

#[derive(Clone, Copy, Debug)]
pub struct Term<'a> {
    pub kind: Kind,
    pub roles: Roles,
    pub text: &'a str,
    pub gap: Gap,
    pub line: u32,
}

impl Term<'_> {
    pub fn mark(mark: char, line: u32) -> Self {
        Self { kind: Kind::Mark(mark), roles: Roles::NONE, text: "", gap: Gap::None, line }
    }

    /// Whether it is a word that can play `role`.
    pub fn is(&self, role: Role) -> bool {
        self.kind == Kind::Word && self.roles.has(role)
    }

    #[inline]
    pub fn is_any(&self, roles: &[Role]) -> bool {
        self.kind == Kind::Word && self.roles.meet(Roles::of(roles))
    }

    /// Whether it is one of `words`, in any case.
    #[inline(always)]
    pub fn says(&self, words: &[&str]) -> bool {
        self.kind == Kind::Word && words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }

    #[inline]
    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.chars().any(|other| other == mark))
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Name(_) | Kind::Unclear)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Time)
    }

    pub fn is_place(&self) -> bool {
        matches!(self.kind, Kind::Place(_))
    }

    pub fn is_unknown(&self) -> bool {
        self.kind == Kind::Word && self.roles == Roles::NONE
    }

    pub fn is_verb(&self) -> bool {
        self.is_any(&[Role::Go, Role::Carry, Role::Send])
    }

    pub fn is_joiner(&self) -> bool {
        self.is_mark(",&+") || self.is(Role::Joiner)
    }

    pub fn is_capitalised(&self) -> bool {
        !self.text.starts_with(char::is_lowercase)
    }
}

/// Terms as text again, for a message.
pub fn spelt(terms: &[Term]) -> String {
    let mut text = String::new();
    for term in terms.iter().take(40) {
        text += match term.gap {
            Gap::None => "",
            Gap::Underscore => "_",
            Gap::Space => " ",
        };
        text += term.text;
    }
    text.trim_start_matches('_').trim().into()
}
