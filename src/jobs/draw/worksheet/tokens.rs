//! Tokens to cut out and move about: one for each person, and one for the boat.

use super::page::{LINE, Page};
use crate::jobs::draw::people::People;
use crate::jobs::draw::svg::{Anchor, INK, MARGIN, text_width};
use crate::rules::scenario::Scenario;

/// A larger kind gets a token for each place and one for the boat, with a blank for the count.
const MOST_OF_A_KIND: u32 = 12;
const HEIGHT: f64 = 62.0;
const LEAST_WIDTH: f64 = 62.0;
const NAME_SIZE: f64 = 10.0;
const FACE_SIZE: f64 = 24.0;
const BAND: f64 = 17.0;

#[derive(Clone)]
struct Token {
    face: String,
    name: String,
    colour: &'static str,
}

pub(super) struct Tokens(Vec<Token>);

impl Tokens {
    pub fn of(scenario: &Scenario, people: &People) -> Self {
        let mut tokens = Vec::new();
        for (kind, count) in scenario.everyone().present() {
            let face = scenario.emoji(kind).unwrap_or(&people.labels[kind]);
            let (face, copies) = match count {
                ..=MOST_OF_A_KIND => (face.into(), count as usize),
                _ => (format!("{face} × ___"), scenario.places().len() + 1),
            };
            let token = Token { face, name: scenario.kinds()[kind].clone(), colour: people.colours[kind] };
            tokens.extend(std::iter::repeat_n(token, copies));
        }
        let wording = scenario.wording();
        let face = scenario.boat_emoji().unwrap_or(if wording.has_own_boat() { "⇄" } else { "⛵" }).into();
        tokens.push(Token { face, name: wording.boat().into(), colour: INK });
        Self(tokens)
    }

    /// Draws them at the foot of the page's free room, and takes that part from it.
    pub fn draw_at_foot(&self, page: &mut Page) {
        let room =
            |token: &Token| text_width(&token.name, NAME_SIZE).max(text_width(&token.face, FACE_SIZE)) + 12.0;
        let width = self.0.iter().map(room).fold(LEAST_WIDTH, f64::max);
        let rows = self.0.len().div_ceil(((page.width / width) as usize).max(1));
        let abreast = self.0.len().div_ceil(rows);
        let (svg, top) = (&mut page.svg, page.bottom - rows as f64 * HEIGHT);
        svg.text((MARGIN, top - LINE / 2.0), Anchor::Start, NAME_SIZE + 1.0, INK, "Tokens to cut out");
        for (index, token) in self.0.iter().enumerate() {
            let (left, top) =
                (MARGIN + (index % abreast) as f64 * width, top + (index / abreast) as f64 * HEIGHT);
            let (middle, band) = (left + width / 2.0, top + HEIGHT - BAND - 3.0);
            svg.dashed_box((left, top), (width, HEIGHT));
            svg.text((middle, (top + band) / 2.0), Anchor::Middle, FACE_SIZE, token.colour, &token.face);
            svg.rect((left + 3.0, band), (width - 6.0, BAND), 4.0, token.colour);
            svg.text((middle, band + BAND / 2.0), Anchor::Middle, NAME_SIZE, "#fff", &token.name);
        }
        page.bottom = top - 1.5 * LINE;
    }
}
