//! Lists of trips in the midst of other text: JSON, or brackets as a program or a language model prints them.

use serde_json::Value;
use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, opt, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_till};

use super::Content;
use super::json::is_plan;
use crate::text::plan::Reader;
use crate::text::plan::unread::{Doubt, Reading, gathered};
use crate::text::plan::words::terms::LIST;

type Parsed<T> = Result<T, EmptyError>;

/// White space, commas and comments.
fn between(text: &mut &str) -> Parsed<()> {
    let comment = (alt(("#", "//")), take_till(0.., '\n')).void();
    terminated(repeat(0.., (multispace0, alt((','.void(), comment)))), multispace0).parse_next(text)
}

/// The text inside one pair of brackets, with no bracket in it outside quotes.
fn crew<'a>(text: &mut &'a str) -> Parsed<&'a str> {
    let quoted = |quote: char| (quote, take_till(0.., [quote, '\n']), quote).void();
    let bare = (one_of(|c| !"[]()".contains(c)), take_till(0.., ['[', ']', '(', ')', '"', '\''])).void();
    let inside = repeat::<_, _, (), _, _>(0.., alt((quoted('"'), quoted('\''), bare))).take();
    delimited(one_of(['[', '(']), inside, one_of([']', ')'])).parse_next(text)
}

/// The crews after the opening bracket of a list, and whether the list is closed.
fn crews<'a>(text: &mut &'a str) -> Parsed<(Vec<&'a str>, bool)> {
    (repeat(0.., terminated(crew, between)), opt(']').map(|close| close.is_some())).parse_next(text)
}

impl Reader {
    /// Cuts the lists out of `text`. Each leaves [`LIST`] and its line ends behind.
    pub(in crate::text::plan) fn cut_lists(&self, text: &str) -> (String, Vec<Reading<Content>>) {
        let (mut kept, mut lists) = (String::with_capacity(text.len()), Vec::new());
        // No search starts inside text that an earlier one has been through, so the time is linear.
        let (mut copied, mut at, mut json_from, mut list_from, mut line) = (0, 0, 0, 0, 1);
        while let Some(found) = text[at..].find(['[', '{', '\n', '#']) {
            let start = at + found;
            at = start + 1;
            let rest = &text[start..];
            let is_comment = rest.starts_with("# ")
                && !text[..start].ends_with('#')
                && !text[..start].ends_with('\n')
                && start > 0;
            let read = match rest.as_bytes()[0] {
                b'\n' => {
                    line += 1;
                    continue;
                }
                b'#' => {
                    at = if is_comment { start + rest.find('\n').unwrap_or(rest.len()) } else { at };
                    continue;
                }
                _ => (start >= json_from)
                    .then(|| self.json_at(rest).map_err(|length| json_from = start + length).ok())
                    .flatten(),
            };
            let read = read.or_else(|| {
                (start >= list_from)
                    .then(|| self.brackets_at(rest).map_err(|length| list_from = start + length).ok())
                    .flatten()
            });
            let Some((content, length)) = read else { continue };
            let after = text[start + length..].trim_start_matches([' ', '\t']);
            let goes_on = after.starts_with('[')
                || after.starts_with(['*', '+'])
                    && after[1..]
                        .trim_start_matches(' ')
                        .starts_with(|c: char| c.is_ascii_digit() || c == '[');
            let content = if goes_on || text[copied..start].trim_end_matches(' ').ends_with('+') {
                Err(Doubt::new("the list is part of a longer expression; write out every trip"))
            } else {
                content
            };
            lists.push(content.map(|content| content.on_line(line)).map_err(|doubt| doubt.on_line(line)));
            let line_ends = rest[..length].matches('\n').count();
            kept += &text[copied..start];
            kept.push(LIST);
            kept.extend(std::iter::repeat_n('\n', line_ends));
            (at, copied, line) = (start + length, start + length, line + line_ends as u32);
        }
        (kept + &text[copied..], lists)
    }

    /// The JSON plan that `text` starts with and its length, or else how far it is no use to look for one.
    fn json_at(&self, text: &str) -> Result<(Reading<Content>, usize), usize> {
        if !text[1..].trim_start().starts_with(['"', '{', '[']) {
            return Err(0);
        }
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        match values.next() {
            Some(Ok(value)) if is_plan(&value) => Ok((self.json(&value), values.byte_offset())),
            Some(Err(error)) => {
                let lines: usize =
                    text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
                Err(lines + error.column().saturating_sub(1))
            }
            _ => Err(values.byte_offset()),
        }
    }

    /// The same for a list of lists, whose names may have any quotes or none.
    fn brackets_at(&self, text: &str) -> Result<(Reading<Content>, usize), usize> {
        let Some(mut rest) = text.strip_prefix('[') else { return Err(0) };
        let parsed = between
            .parse_next(&mut rest)
            .ok()
            .filter(|()| rest.starts_with(['[', '(']))
            .and_then(|()| crews.parse_next(&mut rest).ok());
        let Some((crews, is_closed)) = parsed else { return Err(text.len() - rest.len()) };
        if !is_closed {
            let cause = format!(
                "the list of trips breaks off or nests too deep, by trip {}; close each trip, and then the list",
                crews.len() + 1
            );
            let length = text.len() - rest.len() + rest.find('\n').unwrap_or(rest.len());
            return Ok((Err(Doubt::new(cause)), length));
        }
        let read = |(number, crew): (usize, &str)| {
            let crew = Value::from(
                crew.split(',').map(|name| name.trim().trim_matches(['"', '\''])).collect::<Vec<_>>(),
            );
            self.listed_trip(&crew, None, number)
        };
        Ok((gathered((1..).zip(crews).map(read)).map(Content::Trips), text.len() - rest.len()))
    }
}

impl Content {
    fn on_line(mut self, line: u32) -> Self {
        if let Self::Trips(items) = &mut self {
            items.iter_mut().for_each(|item| item.line = line);
        }
        self
    }
}
