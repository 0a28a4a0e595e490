//! The one call that draws puzzles, with its options and its result.

use std::path::{Path, PathBuf};

use super::play::{self, Level};
use super::subject::Subject;
use super::worksheet::Worksheet;
use super::{crossing, file_name, lollipop, states};
use crate::base::error::refuse;
use crate::base::files::{OutFile, Written};
use crate::jobs::puzzle::Puzzle;
use crate::jobs::score::{self, Certified, Scored};
use crate::rules::puzzle::SplitRules;
use crate::rules::scenario::Scenario;
use crate::{Control, Result};

/// What to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// One best plan, trip by trip.
    #[default]
    Crossing,
    /// Every reachable state, with the best plans marked.
    States,
    /// One shortest plan, folded into a stem and a cycle.
    Lollipop,
    /// An A4 page to work on, and a second with the answer.
    Worksheet,
    /// That answer alone.
    Answer,
    /// An HTML page on which to play. It is the only view that takes several puzzles.
    Play,
}

/// What [`run::draw`](crate::run::draw) draws, and where it puts it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What to draw.
    pub view: View,
    /// Keep the cost of a best plan off the worksheet, or off the page to play until it is solved.
    pub hide_best: bool,
    /// Write it to this file. The answer to a worksheet in `NAME.svg` goes to `NAME-answer.svg`.
    pub out: Option<PathBuf>,
    /// Overwrite those files if they exist.
    pub force: bool,
}

impl Options {
    /// This view, written to no file.
    pub fn new(view: View) -> Self {
        Self { view, ..Self::default() }
    }
}

/// A picture, or a page to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// A self-contained document: HTML for [`View::Play`], and otherwise SVG.
    pub text: String,
    /// For [`View::Worksheet`], the SVG of its answer.
    pub answer: Option<String>,
    /// What it shows.
    pub shows: Shows,
    pub(crate) written: Option<Written>,
    pub(crate) answer_written: Option<Written>,
}

/// What a [`Drawing`] shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shows {
    /// One puzzle, with this score.
    Puzzle(Box<Scored>),
    /// The levels of a page to play, in their order.
    Levels(Vec<Level>),
}

/// Draws one puzzle, or makes a page on which to play any number.
///
/// ```
/// use tripbound::draw::{Options, View};
/// use tripbound::{Control, Puzzle, run};
///
/// let wolf = Puzzle::read("puzzles/wolf-goat-cabbage.toml", None, None)?;
/// let picture = run::draw([&wolf], &Options::new(View::Crossing), &Control::default())?;
/// assert!(picture.text.starts_with("<svg"));
///
/// let island = Puzzle::read("puzzles/island.toml", None, None)?;
/// let page = run::draw([&island, &wolf], &Options::new(View::Play), &Control::default())?;
/// assert!(page.text.starts_with("<!doctype html>"));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit) if the view cannot hold the puzzle, and
/// [`Error::Stopped`](crate::Error::Stopped) if `control` stops the search. [`Error::Input`](crate::Error::Input) if
/// the puzzle has no such view, if a picture is given several puzzles, or if the file exists or its name promises
/// another format. [`Error::Io`](crate::Error::Io) if it cannot be written.
pub fn draw<'a>(
    puzzles: impl IntoIterator<Item = &'a Puzzle>,
    options: &Options,
    control: &Control,
) -> Result<Drawing> {
    let (view, path) = (options.view, options.out.as_deref());
    if options.hide_best && !matches!(view, View::Worksheet | View::Answer | View::Play) {
        refuse!(
            "this picture shows a best plan, so it cannot hide it; give ‹hide_best› with ‹view› worksheet or play"
        );
    }
    if let Some(path) = path {
        if view == View::Play { file_name::require_html(path)? } else { file_name::require_svg(path)? }
    }
    let reserve = |path: &Path| OutFile::reserve(path, options.force);
    let out = path.map(reserve).transpose()?;
    let answer_out = path
        .filter(|_| view == View::Worksheet)
        .map(|path| reserve(&file_name::of_answer(path)))
        .transpose()?;

    let ((text, answer), shows) = match (&Vec::from_iter(puzzles)[..], view) {
        ([], _) => refuse!("there is no puzzle to draw; give at least one"),
        (puzzles, View::Play) => {
            let (page, levels) = play::page(puzzles, options.hide_best, control)?;
            ((page, None), Shows::Levels(levels))
        }
        ([puzzle], _) => {
            let scored = score::score(puzzle, &score::Options::default(), control)?;
            (pictures(puzzle, &scored.certificate, options, control)?, Shows::Puzzle(Box::new(scored)))
        }
        (puzzles, _) => refuse!(
            "a picture shows one puzzle, and these are {}; give one, or use ‹view› play for a page with levels",
            puzzles.len()
        ),
    };
    let written = out.map(|out| out.write_text(&text)).transpose()?;
    let answer_written =
        answer_out.zip(answer.as_ref()).map(|(out, answer)| out.write_text(answer)).transpose()?;
    Ok(Drawing { text, answer, shows, written, answer_written })
}

/// The view of `puzzle`, whose certificate this is, and any answer that goes beside it.
pub(crate) fn pictures(
    puzzle: &Puzzle,
    certificate: &Certified,
    options: &Options,
    control: &Control,
) -> Result<(String, Option<String>)> {
    let scenario = match (certificate, options.view) {
        // Hex can forbid half a million splits, and these views show none of them.
        (Certified::Splits(bare), View::Crossing | View::States | View::Lollipop) if puzzle.is_bare() => {
            Scenario::try_from(&SplitRules::new(&bare.cast(), puzzle.boat()))?
        }
        _ => puzzle.scenario()?,
    };
    let subject = Subject::new(&scenario, certificate);
    let worksheet = || Worksheet::new(&subject, options.hide_best);
    Ok(match options.view {
        View::Crossing => (crossing::draw(&subject)?, None),
        View::States => (states::draw(&subject, certificate, control)?, None),
        View::Lollipop => (lollipop::draw(&subject)?, None),
        View::Worksheet => (worksheet()?.sheet()?, Some(worksheet()?.answer()?)),
        View::Answer => (worksheet()?.answer()?, None),
        View::Play => (play::page(&[puzzle], options.hide_best, control)?.0, None),
    })
}
