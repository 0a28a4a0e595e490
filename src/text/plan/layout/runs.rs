//! Numbered runs: an item is a numbered line and whatever stands between it and the next.

use super::page::{Line, Page, Style};
use super::{Candidate, Layout};
use crate::text::plan::Reader;
use crate::text::plan::trip::strangers;
use crate::text::plan::unread::Doubt;
use crate::text::plan::words::lexicon::Role;
use crate::text::plan::words::terms::{Kind, LIST};

struct NumberedLines {
    /// The numbered lines.
    heads: Vec<usize>,
    /// The first line whose number does not follow.
    gap: Option<usize>,
    /// Whether the last item has a numbered list of its own.
    has_sublist: bool,
    /// Whether every line since the last numbered one is indented under it.
    is_unbroken: bool,
}

impl Reader {
    pub(super) fn runs(&self, page: &Page, is_taken: &mut [bool]) -> Vec<Candidate> {
        let runs = self.find_runs(page, is_taken);
        let mut found = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            let limit = runs.get(index + 1).map_or(page.lines.len(), |next| next.heads[0]);
            let candidate = self.read_run(page, run, limit, is_taken);
            if !candidate.is_faint {
                is_taken[candidate.lines.clone()].fill(true);
            }
            found.push(candidate);
        }
        found
    }

    fn find_runs(&self, page: &Page, is_taken: &[bool]) -> Vec<NumberedLines> {
        let mut runs: Vec<NumberedLines> = Vec::new();
        for (index, line) in page.lines.iter().enumerate().filter(|&(index, _)| !is_taken[index]) {
            let Some(label) = line.label else {
                if let Some(run) = runs.last_mut() {
                    run.is_unbroken &= line.indent > page.lines[run.heads[run.heads.len() - 1]].indent;
                }
                continue;
            };
            let is_trip = |index| self.begins_like_a_trip(page.body(index));
            let fresh = NumberedLines {
                heads: vec![index],
                gap: (label.number > 1).then_some(index),
                has_sublist: false,
                is_unbroken: true,
            };
            let Some(run) = runs.last_mut() else {
                runs.extend((label.number <= 1 || is_trip(index)).then_some(fresh));
                continue;
            };
            let last_index = run.heads[run.heads.len() - 1];
            let last = &page.lines[last_index];
            let is_deeper = line.indent >= last.indent + 2;
            let follows = last.label.is_some_and(|last| match label.is_return {
                true => !last.is_return && last.number == label.number,
                false => last.number.checked_add(1) == Some(label.number),
            });
            let is_comment = line.style == Style::Heading && last.style != Style::Heading;
            if follows && !is_comment && !(is_deeper && run.has_sublist) {
                run.heads.push(index);
                (run.has_sublist, run.is_unbroken) = (false, true);
            } else if is_deeper && run.is_unbroken && is_trip(last_index) {
                run.has_sublist = true;
            } else if label.number <= 1
                && !(run.is_unbroken && is_trip(last_index) && last.label == line.label)
            {
                runs.push(fresh);
            } else if is_trip(index) && (!is_comment || page.lines[index].follows_blank) {
                run.gap = run.gap.or(Some(index));
                run.heads.push(index);
            }
        }
        runs
    }

    /// Reads a run whose last item ends before line `limit`.
    fn read_run(&self, page: &Page, run: &NumberedLines, limit: usize, is_taken: &[bool]) -> Candidate {
        let mut heads = &run.heads[..];
        let end = end_of_last_item(page, heads, limit, is_taken);
        let has_headings = page.lines[heads[0]].style == Style::Heading;
        let is_comment = |index: usize| {
            page.lines[index].style == Style::Heading
                && !has_headings
                && !page.body(index).iter().any(|term| term.is(Role::Retraction))
        };
        let item = |from: usize, to: usize| {
            page.item((from..to).filter(|&index| index == from || !is_comment(index)))
        };
        let is_trip = |from: usize, to: usize| {
            let terms = item(from, to);
            self.begins_like_a_trip(&terms)
                || terms.iter().any(|term| term.is_name()) && !strangers::among(&terms).is_empty()
        };
        let ends = heads[1..].iter().copied().chain([end]);
        let trips = heads.iter().zip(ends).filter(|&(&from, to)| is_trip(from, to)).count();
        let is_faint = 2 * trips < heads.len();
        // "0. The start" is no trip, and "6. Done" is a remark on the last.
        if let [first, second, ..] = *heads
            && page.lines[first].label.is_some_and(|label| label.number == 0)
            && self.item(&item(first, second)).is_err()
            && !page.body(first).iter().any(|term| term.is_verb())
        {
            heads = &heads[1..];
        }
        if let [.., _, last] = *heads
            && !is_trip(last, end)
            && strangers::among(page.body(last)).iter().all(|_| page.body(last)[0].is(Role::Title))
            && page.body(last).iter().any(|term| term.is_any(&[Role::Title, Role::Others, Role::Pace]))
            && !page.body(last).iter().any(|term| term.is_verb())
        {
            heads = &heads[..heads.len() - 1];
        }
        let ends = heads[1..].iter().copied().chain([end]);
        let items: Vec<_> = heads.iter().zip(ends).map(|(&from, to)| item(from, to)).collect();
        let mut candidate = self.candidate(page, Layout::Numbered, run.heads[0]..end, &items);
        if let Some(empty) = items.iter().position(Vec::is_empty) {
            let cause = "this trip names nobody; name everyone who is in the boat";
            candidate.content = Err(Doubt::new(cause).on_line(page.lines[heads[empty]].number));
        }
        if let Some(gap) = run.gap {
            let cause = "the numbers of the trips skip or repeat; number them 1, 2, 3 and so on";
            (candidate.content, candidate.outline) =
                (Err(Doubt::new(cause).on_line(page.lines[gap].number)), None);
        }
        Candidate { is_faint, ..candidate }
    }
}

/// The last item takes the lines that are indented or run on, and as many further paragraphs as other items have.
fn end_of_last_item(page: &Page, heads: &[usize], limit: usize, is_taken: &[bool]) -> usize {
    let last = heads[heads.len() - 1];
    let head = &page.lines[last];
    let is_apart = |line: &Line| line.follows_blank && line.indent < head.indent + 2;
    let paragraphs = |pair: &[usize]| {
        page.lines[pair[0] + 1..pair[1]]
            .iter()
            .filter(|line| is_apart(line) && matches!(line.style, Style::Plain | Style::Bullet))
            .count()
    };
    let mut paragraphs_left = heads.windows(2).map(paragraphs).min().unwrap_or(0);
    for (index, line) in page.lines[..limit].iter().enumerate().skip(last + 1) {
        let body = page.body(index);
        let is_indented = line.indent >= head.indent + 2;
        let introduces_more = body.last().is_some_and(|term| term.is_mark(":")) && !is_indented;
        let is_other_text = is_taken[index]
            || matches!(line.style, Style::Heading | Style::Divider) && !is_indented
            || introduces_more
            || body.iter().any(|term| term.kind == Kind::Mark(LIST));
        let is_about_people =
            body.iter().any(|term| term.is_name() || term.is(Role::Pronoun) || term.is_verb())
                || body.first().is_some_and(|term| !term.is_capitalised());
        if is_other_text
            || is_apart(line) && paragraphs_left == 0
            || !is_indented && line.style == Style::Plain && !is_about_people && !line.follows_blank
        {
            return index;
        }
        paragraphs_left -= usize::from(is_apart(line));
    }
    limit
}
