//! What a remark or a column says of a trip, to be checked once it is known where everybody is.

use super::people::People;
use crate::rules::scenario::Place;
use crate::rules::scenario::plan::Heading;

#[derive(Clone, Debug)]
pub struct Claim {
    pub line: u32,
    pub says: Says,
    /// Whether its being false is only a slight doubt.
    pub is_slight: bool,
}

#[derive(Clone, Debug)]
pub enum Says {
    /// These are at the place after the trip, perhaps with others.
    At(Place, People),
    /// These are where the boat lands.
    AtLanding(People),
    /// These are at one place after the trip.
    Together(People),
    /// These and no others are at the place, at the moment that a table's header names if it names one.
    Exactly(Place, People, Option<Moment>),
    From(Place),
    To(Place),
    Heads(Heading),
    /// This trip heads that way, or the next is a trip of its own that does.
    HeadsNowOrNext(Heading),
    /// These go on the next trip.
    GoNext(People),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Before,
    During,
    After,
}
