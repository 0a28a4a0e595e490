//! Accounting for the words after a trip's clause.
//!
//! A remark is passed over only if it cannot move or hold back anyone. One that says where people are, or that tells
//! the trip again, becomes a [`Claim`].
//!
//! Some remarks raise only a *slight* doubt: they name nobody who could be added or held back, but have words that
//! the reader does not know. They can hide what a failing plan lacks, so they count only if the plan fails.

mod motion;
mod rest;

use super::Item;
use super::claim::{Claim, Says};
use super::clause::Clause;
use super::people::People;
use super::phrases::{List, Phrase};
use crate::text::plan::Reader;
use crate::text::plan::unread::{Doubt, Reading};
use crate::text::plan::words::lexicon::{self, Role::*};
use crate::text::plan::words::terms::{Kind, Term};

const MAY_MOVE: &str =
    "could move or hold back someone; give each trip an item of its own, and put # before a remark";
const MAY_UNDO: &str = "could withdraw or change the trip; write only the trips that are meant";
/// The marks that a remark may hold. Any other may be a picture of someone, or a cross through the trip.
const HARMLESS_MARKS: &str = ".,;:!()-|=+&/×~%≈≤≥<∅✓✔✅⏱⏳⌛🕒🏁👍🔦🚣⛵🛶🎉";
/// The most lists of people in one phrase.
const MAX_LISTS: usize = 16;

struct Remarks<'r> {
    reader: &'r Reader,
    clause: &'r Clause,
    claims: Vec<Claim>,
    slight_doubt: Option<Doubt>,
    has_gear: bool,
    sentence: Sentence,
}

/// What the phrases of one sentence have said so far.
#[derive(Default)]
struct Sentence {
    /// Whether it is the sentence of the clause.
    is_first: bool,
    travels: bool,
    is_about_time: bool,
    /// Those whom its last phrase with names spoke of.
    named: Option<People>,
    /// Members of the crew who were named with only a number beside them, and the doubt if that is not all of them.
    timed: Option<(People, Doubt)>,
}

/// `None` if a remark cannot be accounted for.
type Accounted = Option<()>;

fn require(condition: bool) -> Accounted {
    condition.then_some(())
}

impl Reader {
    /// The trip on `line` that has this clause, and `terms` as its remarks.
    pub(super) fn with_remarks(&self, line: u32, clause: Clause, terms: &[Term]) -> Reading<Item> {
        let sentence =
            Sentence { is_first: true, travels: clause.travels || !clause.has_verb, ..Sentence::default() };
        let (claims, slight_doubt, has_gear) = (Vec::new(), None, clause.has_gear);
        let mut remarks = Remarks { reader: self, clause: &clause, claims, slight_doubt, has_gear, sentence };
        for phrase in self.phrases(terms) {
            if phrase.starts_sentence {
                remarks.end_sentence()?;
            }
            remarks
                .account_for_second_thoughts(&phrase)
                .ok_or_else(|| Doubt::about(phrase.terms, MAY_UNDO))?;
            remarks.account_for(&phrase).ok_or_else(|| Doubt::about(phrase.terms, MAY_MOVE))?;
        }
        remarks.end_sentence()?;
        let Remarks { claims, slight_doubt, .. } = remarks;
        Ok(Item { line, clause, claims, slight_doubt, is_listed: false })
    }
}

impl Remarks<'_> {
    fn claim(&mut self, phrase: &Phrase, says: Says) {
        self.claims.push(Claim { line: phrase.terms[0].line, says, is_slight: false });
    }

    fn claim_slightly(&mut self, phrase: &Phrase, says: Says) {
        self.claims.push(Claim { line: phrase.terms[0].line, says, is_slight: true });
    }

    /// Raises a slight doubt unless `condition` holds.
    fn expect(&mut self, phrase: &Phrase, condition: bool) {
        if !condition && self.slight_doubt.is_none() {
            self.slight_doubt = Some(Doubt::about(phrase.terms, MAY_MOVE));
        }
    }

    fn is_crew(&self, list: &List) -> bool {
        self.reader.are_among(&list.people, &self.clause.crew)
    }

    fn has_outsiders(&self, phrase: &Phrase) -> bool {
        !phrase.lists.iter().all(|list| self.is_crew(list))
    }

    fn end_sentence(&mut self) -> Reading<()> {
        match std::mem::take(&mut self.sentence).timed {
            Some((people, doubt)) if !self.reader.are_the_same(&people, &self.clause.crew) => Err(doubt),
            _ => Ok(()),
        }
    }

    /// A negation, a word such as "instead", or a mark of unknown meaning may undo the trip.
    fn account_for_second_thoughts(&mut self, phrase: &Phrase) -> Accounted {
        require(
            !phrase.opener.is_some_and(|opener| opener.says(&["or"]))
                || phrase.lists.is_empty() && phrase.is_about_time(),
        )?;
        let mut doubts = false;
        for (at, term) in phrase.words() {
            let is_unknown_mark = matches!(term.kind, Kind::Mark(mark) if !HARMLESS_MARKS.contains(mark));
            let is_interjection = term.says(&["wait"]) && at == 0;
            require(!is_unknown_mark && !term.is(Retraction) && !is_interjection)?;
            // "No extra time" and "does not eat" deny no trip.
            let is_between = |next: &&Term| {
                next.says(&["one", "is", "be", "get", "gets", "being", "any", "extra", "additional"])
            };
            let denied = phrase.terms[at + 1..].iter().take(4).find(|next| !is_between(next));
            let is_harmless = denied
                .is_some_and(|denied| denied.is(Danger) || denied.says(&["time", "exceed", "exceeding"]));
            let is_harmless = is_harmless
                || phrase.is_yet_to_cross() && self.has_outsiders(phrase)
                || phrase.terms.get(at + 1).is_some_and(|one| one.says(&["one"]))
                    && (phrase.has(&[Stay]) || phrase.places().next().is_some() && phrase.motion().is_none());
            doubts |= term.is(SecondThought) || term.is(Negation) && !is_harmless;
        }
        let is_arithmetic = self.reader.scenario.is_timed()
            && phrase.is_about_time()
            && phrase.lists.is_empty()
            && !phrase.has(&[Go, Caption, Edit]);
        self.expect(phrase, !doubts);
        require(!doubts || is_arithmetic)
    }

    fn account_for(&mut self, phrase: &Phrase) -> Accounted {
        require(phrase.lists.len() <= MAX_LISTS)?;
        self.account_for_additions(phrase)?;
        self.has_gear |= phrase.has(&[Gear]);
        for (at, term) in phrase.words() {
            if term.is_any(&[Carry, Send, With]) && !term.is(Back) && !phrase.is_noun(at) {
                self.account_for_object(phrase, at)?;
            }
        }
        // Handing over the torch moves nobody.
        let is_hand_over = phrase.has(&[Give])
            && (phrase.says(&["torch", "flashlight", "lantern"]) || phrase.says(&["it"]) && self.has_gear)
            && !phrase.has(&[Go, Carry, Back, Over, With]);
        match phrase.motion() {
            _ if is_hand_over => {}
            Some(verb) => self.account_for_motion(phrase, verb)?,
            None => self.account_for_rest(phrase)?,
        }
        self.sentence.is_about_time |= phrase.has(&[Pace]);
        if !phrase.lists.is_empty() {
            self.sentence.named = Some(phrase.people());
        }
        Some(())
    }

    /// A word such as "twice", "too" or "x2" may add a trip or a passenger, and a lone unknown word may be a name.
    fn account_for_additions(&mut self, phrase: &Phrase) -> Accounted {
        for (at, term) in phrase.words() {
            let (before, next) = (phrase.terms[..at].last(), phrase.terms.get(at + 1));
            let is_count = |term: &Term| matches!(term.kind, Kind::Number(_)) || term.is(Count);
            let is_factor = term.is_mark("×")
                || term.says(&["x"])
                || term.says(&["times"])
                    && !phrase.has(&[Article])
                    && at > 0
                    && is_count(&phrase.terms[at - 1]);
            require(!is_factor || before.is_some_and(is_count) == next.is_some_and(Term::is_number))?;
            require(!term.is_mark("+&") || !next.is_some_and(|next| next.is_unknown() || next.is_name()))?;
            let is_about_torch = phrase.says(&["torch", "flashlight", "lantern", "light"])
                && (term.is(Fetch) || term.says(&["along", "also"]));
            let is_purpose = term.is(Fetch) && before.is_some_and(|to| to.says(&["to"]));
            let is_degree = term.says(&["too", "well"])
                && next.is_some_and(|next| next.is(Pace) || next.says(&["within", "under"]));
            require(!term.is_any(&[More, Fetch]) || is_about_torch || is_purpose || is_degree)?;
        }
        let is_and_so_on = matches!(phrase.terms, [only] if only.says(&["on"]));
        let is_repeated = is_and_so_on || phrase.says(&["again"]) && phrase.says(&["do", "does"]);
        let is_struck = phrase.terms.last().is_some_and(|last| last.says(&["out"]));
        let is_added = phrase.opener.is_some_and(|opener| opener.says(&["and"]))
            && self.sentence.is_first
            && phrase.terms.iter().all(|term| term.is_any(&[Article, Others, Count]));
        require(!is_repeated && !is_struck && !is_added && !self.miscounts_crew(phrase))?;
        let is_lone = matches!(phrase.terms, [only] if only.is_unknown() && !only.text.ends_with("ly"));
        // "So does the other one" and "towing the rest" have no name and no verb that is known.
        let is_about_others =
            phrase.has(&[Others, Party]) && phrase.lists.is_empty() && phrase.has_unknown_word();
        let is_about_others = is_about_others
            && !phrase.has(&[Be, Pace])
            && (!phrase.has(&[Stay]) || phrase.says(&["remaining"]));
        self.expect(phrase, !is_lone && !is_about_others);
        require(
            !(is_about_others
                && self.sentence.is_first
                && phrase.has(&[Others])
                && !phrase.is_purpose()
                && !phrase.has(&[Arrive])),
        )?;
        require(!is_lone || !phrase.terms[0].is_capitalised())
    }

    /// Whether it speaks of more or fewer than the crew, as "three of them" may, or "both" of a crew of one.
    fn miscounts_crew(&self, phrase: &Phrase) -> bool {
        let heads = self.clause.crew.heads();
        let is_other_count = |pair: &[Term]| {
            let count = if let Kind::Number(count) = pair[0].kind {
                Some(count)
            } else {
                lexicon::count(pair[0].text).filter(|&count| count > 1)
            };
            count.is_some_and(|count| u64::from(count) != heads)
                && pair[1].says(&["people", "persons", "of", "passengers"])
        };
        let is_plural = heads == 1
            && phrase.has(&[Go, Back])
            && phrase.says(&["both", "together", "they"])
            && !phrase.is_purpose();
        let is_a_tally = phrase.is_about_time()
            || phrase.places().next().is_some()
            || phrase.has(&[Over, Stay])
            || phrase.has(&[Be]) && !phrase.has(&[Back]);
        phrase.lists.is_empty() && !is_a_tally && (is_plural || phrase.terms.windows(2).any(is_other_count))
    }

    /// What is taken, brought or "with" must be the torch, some time or the crew.
    fn account_for_object(&mut self, phrase: &Phrase, verb: usize) -> Accounted {
        const LONGEST: usize = 8;
        let is_with = phrase.terms[verb].is(With);
        let object = phrase.terms[verb + 1..]
            .iter()
            .take(LONGEST)
            .take_while(|term| !term.is_any(&[Preposition, With]));
        let mut may_be_someone = false;
        for (at, term) in (verb + 1..).zip(object) {
            if let Some(list) = phrase.lists.iter().find(|list| list.start == at) {
                let are_persons =
                    list.people.shares.iter().all(|share| self.reader.is_one_person(share.name));
                let is_placed = is_with && phrase.places().next().is_some();
                let is_company = is_with && phrase.is_met(list);
                return require(
                    self.is_crew(list) && are_persons
                        || is_placed
                        || is_company
                        || phrase.is_possessive(list)
                        || phrase.is_purpose(),
                );
            }
            let next = phrase.terms.get(at + 1);
            let is_amount =
                term.kind == Kind::Time || term.is_number() && next.is_none_or(|next| !next.is_unknown());
            let is_holder = term.is(Pronoun) && is_with && phrase.has(&[Gear]) && next.is_none();
            if is_amount
                || is_holder
                || term.says(&["it"]) && self.has_gear
                || term.is_any(&[Gear, Pace, Nobody])
            {
                return Some(());
            }
            may_be_someone |= term.is_any(&[Pronoun, Others])
                || term.says(&["it"])
                || term.is_unknown() && term.is_capitalised();
        }
        let has_no_object = phrase
            .terms
            .get(verb + 1)
            .is_none_or(|next| next.is_mark(":=") || next.is_any(&[Preposition, Be]));
        if has_no_object && !is_with && (phrase.has(&[Pace, Gear]) || phrase.terms[verb].is(Go)) {
            return Some(());
        }
        // "Take" and "with" have many uses. In a later sentence, and with no way, they seldom mean a passenger.
        let is_vague = is_with || phrase.terms[verb].says(&["take", "takes", "taking", "taken", "took"]);
        self.expect(phrase, false);
        require(
            is_vague
                && !may_be_someone
                && !self.sentence.is_first
                && self.reader.scenario.is_timed()
                && !phrase.has(&[Back, Over]),
        )
    }
}
