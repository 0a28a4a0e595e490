//! What a picture is drawn from: a puzzle and one of its best plans.

use crate::jobs::score::Certified;
use crate::rules::scenario::{Cost, Scenario, Trip};

const MAX_TITLE: usize = 100;

pub(super) struct Subject<'a> {
    pub scenario: &'a Scenario,
    pub plan: Vec<Trip>,
    /// `None` if there is no crossing.
    pub best: Option<Cost>,
}

/// The puzzle's own title, or else its size.
pub(super) fn title(scenario: &Scenario) -> String {
    match scenario.title() {
        Some(title) => title.replace(char::is_control, " ").chars().take(MAX_TITLE).collect(),
        None if scenario.wording().has_own_boat() || scenario.people() == 1 => "A crossing".into(),
        None => format!("{} people, a boat for {}", scenario.people(), scenario.boat()),
    }
}

impl<'a> Subject<'a> {
    pub fn new(scenario: &'a Scenario, certificate: &Certified) -> Self {
        let (plan, trips) = match certificate {
            Certified::Splits(certificate) => (certificate.trips_of_plan(), certificate.trips()),
            Certified::General(certificate) => (certificate.plan().to_vec(), certificate.trips()),
        };
        let mut subject = Self { scenario, plan, best: None };
        subject.best = trips.map(|_| subject.costs().last().unwrap_or_default());
        subject
    }

    /// What the plan has cost after each trip.
    pub fn costs(&self) -> impl Iterator<Item = Cost> {
        self.plan.iter().scan(Cost::default(), |cost, trip| {
            *cost = cost.plus(self.scenario.cost_of(&trip.crew));
            Some(*cost)
        })
    }

    /// The title, and what a best plan takes.
    pub fn heading(&self) -> String {
        let best = self.best.map_or("no crossing exists".into(), |best| self.scenario.wording().cost(best));
        format!("{}: {best}", title(self.scenario))
    }
}
