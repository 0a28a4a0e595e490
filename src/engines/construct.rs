//! Crossings that are written down, with no search: the plainest one, and those lifted from fewer people.

use std::cmp::min_by_key;

use crate::Result;
use crate::base::error::refuse;
use crate::rules::river::{Group, Instance, River, State, is_large_boat};

/// The instance that allows just the splits along `plan`.
fn along(people: usize, plan: &[Group]) -> Instance {
    Instance::allowing(people, State::along(plan).into_iter().map(|state| state.far))
}

/// An instance with as few trips as `open`, which forbids nothing, and far fewer states to score: the first person
/// rows the others over, a boatload at a time. If that cannot be done, `open` itself.
pub(crate) fn plainest(open: &River) -> River {
    let rower = Group::one(0);
    let others = Vec::from_iter(1..open.people());
    if open.boat() == 1 || others.is_empty() {
        return open.clone();
    }
    let loads = others.chunks(open.boat() - 1).map(|load| rower | load.iter().copied().collect());
    // The rower comes back before each load but the first.
    let plan: Vec<_> = loads.flat_map(|load| [rower, load]).skip(1).collect();
    open.with_instance(along(open.people(), &plan))
}

/// A warm start for `people` people from an instance for fewer, as snakes in a box are lifted to a larger box.
///
/// It allows the splits of a shortest crossing of `river`, halfway through which someone fetches each newcomer.
/// It has a crossing, and that is mostly at least as long.
pub(crate) fn lift(river: &River, people: usize) -> Result<Instance> {
    require_more(river, people)?;
    let mut plan = river.plan(&river.distances());
    if plan.is_empty() || river.boat() == 1 {
        refuse!("only a crossing in a boat for 2 or more can be lifted; give an instance that has one");
    }
    // Trips with an even number, from 0, go to the far bank.
    let halfway = plan.len() / 4 * 2;
    let rower = plan[halfway].members().take(1).collect();
    let fetch = |newcomer| [rower, rower | Group::one(newcomer)];
    plan.splice(halfway + 1..halfway + 1, (river.people()..people).flat_map(fetch));
    Ok(along(people, &plan))
}

/// The instance for `people` people, and a boat with one more seat for each newcomer, that takes the trips of `river`.
///
/// The newcomers join the larger side of every allowed split. With a large boat and at least 5 trips, that leaves the
/// folded graph as it is: `docs/bounds.md` has the proof.
pub(crate) fn lift_with_seats(river: &River, people: usize) -> Result<River> {
    require_more(river, people)?;
    if !is_large_boat(river.people(), river.boat()) || river.trips() < Some(5) {
        refuse!(
            "seats can be added only to a crossing of 5 trips or more, in a boat for at least {} of its {} people; \
             give another instance",
            river.people() / 2,
            river.people()
        );
    }
    let smaller_side = |side: Group| min_by_key(side, side.complement(river.people()), |side| side.len());
    let instance = Instance::allowing(people, river.instance.allowed().map(smaller_side));
    River::new(instance, river.boat() + people - river.people())
}

fn require_more(river: &River, people: usize) -> Result<()> {
    Instance::open(people)?;
    if people <= river.people() {
        refuse!("this instance is already for {} people; give ‹people› above that", river.people());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::base::random;

    #[test]
    fn adding_people_and_seats_keeps_the_trips() {
        let mut random = random::stream(1, 0);
        for (people, boat) in [(4, 2), (5, 2), (5, 3), (6, 3), (7, 3), (7, 4)] {
            let mut lifted = 0;
            while lifted < 20 {
                let allowed = Group::all(people).filter(|side| side.is_empty() || random.random_ratio(2, 15));
                let river = River::new(Instance::allowing(people, allowed), boat).unwrap();
                if river.trips() >= Some(5) {
                    lifted += 1;
                    let larger = lift_with_seats(&river, people + 1 + lifted % 3).unwrap();
                    assert_eq!(larger.trips(), river.trips(), "{river:?}");
                }
            }
        }
    }

    #[test]
    fn the_plainest_crossing_is_as_short_as_the_open_river() {
        for (people, boat) in itertools::iproduct!(1..=9, 1..=10) {
            let open = River::new(Instance::open(people).unwrap(), boat).unwrap();
            assert_eq!(plainest(&open).trips(), open.trips(), "{people} people, boat {boat}");
        }
    }
}
