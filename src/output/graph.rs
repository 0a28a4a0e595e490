//! A puzzle's states and trips, as an edge list in names.

use itertools::Itertools;
use serde::Serialize;

use super::{Output, ToOutput, count};
use crate::jobs::graph::Graph;
use crate::rules::scenario::{Amount, Place};

#[derive(Serialize)]
struct Node<'a> {
    near: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    island: Option<Vec<&'a str>>,
    far: Vec<&'a str>,
    boat: Place,
    /// Of a best way from the start.
    trips: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<f64>,
    goal: bool,
}

#[derive(Serialize)]
struct Edge<'a> {
    crew: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<f64>,
}

impl ToOutput for Graph {
    fn output(&self) -> Output {
        let puzzle = &self.scenario;
        let if_timed = |time: Amount| puzzle.is_timed().then(|| time.to_f64());
        let states = self.states.iter().map(|(state, cost)| {
            let at = |place| puzzle.names_in(state.at(place)).collect();
            Node {
                near: at(Place::Near),
                island: puzzle.island().map(|_| at(Place::Island)),
                far: at(Place::Far),
                boat: state.boat(),
                trips: cost.trips,
                time: if_timed(cost.time),
                goal: puzzle.is_goal(state),
            }
        });
        let edges = self.trips.iter().map(|(from, to, crew)| {
            (
                from,
                to,
                Edge { crew: puzzle.names_in(crew).collect(), time: if_timed(puzzle.cost_of(crew).time) },
            )
        });
        let (all_states, all_trips) = (count(self.states.len(), "state"), count(self.trips.len(), "trip"));
        let mut output = Output::new(format!("{all_states} can be reached, with {all_trips} between them."));
        output.field("states", states.collect_vec());
        output.field("edges", edges.collect_vec());
        output
    }
}
