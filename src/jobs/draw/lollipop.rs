//! A shortest crossing in the folded graph: a stem that is walked out and back, and an odd cycle.
//!
//! Let the plan pass the nodes v(0)..v(L), and let f be the last position before the middle with v(f) = v(L - f).
//! Then v(0)..v(f), the cycle v(f)..v(L - f), and that stem backwards are a shortest crossing too.

use itertools::Itertools;

use super::people::People;
use super::subject::Subject;
use super::svg::{Anchor, INK, MARGIN, MARK, Point, Svg, text_width};
use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::rules::scenario::{Company, Place, Scenario};

/// The most for the trips times the kinds.
const MAX_CHIPS: usize = 50_000;
const STEM: &str = "#7c5a3a";
const SWEET: &str = "#fdeee3";
const TEXT: f64 = 12.0;
const BOX_HEIGHT: f64 = 22.0;
const ROW: f64 = 58.0;
const LEAST_WIDTH: f64 = 900.0;
/// A stem of up to this many nodes stays in one row, if that fits.
const SHORT_STEM: usize = 4;

/// Refuses a puzzle whose banks are not mirror images, and names the key.
fn require_fold(scenario: &Scenario) -> Result<()> {
    let keys = [
        (!scenario.start_far.is_empty(), "`start`"),
        (
            scenario.goal_far != scenario.everyone
                || scenario.goal_boat.is_some_and(|place| place != Place::Far),
            "`goal`",
        ),
        (scenario.is_timed(), "`times`"),
        (scenario.island.is_some(), "`island`"),
    ];
    let keys = keys.into_iter().filter_map(|(applies, key)| applies.then_some(key)).join(" and ");
    if !keys.is_empty() {
        refuse!(
            "a lollipop needs everyone to cross from bank to bank in the fewest trips, and this puzzle has {keys}; draw the crossing or the states instead"
        );
    }
    Ok(())
}

/// Who is on the boat's bank at the start, and after each trip.
fn nodes(Subject { scenario, plan, .. }: &Subject) -> Vec<Company> {
    let states = [scenario.start()].into_iter().chain(scenario.along(plan));
    states.map(|state| state.at(state.boat()).clone()).collect()
}

pub(super) fn draw(subject: &Subject) -> Result<String> {
    let (scenario, plan) = (subject.scenario, &subject.plan);
    require_fold(scenario)?;
    let (trips, limit) = (plan.len(), MAX_CHIPS / scenario.kinds().len());
    if trips == 0 {
        refuse!("with no crossing there is no lollipop; use ‹view› states to see what can be reached");
    }
    if trips > limit {
        past_limit!("{trips} trips is past the limit of {limit} for this picture; `score` prints the plan");
    }
    let (people, nodes) = (People::of(scenario), nodes(subject));
    let fork =
        (0..=trips / 2).rfind(|&at| nodes[at] == nodes[trips - at]).expect("a crossing ends as it starts");
    let labels = nodes[..trips - fork].iter().map(|node| people.list(node)).collect_vec();
    let crews = plan[..trips - fork].iter().map(|trip| people.list(&trip.crew)).collect_vec();
    let numbers =
        |at: usize| if at < fork { format!("{}, {}", at + 1, trips - at) } else { format!("{}", at + 1) };
    let widest = |texts: &[String]| texts.iter().map(|text| text_width(text, TEXT)).fold(0.0, f64::max);
    let box_width = widest(&labels) + 14.0;
    let gap = widest(&crews).max(text_width(&format!("{0}, {0}", trips), TEXT - 2.0)) + 12.0;

    let (mut svg, cycle) = (Svg::default(), trips - 2 * fork);
    let captions = [
        format!("A stem of {fork}, out and back, and a cycle of {cycle}: 2 × {fork} + {cycle} = {trips}."),
        format!(
            "A box is who is with {}, on either side. A line is a crew, with the numbers of its trips.",
            scenario.wording().the_boat()
        ),
    ];
    for (line, caption) in captions.iter().enumerate() {
        svg.text((MARGIN, 50.0 + 17.0 * line as f64), Anchor::Start, TEXT, INK, caption);
    }
    let top = people.legend(&mut svg, 96.0, LEAST_WIDTH) + 20.0;
    let layout = Layout::new(fork, cycle, box_width + gap, top);
    let (centre, radii) = layout.ring();
    svg.ellipse(centre, radii, SWEET);
    let colour = |at: usize| if at < fork { STEM } else { MARK };
    for (at, crew) in crews.iter().enumerate() {
        let next = if at + 1 == labels.len() { fork } else { at + 1 };
        let (mut from, mut to) = (layout.place(at), layout.place(next));
        if next == at {
            // A trip from a node to itself is drawn as a triangle.
            let corners = [-0.5, 0.5].map(|side| (centre.0 + side * radii.0, centre.1 + radii.1 / 2.0));
            corners.iter().for_each(|&corner| svg.line(from, corner, MARK, 3.0));
            [from, to] = corners;
        }
        svg.line(from, to, colour(at), 3.0);
        let (x, y) = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
        if (from.1 - to.1).abs() < 1.0 {
            svg.text((x, y - 11.0), Anchor::Middle, TEXT, INK, crew);
            svg.text((x, y + 11.0), Anchor::Middle, TEXT - 2.0, colour(at), &numbers(at));
        } else {
            // Clear of the line, however it slants.
            let aside = 7.0 + (6.0 * (from.0 - to.0) / (from.1 - to.1)).abs();
            svg.text((x + aside, y), Anchor::Start, TEXT, INK, crew);
            svg.text((x - aside, y), Anchor::End, TEXT - 2.0, colour(at), &numbers(at));
        }
    }
    for (at, label) in labels.iter().enumerate() {
        let ((x, y), fill) = (layout.place(at), if at == 0 { INK } else { colour(at) });
        svg.rect((x - box_width / 2.0, y - BOX_HEIGHT / 2.0), (box_width, BOX_HEIGHT), 11.0, fill);
        svg.text((x, y), Anchor::Middle, TEXT, "#fff", label);
    }
    let (x, y) = layout.place(0);
    svg.text((x - box_width / 2.0, y - BOX_HEIGHT - 3.0), Anchor::Start, TEXT - 2.0, INK, "start and goal");
    Ok(svg.finish(&subject.heading()))
}

/// The stem starts at the top left, and winds down the page in rows. The cycle hangs below its end.
struct Layout {
    fork: usize,
    cycle: usize,
    pitch: f64,
    columns: usize,
    top: f64,
}

impl Layout {
    fn new(fork: usize, cycle: usize, pitch: f64, top: f64) -> Self {
        // About a page wide, and no taller than it is wide.
        let most = ((LEAST_WIDTH / pitch).max((fork as f64 * ROW / pitch).sqrt()) as usize).max(1);
        if fork <= most.min(SHORT_STEM) {
            return Self { fork, cycle, pitch, columns: most, top };
        }
        // Of the nearby numbers of columns, the one that ends the stem nearest to the middle.
        let most = most.min(fork);
        let layouts = (most - most / 3..=most).rev().map(|columns| Self { fork, cycle, pitch, columns, top });
        let off_centre = |layout: &Self| {
            let middle = MARGIN + layout.columns as f64 * pitch / 2.0;
            (layout.end_of_stem() - middle).abs().round() as u64
        };
        layouts.min_by_key(off_centre).expect("there is a number of columns")
    }

    /// How far across a node of the stem is. Every second row runs from right to left.
    fn x_of(&self, at: usize) -> f64 {
        let (row, along) = (at / self.columns, at % self.columns);
        let column = if row % 2 == 0 { along } else { self.columns - 1 - along };
        MARGIN + (column as f64 + 0.5) * self.pitch
    }

    fn end_of_stem(&self) -> f64 {
        self.x_of(self.fork.saturating_sub(1))
    }

    /// The centre and the radii of the ellipse that the cycle lies on.
    fn ring(&self) -> (Point, Point) {
        let tall = (self.cycle.max(3) as f64 * ROW / 4.0).max(75.0);
        let wide = (self.pitch * 1.1).max(tall.min(3.0 * self.pitch));
        let below_stem = self.top + self.fork.div_ceil(self.columns) as f64 * ROW;
        ((self.end_of_stem().max(self.x_of(0) + wide), below_stem + tall), (wide, tall))
    }

    fn place(&self, at: usize) -> Point {
        if at < self.fork {
            return (self.x_of(at), self.top + (at / self.columns) as f64 * ROW);
        }
        // Down one side and up the other, in equal heights.
        let (((x, y), (wide, tall)), along) = (self.ring(), at - self.fork);
        let (depth, side) = if 2 * along < self.cycle { (along, 1.0) } else { (self.cycle - along, -1.0) };
        let height = 4.0 * depth as f64 / (self.cycle as f64 - 0.6) - 1.0;
        let across =
            if depth == 0 { 0.0 } else { (wide * (1.0 - height * height).sqrt()).max(self.pitch / 2.0) };
        (x + side * across, y + tall * height)
    }
}
