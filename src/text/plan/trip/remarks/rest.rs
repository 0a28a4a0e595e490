//! A remark with no motion may say where people are, or speak of time or of the rules.

use super::{Accounted, MAY_MOVE, Remarks, require};
use crate::rules::scenario::Place;
use crate::rules::scenario::plan::Heading;
use crate::text::plan::trip::claim::Says;
use crate::text::plan::trip::people::People;
use crate::text::plan::trip::phrases::{List, Phrase};
use crate::text::plan::unread::Doubt;
use crate::text::plan::words::lexicon::Role::*;
use crate::text::plan::words::terms::Term;

/// Whether a phrase speaks of the crew with no name: by a pronoun, or as "but one stays behind" does.
fn speaks_of_crew(phrase: &Phrase) -> bool {
    let someone_stays = phrase.has(&[Stay])
        && !phrase.has(&[Others, Nobody, Pace])
        && !phrase.terms.iter().any(Term::is_number);
    phrase.has(&[Pronoun])
        || phrase.says(&["their"]) && phrase.has(&[Be])
        || phrase.lists.is_empty() && someone_stays
}

/// Whether it is one side of "A, B | C, D".
fn is_bank_beside_bar(phrase: &Phrase) -> bool {
    phrase.is_beside_bar
        && !phrase.lists.is_empty()
        && phrase.words().all(|(_, term)| term.is_any(&[Plain, Gear]) || term.is_mark(":()"))
}

impl Remarks<'_> {
    pub(super) fn account_for_rest(&mut self, phrase: &Phrase) -> Accounted {
        let mut places = phrase.places();
        let named = places.next();
        let place = match named {
            _ if phrase.is_yet_to_cross() => Some(Some(Place::Near)),
            None if phrase.has(&[Back]) => Some(Some(Place::Near)),
            None if phrase.says(&["across", "over", "crossed"]) => Some(Some(Place::Far)),
            named => named,
        };
        let mut people = phrase.people();
        if speaks_of_crew(phrase) && (phrase.lists.is_empty() || self.has_outsiders(phrase)) {
            people.join(self.clause.crew.clone());
        }
        if self.has_outsiders(phrase) && phrase.has_unknown_word() {
            // An unknown word beside a name may be a verb that moves its bearer.
            let is_beside = |list: &List| {
                phrase.before(list.start).into_iter().chain(phrase.terms.get(list.end)).any(Term::is_unknown)
            };
            let is_state = phrase.has(&[Be, Stay]) || phrase.terms.iter().any(|term| term.is_mark(":"));
            require(is_state && !phrase.lists.iter().any(is_beside))?;
            self.expect(phrase, false);
        }
        match place {
            _ if places.any(|another| Some(another) != named) => require(people.shares.is_empty()),
            // "Bob stays there, on the near bank".
            Some(Some(place))
                if people.shares.is_empty()
                    && phrase.terms[0].is(Preposition)
                    && phrase.terms.len() <= 3
                    && phrase.opener.is_some_and(|opener| opener.is_mark(","))
                    && self.sentence.named.is_some() =>
            {
                self.claim(phrase, Says::At(place, self.sentence.named.clone()?));
                Some(())
            }
            // A bank that is not known may be the one that the crew has left.
            Some(None) if phrase.has(&[Stay]) && !self.has_outsiders(phrase) && !people.shares.is_empty() => {
                None
            }
            Some(place) if people.shares.is_empty() => self.account_for_boat(phrase, place, named.is_some()),
            // "Ann is the fastest on the far bank" says why she goes.
            Some(_)
                if phrase.says(&["fastest", "quickest", "faster"])
                    && phrase.has(&[Be])
                    && !self.has_outsiders(phrase) =>
            {
                Some(())
            }
            Some(place) => {
                self.claim_place(phrase, place, people);
                Some(())
            }
            None if is_bank_beside_bar(phrase) => {
                self.claim(phrase, Says::Together(people));
                self.expect(phrase, false);
                Some(())
            }
            None if self.has_outsiders(phrase) => self.account_for_outsiders(phrase),
            None => self.account_for_crew(phrase, people),
        }
    }

    fn claim_place(&mut self, phrase: &Phrase, place: Option<Place>, people: People) {
        // That everyone is across is the very thing to be judged.
        let is_boast = phrase.says(&["all", "everyone", "everybody"])
            && people.heads() == self.reader.scenario.people() as u64;
        match place {
            Some(Place::Far) if is_boast => {}
            Some(place) => self.claim(phrase, Says::At(place, people)),
            None => self.claim(phrase, Says::Together(people)),
        }
    }

    /// A place with nobody named may be where the boat is, or the way of another trip, as in "and back".
    fn account_for_boat(&mut self, phrase: &Phrase, place: Option<Place>, is_named: bool) -> Accounted {
        let is_sequel =
            phrase.opener.is_some_and(|opener| opener.says(&["and"])) || phrase.says(&["then", "again"]);
        require(is_named || phrase.has(&[Be]) || !(is_sequel && self.sentence.travels))?;
        let is_about_boat =
            phrase.has(&[Gear]) && !phrase.has(&[Nobody]) && !phrase.says(&["bridge", "river"]);
        match place {
            Some(Place::Near) if !is_named => self.claim(phrase, Says::Heads(Heading::Back)),
            Some(place) if is_about_boat && !phrase.terms.iter().any(|term| term.roles.has(Opposite)) => {
                self.claim(phrase, Says::To(place))
            }
            // With an island, it may be where this trip ends.
            _ => require(self.reader.scenario.island().is_none() || phrase.has(&[Nobody, Others]))?,
        }
        Some(())
    }

    /// With no place, those outside the crew may only stay, be met, be compared, or be safe.
    fn account_for_outsiders(&mut self, phrase: &Phrase) -> Accounted {
        let outsiders = || phrase.lists.iter().filter(|list| !self.is_crew(list));
        let is_aboard = phrase.has(&[Gear]) && !phrase.says(&["torch", "flashlight", "lantern"]);
        let gives_torch = |list: &List| {
            phrase.before(list.start).is_some_and(|word| word.says(&["from"]))
                && phrase.has(&[Gear])
                && !is_aboard
        };
        if outsiders().all(gives_torch) {
            return Some(());
        }
        if outsiders().all(|list| phrase.is_met(list)) && !is_aboard && !phrase.has(&[Stay]) {
            let met: Vec<_> = outsiders().map(|list| Says::AtLanding(list.people.clone())).collect();
            met.into_iter().for_each(|says| self.claim(phrase, says));
            return Some(());
        }
        let is_in_crew = |name: usize| {
            self.reader.is_one_person(name) && self.reader.count_among(name, &self.clause.crew) > 0
        };
        let has_crew =
            speaks_of_crew(phrase) || phrase.people().shares.iter().any(|share| is_in_crew(share.name));
        let may_depart = |list: &List| {
            phrase.terms.get(list.end).is_some_and(|next| {
                next.says(&["leave", "leaves"]) || next.says(&["behind"]) && list.start == 0
            })
        };
        let stays = phrase.has(&[Stay])
            && !has_crew
            && !phrase.says(&["drop", "drops", "dropping", "dropped"])
            && !phrase.lists.iter().any(may_depart);
        let is_compared =
            phrase.has(&[Pace]) && phrase.has(&[Be]) && !phrase.says(&["'s", "slow", "slower", "slowest"])
                || phrase.says(&["than"]);
        require(
            !phrase.has(&[Gear, Carry])
                && (stays
                    || !phrase.has(&[With])
                        && (is_compared || phrase.has(&[Safe, Danger]) && !speaks_of_crew(phrase))),
        )
    }

    /// A phrase that names no place and nobody outside the crew must not hold back any of the crew.
    fn account_for_crew(&mut self, phrase: &Phrase, people: People) -> Accounted {
        let is_subject = |term: &Term| term.is_name() || term.is(Pronoun) && !term.is(Article);
        let has_unknown_verb =
            phrase.terms.windows(2).any(|pair| is_subject(&pair[0]) && pair[1].is_unknown());
        require(
            !has_unknown_verb || phrase.is_about_time() || phrase.says(&["torch", "flashlight", "lantern"]),
        )?;
        self.expect(phrase, !has_unknown_verb || phrase.is_about_time());
        let may_be_a_place = phrase.says(&["to", "at", "on", "in"]) && phrase.has_unknown_word();
        require(self.reader.scenario.island().is_none() || self.clause.way.to.is_some() || !may_be_a_place)?;
        if people.shares.is_empty() {
            self.expect(phrase, !phrase.says(&["again"]) || self.clause.says_again);
            return Some(());
        }
        let is_dropped = phrase.says(&["there", "off"]);
        let is_singled_out = phrase.says(&["alone", "only", "just", "solo"])
            && !phrase.is_about_time()
            && self.clause.crew.heads() > 1;
        require(is_dropped || !phrase.has(&[Stay]) && !is_singled_out)?;
        let is_explained = phrase.has(&[Pace, Gear, Safe, Danger, Arrive])
            || self.sentence.is_about_time
            || phrase.terms.iter().any(|term| term.is_mark("="));
        if phrase.lists.is_empty() || is_dropped || is_explained {
            return Some(());
        }
        if phrase.has(&[Be]) || phrase.says(&["choose", "use"]) {
            self.expect(phrase, false);
            return require(phrase.is_about_time() || self.clause.crew.heads() == 1);
        }
        // "Ann: 3 minutes" may be a trip of its own, unless the sentence gives the time of each of the crew.
        self.expect(phrase, self.clause.has_verb);
        require(
            phrase.words().any(|(_, term)| term.is_number())
                || phrase.lists.iter().all(|list| phrase.terms[list.end - 1].is_mark(")")),
        )?;
        if !phrase.has(&[Carry, Modal]) {
            let doubt = || (People::default(), Doubt::about(phrase.terms, MAY_MOVE));
            self.sentence.timed.get_or_insert_with(doubt).0.join(people);
        }
        Some(())
    }
}
