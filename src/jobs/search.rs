//! Heuristic searches for instances that take many trips. What they return is a lower bound only.
//!
//! The same options, with a work budget, give the same instance whatever the number of threads.

use crate::base::files::{OutFile, Written};
use crate::engines::gain::Gain;
use crate::engines::search as engine;
pub use crate::engines::search::{Instructions, Options, Strategy};
use crate::evidence::Certificate;
use crate::evidence::recipe::{Recipe, SearchRecipe};
use crate::jobs::autosave::Autosave;
use crate::{Control, Result};

/// In a recipe, "beam" is the stem-first beam at every size: it was the only one when recipes began.
const STEM_FIRST: &str = "beam";

/// The best instance of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The instance, with the recipe that finds it again.
    pub certificate: Certificate,
    /// How it was reached, in order.
    pub gains: Vec<Gain>,
    /// The work done, in steps that do not depend on the clock.
    pub work: u64,
    /// Where the certificate was written, if anywhere.
    pub written: Option<Written>,
    pub(crate) target: Option<u32>,
}

/// Searches until the target, the work budget or `control` says to stop, and certifies the best instance.
///
/// ```
/// use tripbound::{Control, run, search};
///
/// let mut options = search::Options::new(6, 2);
/// options.target = Some(19);
/// assert_eq!(run::search(&options, &Control::default())?.certificate.trips(), Some(19));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit) for a size that the strategy does not take,
/// [`Error::Input`](crate::Error::Input) for a beam with no room, and [`Error::Io`](crate::Error::Io) if the
/// certificate cannot be written. A limit of time or work is no error: the best so far is returned.
pub fn run(options: &Options, control: &Control) -> Result<Found> {
    let out = options.reserve_out()?;
    let mut recipe = Recipe::new(options.seed);
    let found = Autosave::during(options.file_for_gains(out.as_ref()), None, |autosave| {
        find(options, &mut recipe, autosave, control)
    })?;
    let certificate = Certificate::new(&found.river).found_by(recipe);
    let written = out.map(|out| out.write(|path| certificate.write(path))).transpose()?;
    Ok(Found { certificate, gains: found.gains, work: found.work, written, target: options.target })
}

impl Options {
    pub(super) fn reserve_out(&self) -> Result<Option<OutFile>> {
        OutFile::reserve_any(self.out.as_deref(), self.force)
    }

    /// Where each gain is written, if anywhere. `out` is what [`Self::reserve_out`] gave.
    pub(super) fn file_for_gains(&self, out: Option<&OutFile>) -> Option<OutFile> {
        out.cloned().or_else(|| self.save_to.as_deref().map(OutFile::replacing))
    }
}

/// Searches, offers each gain to `autosave`, and adds to `recipe` what finds the best instance again.
pub(super) fn find(
    options: &Options,
    recipe: &mut Recipe,
    autosave: &Autosave,
    control: &Control,
) -> Result<engine::Found> {
    let Options { people, boat, strategy, width, memory, .. } = *options;
    let strategy = match strategy.for_size(people, boat) {
        Strategy::StemFirst => STEM_FIRST,
        other => other.name(),
    };
    let recipe_after = |work| Recipe {
        search: Some(SearchRecipe { strategy: strategy.into(), work, width, memory }),
        ..recipe.clone()
    };
    let found =
        engine::find_showing(options, &|river, work| autosave.offer(river, recipe_after(work)), control)?;
    *recipe = recipe_after(found.work_to_best);
    Ok(found)
}

/// The options that, with the seed, find the instance of `recipe` again.
pub(super) fn replaying(people: usize, boat: usize, recipe: &SearchRecipe) -> Result<Options> {
    let SearchRecipe { ref strategy, work, width, memory } = *recipe;
    let strategy = if strategy == STEM_FIRST { Strategy::StemFirst } else { strategy.parse()? };
    Ok(Options { strategy, work: Some(work), width, memory, ..Options::new(people, boat) })
}
