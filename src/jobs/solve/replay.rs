//! Finding a certificate's instance again, from the recipe that it records.

use std::path::PathBuf;

use super::stages::{self, LADDER, Ladder, Stages};
use super::{Options, Solved};
use crate::base::error::{quoted, refuse, reject};
use crate::base::files::OutFile;
use crate::base::versioned::VERSION;
use crate::engines::sat::SolverCommand;
use crate::evidence::Certificate;
use crate::evidence::recipe::{self, Recipe, WindowRecipe};
use crate::jobs::search;
use crate::rules::river::Instance;
use crate::{Control, Result};

/// What [`run::replay`](crate::run::replay) does besides. The default is nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// Write the certificate of what the replay finds to this file.
    pub out: Option<PathBuf>,
    /// Overwrite that file if it exists.
    pub force: bool,
}

/// How a replay ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Replayed {
    /// It found the same instance.
    Same(Solved),
    /// A limit came first.
    Stopped(Solved),
    /// It found another instance, but the certificate is not known to be from this version and platform. The beams
    /// rank by logarithms, which platforms may round differently, so this says nothing against the recipe.
    #[non_exhaustive]
    Differs {
        /// What the replay found.
        found: Solved,
        /// The version that wrote the certificate.
        version: String,
        /// The platform on which it did, if it recorded that.
        platform: Option<String>,
    },
}

/// Finds the instance of `certificate` again, from the seed, solver, start and work that it records.
///
/// ```
/// use tripbound::{Control, run, solve};
///
/// let control = Control::default();
/// let solved = run::solve(&solve::Options::new(5, 2), &control)?;
/// let replayed = run::replay(&solved.certificate, &solve::ReplayOptions::default(), &control)?;
/// assert!(matches!(replayed, solve::Replayed::Same(_)));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Rejected`](crate::Error::Rejected) if it finds another instance, on the version and the platform that the
/// certificate names. [`Error::Input`](crate::Error::Input) if there is no recipe, or one that names an outside solver
/// or a newer method. [`Error::Io`](crate::Error::Io) if the new certificate cannot be written.
pub fn replay(certificate: &Certificate, options: &ReplayOptions, control: &Control) -> Result<Replayed> {
    let out = OutFile::reserve_any(options.out.as_deref(), options.force)?;
    let Some(recipe) = &certificate.stored.found_by else {
        refuse!(
            "this certificate was not written by `solve` or `search`, so there is nothing to replay; use `verify`"
        );
    };
    let mut found = stages::run(&options_of(certificate, recipe)?, &stages_of(recipe), None, control)?;
    let is_same = found.certificate.river() == certificate.river();
    let was_stopped = control.stopped();
    let (version, platform) = (certificate.stored.version.clone(), recipe.platform.clone());
    if !is_same && !was_stopped && version == VERSION && platform == Some(recipe::platform()) {
        reject!(
            "the replay found another instance, on the version and the platform that the certificate names: \
             its recipe is false; `verify` checks its trips without that"
        );
    }
    if let Some(out) = out {
        found.written = Some(out.write(|path| found.certificate.write(path))?);
    }
    Ok(if is_same {
        Replayed::Same(found)
    } else if was_stopped {
        Replayed::Stopped(found)
    } else {
        Replayed::Differs { found, version, platform }
    })
}

fn stages_of(recipe: &Recipe) -> Stages {
    let ladder = match &recipe.windows {
        Some(windows) => Ladder::Windows { most_turns: Some(windows.turns) },
        None if recipe.sat_calls > 0 => Ladder::First { calls: recipe.sat_calls },
        None => Ladder::Windows { most_turns: Some(0) },
    };
    Stages {
        // The search's own recipe has just the work that it needs.
        search_share: recipe.search.is_some().then_some(1.0),
        ladder,
        work: None,
        fewest_target: recipe.fewest.map(|fewest| fewest.target),
        fewest_rounds: recipe.fewest.map(|fewest| fewest.rounds),
    }
}

fn options_of(certificate: &Certificate, recipe: &Recipe) -> Result<Options> {
    let (people, boat) = (certificate.river().people(), certificate.river().boat());
    let mut options = Options { puzzle: certificate.puzzle().cloned(), ..Options::new(people, boat) };
    if let Some(search) = &recipe.search {
        if recipe.start.is_some() || options.puzzle.is_some() {
            reject!("its recipe is false: no search runs from a given start, or under a puzzle");
        }
        options.search = search::replaying(people, boat, search)?;
    }
    options.search.seed = recipe.seed;
    if let Some(hex) = &recipe.start {
        options.start = Some(Instance::from_hex(hex, Some(people))?);
    }
    if let Some(solver) = &recipe.solver {
        if solver.parse::<SolverCommand>().is_ok() {
            refuse!(
                "this was found by the outside solver {}, and a command in a file is never run; use `verify`",
                quoted(solver)
            );
        }
        options.solver = solver.parse()?;
    }
    if let Some(WindowRecipe { ladder, step, widest, turns: _ }) = &recipe.windows {
        if ladder != LADDER {
            refuse!("unknown ladder {}; a newer release may have written it, so upgrade", quoted(ladder));
        }
        options.window_step = step.parse()?;
        options.window = *widest;
    }
    Ok(options)
}
