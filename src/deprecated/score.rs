//! The calls that `run::score` replaces.

use crate::engines::scenario::blocking;
use crate::jobs::scenario::{Blocking, Scenario, Solution};
use crate::rules::puzzle::SplitRules;
use crate::{Control, Result};

impl Scenario {
    #[doc(hidden)]
    #[deprecated = "use `run::score`"]
    pub fn solve(&self, control: &Control) -> Result<Solution> {
        self.best_plans(control)
    }
}

impl Solution {
    #[doc(hidden)]
    #[deprecated = "use `run::score`"]
    pub fn blocking_rules(&self, control: &Control) -> Result<Option<Blocking>> {
        if self.certificate.trips().is_some() {
            return Ok(None);
        }
        let scenario = self.certificate.scenario();
        let (needed, irreducible) = blocking::needed_rules(scenario, control)?;
        Ok(Some(Blocking::of(scenario, &needed, irreducible)))
    }
}

impl SplitRules {
    #[doc(hidden)]
    #[deprecated = "use `run::score`"]
    pub fn blocking_rules(&self) -> Result<Option<Vec<String>>> {
        self.blocking_rules_within(&Control::default())
    }

    #[doc(hidden)]
    #[deprecated = "use `run::score`"]
    pub fn blocking_rules_within(&self, control: &Control) -> Result<Option<Vec<String>>> {
        if self.river()?.trips_within(control)?.is_some() {
            return Ok(None);
        }
        Ok(Some(Blocking::of(&Scenario::try_from(self)?, &self.needed_rules(control)?, true).rules))
    }
}
