//! What the project has stored in `results/` and proved in `proof/`. Nothing here is checked when it is quoted:
//! tests hold it against those two folders.

/// The trips of the witness in `results/people-P-boat-B`: for each P, those for each B from 2 on.
const TRIPS: &[(usize, &[u32])] = &[
    (3, &[3, 1, 1]),
    (4, &[5, 3, 1]),
    (5, &[9, 5, 3]),
    (6, &[19, 9, 5, 3]),
    (7, &[37, 17, 9, 5, 3]),
    (8, &[81, 45, 31, 9, 5, 3]),
    (9, &[143, 117, 113, 31, 9, 5, 3]),
    (10, &[291, 195, 185, 123, 31, 9, 5, 3]),
    (11, &[561, 421, 417, 419, 123, 31, 9, 5, 3]),
    (12, &[1097, 713, 709, 703, 425, 123, 31, 9, 5, 3]),
    (13, &[2183]),
    (14, &[4183]),
    (15, &[8053]),
    (16, &[15577]),
];

/// The maximum where the boat leaves k people behind, for k from 1 on, and the fewest people for whom Lean proves it.
const LEAVING: [(u32, usize); 4] = [(3, 3), (5, 4), (9, 6), (31, 8)];

/// One folder of `results/`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub people: usize,
    pub boat: usize,
    /// Those of its witness.
    pub trips: u32,
}

/// How a folder shows that no instance takes more than its witness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UpperEvidence {
    Proof,
    ProofLeftOut,
    Enumeration,
}

impl Record {
    /// By people, and then by boat.
    pub fn all() -> impl Iterator<Item = Self> {
        let of_people = |&(people, trips): &(usize, &'static [u32])| {
            trips.iter().zip(2..).map(move |(&trips, boat)| Self { people, boat, trips })
        };
        TRIPS.iter().flat_map(of_people)
    }

    pub fn of(people: usize, boat: usize) -> Option<Self> {
        Self::all().find(|record| (record.people, record.boat) == (people, boat))
    }

    pub fn folder(self) -> String {
        format!("results/people-{}-boat-{}", self.people, self.boat)
    }

    /// `None` if the folder holds only a witness.
    pub fn upper_evidence(self) -> Option<UpperEvidence> {
        match (self.people, self.boat) {
            (7, 2 | 3) => Some(UpperEvidence::ProofLeftOut),
            (..=7, _) => Some(UpperEvidence::Proof),
            (8, _) | (9, 4..) => Some(UpperEvidence::Enumeration),
            _ => None,
        }
    }
}

/// A theorem of `proof/` that gives the maximum of a size.
#[derive(Clone, Debug)]
pub(crate) struct Theorem {
    /// Within the namespace `River`.
    pub name: String,
    pub trips: u32,
}

impl Theorem {
    /// The theorem for just this size if there is one, and else that for every boat which leaves as many behind.
    pub fn of(people: usize, boat: usize) -> Option<Self> {
        if let (3..=8, 2..=4) | (9, 4) = (people, boat) {
            let trips = Record::of(people, boat)?.trips;
            return Some(Self { name: format!("maximum_{people}_{boat}"), trips });
        }
        let left_behind = people.checked_sub(boat)?;
        let &(trips, fewest_people) = LEAVING.get(left_behind.checked_sub(1)?)?;
        (people >= fewest_people).then(|| Self { name: format!("maximum_leaving_{left_behind}"), trips })
    }
}

/// The maximum for this size, if the project's `results/` holds a refutation of more. This is a record, and checks
/// nothing. [`run::table`](crate::run::table) gives all that is known of a size.
pub fn recorded_maximum(people: usize, boat: usize) -> Option<u32> {
    let record = Record::of(people, boat)?;
    record.upper_evidence().map(|_| record.trips)
}
