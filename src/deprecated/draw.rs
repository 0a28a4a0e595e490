//! The calls that `run::draw` replaces: a pair for each view, one for each kind of certificate.

use crate::evidence::{Certificate, scenario_certificate};
use crate::jobs::draw::job::pictures;
use crate::jobs::draw::{Options, View};
use crate::jobs::puzzle::{Puzzle, Splits};
use crate::jobs::score::Certified;
use crate::{Control, Result};

/// A picture, and any answer that goes beside it.
type Pictures = (String, Option<String>);

#[deprecated = "use `draw::Drawing`"]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Worksheet {
    pub sheet: String,
    pub answer: String,
}

impl Worksheet {
    fn of((sheet, answer): Pictures) -> Self {
        Self { sheet, answer: answer.unwrap_or_default() }
    }
}

fn of_splits(certificate: &Certificate, view: View) -> Result<Pictures> {
    let puzzle =
        Puzzle::from(Splits { river: certificate.river().clone(), rules: certificate.puzzle().cloned() });
    let certificate = Certified::Splits(Box::new(certificate.clone()));
    pictures(&puzzle, &certificate, &Options::new(view), &Control::default())
}

fn of_scenario(
    certificate: &scenario_certificate::Certificate,
    view: View,
    control: &Control,
) -> Result<Pictures> {
    let puzzle = Puzzle::from(certificate.scenario().clone());
    pictures(&puzzle, &Certified::General(Box::new(certificate.clone())), &Options::new(view), control)
}

#[doc(hidden)]
#[deprecated = "use `run::draw`"]
pub fn crossing(certificate: &Certificate) -> Result<String> {
    Ok(of_splits(certificate, View::Crossing)?.0)
}

#[doc(hidden)]
#[deprecated = "use `run::draw`"]
pub fn scenario_crossing(certificate: &scenario_certificate::Certificate) -> Result<String> {
    Ok(of_scenario(certificate, View::Crossing, &Control::default())?.0)
}

#[doc(hidden)]
#[deprecated = "use `run::draw`"]
pub fn states(certificate: &Certificate) -> Result<String> {
    Ok(of_splits(certificate, View::States)?.0)
}

#[doc(hidden)]
#[deprecated = "use `run::draw`"]
pub fn scenario_states(certificate: &scenario_certificate::Certificate, control: &Control) -> Result<String> {
    Ok(of_scenario(certificate, View::States, control)?.0)
}

#[doc(hidden)]
#[deprecated = "use `run::draw`"]
pub fn lollipop(certificate: &Certificate) -> Result<String> {
    Ok(of_splits(certificate, View::Lollipop)?.0)
}

#[doc(hidden)]
#[deprecated = "use `run::draw`"]
pub fn scenario_lollipop(certificate: &scenario_certificate::Certificate) -> Result<String> {
    Ok(of_scenario(certificate, View::Lollipop, &Control::default())?.0)
}

#[doc(hidden)]
#[deprecated = "use `run::draw`"]
pub fn worksheet(certificate: &Certificate) -> Result<Worksheet> {
    of_splits(certificate, View::Worksheet).map(Worksheet::of)
}

#[doc(hidden)]
#[deprecated = "use `run::draw`"]
pub fn scenario_worksheet(certificate: &scenario_certificate::Certificate) -> Result<Worksheet> {
    of_scenario(certificate, View::Worksheet, &Control::default()).map(Worksheet::of)
}
