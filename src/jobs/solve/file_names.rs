//! The names of a job's files, where the user gave only a folder.

use std::path::{Path, PathBuf};

use super::Options;
use crate::Result;
use crate::base::files::{self, OutFile};
use crate::evidence::Certificate;

fn stem(people: usize, boat: usize) -> String {
    format!("river-{people}-people-boat-{boat}")
}

/// Where a job keeps its gains until it ends. The number of the process keeps the jobs in one folder apart.
pub(super) fn unfinished(folder: &Path, options: &Options) -> Result<PathBuf> {
    let stem = stem(options.search.people, options.search.boat);
    let numbers = u64::from(std::process::id())..;
    let mut paths = numbers.map(|number| folder.join(format!("{stem}-unfinished-{number}.json")));
    let path = paths.find(|path| !path.exists()).expect("some name is free");
    files::check_writable(&path, false)?;
    Ok(path)
}

/// The first name that is free, or that holds a certificate for the same problem which is no better than `new`.
pub(super) fn finished(folder: &Path, new: &Certificate, fewest_wanted: bool) -> OutFile {
    let mut stem = stem(new.river().people(), new.river().boat());
    match new.trips() {
        Some(trips) => stem += &format!("-{trips}-trips"),
        None => stem += "-no-crossing",
    }
    if new.puzzle().is_some() {
        stem += "-design";
    }
    if fewest_wanted {
        stem += "-fewest";
    }
    let size = |certificate: &Certificate| (certificate.river().people(), certificate.river().boat());
    let splits = |certificate: &Certificate| certificate.river().instance().forbidden().count();
    let is_no_better = |old: Certificate| {
        let is_same_problem = size(&old) == size(new) && old.puzzle() == new.puzzle();
        is_same_problem && old.trips() <= new.trips() && (!fewest_wanted || splits(&old) >= splits(new))
    };
    let numbered = (2..).map(|number| format!("{stem}-{number}.json"));
    let mut paths = [format!("{stem}.json")].into_iter().chain(numbered).map(|name| folder.join(name));
    let path = paths.find(|path| !path.exists() || Certificate::read(path).is_ok_and(is_no_better));
    OutFile::replacing(&path.expect("some name is free"))
}
