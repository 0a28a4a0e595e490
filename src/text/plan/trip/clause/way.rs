//! The way of a trip: arrows, places, "over" and "back".

use super::{Marker, Parser, Way, without_article};
use crate::rules::scenario::plan::Heading;
use crate::text::plan::unread::Reading;
use crate::text::plan::words::lexicon::Role;
use crate::text::plan::words::terms::{Kind, Term};

impl<'t, 'a> Parser<'_, 't, 'a> {
    pub(super) fn way(&mut self) -> Reading<bool> {
        let (first, after) = (&self.rest[0], &self.rest[1..]);
        let way = &mut self.clause.way;
        match first.kind {
            // An arrow that leads to a time is a mark.
            Kind::Arrow(_)
                if self.has_crew
                    && after.first().is_some_and(|next| next.is_number() || next.is(Role::Pace))
                    && self.verb.is_some() =>
            {
                Ok(false)
            }
            Kind::Arrow(heading) if way.arrow.is_some_and(|arrow| arrow != heading) => {
                self.doubt("has arrows that point both ways; write one trip a line")
            }
            Kind::Arrow(heading) => {
                (way.arrow, self.places_before_arrow) = (Some(heading), self.places.len());
                Ok(self.advance(1))
            }
            Kind::Place(_) => self.place(Marker::Bare, self.rest),
            _ if first.says(&["to", "toward", "towards", "onto"]) => {
                self.place(Marker::To, without_article(after))
            }
            _ if first.says(&["from"]) => self.place(Marker::From, without_article(after)),
            _ if first.is(Role::Back) && (!first.is_verb() || !self.has_crew) => {
                if way.word == Some(Heading::Over) {
                    return self.doubt("goes both over and back; write one trip a line");
                }
                // "Back across" may go either way.
                let is_either = after.first().is_some_and(|next| next.says(&["across", "over"]));
                way.word = if is_either { way.word } else { Some(Heading::Back) };
                self.clause.travels = true;
                Ok(self.advance(1 + usize::from(is_either)))
            }
            _ if first.is(Role::Over) => {
                let is_preposition = without_article(after).first().is_some_and(|next| next.is(Role::Gear));
                if !is_preposition {
                    way.word = way.word.or(Some(Heading::Over));
                }
                self.clause.travels = true;
                Ok(self.advance(1))
            }
            _ => Ok(false),
        }
    }

    fn place(&mut self, marker: Marker, terms: &'t [Term<'a>]) -> Reading<bool> {
        let [term @ Term { kind: Kind::Place(place), .. }, after @ ..] = terms else { return Ok(false) };
        let is_pointed_at = self.clause.way.arrow.is_some() && !self.has_crew;
        let lists_people = match after {
            [open, ..] if open.is_mark(":=") => true,
            [open, rest @ ..] if open.is_mark("(") && self.has_crew => self.reader.people(rest).is_some(),
            _ => self.has_crew && self.reader.people(after).is_some(),
        };
        if marker == Marker::Bare && lists_people && !is_pointed_at {
            return match self.has_crew {
                true => Ok(false),
                false => {
                    self.doubt("could be a trip or a bank; write `to` before the place, or # before a remark")
                }
            };
        }
        match place.filter(|_| !term.roles.has(Role::Opposite)) {
            Some(place) => self.places.push((place, marker)),
            None if marker == Marker::Bare => return Ok(false),
            None if self.reader.scenario.island().is_some() => {
                return self.doubt("names no place that is known; write near, far or island");
            }
            None => {}
        }
        self.clause.travels = true;
        let of_the_river = match after {
            [of, rest @ ..]
                if of.says(&["of"])
                    && without_article(rest).first().is_some_and(|gear| gear.is(Role::Gear)) =>
            {
                after.len() - without_article(rest).len() + 1
            }
            _ => 0,
        };
        Ok(self.advance(self.rest.len() - after.len() + of_the_river))
    }

    pub(super) fn settle_places(&mut self) -> Reading<()> {
        use Marker::{Bare, From, To};
        let between = self.clause.way.arrow.filter(|_| self.places_before_arrow == 1);
        let (from, to) = match (&self.places[..], between) {
            ([], _) => return Ok(()),
            (&[(from, From)], _) | (&[(from, Bare)], Some(Heading::Over)) => (Some(from), None),
            (&[(to, _)], _) => (None, Some(to)),
            (&[(to, To | Bare), (from, From)], _) | (&[(to, Bare), (from, Bare)], Some(Heading::Back)) => {
                (Some(from), Some(to))
            }
            (&[(from, From | Bare), (to, To | Bare)], _) => (Some(from), Some(to)),
            _ => return self.doubt("goes to more than one place; write one trip a line"),
        };
        let has_bare_place = matches!(self.places[..], [(_, Bare)]);
        self.clause.way = Way {
            from,
            to,
            has_bare_place,
            arrow: None,
            word: self.clause.way.word.filter(|_| has_bare_place),
        };
        Ok(())
    }
}
