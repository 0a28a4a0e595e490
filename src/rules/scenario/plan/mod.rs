//! A plan that someone else wrote, once it has been read, and what happens when it is carried out.

mod replay;

use super::{Company, Place};
pub(crate) use replay::{End, Misstep};

/// One trip as it was written. It may say more than who goes, and that is checked too.
#[derive(Debug)]
pub(crate) struct Step {
    pub crew: Company,
    /// Members of a kind who are told apart, as in "Lion 2": the kind and the number.
    pub numbered: Vec<(usize, u32)>,
    pub from: Option<Place>,
    pub to: Option<Place>,
    pub heading: Option<Heading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    /// Towards the far bank.
    Over,
    Back,
}
