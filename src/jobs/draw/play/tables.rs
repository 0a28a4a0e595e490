//! All that the page knows of a puzzle's rules: the outcome of every trip that a player can try, and the way on.
//!
//! A state's *attempts* are the crews that can board there, in dictionary order of their counts, each with every
//! place that the boat may head for. `tables.js` lists them in the same order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use serde::ser::{Serialize, SerializeSeq, Serializer};

use crate::base::error::past_limit;
use crate::rules::scenario::rule::Rule;
use crate::rules::scenario::table::Table;
use crate::rules::scenario::{Amount, Company, Cost, Fault, Place, Scenario, State};
use crate::text::wording::Wording;
use crate::{Control, Result};

const MAX_STATES: usize = 100_000;
const MAX_CREWS: usize = 20_000;
const MAX_ATTEMPTS: usize = 5_000_000;
/// Keys and outcomes are written with the digits 0 to 9 and a to z.
const RADIX: u32 = 36;
const LEGAL: u32 = 0;

#[derive(serde::Serialize)]
pub(super) struct Tables {
    /// The rule that the start breaks. No trip is legal then.
    false_start: Option<Reason>,
    /// Every crew that can board somewhere, in order, and with times what each takes.
    crews: Vec<Company>,
    times: Vec<Amount>,
    /// An outcome is 0 for a legal trip, and otherwise counts these from 1. It is written with so many `digits`.
    reasons: Vec<Reason>,
    digits: usize,
    /// Each state that the start reaches, by its [`key`].
    states: BTreeMap<String, Row>,
    /// The cost of a best plan.
    #[serde(skip)]
    pub best: Option<Cost>,
}

/// A broken rule, by its number on the page.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
struct Reason {
    rule: usize,
    /// `None` for the boat.
    place: Option<Place>,
}

/// It is written as a list, to keep the page small: the outcomes, the hint, the trips and any time.
struct Row {
    /// One for each attempt.
    outcomes: String,
    /// The attempt that starts a best plan from here. It means nothing at the goal.
    hint: u32,
    /// The cost of that plan.
    distance: Option<Cost>,
}

/// The states that the start reaches, by their numbers in `table`, with all their attempts tried.
struct Graph<'a> {
    scenario: &'a Scenario,
    wording: &'a Wording<'a>,
    table: Table,
    outcomes: Vec<Vec<u32>>,
    edges: Vec<Vec<Edge>>,
    /// Each crew with its index in `costs`.
    crews: BTreeMap<Company, u32>,
    costs: Vec<Cost>,
    reasons: Vec<Reason>,
    codes: FxHashMap<Reason, u32>,
    attempts: usize,
}

/// A legal trip.
struct Edge {
    attempt: u32,
    crew: u32,
    next: u32,
}

impl Tables {
    pub fn of(scenario: &Scenario, wording: &Wording, control: &Control) -> Result<Self> {
        let (mut graph, start) = (Graph::new(scenario, wording), scenario.start());
        graph.table.insert(&start)?;
        let false_start = scenario.broken_in(&start).map(|(place, rule)| graph.reason(rule, Some(place)));
        let mut states = BTreeMap::new();
        if false_start.is_some() {
            states.insert(key(scenario, &start), Row { outcomes: String::new(), hint: 0, distance: None });
        }
        while false_start.is_none() && graph.edges.len() < graph.table.len() {
            control.check()?;
            graph.try_next_state()?;
        }

        let digits = graph.reasons.len().max(1).ilog(RADIX as usize) as usize + 1;
        let distances = graph.distances();
        for (number, (outcomes, edges)) in graph.outcomes.iter().zip(&graph.edges).enumerate() {
            let through = |edge: &Edge| Some(distances[edge.next as usize]?.plus(graph.cost(edge)));
            let hint = edges.iter().find(|edge| through(edge) == distances[number]);
            let row = Row {
                outcomes: outcomes.iter().flat_map(|&outcome| in_digits(outcome, digits)).collect(),
                hint: hint.map_or(0, |edge| edge.attempt),
                distance: distances[number],
            };
            states.insert(key(scenario, &graph.table.state(number)), row);
        }
        let crews = Vec::from_iter(graph.crews.into_keys());
        let times =
            crews.iter().filter(|_| scenario.is_timed()).map(|crew| scenario.cost_of(crew).time).collect();
        let best = distances.first().copied().flatten();
        Ok(Self { false_start, crews, times, reasons: graph.reasons, digits, states, best })
    }
}

impl<'a> Graph<'a> {
    fn new(scenario: &'a Scenario, wording: &'a Wording<'a>) -> Self {
        let (outcomes, edges, crews, costs, reasons, codes) = Default::default();
        let table = Table::new(scenario);
        Self { scenario, wording, table, outcomes, edges, crews, costs, reasons, codes, attempts: 0 }
    }

    /// Tries every attempt of the first state that has had none tried.
    fn try_next_state(&mut self) -> Result<()> {
        let (scenario, state) = (self.scenario, self.table.state(self.edges.len()));
        let (mut outcomes, mut edges) = (Vec::new(), Vec::new());
        let mut crew = Company::nobody(scenario.kinds().len());
        while advance(&mut crew, state.at(state.boat()), scenario.boat()) {
            let index = self.index_of(&crew);
            for &to in scenario.passages(state.boat()) {
                let outcome = match scenario.after(&state, &crew, to) {
                    Ok(next) => {
                        let next = self.table.insert(&next)? as u32;
                        edges.push(Edge { attempt: outcomes.len() as u32, crew: index, next });
                        LEGAL
                    }
                    Err(Fault::Aboard(rule)) => self.code(self.reason(rule, None)),
                    Err(Fault::OnLand(place, rule)) => self.code(self.reason(rule, Some(place))),
                    Err(_) => panic!("an attempt has a passage, and a crew that is at hand and fits"),
                };
                outcomes.push(outcome);
                self.attempts += 1;
            }
            self.require_limits()?;
        }
        self.outcomes.push(outcomes);
        self.edges.push(edges);
        Ok(())
    }

    fn require_limits(&self) -> Result<()> {
        for (count, limit, what) in [
            (self.table.len(), MAX_STATES, "reachable states"),
            (self.crews.len(), MAX_CREWS, "different crews"),
            (self.attempts, MAX_ATTEMPTS, "trips that a player can try"),
        ] {
            if count > limit {
                past_limit!(
                    "this puzzle is past the limit of {limit} {what} for a page to play; use fewer people or seats, \
                     or make more of them one kind"
                );
            }
        }
        Ok(())
    }

    fn index_of(&mut self, crew: &Company) -> u32 {
        if let Some(&index) = self.crews.get(crew) {
            return index;
        }
        let index = self.costs.len() as u32;
        self.crews.insert(crew.clone(), index);
        self.costs.push(self.scenario.cost_of(crew));
        index
    }

    fn cost(&self, edge: &Edge) -> Cost {
        self.costs[edge.crew as usize]
    }

    fn reason(&self, rule: &Rule, place: Option<Place>) -> Reason {
        Reason { rule: self.wording.number(self.wording.index_of(rule)), place }
    }

    fn code(&mut self, reason: Reason) -> u32 {
        *self.codes.entry(reason).or_insert_with(|| {
            self.reasons.push(reason);
            self.reasons.len() as u32
        })
    }

    /// The least cost from each state to the goal. Every trip can be rowed back at the same cost, so this is
    /// Dijkstra's search outward from the states of the goal.
    fn distances(&self) -> Vec<Option<Cost>> {
        let mut distances = vec![None; self.edges.len()];
        let mut queue = BinaryHeap::new();
        for (number, distance) in distances.iter_mut().enumerate() {
            if self.scenario.is_goal(&self.table.state(number)) {
                *distance = Some(Cost::default());
                queue.push(Reverse((Cost::default(), number)));
            }
        }
        while let Some(Reverse((cost, number))) = queue.pop() {
            if distances[number] != Some(cost) {
                continue;
            }
            for edge in &self.edges[number] {
                let (next, cost) = (edge.next as usize, cost.plus(self.cost(edge)));
                if distances[next].is_none_or(|known| cost < known) {
                    distances[next] = Some(cost);
                    queue.push(Reverse((cost, next)));
                }
            }
        }
        distances
    }
}

/// Makes `crew` the next in dictionary order that is among `waiting` and fits in `seats`. False after the last.
fn advance(crew: &mut Company, waiting: &Company, seats: usize) -> bool {
    let mut aboard = crew.len();
    for (count, &at_hand) in crew.0.iter_mut().zip(waiting.counts()).rev() {
        if *count < at_hand && aboard < seats {
            *count += 1;
            return true;
        }
        aboard -= *count as usize;
        *count = 0;
    }
    false
}

/// A state as one number. Its digits are the counts beyond the near bank, and then the boat's place.
fn key(scenario: &Scenario, state: &State) -> String {
    let (places, mut key) = (scenario.places(), BigUint::ZERO);
    for &place in &places[1..] {
        for (&count, &all) in state.at(place).counts().iter().zip(scenario.everyone().counts()) {
            key = key * (all + 1) + count;
        }
    }
    let boat = places.iter().filter(|&&place| place < state.boat()).count();
    (key * places.len() + boat).to_str_radix(RADIX)
}

fn in_digits(number: u32, digits: usize) -> impl Iterator<Item = char> {
    (0..digits as u32)
        .rev()
        .filter_map(move |place| char::from_digit(number / RADIX.pow(place) % RADIX, RADIX))
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(&self.outcomes)?;
        if let Some(Cost { trips, time }) = self.distance {
            list.serialize_element(&self.hint)?;
            list.serialize_element(&trips)?;
            if time != Amount::ZERO {
                list.serialize_element(&time)?;
            }
        }
        list.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::scenario::alike::Alike;
    use crate::rules::scenario::moves::Moves;

    /// Distances are right if they are 0 at the goal, and elsewhere the least over the legal trips.
    #[test]
    fn rows_agree_with_the_moves_that_the_solver_uses() {
        let control = Control::default();
        let files = std::fs::read_dir("puzzles").unwrap().map(|entry| entry.unwrap().path());
        for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "toml")) {
            let scenario = Scenario::from_toml(&std::fs::read_to_string(&file).unwrap()).unwrap();
            let (tables, nobody_alike) =
                (Tables::of(&scenario, &scenario.wording(), &control).unwrap(), Alike::default());
            let row = |state: &State| &tables.states[&key(&scenario, state)];
            let (moves, mut seen) = (Moves::new(&scenario, &nobody_alike, &control), Table::new(&scenario));
            seen.insert(&scenario.start()).unwrap();
            for number in 0..tables.states.len() {
                let (state, mut ways) = (seen.state(number), Vec::new());
                let visit = |crew: &Company, next: &State| {
                    ways.push(row(next).distance.unwrap().plus(scenario.cost_of(crew)));
                    seen.insert(next).map(drop)
                };
                moves.from(&state, visit).unwrap();
                let outcomes = row(&state).outcomes.as_bytes().chunks(tables.digits);
                let legal = outcomes.filter(|outcome| outcome.iter().all(|&digit| digit == b'0'));
                assert_eq!(legal.count(), ways.len(), "{file:?}");
                let least =
                    if scenario.is_goal(&state) { Some(Cost::default()) } else { ways.into_iter().min() };
                assert_eq!(row(&state).distance, least, "{file:?}");
            }
            assert_eq!(seen.len(), tables.states.len(), "{file:?}");
        }
    }
}
