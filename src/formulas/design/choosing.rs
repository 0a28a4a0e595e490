//! The variables that choose a puzzle, and the splits and crews that follow from the choice.
//!
//! Each choice that keeps the pins extends to a model in exactly one way. The numbers in the comments are those
//! of `encodings/design.md`.

use itertools::Itertools;

use crate::Result;
use crate::formulas::{Cnf, Lit};
use crate::rules::design::{Candidate, Form, Space};
use crate::rules::puzzle::rule::{Place, Rule};
use crate::rules::river::{Group, Instance, River, renaming};

pub(crate) struct Choosing {
    /// The rule is added.
    pub chosen: Vec<(Candidate, Lit)>,
    /// The person may row.
    pub rows: Vec<Lit>,
    /// The given puzzle, before anything is added.
    pub(super) given: River,
    /// For each split, in the order of the hex bits.
    forbidden: Vec<Lit>,
    /// For each set of people: as a crew, the choice bars it. `None` if no choice could.
    barred: Vec<Option<Lit>>,
    /// Each person with the next one whom the given puzzle treats alike, if there is one.
    pub(super) alike: Vec<(usize, usize)>,
}

impl Choosing {
    pub(super) fn new(cnf: &mut Cnf, space: &Space) -> Result<Self> {
        let (people, given) = (space.people(), space.puzzle.river()?);
        let chosen = space.candidates().into_iter().map(|candidate| (candidate, cnf.variable())).collect();
        let (rows, forbidden) = (cnf.variables(people), cnf.variables(Instance::splits(people).count()));
        let is_open = space.choose_rowers || space.forms.contains(&Form::BoatPair);
        let barred =
            Group::all(people).map(|crew| (is_open && given.boat.takes(crew)).then(|| cnf.variable()));
        let choosing = Self {
            chosen,
            rows,
            forbidden,
            barred: barred.collect(),
            alike: alike_pairs(space, &given),
            given,
        };
        choosing.add_limits(cnf, space);
        choosing.add_splits(cnf, space);
        choosing.add_crews(cnf);
        Ok(choosing)
    }

    /// True when the split with `side` on one bank is forbidden.
    pub(super) fn forbidden(&self, side: Group) -> Lit {
        self.forbidden[Instance::split_number(self.given.people(), side)]
    }

    /// True when the crew that goes between two neighbours may not. That crew is the people whom they share.
    pub(super) fn barred(&self, node: Group, next: Group) -> Option<Lit> {
        self.barred[(node & next).index()]
    }

    fn rules_on(&self, place: Place) -> Vec<(Rule, Lit)> {
        let here = self.chosen.iter().filter(|(candidate, _)| candidate.place() == place);
        here.map(|&(candidate, chosen)| (candidate.rule(), chosen)).collect()
    }

    fn add_limits(&self, cnf: &mut Cnf, space: &Space) {
        if space.rules < self.chosen.len() {
            cnf.at_most(space.rules, &self.chosen.iter().map(|rule| rule.1).collect_vec()); // (1)
        }
        for (person, &rows) in self.rows.iter().enumerate() {
            let could_row = space.given_rowers().has(person);
            if !could_row || !space.choose_rowers {
                cnf.clause([rows.is(could_row)]); // (2) rowers are as given, or some of those
            }
        }
    }

    fn add_splits(&self, cnf: &mut Cnf, space: &Space) {
        let (people, rules) = (self.given.people(), self.rules_on(Place::Banks));
        for side in Instance::splits(people) {
            let forbidden = self.forbidden(side);
            if self.given.instance.forbids(side) {
                cnf.clause([forbidden]); // (3)
                continue;
            }
            let broken = rules
                .iter()
                .filter(|(rule, _)| rule.broken_by(side) || rule.broken_by(side.complement(people)));
            let broken = broken.map(|rule| rule.1).collect_vec();
            broken.iter().for_each(|&chosen| cnf.implies([chosen], [forbidden])); // (4) forbidden exactly when
            cnf.implies([forbidden], broken); // a bank breaks a chosen rule
        }
        for &side in space.puzzle.pinned_allowed() {
            cnf.clause([!self.forbidden(side)]); // (5)
        }
    }

    /// (6) A crew is barred exactly when it breaks a chosen rule, or has no rower.
    fn add_crews(&self, cnf: &mut Cnf) {
        let rules = self.rules_on(Place::Boat);
        for crew in Group::all(self.given.people()) {
            let Some(barred) = self.barred[crew.index()] else { continue };
            let broken =
                rules.iter().filter(|(rule, _)| rule.broken_by(crew)).map(|rule| rule.1).collect_vec();
            let rowers = crew.members().map(|person| self.rows[person]).collect_vec();
            broken.iter().for_each(|&chosen| cnf.implies([chosen], [barred]));
            cnf.implies([!barred], rowers.iter().copied());
            rowers.iter().for_each(|&rows| cnf.implies([barred, rows], broken.iter().copied()));
        }
    }
}

/// Exchanging two such people keeps all that the formula knows of the given puzzle: its splits, pins, crews and
/// rowers. It keeps who may guard, and so maps candidates to candidates. So it maps the space onto itself, with all
/// trips and plans.
fn alike_pairs(space: &Space, given: &River) -> Vec<(usize, usize)> {
    let (people, rowers) = (space.people(), space.given_rowers());
    let all_but_pins = Instance::allowing(people, space.puzzle.pinned_allowed().iter().copied());
    let traits = |group| {
        (
            given.instance.forbids(group),
            all_but_pins.forbids(group),
            given.boat.takes(group),
            rowers.contains(group),
            space.may_guard().contains(group),
        )
    };
    renaming::alike_pairs(people, traits)
}
