//! Heuristic searches for instances that take many trips. What they return is a lower bound only.
//!
//! The same options, with a work budget, give the same instance whatever the number of threads.

use crate::engines::gain::Gain;
use crate::engines::search as engine;
pub use crate::engines::search::{Instructions, Options, Strategy};
use crate::evidence::Certificate;
use crate::evidence::recipe::{Recipe, SearchRecipe};
use crate::jobs::keeper::Keeper;
use crate::{Control, Result};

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
}

/// Searches until the target, the work budget or `control` says to stop, and certifies the best instance.
pub fn run(options: &Options, control: &Control) -> Result<Found> {
    let mut recipe = Recipe::new(options.seed);
    let found =
        Keeper::during(options.file_for_gains(), None, |keeper| find(options, &mut recipe, keeper, control))?;
    Ok(Found {
        certificate: Certificate::new(&found.river).found_by(recipe),
        gains: found.gains,
        work: found.work,
    })
}

/// In a recipe, "beam" is the stem-first beam at every size: it was the only one when recipes began.
const STEM_FIRST: &str = "beam";

/// Searches, offers each gain to `keeper`, and adds to `recipe` what finds the best instance again.
pub(crate) fn find(
    options: &Options,
    recipe: &mut Recipe,
    keeper: &Keeper,
    control: &Control,
) -> Result<engine::Found> {
    let Options { people, boat, strategy, width, memory, .. } = *options;
    let strategy = match strategy.for_size(people, boat) {
        Strategy::StemFirst => STEM_FIRST,
        other => other.name(),
    };
    let after = |work| Recipe {
        search: Some(SearchRecipe { strategy: strategy.into(), work, width, memory }),
        ..recipe.clone()
    };
    let found = engine::find_showing(options, &|river, work| keeper.offer(river, after(work)), control)?;
    *recipe = after(found.work_to_best);
    Ok(found)
}

/// The options that find the instance of `recipe` again.
pub(crate) fn replaying(people: usize, boat: usize, seed: u64, recipe: &SearchRecipe) -> Result<Options> {
    let SearchRecipe { ref strategy, work, width, memory } = *recipe;
    Ok(Options {
        strategy: if strategy == STEM_FIRST { Strategy::StemFirst } else { strategy.parse()? },
        seed,
        work: Some(work),
        width,
        memory,
        ..Options::new(people, boat)
    })
}
