//! From characters to terms: each name, place, time and word of a text, with the roles that it can play.

pub(super) mod lexer;
pub(super) mod lexicon;
pub(super) mod terms;
pub(super) mod tokens;
pub(super) mod vocabulary;
