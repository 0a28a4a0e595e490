//! Turning DRAT into LRAT with drat-trim. Nothing that it writes or says is trusted to pass a proof.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::proof_kind::Kind;
use super::{drat_steps, process};
use crate::base::draft::Scratch;
use crate::base::error::{refuse, reject};
use crate::{Control, Error, Result};

/// A drat-trim that exists.
#[derive(Clone, Debug)]
pub(crate) struct DratTrim(PathBuf);

impl DratTrim {
    pub const HOW_TO_GET: &str = "drat-trim is one C file, at github.com/marijnheule/drat-trim and in CaDiCaL's \
        source under test/cnf. Build it with cc -O2 -o drat-trim drat-trim.c, and put it on the path or give \
        ‹drat_trim› PATH";

    /// The program that is given, which must exist, or else the one on the search path, if there is one.
    pub fn find(given: Option<&Path>) -> Result<Option<Self>> {
        let Some(given) = given else { return Ok(process::find("drat-trim".as_ref()).map(Self)) };
        match process::find(given).or_else(|| process::find(&Path::new(".").join(given))) {
            Some(program) => Ok(Some(Self(program))),
            None => refuse!("{} is no program; {}", given.display(), Self::HOW_TO_GET),
        }
    }

    /// Converts the proof `drat` of the plain DIMACS file `cnf`, and returns the file of LRAT, in `scratch`.
    /// A proof that drat-trim finds false is rejected. If drat-trim itself fails, that is no verdict on it.
    pub fn convert(
        &self,
        cnf: &Path,
        drat: &Path,
        kind: Kind,
        scratch: &Scratch,
        control: &Control,
    ) -> Result<PathBuf> {
        let [steps, lrat] = ["steps.drat", "steps.lrat"].map(|name| scratch.path().join(name));
        drat_steps::copy(drat, kind, &mut File::create(&steps).map_err(Error::io(&steps))?, control)?;
        let mut command = Command::new(&self.0);
        // -C asks for binary, which is half the size. Its own time limit is lifted, since `control` has ours.
        command.args([cnf, &steps]).arg("-L").arg(&lrat).args(["-C", "-w", "-t", "2000000000"]);
        let ended = process::run(command, scratch, control, process::tail)?;
        let says = |status: &str| ended.output.split(['\n', '\r']).any(|line| line.trim() == status);
        if says("s NOT VERIFIED") {
            reject!("the proof fails: drat-trim finds that it does not refute the formula");
        }
        if !lrat.exists() || !says("s VERIFIED") && !ended.status.success() {
            let last = ended.output.trim().lines().last().unwrap_or(&ended.complaint);
            refuse!(
                "{} did not convert the proof ({}: {last:?}); check that it is drat-trim, and has memory enough",
                self.0.display(),
                ended.status
            );
        }
        Ok(lrat)
    }
}
