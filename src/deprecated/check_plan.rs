//! The calls that `run::check_plan` and `PlanChecker::grade` replace. To them, only a plan is an answer.

use crate::base::error::refuse;
use crate::jobs::scenario::check_plan::{Graded, Options};
use crate::jobs::scenario::{PlanCheck, PlanChecker};
use crate::{Control, Result};

impl PlanChecker {
    #[doc(hidden)]
    #[deprecated = "use `PlanChecker::grade`"]
    pub fn check(&self, plan: &str, control: &Control) -> Result<PlanCheck<'_>> {
        self.plan_or_error(&self.grade(plan, &Options::default(), control)?)
    }

    #[doc(hidden)]
    #[deprecated = "use `PlanChecker::grade_json`"]
    pub fn check_json(&self, plan: &serde_json::Value, control: &Control) -> Result<PlanCheck<'_>> {
        self.plan_or_error(&self.grade_json(plan, &Options::default(), control)?)
    }

    fn plan_or_error(&self, graded: &Graded) -> Result<PlanCheck<'_>> {
        match (graded.verdict_by(self), graded.unread()) {
            (Some(check), _) => Ok(check),
            (None, Some(unread)) => refuse!("{unread}"),
            (None, None) => refuse!("this says that there is no solution, and holds no plan"),
        }
    }
}
