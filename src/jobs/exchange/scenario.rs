//! Another solver's answer to a scenario's formula. It is checked against the formula, made again. What is
//! kept is the scenario's own certificate, which settles the question for every number of trips.

use super::answers::Why;
use super::source::Source;
use crate::base::draft::Scratch;
use crate::base::error::reject;
use crate::base::files;
use crate::engines::sat::DratTrim;
use crate::engines::sat::answer::{self, Layout, Printed, Said};
use crate::engines::sat::proof_kind::Kind;
use crate::evidence::lrat;
use crate::formulas::{Cnf, dimacs};
use crate::jobs::scenario::export::Header;
use crate::jobs::scenario::{Certificate, Export};
use crate::{Control, Result};

/// An outside answer that was found true.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScenarioAnswer {
    /// The formula asked for a crossing, and none of fewer trips than this.
    pub trips: u32,
    /// Whether the answer was an LRAT or DRAT proof that this is not so, and not a model.
    pub refuted: bool,
    /// The puzzle's best plans, by this program's search.
    pub certificate: Certificate,
}

enum Outside {
    Model,
    Proof,
    Nothing(Why),
}

pub(super) fn read(
    header: &Header,
    [formula, answer]: [&Source; 2],
    drat_trim: Option<&DratTrim>,
    control: &Control,
) -> Result<std::result::Result<ScenarioAnswer, Why>> {
    let (puzzle, trips) = (&header.puzzle, header.trips);
    let cnf = Export::of_header(header, control)?.cnf;
    dimacs::require_same(formula.path(), &cnf)?;
    let refuted = match check(&cnf, answer, drat_trim, control)? {
        Outside::Model => false,
        Outside::Proof => true,
        Outside::Nothing(why) => return Ok(Err(why)),
    };
    // A model may be partial, and so break no clause though it is false.
    if refuted == (puzzle.untimed().least_cost(control)?.map(|best| best.trips) >= Some(trips)) {
        reject!(
            "{answer}: the answer is false: a search of the puzzle's states says otherwise of {trips} trips"
        );
    }
    Ok(Ok(ScenarioAnswer { trips, refuted, certificate: puzzle.best_plans(control)?.certificate }))
}

fn check(cnf: &Cnf, answer: &Source, drat_trim: Option<&DratTrim>, control: &Control) -> Result<Outside> {
    let refuted_by =
        |proof: &std::path::Path| lrat::check_file(cnf, proof, &answer.name, control).map(|_| Outside::Proof);
    match (Kind::of_file(answer.path(), &answer.name)?, drat_trim) {
        (Kind::Other, _) => printed(cnf, answer).map_err(|error| error.at(answer)),
        (Kind::TextLrat | Kind::BinaryLrat, _) => refuted_by(answer.path()),
        (Kind::VeriPb, _) => Ok(Outside::Nothing(Why::VeriPb)),
        (Kind::TextFrat | Kind::BinaryFrat, _) => Ok(Outside::Nothing(Why::Frat(None))),
        (_, None) => Ok(Outside::Nothing(Why::Drat(None))),
        (kind, Some(drat_trim)) => {
            let scratch = Scratch::new()?;
            let plain = scratch.path().join("formula.cnf");
            dimacs::write_scratch(&plain, cnf)?;
            refuted_by(
                &drat_trim
                    .convert(&plain, answer.path(), kind, &scratch, control)
                    .map_err(|error| error.at(answer))?,
            )
        }
    }
}

fn printed(cnf: &Cnf, answer: &Source) -> Result<Outside> {
    let mut has_model = false;
    let check_model = |Printed { model, .. }| {
        has_model = true;
        match cnf.clauses().position(|clause| clause.iter().all(|&literal| model.holds(!literal))) {
            Some(clause) => reject!("the model is false: it breaks clause {} of the formula", clause + 1),
            None => Ok(()),
        }
    };
    let said = answer::read(
        files::open(answer.path())?,
        Layout { variables: cnf.variable_count(), has_bare_literals: false, skips_long_lines: false },
        check_model,
    )?;
    Ok(match said {
        _ if has_model => Outside::Model,
        Said::Satisfiable => Outside::Nothing(Why::NoModel),
        Said::Unsatisfiable => Outside::Nothing(Why::NoProof),
        Said::Nothing => Outside::Nothing(Why::NoAnswer),
    })
}
