//! The reachable states of either kind of puzzle, and the best ways to each.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::people::People;
use super::state_map::{self, Node};
use super::subject::Subject;
use crate::base::error::past_limit;
use crate::engines::scenario::search::{Extent, Search};
use crate::evidence::{Certificate, scenario_certificate};
use crate::jobs::score::Certified;
use crate::rules::river::State;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::table::Table;
use crate::rules::scenario::{Company, Place, Scenario};
use crate::{Control, Error, Result};

const MAX_STATES: usize = 1200;

/// States that the certificate takes for one another are drawn once.
pub(super) fn draw(subject: &Subject, certificate: &Certified, control: &Control) -> Result<String> {
    let (people, mut captions) = (People::of(subject.scenario), captions(subject.scenario));
    let nodes = match certificate {
        Certified::Splits(certificate) => on_splits(certificate, &people)?,
        Certified::General(certificate) => {
            if !certificate.families().is_empty() {
                captions.push("States that differ only by exchanging alike people are drawn once.".into());
            }
            in_general(certificate, &people, control)?
        }
    };
    Ok(state_map::draw(subject, &captions, &nodes))
}

fn captions(scenario: &Scenario) -> Vec<String> {
    let wording = scenario.wording();
    let (boat, [near, island, far]) = (wording.the_boat(), Place::ALL.map(|place| wording.at(place)));
    let mut captions = match scenario.island() {
        None => vec![format!("Rows give the trips and the side that has {boat}; boxes, who is {far}.")],
        Some(_) => vec![
            format!("Rows give the trips; boxes, who is {island} | {far}."),
            format!("A dot is {boat}. With no dot, it is {near}."),
        ],
    };
    if scenario.is_timed() {
        captions.push("In brackets is the least time to get there. The trips are those of that way.".into());
    }
    captions.push("Orange marks the best plans.".into());
    captions
}

fn on_splits(certificate: &Certificate, people: &People) -> Result<Vec<Node>> {
    let (river, reachable) = (certificate.river(), certificate.stored.distances.len());
    if reachable > MAX_STATES {
        past_limit!(
            "{reachable} reachable states is past the limit of {MAX_STATES} for a picture; draw the crossing instead"
        );
    }
    let distances = river.distances();
    let numbers: BTreeMap<State, usize> = distances.iter().map(|(state, _)| state).zip(0..).collect();
    let node = |(state, trips): (State, u32)| Node {
        label: people
            .list(&Company((0..river.people()).map(|person| state.far.has(person).into()).collect())),
        trips,
        earlier: river.steps_back(&distances, state).iter().map(|(_, earlier)| numbers[earlier]).collect(),
        ends_best_plan: state == State::goal(river.people()),
    };
    Ok(distances.iter().map(node).collect())
}

fn in_general(
    certificate: &scenario_certificate::Certificate,
    people: &People,
    control: &Control,
) -> Result<Vec<Node>> {
    let scenario = certificate.scenario();
    let moves = Moves::new(scenario, &certificate.alike, control);
    let search = Search::run(
        scenario,
        &moves,
        Table::new(scenario).limited_to(MAX_STATES),
        Extent::Everything,
        control,
    );
    let Search { mut table, costs, best } = match search {
        Err(Error::Limit(_)) => {
            past_limit!(
                "the states are past the limit of {MAX_STATES} for a picture; draw the crossing instead"
            )
        }
        search => search?,
    };
    let mut nodes = Vec::new();
    for (number, &cost) in costs.iter().enumerate() {
        let (state, mut earlier) = (table.state(number), Vec::new());
        moves.from(&state, |crew, other| {
            earlier
                .extend(table.find(other).filter(|&other| costs[other].plus(scenario.cost_of(crew)) == cost));
            Ok(())
        })?;
        let at = |place| {
            format!("{}{}", people.list(state.at(place)), if place == state.boat() { " •" } else { "" })
        };
        let mut label = if scenario.island().is_some() {
            [Place::Island, Place::Far].map(at).join(" | ")
        } else {
            people.list(state.at(Place::Far))
        };
        if scenario.is_timed() {
            label = format!("{label} ({})", cost.time);
        }
        let ends_best_plan = Some(cost) == best && scenario.is_goal(&state);
        nodes.push(Node {
            label,
            trips: cost.trips,
            earlier: earlier.into_iter().unique().collect(),
            ends_best_plan,
        });
    }
    Ok(nodes)
}
