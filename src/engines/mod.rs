//! The fast ways to find things. What they find counts only once the rules or a checker have passed it.
//! The one exception is the pruned search of `lollipop`, which a bound by enumeration trusts.

pub(crate) mod band;
pub(crate) mod bitset;
pub(crate) mod construct;
pub(crate) mod design;
pub(crate) mod gain;
pub(crate) mod generate;
pub(crate) mod lollipop;
pub(crate) mod neighbours;
pub(crate) mod sat;
pub(crate) mod scenario;
pub(crate) mod search;
pub(crate) mod window;
