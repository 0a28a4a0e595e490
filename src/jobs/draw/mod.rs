//! Pictures, as self-contained SVG, and the page to play, as one HTML file.

mod beans;
mod colours;
mod crossing;
mod file_name;
pub(crate) mod growth;
pub(crate) mod job;
mod levels;
mod lollipop;
mod people;
mod play;
mod state_map;
mod states;
mod subject;
mod svg;
mod worksheet;

pub use beans::beans;
pub(super) use file_name::require_svg;
pub use job::{Drawing, Options, Shows, View};
pub use levels::read_puzzles;
pub use play::Level;
