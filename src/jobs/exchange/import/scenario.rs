//! Another solver's answer to a scenario's formula. It is checked against the formula, made again. What is
//! kept is the scenario's own certificate, which settles the question for every number of trips.

use super::answers::Reading;
use super::source::Source;
use super::{Gathered, Imported, Importer};
use crate::Result;
use crate::base::draft::Scratch;
use crate::base::error::reject;
use crate::evidence::scenario_certificate::Certificate;
use crate::formulas::Cnf;
use crate::jobs::exchange::header::scenario::Header;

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

pub(super) fn import(importer: &Importer, header: &Header, cnf: &Cnf) -> Result<Imported> {
    let (puzzle, trips, control) = (&header.puzzle, header.trips, importer.control);
    let (people, boat) = (puzzle.people(), puzzle.boat());
    let (answer, scratch) = (Source::open(&importer.options.answer, control)?, Scratch::new()?);
    let refuted =
        match importer.asked(cnf).read(&answer, &scratch.path().join("proof"), &|_| Ok(Some((trips, ()))))? {
            Reading::Model(()) => false,
            Reading::Proof(..) => true,
            Reading::Nothing(why) => return Ok(importer.nothing(people, boat, why)),
        };
    // A model may be partial, and so break no clause though it is false.
    if refuted == (puzzle.untimed().least_cost(control)?.map(|best| best.trips) >= Some(trips)) {
        reject!(
            "{answer}: the answer is false: a search of the puzzle's states says otherwise of {trips} trips"
        );
    }
    let certificate = puzzle.best_plans(control)?.certificate;
    let out = importer.keep_file(|path| certificate.write(path))?;
    let evidence = Gathered::Scenario(Box::new(ScenarioAnswer { trips, refuted, certificate }));
    Ok(Imported { people, boat, evidence, unused: Vec::new(), out })
}
