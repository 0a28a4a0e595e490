//! Choosing the answer among the candidates of a text. Any two that are meant as answers must agree.

use std::ops::Range;

use itertools::Itertools;

use super::layout::page::Page;
use super::layout::{Candidate, Content, Layout};
use super::trip::Item;
use super::trip::people::People;
use super::unread::{Doubt, Reading};
use super::words::lexicon::Role;
use super::words::terms::Term;
use super::{Answer, Reader, no_solution};
use crate::Control;
use crate::rules::scenario::plan::Heading;

impl Candidate {
    /// Who each trip takes, or seems to.
    fn crews(&self) -> Option<Vec<&People>> {
        let read = self.items().map(|items| items.iter().map(|item| &item.clause.crew).collect());
        read.or_else(|| Some(self.outline.as_ref()?.iter().collect()))
    }

    /// The terms that introduce it: those before it on its line, or else the line above.
    pub fn lead_in<'p, 'a>(&self, page: &'p Page<'a>) -> &'p [Term<'a>] {
        const LONGEST: usize = 60;
        let above =
            (0..self.lines.start).rev().take(2).map(|index| page.body(index)).find(|body| !body.is_empty());
        let own = &page.terms[page.lines[self.lines.start].start..self.terms.start];
        let lead_in = if own.len() > 2 { own } else { above.unwrap_or(own) };
        let lead_in = &lead_in[lead_in.len().saturating_sub(LONGEST)..];
        // Only its last sentence is about what follows.
        let stop = lead_in.iter().rposition(|term| term.is_mark(".!?")).filter(|&at| at + 1 < lead_in.len());
        &lead_in[stop.map_or(0, |at| at + 1)..]
    }
}

fn has(terms: &[Term], role: Role) -> bool {
    terms.iter().any(|term| term.is(role))
}

impl Reader {
    /// The answer of a page, and the lines that give it.
    pub(super) fn choose(
        &self,
        page: &Page,
        mut all: Vec<Candidate>,
        last: bool,
        control: &Control,
    ) -> Reading<(Answer, Range<usize>)> {
        all.extend(self.closing_claim(page, &all));
        let meant = self.meant(page, &all, control);
        if meant.is_empty() {
            let cause = match page.terms.iter().any(Term::is_name) {
                true => "this holds no list, table, numbered run or lines of names; write one trip a line",
                false => {
                    "this names nobody in this puzzle, nor does any other line; name everyone who is in the boat"
                }
            };
            return Err(Doubt::new(cause).on_line(page.lines.first().map_or(1, |line| line.number)));
        }
        // A later one that cannot be read is passed over only if it shows the same crews again.
        let at = meant.iter().rposition(|candidate| candidate.content.is_ok());
        let at = at
            .filter(|&at| meant[at + 1..].iter().all(|later| self.agree(later, meant[at], false)))
            .unwrap_or(meant.len() - 1);
        let (earlier, chosen) = (&meant[..at], meant[at]);
        let line = |candidate: &Candidate| page.lines[candidate.lines.start].number;
        let content = chosen.content.as_ref().map_err(Doubt::clone)?;
        let rival = earlier.iter().rfind(|rival| !self.agree(rival, chosen, true));
        if let (Some(rival), false) = (rival, last) {
            return Err(match &rival.content {
                Err(doubt) if chosen.layout == Layout::Lines => doubt.clone(),
                _ => Doubt::new(format!(
                    "this answer differs from the one at line {}; keep the one to check, or take the last with ‹last›",
                    line(rival)
                )).on_line(line(chosen)),
            });
        }
        let answer = self.answer(content, control).map_err(|doubt| doubt.on_line(line(chosen)))?;
        if let Some(rival) = rival.filter(|_| answer.fails()) {
            self.require_whole(page, rival, chosen, control)?;
        }
        if chosen.layout == Layout::Lines && answer.fails() {
            self.require_one_paragraph(page, chosen, control)?;
        }
        let is_repeat = earlier.iter().any(|other| other.content.is_ok() && self.agree(other, chosen, true));
        self.account_for_surroundings(page, chosen, &meant[at + 1..], is_repeat, &answer)?;
        Ok((answer, chosen.lines.clone()))
    }

    /// The candidates that may be meant as the answer. If none looks it, the likeliest.
    fn meant<'c>(&self, page: &Page, all: &'c [Candidate], control: &Control) -> Vec<&'c Candidate> {
        let is_comment = |candidate: &Candidate| {
            let lead_in = candidate.lead_in(page);
            let is_prose = |items: &[Item]| items.iter().all(|item| item.clause.has_verb);
            has(lead_in, Role::Comment)
                && !has(lead_in, Role::Answer)
                && candidate.items().is_none_or(is_prose)
                && !candidate
                    .content
                    .as_ref()
                    .is_ok_and(|content| self.answer(content, control).is_ok_and(|answer| !answer.fails()))
        };
        let clear = all.iter().filter(|candidate| !candidate.is_faint).collect_vec();
        let is_aside = |candidate: &Candidate| {
            let is_last_of_lines =
                std::ptr::eq(candidate, clear[clear.len() - 1]) && !self.has_times(page, candidate);
            let is_legend =
                clear[clear.len() - 1].layout == Layout::Table && self.may_be_legend(page, candidate);
            self.is_cast(candidate) && !is_last_of_lines || is_legend || is_comment(candidate)
        };
        let meant =
            clear.iter().copied().filter(|candidate| clear.len() == 1 || !is_aside(candidate)).collect_vec();
        if !meant.is_empty() {
            return meant;
        }
        let has_names = |candidate: &&Candidate| {
            page.terms[candidate.terms.clone()].iter().any(Term::is_name) || candidate.content.is_ok()
        };
        let with_names = all.iter().filter(has_names).collect_vec();
        match &with_names[..] {
            [] => all.iter().take(1).collect(),
            _ if with_names.iter().all(|candidate| candidate.content.is_ok()) => with_names,
            _ => with_names
                .into_iter()
                .filter(|candidate| candidate.content.is_err())
                .max_by_key(|candidate| candidate.lines.len())
                .into_iter()
                .collect(),
        }
    }

    /// The title and the legend of an answer page are lines of names above its table. They hold more than a boat does.
    fn may_be_legend(&self, page: &Page, candidate: &Candidate) -> bool {
        let is_too_large = |crew: &&People| crew.heads() > self.scenario.boat() as u64;
        let is_title = candidate.lines.start == 0 && candidate.content.is_err();
        candidate.layout == Layout::Lines
            && !page.terms[candidate.terms.clone()].iter().any(Term::is_verb)
            && (is_title || candidate.crews().is_none_or(|crews| crews.iter().any(is_too_large)))
    }

    /// Whether it lists the people one by one, as "A: 1 minute" does, and no trips.
    pub(super) fn is_cast(&self, candidate: &Candidate) -> bool {
        let has_motion =
            |item: &Item| item.clause.has_verb || item.clause.travels || item.clause.way.arrow.is_some();
        candidate.layout != Layout::List
            && candidate.items().is_none_or(|items| {
                !items.iter().any(has_motion)
                    || items.len() > 2
                        && items.len() == self.scenario.kinds().len()
                        && self.scenario.is_timed()
            })
            && candidate.crews().is_some_and(|crews| {
                let named = crews.iter().filter(|crew| !crew.shares.is_empty()).collect_vec();
                let names = named.iter().flat_map(|crew| &crew.shares).map(|share| share.name).collect_vec();
                // A legend gives each label beside its name.
                let names = if names.len() == 2 * self.scenario.kinds().len() {
                    names.into_iter().dedup().collect()
                } else {
                    names
                };
                let is_one_by_one =
                    named.iter().all(|crew| crew.shares.iter().map(|share| share.name).all_equal());
                names.len() > 1 && names.iter().all_unique() && is_one_by_one
            })
    }

    pub(super) fn has_times(&self, page: &Page, candidate: &Candidate) -> bool {
        candidate
            .lines
            .clone()
            .filter(|&index| page.body(index).iter().any(|term| term.is_number() || term.is_mark(":")))
            .count()
            > 1
    }

    /// Whether `other` shows the same plan as `chosen`. An earlier one that cannot be read may leave people out.
    fn agree(&self, other: &Candidate, chosen: &Candidate, is_earlier: bool) -> bool {
        let (Some(crews), Some(items)) = (other.crews(), chosen.items()) else {
            return matches!(
                (&other.content, &chosen.content),
                (Ok(Content::NoSolution), Ok(Content::NoSolution))
            );
        };
        let is_same = |(crew, item): (&&People, &Item)| match other.content.is_err() && is_earlier {
            true => self.are_among(crew, &item.clause.crew),
            false => self.are_the_same(crew, &item.clause.crew),
        };
        let go_apart =
            |(a, b): (&Item, &Item)| a.clause.way.to.zip(b.clause.way.to).is_some_and(|(a, b)| a != b);
        crews.len() == items.len()
            && crews.iter().zip(items).all(is_same)
            && !other.items().unwrap_or_default().iter().zip(items).any(go_apart)
    }

    /// The last of several plans, if it fails, may be only the end of one that starts above it.
    fn require_whole(
        &self,
        page: &Page,
        rival: &Candidate,
        chosen: &Candidate,
        control: &Control,
    ) -> Reading<()> {
        let lead_in = chosen.lead_in(page);
        let is_announced = has(lead_in, Role::Answer)
            || has(lead_in, Role::Retraction)
            || lead_in.iter().any(|term| term.says(&["solution", "plan", "again"]));
        let is_sequel = match (rival.items(), chosen.items()) {
            (Some(start), Some(end)) => {
                let whole = self.answer(&Content::Trips([start, end].concat()), control);
                whole.is_ok_and(|answer| !answer.fails())
                    || end.first().is_some_and(|item| item.clause.way.word == Some(Heading::Back))
            }
            _ => false,
        };
        if is_sequel && !has(lead_in, Role::Answer) || chosen.layout == Layout::Lines && !is_announced {
            let cause =
                "this may be only a part of the answer above it; write the whole plan under `Final answer:`";
            return Err(Doubt::new(cause).on_line(page.lines[chosen.lines.start].number));
        }
        Ok(())
    }

    /// Lines that fail may be a whole plan and something else, with only a blank line between them.
    fn require_one_paragraph(&self, page: &Page, chosen: &Candidate, control: &Control) -> Reading<()> {
        let items = chosen.items().unwrap_or_default();
        let mut blanks = page.lines[chosen.lines.clone()].iter().skip(1).filter(|line| line.follows_blank);
        let (first, last) = (blanks.clone().next(), blanks.next_back());
        let Some((first, last)) = first.zip(last).filter(|_| items.len() > 2 * (blanks.count() + 1)) else {
            return Ok(());
        };
        let before = |line: u32| items.partition_point(|item| item.line < line);
        for part in [&items[..before(first.number)], &items[before(last.number)..]] {
            if self.answer(&Content::Trips(part.to_vec()), control).is_ok_and(|answer| !answer.fails()) {
                return Err(Doubt::new(
                    "the blank line above may part a plan from other text; number the trips",
                )
                .on_line(first.number));
            }
        }
        Ok(())
    }

    /// A last line that says that there is no solution, unless it is a part of what stands above it.
    fn closing_claim(&self, page: &Page, others: &[Candidate]) -> Option<Candidate> {
        let index = page.lines.iter().rposition(|line| line.start < line.end)?;
        let line = &page.lines[index];
        let is_free = others.iter().all(|other| other.is_faint || other.lines.end <= index);
        let is_new_sentence =
            (0..index).rev().map(|index| page.body(index)).find(|body| !body.is_empty()).is_none_or(
                |above| {
                    above.last().is_some_and(|term| term.is_mark(".!"))
                        || line.follows_blank && !above.last().is_some_and(|term| term.is_mark(":"))
                        || has(above, Role::Answer)
                        || has(page.body(index), Role::Answer)
                },
            );
        let lines = index..index + 1;
        (is_free
            && is_new_sentence
            && page.body(index).iter().all(|term| !term.is_number())
            && no_solution::is_claimed(line.text)
            && !page.body(index).iter().all(Term::is_name))
        .then(|| Candidate {
            layout: Layout::List,
            terms: page.span(&lines),
            lines,
            content: Ok(Content::NoSolution),
            outline: None,
            is_faint: false,
        })
    }
}
