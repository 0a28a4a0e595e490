//! A plan as a JSON value: a list of trips, bare or under a key.

use itertools::Itertools;
use serde_json::Value;

use super::Content;
use crate::base::error::quoted;
use crate::rules::scenario::Place;
use crate::text::plan::trip::Item;
use crate::text::plan::trip::clause::Clause;
use crate::text::plan::unread::{Cause, Doubt, Reading, gathered};
use crate::text::plan::words::lexer;
use crate::text::plan::words::lexicon::Role;
use crate::text::plan::words::terms::{Kind, Term};
use crate::text::plan::words::tokens::{Gap, normalised};
use crate::text::plan::words::vocabulary::{Form, Mention};
use crate::text::plan::{MAX_LINE, Reader, no_solution};

const PLAN_KEYS: [&str; 7] = ["plan", "moves", "solution", "steps", "trips", "answer", "final_answer"];
const CREW_KEYS: [&str; 6] = ["crew", "people", "passengers", "who", "boat", "move"];

/// Whether a value in the midst of text is meant as a plan. A flat list of names is one trip, on a line of its own.
pub fn is_plan(value: &Value) -> bool {
    match value {
        Value::Object(entries) => PLAN_KEYS
            .iter()
            .any(|key| entries.get(*key).is_some_and(|plan| plan.is_array() || plan.is_string())),
        Value::Array(trips) => {
            let holds_several = |trip: &str| trip.contains([',', '&', '+']) || trip.contains(" and ");
            trips.iter().any(|trip| {
                trip.is_array()
                    || trip.is_object()
                    || trips.len() > 1 && trip.as_str().is_some_and(holds_several)
            })
        }
        _ => false,
    }
}

/// The text that a value holds as its whole plan, if it holds one.
pub fn text_in(value: &Value) -> Option<&str> {
    let mut plans =
        PLAN_KEYS.iter().filter_map(|key| value.get(key)).filter(|plan| plan.is_array() || plan.is_string());
    value.as_str().or_else(|| plans.next()?.as_str().filter(|_| plans.next().is_none()))
}

impl Reader {
    pub(in crate::text::plan) fn json(&self, value: &Value) -> Reading<Content> {
        if text_in(value).is_some_and(no_solution::is_claimed) {
            return Ok(Content::NoSolution);
        }
        let lists = PLAN_KEYS.iter().filter_map(|key| value.get(key)?.as_array()).dedup().collect_vec();
        let is_denied =
            ["solvable", "possible"].iter().any(|key| value.get(key) == Some(&Value::Bool(false)));
        let has_written_plan = PLAN_KEYS
            .iter()
            .filter_map(|key| value.get(key)?.as_str())
            .any(|text| text.contains([';', '\n', '[']));
        let trips = match (value.as_array(), &lists[..]) {
            (Some(trips), _) => trips,
            _ if is_denied && lists.iter().all(|trips| trips.is_empty()) && text_in(value).is_none() => {
                return Ok(Content::NoSolution);
            }
            _ if is_denied => {
                return Err(Doubt::new(
                    "this JSON has a plan, and says that there is none; keep one of the two",
                ));
            }
            (_, [trips]) if !has_written_plan => trips,
            (_, []) => return Err(Doubt::new("this JSON holds no plan; write a list of trips")),
            (_, _) => {
                return Err(Doubt::new("this JSON may hold different plans; keep the one to check"));
            }
        };
        self.require_length(trips.len())?;
        let is_name =
            |trip: &Value| trip.as_str().is_some_and(|name| self.scenario.names.lookup(name).is_some());
        if (2..=self.scenario.boat()).contains(&trips.len()) && trips.iter().all(is_name) {
            return Err(Doubt::new(
                "this list may be one trip or several; put each trip in brackets of its own",
            ));
        }
        let route = value.get("route").and_then(Value::as_array);
        let read = |(index, trip): (usize, &Value)| match trip {
            Value::String(text) => self
                .written_trip(text, index + 1)
                .map_err(|doubt| Doubt { line: None, ..doubt }.in_trip(index + 1)),
            _ => self.listed_trip(trip, route.and_then(|route| route.get(index)?.as_str()), index + 1),
        };
        gathered(trips.iter().enumerate().map(read)).map(Content::Trips)
    }

    /// A trip that is one string, perhaps with its number.
    fn written_trip(&self, text: &str, number: usize) -> Reading<Item> {
        if let Some(name) = self.scenario.names.lookup(text) {
            return self.item(&[name_term(name, text)]);
        }
        let text = normalised(text);
        let page = self.page(&text)?;
        if page.lines.first().and_then(|line| line.label).is_some_and(|label| label.number as usize != number)
        {
            return Err(Doubt::new("the numbers of the trips skip or repeat; number them 1, 2, 3 and so on"));
        }
        Ok(Item { line: 0, ..self.item(&page.item(0..page.lines.len()))? })
    }

    /// A trip that is a list of names, or an object. `to` is its place, if that is given apart.
    pub(super) fn listed_trip(&self, trip: &Value, to: Option<&str>, number: usize) -> Reading<Item> {
        let read = || {
            let mut parts = Parts::default();
            self.collect(trip, number, &mut parts)?;
            let mut item = Item { is_listed: true, ..self.joined(&parts)? };
            let way = &mut item.clause.way;
            for (said, given) in [(&mut way.from, parts.from), (&mut way.to, parts.to.or(to))] {
                let Some(given) = given.map(|text| self.place(text)).transpose()? else { continue };
                if said.replace(given).is_some_and(|said| said != given) {
                    return Err(Doubt::new("this names two places for one end of the trip; keep one"));
                }
            }
            Ok(item)
        };
        read().map_err(|doubt: Doubt| doubt.in_trip(number))
    }

    fn collect<'a>(&self, trip: &'a Value, number: usize, parts: &mut Parts<'a>) -> Reading<()> {
        match trip {
            Value::String(text) if text.len() > MAX_LINE => {
                return Err(Doubt::new("this is past the limit of 1 MiB for one trip; give one plan"));
            }
            Value::String(text) => parts.crew.push(text.into()),
            Value::Number(position) => parts.crew.push(position.to_string().into()),
            Value::Array(items) if !items.iter().any(Value::is_array) => {
                items.iter().try_for_each(|item| self.collect(item, number, parts))?;
            }
            Value::Object(entries) => {
                for (key, value) in entries {
                    self.collect_entry(key, value, number, parts)?;
                }
            }
            _ => return Err(Doubt::new("this is no crew; write a list of names")),
        }
        Ok(())
    }

    fn collect_entry<'a>(
        &self,
        key: &'a str,
        value: &'a Value,
        number: usize,
        parts: &mut Parts<'a>,
    ) -> Reading<()> {
        match (key.to_lowercase().as_str(), value) {
            (_, Value::Number(count)) if self.scenario.names.lookup(key).is_some() => {
                parts.counted.push((key, count.as_u64()))
            }
            ("from", Value::String(place)) => parts.from = Some(place),
            ("to", Value::String(place)) => parts.to = Some(place),
            ("direction", Value::String(way)) => parts.way = Some(way),
            ("trip" | "step" | "move", Value::Number(given)) => {
                if !given.as_u64().is_some_and(|given| {
                    given == number as u64 || given.checked_add(1) == Some(number as u64)
                }) {
                    return Err(Doubt::new(
                        "the numbers of the trips skip or repeat; number them 1, 2, 3 and so on",
                    ));
                }
            }
            ("time", Value::Number(_)) => {}
            (lower, _) if CREW_KEYS.contains(&lower) => {
                if std::mem::replace(&mut parts.has_crew_key, true) && !self.is_place(value) {
                    return Err(Doubt::new("two keys of this trip may each give its crew; keep `crew`"));
                }
                self.collect(value, number, parts)?;
            }
            (_, Value::Number(count)) => parts.counted.push((key, count.as_u64())),
            _ => {
                return Err(Doubt::new(format!(
                    "unknown key {} in a trip; use `crew` and `to`",
                    quoted(key)
                )));
            }
        }
        Ok(())
    }

    fn is_place(&self, value: &Value) -> bool {
        value.as_str().is_some_and(|text| self.place(text).is_ok())
    }

    /// Reads the parts of a trip as one clause. A string that is exactly a name is that name, whatever else it may be.
    fn joined(&self, parts: &Parts) -> Reading<Item> {
        let (mut terms, mut strangers) = (Vec::new(), Vec::new());
        let written = parts
            .crew
            .iter()
            .map(|text| (&**text, None))
            .chain(parts.counted.iter().map(|&(name, count)| (name, Some(count))));
        let written = written
            .filter(|(text, _)| !text.trim().is_empty())
            .map(|(text, count)| (text, normalised(text), count))
            .collect_vec();
        let way = normalised(parts.way.unwrap_or_default());
        let mut ways = Vec::new();
        lexer::read(&self.vocabulary, &way, 0, &mut ways);
        for (text, plain, count) in &written {
            let mut part = Vec::new();
            match self.scenario.names.lookup(text) {
                Some(name) => part.push(name_term(name, text)),
                None => lexer::read(&self.vocabulary, plain, 0, &mut part),
            }
            let is_way = |term: &Term| {
                term.is_place()
                    || matches!(term.kind, Kind::Arrow(_))
                    || term.is_any(&[Role::Back, Role::Over, Role::Preposition])
            };
            if !part.is_empty() && part.iter().all(is_way) && count.is_none() {
                ways.extend(part);
                continue;
            }
            let is_known = |term: &Term| term.is_name() || term.is_verb() || term.is(Role::Nobody);
            if !part.iter().any(is_known) && text.contains(char::is_alphabetic) {
                strangers.push(text.trim().to_owned());
            }
            if !terms.is_empty() {
                terms.push(Term { text: ",", ..Term::mark(',', 0) });
            }
            let count =
                count.map(|count| count.and_then(|count| u32::try_from(count).ok()).unwrap_or(u32::MAX));
            terms.extend(count.map(|count| Term { kind: Kind::Number(count), ..Term::mark(' ', 0) }));
            terms.extend(part);
        }
        if !strangers.is_empty() {
            return Err(Doubt { line: None, trip: None, cause: Cause::Strangers(strangers) });
        }
        if terms.is_empty() {
            return Ok(Item {
                line: 0,
                clause: Clause::default(),
                claims: Vec::new(),
                slight_doubt: None,
                is_listed: true,
            });
        }
        if !ways.is_empty() {
            ways.push(Term::mark('-', 0));
        }
        ways.extend(terms);
        self.item(&ways)
    }

    fn place(&self, text: &str) -> Reading<Place> {
        let (plain, mut terms) = (normalised(&text[..text.floor_char_boundary(200)]), Vec::new());
        lexer::read(&self.vocabulary, &plain, 0, &mut terms);
        terms.retain(|term| !term.is(Role::Article));
        let english = [("near", Place::Near), ("island", Place::Island), ("far", Place::Far)]
            .into_iter()
            .find(|(word, _)| *word == text);
        match (english, &terms[..]) {
            (Some((_, place)), _) => Ok(place),
            (_, [Term { kind: Kind::Place(Some(place)), roles, .. }]) if !roles.has(Role::Opposite) => {
                Ok(*place)
            }
            _ => Err(Doubt::new(format!("no place {}; use near, far or island", quoted(text)))),
        }
    }
}

fn name_term(name: usize, text: &str) -> Term<'_> {
    let mention = Mention { name: name as u32, form: Form::Own, is_exact: true };
    Term { kind: Kind::Name(mention), text, gap: Gap::Space, ..Term::mark(' ', 0) }
}

/// What the JSON of one trip gives.
#[derive(Default)]
struct Parts<'a> {
    crew: Vec<std::borrow::Cow<'a, str>>,
    /// Names with their counts; `None` for a count that is no whole number.
    counted: Vec<(&'a str, Option<u64>)>,
    has_crew_key: bool,
    way: Option<&'a str>,
    from: Option<&'a str>,
    to: Option<&'a str>,
}
