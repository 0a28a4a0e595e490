//! A remark about motion must tell its own trip again, or announce the next.

use super::{Accounted, Remarks, require};
use crate::rules::scenario::Place;
use crate::rules::scenario::plan::Heading;
use crate::text::plan::trip::claim::Says;
use crate::text::plan::trip::phrases::Phrase;
use crate::text::plan::words::lexicon::{self, Role::*};
use crate::text::plan::words::terms::{Kind, Term};

impl Remarks<'_> {
    /// `verb` is where the phrase's verb is, or 0 if it has none.
    pub(super) fn account_for_motion(&mut self, phrase: &Phrase, verb: usize) -> Accounted {
        let is_purpose = phrase.is_purpose();
        let is_second_verb = self.sentence.travels
            && phrase.has(&[Go, Carry, Send, Back, Over])
            && phrase.opener.is_some_and(|opener| opener.says(&["and"]));
        let is_sequel = is_second_verb
            || phrase.says(&["then", "before", "later", "afterwards", "afterward", "subsequently"]);
        require(is_purpose || !is_sequel)?;
        require(!phrase.has(&[Stay]) || phrase.lists.is_empty() && !phrase.has(&[Pronoun]))?;
        require(!phrase.says(&["alone"]) || self.clause.crew.heads() <= 1 || is_purpose)?;
        self.expect(phrase, is_purpose || !phrase.says(&["again", "more", "next"]) || self.clause.says_again);
        self.account_for_travellers(phrase)?;
        if !is_purpose {
            self.account_for_subject(phrase, verb)?;
        }
        self.account_for_way(phrase, verb)?;
        self.sentence.travels |= verb > 0 || phrase.terms[0].is_verb();
        Some(())
    }

    /// Anyone outside the crew must be met at the landing, or be about to go.
    fn account_for_travellers(&mut self, phrase: &Phrase) -> Accounted {
        for list in &phrase.lists {
            if self.is_crew(list) {
                let is_incidental =
                    phrase.is_possessive(list) || phrase.is_purpose() || phrase.has(&[Gear, Pace]);
                require(
                    is_incidental
                        || self.reader.are_the_same(&phrase.people(), &self.clause.crew)
                        || self.has_outsiders(phrase),
                )?;
            } else if phrase.is_met(list) {
                self.claim(phrase, Says::AtLanding(list.people.clone()));
            } else {
                require(phrase.is_purpose())?;
                self.claim(phrase, Says::AtLanding(list.people.clone()));
                self.claim(phrase, Says::GoNext(list.people.clone()));
            }
        }
        Some(())
    }

    /// Those who travel, if they are not named, must be called by words that can mean the crew.
    fn account_for_subject(&mut self, phrase: &Phrase, verb: usize) -> Accounted {
        let subject = || phrase.words().take_while(|&(at, _)| at < verb).map(|(_, term)| term);
        let count = subject().filter(|term| term.is(Count)).find_map(|term| lexicon::count(term.text));
        let is_all = |term: &Term| term.says(&["all"]) && (count.is_some() || phrase.has(&[Pronoun]));
        let last = subject().filter(|term| !term.is(Filler)).last();
        self.expect(
            phrase,
            count.is_none_or(|count| count == 1 || u64::from(count) == self.clause.crew.heads()),
        );
        self.expect(phrase, !subject().any(|term| term.is(Others) && !is_all(term)));
        let is_unknown = last.is_some_and(Term::is_unknown);
        self.expect(phrase, !is_unknown);
        // "The bird goes back" may be the duck, and "Zed goes back" is a stranger.
        require(!is_unknown || phrase.has(&[Pace, Be]) || !phrase.lists.is_empty() || subject().count() > 3)?;
        // In "Ann gives the torch to Bob, who returns", it is Bob who goes.
        let follows_outsider = self
            .sentence
            .named
            .as_ref()
            .is_some_and(|named| !self.reader.are_among(named, &self.clause.crew));
        require(
            !(follows_outsider
                && phrase.lists.is_empty()
                && phrase.terms[0].says(&["who", "he", "she", "they"])),
        )?;
        let are_others = |term: &Term| {
            term.says(&["others", "rest", "another", "else"])
                || term.says(&["everyone", "everybody"]) && !phrase.is_about_time() && phrase.terms.len() <= 3
        };
        require(!subject().any(are_others))
    }

    fn account_for_way(&mut self, phrase: &Phrase, verb: usize) -> Accounted {
        let mut is_placed = false;
        for (at, term) in phrase.words() {
            let Some(word) = phrase.before(at).filter(|word| word.says(&["to", "from"])) else { continue };
            match term.kind {
                Kind::Place(Some(place)) if !term.roles.has(Opposite) && !phrase.is_purpose() => {
                    is_placed |= word.says(&["to"]);
                    self.claim(phrase, if word.says(&["to"]) { Says::To(place) } else { Says::From(place) });
                }
                _ => {}
            }
        }
        let is_back = |(at, term): &(usize, &Term)| {
            let is_either_way = phrase.terms.get(at + 1).is_some_and(|next| next.says(&["across", "over"]));
            term.is(Back) && !is_either_way || term.kind == Kind::Arrow(Heading::Back)
        };
        let back = phrase.words().find(is_back).map(|(at, _)| at);
        let goes_over = self.clause.way.word == Some(Heading::Over) || self.clause.way.to == Some(Place::Far);
        let has_verb = verb > 0 || phrase.terms[0].is_verb();
        match back {
            _ if phrase.is_purpose() => {
                self.claim(
                    phrase,
                    Says::HeadsNowOrNext(if back.is_some() { Heading::Back } else { Heading::Over }),
                );
            }
            _ if is_placed => {}
            // "This saves a slow return" names no trip.
            Some(at) if phrase.is_noun(at) && at > 1 && phrase.lists.is_empty() => {
                self.claim_slightly(phrase, Says::Heads(Heading::Back))
            }
            Some(_) => {
                require(!goes_over)?;
                self.claim(phrase, Says::Heads(Heading::Back));
            }
            None if phrase.has(&[Back]) => self.expect(phrase, false),
            None if phrase.says(&["earlier", "previously", "already"]) => {}
            None if phrase.says(&["again", "next", "over", "forward"])
                && !phrase.says(&["bridge", "river"])
                || phrase.says(&["again"]) =>
            {
                self.claim(phrase, Says::Heads(Heading::Over))
            }
            None if !has_verb || phrase.is_about_time() || phrase.says(&["alone"]) => {}
            None => self.claim_slightly(phrase, Says::Heads(Heading::Over)),
        }
        require(!phrase.has(&[Back]) || back.is_some() || !self.sentence.travels || self.clause.says_again)
    }
}
