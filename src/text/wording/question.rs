//! The whole puzzle as one question, with the form of its answer.
//!
//! It is written from the puzzle alone, with no search, so it cannot give away the trips or whether there is a
//! crossing.

use itertools::Itertools;
use serde_json::json;

use super::Wording;
use crate::rules::presentation::{Phrase, Word};
use crate::rules::scenario::Place;

impl Wording<'_> {
    /// The title, the story, the setting, the numbered rules, the task, and a form of answer that the checker of
    /// plans reads. It gives away neither the trips nor whether there is a crossing.
    pub fn question(&self) -> String {
        let title = self.scenario.title().map(|title| Phrase::new(title).as_str().to_owned());
        let story = self.scenario.story().map(String::from);
        let opening = format!("These are at {}: {}.", self.the_noun(Word::River, "river"), self.cast());
        let setting = [opening].into_iter().chain(self.setting()).join(" ");
        let rules = (1..).zip(self.rules()).map(|(number, rule)| format!("{number}. {rule}")).join("\n");
        let rules = format!("{}:\n{rules}", self.rules_heading());
        let paragraphs =
            title.into_iter().chain(story).chain([setting, rules, self.task(), self.form_of_answer()]);
        paragraphs.filter(|paragraph| !paragraph.is_empty()).join("\n\n")
    }

    fn task(&self) -> String {
        let best = match self.scenario.is_timed() {
            true => "in the least time and, among such plans, in the fewest trips",
            false => "in the fewest trips",
        };
        format!(
            "A trip is one crossing in either direction, and starts where the last one ended. Those who go count as \
             being at its end as soon as they arrive. Find a plan that reaches the goal {best}, or say \
             that there is none."
        )
    }

    fn form_of_answer(&self) -> String {
        let mut sentences =
            vec!["Give your final answer between <answer> and </answer>, as a JSON list of trips.".into()];
        if self.scenario.island().is_some() {
            let [near, island, far] = Place::ALL.map(|place| self.the_place(place));
            sentences.push(format!(
                "Write each trip as {{\"crew\": [\"name\", \"name\"], \"to\": \"place\"}}, with everyone who goes. The place \
                 is \"near\" for {near}, \"island\" for {island}, or \"far\" for {far}."
            ));
        } else {
            sentences.push(
                "Write each trip as a list of everyone who goes, as in [[\"name\", \"name\"], [\"name\"]]."
                    .into(),
            );
        }
        let names = self
            .scenario
            .everyone()
            .present()
            .map(|(kind, _)| in_json(&self.scenario.kinds()[kind]))
            .join(", ");
        sentences.push(format!("Use these names: {names}."));
        if self.scenario.has_kinds() {
            sentences.push("Where several of one kind go, write that name once for each of them.".into());
        }
        sentences.push("If there is no plan, answer <answer>no solution</answer>.".into());
        sentences.join(" ")
    }
}

/// `name` as a JSON string, spelt so that no part of it can be taken for a tag or for struck-out text.
fn in_json(name: &str) -> String {
    json!(name).to_string().replace('<', "\\u003c").replace("~~", "\\u007e\\u007e")
}
