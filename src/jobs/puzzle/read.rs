//! What an INSTANCE argument names: a file, a folder of results, standard input, or a hex number.

use std::path::Path;

use super::Puzzle;
use crate::Result;
use crate::base::error::{quoted, refuse};
use crate::base::files;
use crate::rules::river::Instance;
use crate::text::sets::{DEFAULT_BOAT, joining_warning};

/// Where a folder of results keeps its instance.
const CERTIFICATE_FILE: &str = "certificate.json";

impl Puzzle {
    /// Reads the file or result folder called `argument`, standard input for `-`, or else `argument` itself as a
    /// hex number.
    ///
    /// `people` and `boat`, where given, win over what the text implies. The boat is otherwise for two.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) says where the text is wrong, and [`Error::Io`](crate::Error::Io) that the
    /// file cannot be read.
    pub fn read(argument: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        let path = Path::new(argument);
        if path.is_dir() {
            let inside = path.join(CERTIFICATE_FILE);
            if !inside.is_file() {
                refuse!(
                    "{argument}: this folder has no {CERTIFICATE_FILE}; give a file, or the folder of one result"
                );
            }
            return Self::read_file(&inside, &inside.to_string_lossy(), people, boat);
        }
        if argument == "-" || path.exists() {
            let place = if argument == "-" { "standard input" } else { argument };
            return Self::read_file(path, place, people, boat);
        }
        if argument.contains(['.', '/', '\\']) {
            refuse!(
                "{argument}: no such file; give a file that exists, a hex number, or - for standard input"
            );
        }
        if argument.contains(['{', '[', ',']) {
            return Self::parse(argument, people, boat);
        }
        let instance = Instance::from_hex(argument, people)
            .map_err(|error| error.at(format!("{} is no file, and as hex", quoted(argument))))?;
        let warnings = joining_warning(&argument.trim().lines().collect::<Vec<_>>(), &instance, people);
        Ok(Self::of_instance(instance, boat.unwrap_or(DEFAULT_BOAT))?.warning_of(warnings))
    }

    fn read_file(path: &Path, place: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        let text = files::read_text(path)?;
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let read = if is_toml { Self::from_toml } else { Self::parse };
        let Self { given, warnings, .. } = read(&text, people, boat).map_err(|error| error.at(place))?;
        let warnings = warnings.iter().map(|warning| format!("{place}: {warning}")).collect();
        Ok(Self { given, source: Some(place.into()), warnings })
    }
}
