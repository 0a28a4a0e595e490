//! The best instance that a search, a climb or a replay has found.

use super::river::{self, Answer, Stance};
use super::{Output, ToOutput, records};
use crate::base::error::quoted;
use crate::base::files::Written;
use crate::base::versioned::VERSION;
use crate::evidence::recipe;
use crate::jobs::search::Found;
use crate::jobs::solve::{Fewest, Replayed, Solved};

impl ToOutput for Found {
    fn output(&self) -> Output {
        let is_answered = self.target.is_none_or(|target| self.certificate.trips() >= Some(target));
        let mut output = river::certificate(&self.certificate, stance(is_answered));
        river::gains(&mut output, &self.gains);
        records::compare(&mut output, &self.certificate, false);
        output.field("work", self.work);
        say_where(&mut output, self.written.as_ref());
        output
    }
}

impl ToOutput for Solved {
    fn output(&self) -> Output {
        let has_reached_target = self.certificate.trips() >= self.target;
        if self.fewest_wanted && has_reached_target && self.fewest.is_none() {
            return describe(self, false, Some("The limit came before the forbidden splits were cut down."));
        }
        describe(self, self.target.is_none_or(|target| self.settles(target)), None)
    }
}

impl ToOutput for Replayed {
    fn output(&self) -> Output {
        match self {
            Self::Same(found) => describe(found, true, Some("The replay found the same instance.")),
            Self::Stopped(found) => {
                describe(found, false, Some("The limit came before the replay had finished."))
            }
            Self::Differs { found, version, platform } => {
                let platform = platform.as_deref().map_or("a platform that it does not name".into(), quoted);
                let note = format!(
                    "The replay found another instance. The certificate is from version {} on {platform}, and this is \
                     {VERSION} on {}, which may search differently. `verify` checks its trips with no replay.",
                    quoted(version),
                    recipe::platform()
                );
                describe(found, false, Some(&note))
            }
        }
    }
}

fn stance(is_answered: bool) -> Stance {
    if is_answered { Stance::BestFound } else { Stance::Undecided }
}

fn describe(solved: &Solved, is_answered: bool, note: Option<&str>) -> Output {
    let certificate = &solved.certificate;
    let answer = Answer { bound: solved.bound.as_ref(), ..Answer::of(certificate, stance(is_answered)) };
    let mut output = answer.output();
    if let Some(fewest) = solved.fewest {
        let (name, how) = match fewest {
            Fewest::Proved => ("proved", "a proved minimum: a checked LRAT proof refutes any shorter one"),
            Fewest::Irreducible => {
                ("irreducible", "irreducible, but not proved minimal: a shorter one may exist")
            }
        };
        output.line(format!("The list of forbidden splits is {how}."));
        output.field("fewest", name);
    }
    river::gains(&mut output, &solved.gains);
    output.field("work", solved.work);
    river::unanswered(&mut output, solved.unanswered.as_ref());
    records::compare(&mut output, certificate, false);
    if let Some(note) = note {
        output.note(note);
    }
    // Under a puzzle, the answer has listed the added splits already.
    if solved.fewest_wanted && certificate.puzzle().is_none() {
        let listing = certificate.river().instance().to_sets();
        let sets_below_the_heading = listing.lines().skip(1);
        output.details.extend(sets_below_the_heading.map(|set| format!("  {set}")));
    }
    say_where(&mut output, solved.written.as_ref());
    output
}

fn say_where(output: &mut Output, written: Option<&Written>) {
    if let Some(written) = written {
        output.wrote_file("Certificate", "certificate", written);
    }
}
