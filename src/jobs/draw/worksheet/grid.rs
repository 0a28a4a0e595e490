//! The table of a plan, with a numbered row for each trip. A long one is cut into blocks that stand side by side.

use itertools::Itertools;

use super::page::{GUTTER, LINE, Page, TEXT};
use crate::jobs::draw::svg::{Anchor, FAINT, INK, MARGIN, text_width};

const PADDING: f64 = 5.0;
const LEAST_ROW: f64 = 24.0;
const MOST_ROW: f64 = 34.0;
const LEAST_WIDTH: f64 = 34.0;

pub(super) struct Column {
    head: String,
    /// Rows past these are blank.
    pub cells: Vec<String>,
    /// The least. It stays as it is when the cells are cleared, so that there is room to write them.
    width: f64,
    /// Whether it takes a share of the room that is left over.
    grows: bool,
}

impl Column {
    pub fn narrow(head: &str, cells: impl Iterator<Item = String>) -> Self {
        Self { grows: false, ..Self::wide(head, LEAST_WIDTH, cells) }
    }

    pub fn wide(head: &str, least: f64, cells: impl Iterator<Item = String>) -> Self {
        let cells = cells.collect_vec();
        let widths = cells.iter().map(String::as_str).chain([head]).map(|text| text_width(text, TEXT));
        Self { width: widths.fold(least, f64::max) + 2.0 * PADDING, head: head.into(), cells, grows: true }
    }
}

/// Draws `rows` rows in as few blocks as leave room to write. If no number does, it overflows the page.
pub(super) fn draw(page: &mut Page, columns: &[Column], rows: usize) {
    let numbers = Column::narrow("trip", (1..=rows).map(|number| number.to_string()));
    let columns = [&numbers].into_iter().chain(columns).collect_vec();
    let least_width: f64 = columns.iter().map(|column| column.width).sum();
    let (top, height) = (page.y + LINE / 2.0, page.bottom - page.y - LINE);
    let most_blocks = (((page.width + GUTTER) / (least_width + GUTTER)) as usize).max(1);
    let blocks = rows.div_ceil(((height / LEAST_ROW) as usize).max(1)).clamp(1, most_blocks);
    let length = rows.div_ceil(blocks).max(1);
    let row_height = (height / length as f64).floor().clamp(LEAST_ROW, MOST_ROW);
    let width = ((page.width + GUTTER) / blocks as f64 - GUTTER).max(least_width);

    let growing: f64 = columns.iter().filter(|column| column.grows).map(|column| column.width).sum();
    let stretch = 1.0 + (width - least_width) / growing;
    let mut edges = vec![0.0];
    for column in &columns {
        edges.push(edges[edges.len() - 1] + column.width * if column.grows { stretch } else { 1.0 });
    }

    let floor = |line: usize| top + line as f64 * row_height;
    for (block, first) in (0..rows).step_by(length).enumerate() {
        let (left, lines) = (MARGIN + (width + GUTTER) * block as f64, length.min(rows - first));
        for (column, edge) in columns.iter().zip(&edges) {
            page.svg.text((left + edge + PADDING, page.y), Anchor::Start, TEXT, INK, &column.head);
        }
        for line in 0..lines {
            for (column, edge) in columns.iter().zip(&edges) {
                if let Some(cell) = column.cells.get(first + line) {
                    let at = (left + edge + PADDING, floor(line) + row_height / 2.0);
                    page.svg.text(at, Anchor::Start, TEXT, INK, cell);
                }
            }
        }
        for line in 0..=lines {
            page.svg.line((left, floor(line)), (left + width, floor(line)), FAINT, 1.0);
        }
        for edge in &edges {
            page.svg.line((left + edge, top), (left + edge, floor(lines)), FAINT, 1.0);
        }
    }
    page.y = floor(length);
}
