//! Crossings that are written down, with no search: the plainest one, and one lifted from fewer people.

use crate::Result;
use crate::base::error::refuse;
use crate::rules::river::{Group, Instance, River, State};

/// The instance that allows just the splits along `plan`.
fn along(people: usize, plan: &[Group]) -> Instance {
    Instance::allowing(people, State::along(plan).into_iter().map(|state| state.far))
}

/// An instance with as few trips as `open`, which forbids nothing, and far fewer states to score: the first person
/// rows the others over, a boatload at a time. If that cannot be done, `open` itself.
pub(crate) fn plainest(open: &River) -> River {
    let (rower, others) = (Group::one(0), Vec::from_iter(1..open.people()));
    if open.boat() == 1 || others.is_empty() {
        return open.clone();
    }
    let loads = others.chunks(open.boat() - 1).map(|load| rower | load.iter().copied().collect());
    let plan: Vec<_> = loads.flat_map(|load| [rower, load]).skip(1).collect();
    open.with_instance(along(open.people(), &plan))
}

/// A warm start for `people` people from an instance for fewer, as snakes in a box are lifted to a larger box.
///
/// It allows the splits of a shortest crossing of `river`, halfway through which someone fetches each newcomer.
/// It has a crossing, and that is mostly at least as long.
pub fn lift(river: &River, people: usize) -> Result<Instance> {
    Instance::open(people)?;
    if people <= river.people() {
        refuse!("this instance is already for {} people; give ‹people› above that", river.people());
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plainest_crossing_is_as_short_as_the_open_river() {
        for (people, boat) in itertools::iproduct!(1..=9, 1..=10) {
            let open = River::new(Instance::open(people).unwrap(), boat).unwrap();
            assert_eq!(plainest(&open).trips(), open.trips(), "{people} people, boat {boat}");
        }
    }
}
