//! What an exported file says about itself: enough to make its formula again, and a legend for people.

pub(crate) mod design;
pub(crate) mod river;
pub(crate) mod scenario;

const NOT_AS_DESCRIBED: &str = "this is not the formula that its header describes; export it again";
