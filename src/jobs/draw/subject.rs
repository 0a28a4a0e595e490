//! What the river's pictures are drawn from: either kind of certificate, as people counted by kind.

use crate::evidence::{Certificate, scenario_certificate};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::Group;
use crate::rules::scenario::{Company, Place, Scenario, State};
use crate::text::labels::labels;

pub(super) struct Subject {
    /// The puzzle's title, or its size, and then its trips.
    pub title: String,
    pub kinds: Vec<String>,
    pub labels: Vec<String>,
    pub everyone: Company,
    pub places: &'static [Place],
    pub start: State,
}

fn title(own: Option<&str>, people: usize, boat: usize, trips: Option<u32>) -> String {
    let own = own.map(|title| title.chars().take(100).collect());
    let name = own.unwrap_or_else(|| format!("{people} people, a boat for {boat}"));
    match trips {
        None => format!("{name}: no crossing exists"),
        Some(1) => format!("{name}: 1 trip"),
        Some(trips) => format!("{name}: {trips} trips"),
    }
}

impl Subject {
    pub fn of_river(certificate: &Certificate) -> Self {
        let (people, boat) = (certificate.river().people(), certificate.river().boat());
        let everyone = Company(vec![1; people]);
        let mut rules = SplitRules::new(&certificate.cast(), boat);
        rules.groups.extend(certificate.puzzle().into_iter().flat_map(|puzzle| puzzle.groups.clone()));
        Self {
            title: title(
                certificate.puzzle().and_then(|puzzle| puzzle.title()),
                people,
                boat,
                certificate.trips(),
            ),
            kinds: certificate.cast().names().to_vec(),
            labels: labels(&Scenario::try_from(&rules).expect("a certificate's rules make a scenario")),
            places: &[Place::Near, Place::Far],
            start: State {
                at: [everyone.clone(), Company::nobody(people), Company::nobody(people)],
                boat: Place::Near,
            },
            everyone,
        }
    }

    pub fn of_scenario(certificate: &scenario_certificate::Certificate) -> Self {
        let scenario = certificate.scenario();
        let trips = title(scenario.title(), scenario.people(), scenario.boat(), certificate.trips());
        Self {
            title: certificate
                .time()
                .into_iter()
                .fold(trips, |trips, time| format!("{trips}, in time {time}")),
            kinds: scenario.kinds().to_vec(),
            labels: labels(scenario),
            everyone: scenario.everyone().clone(),
            places: scenario.places(),
            start: scenario.start(),
        }
    }

    pub fn company(&self, group: Group) -> Company {
        Company((0..self.kinds.len()).map(|person| group.has(person).into()).collect())
    }
}
