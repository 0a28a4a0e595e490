//! `tripbound verify`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use tripbound::verify::{self, Verified};
use tripbound::{Evidence, Report, Result};

use crate::flags::{Limits, usage};
use crate::output::{Output, Status, Style};
use crate::render;

/// Check certificates and proof folders from the rules alone, with no solver and no search
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound verify results/people-8-boat-2 --json
  tripbound verify results")]
pub struct Args {
    /// Certificates, proof folders, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print what they show about the river as a Markdown table
    #[arg(long, conflicts_with = "json")]
    table: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let paths: Vec<PathBuf> =
            self.paths.iter().map(|path| verify::find(path)).flatten_ok().try_collect()?;
        let (control, _display) = self.limits.start(None, style);
        let checked = paths.iter().map(|path| (path, verify::verify(path, &control)));
        if self.table {
            let reports = checked.filter_map(|(path, result)| match result {
                Ok(Verified::River(report)) => Some(Ok((path.as_path(), *report))),
                other => other.err().map(Err),
            });
            return table(reports.try_collect()?);
        }
        let mut outputs: Vec<_> =
            checked.map(|(path, result)| (path, result.map(|verified| describe(&verified)))).collect();
        if outputs.len() == 1 {
            return outputs.remove(0).1;
        }
        let mut all = Output::default();
        let mut results = Vec::new();
        for (path, output) in outputs {
            let mut output = output.unwrap_or_else(|error| Output::failure(&error));
            all.status = all.status.max(output.status);
            all.line(format!("{}: {}", path.display(), output.verdict));
            all.details.extend(
                output
                    .details
                    .iter()
                    .filter(|line| !line.starts_with("Hex:"))
                    .map(|line| format!("  {line}")),
            );
            output.field("path", path.to_string_lossy());
            results.push(output);
        }
        let passed = results.iter().filter(|output| output.status == Status::Answered).count();
        all.verdict = format!("{passed} of {} pieces of evidence pass.", results.len());
        all.field("results", results);
        Ok(all)
    }
}

fn describe(verified: &Verified) -> Output {
    let mut output = match verified {
        Verified::River(report) => render::report(report),
        Verified::Beans(certificate) => {
            let mut output = render::game(certificate.piles(), certificate.outcome());
            output.end = Some(certificate.outcome().clone());
            output
        }
        _ => unreachable!("the binary knows every kind of evidence of its own library"),
    };
    if output.status == Status::Answered {
        output.verdict.insert_str(0, "Verified. ");
    }
    output
}

fn table(mut reports: Vec<(&Path, Report)>) -> Result<Output> {
    reports.sort_by_key(|(_, report)| (report.boat, report.people));
    let mut text =
        String::from("| people | boat | trips | is it the maximum? | evidence |\n|--:|--:|--:|---|---|\n");
    for (path, report) in reports {
        let (Some(trips), true) = (report.trips(), report.answered) else {
            return Err(usage(format!(
                "{}: a table needs a crossing and finished evidence; leave this one out",
                path.display()
            )));
        };
        let known = match report
            .refuted
            .filter(|_| report.optimal())
            .map(|refuted| (refuted.evidence, refuted.rechecked))
        {
            None => "unknown: a lower bound".into(),
            Some((Evidence::Enumeration, _)) => {
                format!(
                    "yes, by enumeration; {}",
                    render::count(report.optimal_instances.unwrap_or(0), "tight instance")
                )
            }
            Some((_, true)) => "yes, by a checked LRAT proof".into(),
            Some((_, false)) => "yes, by an LRAT proof too large to keep".into(),
        };
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        text += &format!("| {} | {} | {trips} | {known} | `{name}` |\n", report.people, report.boat);
    }
    Output::raw(|out| out.write_all(text.as_bytes()))
}
