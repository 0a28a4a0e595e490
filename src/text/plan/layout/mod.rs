//! The ways in which trips are laid out as a plan: a list, a table, a numbered run, or lines of names.

mod blocks;
pub(super) mod json;
pub(super) mod lists;
pub(super) mod page;
mod runs;
mod tables;

use std::ops::Range;

use super::Reader;
use super::trip::Item;
use super::trip::people::People;
use super::unread::{Doubt, Reading, gathered};
use super::words::lexicon::{Role, Roles};
use super::words::terms::{Kind, LIST, Term};
use page::Page;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    List,
    Table,
    Numbered,
    Lines,
}

/// What an answer says.
#[derive(Clone, Debug)]
pub enum Content {
    Trips(Vec<Item>),
    NoSolution,
}

/// A part of the text that is, or may be meant as, an answer.
#[derive(Debug)]
pub struct Candidate {
    pub layout: Layout,
    /// The lines of the page that it takes, and its terms.
    pub lines: Range<usize>,
    pub terms: Range<usize>,
    pub content: Reading<Content>,
    /// If it cannot be read: who each trip seems to take, unless something in it has second thoughts.
    pub outline: Option<Vec<People>>,
    /// Whether it looks so little like a plan that it counts only if nothing else does.
    pub is_faint: bool,
}

impl Candidate {
    pub fn items(&self) -> Option<&[Item]> {
        match &self.content {
            Ok(Content::Trips(items)) => Some(items),
            _ => None,
        }
    }

    /// Marks it as one that cannot be read after all.
    fn spoil(&mut self, doubt: Doubt) {
        if let Some(items) = self.items() {
            self.outline = Some(items.iter().map(|item| item.clause.crew.clone()).collect());
        }
        self.content = Err(doubt);
    }
}

impl Reader {
    /// Every candidate on the page, in order. `lists` are those that were cut out of its text.
    pub(super) fn candidates(&self, page: &Page, lists: Vec<Reading<Content>>) -> Vec<Candidate> {
        let mut is_taken = vec![false; page.lines.len()];
        let mut found = self.tables(page, &mut is_taken);
        found.extend(self.runs(page, &mut is_taken));
        let places = page
            .lines
            .iter()
            .enumerate()
            .flat_map(|(index, line)| (line.start..line.end).map(move |at| (index, at)));
        let places = places.filter(|&(_, at)| page.terms[at].kind == Kind::Mark(LIST));
        for ((index, at), content) in places.zip(lists) {
            is_taken[index] = true;
            let (lines, terms) = (index..index + 1, at..at + 1);
            found.push(Candidate {
                layout: Layout::List,
                lines,
                terms,
                content,
                outline: None,
                is_faint: false,
            });
        }
        found.extend(self.blocks(page, &is_taken));
        found.sort_by_key(|candidate| candidate.terms.end);
        found
    }

    /// A candidate with one trip for each of `trips`.
    fn candidate<'a>(
        &self,
        page: &Page,
        layout: Layout,
        lines: Range<usize>,
        trips: &[impl AsRef<[Term<'a>]>],
    ) -> Candidate {
        let items = gathered(trips.iter().map(|terms| self.item(terms.as_ref())));
        let outline = items
            .is_err()
            .then(|| trips.iter().map(|terms| self.seeming_crew(terms.as_ref())).collect())
            .flatten();
        let content =
            items.map(Content::Trips).map_err(|doubt: Doubt| doubt.on_line(page.lines[lines.start].number));
        Candidate { layout, terms: page.span(&lines), lines, content, outline, is_faint: false }
    }

    /// The first people in `terms`, and any others beside a verb or "with".
    fn seeming_crew(&self, terms: &[Term]) -> Option<People> {
        let mut crew = People::default();
        for phrase in self.phrases(terms) {
            if phrase.has(&[Role::SecondThought, Role::Retraction])
                || phrase.has(&[Role::Negation]) && !phrase.has(&[Role::Danger])
            {
                return None;
            }
            if crew.shares.is_empty() || phrase.has(&[Role::Go, Role::Carry, Role::With, Role::More]) {
                for list in phrase.lists {
                    if !self.are_among(&list.people, &crew) {
                        crew.join(list.people);
                    }
                }
            }
        }
        Some(crew)
    }

    /// Whether `terms` begin as a trip does: with people who are not being described, or with a verb of motion.
    pub(super) fn begins_like_a_trip(&self, terms: &[Term]) -> bool {
        const LONGEST_LEAD: usize = 12;
        for at in 0..terms.len().min(LONGEST_LEAD) {
            let (term, next) = (&terms[at], terms.get(at + 1));
            if let Some((_, rest)) = self.people(&terms[at..]) {
                return !rest.first().is_some_and(|next| {
                    next.is_any(&[Role::Be, Role::Stay, Role::Modal]) && !next.says(&["will"])
                });
            }
            let is_caption = next.is_some_and(|next| next.is_mark(":") || next.is(Role::Caption));
            let is_lead = match term.kind {
                Kind::Word if term.is_verb() && !is_caption => {
                    return !terms[..at].last().is_some_and(|word| word.is(Role::Article))
                        && !term.text.ends_with("ing");
                }
                Kind::Word if term.is(Role::Nobody) => {
                    return next.is_none_or(|next| next.kind != Kind::Word);
                }
                Kind::Word => {
                    term.is_any(&[
                        Role::Filler,
                        Role::Caption,
                        Role::Article,
                        Role::Pronoun,
                        Role::Others,
                        Role::Joiner,
                        Role::Back,
                        Role::Over,
                        Role::Gear,
                        Role::Go,
                    ]) || term.says(&["we", "you", "I", "of", "two", "three", "four"])
                        || term.says(&["to", "from"]) && terms[at + 1..].iter().take(2).any(Term::is_place)
                }
                Kind::Number(_) => {
                    return terms.iter().all(|term| {
                        term.kind != Kind::Word || term.is_joiner() || term.roles.meet(Roles::IN_A_CLAUSE)
                    }) && !self.scenario.is_timed();
                }
                Kind::Place(_) => at > 0 || !next.is_some_and(|next| next.is_mark(":=(")),
                _ => true,
            };
            if !is_lead {
                break;
            }
        }
        false
    }
}
