//! What stored evidence was found to show. Only here does a verdict come to open with "Verified".

use std::path::Path;

use super::{
    Output, Stance, Status, ToOutput, beans, design, evidence_table, folder, records, river, scenario,
};
use crate::evidence::verify::{Shown, Upper};
use crate::jobs::verify::Checked;
use crate::{Error, Result};

impl ToOutput for Shown {
    fn output(&self) -> Output {
        match self {
            Self::River(certificate) => {
                let mut output = river::certificate(certificate, Stance::Verified);
                records::compare(&mut output, certificate, false);
                output
            }
            Self::Folder(assessment) => {
                let mut output = folder::folder(assessment, Stance::Verified);
                if let Some(witness) = &assessment.witness {
                    let says_maximum = assessment.bound().is_some_and(|bound| bound.is_met_by(witness));
                    records::compare(&mut output, witness, says_maximum);
                }
                output
            }
            Self::Scenario(certificate) => scenario::scenario(certificate, Stance::Verified),
            Self::Design(found) => design::design(found, Stance::Verified),
            Self::Beans(certificate) => {
                let mut output = beans::game(certificate.piles(), certificate.outcome());
                output.verdict.insert_str(0, "Verified. ");
                output
            }
        }
    }
}

impl ToOutput for Checked {
    fn output(&self) -> Output {
        match &self.pieces[..] {
            [(_, only)] => self.piece(only),
            _ => self.summary(),
        }
    }
}

impl Checked {
    fn piece(&self, piece: &Result<Shown>) -> Output {
        let shown = match piece {
            Ok(shown) => shown,
            Err(error) => return error.output(),
        };
        let mut output = shown.output();
        if self.strict && shown.is_only_recorded() {
            output.status = Status::Undecided;
        }
        output
    }

    fn only_recorded(&self) -> usize {
        self.pieces.iter().filter(|(_, piece)| piece.as_ref().is_ok_and(Shown::is_only_recorded)).count()
    }

    fn summary(&self) -> Output {
        let (mut summary, mut results) = (Output::default(), Vec::new());
        for (path, piece) in &self.pieces {
            let mut output = self.piece(piece);
            summary.status = summary.status.max(output.status);
            summary.line(format!("{}: {}", path.display(), output.verdict));
            summary.details.extend(output.details.iter().map(|line| format!("  {line}")));
            output.field("path", path.to_string_lossy());
            results.push(output);
        }
        let (all, recorded) = (results.len(), self.only_recorded());
        let passed = results.iter().filter(|output| output.status == Status::Answered).count();
        summary.verdict = format!("{passed} of {all} pieces of evidence pass.");
        if recorded > 0 {
            summary.verdict +=
                &format!(" In {recorded} of the {all}, the upper bound is recorded, and was not re-checked.");
        }
        summary.field("not_rechecked", recorded);
        summary.field("results", results);
        summary
    }

    /// What they show about the river, as a Markdown table, and the status that goes with it. Designs have a table
    /// of their own, if they are alone.
    ///
    /// # Errors
    /// The failure of the first piece that has one, and [`Error::Input`] for a proof that is not finished.
    pub fn into_table(self) -> Result<(String, Status)> {
        let status =
            if self.strict && self.only_recorded() > 0 { Status::Undecided } else { Status::Answered };
        let (paths, pieces): (Vec<_>, Vec<_>) = self.pieces.into_iter().unzip();
        let mut rows: Vec<(&Path, Shown)> = Vec::new();
        for (path, piece) in paths.iter().zip(pieces) {
            match piece? {
                Shown::Folder(folder) if matches!(folder.upper, Upper::Stopped) => {
                    return Err(Error::Stopped);
                }
                shown => rows.push((path, shown)),
            }
        }
        Ok((evidence_table::table(&rows)?, status))
    }
}
