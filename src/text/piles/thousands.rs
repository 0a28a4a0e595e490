//! A spreadsheet saves 1200 as `"1,200"`: the quotes say that the comma is inside one number.

use std::borrow::Cow;

use itertools::Itertools;

/// `text` without the commas of such numbers. Its lines keep their numbers.
pub(super) fn ungrouped(text: &str) -> Cow<'_, str> {
    if !text.contains('"') {
        return text.into();
    }
    text.split_inclusive('\n').map(ungrouped_line).collect::<String>().into()
}

fn ungrouped_line(line: &str) -> String {
    // Where semicolons part the cells, a comma may be the decimal mark, and "1,000" may be 1.
    let decimal_comma = line.contains(';');
    let is_doubtful =
        |cell: &str| decimal_comma && cell.split_once(',').is_some_and(|(_, rest)| rest == "000");
    let piece = |(quotes_before, cell): (usize, &str)| match quotes_before % 2 == 1 && is_grouped(cell.trim())
    {
        true if !is_doubtful(cell.trim()) => cell.replace(',', ""),
        _ => cell.to_owned(),
    };
    line.split('"').enumerate().map(piece).join("\"")
}

/// One to three digits, and then threes, with a comma before each. Decimals may follow a point.
fn is_grouped(cell: &str) -> bool {
    let number = cell.trim_start_matches(['-', '+', '−']);
    let units = number.split_once('.').map_or(number, |(units, _)| units);
    let Some((first, rest)) = units.split_once(',') else { return false };
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0') && is_digits(first);
    starts_well && rest.split(',').all(|group| group.len() == 3 && is_digits(group))
}
