//! The page to play: one HTML file that holds its style, its scripts and each level's tables, and loads nothing.

mod level;
mod tables;

use itertools::Itertools;

use crate::base::error::past_limit;
use crate::jobs::puzzle::Puzzle;
use crate::rules::scenario::Amount;
use crate::{Control, Result};

pub(super) const MAX_LEVELS: usize = 2000;
const MAX_MEGABYTES: usize = 25;

const PAGE: &str = include_str!("page.html");
const STYLES: [&str; 2] = [include_str!("page.css"), include_str!("scene.css")];
/// Each uses only those before it.
const SCRIPTS: [&str; 5] = [
    include_str!("tables.js"),
    include_str!("game.js"),
    include_str!("words.js"),
    include_str!("scene.js"),
    include_str!("page.js"),
];

/// One puzzle of a page to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its title on the page.
    pub title: String,
    /// The trips of a best plan, or `None` if it has no crossing.
    pub trips: Option<u32>,
    /// The time of that plan, if it has times.
    pub time: Option<Amount>,
    /// Its [difficulty](crate::scenario::Scenario::difficulty) in bits, or `None` if it has no crossing.
    pub difficulty: Option<f64>,
}

/// The page, and its levels in their order there: the easiest first, and those with no crossing last.
pub(super) fn page(puzzles: &[&Puzzle], hide_best: bool, control: &Control) -> Result<(String, Vec<Level>)> {
    if puzzles.len() > MAX_LEVELS {
        past_limit!(
            "{} puzzles is past the limit of {MAX_LEVELS} for one page; make several pages",
            puzzles.len()
        );
    }
    let (mut levels, mut bytes) = (Vec::new(), 0);
    for puzzle in puzzles {
        let (data, level) = level(puzzle, control).map_err(|error| puzzle.name_in(error))?;
        bytes += as_json(&data).len();
        if bytes > MAX_MEGABYTES * 1_000_000 {
            past_limit!(
                "the page is past the limit of {MAX_MEGABYTES} MB; give it fewer puzzles, or smaller ones"
            );
        }
        levels.push((data, level));
    }
    let bits = |level: &Level| level.difficulty.unwrap_or(f64::INFINITY);
    levels.sort_by(|(_, first), (_, second)| bits(first).total_cmp(&bits(second)));
    let (mut data, levels): (Vec<_>, Vec<_>) = levels.into_iter().unzip();

    // If only the levels that have a crossing gave their best, that would give the others away.
    if levels.iter().any(|level| level.trips.is_none()) {
        data.iter_mut()
            .for_each(|level| level.challenge = "Can it be done at all? Hint will tell you.".into());
    } else if hide_best {
        data.iter_mut().for_each(|level| level.challenge.clear());
    }
    let title = if let [only] = &levels[..] { &only.title } else { "River crossings" };
    Ok((html(title, &as_json(&data)), levels))
}

fn level(puzzle: &Puzzle, control: &Control) -> Result<(level::Level, Level)> {
    let scenario = puzzle.scenario()?;
    let data = level::Level::of(&scenario, control)?;
    let level = Level {
        title: data.title.clone(),
        trips: data.best().map(|best| best.trips),
        time: data.best().filter(|_| scenario.is_timed()).map(|best| best.time),
        difficulty: scenario.difficulty(control)?,
    };
    Ok((data, level))
}

/// Only a `<` can end a script element or start a comment in it, and JSON has another way to write that.
fn as_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a level is JSON").replace('<', "\\u003c")
}

fn html(title: &str, tables: &str) -> String {
    let head = format!(
        "<meta name=\"generator\" content=\"tripbound {}\" />\n<title>{}</title>\n<style>\n{}</style>",
        env!("CARGO_PKG_VERSION"),
        html_escape::encode_text(title),
        STYLES.join("\n")
    );
    let scripts =
        SCRIPTS.iter().map(|script| format!("<script>\n\"use strict\";\n{script}</script>")).join("\n");
    let scripts = format!("<script type=\"application/json\" id=\"tables\">{tables}</script>\n{scripts}");
    // The title is escaped, so it cannot hold the second marker.
    PAGE.replacen("<!-- head -->", &head, 1).replacen("<!-- scripts -->", &scripts, 1)
}
