//! How the stored records grow with the number of people: a line for each boat, on a logarithmic scale.

use itertools::Itertools;

use super::svg::{Anchor, FAINT, INK, Point, Svg};
use crate::jobs::recorded::Record;
use crate::jobs::table::Row;

/// For the boats from 2 seats on, from Okabe and Ito's palette. Larger boats share [`FAINT`].
const COLOURS: [&str; 5] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];
const GRID: &str = "#e4e7eb";

/// Where 3 people and 1 trip lie, and how far it is to one more person and to ten times the trips.
const ORIGIN: Point = (90.0, 440.0);
const PERSON: f64 = 46.0;
const DECADE: f64 = 86.0;

fn place(people: usize, trips: u32) -> Point {
    (ORIGIN.0 + PERSON * (people as f64 - 3.0), ORIGIN.1 - DECADE * f64::from(trips).log10())
}

/// A picture, as SVG, of the most trips that the project has stored for each size.
pub fn growth_picture() -> String {
    let records = Record::all().filter(|record| record.boat < record.people).collect_vec();
    let most_people = records.iter().map(|record| record.people).max().expect("there are records");
    let mut svg = Svg::default();
    draw_axes(&mut svg, most_people);

    let most_seats = records.iter().map(|record| record.boat).max().expect("there are records");
    for boat in (2..=most_seats).rev() {
        let colour = COLOURS.get(boat - 2).unwrap_or(&FAINT);
        let line = records.iter().filter(|record| record.boat == boat);
        for (from, to) in line.clone().tuple_windows() {
            svg.line(place(from.people, from.trips), place(to.people, to.trips), colour, 1.8);
        }
        for record in line {
            let is_settled = Row::of(record.people, boat).settled;
            draw_dot(&mut svg, place(record.people, record.trips), colour, is_settled);
        }
        // Every line begins at 3 trips, where the lines are far enough apart to name.
        let (x, y) = place(boat + 1, 3);
        svg.text((x, y + 18.0), Anchor::Middle, 12.0, colour, &boat.to_string());
    }
    let (x, y) = place(most_seats + 1, 3);
    svg.text((x + 16.0, y + 18.0), Anchor::Start, 12.0, INK, "seats in the boat");

    for (row, is_settled, meaning) in
        [(0.0, true, "the maximum"), (1.0, false, "the best found, a lower bound")]
    {
        let (x, y) = (ORIGIN.0 + 10.0, 120.0 + 22.0 * row);
        draw_dot(&mut svg, (x, y), INK, is_settled);
        svg.text((x + 12.0, y), Anchor::Start, 13.0, INK, meaning);
    }
    svg.finish("The most trips that a shortest crossing can take")
}

fn draw_axes(svg: &mut Svg, most_people: usize) {
    for trips in [1, 10, 100, 1000, 10_000] {
        let ((left, y), (right, _)) = (place(3, trips), place(most_people, trips));
        svg.line((left - 12.0, y), (right + 12.0, y), GRID, 1.0);
        svg.text((left - 20.0, y), Anchor::End, 12.0, INK, &trips.to_string());
    }
    svg.text((ORIGIN.0 - 20.0, 68.0), Anchor::End, 13.0, INK, "trips");
    for people in 3..=most_people {
        let (x, y) = place(people, 1);
        svg.text((x, y + 16.0), Anchor::Middle, 12.0, INK, &people.to_string());
    }
    let middle = f64::midpoint(ORIGIN.0, place(most_people, 1).0);
    svg.text((middle, ORIGIN.1 + 38.0), Anchor::Middle, 13.0, INK, "people");
}

fn draw_dot(svg: &mut Svg, at: Point, colour: &str, is_filled: bool) {
    svg.ellipse(at, (4.5, 4.5), colour);
    if !is_filled {
        svg.ellipse(at, (2.8, 2.8), "#fff");
    }
}
