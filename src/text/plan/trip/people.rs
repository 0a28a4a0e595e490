//! A list of people, such as "Ann, Bob and two lions".

use itertools::Itertools;

use crate::text::plan::Reader;
use crate::text::plan::words::lexicon::{self, Role, Roles};
use crate::text::plan::words::terms::{Kind, Term};
use crate::text::plan::words::tokens::Gap;
use crate::text::plan::words::vocabulary::{Form, Mention};

/// The most different names in a list.
const MAX_SHARES: usize = 2000;

/// Some of those whom one name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// The number of a kind or a group.
    pub name: usize,
    pub count: u32,
    /// Which member of a kind it is, as in "Lion 2".
    pub number: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct People {
    pub shares: Vec<Share>,
    /// Why the list cannot be a crew, if it has a flaw.
    pub flaw: Option<&'static str>,
    /// Whether a name in it may be an English word.
    pub may_be_english: bool,
    pub repeats_a_name: bool,
    /// Whether it gives people by their positions, as `1 3` does.
    pub by_position: bool,
    pub has_spaces: bool,
    pub has_commas: bool,
    pub has_and: bool,
    /// Whether it ends with a kind that has no count.
    pub ends_uncounted: bool,
    /// Whether it has a kind and a number as `L2` does, which may be meant as a count.
    pub has_terse_number: bool,
}

impl People {
    pub fn heads(&self) -> u64 {
        self.shares.iter().map(|share| u64::from(share.count)).sum()
    }

    /// Adds `share`, to an earlier one of the same name if that has no number.
    pub fn add(&mut self, share: Share) {
        let is_full = self.shares.len() >= MAX_SHARES;
        let earlier = self
            .shares
            .iter_mut()
            .find(|earlier| (earlier.name, earlier.number) == (share.name, share.number));
        self.repeats_a_name |= earlier.is_some();
        match earlier {
            Some(earlier) if share.number.is_none() => {
                earlier.count = earlier.count.saturating_add(share.count)
            }
            _ if is_full => {
                self.flaw = Some(
                    "is past the limit of 2,000 different names in one trip; count the members of a kind",
                )
            }
            _ => self.shares.push(share),
        }
    }

    pub fn join(&mut self, other: Self) {
        other.shares.into_iter().for_each(|share| self.add(share));
        self.repeats_a_name |= other.repeats_a_name;
        self.flaw = self.flaw.or(other.flaw);
        self.may_be_english |= other.may_be_english;
        self.has_spaces |= other.has_spaces;
        self.has_commas |= other.has_commas;
        self.has_and |= other.has_and;
        self.by_position |= other.by_position;
        self.has_terse_number |= other.has_terse_number;
        self.ends_uncounted = other.ends_uncounted;
    }
}

fn count_of(term: &Term) -> Option<u32> {
    match term.kind {
        Kind::Number(number) => Some(number),
        _ if term.is(Role::Count) => lexicon::count(term.text),
        _ => None,
    }
}

fn is_times(term: &Term) -> bool {
    term.is_mark("×") || term.says(&["x"])
}

impl Reader {
    /// The list that `terms` start with, and the terms after it.
    pub(in crate::text::plan) fn people<'t, 'a>(
        &self,
        terms: &'t [Term<'a>],
    ) -> Option<(People, &'t [Term<'a>])> {
        let mut people = People::default();
        let mut rest = self.share(terms, &mut people)?;
        let mut has_run = false;
        loop {
            let last = &terms[terms.len() - rest.len() - 1];
            has_run |= matches!(last.kind, Kind::Name(Mention { form: Form::Letter, .. }));
            let joiners = match rest {
                // Without an earlier comma, ", and" begins a new phrase.
                [comma, and, ..] if comma.is_mark(",") && and.is(Role::Joiner) => {
                    2 * usize::from(people.has_commas)
                }
                [comma, ..] if comma.is_mark(",") && people.has_and && self.is_subject(&rest[1..]) => break,
                [joiner, ..] if joiner.is_joiner() => 1,
                // A spreadsheet puts no space after a separator.
                [separator, next, ..] if separator.is_mark(";") && next.gap == Gap::None => 1,
                _ => 0,
            };
            let Some(after) = self.share(&rest[joiners..], &mut people) else { break };
            let first = &rest[0];
            if joiners > 0 {
                people.has_commas |= first.is_mark(",");
                people.has_and |= !rest[joiners - 1].is_mark(",");
            } else if first.gap == Gap::Space {
                people.has_spaces = true;
                // "Ann may cross" does not take May along, and "a lion" may not take A.
                let is_exact = |term: &Term| matches!(term.kind, Kind::Name(Mention { is_exact: true, .. }));
                people.may_be_english |=
                    is_exact(last) && first.is_name() && !is_exact(first) && !first.is_capitalised();
                if last.text.eq_ignore_ascii_case("a") && first.text.len() > 1 && !first.is_capitalised() {
                    people.flaw =
                        Some("has an \"a\" that may be a name or an article; put a comma after the name");
                }
            }
            rest = after;
        }
        let is_mixed =
            [people.has_spaces, people.has_commas, people.has_and].iter().filter(|&&used| used).count() > 1;
        if has_run && people.has_commas || is_mixed && people.repeats_a_name {
            people.flaw =
                Some("may be one trip or several; write one trip a line, with commas between the names");
        }
        Some((people, rest))
    }

    /// Whether `terms` start with one name that has a verb of its own.
    fn is_subject(&self, terms: &[Term]) -> bool {
        let rest = self.share(terms, &mut People::default()).unwrap_or_default();
        rest.first().is_some_and(|next| next.is_verb() || next.is_any(&[Role::Be, Role::Stay]))
    }

    /// Reads `Goat`, `the goat`, `2 lions`, `two lions`, `Lion x2` or `Lion 2`, and gives the terms after it.
    fn share<'t, 'a>(&self, terms: &'t [Term<'a>], people: &mut People) -> Option<&'t [Term<'a>]> {
        let articles = terms.iter().take(2).take_while(|term| term.is(Role::Article)).count();
        let (mut count, terms) = match &terms[articles..] {
            [count, sign, rest @ ..] if is_times(sign) && count_of(count).is_some() => {
                (count_of(count), rest)
            }
            [count, rest @ ..] if count_of(count).is_some() => (count_of(count), rest),
            [both, rest @ ..]
                if both.says(&["both"]) && rest.first().is_some_and(|next| self.is_plural(next)) =>
            {
                (Some(2), rest)
            }
            terms => (None, terms),
        };
        let (term, mut rest) = terms.split_first()?;
        let Kind::Name(Mention { name, form, .. }) = term.kind else {
            let is_unclear = term.kind == Kind::Unclear;
            if is_unclear {
                people.flaw =
                    Some("holds a name that fits more than one person; write the exact names in a JSON list");
            }
            return is_unclear.then_some(rest);
        };
        let name = name as usize;
        let all = self.scenario.everyone.count(&self.scenario.members[name]);
        let is_group = name >= self.scenario.kinds().len();
        let mut number = None;
        match rest {
            _ if count.is_some() || all == 1 => {}
            [sign, digits @ Term { kind: Kind::Number(_), .. }, after @ ..]
                if is_times(sign) || sign.is_mark(":=") =>
            {
                (count, rest) = (count_of(digits), after);
            }
            [digits @ Term { kind: Kind::Number(_), .. }, after @ ..] if form == Form::Plural => {
                (count, rest) = (count_of(digits), after);
            }
            [Term { kind: Kind::Number(_), .. }, ..] if is_group => return None,
            [digits @ Term { kind: Kind::Number(_), .. }, after @ ..] => {
                (number, rest) = (count_of(digits), after)
            }
            _ => {}
        }
        // "Ann (5 minutes) and Bob" is one list.
        if let [open, time, close, after @ ..] = rest
            && open.is_mark("(")
            && close.is_mark(")")
            && (time.kind == Kind::Time || time.is_number() && all == 1 && self.scenario.is_timed())
        {
            rest = after;
        }
        let heads = count.unwrap_or(if is_group && form != Form::Singular { all } else { 1 });
        let flaw = match count {
            None if form == Form::Plural => {
                Some("does not say how many go; write the number before the name")
            }
            Some(2..) if all == 1 && !self.scenario.has_kinds() => {
                Some("has a count before the name of one person; leave it out")
            }
            Some(u32::MAX) => Some("has a count that is no whole number of people"),
            _ if is_group && heads != all && !self.vocabulary.is_countable(name) => {
                Some("counts members of a group who are not alike; name those who go")
            }
            _ => None,
        };
        people.flaw = people.flaw.or(flaw);
        people.may_be_english |= term.roles != Roles::NONE;
        people.ends_uncounted = all != 1 && count.or(number).is_none();
        people.has_terse_number |= number.is_some() && term.text.len() == 1 && terms[1].gap == Gap::None;
        people.add(Share { name, count: heads, number });
        Some(rest)
    }

    fn is_plural(&self, term: &Term) -> bool {
        let Kind::Name(Mention { name, form, .. }) = term.kind else { return false };
        form == Form::Plural || form == Form::Own && name as usize >= self.scenario.kinds().len()
    }

    pub(in crate::text::plan) fn everyone(&self) -> People {
        let shares =
            self.scenario.everyone.present().map(|(name, count)| Share { name, count, number: None });
        People { shares: shares.collect(), ..People::default() }
    }

    pub(in crate::text::plan) fn is_one_person(&self, name: usize) -> bool {
        self.scenario.everyone.count(&self.scenario.members[name]) == 1
    }

    /// How many of those whom `name` stands for are among `people`.
    pub(in crate::text::plan) fn count_among(&self, name: usize, people: &People) -> u32 {
        let members = &self.scenario.members;
        let is_within = |share: &&Share| {
            share.name == name || members[share.name].iter().all(|kind| members[name].iter().contains(&kind))
        };
        let within =
            people.shares.iter().filter(is_within).fold(0u32, |sum, share| sum.saturating_add(share.count));
        let is_around = |share: &Share| {
            share.count == self.scenario.everyone.count(&members[share.name])
                && (share.name == name
                    || members[name].iter().all(|kind| members[share.name].iter().contains(&kind)))
        };
        match people.shares.iter().any(|share| share.name >= self.scenario.kinds().len() && is_around(share))
        {
            true => self.scenario.everyone.count(&members[name]),
            false => within,
        }
    }

    /// Whether all of `some` are among `people`.
    pub(in crate::text::plan) fn are_among(&self, some: &People, people: &People) -> bool {
        some.shares.iter().all(|share| share.count <= self.count_among(share.name, people))
    }

    pub(in crate::text::plan) fn are_the_same(&self, some: &People, others: &People) -> bool {
        some.heads() == others.heads() && self.are_among(some, others) && self.are_among(others, some)
    }
}
