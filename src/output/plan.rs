//! The verdict on somebody else's plan.

use crate::jobs::scenario::{Cost, Optimum, PlanCheck};

use super::count;
use super::{Output, Status};

pub fn plan_check(check: &PlanCheck) -> Output {
    let mut output = Output::default();
    output.fields_of(check);
    output.field("notes", [""; 0]);
    if let Some((reason, state)) = check.failure() {
        output.status = Status::Rejected;
        let (verdict, when) = match check.failed_trip() {
            Some(trip) => (format!("Trip {trip} is illegal: {reason}."), "Before that trip".into()),
            None => (format!("Not a crossing: {reason}."), format!("After {}", count(check.length, "trip"))),
        };
        output.verdict = verdict;
        output.line(format!("{when}: {}.", check.scenario.describe_state(state)));
    }
    match (check.cost(), check.optimum) {
        (Some(cost), optimum) => output.verdict = legal(check, cost, optimum),
        (None, Optimum::Known { fewest_trips, .. }) => {
            output.line(format!("The puzzle can be done in {}.", count(fewest_trips, "trip")));
        }
        (None, Optimum::NoCrossing) => output.line("The puzzle has no crossing, so no plan can pass."),
        _ => {}
    }
    if let Optimum::Undecided(limit) = check.optimum {
        output.note(format!("The best plans are not known: {limit}."));
    }
    check.notes.iter().for_each(|note| output.note(format!("Note: {note}.")));
    output
}

fn legal(check: &PlanCheck, cost: Cost, optimum: &Optimum) -> String {
    let (trips, is_timed) = (count(cost.trips, "trip"), check.scenario.is_timed());
    let own = if is_timed { format!("{trips} in time {}", cost.time) } else { trips };
    let against_best = match optimum {
        Optimum::Known { best, .. } if cost.time > best.time => {
            format!(", {} more than the least possible, {}", cost.time.above(best.time), best.time)
        }
        Optimum::Known { best, .. } if is_timed && cost.trips > best.trips => {
            format!(", the least possible, though {} can do it as quickly", count(best.trips, "trip"))
        }
        Optimum::Known { best, .. } if cost.trips > best.trips => {
            format!(", {} more than the fewest possible, {}", cost.trips - best.trips, best.trips)
        }
        Optimum::Known { .. } => format!(", the {} possible", if is_timed { "least" } else { "fewest" }),
        _ => String::new(),
    };
    format!("The plan is legal: {own}{against_best}.")
}
