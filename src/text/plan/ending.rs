//! How a plan ends, in the puzzle's own words.

use crate::rules::scenario::plan::{End, Misstep, Step};
use crate::rules::scenario::{Cost, Scenario, State};
use crate::text::wording::Breach;

/// How a plan ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every trip is legal, and it ends at the goal.
    Goal(Cost),
    /// Every trip is legal, but it ends elsewhere.
    Short {
        /// Who is not in place.
        reason: String,
        /// Where it ends.
        state: State,
    },
    /// A trip breaks a rule, or the start does.
    Illegal {
        /// The first such trip, counted from 1. `None` if the start breaks a rule and the plan has no trip.
        trip: Option<usize>,
        /// The rule, and who breaks it.
        reason: String,
        /// Who is where before that trip.
        state: State,
    },
}

/// The `end` of `steps` in words, and the number of the rule that they break, if they break one.
pub(crate) fn worded(scenario: &Scenario, steps: &[Step], end: &End) -> (Ending, Option<usize>) {
    let wording = scenario.wording();
    let (index, misstep, state) = match end {
        End::Goal(cost) => return (Ending::Goal(*cost), None),
        End::Short(state) => {
            let reason = format!("the plan stops short of the goal: {}", wording.lacking(state));
            return (Ending::Short { reason, state: state.clone() }, None);
        }
        End::Illegal { index, misstep, state } => (*index, *misstep, state),
    };
    let boat_is_here = format!("{} is {}", wording.the_boat(), wording.at(state.boat()));
    let name = |kind: usize| &scenario.kinds()[kind];
    let of_rule = |breach: Option<Breach>| {
        breach.map(|breach| (breach.reason, breach.rule)).expect("the replay found a breach")
    };
    let (reason, rule) = match misstep {
        Misstep::IllegalStart => of_rule(wording.start_breach()),
        Misstep::IllegalTripTo(to) => of_rule(wording.breach(state, &steps[index].crew, to)),
        Misstep::StartsElsewhere(from) => {
            (format!("it starts from {}, but {boat_is_here}", wording.the_place(from)), None)
        }
        Misstep::WrongWay => (format!("it heads the wrong way: {boat_is_here}"), None),
        Misstep::TooMany(kind) => {
            let (count, all) = (steps[index].crew.0[kind], scenario.everyone.0[kind]);
            (format!("it takes {} {count} times, and the puzzle has {all}", name(kind)), None)
        }
        Misstep::Twice(kind, number) => (format!("it takes {} {number} twice", name(kind)), None),
        Misstep::Away(kind, number) => (format!("{boat_is_here}, and {} {number} is not", name(kind)), None),
    };
    (Ending::Illegal { trip: steps.get(index).map(|_| index + 1), reason, state: state.clone() }, rule)
}
