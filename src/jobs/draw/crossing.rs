//! The crossing, trip by trip: each row shows the banks, any island, and the boat on the water.

use super::people::{CHIP_HEIGHT, People};
use super::subject::Subject;
use super::svg::{Anchor, INK, MARGIN, Point, Svg, WATER, text_width};
use crate::Result;
use crate::base::error::past_limit;
use crate::rules::scenario::{Company, Place, State, Trip};

const MAX_TRIPS: usize = 5000;
/// The most for the trips times the kinds.
const MAX_CHIPS: usize = 250_000;
const ROW: f64 = 32.0;
const NUMBER_WIDTH: f64 = 40.0;
const BANK: &str = "#e9f2dc";
const WOOD: &str = "#8b5e34";

/// One row: who waits where, and the trip under way, if any.
struct Row<'a> {
    label: String,
    /// Written to the right of the row.
    remark: &'a str,
    state: State,
    trip: Option<&'a Trip>,
}

struct Layout {
    people: People,
    places: &'static [Place],
    land: f64,
    water: f64,
    /// Whether people walk over the water with a light, and so have no hull beneath them.
    has_bridge: bool,
}

/// Long plans run down several columns. A chip counts the people of a kind, and with times each row gives the time
/// so far.
pub(super) fn draw(subject: &Subject) -> Result<String> {
    let (scenario, plan, wording) = (subject.scenario, &subject.plan, subject.scenario.wording());
    let limit = MAX_TRIPS.min(MAX_CHIPS / scenario.kinds().len());
    if plan.len() > limit {
        past_limit!(
            "{} trips is past the limit of {limit} for a picture; `score` prints the plan",
            plan.len()
        );
    }
    let so_far = subject.costs().filter(|_| scenario.is_timed());
    let remarks: Vec<_> = so_far.map(|cost| format!("time {}", cost.time)).collect();
    let mut state = scenario.start();
    let mut rows = vec![Row { label: "start".into(), remark: "", state: state.clone(), trip: None }];
    for (index, trip) in plan.iter().enumerate() {
        let remark = remarks.get(index).map_or("", String::as_str);
        rows.push(Row { label: format!("{}", index + 1), remark, state: state.clone(), trip: Some(trip) });
        state.carry(&trip.crew, trip.to);
    }
    rows.extend((!plan.is_empty()).then(|| Row { label: "end".into(), remark: "", state, trip: None }));

    let people = People::of(scenario);
    let chips = plan.iter().map(|trip| trip.crew.present().count()).max().unwrap_or(1) as f64;
    let names = scenario.places().iter().map(|&place| text_width(wording.place(place), 12.0));
    let land = names.fold(people.labels.len() as f64 * people.pitch + 10.0, f64::max);
    let water = chips * people.pitch + 76.0;
    let layout =
        Layout { places: scenario.places(), land, water, people, has_bridge: wording.is_boat_a_light() };
    let remark_width = remarks.iter().map(|remark| text_width(remark, 12.0) + 6.0).fold(0.0, f64::max);
    let column_width = NUMBER_WIDTH + layout.width() + remark_width + 16.0;
    let columns = rows.len().div_ceil(24).min((1600.0 / column_width).max(1.0) as usize);
    let mut svg = Svg::default();
    let top = layout.people.legend(&mut svg, 56.0, column_width * columns as f64);
    for (column, rows) in rows.chunks(rows.len().div_ceil(columns)).enumerate() {
        let left = MARGIN + column as f64 * column_width + NUMBER_WIDTH;
        for &place in layout.places {
            svg.text(
                (left + layout.left_of(place) + layout.land / 2.0, top),
                Anchor::Middle,
                12.0,
                INK,
                wording.place(place),
            );
        }
        for (line, row) in rows.iter().enumerate() {
            layout.row(&mut svg, (left, top + 12.0 + line as f64 * ROW), row);
        }
    }
    Ok(svg.finish(&subject.heading()))
}

impl Layout {
    fn left_of(&self, place: Place) -> f64 {
        self.places.iter().filter(|&&other| other < place).count() as f64 * (self.land + self.water)
    }

    fn width(&self) -> f64 {
        self.left_of(Place::Far) + self.land
    }

    fn row(&self, svg: &mut Svg, (left, top): Point, row: &Row) {
        let middle = top + ROW / 2.0 - 1.0;
        svg.text((left - 6.0, middle), Anchor::End, 12.0, INK, &row.label);
        svg.rect((left, top), (self.width(), ROW - 2.0), 4.0, BANK);
        for &place in &self.places[1..] {
            let shore = left + self.left_of(place) - self.water;
            svg.rect((shore, top), (self.water, ROW - 2.0), 0.0, WATER);
            if self.has_bridge {
                svg.rect((shore, middle + CHIP_HEIGHT / 2.0 - 3.0), (self.water, 3.0), 0.0, WOOD);
            }
        }
        let nobody = Company::nobody(self.people.labels.len());
        let (from, crew) = (row.state.boat(), row.trip.map_or(&nobody, |trip| &trip.crew));
        for kind in 0..self.people.labels.len() {
            for &place in self.places {
                let waiting = row.state.at(place).0[kind] - if place == from { crew.0[kind] } else { 0 };
                let x = left + self.left_of(place) + 5.0 + kind as f64 * self.people.pitch;
                if waiting > 0 {
                    self.people.chip(svg, (x, middle), kind, waiting);
                }
            }
        }
        self.boat(svg, (left, middle), from, crew, row.trip.map(|trip| trip.to));
        if !row.remark.is_empty() {
            svg.text((left + self.width() + 6.0, middle), Anchor::Start, 12.0, INK, row.remark);
        }
    }

    /// The boat as it leaves `from`, or moored there. A trip that passes the island has a second arrow beyond it.
    fn boat(&self, svg: &mut Svg, (left, middle): Point, from: Place, crew: &Company, to: Option<Place>) {
        let pitch = self.people.pitch;
        let half = crew.present().count().max(1) as f64 * pitch / 2.0 + 7.0;
        let heading = if to.map_or(from != Place::Far, |to| to > from) { 1.0 } else { -1.0 };
        let stretch = self.land + self.water;
        let mid_water = left + self.left_of(from) + self.land / 2.0 + heading * stretch / 2.0;
        let centre = mid_water - heading * if to.is_none() { self.water / 2.0 - half - 2.0 } else { 6.0 };
        let (deck, keel) = (middle + CHIP_HEIGHT / 2.0 - 4.0, middle + CHIP_HEIGHT / 2.0 + 4.0);
        let hull = [
            (centre - half, deck),
            (centre + half, deck),
            (centre + half - 6.0, keel),
            (centre - half + 6.0, keel),
        ];
        if !self.has_bridge {
            svg.polygon(&hull, WOOD);
        }
        for (seat, (kind, count)) in crew.present().enumerate() {
            self.people.chip(svg, (centre - half + 7.0 + seat as f64 * pitch, middle - 3.0), kind, count);
        }
        let passes_island =
            self.places.len() > 2 && from != Place::Island && to.is_some_and(|to| to != Place::Island);
        let arrows = [
            to.map(|_| centre + heading * (half + 5.0)),
            passes_island.then_some(mid_water + heading * stretch),
        ];
        for base in arrows.into_iter().flatten() {
            svg.polygon(&[(base, middle - 6.0), (base + heading * 12.0, middle), (base, middle + 6.0)], INK);
        }
    }
}
