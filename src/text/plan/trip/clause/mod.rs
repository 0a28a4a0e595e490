//! The clause of a trip: who goes, perhaps a verb of motion and with whom, and perhaps which way.
//!
//! Every term of a clause has a role. It ends at the first term that has none, and a remark must be able to begin there.

mod finish;
mod way;

use crate::rules::scenario::Place;
use crate::rules::scenario::plan::Heading;
use crate::text::plan::Reader;
use crate::text::plan::trip::people::{People, Share};
use crate::text::plan::unread::{Doubt, Reading};
use crate::text::plan::words::lexicon::Role;
use crate::text::plan::words::terms::{Kind, Term};
use crate::text::plan::words::tokens::Gap;

#[derive(Clone, Debug, Default)]
pub struct Clause {
    pub crew: People,
    pub way: Way,
    pub has_verb: bool,
    /// Whether it says that they travel, which "Ann takes the torch" does not yet.
    pub travels: bool,
    /// Whether the rower may have been left to be understood, as in "Take the goat".
    pub may_omit_rower: bool,
    pub has_gear: bool,
    pub says_again: bool,
}

/// What a clause says of its way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Way {
    pub from: Option<Place>,
    pub to: Option<Place>,
    /// Whether a place came with no "to", "from" or arrow, so that its word may mean something else.
    pub has_bare_place: bool,
    /// An arrow that points at no place.
    pub arrow: Option<Heading>,
    /// "Back" or "over".
    pub word: Option<Heading>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Marker {
    From,
    To,
    Bare,
}

struct Parser<'r, 't, 'a> {
    reader: &'r Reader,
    all: &'t [Term<'a>],
    rest: &'t [Term<'a>],
    clause: Clause,
    places: Vec<(Place, Marker)>,
    /// How many places came before the arrow.
    places_before_arrow: usize,
    verb: Option<&'t Term<'a>>,
    has_crew: bool,
    has_subject: bool,
    has_object: bool,
    /// Whether names may come next.
    is_open: bool,
    /// Whether the last term read was a name, or something that was carried.
    ends_in_list: bool,
}

fn without_article<'t, 'a>(terms: &'t [Term<'a>]) -> &'t [Term<'a>] {
    if terms.first().is_some_and(|term| term.is(Role::Article)) { &terms[1..] } else { terms }
}

impl Reader {
    /// The clause that `terms` start with, and the terms after it.
    pub(in crate::text::plan) fn clause<'t, 'a>(
        &self,
        terms: &'t [Term<'a>],
    ) -> Reading<(Clause, &'t [Term<'a>])> {
        let mut parser = Parser {
            reader: self,
            all: terms,
            rest: terms,
            clause: Clause::default(),
            places: Vec::new(),
            places_before_arrow: 0,
            verb: None,
            has_crew: false,
            has_subject: false,
            has_object: false,
            is_open: true,
            ends_in_list: false,
        };
        while !parser.rest.is_empty() {
            if parser.people() {
                continue;
            }
            if !(parser.verb() || parser.way()? || parser.company()? || parser.idle() || parser.mark()) {
                break;
            }
        }
        parser.finish()
    }
}

impl<'t, 'a> Parser<'_, 't, 'a> {
    fn doubt<T>(&self, complaint: &'static str) -> Reading<T> {
        let end = self
            .all
            .iter()
            .skip(1)
            .position(|term| term.kind == Kind::Break)
            .map_or(self.all.len(), |at| at + 1);
        Err(Doubt::about(&self.all[..end], complaint))
    }

    fn advance(&mut self, terms: usize) -> bool {
        self.rest = &self.rest[terms..];
        self.ends_in_list = false;
        true
    }

    fn people(&mut self) -> bool {
        if !self.is_open {
            return false;
        }
        let Some((people, rest)) =
            self.reader.people(self.rest).or_else(|| self.positions()).or_else(|| self.nobody())
        else {
            return false;
        };
        self.has_subject |= !self.has_crew && self.verb.is_none();
        self.has_object |= self.verb.is_some();
        self.clause.may_omit_rower |= people.shares.is_empty();
        self.clause.crew.join(people);
        (self.rest, self.has_crew, self.is_open, self.ends_in_list) = (rest, true, false, true);
        true
    }

    /// Reads `1 3` as the first and third people. With times, people are often called by their minutes instead.
    fn positions(&self) -> Option<(People, &'t [Term<'a>])> {
        let scenario = &self.reader.scenario;
        if self.has_crew || scenario.has_kinds() || scenario.is_timed() {
            return None;
        }
        let (mut people, mut rest, mut next) =
            (People { by_position: true, ..People::default() }, self.rest, self.rest);
        while let [Term { kind: Kind::Number(number), .. }, after @ ..] = next {
            let name = (*number as usize).checked_sub(1).filter(|&name| name < scenario.people())?;
            people.add(Share { name, count: 1, number: None });
            rest = after;
            next = if after.first().is_some_and(Term::is_joiner) { &after[1..] } else { after };
        }
        (!people.shares.is_empty()).then_some((people, rest))
    }

    fn nobody(&self) -> Option<(People, &'t [Term<'a>])> {
        self.rest[0].is(Role::Nobody).then(|| (People::default(), &self.rest[1..]))
    }

    fn verb(&mut self) -> bool {
        let verb = &self.rest[0];
        let is_caption = !self.has_crew
            && self
                .rest
                .get(1)
                .is_some_and(|next| next.is_mark(":)") || next.is(Role::Caption) && !next.is(Role::Filler));
        if !verb.is_verb() || self.verb.is_some() || is_caption || self.has_crew && self.is_open {
            return false;
        }
        if verb.is(Role::Back) {
            if self.clause.way.word == Some(Heading::Over) {
                return false;
            }
            self.clause.way.word = Some(Heading::Back);
        }
        self.verb = Some(verb);
        self.is_open = !self.has_crew || verb.is(Role::Carry);
        self.advance(1)
    }

    /// Reads "with", and "and" after something that is carried.
    fn company(&mut self) -> Reading<bool> {
        let (length, after) = match self.rest {
            [along, with, after @ ..] if along.says(&["along"]) && with.is(Role::With) => (2, after),
            [with, after @ ..] if with.is(Role::With) => (1, after),
            [and, after @ ..] if and.is_joiner() && !and.is_mark(",") && self.ends_in_list => (1, after),
            _ => return Ok(false),
        };
        let is_with = !self.rest[0].is_joiner();
        let object = without_article(after).first();
        if object.is_some_and(|object| object.is(Role::Gear)) {
            self.advance(self.rest.len() - without_article(after).len() + 1);
            (self.clause.has_gear, self.ends_in_list) = (true, true);
            self.is_open &= !self.has_crew;
            return Ok(true);
        }
        if is_with
            && self.has_object
            && after.first().is_some_and(|next| next.is(Role::Pronoun) && self.reader.people(after).is_none())
        {
            return Ok(self.advance(length + 1));
        }
        if self.reader.people(after).is_none()
            && !(is_with && object.is_some_and(|object| object.is(Role::Nobody)))
        {
            return Ok(false);
        }
        if !self.has_crew && !self.clause.has_gear {
            return self.doubt("does not say who goes with them; name everyone who is in the boat");
        }
        self.is_open = true;
        Ok(self.advance(length))
    }

    /// Reads a word that changes nothing.
    fn idle(&mut self) -> bool {
        let first = &self.rest[0];
        let after_preposition = if first.says(&["in", "on", "by"]) { &self.rest[1..] } else { self.rest };
        match without_article(after_preposition) {
            [gear, after @ ..] if gear.is(Role::Gear) => {
                let is_carried = self.is_open && self.verb.is_some();
                self.advance(self.rest.len() - after.len());
                (self.clause.has_gear, self.ends_in_list) = (true, is_carried);
                self.is_open &= !self.has_crew;
                true
            }
            [oneself, ..] if first.says(&["by"]) && oneself.is(Role::Filler) => self.advance(2),
            [Term { kind: Kind::Place(_), .. }, ..] if first.is(Role::Article) => self.advance(1),
            [caption, number, colon, ..]
                if !self.has_crew
                    && caption.is(Role::Caption)
                    && number.is_number()
                    && colon.is_mark(":") =>
            {
                self.advance(3)
            }
            [adjective, gear, ..]
                if first.is(Role::Article) && adjective.is_unknown() && gear.says(&["bridge", "river"]) =>
            {
                self.advance(3)
            }
            // "The two fastest (Ann and Bob) cross".
            [best, ..]
                if !self.has_crew
                    && self.verb.is_none()
                    && self.is_apposition()
                    && (best.is_any(&[Role::Count, Role::Party])
                        || best.is(Role::Pace) && best.text.ends_with("est")) =>
            {
                self.advance(1)
            }
            _ if !self.has_crew => {
                let is_article = first.is(Role::Article)
                    && self.rest.get(1).is_some_and(|next| {
                        next.gap == Gap::Space && (next.kind == Kind::Word || first.text.len() > 3)
                    });
                (is_article
                    || first.kind == Kind::Time
                    || first.is_any(&[Role::Filler, Role::Caption, Role::Joiner])
                    || first.is_verb() && self.verb.is_none())
                    && self.advance(1)
            }
            [then, ..] if then.says(&["then"]) && self.verb.is_some() => false,
            [one, last, time, ..]
                if one.says(&["one"]) && last.says(&["last", "more", "final"]) && time.says(&["time"]) =>
            {
                self.advance(3)
            }
            [once, more, ..] if once.says(&["once"]) && more.says(&["more"]) => self.advance(2),
            _ => (first.is(Role::Filler) || first.says(&["empty"])) && self.advance(1),
        }
    }

    /// Whether names come soon, set off by a comma or a bracket.
    fn is_apposition(&self) -> bool {
        self.rest
            .windows(2)
            .take(5)
            .find(|pair| pair[0].kind != Kind::Word)
            .is_some_and(|pair| pair[0].is_mark("(,") && pair[1].is_name())
    }

    /// Before the crew, marks are passed over. After it, only those that lead on to the verb or the way.
    fn mark(&mut self) -> bool {
        let (first, after) = (&self.rest[0], &self.rest[1..]);
        if !self.has_crew {
            let ends_caption = first.is_mark(":") || first.kind == Kind::Break;
            if ends_caption {
                self.clause.may_omit_rower |= self.verb.take().is_some();
            }
            return (ends_caption || first.is_mark("()-,|;=")) && self.advance(1);
        }
        if !first.is_mark("()-,:|") {
            return false;
        }
        let is_way = |term: &Term| {
            matches!(term.kind, Kind::Arrow(_) | Kind::Place(Some(_)))
                || term.is(Role::Article)
                || term.says(&["to", "from"])
        };
        let is_way_word = |term: &Term| {
            term.is_any(&[Role::Back, Role::Over]) && !self.clause.travels && self.clause.way.arrow.is_none()
        };
        let phrase = after
            .iter()
            .take(8)
            .take_while(|term| is_way(term) || self.verb.is_none() && is_way_word(term))
            .count();
        let ends_there =
            after.get(phrase).is_none_or(|next| next.kind == Kind::Break || next.is_mark("().,|"));
        let leads_to_verb = self.verb.is_none()
            && after
                .first()
                .is_some_and(|next| next.is_verb() && !next.is(Role::Link) && !next.text.ends_with("ing"));
        let closes = first.is_mark(")") && self.verb.is_none();
        (phrase > 0 && ends_there || leads_to_verb || closes) && self.advance(1)
    }
}
