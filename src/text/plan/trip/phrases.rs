//! Cutting running text into phrases: at marks and conjunctions, but never inside a list of people.

use super::people::People;
use crate::rules::scenario::Place;
use crate::rules::scenario::plan::Heading;
use crate::text::plan::Reader;
use crate::text::plan::words::lexicon::Role::{self, *};
use crate::text::plan::words::lexicon::Roles;
use crate::text::plan::words::terms::{Kind, Term};

pub struct Phrase<'t, 'a> {
    /// The mark or conjunction before it.
    pub opener: Option<&'t Term<'a>>,
    pub terms: &'t [Term<'a>],
    /// Each list of people in it.
    pub lists: Vec<List>,
    pub starts_sentence: bool,
    /// Whether a `|` stands before or after it, as between two banks.
    pub is_beside_bar: bool,
    /// Whether an arrow does.
    pub is_beside_arrow: bool,
    /// The roles of its words outside the lists.
    roles: Roles,
    is_purpose: bool,
}

/// A list of people, and the terms of its phrase that it takes.
pub struct List {
    pub people: People,
    pub start: usize,
    pub end: usize,
}

impl<'a> Phrase<'_, 'a> {
    /// The terms outside its lists, with their positions.
    pub fn words(&self) -> impl Iterator<Item = (usize, &Term<'a>)> {
        let mut lists = self.lists.iter().peekable();
        self.terms.iter().enumerate().filter(move |&(at, _)| {
            while lists.next_if(|list| list.end <= at).is_some() {}
            lists.peek().is_none_or(|list| at < list.start)
        })
    }

    #[inline]
    pub fn has(&self, roles: &[Role]) -> bool {
        self.roles.meet(Roles::of(roles))
    }

    #[inline(always)]
    pub fn says(&self, words: &[&str]) -> bool {
        self.terms.iter().any(|term| term.says(words))
    }

    pub fn has_unknown_word(&self) -> bool {
        self.terms.iter().any(Term::is_unknown)
    }

    pub fn is_about_time(&self) -> bool {
        self.has(&[Pace]) || self.words().any(|(_, term)| term.kind == Kind::Time)
    }

    /// Whether its motion is only foreseen, as in "so that Ann can return" and "to bring the torch back".
    pub fn is_purpose(&self) -> bool {
        self.is_purpose
    }

    /// Everyone whom it names.
    pub fn people(&self) -> People {
        let mut people = People::default();
        self.lists.iter().for_each(|list| people.join(list.people.clone()));
        people
    }

    /// The term before position `at`, passing over articles and opening brackets.
    pub fn before(&self, at: usize) -> Option<&Term<'a>> {
        self.terms[..at].iter().rev().take(4).find(|term| !term.is(Article) && !term.is_mark("("))
    }

    pub fn is_possessive(&self, list: &List) -> bool {
        self.terms.get(list.end).is_some_and(|next| next.says(&["'s"]))
    }

    /// Whether the crew comes to these people, as in "back to Ann", "joining Ann" and "is now with Ann".
    pub fn is_met(&self, list: &List) -> bool {
        self.before(list.start).is_some_and(|word| {
            let is_company =
                || self.terms[..list.start].iter().rev().take(5).any(|term| term.is_any(&[Be, Meet]));
            word.is(Meet) || word.says(&["to", "for"]) || word.is(With) && is_company()
        })
    }

    /// Whether the word of motion at `at` is a noun, as in "the crossing" and "return trip".
    pub fn is_noun(&self, at: usize) -> bool {
        let follows_determiner = self.terms[..at].last().is_some_and(|word| {
            word.is_any(&[Article, Caption]) && !word.says(&["person", "people", "who", "have", "let"])
                || word.says(&["this", "that", "each", "per", "of", "'s", "slow", "quick"])
        });
        let next = self.terms.get(at + 1);
        let is_label = at == 0 && next.is_some_and(|next| next.is_mark(":"));
        follows_determiner
            || is_label
            || next.is_some_and(|next| next.says(&["time", "times", "trip", "trips", "journey", "speed"]))
    }

    /// The places that it names. `None` is a bank that is not known. A word such as "left" is a place only where
    /// nothing else fits.
    pub fn places(&self) -> impl Iterator<Item = Option<Place>> {
        let has_place = self.terms.iter().any(Term::is_place);
        self.words().filter_map(move |(at, term)| {
            let is_label = self.terms.get(at + 1).is_some_and(|next| next.is_mark(":="));
            let leads_list = at == 0 && self.lists.first().is_some_and(|list| list.start == 1);
            match term.kind {
                Kind::Place(place)
                    if term.roles == Roles::NONE || term.roles.has(Opposite) || term.roles.has(Island) =>
                {
                    Some(place)
                }
                Kind::Place(place)
                    if is_label
                        || leads_list
                        || at > 0 && self.terms[at - 1].is_mark("(")
                        || self.before(at).is_some_and(|word| word.is(Preposition)) =>
                {
                    Some(place)
                }
                _ if !is_label || has_place || self.has(&[Pace]) => None,
                _ if term.says(&["L", "remaining", "waiting"]) => Some(Some(Place::Near)),
                _ => term.says(&["R"]).then_some(Some(Place::Far)),
            }
        })
    }

    /// Whether it says that people are still on the near bank, as "waiting to cross" and "not yet crossed" do.
    pub fn is_yet_to_cross(&self) -> bool {
        self.terms.windows(3).any(|words| {
            let waits = words[0].says(&["waiting", "remaining", "yet", "still"]) || words[0].text == "left";
            waits && words[1].says(&["to"]) && words[2].says(&["cross"])
                || words[0].is(Negation) && words[1].says(&["yet"]) && words[2].says(&["crossed"])
        })
    }

    /// If it is about motion, where its verb is, or 0 if it has none.
    pub fn motion(&self) -> Option<usize> {
        // "Have crossed" says where people are.
        let is_state = |term: &Term| {
            term.says(&["crossed"])
                && (self.has(&[Be])
                    || self.says(&["already"])
                    || self.terms.iter().any(|term| term.is_mark(":")))
        };
        let goes = |&(at, term): &(usize, &Term)| {
            term.is_any(&[Go, Send]) && !self.is_noun(at) && !is_state(term) && !self.is_yet_to_cross()
        };
        let is_way = |(at, term): (usize, &Term)| {
            term.is_place() && self.before(at).is_some_and(|word| word.says(&["to", "from"]))
        };
        let has_way =
            self.has(&[Back, Over]) || self.words().any(is_way) || self.is_purpose && !self.lists.is_empty();
        let carries = |&(at, term): &(usize, &Term)| {
            has_way && !self.is_noun(at) && (term.is_any(&[Carry, Fetch]) || term.says(&["get", "gets"]))
        };
        let is_directed = |(at, term): (usize, &Term)| {
            let leads_somewhere =
                || self.terms[at + 1..].iter().take(2).any(|next| next.is_place() || next.is_name());
            matches!(term.kind, Kind::Arrow(_))
                || term.is(Back) && term.is(Go)
                || term.says(&["to"]) && leads_somewhere()
        };
        let verb = self.words().find(goes).or_else(|| self.words().find(carries)).map(|(at, _)| at);
        verb.or(self.words().any(is_directed).then_some(0))
    }
}

fn is_purpose(terms: &[Term]) -> bool {
    let is_verb = |term: &Term| term.is_verb() || term.is(Fetch) || term.says(&["get"]);
    let lead = &terms[..terms.iter().position(is_verb).map_or(terms.len(), |at| at + 1)];
    lead.iter().any(|term| term.is(Modal))
        || matches!(lead, [.., to, verb] if to.says(&["to"]) && is_verb(verb))
        || lead.first().is_some_and(|to| to.says(&["to"])) && lead.get(1).is_some_and(Term::is_unknown)
}

fn ends_sentence(term: &Term) -> bool {
    term.kind == Kind::Break || term.is_mark(".;!")
}

fn is_separator(term: &Term) -> bool {
    ends_sentence(term)
        || term.is_mark(",()-|")
        || term.kind == Kind::Arrow(Heading::Over)
        || term.is(Conjunction)
}

impl Reader {
    /// The phrases of `terms` that are not empty.
    pub(in crate::text::plan) fn phrases<'t, 'a>(
        &self,
        terms: &'t [Term<'a>],
    ) -> impl Iterator<Item = Phrase<'t, 'a>> {
        let mut rest = terms;
        std::iter::from_fn(move || {
            let (separators, after) = rest.split_at(rest.iter().position(|term| !is_separator(term))?);
            let (length, lists) = self.phrase(after);
            let terms;
            (terms, rest) = after.split_at(length);
            let mut phrase = Phrase {
                // "and (back)" is opened by "and".
                opener: separators.iter().find(|term| term.kind == Kind::Word).or(separators.last()),
                terms,
                lists,
                starts_sentence: separators.iter().any(ends_sentence),
                is_beside_bar: separators.iter().chain(rest.iter().take(2)).any(|term| term.is_mark("|")),
                is_beside_arrow: separators
                    .iter()
                    .chain(rest.iter().take(2))
                    .any(|term| matches!(term.kind, Kind::Arrow(_))),
                roles: Roles::NONE,
                is_purpose: is_purpose(terms),
            };
            phrase.roles = phrase
                .words()
                .filter(|(_, term)| term.kind == Kind::Word)
                .map(|(_, term)| term.roles)
                .collect();
            Some(phrase)
        })
    }

    /// The length of the first phrase, and its lists. Requires that `terms` do not start with a separator.
    fn phrase(&self, terms: &[Term]) -> (usize, Vec<List>) {
        /// A longer phrase is cut, so that no check of a phrase takes long.
        const LONGEST: usize = 64;
        let (mut at, mut lists, mut has_place) = (0, Vec::<List>::new(), false);
        for _ in 0..LONGEST {
            let Some(term) = terms.get(at) else { break };
            // "All four (A, B, C, D) are across" and "Left {A, B}" are one phrase each.
            let in_brackets = || {
                let before = &terms[at.checked_sub(1).filter(|_| term.is_mark("("))?];
                let is_led =
                    before.is_place() || before.is_mark(":=") || before.is_any(&[Party, Count, Others]);
                let (people, rest) = self.people(&terms[at + 1..]).filter(|_| is_led)?;
                rest.first()?.is_mark(")").then(|| (people, &rest[1..]))
            };
            if let Some((people, rest)) = self.people(&terms[at..]).or_else(in_brackets) {
                let start = std::mem::replace(&mut at, terms.len() - rest.len());
                // So are "(A, B) are across" and "A, B (far bank)".
                if let [close, next, ..] = rest
                    && start == 0
                    && close.is_mark(")")
                    && next.is_any(&[Be, Preposition, Stay])
                {
                    at += 1;
                }
                lists.push(List { people, start, end: at });
                if let [open, place, close, ..] = rest
                    && open.is_mark("(")
                    && place.is_place()
                    && close.is_mark(")")
                {
                    return (at + 2, lists);
                }
                continue;
            }
            let is_label = terms.get(at + 1).is_some_and(|next| next.is_mark(":"));
            let is_another_bank = term.is_place()
                && has_place
                && (is_label || !lists.is_empty())
                && !terms[at - 1].is_any(&[Article, Preposition]);
            // "The torch is with Ann or Bob" offers no choice of trips.
            let is_choice = term.says(&["or"])
                && at > 0
                && terms[at - 1].is_name()
                && terms[..at].iter().any(|term| term.is(Gear) || term.says(&["than"]));
            if is_separator(term) && !is_choice || is_another_bank {
                break;
            }
            has_place |= term.is_place();
            at += 1;
        }
        (at, lists)
    }
}
