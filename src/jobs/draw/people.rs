//! How people look in a picture: a coloured chip with a short label, and a legend that spells it out.

use itertools::Itertools;

use super::colours::colours;
use super::svg::{Anchor, INK, MARGIN, Point, Svg, text_width};
use crate::rules::scenario::{Company, Scenario};
use crate::text::labels::labels;

pub(super) const CHIP_HEIGHT: f64 = 18.0;
const LABEL_SIZE: f64 = 11.0;
const NAME_SIZE: f64 = 13.0;

pub(super) struct People {
    names: Vec<String>,
    everyone: Company,
    pub labels: Vec<String>,
    pub colours: Vec<&'static str>,
    /// The room that one chip takes, with its gap.
    pub pitch: f64,
}

/// How a plan on paper writes people.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Names,
    Labels,
}

impl People {
    pub fn of(scenario: &Scenario) -> Self {
        let (names, everyone) = (scenario.kinds().to_vec(), scenario.everyone().clone());
        let mut people =
            Self { labels: labels(scenario), colours: colours(scenario), names, everyone, pitch: 0.0 };
        let fullest =
            people.everyone.counts().iter().enumerate().map(|(kind, &count)| people.label(kind, count));
        let widest = fullest.map(|label| text_width(&label, LABEL_SIZE)).fold(0.0, f64::max);
        people.pitch = (widest + 9.0).max(CHIP_HEIGHT + 2.0).ceil();
        people
    }

    /// A person's word, or a count and a kind's word.
    fn counted(&self, words: &[String], kind: usize, count: u32) -> String {
        if self.everyone.0[kind] == 1 { words[kind].clone() } else { format!("{count} {}", words[kind]) }
    }

    fn label(&self, kind: usize, count: u32) -> String {
        self.counted(&self.labels, kind, count)
    }

    /// Whether each of `words` is one letter, and stands for one person.
    fn are_letters(&self, words: &[String]) -> bool {
        self.everyone.0.iter().all(|&count| count == 1) && words.iter().all(|word| word.chars().count() == 1)
    }

    fn joined(&self, words: &[String], company: &Company, between: &str) -> String {
        let mut counted = company.present().map(|(kind, count)| self.counted(words, kind, count));
        if company.is_empty() { "nobody".into() } else { counted.join(between) }
    }

    /// The labels of `company`, as close together as they can be read, or "nobody".
    pub fn list(&self, company: &Company) -> String {
        self.joined(&self.labels, company, if self.are_letters(&self.labels) { "" } else { " " })
    }

    /// `company` as a plan has it.
    pub fn spelt(&self, company: &Company, spelling: Spelling) -> String {
        let words = match spelling {
            Spelling::Names => &self.names,
            Spelling::Labels => &self.labels,
        };
        self.joined(words, company, if self.are_letters(words) { " " } else { ", " })
    }

    /// `at` is the left edge of the chip's room, halfway up.
    pub fn chip(&self, svg: &mut Svg, (x, y): Point, kind: usize, count: u32) {
        svg.rect((x + 1.0, y - CHIP_HEIGHT / 2.0), (self.pitch - 2.0, CHIP_HEIGHT), 9.0, self.colours[kind]);
        svg.text((x + self.pitch / 2.0, y), Anchor::Middle, LABEL_SIZE, "#fff", &self.label(kind, count));
    }

    /// Draws the legend from `top` down, unless the labels are the names. Returns the first free line below.
    pub fn legend(&self, svg: &mut Svg, top: f64, width: f64) -> f64 {
        if self.labels == self.names { top } else { self.cast(svg, top, width) }
    }

    /// Draws everyone's chip and name from `top` down. Returns the first free line below.
    pub fn cast(&self, svg: &mut Svg, top: f64, width: f64) -> f64 {
        let (mut x, mut y) = (MARGIN, top);
        for (kind, name) in self.names.iter().enumerate() {
            let name = if *name == self.labels[kind] { "" } else { name };
            let room = self.pitch + text_width(name, NAME_SIZE) + 16.0;
            if x > MARGIN && x + room > MARGIN + width {
                (x, y) = (MARGIN, y + 24.0);
            }
            self.chip(svg, (x, y), kind, self.everyone.0[kind]);
            svg.text((x + self.pitch + 3.0, y), Anchor::Start, NAME_SIZE, INK, name);
            x += room;
        }
        y + 28.0
    }
}
