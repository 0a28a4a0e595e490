//! An A4 page that is filled from the top down.
//!
//! A page is laid out at a width in units, and then scaled to A4. The least width at which all fits is used.

use crate::jobs::draw::svg::{Anchor, FAINT, INK, MARGIN, Point, Svg, text_width};

/// Text is 11 points at the first, and 5 at the last.
pub(super) const WIDTHS: [f64; 10] =
    [700.0, 760.0, 820.0, 890.0, 960.0, 1040.0, 1120.0, 1220.0, 1320.0, 1550.0];
/// Those with text of 8 points or more.
pub(super) const READABLE_WIDTHS: &[f64] = WIDTHS.split_at(5).0;
pub(super) const TEXT: f64 = 13.0;
pub(super) const LINE: f64 = 18.0;
pub(super) const GUTTER: f64 = 24.0;
/// A list of more items than this may run down several columns.
const SHORT_LIST: usize = 12;
const WIDEST_LIST_COLUMN: f64 = 440.0;

pub(super) struct Page {
    pub svg: Svg,
    /// Between the margins.
    pub width: f64,
    /// The first free line, and the end of the free room.
    pub y: f64,
    pub bottom: f64,
}

impl Page {
    /// The page that `fill` makes at the first of `widths` that holds it.
    pub fn fitted(title: &str, widths: &[f64], fill: impl Fn(&mut Self)) -> Option<String> {
        widths.iter().find_map(|&whole| {
            let (width, height) = Svg::room_on_a4(whole);
            let mut page =
                Self { svg: Svg::default(), width: width - 2.0 * MARGIN, bottom: height - 4.0, y: 56.0 };
            fill(&mut page);
            (page.y <= page.bottom).then(|| page.svg.finish_on_a4(title, whole))?
        })
    }

    /// Lines to write on, side by side, each with its caption and its share of the width.
    pub fn lines_to_fill(&mut self, lines: &[(&str, f64)]) {
        let (mut left, floor) = (MARGIN, self.y + 12.0);
        for &(caption, share) in lines {
            let right = left + share * (self.width + GUTTER) - GUTTER;
            self.svg.text((left, floor - 5.0), Anchor::Start, TEXT, INK, caption);
            self.svg.line((left + text_width(caption, TEXT) + 6.0, floor), (right, floor), FAINT, 1.0);
            left = right + GUTTER;
        }
        self.y = floor + LINE + 4.0;
    }

    pub fn heading(&mut self, text: &str) {
        self.svg.text((MARGIN, self.y + 10.0), Anchor::Start, TEXT + 2.0, "#1d4ed8", text);
        self.y += LINE + 14.0;
    }

    pub fn paragraph(&mut self, text: &str) {
        self.y = self.write((MARGIN, self.y), self.width, 0.0, text) + 3.0;
    }

    /// Items in rows, none of which is broken.
    pub fn side_by_side(&mut self, items: impl Iterator<Item = String>) {
        let mut x = 0.0;
        for item in items {
            let width = text_width(&item, TEXT);
            if x > 0.0 && x + width > self.width {
                (x, self.y) = (0.0, self.y + LINE);
            }
            self.svg.text((MARGIN + x, self.y), Anchor::Start, TEXT, INK, &item);
            x += width + GUTTER;
        }
        self.y += LINE + 6.0;
    }

    /// Items that are numbered from 1. A long list runs down columns of about equal length.
    pub fn numbered(&mut self, items: &[String]) {
        let indent = text_width(&format!("{}. ", items.len()), TEXT);
        let longest = items.iter().map(|item| 2.0 * indent + text_width(item, TEXT)).fold(0.0, f64::max);
        let most_columns = (self.width / (longest + GUTTER).min(WIDEST_LIST_COLUMN)) as usize;
        let columns = most_columns.min(items.len().div_ceil(SHORT_LIST)).max(1);
        let (pitch, top) = ((self.width + GUTTER) / columns as f64, self.y);
        let mut numbers = 1..;
        for (column, items) in items.chunks(items.len().div_ceil(columns).max(1)).enumerate() {
            let (left, mut y) = (MARGIN + pitch * column as f64, top);
            for (item, number) in items.iter().zip(&mut numbers) {
                y = self.write((left, y), pitch - GUTTER, indent, &format!("{number}. {item}"));
            }
            self.y = self.y.max(y);
        }
    }

    /// Every line but the first is set in by `indent`. Returns the first free line below.
    fn write(&mut self, (left, mut y): Point, width: f64, indent: f64, text: &str) -> f64 {
        for (number, line) in wrapped(text, width - indent).iter().enumerate() {
            self.svg.text(
                (if number == 0 { left } else { left + indent }, y),
                Anchor::Start,
                TEXT,
                INK,
                line,
            );
            y += LINE;
        }
        y
    }
}

/// `text` in lines of at most `width`. A longer word is broken, since Chinese, for one, has no spaces.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_whitespace() {
        if !line.is_empty() && text_width(&format!("{line} {word}"), TEXT) > width {
            lines.push(std::mem::take(&mut line));
        } else if !line.is_empty() {
            line.push(' ');
        }
        for letter in word.chars() {
            if text_width(&format!("{line}{letter}"), TEXT) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
    }
    lines.push(line);
    lines
}
