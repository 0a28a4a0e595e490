//! Fresh puzzles by the thousand, each with its question and its best answer. `docs/generating.md` is the guide.

mod casting;
mod line;
mod options;
mod selection;
mod stream;
#[cfg(test)]
mod tests;
mod themes;

pub use line::Line;
pub use options::{MIN_PEOPLE, Options};
pub use stream::{End, Generator, Summary};
pub use themes::Theme;

use crate::{Control, Result};

/// Makes puzzles one after another, as the iterator that it returns is asked for them.
///
/// No two are the same up to renaming, and each needs every one of its rules. The options decide the lines, whatever
/// the machine and the number of threads. The iterator ends early if `control` stops it or the search finds no
/// more, and [`Generator::summary`] then says which.
///
/// ```
/// use tripbound::generate::{End, Options};
/// use tripbound::{Control, run};
///
/// let mut options = Options::new(6, 3);
/// options.min_trips = Some(13);
/// let mut puzzles = run::generate(&options, &Control::default())?;
/// for line in &mut puzzles {
///     let line = line?;
///     assert!(line.trips >= Some(13) && line.question.contains("<answer>"));
/// }
/// assert_eq!(puzzles.summary().end, Some(End::Complete));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Input`](crate::Error::Input) for options that make no sense, and [`Error::Limit`](crate::Error::Limit)
/// past 12 people or 100 rules. The iterator gives an error only if its threads cannot start.
pub fn generate(options: &Options, control: &Control) -> Result<Generator> {
    Generator::new(options, control)
}
