//! What must hold of a clause once its last term has been read.

use super::{Clause, Parser};
use crate::text::plan::unread::{Doubt, Reading};
use crate::text::plan::words::lexicon::{Role, Roles};
use crate::text::plan::words::terms::{Kind, Term};
use crate::text::plan::words::tokens::Gap;

impl<'t, 'a> Parser<'_, 't, 'a> {
    /// Whether a remark can begin where the clause ends.
    fn ends_cleanly(&self) -> bool {
        let [first, after @ ..] = self.rest else { return true };
        let begins_remark = |term: &Term| {
            !term.is_capitalised()
                && (term.is_any(&[Role::Link, Role::Stay, Role::Pace])
                    || term.is_verb()
                    || term.text.ends_with("ing"))
                || term.says(&["total", "time"])
        };
        match first.kind {
            _ if self.ends_in_list && first.is_joiner() => match after.first() {
                None | Some(Term { kind: Kind::Break, .. }) => first.is_mark(","),
                Some(next) => {
                    begins_remark(next)
                        || next.kind == Kind::Time
                        || next.is_place()
                        || first.is_mark(",")
                            && (next.is_mark(",") || self.verb.is_some() && self.clause.has_gear)
                }
            },
            Kind::Mark(_) | Kind::Break | Kind::Time | Kind::Arrow(_) | Kind::Place(_) => {
                // "Lion (2)" may be a count.
                !(self.ends_in_list
                    && self.clause.crew.ends_uncounted
                    && matches!(after.first(), Some(Term { kind: Kind::Number(_), .. })))
            }
            Kind::Word => {
                first.is(Role::Link)
                    && (self.verb.is_some()
                        || first.is(Role::Pace)
                        || after.first().is_some_and(Term::is_number))
            }
            _ => false,
        }
    }

    pub(super) fn finish(mut self) -> Reading<(Clause, &'t [Term<'a>])> {
        if !self.has_crew {
            return match self.all.iter().any(Term::is_name) {
                true => self.doubt("does not start with those who go; write their names first"),
                false => self.doubt("names nobody in this puzzle; name everyone who is in the boat"),
            };
        }
        if let Some(flaw) = self.clause.crew.flaw {
            return self.doubt(flaw);
        }
        if !self.ends_cleanly() {
            let end = self.rest.iter().position(|term| term.kind == Kind::Break).unwrap_or(self.rest.len());
            return Err(Doubt::about(
                &self.rest[..end],
                "is neither part of a trip nor a remark; put # before a remark",
            ));
        }
        let read = &self.all[..self.all.len() - self.rest.len()];
        let is_a_list = read.iter().all(|term| term.kind != Kind::Word || term.is_joiner());
        let is_one_run = read.iter().filter(|term| term.is_name() && term.gap != Gap::None).count() <= 1;
        let is_plain_list = is_a_list && (!self.clause.crew.has_spaces || is_one_run);
        let may_speak = self.clause.crew.has_and || self.clause.crew.heads() == 1;
        let speaks = may_speak
            && read
                .iter()
                .zip(&read[1..])
                .any(|(term, next)| term.text == "I" && next.is_verb() && !next.text.ends_with('s'));
        if self.clause.crew.may_be_english && !is_plain_list && !self.is_exact_list(read) || speaks {
            return self.doubt(
                "holds a word that is both a name and English; write only names, with commas between them",
            );
        }
        if let Some(verb) = self.verb {
            let moves = verb.is(Role::Go)
                || self.has_object
                || self.clause.has_gear
                || self.clause.travels && !self.has_subject;
            if !moves || verb.is(Role::Send) && self.has_subject {
                return self.doubt("does not say who is in the boat; name them all");
            }
            self.clause.has_verb = true;
            self.clause.travels |= verb.is(Role::Go);
            self.clause.may_omit_rower |= !self.has_subject;
        }
        self.clause.says_again = read.iter().any(|term| term.says(&["again", "more", "next"]));
        self.settle_places()?;
        Ok((self.clause, self.rest))
    }

    /// Whether the doubtful names in `read` have a capital that their English words would lack, with commas between.
    fn is_exact_list(&self, read: &[Term]) -> bool {
        let is_doubtful = |term: &&Term| term.is_name() && term.roles != Roles::NONE;
        self.verb.is_none()
            && !self.clause.crew.has_spaces
            && read.iter().filter(is_doubtful).all(Term::is_capitalised)
    }
}
