//! The main job: warm-start by search, raise the bound by SAT, and certify the best instance.

pub use crate::jobs::solve::*;
use crate::{Certificate, Control, Report, Result};

/// [`run`], with its result as a [`Report`].
pub fn solve(options: &Options, control: &Control) -> Result<Report> {
    Ok(report(run(options, control)?).aiming_at(options.search.target))
}

/// [`run_again`], with its result as a [`Report`].
pub fn replay(certificate: &Certificate, control: &Control) -> Result<Report> {
    Ok(match run_again(certificate, control)? {
        Replayed::Same(solved) => report(solved).noting("The replay found the same instance."),
        Replayed::Stopped(solved) => report(solved).stopped(),
    })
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
