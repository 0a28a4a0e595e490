//! The header of a design's formula.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::NOT_AS_DESCRIBED;
use crate::Result;
use crate::base::error::refuse;
use crate::base::versioned;
use crate::evidence::problem::known;
use crate::formulas::design::{Formula, Question};
use crate::formulas::dimacs;
use crate::jobs::exchange::formula::Dimacs;
use crate::rules::design::Space;
use crate::rules::river::odd_at_least;

const FORMAT: &str = "tripbound-design-formula/1";
const TAG: &str = "tripbound-design-header ";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: String,
    encoding: String,
    space: Space,
    trips: u32,
    horizon: usize,
}

/// Whether some puzzle of `space` takes `trips` trips or more. With no `horizon`, the formula is exact.
pub(crate) fn question(space: &Space, trips: u32, horizon: Option<usize>) -> Result<Question> {
    space.validate()?;
    let exact = Question::exact_horizon(space.people());
    let horizon = horizon.map_or(exact, |horizon| horizon.min(exact));
    Ok(Question { space: space.clone(), trips: odd_at_least(trips), horizon })
}

/// The formula of `question`, with the comments that turn a model back into a puzzle.
pub(crate) fn dimacs(question: &Question) -> Result<Dimacs> {
    let (Question { space, trips, horizon }, encoding) = (question.clone(), question.encoding());
    let (Formula { cnf, choosing, .. }, cast) = (question.formula()?, space.puzzle.cast()?);
    let mut comments = vec![
        format!(
            "{encoding}: does some puzzle of this space take {trips} trips or more? The horizon is {horizon}."
        ),
        format!("space {}", versioned::one_line(&space)),
    ];
    let header = Header { format: FORMAT.into(), encoding: encoding.into(), space, trips, horizon };
    comments.push(format!("{TAG}{}", versioned::one_line(&header)));
    for &(rule, chosen) in &choosing.chosen {
        let rest = match rule.guardians.is_empty() {
            true => "in the boat".into(),
            false => format!("unless {}", cast.list(rule.guardians)),
        };
        let (variable, pair) = (dimacs::number(chosen), cast.list(rule.pair));
        comments.push(format!("variable {variable}: together {pair}; {rest}"));
    }
    for (name, &rows) in cast.names().iter().zip(&choosing.rows) {
        comments.push(format!("variable {}: {name} rows", dimacs::number(rows)));
    }
    Ok(Dimacs::new(comments, cnf))
}

/// Makes the formula of a file again, and refuses a file that differs. `None` if it is no design's.
pub(crate) fn read(path: &Path) -> Result<Option<(Question, Formula)>> {
    let Some(text) = dimacs::tagged_comment(path, TAG)? else { return Ok(None) };
    let Header { encoding, space, trips, horizon, .. } = versioned::parse(&text, &[FORMAT])?;
    let question = Question { space, trips, horizon };
    if known(&encoding, &Question::ENCODINGS, |name| name)? != question.encoding() {
        refuse!("{NOT_AS_DESCRIBED}");
    }
    let formula = question.formula()?;
    dimacs::require_same(path, &formula.cnf)?;
    Ok(Some((question, formula)))
}
