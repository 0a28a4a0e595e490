//! `tripbound verify`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use tripbound::render::{self, Stance};
use tripbound::verify::{self, Shown};
use tripbound::{Control, Output, Result, Status, ToOutput, run};

use crate::flags::Limits;
use crate::output::{Reply, Style};

/// Check certificates and proof folders from the rules alone, with no solver and no search
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound verify results/people-8-boat-2 --json
  tripbound verify results/people-6-boat-2 --strict
  tripbound verify results

An enumeration, or a proof that was left out, is only a record: its bound is not re-checked, and the verdict says so.")]
pub struct Args {
    /// Certificates, proof folders, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print what they show about the river as a Markdown table. Designs have one if they are alone
    #[arg(long, conflicts_with = "json")]
    table: bool,
    /// Exit 3 if any bound was not re-checked
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let paths: Vec<PathBuf> =
            self.paths.iter().map(|path| verify::find(path)).flatten_ok().try_collect()?;
        let check = |control: &Control| {
            let check_one = |path: &Path| control.check().and_then(|()| run::verify(path, control));
            Ok(paths.iter().map(|path| (path.as_path(), check_one(path))).collect_vec())
        };
        let mut checked = self.limits.run(style, check)?;
        let recorded = checked.iter().filter(|(_, shown)| shown.as_ref().is_ok_and(is_only_recorded)).count();
        if self.table {
            table(checked)?;
            return Ok(Reply::Written(if self.strict && recorded > 0 {
                Status::Undecided
            } else {
                Status::Answered
            }));
        }
        let mut output = match checked.len() {
            1 => self.describe(&checked.remove(0).1?),
            _ => self.summarise(checked, recorded),
        };
        if self.strict && recorded > 0 {
            output.status = output.status.max(Status::Undecided);
        }
        Ok(output.into())
    }

    fn describe(&self, shown: &Shown) -> Output {
        let mut output = match shown {
            Shown::River(certificate) => render::certificate(certificate, Stance::Verified),
            Shown::Folder(assessment) => render::folder(assessment, Stance::Verified),
            Shown::Scenario(certificate) => render::scenario(certificate, Stance::Verified),
            Shown::Beans(certificate) => {
                let mut output = render::game(certificate.piles(), certificate.outcome());
                output.verdict.insert_str(0, "Verified. ");
                output.end = Some(certificate.outcome().clone());
                output
            }
            Shown::Design(design) => render::design(design, Stance::Verified),
            _ => unreachable!("the binary knows every kind of evidence of its own library"),
        };
        if self.strict && is_only_recorded(shown) {
            output.status = Status::Undecided;
        }
        output
    }

    fn summarise(&self, checked: Vec<(&Path, Result<Shown>)>, recorded: usize) -> Output {
        let (mut all, mut results) = (Output::default(), Vec::new());
        for (path, shown) in checked {
            let mut output = shown.map_or_else(|error| error.output(), |shown| self.describe(&shown));
            all.status = all.status.max(output.status);
            all.line(format!("{}: {}", path.display(), output.verdict));
            all.details.extend(
                output
                    .details
                    .iter()
                    .filter(|line| !line.starts_with("Hex:") && !line.starts_with("The hex "))
                    .map(|line| format!("  {line}")),
            );
            output.field("path", path.to_string_lossy());
            results.push(output);
        }
        let passed = results.iter().filter(|output| output.status == Status::Answered).count();
        all.verdict = format!("{passed} of {} pieces of evidence pass.", results.len());
        if recorded > 0 {
            all.verdict += &format!(
                " In {recorded} of the {}, the upper bound is recorded, and was not re-checked.",
                results.len()
            );
        }
        all.field("not_rechecked", recorded);
        all.field("results", results);
        all
    }
}

fn is_only_recorded(shown: &Shown) -> bool {
    let bound = match shown {
        Shown::Folder(folder) => folder.bound(),
        Shown::Design(design) => design.bound.as_ref(),
        _ => None,
    };
    bound.is_some_and(|bound| !bound.basis().is_checked())
}

fn table(checked: Vec<(&Path, Result<Shown>)>) -> Result<Reply> {
    let whole = |(path, shown): (_, Result<Shown>)| match shown {
        Ok(Shown::Folder(folder)) if matches!(folder.upper, verify::Upper::Stopped) => {
            Err(tripbound::Error::Stopped)
        }
        shown => Ok((path, shown?)),
    };
    let text = render::table(&checked.into_iter().map(whole).collect::<Result<Vec<_>>>()?)?;
    Reply::raw(|out| out.write_all(text.as_bytes()))
}
