//! Trips with no numbers: one a line, one a bullet, or all on one line with semicolons between them.

use std::ops::Range;

use super::page::{Page, Style};
use super::{Candidate, Content, Layout};
use crate::text::plan::Reader;
use crate::text::plan::trip::{Item, strangers};
use crate::text::plan::unread::Doubt;
use crate::text::plan::words::lexicon::Role;
use crate::text::plan::words::terms::{Kind, Term};

/// What a line is to a block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Trip,
    /// It is no trip as it stands, but may be meant as one. Beside trips it spoils them.
    Doubtful,
    /// A comment, or a line indented under a bullet.
    Inside,
    /// It ends a block.
    Outside,
}

impl Reader {
    pub(super) fn blocks(&self, page: &Page, is_taken: &[bool]) -> Vec<Candidate> {
        let mut bullet = None;
        let parts: Vec<_> = (0..page.lines.len())
            .map(|index| {
                let line = &page.lines[index];
                bullet = bullet.filter(|&indent| line.indent >= indent + 2 && !is_taken[index]);
                let part = match bullet {
                    _ if is_taken[index] => Part::Outside,
                    Some(_) => Part::Inside,
                    None => self.part(page, index),
                };
                if line.style == Style::Bullet && part == Part::Trip {
                    bullet = Some(line.indent);
                }
                part
            })
            .collect();
        let (mut found, mut start) = (Vec::new(), 0);
        while start < parts.len() {
            let style = page.lines[start].style;
            let belongs = |&index: &usize| match parts[index] {
                Part::Outside => false,
                Part::Inside => index > start,
                // Prose is set off from bullets by a blank line.
                _ => {
                    page.lines[index].style == style
                        || !page.lines[index].follows_blank
                            && parts[index] == Part::Trip
                            && parts[start] == Part::Trip
                }
            };
            let end = start + (start..parts.len()).take_while(belongs).count();
            if start < end {
                found.push(self.block(page, start..end, &parts));
            }
            start = end.max(start + 1);
        }
        found
    }

    fn part(&self, page: &Page, index: usize) -> Part {
        let (line, body) = (&page.lines[index], page.body(index));
        let has = |roles: &[Role]| body.iter().any(|term| term.is_any(roles));
        let begins_another = has(&[Role::Answer, Role::Retraction, Role::Tentative])
            || body.iter().any(|term| term.says(&["solution", "plan"]));
        let is_trip = || self.item(body).is_ok();
        match line.style {
            Style::Heading
                if begins_another || line.follows_blank && line.text.trim_start().starts_with("##") =>
            {
                return Part::Outside;
            }
            Style::Heading => return Part::Inside,
            Style::Divider => return Part::Outside,
            _ if line.label.is_some() || body.last().is_some_and(|term| term.is_mark(":")) => {
                return Part::Outside;
            }
            _ if self.is_own_title(page, index) => return Part::Outside,
            _ => {}
        }
        let is_set_off = (index == 0 || line.follows_blank)
            && page.lines.get(index + 1).is_none_or(|next| next.follows_blank);
        if self.begins_like_a_trip(body) {
            let is_title = index == 0 && body.last().is_some_and(|term| term.is(Role::Title)) && !is_trip();
            return if is_title { Part::Outside } else { Part::Trip };
        }
        let words = body.iter().filter(|term| term.kind == Kind::Word).count();
        let has_names = body.iter().any(Term::is_name);
        let may_be_names = !strangers::among(body).is_empty()
            && !has(&[Role::Title])
            && (words == 1 || !is_set_off || body.iter().any(Term::is_joiner));
        match line.style {
            _ if may_be_names && has_names || is_trip() => Part::Trip,
            Style::Bullet if !has_names && has(&[Role::Title]) && body.iter().any(Term::is_number) => {
                Part::Outside
            }
            Style::Bullet => Part::Doubtful,
            _ if may_be_names || words == 0 && !has_names && !is_set_off => Part::Doubtful,
            _ if is_set_off || begins_another || index == 0 && has(&[Role::Title]) => Part::Outside,
            _ if has_names
                || has(&[Role::More])
                || body.iter().any(Term::is_verb) && !has(&[Role::Title, Role::Others]) =>
            {
                Part::Doubtful
            }
            _ if words < 3 && index > 0 && !has(&[Role::Title, Role::Pace]) => Part::Doubtful,
            _ => Part::Outside,
        }
    }

    /// Whether the line is the puzzle's title, and could not be a legal crew.
    pub(in crate::text::plan) fn is_own_title(&self, page: &Page, index: usize) -> bool {
        let text = page.lines[index]
            .text
            .trim_end()
            .trim_end_matches(": the answer")
            .trim_matches(|c: char| !c.is_alphanumeric());
        self.scenario.title().is_some_and(|title| {
            title.trim_matches(|c: char| !c.is_alphanumeric()).eq_ignore_ascii_case(text)
        }) && !self
            .item(page.body(index))
            .is_ok_and(|item| item.clause.crew.heads() <= self.scenario.boat() as u64)
    }

    fn block(&self, page: &Page, lines: Range<usize>, parts: &[Part]) -> Candidate {
        let heads: Vec<_> = lines.clone().filter(|&index| parts[index] != Part::Inside).collect();
        if let [only] = heads[..]
            && let Some(candidate) = self.one_line(page, only)
        {
            return candidate;
        }
        let ends = heads[1..].iter().copied().chain([lines.end]);
        let item = |(&from, to): (&usize, usize)| {
            page.item((from..to).filter(|&index| page.lines[index].style != Style::Heading))
        };
        let items: Vec<_> = heads.iter().zip(ends).map(item).collect();
        let mut candidate = self.candidate(page, Layout::Lines, lines, &items);
        let trips = heads.iter().filter(|&&index| parts[index] == Part::Trip).count();
        candidate.is_faint = trips < 2 || 2 * trips < heads.len();
        if candidate.content.is_err() {
            // Paragraphs of prose may begin with names too.
            let clauses = items.iter().filter(|terms| self.clause(terms).is_ok()).count();
            candidate.is_faint |= clauses < 2 && trips < 3;
        }
        if let Ok(Content::Trips(items)) = &candidate.content
            && let Some(cause) = self.other_reading(page, &heads, items)
        {
            candidate.spoil(Doubt::new(cause).on_line(items[0].line));
        }
        candidate
    }

    /// `A, B; A; A, C` is a whole plan.
    fn one_line(&self, page: &Page, index: usize) -> Option<Candidate> {
        let body = page.body(index);
        let trips: Vec<_> = body.split(|term| term.is_mark(";")).filter(|trip| !trip.is_empty()).collect();
        if trips.len() < 2
            || !trips.iter().all(|trip| self.begins_like_a_trip(trip) || !strangers::among(trip).is_empty())
        {
            return None;
        }
        let mut candidate = self.candidate(page, Layout::Lines, index..index + 1, &trips);
        let is_one_name = |item: &Item| {
            item.clause.crew.shares.len() == 1
                && !item.clause.has_verb
                && item.clause.way.arrow.or(item.clause.way.word).is_none()
        };
        if matches!(&candidate.content, Ok(Content::Trips(items)) if items.iter().all(is_one_name)) {
            let cause = "the semicolons may part names or trips; write one trip a line, with commas between the names";
            candidate.spoil(Doubt::new(cause).on_line(page.lines[index].number));
        }
        Some(candidate)
    }

    /// Why the first line may not be one trip, though it reads as one.
    fn other_reading(&self, page: &Page, heads: &[usize], items: &[Item]) -> Option<&'static str> {
        let (first, others) = items.split_first()?;
        let crew = &first.clause.crew;
        if crew.heads() <= self.scenario.boat() as u64 {
            return None;
        }
        if others.is_empty() {
            return crew.repeats_a_name.then_some("this may be one trip or several; write one trip a line");
        }
        let is_set_off = page.lines[heads[1]].follows_blank
            && heads[2..].iter().all(|&index| !page.lines[index].follows_blank);
        let is_unlike = crew.has_and && !others.iter().any(|item| item.clause.crew.has_and);
        (!first.clause.has_verb && (is_set_off || is_unlike))
            .then_some("this may be a title or a trip; put # before a title")
    }
}
