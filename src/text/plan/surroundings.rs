//! Accounting for the text above and below a plan. It is passed over, unless it could withdraw, change or extend it.

use super::Reader;
use super::layout::page::{Page, Style};
use super::layout::{Candidate, Layout};
use super::retraction;
use super::trip::Item;
use super::trip::people::People;
use super::trip::phrases::Phrase;
use super::unread::{Doubt, Reading};
use super::words::lexicon::Role::*;
use super::words::terms::{Kind, Term};
use crate::rules::scenario::plan::End;

/// Words with which a sentence goes on from the plan above it.
const SEQUEL: &[&str] = &["and", "then", "next", "after", "afterwards", "finally", "last", "lastly"];

const ADDS: &str =
    "may be a trip outside the plan; put every trip into the plan, or put the plan in <answer> tags";

/// A phrase outside the plan that begins as a trip does.
struct Stray<'t, 'a> {
    terms: &'t [Term<'a>],
    /// Its crew, if it is a whole clause.
    crew: Option<People>,
}

impl Reader {
    /// `repeats` are the later candidates that show the same plan again, and `is_repeat` whether an earlier one does.
    pub(super) fn account_for_surroundings(
        &self,
        page: &Page,
        chosen: &Candidate,
        repeats: &[&Candidate],
        is_repeat: bool,
        answer: &super::Answer,
    ) -> Reading<()> {
        let fails = answer.fails();
        let mut below = Vec::new();
        let mut from = chosen.terms.end;
        for repeat in repeats {
            below.push(&page.terms[from..repeat.terms.start.max(from)]);
            from = repeat.terms.end;
        }
        below.push(&page.terms[from..]);
        below.iter().try_for_each(|terms| retraction::require_none(terms, fails))?;
        let Some(items) = chosen.items() else { return Ok(()) };
        let mut others = page.terms[..chosen.terms.start].iter().chain(&page.terms[chosen.terms.end..]);
        if fails && chosen.is_faint && others.any(|term| term.is_name() && term.text != "I" || term.is_verb())
        {
            let complaint =
                "is the only trip that can be read, and the text around it may hold more; number the trips";
            return Err(Doubt::about(&page.terms[chosen.terms.clone()], complaint));
        }
        if fails && matches!(chosen.layout, Layout::Lines | Layout::Table) {
            self.account_for_neighbours(page, chosen)?;
        }
        self.account_for_lead_in(page, chosen, &below, fails)?;
        if let super::Answer::Plan(_, End::Short(_)) = answer {
            below.iter().try_for_each(|terms| self.require_no_sequel(terms))?;
        }
        if fails && !is_repeat {
            require_no_prequel(page, chosen)?;
            self.account_for_above(page, chosen)?;
        }
        below.iter().try_for_each(|terms| self.account_for_below(terms, items, fails))
    }

    /// Refuses a plan under "A wrong attempt:", and lines of names under "Far bank:" or "The people:".
    fn account_for_lead_in(
        &self,
        page: &Page,
        chosen: &Candidate,
        below: &[&[Term]],
        fails: bool,
    ) -> Reading<()> {
        let lead_in = chosen.lead_in(page);
        let has = |role| lead_in.iter().any(|term| term.is(role));
        let says = |words: &[&str]| lead_in.iter().any(|term| term.says(words));
        let is_followed =
            below.iter().any(|terms| terms.iter().any(|term| term.is_name() || term.is(Answer)));
        let ends_with = |words: &[&str]| {
            lead_in.iter().rfind(|term| term.kind == Kind::Word).is_some_and(|term| term.says(words))
        };
        // "That was wrong, so:" finds fault with what came before.
        let turns = has(Answer) || says(&["was", "again", "that", "so", "instead", "but"]);
        let is_disowned = has(Retraction)
            || says(&["bad", "naive"])
            || ends_with(&["avoid"])
            || has(Negation) && ends_with(&["do", "work"]);
        let is_example = says(&["example"]) && (fails || !has(Title) || says(&["format"]))
            || says(&["format"]) && ends_with(&["is", "like"]);
        let is_draft = has(Tentative)
            && is_followed
            && (fails || says(&["first", "initial", "draft", "tempting"]) && lead_in.len() < 8);
        let has_verbs = chosen
            .items()
            .is_some_and(|items| items.iter().any(|item| item.clause.has_verb || item.clause.travels));
        let is_bank = |at: usize| {
            lead_in[at].is_place()
                && !lead_in[at.saturating_sub(2)..at].iter().any(|term| term.says(&["to", "from"]))
        };
        let lists_states = !has_verbs
            && chosen.layout != Layout::Table
            && lead_in.len() < 12
            && (says(&["state", "states", "positions"]) || (0..lead_in.len()).any(is_bank));
        let is_everyone = chosen.items().is_some_and(|items| items.len() >= self.scenario.kinds().len());
        let lists_people = fails
            && is_everyone
            && self.is_cast(chosen)
            && (self.has_times(page, chosen) || is_followed || says(&["people", "cast", "characters"]));
        if lists_people {
            let cause = "this may list the people and not the trips; write the plan as a JSON list";
            return Err(Doubt::new(cause).on_line(page.lines[chosen.lines.start].number));
        }
        match is_disowned && !turns || (is_example || is_draft) && !has(Answer) || lists_states {
            true => Err(Doubt::about(
                lead_in,
                "may introduce something other than the answer; put the plan in <answer> tags",
            )),
            false => Ok(()),
        }
    }

    /// A line with names that touches lines of names or a table may hold a trip too, as "My plan is Ann, Bob" does.
    fn account_for_neighbours(&self, page: &Page, chosen: &Candidate) -> Reading<()> {
        let touches_above = |index: &usize| page.lines.get(*index).is_some_and(|line| !line.follows_blank);
        let above = Some(chosen.lines.start)
            .filter(|_| chosen.layout == Layout::Lines)
            .filter(touches_above)
            .and_then(|index| index.checked_sub(1));
        let below = Some(chosen.lines.end).filter(touches_above);
        let may_be_trip = |&index: &usize| {
            let body = page.body(index);
            let is_heading = page.lines[index].style == Style::Heading
                || body.last().is_some_and(|term| term.is_mark(":") || term.is(Title));
            body.iter().any(|term| term.is_name() && term.text != "I")
                && !is_heading
                && !self.is_own_title(page, index)
        };
        match above.into_iter().chain(below).find(may_be_trip) {
            Some(index) => Err(Doubt::about(page.body(index), ADDS)),
            None => Ok(()),
        }
    }

    /// A plan that fails may have begun above. Lines of names have no number to say where they begin.
    fn account_for_above(&self, page: &Page, chosen: &Candidate) -> Reading<()> {
        let lead_in = chosen.lead_in(page);
        if lead_in.iter().any(|term| term.is(Answer)) {
            return Ok(());
        }
        let first_line =
            if chosen.layout == Layout::Lines { 0 } else { chosen.lines.start.saturating_sub(2) };
        let above = &page.terms[page.lines[first_line].start..chosen.terms.start];
        let is_adjacent = |stray: &Stray| stray.terms[0].line + 1 >= page.lines[chosen.lines.start].number;
        match self
            .strays(above)
            .find(|stray| stray.crew.is_some() || chosen.layout == Layout::Lines && is_adjacent(stray))
        {
            Some(stray) => Err(Doubt::about(stray.terms, ADDS)),
            None => Ok(()),
        }
    }

    /// Below a plan that stops short, a sentence must be about time, be a courtesy, or say only where people are.
    fn require_no_sequel(&self, terms: &[Term]) -> Reading<()> {
        let is_harmless = |sentence: &&[Term]| {
            let any = |test: fn(&Term) -> bool| sentence.iter().any(test);
            let is_about_time =
                self.scenario.is_timed() && any(|term| term.kind == Kind::Time || term.is(Pace));
            let is_courtesy = any(|term| term.says(&["hope", "helps", "thanks", "know"]))
                && !any(|term| term.is_name() && term.text != "I");
            let moves = any(|term| {
                term.is_verb() && !term.is(Title)
                    || term.is_any(&[Fetch, More, Pronoun])
                    || term.says(&["then", "next", "finally"])
            });
            let is_statement = any(|term| term.is_any(&[Be, Title, Answer, Pace]))
                || !any(|term| term.kind == Kind::Word || term.is_name());
            !moves && (is_courtesy || is_statement && !any(|term| term.is_unknown()))
                || is_about_time && !sentence[0].says(&["then", "next", "finally"])
        };
        match terms
            .split(|term| term.kind == Kind::Break || term.is_mark(".!?"))
            .find(|sentence| !is_harmless(sentence))
        {
            Some(sentence) => Err(Doubt::about(sentence, ADDS)),
            None => Ok(()),
        }
    }

    /// Trips below a plan must tell it again. If it reaches the goal, they may also pick out a part of it.
    fn account_for_below(&self, terms: &[Term], items: &[Item], fails: bool) -> Reading<()> {
        if let Some(phrase) = self.phrases(terms).find(|phrase| fails && may_go_on(phrase)) {
            return Err(Doubt::about(phrase.terms, ADDS));
        }
        let first_line =
            terms.iter().find(|term| term.kind == Kind::Word || term.is_name()).map(|term| term.line);
        let sentence = terms.split(|term| term.kind == Kind::Break || term.is_mark(".!?")).find(|sentence| {
            sentence.first().is_some_and(|first| Some(first.line) == first_line && first.says(SEQUEL))
        });
        if let Some(sentence) = sentence.filter(|sentence| moves_somebody(sentence)) {
            return Err(Doubt::about(sentence, ADDS));
        }
        let is_cue = |pair: &[Term]| {
            pair[0].is(Answer)
                && (pair[1].is_mark(":,") || pair[1].kind == Kind::Break || pair[1].is_any(&[Be, Title]))
        };
        let cue = terms.windows(2).position(is_cue).unwrap_or(terms.len());
        for (terms, is_answer) in [(&terms[..cue], false), (&terms[cue..], true)] {
            if is_answer {
                self.account_for_closing_answer(terms, items)?;
            }
            let strays: Vec<_> = self.strays(terms).collect();
            let Some(first) = strays.first().filter(|_| !self.tell_again(&strays, items)) else { continue };
            let opening = terms.iter().find(|term| term.kind == Kind::Word || term.is_name());
            let is_at_once =
                opening.is_some_and(|opening| first.terms[0].line <= opening.line + 2 * u32::from(is_answer));
            let is_sequel = opening.is_some_and(|word| word.says(SEQUEL));
            let is_another_answer = is_answer
                && (strays.len() > 2
                    || is_at_once
                        && !first.terms.iter().any(|term| term.is(Others) && first.terms.len() > 6));
            let is_on_line = |term: &&Term| {
                term.line == first.terms[0].line && (term.kind == Kind::Word || term.is_name())
            };
            let words_on_line = |terms: &[Term]| terms.iter().filter(is_on_line).count();
            let is_whole_line = words_on_line(terms) == words_on_line(first.terms);
            if fails || is_another_answer || is_at_once && (is_sequel || is_whole_line) {
                return Err(Doubt::about(first.terms, ADDS));
            }
            self.require_excerpt(&strays, items)?;
        }
        Ok(())
    }

    /// If the sentence "The answer is ..." has names and no time, they must be the plan's own, in its order.
    fn account_for_closing_answer(&self, terms: &[Term], items: &[Item]) -> Reading<()> {
        let sentence =
            terms.split(|term| term.kind == Kind::Break || term.is_mark(".!")).next().unwrap_or_default();
        let is_answer = sentence.iter().take(2).any(|term| term.says(&["answer"]))
            && !sentence.iter().any(|term| term.kind == Kind::Time);
        let named: Vec<_> = self.phrases(sentence).flat_map(|phrase| phrase.people().shares).collect();
        match is_answer
            && !named.is_empty()
            && !named.iter().eq(items.iter().flat_map(|item| &item.clause.crew.shares))
        {
            true => Err(Doubt::about(sentence, ADDS)),
            false => Ok(()),
        }
    }

    fn tell_again(&self, strays: &[Stray], items: &[Item]) -> bool {
        let is_same = |(stray, item): (&Stray, &Item)| {
            stray.crew.as_ref().is_some_and(|crew| self.are_the_same(crew, &item.clause.crew))
        };
        strays.len().is_multiple_of(items.len()) && strays.iter().zip(items.iter().cycle()).all(is_same)
    }

    /// A few of the plan's trips may be picked out in any order. More must follow its order, at most twice through.
    fn require_excerpt(&self, strays: &[Stray], items: &[Item]) -> Reading<()> {
        const FEW: usize = 3;
        let are_few = strays.iter().filter(|stray| stray.crew.is_some()).count() <= FEW;
        let mut rest = items.iter().chain(items);
        for stray in strays {
            let Some(crew) = &stray.crew else { continue };
            let fits = |item: &Item| self.are_among(crew, &item.clause.crew);
            if !(if are_few { items.iter().any(fits) } else { rest.any(fits) }) {
                return Err(Doubt::about(stray.terms, ADDS));
            }
        }
        Ok(())
    }

    fn strays<'t, 'a>(&self, terms: &'t [Term<'a>]) -> impl Iterator<Item = Stray<'t, 'a>> {
        let (mut is_supposed, mut is_concluded) = (false, false);
        self.phrases(terms).filter_map(move |phrase| {
            is_supposed = is_supposed && !phrase.starts_sentence || phrase.has(&[Supposing]);
            is_concluded =
                is_concluded && !phrase.starts_sentence || phrase.says(&["thus", "therefore", "hence"]);
            // "Thus A, B and C cross" sums up.
            let sums_up = is_concluded
                && !phrase.says(&["together"])
                && phrase.people().heads() == self.scenario.people() as u64;
            if is_supposed || sums_up { None } else { self.stray(&phrase) }
        })
    }

    fn stray<'t, 'a>(&self, phrase: &Phrase<'t, 'a>) -> Option<Stray<'t, 'a>> {
        let colon = phrase
            .terms
            .iter()
            .position(|term| term.is_mark(":"))
            .filter(|&colon| phrase.lists.first().is_some_and(|list| colon < list.start));
        let is_bank = colon.is_some_and(|colon| {
            phrase.terms[..colon].iter().any(|term| term.is_place() || term.is_any(&[Stay, Over, Pace]))
        });
        let terms = &phrase.terms[colon.map_or(0, |colon| colon + 1)..];
        if is_bank
            || !self.begins_like_a_trip(terms)
            || phrase.lists.is_empty() && terms.iter().any(Term::is_number)
        {
            return None;
        }
        let crew = self.clause(terms).ok().map(|(clause, _)| clause);
        let has_verb = terms.iter().any(|term| {
            term.is(Go)
                || term.is_any(&[Carry, Send]) && !terms.iter().any(|term| term.is_number() || term.is(Pace))
        });
        // Names alone are a trip only where they begin a line or follow a colon, an arrow or a bracket.
        let is_listed = phrase.starts_sentence
            || colon.is_some()
            || phrase.opener.is_none_or(|opener| opener.text == "[")
            || phrase.is_beside_arrow;
        let is_bare = is_listed && crew.is_some() && !phrase.words().any(|(_, term)| term.is_number());
        (has_verb || is_bare).then(|| Stray { terms, crew: crew.map(|clause| clause.crew) })
    }
}

/// Whether a name is followed at once by a verb of motion, as in "last of all Ida goes back".
fn moves_somebody(sentence: &[Term]) -> bool {
    sentence.windows(2).any(|pair| pair[0].is_name() && pair[1].is(Go))
}

/// Whether a phrase may supply what a plan lacks, as "Repeat for Ann" and "Bob is in the boat too" do.
fn may_go_on(phrase: &Phrase) -> bool {
    phrase.says(&["repeat", "repeating", "same", "likewise", "etc", "continue", "similarly"])
        && !phrase.is_about_time()
        || phrase.terms.iter().any(|term| term.is_mark("…"))
        || !phrase.lists.is_empty()
            && (phrase.is_beside_bar
                || phrase.says(&["boat", "too", "aboard", "along", "also"])
                || phrase.has(&[SecondThought, Fetch]))
}

/// A plan that fails may be the rest of one that the line above it began.
fn require_no_prequel(page: &Page, chosen: &Candidate) -> Reading<()> {
    let lead_in = chosen.lead_in(page);
    let goes_on = |term: &Term| {
        term.says(&[
            "then",
            "next",
            "after",
            "afterwards",
            "once",
            "remaining",
            "rest",
            "continue",
            "continuing",
        ])
    };
    match lead_in.iter().any(goes_on) && !lead_in.iter().any(|term| term.is(Answer)) {
        true => Err(Doubt::about(lead_in, ADDS)),
        false => Ok(()),
    }
}
