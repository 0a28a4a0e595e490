//! A report on the river: the verdict, the instance and the rungs.

use itertools::Itertools;
use serde_json::json;
use tripbound::{Certificate, Evidence, Refuted, Report};

use super::{SHOWN, count};
use crate::output::{Output, Status};

pub fn report(report: &Report) -> Output {
    let mut output = Output::new(verdict(report));
    output.status = if report.answered { Status::Answered } else { Status::Undecided };
    output.field("people", report.people);
    output.field("boat", report.boat);
    output.field("trips", report.trips());
    if let Some(certificate) = &report.certificate {
        instance(&mut output, certificate);
    }
    output.field("upper_bound", report.upper_bound());
    output.field("evidence", report.refuted.map(|refuted| refuted.evidence.name()));
    output.field("rechecked", report.refuted.is_some_and(|refuted| refuted.rechecked));
    output.field("optimal", report.optimal());
    output.field("refuted", report.refuted.map(|refuted| refuted.trips));
    if let Some(instances) = report.optimal_instances {
        output.line(format!("Tight optimal instances, up to renaming: {instances}"));
        output.field("optimal_instances", instances);
    }
    if let Some(proved) = report.fewest_proved {
        output.line(match proved {
            true => "The list of forbidden splits is a proved minimum: a checked LRAT proof refutes any shorter one.",
            false => "The list of forbidden splits is irreducible, but not proved minimal: a shorter one may exist.",
        });
        output.field("fewest", if proved { "proved" } else { "irreducible" });
    }
    gains(&mut output, report);
    if !report.missing_units.is_empty() {
        let more = if report.missing_units.len() > SHOWN { ", … (--json lists them all)" } else { "" };
        output.line(format!("Missing units: {}{more}", report.missing_units.iter().take(SHOWN).join(", ")));
        output.field("missing", &report.missing_units);
    }
    if let Some(work) = report.work {
        output.field("work", work);
    }
    output.details.extend(report.notes.iter().cloned());
    output.field("notes", &report.notes);
    output
}

fn verdict(report: &Report) -> String {
    let size = format!(
        "{} and a boat for {}",
        if report.people == 1 { "1 person".into() } else { format!("{} people", report.people) },
        report.boat
    );
    let found = match (&report.certificate, report.trips()) {
        (None, _) => format!("For {size}"),
        (Some(_), None) => format!("No crossing exists for this instance of {size}"),
        (Some(_), Some(trips)) => format!("{} for {size}", count(trips, "trip")),
    };
    let designed = report.certificate.as_ref().is_some_and(|certificate| certificate.puzzle().is_some());
    let scope = if designed { " under this puzzle's rules" } else { "" };
    let bound = match report.refuted {
        Some(refuted) if report.optimal() => {
            format!(": the maximum{scope}. {} trips is impossible, {}", refuted.trips, how_known(refuted))
        }
        Some(refuted) if refuted.trips == 1 => {
            format!(": no instance has a crossing{scope}, {}", how_known(refuted))
        }
        Some(refuted) => {
            format!(": {} trips or more is impossible{scope}, {}", refuted.trips, how_known(refuted))
        }
        None if report.certificate.is_none() => ": no bound on all instances".into(),
        None if report.work.is_some() || !report.answered => ": the best found, a lower bound".into(),
        None => String::new(),
    };
    format!("{}{found}{bound}.", if report.answered { "" } else { "Undecided. " })
}

fn how_known(refuted: Refuted) -> &'static str {
    match (refuted.evidence, refuted.rechecked) {
        (Evidence::Lrat, true) => "by a checked LRAT proof",
        (Evidence::Lrat, false) => "by an LRAT proof that was not re-checked",
        (Evidence::Enumeration, _) => "by exhaustive enumeration",
        _ => "on the solver's word (`prove` gives a checked proof)",
    }
}

fn instance(output: &mut Output, certificate: &Certificate) {
    let (instance, cast) = (certificate.river().instance(), certificate.cast());
    let (hex, forbidden) = (instance.to_hex(), instance.forbidden().count());
    if hex.len() <= 512 {
        output.line(format!("Hex: {hex} ({})", count(forbidden, "forbidden split")));
    }
    output.field("hex", hex);
    output.field("forbidden", forbidden);
    if certificate.puzzle().is_some() {
        let everyone: tripbound::river::Group = (0..instance.people()).collect();
        let added: Vec<_> = certificate
            .added()
            .iter()
            .map(|&side| format!("{} | {}", cast.list(everyone ^ side), cast.list(side)))
            .collect();
        if !added.is_empty() {
            output.line(format!("Forbidden on top of the puzzle's rules: {}", count(added.len(), "split")));
            output.details.extend(added.iter().map(|split| format!("  {split}")));
        }
        output.field("added", added);
    }
}

fn gains(output: &mut Output, report: &Report) {
    if report.gains.is_empty() {
        return;
    }
    output.line("  trips  seconds  by");
    for gain in &report.gains {
        output.line(format!(
            "  {:>5}  {:>7.2}  {}: {}",
            gain.trips,
            gain.after.as_secs_f64(),
            gain.by.name(),
            gain.how
        ));
    }
    let rung = |gain: &tripbound::Gain| json!({"trips": gain.trips, "by": gain.by.name(), "how": gain.how, "seconds": gain.after.as_secs_f64()});
    output.field("rungs", report.gains.iter().map(rung).collect::<Vec<_>>());
}
