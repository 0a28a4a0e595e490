//! Checking stored evidence: one piece, or all that some folders hold.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::evidence::verify::{self, Shown};
use crate::{Control, Error, Result};

/// How [`run::verify`](crate::run::verify) judges.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Count a bound that is only recorded as undecided.
    pub strict: bool,
}

/// What some pieces of evidence show.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Each certificate or proof folder in turn, with what it shows or why it fails. There is at least one.
    pub pieces: Vec<(PathBuf, Result<Shown>)>,
    pub(crate) strict: bool,
}

/// Checks every certificate and proof folder at or below `paths`, with no solver and no search.
///
/// A certificate is checked from the rules alone, and a SAT proof against a formula that is made again. An
/// enumeration, or a proof that was left out, cannot be checked: the [`Basis`](crate::Basis) of its bound says so.
///
/// ```
/// use tripbound::{Basis, Control, run, verify};
///
/// let checked = run::verify(&["tests/formats/sat-1"], &verify::Options::default(), &Control::default())?;
/// let (_, shown) = &checked.pieces[0];
/// assert_eq!(shown.as_ref().unwrap().bound().unwrap().basis(), Basis::CheckedProof);
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Input`] if a path holds no evidence. If there is just one piece, its own failure too:
/// [`Error::Rejected`] if it is false or damaged, and [`Error::Stopped`] if `control` stops the check.
pub fn verify(paths: &[impl AsRef<Path>], options: &Options, control: &Control) -> Result<Checked> {
    let paths: Vec<PathBuf> =
        paths.iter().map(|path| verify::find(path.as_ref())).flatten_ok().try_collect()?;
    let check = |path: &Path| control.check().and_then(|()| control.in_pool(|| verify::check(path, control)));
    let pieces = match &paths[..] {
        [] => return Err(Error::Input("nothing to verify; give a certificate or a folder".into())),
        [only] => vec![(only.clone(), Ok(check(only)?))],
        _ => paths.iter().map(|path| (path.clone(), check(path))).collect(),
    };
    Ok(Checked { pieces, strict: options.strict })
}
