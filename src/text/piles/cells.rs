//! Cutting a line into cells, and reading a cell as a count or a position.

use crate::Result;
use crate::base::error::{past_limit, quoted, refuse};
use crate::rules::beans::{MAX_BEANS, MAX_POSITION};

pub(super) fn is_number(cell: &str) -> bool {
    cell.trim_start_matches(['-', '+', '−', '.']).starts_with(|c: char| c.is_ascii_digit())
}

/// Fills `cells`. They are parted by the first of semicolon, tab, bar and comma that the line has, or else
/// by spaces. So a comma or a space inside a cell is left there, for [`whole`] to refuse.
pub(super) fn split<'a>(line: &'a str, cells: &mut Vec<&'a str>) {
    cells.clear();
    let line = line.trim();
    // Most lines of a large file are two bare numbers, which need none of the work below.
    let bare = |cell: &str| {
        !cell.is_empty()
            && cell.bytes().fold(true, |bare, byte| bare & (byte.is_ascii_digit() | (byte == b'-')))
    };
    if let Some(at) = line.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b',' | b';'))
        && bare(&line[..at])
        && bare(&line[at + 1..])
    {
        return cells.extend([&line[..at], &line[at + 1..]]);
    }
    let mut seen = [false; 4];
    for byte in line.bytes().filter(|byte| !byte.is_ascii_digit()) {
        seen = std::array::from_fn(|rank| seen[rank] || byte == b";\t|,"[rank]);
    }
    match seen.iter().position(|&seen| seen).map(|rank| char::from(b";\t|,"[rank])) {
        Some('\t') if !seen[3] && line.split_whitespace().all(is_number) => {
            cells.extend(line.split_whitespace())
        }
        Some(separator) => {
            let cut = line.trim_matches(|c: char| c == separator && c != ',' && c != ';').split(separator);
            cells.extend(cut.map(|cell| cell.trim().trim_matches(['"', '\'']).trim()));
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        }
        None => cells.extend(line.split_whitespace().map(|cell| cell.trim_matches(['"', '\'']))),
    }
}

/// `digits` times ten to the `exponent`, if that is whole. With no exponent, `1.000` may mean a thousand.
fn value(digits: &str, exponent: &str) -> Option<i128> {
    let (units, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    if exponent.is_empty() && decimals.len() == 3 || units.is_empty() {
        return None;
    }
    let decimals = decimals.trim_end_matches('0');
    let exponent: u32 = if exponent.is_empty() { 0 } else { exponent.parse().ok()? };
    let scale = 10i128.checked_pow(exponent.checked_sub(decimals.len().try_into().ok()?)?)?;
    format!("{units}{decimals}").parse::<i128>().ok()?.checked_mul(scale)
}

/// A program that has no room for a number writes its first few digits, and an exponent with a plus sign.
fn may_be_rounded(digits: &str, exponent: &str) -> bool {
    let decimals = digits.split_once('.').map_or("", |(_, decimals)| decimals);
    let hides_digits = exponent.parse().is_ok_and(|exponent: usize| exponent > decimals.len());
    exponent.starts_with('+') && hides_digits && decimals.trim_end_matches('0').len() >= 2
}

fn whole(cell: &str, line: usize) -> Result<i128> {
    // "1,000" must not pass as the two cells 1 and 000.
    let padded = cell.len() == 3 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(number) = cell.parse::<i64>().ok().filter(|_| !padded) {
        return Ok(number.into());
    }
    let plain = cell.replace('−', "-");
    let scientific = plain.split_once(['e', 'E']).filter(|(_, exponent)| !exponent.is_empty());
    let (digits, exponent) = scientific.unwrap_or((&plain, ""));
    let cure = match value(digits, exponent) {
        Some(number) if !padded && !may_be_rounded(digits, exponent) => return Ok(number),
        Some(_) if !padded => "may have been rounded; write out every digit",
        _ if cell.is_empty() => "is an empty cell; write 0 for an empty bowl",
        _ if !is_number(cell) => "is not a number; write whole numbers in digits, and # before a comment",
        _ if plain.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) && !padded => {
            "is too large; the limit is 10^19"
        }
        _ if padded || cell.contains([',', ' ']) => {
            "could be one number or several; use one kind of separator, and none inside a number"
        }
        _ => "is not a whole number in plain digits; beans and bowls do not divide",
    };
    refuse!("line {line}: {} {cure}", quoted(cell))
}

pub(super) fn count(cell: &str, line: usize) -> Result<u64> {
    match whole(cell, line)? {
        ..0 => refuse!(
            "line {line}: the count {cell} is negative; use 0 or more (a position and its count are `{{-1: 2}}`)"
        ),
        count if count > i128::from(MAX_BEANS) => {
            past_limit!("line {line}: {cell} beans is past the limit of 10^19; use fewer")
        }
        count => Ok(count as u64),
    }
}

pub(super) fn position(cell: &str, line: usize) -> Result<i64> {
    match whole(cell, line)? {
        position if position.unsigned_abs() <= MAX_POSITION as u128 => Ok(position as i64),
        _ => past_limit!(
            "line {line}: position {cell} is past the limit of 10^18 either way; move the piles nearer bowl 0"
        ),
    }
}
