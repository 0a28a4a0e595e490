//! An answer about the river: the verdict, the instance and the rungs.

use crate::engines::gain::Gain;
use crate::engines::sat::Unanswered;
use crate::evidence::Certificate;
use crate::evidence::bound::{Basis, Bound, Scope};
use crate::jobs::recorded::recorded_maximum;
use serde_json::json;

use super::{Output, Status, instance};
use super::{bound, count};
use crate::text::wording;

/// What a command did with the instance, which decides how its verdict opens.
#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    /// It was given, and scored.
    Scored,
    /// It was stored, and has passed the checker.
    Verified,
    /// It is the best that a job found.
    BestFound,
    /// As that, and the job did not settle its question.
    Undecided,
}

pub struct Answer<'a> {
    pub people: usize,
    pub boat: usize,
    pub witness: Option<&'a Certificate>,
    pub bound: Option<&'a Bound>,
    pub stance: Stance,
}

/// One instance, with no bound.
pub fn certificate(witness: &Certificate, stance: Stance) -> Output {
    Answer::of(witness, stance).output()
}

impl<'a> Answer<'a> {
    pub fn of(witness: &'a Certificate, stance: Stance) -> Self {
        let (people, boat) = (witness.river().people(), witness.river().boat());
        Self { people, boat, witness: Some(witness), bound: None, stance }
    }

    pub fn nothing(people: usize, boat: usize, stance: Stance) -> Self {
        Self { people, boat, witness: None, bound: None, stance }
    }

    fn is_optimal(&self) -> bool {
        self.bound.zip(self.witness).is_some_and(|(bound, witness)| bound.is_met_by(witness))
    }

    pub fn output(&self) -> Output {
        let mut output = Output::new(self.verdict());
        output.status = if self.stance == Stance::Undecided { Status::Undecided } else { Status::Answered };
        output.field("people", self.people);
        output.field("boat", self.boat);
        output.field("trips", self.witness.and_then(Certificate::trips));
        if self.witness.is_some() && self.bound.is_some_and(|bound| bound::how_known(bound).is_none()) {
            output.line(format!("For {}.", self.size()));
        }
        let covers = self.bound.zip(self.witness).is_some_and(|(bound, witness)| bound.covers(witness));
        bound::fields(&mut output, self.bound, covers);
        output.field("optimal", self.is_optimal());
        output.field("notes", [""; 0]);
        if let Some(witness) = self.witness {
            instance::describe(&mut output, witness.river(), witness.puzzle(), witness.added());
        }
        if self.bound.is_some_and(|bound| *bound.scope() != Scope::All) {
            output.note("This is no bound on other instances.");
        }
        let (people, boat) = (self.people, self.boat);
        if let Some((bound, most)) = self.bound.zip(recorded_maximum(people, boat))
            && *bound.scope() == Scope::All
            && bound.refuted() <= most
        {
            output.note(format!(
                "Do not believe it: results/people-{people}-boat-{boat} records a witness of {most} trips."
            ));
        }
        output
    }

    fn size(&self) -> String {
        let puzzle = self.witness.and_then(Certificate::puzzle);
        wording::size(self.people, self.boat, puzzle.map(|puzzle| &*puzzle.presentation))
    }

    fn verdict(&self) -> String {
        let found = match self.witness.map(Certificate::trips) {
            None => format!("For {}", self.size()),
            Some(None) => format!("No crossing exists for this instance of {}", self.size()),
            Some(Some(trips)) => format!("{} for {}", count(trips, "trip"), self.size()),
        };
        let above = match self.bound.map(|bound| (bound, bound::how_known(bound))) {
            Some((recorded, None)) => return self.recorded_verdict(recorded),
            Some((bound, Some(how))) => match (bound.refuted(), bound::scope(bound)) {
                (trips, scope) if self.is_optimal() => {
                    format!(": the maximum{scope}. {trips} trips is impossible, {how}")
                }
                (trips @ 3.., scope) if scope.is_empty() => {
                    format!(": {trips} trips or more is impossible, {how}")
                }
                _ => format!(": {}, {how}", bound::claim(bound)),
            },
            None if self.witness.is_none() => ": no bound on all instances".into(),
            None if matches!(self.stance, Stance::BestFound | Stance::Undecided) => {
                ": the best found, a lower bound".into()
            }
            None => String::new(),
        };
        let advice = match self.bound.map(Bound::basis) {
            Some(Basis::SolversWord) => " (`prove` gives a checked proof)",
            _ => "",
        };
        let opening = match self.stance {
            Stance::Verified => "Verified. ",
            Stance::Undecided => "Undecided. ",
            Stance::Scored | Stance::BestFound => "",
        };
        format!("{opening}{found}{above}{advice}.")
    }

    /// Only the witness was checked, if there is one.
    fn recorded_verdict(&self, recorded: &Bound) -> String {
        let claim = match self.is_optimal() {
            true => format!("nothing{} takes more", bound::scope(recorded)),
            false => bound::claim(recorded),
        };
        match self.witness.map(Certificate::trips) {
            None => format!("For {}: that {claim} {}.", self.size(), bound::RECORDED),
            Some(trips) => {
                let trips = trips.map_or("no crossing".into(), |trips| count(trips, "trip"));
                format!("Witness verified: {trips}. That {claim} {}.", bound::RECORDED)
            }
        }
    }
}

pub fn gains(output: &mut Output, gains: &[Gain]) {
    if gains.is_empty() {
        return;
    }
    output.line("  trips  seconds  by");
    for Gain { trips, by, how, after, .. } in gains {
        output.line(format!("  {trips:>5}  {:>7.2}  {}: {how}", after.as_secs_f64(), by.name()));
    }
    let rung = |gain: &Gain| json!({"trips": gain.trips, "by": gain.by.name(), "how": gain.how, "seconds": gain.after.as_secs_f64()});
    output.field("rungs", gains.iter().map(rung).collect::<Vec<_>>());
}

pub fn unanswered(output: &mut Output, unanswered: Option<&Unanswered>) {
    let Some(Unanswered { runs, status, complaint, lacked_a_model, .. }) = unanswered else { return };
    let why = match complaint.as_str() {
        _ if *lacked_a_model => {
            "; it said SAT but printed no whole model, so have it print one, or write it to {model}".into()
        }
        "" => String::new(),
        complaint => format!(", saying {complaint:?}"),
    };
    output.note(format!(
        "{} of the solver gave no answer. The first ended with {status}{why}.",
        count(runs, "run")
    ));
    output.field("unanswered", runs);
}
