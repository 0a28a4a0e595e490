//! A scenario in whole sentences, for somebody who is to solve it. A kind's name stands for any of that kind.

use itertools::Itertools;

use crate::rules::scenario::rule::{Form, Rule, Scope};
use crate::rules::scenario::{Amount, Company, Island, Kinds, Scenario};

/// "A", "A or B", "A, B or C".
fn series(items: impl IntoIterator<Item = String>, word: &str) -> String {
    let mut items = Vec::from_iter(items);
    match items.pop() {
        None => "nobody".into(),
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} {word} {last}", items.join(", ")),
    }
}

impl Scenario {
    /// Who starts where, what the goal is, and what the boat does.
    pub(crate) fn setting_in_sentences(&self) -> Vec<String> {
        let start = match self.start_far.is_empty() {
            true => "Everyone starts on the near bank, with the boat.".into(),
            false => format!(
                "Start with {} on the far bank, and the rest on the near bank with the boat.",
                self.counted(&self.start_far)
            ),
        };
        let goals = [(&self.goal_far, "far"), (&self.goal_near, "near")]
            .into_iter()
            .filter(|goal| !goal.0.is_empty());
        let goals = goals.map(|(company, bank)| format!("{} on the {bank} bank", self.counted(company)));
        let goal = match self.goal_far == self.everyone {
            true => "Get everyone to the far bank.".into(),
            false => format!("End with {}. Anyone else may end anywhere.", series(goals, "and")),
        };
        let boat = format!("The boat holds at most {}, and never crosses empty.", self.boat);
        let island = self.island.map(|island| match island {
            Island::Optional => "The boat may stop at an island. Each passage is a trip.".into(),
            Island::Compulsory => "Every trip starts or ends at an island.".into(),
        });
        let times = self
            .times
            .iter()
            .map(|times| format!("A trip takes as long as the slowest aboard: {}.", self.each(times)));
        [start, goal]
            .into_iter()
            .chain(self.goal_boat.map(|place| format!("The boat must end at the {}.", place.name())))
            .chain([boat])
            .chain(island)
            .chain(times)
            .collect()
    }

    /// Each rule as a sentence, in order.
    pub fn rules_in_sentences(&self) -> Vec<String> {
        self.rules.all().iter().map(|rule| self.sentence(rule)).collect()
    }

    fn counted(&self, company: &Company) -> String {
        let named = |(kind, count): (usize, u32)| match self.everyone.0[kind] {
            1 => self.kinds()[kind].clone(),
            _ => format!("{count} {}", self.kinds()[kind]),
        };
        series(company.present().map(named), "and")
    }

    fn each(&self, amounts: &[Amount]) -> String {
        self.kinds().iter().zip(amounts).map(|(name, amount)| format!("{name} {amount}")).join(", ")
    }

    fn sentence(&self, rule: &Rule) -> String {
        let place = match (rule.scope, self.island) {
            (Scope::Boat, _) => "in the boat",
            (Scope::Banks, None) => "on a bank",
            (Scope::Both, None) => "on a bank or in the boat",
            (Scope::Banks, Some(_)) => "on a bank or the island",
            (Scope::Both, Some(_)) => "on a bank, on the island or in the boat",
        };
        let listed = |kinds: &Kinds, word| series(kinds.iter().map(|kind| self.kinds()[kind].clone()), word);
        let all = |kinds| listed(kinds, "and");
        let exception = |unless: &Kinds| match unless.len() {
            0 => String::new(),
            _ => format!(", unless {} is there", listed(unless, "or")),
        };
        let text = match &rule.form {
            Form::Together { each_of, unless } => {
                // With a guardian there the rule is kept anyway, so an entry need not name one.
                let unguarding = |kinds: &Kinds| {
                    let rest: Kinds = kinds.iter().filter(|kind| !unless.iter().contains(kind)).collect();
                    if rest.len() == 0 { kinds.clone() } else { rest }
                };
                let entries = each_of.iter().map(unguarding).sorted_by_key(Kinds::len);
                let mut entries = entries.map(|kinds| listed(&kinds, "or"));
                let (first, others) =
                    (entries.next().unwrap_or_else(|| "Anyone".into()), entries.join(" and also "));
                let with = if others.is_empty() { others } else { format!(" with {others}") };
                let unless = exception(unless);
                format!("{first} may not be {place}{with}{unless}.")
            }
            Form::Outnumber { group, other, margin: 0, unless } => {
                format!(
                    "Where they meet {place}, {} may not outnumber {}{}.",
                    all(group),
                    all(other),
                    exception(unless)
                )
            }
            Form::Outnumber { group, other, margin, unless } => {
                format!(
                    "Where they meet {place}, {} must outnumber {} by {margin} or more{}.",
                    all(other),
                    all(group),
                    exception(unless)
                )
            }
            Form::Exactly(company) if company.is_empty() => format!("There must always be somebody {place}."),
            Form::Exactly(company) => format!("{} may not be alone {place}.", self.counted(company)),
            Form::Rowers(rowers) => format!("Only {} can row.", all(rowers)),
            Form::Load { weights, limit } => {
                format!("The boat bears at most {limit}. The weights are: {}.", self.each(weights))
            }
        };
        rule.name.iter().map(|name| name.replace(char::is_control, " ")).chain([text]).join(": ")
    }
}
