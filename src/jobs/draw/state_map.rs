//! States as boxes, one layer for each number of trips from the start, with the best plans marked.
//!
//! A wide layer takes several lines. A tall map is cut into columns, each of which starts by repeating the last
//! layer of the one before, so that no line runs between them.

use itertools::Itertools;

use super::people::People;
use super::subject::Subject;
use super::svg::{Anchor, FAINT, INK, MARGIN, MARK, Point, Svg, text_width};

const LINE: f64 = 25.0;
const BETWEEN_LAYERS: f64 = 13.0;
const BOX_HEIGHT: f64 = 20.0;
const CAPTION_HEIGHT: f64 = 16.0;
const NUMBER_WIDTH: f64 = 66.0;
const MAX_LINE_WIDTH: f64 = 1200.0;
/// A map up to this tall is left whole.
const PAGE_HEIGHT: f64 = 1000.0;
/// With more lines than this for each state, they would hide one another.
const MAX_LINES_A_STATE: usize = 3;

pub(super) struct Node {
    pub label: String,
    pub trips: u32,
    /// The nodes, one layer up, that its best ways come through.
    pub earlier: Vec<usize>,
    pub ends_best_plan: bool,
}

struct Map<'a> {
    subject: &'a Subject<'a>,
    nodes: &'a [Node],
    on_plan: Vec<bool>,
    is_crowded: bool,
    /// The middle of each box, from the middle of its column and the top of its layer.
    places: Vec<Point>,
}

struct Layer {
    nodes: Vec<usize>,
    width: f64,
    height: f64,
}

pub(super) fn draw(subject: &Subject, captions: &[String], nodes: &[Node]) -> String {
    let by_trips = (0..nodes.len()).sorted_by_key(|&node| nodes[node].trips).collect_vec();
    let mut on_plan = nodes.iter().map(|node| node.ends_best_plan).collect_vec();
    for &node in by_trips.iter().rev() {
        if on_plan[node] {
            nodes[node].earlier.iter().for_each(|&earlier| on_plan[earlier] = true);
        }
    }
    let is_crowded =
        nodes.iter().map(|node| node.earlier.len()).sum::<usize>() > MAX_LINES_A_STATE * nodes.len();
    let mut map = Map { subject, nodes, on_plan, is_crowded, places: vec![(0.0, 0.0); nodes.len()] };
    let layers = by_trips
        .chunk_by(|&a, &b| nodes[a].trips == nodes[b].trips)
        .map(|layer| map.arrange(layer))
        .collect_vec();
    let columns = columns(&layers);

    let (mut svg, mut y) = (Svg::default(), 50.0);
    let notes = [
        (columns.len() > 1).then_some("Each column starts with the last row of the one before."),
        is_crowded.then_some(
            "There are too many trips to draw, so each state has a line for one of its best ways.",
        ),
    ];
    for caption in captions.iter().map(String::as_str).chain(notes.into_iter().flatten()) {
        svg.text((MARGIN, y), Anchor::Start, 12.0, INK, caption);
        y += CAPTION_HEIGHT;
    }
    let width = columns.iter().map(|column| width_of(column)).sum::<f64>();
    let (mut left, top) =
        (MARGIN, People::of(subject.scenario).legend(&mut svg, y + 12.0, width.max(460.0)) + 8.0);
    for column in columns {
        let bottom = map.draw_column(&mut svg, (left, top), column);
        if left > MARGIN {
            svg.line((left - MARGIN / 2.0, top - 10.0), (left - MARGIN / 2.0, bottom), FAINT, 1.0);
        }
        left += width_of(column) + MARGIN;
    }
    svg.finish(&subject.heading())
}

fn width_of(column: &[Layer]) -> f64 {
    NUMBER_WIDTH + column.iter().map(|layer| layer.width).fold(0.0, f64::max)
}

/// The cut into columns of equal length that makes the picture smallest on a screen.
fn columns(layers: &[Layer]) -> Vec<&[Layer]> {
    let cut = |count: usize| {
        let steps = layers.len().saturating_sub(1).max(1);
        let length = steps.div_ceil(count);
        (0..steps)
            .step_by(length)
            .map(|first| &layers[first..layers.len().min(first + length + 1)])
            .collect_vec()
    };
    let size = |columns: &Vec<&[Layer]>| {
        let heights = columns.iter().map(|column| column.iter().map(|layer| layer.height).sum::<f64>());
        let width = columns.iter().map(|column| width_of(column) + MARGIN).sum::<f64>();
        heights.fold(PAGE_HEIGHT, f64::max).max(width / 1.5) as u64
    };
    (1..=32).map(cut).min_by_key(size).expect("there is a cut")
}

impl Map<'_> {
    fn box_width(&self, node: usize) -> f64 {
        text_width(&self.nodes[node].label, 11.0) + 12.0
    }

    /// Puts each node below the mean of those that lead to it, so that few lines cross.
    fn arrange(&mut self, layer: &[usize]) -> Layer {
        let pull = |earlier: &[usize]| {
            earlier.iter().map(|&node| self.places[node].0).sum::<f64>() / earlier.len().max(1) as f64
        };
        let nodes = layer
            .iter()
            .copied()
            .sorted_by_cached_key(|&node| pull(&self.nodes[node].earlier) as i64)
            .collect_vec();
        let room = |map: &Self, node| map.box_width(node) + 8.0;
        let lines =
            (nodes.iter().map(|&node| room(self, node)).sum::<f64>() / MAX_LINE_WIDTH).ceil() as usize;
        let (lines, mut width) = (lines.min(nodes.len()), 0.0f64);
        for line in 0..lines {
            let members = || nodes.iter().copied().skip(line).step_by(lines);
            let line_width = members().map(|node| room(self, node)).sum::<f64>();
            let mut x = -line_width / 2.0;
            for node in members() {
                self.places[node] = (x + room(self, node) / 2.0, line as f64 * LINE);
                x += room(self, node);
            }
            width = width.max(line_width);
        }
        // Lines that run far sideways need more height to be followed.
        Layer { nodes, width, height: lines as f64 * LINE + BETWEEN_LAYERS + width / 40.0 }
    }

    /// Returns where it ends.
    fn draw_column(&self, svg: &mut Svg, (left, top): Point, column: &[Layer]) -> f64 {
        let middle = left + (NUMBER_WIDTH + width_of(column)) / 2.0;
        let (mut places, mut y) = (self.places.clone(), top);
        for layer in column {
            let trips = self.nodes[layer.nodes[0]].trips;
            let bank = if self.subject.scenario.places().len() > 2 {
                ""
            } else {
                [", near", ", far"][trips as usize % 2]
            };
            svg.text((left, y), Anchor::Start, 11.0, INK, &format!("{trips}{bank}"));
            layer.nodes.iter().for_each(|&node| places[node] = (middle + places[node].0, y + places[node].1));
            y += layer.height;
        }
        let nodes = |skipped| column.iter().skip(skipped).flat_map(|layer| layer.nodes.iter().copied());
        for (marked, colour, thickness) in [(false, FAINT, 0.8), (true, MARK, 1.5)] {
            for node in nodes(1).filter(|&node| self.on_plan[node] == marked) {
                let (x, y) = places[node];
                let earlier = self.nodes[node].earlier.iter().map(|&earlier| places[earlier]);
                let nearest_first = earlier.sorted_by_key(|from| (from.0 - x).hypot(from.1 - y) as u64);
                for (from_x, from_y) in nearest_first.take(if self.is_crowded { 1 } else { usize::MAX }) {
                    svg.line(
                        (from_x, from_y + BOX_HEIGHT / 2.0),
                        (x, y - BOX_HEIGHT / 2.0),
                        colour,
                        thickness,
                    );
                }
            }
        }
        for node in nodes(0) {
            let ((x, y), width) = (places[node], self.box_width(node));
            let (fill, ink) = if self.on_plan[node] { (MARK, "#fff") } else { ("#e4e7eb", INK) };
            svg.rect((x - width / 2.0, y - BOX_HEIGHT / 2.0), (width, BOX_HEIGHT), 5.0, fill);
            svg.text((x, y), Anchor::Middle, 11.0, ink, &self.nodes[node].label);
        }
        y - LINE
    }
}
