//! What is known of the maximum for each size of river, and how. It is read off the project's records and theorems.

use serde::Serialize;

use super::recorded::{Record, Theorem, UpperEvidence};
use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::rules::river::{Boat, counting_bound, is_large_boat, set_pair_bound};

/// As many as a puzzle may have.
const MOST_PEOPLE: usize = 1_000_000;

/// The most people whose every boat is listed.
const MOST_PEOPLE_LISTED: usize = 10_000;

/// Up to here the number of states is at most 2^53, which any reader of JSON keeps whole.
const MOST_PEOPLE_BY_STATES: usize = 52;

/// The sizes to list. The default is every size that `results/` holds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Only this many people: with every boat from 2 seats to one too few, unless `boat` is given.
    pub people: Option<usize>,
    /// Only this boat: for one person too many, and so on up to 16 people or 8 too many, unless `people` is given.
    pub boat: Option<usize>,
}

/// What is known of some sizes. None of it was checked to make this.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// By people, and then by boat.
    pub rows: Vec<Row>,
}

/// What is known of the most trips that an instance of one size can take.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// How many people cross.
    pub people: usize,
    /// The seats in the boat.
    pub boat: usize,
    /// Some instance takes this many trips. `None` if none has a crossing.
    pub lower: Option<u64>,
    /// No instance takes more. `None` if none has a crossing, or if no bound below 2^53 is known.
    pub upper: Option<u64>,
    /// Whether nothing is left open: the two bounds meet, or no instance has a crossing.
    pub settled: bool,
    /// How the lower bound is known.
    pub lower_by: Lower,
    /// How the upper bound is known.
    pub upper_by: Upper,
    /// The folder of the project that holds the witness, and any proof or ledger.
    pub evidence: Option<String>,
    /// The Lean theorem that gives the maximum.
    pub theorem: Option<String>,
}

/// How a lower bound is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lower {
    /// A stored witness of this size.
    Witness,
    /// A Lean theorem.
    Theorem,
    /// A stored witness for fewer people, whose boat leaves as many behind. Adding people and seats keeps its trips.
    LiftedWitness,
    /// The instance that forbids nothing.
    NothingForbidden,
    /// With one seat, whoever crosses must row back.
    NoCrossing,
}

/// How an upper bound is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Upper {
    /// A stored LRAT proof.
    Lrat,
    /// The record of an LRAT proof that was checked, and is too large to store.
    LratLeftOut,
    /// The ledger of an exhaustive enumeration.
    Enumeration,
    /// A Lean theorem.
    Theorem,
    /// [`set_pair_bound`].
    SetPairs,
    /// [`counting_bound`].
    Counting,
    /// A shortest crossing repeats none of the 2^(people + 1) states.
    States,
    /// The boat seats everyone.
    OneTrip,
    /// With one seat, whoever crosses must row back.
    NoCrossing,
    /// No bound below 2^53 is known.
    Unknown,
}

/// Says what is known of the maximum for each size, and how. It needs no file, and checks nothing.
///
/// ```
/// use tripbound::{run, table};
///
/// let mut options = table::Options::default();
/// (options.people, options.boat) = (Some(11), Some(5));
/// let row = &run::table(&options)?.rows[0];
/// assert_eq!((row.upper, row.upper_by, row.settled), (Some(509), table::Upper::SetPairs, false));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Input`](crate::Error::Input) for no people or no seat. [`Error::Limit`](crate::Error::Limit) past a million
/// people or seats, or past 10,000 people with no boat given.
pub fn table(options: &Options) -> Result<Table> {
    if options.people == Some(0) {
        refuse!("a river of 0 people has nobody to cross; give ‹people› of at least 1");
    }
    options.boat.map(Boat::new).transpose()?;
    if options.people.max(options.boat) > Some(MOST_PEOPLE) {
        past_limit!("the table is limited to {MOST_PEOPLE} people and as many seats; give fewer");
    }
    let rows = match (options.people, options.boat) {
        (None, None) => Record::all().map(|record| Row::of(record.people, record.boat)).collect(),
        (Some(people), Some(boat)) => vec![Row::of(people, boat)],
        (Some(people), None) if people > MOST_PEOPLE_LISTED => {
            past_limit!("every boat is listed for at most {MOST_PEOPLE_LISTED} people; give ‹boat› too")
        }
        (Some(people), None) => (2..people.max(3)).map(|boat| Row::of(people, boat)).collect(),
        (None, Some(boat)) => (boat + 1..=16.max(boat + 8)).map(|people| Row::of(people, boat)).collect(),
    };
    Ok(Table { rows })
}

impl Row {
    /// Requires a person and a seat.
    pub(crate) fn of(people: usize, boat: usize) -> Self {
        let (lower, lower_by, record) = lower_bound(people, boat);
        let (upper, upper_by) = upper_bound(people, boat);
        let evidence = record.map(Record::folder);
        let theorem = Theorem::of(people, boat).map(|theorem| format!("River.{}", theorem.name));
        Self { people, boat, lower, upper, settled: lower == upper, lower_by, upper_by, evidence, theorem }
    }
}

/// The greatest lower bound, how it is known, and the stored witness that it rests on.
fn lower_bound(people: usize, boat: usize) -> (Option<u64>, Lower, Option<Record>) {
    if let Some(record) = Record::of(people, boat) {
        return (Some(record.trips.into()), Lower::Witness, Some(record));
    }
    if let Some(theorem) = Theorem::of(people, boat) {
        return (Some(theorem.trips.into()), Lower::Theorem, None);
    }
    if boat >= people {
        return (Some(1), Lower::NothingForbidden, None);
    }
    if boat == 1 {
        return (None, Lower::NoCrossing, None);
    }
    let lifts = |record: &Record| {
        let leaves_as_many = record.people + boat == people + record.boat;
        leaves_as_many && record.people < people && is_large_boat(record.people, record.boat)
    };
    if let Some(record) = Record::all().filter(lifts).max_by_key(|record| record.trips) {
        return (Some(record.trips.into()), Lower::LiftedWitness, Some(record));
    }
    // The last trip takes a full boat, and each round trip before it takes one person fewer.
    let round_trips = (people - boat).div_ceil(boat - 1) as u64;
    (Some(2 * round_trips + 1), Lower::NothingForbidden, None)
}

/// The least upper bound, and how it is known.
fn upper_bound(people: usize, boat: usize) -> (Option<u64>, Upper) {
    if let Some(record) = Record::of(people, boat)
        && let Some(refutation) = record.upper_evidence()
    {
        let how = match refutation {
            UpperEvidence::Proof => Upper::Lrat,
            UpperEvidence::ProofLeftOut => Upper::LratLeftOut,
            UpperEvidence::Enumeration => Upper::Enumeration,
        };
        return (Some(record.trips.into()), how);
    }
    if let Some(theorem) = Theorem::of(people, boat) {
        return (Some(theorem.trips.into()), Upper::Theorem);
    }
    if boat >= people {
        return (Some(1), Upper::OneTrip);
    }
    if boat == 1 {
        return (None, Upper::NoCrossing);
    }
    // Each of these three is below the next wherever both apply, and counting is slow for a large boat.
    if let Some(most) = set_pair_bound(people, boat) {
        return (Some(most), Upper::SetPairs);
    }
    if let Some(most) = counting_bound(people, boat) {
        return (Some(most.into()), Upper::Counting);
    }
    if people <= MOST_PEOPLE_BY_STATES {
        return (Some((2 << people) - 1), Upper::States);
    }
    (None, Upper::Unknown)
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::rules::river::{Instance, River};

    #[test]
    fn every_bound_by_a_theorem_is_above_every_known_maximum_and_witness() {
        let mut large_boats = 0;
        for (people, boat) in iproduct!(2..=13, 2..=13).chain([(14, 2), (15, 2), (16, 2)]) {
            let row = Row::of(people, boat);
            let by_set_pairs = set_pair_bound(people, boat);
            large_boats += usize::from(by_set_pairs.is_some() && row.evidence.is_some());
            for bound in [by_set_pairs, counting_bound(people, boat).map(u64::from)].into_iter().flatten() {
                assert!(row.lower <= row.upper && row.upper <= Some(bound), "{row:?}, {bound}");
            }
        }
        assert!(large_boats >= 38, "{large_boats}");
    }

    #[test]
    fn the_bounds_that_need_no_record_are_those_of_the_plain_search() {
        for (people, boat) in iproduct!(1..=6, 1..=7).chain([(13, 3)]) {
            let row = Row::of(people, boat);
            let open = River::new(Instance::open(people).unwrap(), boat).unwrap().trips().map(u64::from);
            match row.lower_by {
                Lower::NothingForbidden | Lower::NoCrossing => assert_eq!(row.lower, open, "{row:?}"),
                _ => assert!(row.lower >= open, "{row:?}"),
            }
        }
    }
}
