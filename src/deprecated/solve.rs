//! The calls that `run::solve` and `run::replay` replace.

use super::report::Report;
use crate::engines::construct;
use crate::jobs::solve::{Fewest, Options, ReplayOptions, Replayed, Solved};
use crate::rules::river::{Instance, River};
use crate::{Certificate, Control, Result};

#[doc(hidden)]
#[deprecated = "use `run::solve`"]
pub fn run(options: &Options, control: &Control) -> Result<Solved> {
    crate::run::solve(options, control)
}

#[doc(hidden)]
#[deprecated = "use `run::solve`"]
pub fn solve(options: &Options, control: &Control) -> Result<Report> {
    Ok(report(run(options, control)?).aiming_at(options.search.target))
}

#[doc(hidden)]
#[deprecated = "use `run::replay`"]
pub fn run_again(certificate: &Certificate, control: &Control) -> Result<Replayed> {
    crate::run::replay(certificate, &ReplayOptions::default(), control)
}

#[doc(hidden)]
#[deprecated = "use `run::replay`"]
pub fn replay(certificate: &Certificate, control: &Control) -> Result<Report> {
    Ok(match run_again(certificate, control)? {
        Replayed::Same(solved) => report(solved).noting("The replay found the same instance."),
        Replayed::Stopped(solved) => report(solved).stopped(),
        Replayed::Differs { found, .. } => {
            report(found).undecided("The replay found another instance, as another version or platform may.")
        }
    })
}

#[doc(hidden)]
#[deprecated = "set `Problem::lift`"]
pub fn lift(river: &River, people: usize) -> Result<Instance> {
    construct::lift(river, people)
}

fn report(solved: Solved) -> Report {
    let fewest_proved = solved.fewest.map(|fewest| fewest == Fewest::Proved);
    let report = Report {
        gains: solved.gains,
        work: Some(solved.work),
        fewest_proved,
        ..Report::of(solved.certificate)
    };
    solved.bound.into_iter().fold(report, Report::refuting)
}
