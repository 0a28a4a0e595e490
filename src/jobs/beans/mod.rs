//! Playing the bean game, and having SAT confirm it.

mod options;
pub(crate) mod sat;

use std::path::PathBuf;

use super::draw;
use crate::base::error::unless_stopped;
use crate::base::files::{OutFile, Written};
use crate::evidence::bean_certificate::Certificate;
use crate::formulas::beans::Formula;
use crate::rules::beans::{self, Claim, Outcome, Piles, Trace};
use crate::{Control, Error, Result};
pub use options::{Method, Options, Subject};

/// What SAT made of a claim. One that it refutes is [`Error::Rejected`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Confirmation {
    /// The game exists, and a checked LRAT proof of this formula rules out any other end.
    Confirmed(Formula),
    /// A limit came before the solver had finished this formula.
    Undecided(Formula),
}

/// The answer for each kind of [`Subject`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// The game, played to its end.
    #[non_exhaustive]
    Game {
        /// Its start.
        piles: Piles,
        /// Its moves and its end.
        outcome: Outcome,
        /// With [`Method::Sat`]: what SAT made of that.
        confirmation: Option<Confirmation>,
        /// Each move, if that was asked for.
        trace: Option<Trace>,
    },
    /// Each game in turn, with what SAT made of it.
    Cases(Vec<(Outcome, Option<Confirmation>)>),
    /// The claim was not refuted.
    Claim(Confirmation),
    /// All three methods agree.
    #[non_exhaustive]
    Sweep {
        /// The most beans.
        beans: u64,
        /// The bowls that they start in.
        bowls: usize,
        /// On how many positions; `None` if a limit came before the last.
        positions: Option<usize>,
    },
}

/// The result of [`run::beans`](crate::run::beans).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// What was found.
    pub answer: Answer,
    pub(crate) method: Method,
    pub(crate) written: Files<Written>,
}

/// The files that the options name.
#[derive(Clone, Debug)]
pub(crate) struct Files<T> {
    pub dimacs: Option<T>,
    pub picture: Option<T>,
    pub certificate: Option<T>,
}

/// Plays the bean game, or puts a claim about it to SAT.
///
/// ```
/// use tripbound::beans::{Method, Options, Piles, Subject};
/// use tripbound::{Control, ToOutput, run};
///
/// let mut options = Options::default();
/// options.method = Some(Method::Sat);
/// let played = run::beans(Subject::Game(Piles::parse("2 3")?), &options, &Control::default())?;
/// assert_eq!(played.output().verdict, "8 moves.");
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Rejected`] for a false claim, [`Error::Limit`] for a game too large for its method, [`Error::Input`] for
/// options that do not go together, and [`Error::Io`] if a file cannot be written.
pub fn beans(subject: Subject, options: &Options, control: &Control) -> Result<Played> {
    options.validate(&subject)?;
    options.draw.as_deref().map(draw::require_svg).transpose()?;
    let reserve = |path: Option<&PathBuf>| OutFile::reserve_any(path.map(PathBuf::as_path), options.force);
    let out = Files {
        dimacs: reserve(options.dimacs.as_ref().map(|(_, path)| path))?,
        picture: reserve(options.draw.as_ref())?,
        certificate: reserve(options.out.as_ref())?,
    };
    let mut written = Files { dimacs: None, picture: None, certificate: None };
    let answer = match subject {
        Subject::Game(piles) => {
            let trace = if options.trace { Some(beans::trace(&piles)?.1) } else { None };
            let (outcome, confirmation) = play(&piles, options, control)?;
            written = write_game(&piles, &outcome, options, &out)?;
            Answer::Game { piles, outcome, confirmation, trace }
        }
        Subject::Cases(cases) => {
            let case = |(number, piles): (usize, &Piles)| {
                play(piles, options, control).map_err(|error: Error| error.at(format!("case {number}")))
            };
            Answer::Cases((1..).zip(&cases).map(case).collect::<Result<_>>()?)
        }
        Subject::Claim(claim) => {
            written.dimacs = export(|| claim.clone(), options, &out)?;
            Answer::Claim(confirm(&claim, options, control)?)
        }
        Subject::Sweep { beans, bowls } => {
            let positions =
                unless_stopped(sat::sweep(beans, bowls, options.formula, options.solver, control))?;
            Answer::Sweep { beans, bowls, positions }
        }
    };
    Ok(Played { answer, method: options.method(), written })
}

fn write_game(
    piles: &Piles,
    outcome: &Outcome,
    options: &Options,
    out: &Files<OutFile>,
) -> Result<Files<Written>> {
    let claim = || Claim::new(piles.clone(), outcome.clone());
    let picture = |out: &OutFile| out.write_text(&draw::beans(piles, outcome));
    let certificate = |out: &OutFile| out.write(|path| Certificate::check(claim())?.write(path));
    Ok(Files {
        dimacs: export(claim, options, out)?,
        picture: out.picture.as_ref().map(picture).transpose()?,
        certificate: out.certificate.as_ref().map(certificate).transpose()?,
    })
}

fn play(piles: &Piles, options: &Options, control: &Control) -> Result<(Outcome, Option<Confirmation>)> {
    Ok(match options.method() {
        Method::Exact => (beans::exact(piles), None),
        Method::Simulate => (beans::simulate(piles)?, None),
        Method::Sat => {
            let outcome = beans::exact(piles);
            let confirmation = confirm(&Claim::new(piles.clone(), outcome.clone()), options, control)?;
            (outcome, Some(confirmation))
        }
    })
}

fn confirm(claim: &Claim, options: &Options, control: &Control) -> Result<Confirmation> {
    let formula = options.formula(claim.piles());
    let checked = control.check().and_then(|()| sat::check(claim, formula, options.solver, control));
    Ok(match unless_stopped(checked)? {
        Some(()) => Confirmation::Confirmed(formula),
        None => Confirmation::Undecided(formula),
    })
}

fn export(claim: impl Fn() -> Claim, options: &Options, out: &Files<OutFile>) -> Result<Option<Written>> {
    let (Some((question, _)), Some(out)) = (&options.dimacs, &out.dimacs) else { return Ok(None) };
    let claim = claim();
    out.write(|path| sat::export(&claim, options.formula(claim.piles()), *question, path)).map(Some)
}
