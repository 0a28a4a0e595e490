//! Cutting text into words, numbers, arrows and marks. Names are cut the same way, so `A_2` is `A 2` and `A2`.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::lexicon::{self, Roles};
use crate::rules::scenario::plan::Heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Word,
    Number,
    Arrow(Heading),
    /// One character of any other sort, or a run of dashes or dots.
    Mark,
}

/// What stands before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Underscore,
    Space,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub sort: Sort,
    pub text: &'a str,
    pub gap: Gap,
    /// Those of the English word, if it is one.
    pub roles: Roles,
}

/// Text with its accents composed, and its full-width forms made plain.
pub fn normalised(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}

/// Characters that draw nothing: a request for colour, the zero-width space and the byte-order mark.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{fe0f}' | '\u{200b}' | '\u{feff}')
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(text.len() / 4);
    let (mut rest, mut gap, mut in_subscript) = (text, Gap::Space, false);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            _ if first.is_whitespace() => gap = Gap::Space,
            _ if is_invisible(first) => {}
            '\\' if rest.starts_with("\\_") => {}
            '_' if gap == Gap::None => gap = Gap::Underscore,
            '_' => {}
            // LaTeX writes A_1 as A_{1}.
            '{' if gap == Gap::Underscore => in_subscript = true,
            '}' if in_subscript => in_subscript = false,
            _ => {
                let sort;
                (sort, length) = first_token(first, rest);
                let text = &rest[..length];
                let roles = if sort == Sort::Word { lexicon::roles(text) } else { Roles::NONE };
                tokens.push(Token { sort, text, gap, roles });
                gap = Gap::None;
            }
        }
        rest = &rest[length..];
    }
    tokens
}

/// The sort and length of the token at the start of `text`, whose first character is `first`.
fn first_token(first: char, text: &str) -> (Sort, usize) {
    let run =
        |from: usize, goes_on: fn(char) -> bool| text.len() - text[from..].trim_start_matches(goes_on).len();
    let is_shaft = |c| matches!(c, '-' | '=' | '–' | '—' | '−' | '─');
    match first {
        '0'..='9' => {
            let whole = run(0, |c| c.is_ascii_digit());
            match text.as_bytes()[whole..] {
                [b'.', b'0'..=b'9', ..] => (Sort::Number, run(whole + 1, |c| c.is_ascii_digit())),
                _ => (Sort::Number, whole),
            }
        }
        _ if first.is_alphabetic() => (
            Sort::Word,
            run(0, |c| c.is_alphabetic() || !c.is_ascii() && is_combining_mark(c) && !is_invisible(c)),
        ),
        '→' | '⇒' | '⟶' | '⟹' | '➡' | '➔' | '➜' | '⇨' => {
            (Sort::Arrow(Heading::Over), first.len_utf8())
        }
        '←' | '⇐' | '⟵' | '⟸' | '⬅' | '⇦' => (Sort::Arrow(Heading::Back), first.len_utf8()),
        '<' => match run(1, is_shaft) {
            // An arrow with two heads points neither way.
            shaft if text[shaft..].starts_with('>') => (Sort::Mark, shaft + 1),
            _ if text.starts_with("<= ") && text[3..].starts_with(|c: char| c.is_ascii_digit()) => {
                (Sort::Mark, 1)
            }
            shaft => (Sort::Arrow(Heading::Back), shaft),
        },
        _ if first == '>' || is_shaft(first) => match run(0, is_shaft) {
            shaft if text[shaft..].starts_with('>') => (Sort::Arrow(Heading::Over), shaft + 1),
            shaft => (Sort::Mark, shaft),
        },
        '.' => (Sort::Mark, run(0, |c| c == '.')),
        '*' => (Sort::Mark, run(0, |c| c == '*')),
        _ => (Sort::Mark, first.len_utf8()),
    }
}
