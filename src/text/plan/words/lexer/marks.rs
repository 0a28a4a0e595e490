//! Punctuation, and the styling of Markdown, HTML and LaTeX, which is dropped.

use super::{Lexer, contraction};
use crate::rules::scenario::plan::Heading;
use crate::text::plan::words::terms::Kind;
use crate::text::plan::words::tokens::{Gap, Sort, Token};

impl<'a> Lexer<'a, '_> {
    /// Drops a tag of HTML styling.
    pub(super) fn tag(&mut self, rest: &[Token<'a>]) -> Option<usize> {
        const STYLES: [&str; 11] = ["b", "i", "u", "em", "strong", "code", "p", "li", "ol", "ul", "br"];
        let name = 1 + usize::from(rest.get(1)?.text == "/");
        let end = name + 1 + usize::from(rest.get(name + 1)?.text == "/");
        if rest[0].text != "<" || !STYLES.contains(&rest[name].text) || rest.get(end)?.text != ">" {
            return None;
        }
        Some(match rest[name].text {
            "br" => self.push(Kind::Break, &rest[..=end]),
            _ => self.skip(&rest[..=end]),
        })
    }

    pub(super) fn mark(&mut self, rest: &[Token<'a>]) -> Option<usize> {
        let (first, next) = (&rest[0], rest.get(1));
        let is_next = |sort| next.is_some_and(|next| next.sort == sort);
        let touches_next = next.is_some_and(|next| next.gap == Gap::None);
        if let Some(word) = contraction(rest)
            .filter(|_| self.last().is_some_and(|last| last.kind == Kind::Word || last.is_name()))
        {
            self.push_word(word);
            return Some(2);
        }
        let mark = match first.text.chars().next()? {
            '#' if is_next(Sort::Number) && touches_next => return Some(self.skip(&rest[..1])),
            '#' => return None,
            '/' if touches_next && next?.text == "/" => return None,
            '\\' => return Some(self.command(rest)),
            '*' if self.is_product(rest) => '×',
            '*' | '`' | '$' | '"' | '\'' | '‘' | '’' | '“' | '”' => {
                return Some(self.skip(&rest[..1]));
            }
            '{' => {
                self.braces.push(false);
                '('
            }
            '}' if self.braces.pop() == Some(true) => return Some(self.skip(&rest[..1])),
            '[' => '(',
            ']' | '}' => ')',
            '-' if first.gap == Gap::None && touches_next && self.joins_words(&rest[1..]) => {
                self.gap = Some(Gap::Space);
                return Some(1);
            }
            '–' | '—' | '−' | '─' | '•' | '·' => '-',
            '、' => ',',
            '。' => '.',
            '.' if first.text.len() > 1 => '…',
            '<' if first.text.len() > 1 => '↔',
            mark => mark,
        };
        Some(self.push(Kind::Mark(mark), &rest[..1]))
    }

    /// Whether the star at the start of `rest` multiplies, as in `2*Lion`, and is no emphasis.
    fn is_product(&self, rest: &[Token]) -> bool {
        let (Some(last), [star @ Token { text: "*", .. }, next, ..]) = (self.last(), rest) else {
            return false;
        };
        let has_factors = matches!(last.kind, Kind::Number(_)) && next.sort == Sort::Word
            || last.is_name() && next.sort == Sort::Number;
        has_factors && star.gap == next.gap
    }

    /// Whether a hyphen before `rest` is inside a word such as "empty-handed".
    fn joins_words(&mut self, rest: &[Token]) -> bool {
        self.last().is_some_and(|last| last.kind == Kind::Word || last.is_place())
            && rest[0].sort == Sort::Word
            && self.vocabulary.longest(rest, &mut self.key).is_none()
    }

    /// Reads the LaTeX command or the Markdown escape at the start of `rest`.
    fn command(&mut self, rest: &[Token<'a>]) -> usize {
        const STYLES: [&str; 14] = [
            "text", "textbf", "textit", "texttt", "textrm", "mathrm", "mathbf", "mathit", "boxed", "emph",
            "left", "right", "quad", "qquad",
        ];
        const SUMS: [&str; 8] = ["max", "le", "leq", "ge", "geq", "approx", "cdot", "frac"];
        let Some(name) = rest.get(1).filter(|name| name.gap == Gap::None) else {
            return self.skip(&rest[..1]);
        };
        match name.text.to_ascii_lowercase().trim_start_matches("long").trim_start_matches('x') {
            "rightarrow" | "to" => self.push(Kind::Arrow(Heading::Over), &rest[..2]),
            "leftarrow" | "gets" => self.push(Kind::Arrow(Heading::Back), &rest[..2]),
            "times" => self.push(Kind::Mark('×'), &rest[..2]),
            "emptyset" | "varnothing" => self.push(Kind::Mark('∅'), &rest[..2]),
            "\\" => self.push(Kind::Break, &rest[..2]),
            "(" | ")" | "[" | "]" | "," | ";" | "!" => self.skip(&rest[..2]),
            style if STYLES.contains(&style) && rest.get(2).is_some_and(|brace| brace.text == "{") => {
                self.braces.push(true);
                self.gap = Some(Gap::Space);
                3
            }
            style if STYLES.contains(&style) => self.skip(&rest[..2]),
            _ if name.sort == Sort::Word && !SUMS.contains(&name.text) => {
                self.push(Kind::Mark('\\'), &rest[..2])
            }
            _ => self.skip(&rest[..1]),
        }
    }
}
