//! How people look in a picture: a coloured chip with a short label, and a legend that spells it out.

use itertools::Itertools;

use super::subject::Subject;
use super::svg::{Anchor, INK, MARGIN, Point, Svg, text_width};
use crate::rules::scenario::Company;

/// Dark enough for white labels.
const COLOURS: [&str; 10] = [
    "#1d4ed8", "#b91c1c", "#15803d", "#7e22ce", "#b45309", "#0e7490", "#be185d", "#4d7c0f", "#475569",
    "#78350f",
];
pub(super) const CHIP_HEIGHT: f64 = 18.0;
const LABEL_SIZE: f64 = 11.0;

pub(super) struct People {
    names: Vec<String>,
    everyone: Company,
    pub labels: Vec<String>,
    /// The room that one chip takes, with its gap.
    pub pitch: f64,
}

impl People {
    pub fn of(subject: &Subject) -> Self {
        let (names, everyone) = (subject.kinds.clone(), subject.everyone.clone());
        let mut people = Self { labels: subject.labels.clone(), names, everyone, pitch: 0.0 };
        let fullest =
            people.everyone.counts().iter().enumerate().map(|(kind, &count)| people.counted(kind, count));
        let widest = fullest.map(|label| text_width(&label, LABEL_SIZE)).fold(0.0, f64::max);
        people.pitch = (widest + 9.0).max(CHIP_HEIGHT + 2.0).ceil();
        people
    }

    /// A person's label, or a count and a kind's label.
    fn counted(&self, kind: usize, count: u32) -> String {
        if self.everyone.0[kind] == 1 {
            self.labels[kind].clone()
        } else {
            format!("{count} {}", self.labels[kind])
        }
    }

    /// The labels of `company`, or "nobody".
    pub fn list(&self, company: &Company) -> String {
        let are_letters = self.everyone.0.iter().all(|&count| count == 1)
            && self.labels.iter().all(|label| label.chars().count() == 1);
        let mut labels = company.present().map(|(kind, count)| self.counted(kind, count));
        if company.is_empty() { "nobody".into() } else { labels.join(if are_letters { "" } else { " " }) }
    }

    /// `at` is the left edge of the chip's room, halfway up.
    pub fn chip(&self, svg: &mut Svg, at: Point, kind: usize, count: u32) {
        let colour = COLOURS[kind % COLOURS.len()];
        svg.rect((at.0 + 1.0, at.1 - CHIP_HEIGHT / 2.0), (self.pitch - 2.0, CHIP_HEIGHT), 9.0, colour);
        svg.text(
            (at.0 + self.pitch / 2.0, at.1),
            Anchor::Middle,
            LABEL_SIZE,
            "#fff",
            &self.counted(kind, count),
        );
    }

    /// Draws the legend from `top` down, unless the labels are the names. Returns the first free line below.
    pub fn legend(&self, svg: &mut Svg, top: f64, width: f64) -> f64 {
        if self.labels == self.names { top } else { self.cast(svg, top, width) }
    }

    /// Draws everyone's chip and name from `top` down. Returns the first free line below.
    pub fn cast(&self, svg: &mut Svg, top: f64, width: f64) -> f64 {
        let (mut x, mut y) = (MARGIN, top);
        for (person, name) in self.names.iter().enumerate() {
            let name = if *name == self.labels[person] { "" } else { name };
            let room = self.pitch + text_width(name, 13.0) + 14.0;
            if x > MARGIN && x + room > MARGIN + width {
                (x, y) = (MARGIN, y + 24.0);
            }
            self.chip(svg, (x, y), person, self.everyone.0[person]);
            svg.text((x + self.pitch + 3.0, y), Anchor::Start, 13.0, INK, name);
            x += room;
        }
        y + 28.0
    }
}
