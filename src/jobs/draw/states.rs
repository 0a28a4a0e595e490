//! The reachable states of either kind of puzzle, and the best ways to each.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::people::People;
use super::state_map::{self, Node};
use super::subject::Subject;
use crate::base::error::past_limit;
use crate::engines::scenario::search::{Extent, Search};
use crate::evidence::{Certificate, scenario_certificate};
use crate::rules::river::State;
use crate::rules::scenario::Place;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::table::Table;
use crate::{Control, Error, Result};

const MAX_STATES: usize = 1200;

/// A picture of every state that the start reaches. Refuses more than 1200 of them.
pub fn states(certificate: &Certificate) -> Result<String> {
    let (river, reachable) = (certificate.river(), certificate.stored.distances.len());
    if reachable > MAX_STATES {
        past_limit!(
            "{reachable} reachable states is past the limit of {MAX_STATES} for a picture; draw the crossing instead"
        );
    }
    let (subject, distances) = (Subject::of_river(certificate), river.distances());
    let people = People::of(&subject);
    let numbers: BTreeMap<State, usize> = distances.iter().map(|(state, _)| state).zip(0..).collect();
    let node = |(state, trips): (State, u32)| Node {
        label: people.list(&subject.company(state.far)),
        trips,
        earlier: river.steps_back(&distances, state).iter().map(|(_, earlier)| numbers[earlier]).collect(),
        ends_best_plan: state == State::goal(river.people()),
    };
    let caption =
        "Rows give the trips and the boat's bank; boxes, who is across. Orange marks the shortest plans.";
    Ok(state_map::draw(&subject, &[caption], &distances.iter().map(node).collect_vec()))
}

/// As [`states`], for a scenario. States that the certificate takes for one another are drawn once.
pub fn scenario_states(certificate: &scenario_certificate::Certificate, control: &Control) -> Result<String> {
    let (scenario, subject) = (certificate.scenario(), Subject::of_scenario(certificate));
    let (moves, people) = (Moves::new(scenario, &certificate.alike, control), People::of(&subject));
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
    let captions = [
        (
            scenario.island().is_none(),
            "Rows give the trips and the boat's bank; boxes, who is across. Orange marks the best plans.",
        ),
        (
            scenario.island().is_some(),
            "Rows give the trips; boxes, who is on the island | across. Orange marks the best plans.",
        ),
        (scenario.island().is_some(), "A dot is the boat. With no dot, it is at the near bank."),
        (scenario.is_timed(), "In brackets is the least time to get there. The trips are those of that way."),
        (
            !certificate.families().is_empty(),
            "States that differ only by exchanging alike people are drawn once.",
        ),
    ];
    let captions =
        captions.into_iter().filter_map(|(applies, caption)| applies.then_some(caption)).collect_vec();
    Ok(state_map::draw(&subject, &captions, &nodes))
}
