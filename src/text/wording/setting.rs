//! What a puzzle asks, apart from its rules: the groups, the start, the goal, the island and the times.

use itertools::Itertools;

use super::Wording;
use super::english::{measure, sentence, series};
use super::people::group_noun;
use crate::rules::presentation::Word;
use crate::rules::scenario::{Company, Island, Place};

impl Wording<'_> {
    /// Sentences that say who is in each group, who starts where, what the goal is, and what a trip is.
    pub fn setting(&self) -> Vec<String> {
        let mut sentences = self.groups();
        sentences.push(self.start());
        sentences.extend(self.goal());
        sentences.extend(self.scenario.island().map(|island| self.island(island)));
        sentences.extend(self.times());
        sentences
    }

    /// The groups that a sentence may speak of.
    fn groups(&self) -> Vec<String> {
        let named = self.scenario.members.iter().zip(self.scenario.names.all());
        named
            .filter(|(kinds, name)| self.group_names.get(kinds) == Some(&name.as_str()))
            .map(|(kinds, name)| format!("The {} are {}.", group_noun(name), self.listed(kinds)))
            .collect()
    }

    fn start(&self) -> String {
        let (far, near, boat) = (&self.scenario.start_far, self.at(Place::Near), self.the_boat());
        let start = if far.len() == 1 { "starts" } else { "start" };
        match far {
            _ if far.is_empty() => format!("Everyone starts {near}, with {boat}."),
            _ if far == self.scenario.everyone() => {
                format!("Everyone starts {}, and {boat} starts {near}.", self.at(Place::Far))
            }
            _ => sentence(&format!(
                "{} {start} {}, and everyone else starts {near}, with {boat}",
                self.company(far),
                self.at(Place::Far)
            )),
        }
    }

    fn goal(&self) -> Vec<String> {
        let scenario = self.scenario;
        let boat = scenario
            .goal_boat
            .map(|place| sentence(&format!("{} must end {}", self.the_boat(), self.at(place))));
        if scenario.goal_far == scenario.everyone {
            let everyone = format!("The goal is to get everyone to {}.", self.the_place(Place::Far));
            return [everyone].into_iter().chain(boat).collect();
        }
        let parts = [(&scenario.goal_far, Place::Far), (&scenario.goal_near, Place::Near)]
            .into_iter()
            .filter(|(company, _)| !company.is_empty())
            .map(|(company, place)| format!("{} {}", self.at_least(company), self.at(place)))
            .join(", and ");
        let mut sentences =
            Vec::from_iter((!parts.is_empty()).then(|| format!("The goal is to have {parts}.")));
        sentences.extend(boat);
        match scenario.goal_far.len() + scenario.goal_near.len() {
            0 => sentences.push("Everyone may end anywhere.".into()),
            placed if placed < scenario.people() => sentences.push("Anyone else may end anywhere.".into()),
            _ => {}
        }
        sentences
    }

    /// "Ann, all the Lions and at least 2 Keepers".
    fn at_least(&self, company: &Company) -> String {
        let one_kind = |(kind, count): (usize, u32)| match self.scenario.everyone().counts()[kind] {
            1 => self.counted(kind, 1),
            all if all == count => format!("all the {}", self.plural(kind)),
            _ => format!("at least {}", self.counted(kind, count)),
        };
        series(company.present().map(one_kind), "and")
    }

    fn island(&self, island: Island) -> String {
        let [near, middle, far] = Place::ALL.map(|place| self.the_place(place));
        let passages = match island {
            Island::Optional => "A trip goes from any one of these three places to any other.",
            Island::Compulsory => "Going there is one trip, and going on or back is another.",
        };
        format!("Between {near} and {far} lies {middle}, where anyone may wait. {passages}")
    }

    fn times(&self) -> Option<String> {
        let times = self.scenario.times.as_ref()?;
        let unit = self.own_word(Word::TimeUnit).unwrap_or("units of time");
        let each = self.amounts(times, "take", |time| measure(time, unit));
        Some(format!("A trip takes as long as the slowest one on it. {}", sentence(&each)))
    }
}
