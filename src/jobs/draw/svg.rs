//! The few SVG shapes that the pictures need. All text goes through [`escaped`].

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

pub(super) const INK: &str = "#1f2933";
pub(super) const FAINT: &str = "#9aa5b1";
pub(super) const MARK: &str = "#c2410c";
pub(super) const WATER: &str = "#d6eaf8";
pub(super) const MARGIN: f64 = 20.0;
/// In millimetres.
const A4: Point = (210.0, 297.0);
/// As a share of the width.
const A4_BORDER: f64 = 0.04;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A picture that grows to hold what is drawn on it.
#[derive(Default)]
pub(super) struct Svg {
    shapes: Vec<String>,
    extent: Point,
}

/// XML has no way to write most control characters, so they become spaces.
fn escaped(text: &str) -> String {
    let printable = text.replace(|c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}', " ");
    html_escape::encode_text(&printable).into_owned()
}

/// An upper estimate, since the viewer chooses the font.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

/// The room for a character, as a share of the size. It follows DejaVu Sans, the widest of the usual fonts.
fn advance(character: char) -> f64 {
    match character {
        ' ' | 'i' | 'j' | 'l' | 'I' | 'J' | '.' | ',' | ':' | ';' | '\'' | '|' => 0.34,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '/' | '!' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'A'..='Z' | '#' | '&' | '+' | '<' | '=' | '>' | '^' | '~' => 0.8,
        '!'..='~' => 0.64,
        'æ' | 'œ' | 'ж' | 'ф' | 'ш' | 'щ' | 'ы' | 'ю' | 'ω' => 1.03,
        _ => match character.width() {
            Some(0) => 0.0,
            Some(2) => 1.28,
            _ if character.is_lowercase() => 0.7,
            _ => 1.1,
        },
    }
}

impl Svg {
    fn add(&mut self, shape: String, (right, bottom): Point) {
        self.shapes.push(shape);
        self.extent = (self.extent.0.max(right), self.extent.1.max(bottom));
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, radius: f64, fill: &str) {
        let shape = format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" fill="{fill}"/>"#
        );
        self.add(shape, (x + width, y + height));
    }

    pub fn dashed_box(&mut self, (x, y): Point, (width, height): Point) {
        let shape = format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="none" stroke="{FAINT}" stroke-dasharray="4 3"/>"#
        );
        self.add(shape, (x + width, y + height));
    }

    pub fn line(&mut self, from: Point, to: Point, colour: &str, width: f64) {
        let ((x1, y1), (x2, y2)) = (from, to);
        let shape = format!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="{width}"/>"#
        );
        self.add(shape, (x1.max(x2), y1.max(y2)));
    }

    pub fn ellipse(&mut self, (x, y): Point, (wide, tall): Point, fill: &str) {
        let (left, across) = (x - wide, 2.0 * wide);
        let half = format!("a{wide:.1} {tall:.1} 0 0 0");
        let shape = format!(
            r#"<path d="M{left:.1} {y:.1}{half} {across:.1} 0{half} -{across:.1} 0" fill="{fill}"/>"#
        );
        self.add(shape, (x + wide, y + tall));
    }

    pub fn polygon(&mut self, points: &[Point], fill: &str) {
        let list = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
        let corner = points
            .iter()
            .fold((0.0f64, 0.0f64), |corner, point| (corner.0.max(point.0), corner.1.max(point.1)));
        self.add(format!(r#"<polygon points="{list}" fill="{fill}"/>"#), corner);
    }

    /// `at` is halfway up the text.
    pub fn text(&mut self, at: Point, anchor: Anchor, size: f64, colour: &str, text: &str) {
        let (name, share) = match anchor {
            Anchor::Start => ("start", 1.0),
            Anchor::Middle => ("middle", 0.5),
            Anchor::End => ("end", 0.0),
        };
        let (x, y) = (at.0, at.1 + size * 0.35);
        let shape = format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{name}" fill="{colour}">{}</text>"#,
            escaped(text)
        );
        self.add(shape, (x + share * text_width(text, size), y));
    }

    /// Puts `title` at the top left, and closes the picture.
    pub fn finish(mut self, title: &str) -> String {
        self.add_title(title);
        let (width, height) = ((self.extent.0 + MARGIN).ceil(), (self.extent.1 + MARGIN).ceil());
        self.document(title, &format!(r#"width="{width}" height="{height}""#), 0.0, (width, height))
    }

    /// The room on an A4 page that is `width` units wide, inside what a printer may leave blank.
    pub fn room_on_a4(width: f64) -> Point {
        let border = 2.0 * A4_BORDER * width;
        (width - border, width * A4.1 / A4.0 - border)
    }

    /// As [`Svg::finish`], on such a page. `None` if it does not fit.
    pub fn finish_on_a4(mut self, title: &str, width: f64) -> Option<String> {
        self.add_title(title);
        let (room, size) = (Self::room_on_a4(width), format!(r#"width="{}mm" height="{}mm""#, A4.0, A4.1));
        (self.extent.0 <= room.0 && self.extent.1 <= room.1).then(|| {
            self.document(title, &size, (-A4_BORDER * width).round(), (width, (width * A4.1 / A4.0).round()))
        })
    }

    fn add_title(&mut self, title: &str) {
        self.text((MARGIN, MARGIN + 4.0), Anchor::Start, 17.0, INK, title);
    }

    /// `corner` is both coordinates of the top left.
    fn document(&self, title: &str, size: &str, corner: f64, (width, height): Point) -> String {
        let moved = if corner == 0.0 { String::new() } else { format!(r#"x="{corner}" y="{corner}" "#) };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"{corner} {corner} {width} {height}\" \
             font-family=\"sans-serif\">\n<title>{}</title>\n<rect {moved}width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
            escaped(title),
            self.shapes.join("\n")
        )
    }
}
