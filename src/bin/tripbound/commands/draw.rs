//! `tripbound draw`.

use std::path::{Path, PathBuf};

use tripbound::render::{self, Stance};
use tripbound::{AnyInput, Control, Output, Result, draw, files};

use crate::flags::{Limits, Out, Size, usage};
use crate::output::{Reply, Style};
use crate::picture;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum View {
    /// One shortest plan, trip by trip
    Crossing,
    /// Every reachable state, with the shortest plans marked
    States,
    /// One shortest plan, folded into a stem and a cycle
    Lollipop,
    /// An A4 page with the cast, the rules and an empty grid. With --out NAME.svg, NAME-answer.svg gets the answer
    Worksheet,
    /// That answer alone
    Answer,
}

/// Draw an instance or a puzzle as a self-contained SVG, to --out or standard output
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound draw puzzles/wolf-goat-cabbage.toml --out wolf.svg
  tripbound draw 2d7adbe9 --view states --out states.svg
  tripbound draw results/people-8-boat-2 --view lollipop --out lollipop.svg
  tripbound draw puzzles/japanese-family.toml --view worksheet --out family.svg")]
pub struct Args {
    /// A hex number; a file of hex, sets, a puzzle or a certificate; a result folder; or - for standard input
    instance: String,
    /// What to draw
    #[arg(long, value_enum, default_value = "crossing")]
    view: View,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

/// A picture, and the page that goes beside it.
type Pages = (String, Option<String>);

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        self.out.out.as_deref().into_iter().try_for_each(picture::require_svg)?;
        let out = self.out.file()?;
        if style.json && out.is_none() {
            return Err(usage("--json and the picture cannot both go to standard output; give --out"));
        }
        let answer_path = out.filter(|_| self.view == View::Worksheet).map(beside);
        answer_path.iter().try_for_each(|path| files::check_writable(path, self.out.force))?;
        let ((picture, answer), mut output) = self.limits.run(style, |control| self.draw(control))?;
        let Some(path) = out else { return Reply::raw(|out| out.write_all(picture.as_bytes())) };
        files::write_text(path, &picture)?;
        output.wrote("Picture", "out", path);
        if let Some((path, answer)) = answer_path.zip(answer) {
            files::write_text(&path, &answer)?;
            output.wrote("Answer", "answer", &path);
        }
        Ok(output.into())
    }

    fn draw(&self, control: &Control) -> Result<(Pages, Output)> {
        match self.size.read_any(&self.instance)? {
            AnyInput::Splits(input) => {
                let (certificate, _) = input.score(control)?;
                let pages = match self.view {
                    View::Crossing => (draw::crossing(&certificate)?, None),
                    View::States => (draw::states(&certificate)?, None),
                    View::Lollipop => (draw::lollipop(&certificate)?, None),
                    View::Worksheet | View::Answer => self.pages(draw::worksheet(&certificate)?),
                };
                Ok((pages, render::certificate(&certificate, Stance::Scored)))
            }
            AnyInput::General { scenario, .. } => {
                let certificate = scenario.solve(control)?.certificate;
                let pages = match self.view {
                    View::Crossing => (draw::scenario_crossing(&certificate)?, None),
                    View::States => (draw::scenario_states(&certificate, control)?, None),
                    View::Lollipop => (draw::scenario_lollipop(&certificate)?, None),
                    View::Worksheet | View::Answer => self.pages(draw::scenario_worksheet(&certificate)?),
                };
                Ok((pages, render::scenario(&certificate, Stance::Scored)))
            }
        }
    }

    fn pages(&self, worksheet: draw::Worksheet) -> Pages {
        if self.view == View::Answer {
            (worksheet.answer, None)
        } else {
            (worksheet.sheet, Some(worksheet.answer))
        }
    }
}

/// Where the answer to the worksheet in `path` goes.
fn beside(path: &Path) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push("-answer.svg");
    path.with_file_name(name)
}
