//! The tags that a language model puts around its thinking and its answer.

use std::ops::Range;

use super::unread::{Doubt, Reading};

const THINKING: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];
const ANSWER: [&str; 2] = ["answer", "final_answer"];
const STRUCK: [&str; 8] = ["~~", "<s>", "<del>", "<strike>", "<!--", "\\sout", "\\cancel", "\u{336}"];

/// The part of a text that holds its answer.
pub struct Answer {
    /// With the line ends of all that was dropped above it, so that its lines keep their numbers.
    pub text: String,
    /// What follows the answer's closing tag, likewise.
    pub after: String,
    pub notes: Vec<String>,
}

struct Tag {
    is_closing: bool,
    span: Range<usize>,
}

fn tags<'a>(text: &'a str, names: &'a [&str]) -> impl Iterator<Item = Tag> + 'a {
    text.match_indices('<').filter_map(move |(start, _)| {
        let is_closing = text[start + 1..].starts_with('/');
        let from = start + 1 + usize::from(is_closing);
        let is_named = |name: &&&str| {
            text.get(from..from + name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name))
                && text[from + name.len()..].starts_with('>')
        };
        names.iter().find(is_named).map(|name| Tag { is_closing, span: start..from + name.len() + 1 })
    })
}

fn line_ends(text: &str) -> String {
    "\n".repeat(text.matches('\n').count())
}

fn line_at(text: &str, at: usize) -> u32 {
    1 + text[..at].matches('\n').count() as u32
}

/// Drops the thinking, and keeps the last tagged answer if there is one.
pub fn answer(text: &str) -> Reading<Answer> {
    let mut notes = Vec::new();
    let mut text = without_thinking(text, &mut notes)?;
    let mut after = String::new();
    let mut last_two = [None, None];
    tags(&text, &ANSWER).for_each(|tag| last_two = [last_two[1].take(), Some(tag)]);
    match last_two {
        [_, None] => {}
        [Some(Tag { is_closing: false, span: open }), Some(Tag { is_closing: true, span: close })] => {
            let is_all = text[..open.start].trim().is_empty() && text[close.end..].trim().is_empty();
            notes
                .extend((!is_all).then(|| "only the text inside the last <answer> tags was read".to_owned()));
            after = line_ends(&text[..close.end]) + &text[close.end..];
            text = line_ends(&text[..open.end]) + &text[open.end..close.start];
        }
        [_, Some(tag)] => {
            let cause = "the last <answer> tag has no partner, so the answer may be cut off; put it between <answer> and </answer>";
            return Err(Doubt::new(cause).on_line(line_at(&text, tag.span.start)));
        }
    }
    let is_fence = |at: usize| text[at..].starts_with("~~~");
    if let Some(at) = STRUCK
        .iter()
        .filter(|mark| text.contains(**mark))
        .filter_map(|mark| text.match_indices(mark).map(|(at, _)| at).find(|&at| !is_fence(at)))
        .min()
    {
        return Err(Doubt::new("some text is struck out; delete it").on_line(line_at(&text, at)));
    }
    Ok(Answer { text, after, notes })
}

fn without_thinking(text: &str, notes: &mut Vec<String>) -> Reading<String> {
    let (mut kept, mut copied, mut open, mut depth) = (String::with_capacity(text.len()), 0, 0, 0);
    // The length of the start of `kept` that is known to hold only line ends.
    let mut blank = 0;
    for tag in tags(text, &THINKING) {
        if !tag.is_closing {
            open = if depth == 0 { tag.span.start } else { open };
            depth += 1;
            continue;
        }
        match depth {
            // Some models begin inside their thinking, so all that comes before the closing tag is dropped.
            0 => {
                let dropped = kept.split_off(blank);
                kept += &(line_ends(&dropped) + &line_ends(&text[copied..tag.span.end]));
                blank = kept.len();
            }
            1 => kept += &(text[copied..open].to_owned() + " " + &line_ends(&text[open..tag.span.end])),
            _ => {
                depth -= 1;
                continue;
            }
        }
        (copied, depth) = (tag.span.end, 0);
    }
    if depth > 0 {
        let cause = "the thinking is never closed, so there may be no answer; end it with </think>";
        return Err(Doubt::new(cause).on_line(line_at(text, open)));
    }
    notes.extend((copied > 0).then(|| "the thinking in tags was passed over".to_owned()));
    Ok(kept + &text[copied..])
}
