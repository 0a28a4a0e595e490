//! Building a puzzle in code. Each method sets the key of the same name in a puzzle file, and `build` checks it
//! all as it does a file.

use super::puzzle_file;
use super::puzzle_file::node::{Node, Value};
use crate::Result;
use crate::rules::presentation::Word;
use crate::rules::scenario::{Island, Place, Scenario};

fn text(text: impl Into<String>) -> Node {
    Value::Text(text.into()).into()
}

fn number(number: impl ToString) -> Node {
    Value::Whole(number.to_string()).into()
}

fn list(names: impl IntoIterator<Item = impl Into<String>>) -> Node {
    Value::List(names.into_iter().map(text).collect()).into()
}

fn counts(counts: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Node {
    Value::Table(counts.into_iter().map(|(kind, count)| (kind.into(), number(count))).collect()).into()
}

/// A puzzle in the making. See [`Scenario::builder`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    keys: Vec<(String, Node)>,
    /// Each section's name, with its entries.
    sections: Vec<(&'static str, Vec<(String, Node)>)>,
    rules: Vec<Node>,
}

impl Scenario {
    /// A puzzle with nobody in it yet, a boat for 2, and no rules.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl Builder {
    fn key(mut self, key: &str, value: Node) -> Self {
        self.keys.retain(|(other, _)| other != key);
        self.keys.push((key.into(), value));
        self
    }

    fn entry(mut self, section: &'static str, key: impl Into<String>, value: Node) -> Self {
        match self.sections.iter_mut().find(|(name, _)| *name == section) {
            Some((_, entries)) => entries.push((key.into(), value)),
            None => self.sections.push((section, vec![(key.into(), value)])),
        }
        self
    }

    /// Shown in pictures.
    pub fn title(self, title: impl Into<String>) -> Self {
        self.key("title", text(title))
    }

    /// A few sentences that set the scene. A blank line ends a paragraph.
    pub fn story(self, story: impl Into<String>) -> Self {
        self.key("story", text(story))
    }

    /// The emoji of a person, of each in a kind or group, or of the "boat".
    pub fn emoji(self, name: impl Into<String>, emoji: impl Into<String>) -> Self {
        self.entry("emoji", name, text(emoji))
    }

    /// The puzzle's own word for the boat, a place or a unit.
    pub fn word(self, word: Word, own: impl Into<String>) -> Self {
        self.entry("words", word.key(), text(own))
    }

    /// These names take "the" in a sentence, as "the Goat" does and "Ann" does not.
    pub fn with_article(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.entry("words", "the", list(names))
    }

    /// Adds people, each with a name of their own.
    pub fn people(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        names.into_iter().fold(self, |builder, name| builder.kind(name, 1))
    }

    /// Adds `count` people who are alike.
    pub fn kind(self, name: impl Into<String>, count: u32) -> Self {
        self.entry("people", name, number(count))
    }

    /// Names a group of people, kinds or earlier groups.
    pub fn group(
        self,
        name: impl Into<String>,
        members: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.entry("groups", name, list(members))
    }

    /// The seats in the boat.
    pub fn boat(self, seats: usize) -> Self {
        self.key("boat", number(seats))
    }

    /// Each crew needs one of these.
    pub fn rowers(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.key("rowers", list(names))
    }

    /// The most that the boat bears. Everyone then needs a [`weight`](Self::weight).
    pub fn load(self, most: impl Into<f64>) -> Self {
        self.key("load", number(most.into()))
    }

    /// The weight of a person, or of each in a kind or group.
    pub fn weight(self, name: impl Into<String>, weight: impl Into<f64>) -> Self {
        self.entry("weights", name, number(weight.into()))
    }

    /// The time that a person, or each in a kind or group, takes for a trip. Everyone then needs one.
    pub fn time(self, name: impl Into<String>, time: impl Into<f64>) -> Self {
        self.entry("times", name, number(time.into()))
    }

    /// Adds a third place.
    pub fn island(self, island: Island) -> Self {
        self.key("island", text(if island == Island::Optional { "optional" } else { "compulsory" }))
    }

    /// These begin on the far bank.
    pub fn start_far(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.entry("start", "far", list(names))
    }

    /// So many of each kind begin on the far bank.
    pub fn start_far_counts(self, kinds: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        self.entry("start", "far", counts(kinds))
    }

    /// These must end on `bank`. With no goal, everyone must end on the far one.
    pub fn goal(self, bank: Place, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.entry("goal", bank.name().trim_end_matches(" bank"), list(names))
    }

    /// At least so many of each kind must end on `bank`.
    pub fn goal_counts(self, bank: Place, kinds: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        self.entry("goal", bank.name().trim_end_matches(" bank"), counts(kinds))
    }

    /// The boat must end at `place`.
    pub fn goal_boat(self, place: Place) -> Self {
        self.entry("goal", "boat", text(place.name()))
    }

    /// Adds a rule.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(Value::Table(rule.0).into());
        self
    }

    /// The puzzle. A name that it does not have is refused with a suggestion.
    pub fn build(mut self) -> Result<Scenario> {
        let sections =
            self.sections.into_iter().map(|(name, entries)| (name.into(), Value::Table(entries).into()));
        self.keys.extend(sections);
        self.keys.push(("rule".into(), Value::List(self.rules).into()));
        Ok(puzzle_file::read(&Value::Table(self.keys).into(), None)?.0)
    }
}

/// A rule for [`Builder::rule`]. It holds on the banks and the island, unless it is told otherwise.
#[derive(Clone, Debug)]
#[must_use]
pub struct Rule(Vec<(String, Node)>);

impl Rule {
    fn with(mut self, key: &str, value: Node) -> Self {
        self.0.push((key.into(), value));
        self
    }

    /// Broken where all of these are. A kind or a group stands for any one of its members.
    pub fn together(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(Vec::new()).with("together", list(names))
    }

    /// Broken where `other` is present, and `group` has more people there.
    pub fn must_not_outnumber(group: impl Into<String>, other: impl Into<String>) -> Self {
        Self(Vec::new()).with("group", list([group])).with("must_not_outnumber", list([other]))
    }

    /// Broken where just these people are. A kind or a group stands for all of its members.
    pub fn exactly(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(Vec::new()).with("exactly", list(names))
    }

    /// Broken where just so many of each kind are.
    pub fn exactly_counts(kinds: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        Self(Vec::new()).with("exactly", counts(kinds))
    }

    /// For [`Rule::together`] and [`Rule::must_not_outnumber`]: it is not broken where one of these is.
    pub fn unless(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with("unless", list(names))
    }

    /// For [`Rule::must_not_outnumber`]: where both are present, the second must lead by this many.
    pub fn margin(self, lead: u32) -> Self {
        self.with("margin", number(lead))
    }

    /// It holds in the boat alone.
    pub fn in_boat(self) -> Self {
        self.with("where", text("boat"))
    }

    /// It holds in the boat as well.
    pub fn everywhere(self) -> Self {
        self.with("where", text("both"))
    }

    /// Its own sentence, which is shown in place of the usual one.
    pub fn text(self, sentence: impl Into<String>) -> Self {
        self.with("text", text(sentence))
    }

    /// A name for messages.
    pub fn named(self, name: impl Into<String>) -> Self {
        self.with("name", text(name))
    }
}
