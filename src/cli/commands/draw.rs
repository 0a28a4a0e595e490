//! `tripbound draw`.

use tripbound::{Result, ToOutput, draw, run};

use crate::cli::flags::{Limits, Out, Size, usage};
use crate::cli::output::{Reply, Style, warn};

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    /// One best plan, trip by trip
    Crossing,
    /// Every reachable state, with the best plans marked
    States,
    /// One shortest plan, folded into a stem and a cycle
    Lollipop,
    /// An A4 page with the rules, a grid and tokens. With --out NAME.svg, NAME-answer.svg gets the answer
    Worksheet,
    /// That answer alone
    Answer,
    /// One HTML file on which to play in a browser. Several puzzles become its levels
    Play,
}

impl From<View> for draw::View {
    fn from(view: View) -> Self {
        match view {
            View::Crossing => Self::Crossing,
            View::States => Self::States,
            View::Lollipop => Self::Lollipop,
            View::Worksheet => Self::Worksheet,
            View::Answer => Self::Answer,
            View::Play => Self::Play,
        }
    }
}

/// Draw a puzzle as SVG, or make a page to play it in a browser, to --out or standard output
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound draw puzzles/wolf-goat-cabbage.toml --out wolf.svg
  tripbound draw puzzles/wolf-goat-cabbage.toml puzzles/island.toml --view play --out play.html
  tripbound draw 2d7adbe9 --view states --out states.svg
  tripbound draw results/people-8-boat-2 --view lollipop --out lollipop.svg
  tripbound draw puzzles/japanese-family.toml --view worksheet --out family.svg")]
pub struct Args {
    /// A hex number; a file of hex, sets, a puzzle, a certificate or the lines of `generate`; a result folder; or -
    /// for standard input
    #[arg(required = true, value_name = "INSTANCE")]
    instances: Vec<String>,
    /// What to draw
    #[arg(long, value_enum, default_value = "crossing")]
    view: View,
    /// Keep the best number of trips off the worksheet, or off the page to play until it is solved
    #[arg(long)]
    hide_best: bool,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let mut options = draw::Options::new(self.view.into());
        options.hide_best = self.hide_best;
        (options.out, options.force) = (self.out.out.clone(), self.out.force);
        if style.json && options.out.is_none() {
            return Err(usage("--json and the picture cannot both go to standard output; give --out"));
        }
        let drawing = self.limits.run(style, |control| {
            let mut puzzles = Vec::new();
            for instance in &self.instances {
                puzzles.extend(draw::read_puzzles(instance, self.size.people, self.size.boat)?);
            }
            puzzles.iter().flat_map(|puzzle| puzzle.warnings()).for_each(|warning| warn(warning));
            run::draw(&puzzles, &options, control)
        })?;
        match options.out {
            Some(_) => Ok(drawing.output().into()),
            None => Reply::raw(|out| out.write_all(drawing.text.as_bytes())),
        }
    }
}
