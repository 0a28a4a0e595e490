//! A text as lines and terms, with the bullet or number that each line starts with.

use std::ops::Range;

use winnow::ascii::{Caseless, digit1};
use winnow::combinator::{alt, eof, not, opt, peek, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use crate::text::plan::unread::{Doubt, Reading};
use crate::text::plan::words::lexer;
use crate::text::plan::words::lexicon::Role::{Article, Carry, Go, Preposition, With};
use crate::text::plan::words::terms::{Kind, Term};
use crate::text::plan::words::tokens::tokens;
use crate::text::plan::{MAX_LINE, MAX_TERMS, Reader};

pub struct Page<'a> {
    /// The lines that are not blank.
    pub lines: Vec<Line<'a>>,
    /// The terms of every line, each line followed by a break.
    pub terms: Vec<Term<'a>>,
}

pub struct Line<'a> {
    /// Counted from 1.
    pub number: u32,
    pub text: &'a str,
    pub indent: usize,
    pub follows_blank: bool,
    pub style: Style,
    pub label: Option<Label>,
    /// Its terms are `start..end`, and those after its label are `body..end`.
    pub start: usize,
    pub body: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Bullet,
    /// It starts with `#`, as a heading or a comment does.
    Heading,
    /// A rule, or the fence of a block of code.
    Divider,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub number: u32,
    /// "Return 2" follows "Crossing 2".
    pub is_return: bool,
}

type Parsed<T> = Result<T, EmptyError>;

fn styling(text: &mut &str) -> Parsed<()> {
    take_while(0.., [' ', '\t', '*', '_', '`', '"']).void().parse_next(text)
}

/// `#`, or a bullet, after the marks of a quotation.
fn style(text: &mut &str) -> Parsed<Style> {
    let quote = ("> ", peek((styling, alt((digit1, "- ", "* ", Caseless("step"), Caseless("trip"))))));
    let heading = (take_while(1.., '#'), not(digit1)).value(Style::Heading);
    let bullet =
        (one_of(['-', '*', '+', '•', '–', '—', '·', '◦', '▪']), one_of([' ', '\t'])).value(Style::Bullet);
    preceded(opt(quote), opt(alt((heading, bullet))))
        .map(|style| style.unwrap_or(Style::Plain))
        .parse_next(text)
}

/// `3.`, `3)`, `(3)`, `3:`, `Trip 3`, `Move 3:` or `3rd trip:`.
fn label(text: &mut &str) -> Parsed<Label> {
    let number = || preceded((styling, opt('#')), digit1.parse_to::<u32>());
    let close = || (styling, alt((".", ")", ":", "\u{fe0f}\u{20e3}")), not(digit1)).void();
    let dash = || (styling, alt((one_of(['-', '–', '—']).take(), peek("("), eof)), not('>')).void();
    let noun = || alt((Caseless("trip"), Caseless("step"), Caseless("turn"), Caseless("journey")));
    // "Move 2 lions" is a trip, so the number after a verb must be closed.
    let verb =
        alt((alt((Caseless("move"), Caseless("crossing"))).value(false), Caseless("return").value(true)));
    let ordinal = (alt(("st", "nd", "rd", "th")), ' ', alt((noun(), Caseless("move"), Caseless("crossing"))));
    let forms = alt((
        (noun(), number(), opt(alt((close(), dash())))).map(|(_, number, _)| (number, false)),
        (verb, number(), alt((close(), dash()))).map(|(is_return, number, ())| (number, is_return)),
        ('(', number(), ')', not((styling, eof))).map(|(_, number, ..)| (number, false)),
        (number(), opt(ordinal), close(), repeat::<_, _, (), _, _>(0..=1, ')'))
            .map(|(number, ..)| (number, false)),
    ));
    preceded(styling, forms).map(|(number, is_return)| Label { number, is_return }).parse_next(text)
}

fn is_divider(text: &str) -> bool {
    let is_rule = text.len() >= 3 && text.chars().all(|c| "-=*_|:+─━ ".contains(c));
    is_rule || text.starts_with("```") || text.starts_with("~~~") || matches!(text, "$$" | "\\[" | "\\]")
}

impl Reader {
    pub(in crate::text::plan) fn page<'a>(&self, text: &'a str) -> Reading<Page<'a>> {
        let mut page = Page { lines: Vec::new(), terms: Vec::with_capacity(text.len().min(MAX_LINE) / 3) };
        let mut follows_blank = false;
        for (number, whole) in (1..).zip(text.lines()) {
            if whole.len() > MAX_LINE || page.terms.len() > MAX_TERMS {
                let cause = "this is past the limit of 1 MiB for a line, or of 16 million words and marks in all; give one plan, with one trip a line";
                return Err(Doubt::new(cause).on_line(number));
            }
            // A spreadsheet writes an empty row as its separators.
            if whole.chars().all(|c| c.is_whitespace() || c == ',' || c == ';') {
                follows_blank = true;
                continue;
            }
            let line = self.line(whole, number, &mut page.terms);
            if line.start == line.end && line.style == Style::Plain {
                continue;
            }
            page.terms.push(Term { kind: Kind::Break, ..Term::mark(' ', number) });
            page.lines.push(Line { follows_blank: std::mem::take(&mut follows_blank), ..line });
        }
        self.find_bare_labels(&mut page)?;
        Ok(page)
    }

    fn line<'a>(&self, whole: &'a str, number: u32, all: &mut Vec<Term<'a>>) -> Line<'a> {
        let indent =
            whole.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let (text, start) = (whole.trim(), all.len());
        let mut line = Line {
            number,
            text: whole,
            indent,
            follows_blank: false,
            style: Style::Divider,
            label: None,
            start,
            body: start,
            end: start,
        };
        let starts_with_name = |text: &str| {
            let lead = &text[..text.floor_char_boundary(400)];
            !text.starts_with(|c: char| c.is_ascii_digit())
                && self.vocabulary.longest(&tokens(lead), &mut String::new()).is_some()
        };
        if is_divider(text) {
            return line;
        }
        let mut rest = text;
        line.style = style.parse_next(&mut rest).unwrap_or(Style::Plain);
        if line.style == Style::Heading && starts_with_name(text) {
            (line.style, rest) = (Style::Plain, text);
        }
        if let Ok((after, label)) = label.parse_peek(rest)
            && !starts_with_name(rest[..rest.len() - after.len()].trim_start())
        {
            lexer::read(
                &self.vocabulary,
                rest[..rest.len() - after.len()].trim_start_matches('#'),
                number,
                all,
            );
            (line.label, rest) = (Some(label), after);
        }
        line.body = all.len();
        lexer::read(&self.vocabulary, rest, number, all);
        Line { end: all.len(), ..line }
    }

    /// A number with no mark after it is a label only if the lines around it count up from 1.
    fn find_bare_labels(&self, page: &mut Page) -> Reading<()> {
        let terms = &page.terms;
        let number_at = |line: &Line| {
            let at = line.start + usize::from(terms[line.start].is_mark("|"));
            let number = terms[at]
                .text
                .parse::<u32>()
                .ok()
                .filter(|_| line.label.is_none() && line.style == Style::Plain)?;
            Some((number, at + 1))
        };
        let names = 0..self.scenario.names.all().len();
        let has_counts =
            names.into_iter().any(|name| self.vocabulary.is_countable(name) && !self.is_one_person(name));
        for lines in page.lines.chunk_by_mut(|a, b| number_at(a).is_some() == number_at(b).is_some()) {
            let counts_up = (1..).zip(&*lines).all(|(expected, line)| {
                number_at(line).is_some_and(|(number, body)| number == expected && body < line.end)
            });
            if !counts_up {
                continue;
            }
            let may_be_count =
                |line: &Line| has_counts && self.people(&terms[line.start..line.end]).is_some();
            let has_uncounted = |line: &Line| {
                lines.len() > 1
                    && self
                        .people(&terms[line.start..line.end])
                        .is_some_and(|(people, _)| people.ends_uncounted)
            };
            let may_be_people =
                |line: &Line| !line.text.contains(char::is_alphabetic) || terms[line.start].is_name();
            if lines.iter().all(|line| may_be_count(line) || may_be_people(line))
                && lines.len() < 3
                && !lines.iter().any(has_uncounted)
            {
                continue;
            }
            if lines.iter().all(may_be_count) && lines.len() <= self.scenario.boat().max(2) {
                let cause =
                    "the numbers may count the lines or the people; write `1.` for the number of a trip";
                return Err(Doubt::new(cause).on_line(lines[0].number));
            }
            for line in lines {
                if let Some((number, body)) = number_at(line) {
                    (line.label, line.body) = (Some(Label { number, is_return: false }), body);
                }
            }
        }
        Ok(())
    }
}

impl<'a> Page<'a> {
    /// The terms of a line after its label.
    pub fn body(&self, index: usize) -> &[Term<'a>] {
        &self.terms[self.lines[index].body..self.lines[index].end]
    }

    /// Where the terms of some lines are. Requires at least one line.
    pub fn span(&self, lines: &Range<usize>) -> Range<usize> {
        self.lines[lines.start].start..self.lines[lines.end - 1].end
    }

    /// The terms of an item that takes these lines, without its label. A line that was only wrapped runs on.
    pub fn item(&self, lines: impl IntoIterator<Item = usize>) -> Vec<Term<'a>> {
        let mut terms: Vec<Term> = Vec::new();
        for index in lines {
            let (line, body) = (&self.lines[index], self.body(index));
            if let (Some(last), Some(first)) = (terms.last(), body.first()) {
                let is_open = last.is_joiner()
                    || last.is_any(&[Article, Preposition, With])
                    || last.is(Carry) && !last.is(Go);
                let runs_on =
                    is_open || first.kind == Kind::Word && !first.is_capitalised() && has_no_subject(body);
                if !runs_on || line.style != Style::Plain || line.follows_blank || line.label.is_some() {
                    terms.push(self.terms[line.end]);
                }
            }
            terms.extend(body);
        }
        terms
    }
}

/// A line that starts "the farmer" may be a trip of its own.
fn has_no_subject(body: &[Term]) -> bool {
    !body.iter().take(2).any(Term::is_name) || body[0].is(With) || body[0].is_joiner()
}
