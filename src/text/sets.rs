//! Text that holds an instance: a hex number, or a list of forbidden sets.
//!
//! A list has one set a line, or any number of sets in braces. Either side of a split names it. `#` and
//! `//` start comments. A line `people: 6`, or `people: Ann, Bob, Cy`, may come first. Lines `boat: 3` and
//! `never aboard: {A, B}` give the seats, and the crews that the boat does not take.

use itertools::Itertools;

use crate::base::error::{past_limit, quoted, refuse};
use crate::rules::river::{Cast, Group, Instance, MAX_PEOPLE, hex_digits};
use crate::{Error, Result};

pub(crate) const DEFAULT_PEOPLE: usize = 8;
/// The seats, where nothing gives them.
pub(crate) const DEFAULT_BOAT: usize = 2;
/// Enough to list every split and every crew of the most people.
const MAX_SETS: usize = 2 << MAX_PEOPLE;
const MAX_BYTES: usize = 128 << 20;
/// On a line with no braces.
const MAX_BARE_WORDS: usize = 1 << 17;
const OPEN: [char; 3] = ['{', '[', '('];
const CLOSE: [char; 3] = ['}', ']', ')'];

/// What such a text says.
pub(crate) struct Listing {
    pub instance: Instance,
    pub cast: Cast,
    pub boat: Option<usize>,
    pub never_aboard: Vec<Group>,
    pub warning: Option<String>,
}

/// A line that holds something, with its number.
type Line<'a> = (usize, &'a str);

pub(crate) fn read_listing(text: &str, people: Option<usize>) -> Result<Listing> {
    let marks = |mark: char| memchr::memchr_iter(mark as u8, text.as_bytes()).count();
    if text.len() > MAX_BYTES || marks('\n').max(OPEN.into_iter().map(marks).sum()) > MAX_SETS {
        past_limit!("this is past the limit of 128 MiB and {MAX_SETS} lines or sets; give one instance");
    }
    let numbered = (1..).zip(text.lines()).map(|(number, line)| (number, without_comment(line)));
    let mut lines: Vec<Line> = numbered.filter(|(_, line)| !line.is_empty()).collect();
    let seats = take_keyed(&mut lines, "boat");
    let crews = take_keyed(&mut lines, "never aboard");
    let (instance, cast, warning) = read_hex_or_sets(lines, people)?;
    let boat = match seats[..] {
        [] => None,
        [(number, seats)] => Some(seats.trim().parse().or_else(|_| {
            refuse!("line {number}: {} is no number of seats; write `boat: 3`", quoted(seats.trim()))
        })?),
        [_, (number, _), ..] => refuse!("line {number}: the boat is given twice; keep one"),
    };
    let never_aboard = crews
        .iter()
        .map(|&(number, line)| read_line(line, &cast).map_err(|error| error.at(format!("line {number}"))))
        .flatten_ok()
        .try_collect()?;
    Ok(Listing { instance, cast, boat, never_aboard, warning })
}

/// Takes out the lines `key: value`, and gives their values.
fn take_keyed<'a>(lines: &mut Vec<Line<'a>>, key: &str) -> Vec<Line<'a>> {
    let mut values = Vec::new();
    lines.retain(|&(number, line)| {
        let rest = line.split_at_checked(key.len()).filter(|(start, _)| start.eq_ignore_ascii_case(key));
        let value = rest.and_then(|(_, rest)| rest.trim_start().strip_prefix(':'));
        values.extend(value.map(|value| (number, value)));
        value.is_none()
    });
    values
}

/// A hex number may be broken over words and lines, but so may a list of several look.
pub(crate) fn joining_warning(lines: &[&str], instance: &Instance, people: Option<usize>) -> Option<String> {
    let words: Vec<_> = lines.iter().flat_map(|line| line.split_whitespace()).collect();
    let prefixed = words.iter().filter(|word| word.starts_with("0x") || word.starts_with("0X")).count();
    let is_whole = |word: &&str| word.len() >= 8 && Instance::from_hex(word, None).is_ok();
    let several = lines.len() > 1 || prefixed > 1 || words.len() > 1 && words.iter().all(is_whole);
    let digits = hex_digits(&words.join(" ")).ok()?.len();
    let as_told = people.is_some() && digits == instance.to_hex().len();
    (several && !as_told).then(|| {
        format!(
            "these {} pieces of hex were joined into one instance for {} people; if each is an instance, give \
             them one at a time, or as a batch",
            words.len(),
            instance.people()
        )
    })
}

/// Reads whichever of the two notations fits, and refuses text that fits both.
fn read_hex_or_sets(mut lines: Vec<Line>, people: Option<usize>) -> Result<(Instance, Cast, Option<String>)> {
    let declared = match lines.first() {
        None => {
            refuse!("no instance here; give a hex number, or a list of sets under a line such as `people: 8`")
        }
        Some(&(number, line)) => read_header(line).map_err(|error| error.at(format!("line {number}")))?,
    };
    if let Some(cast) = &declared {
        lines.remove(0);
        if let Some(people) = people.filter(|&people| people != cast.names().len()) {
            refuse!(
                "the list is for {} people but ‹people› is {people}; drop one of the two",
                cast.names().len()
            );
        }
    }
    let people = people.or(declared.as_ref().map(|cast| cast.names().len()));
    let cast = declared.clone().map_or_else(|| Cast::lettered(people.unwrap_or(DEFAULT_PEOPLE)), Ok)?;

    let as_sets = read_sets(&lines, &cast);
    let pieces: Vec<_> = lines.iter().map(|&(_, line)| line).collect();
    let joined = pieces.join(" ");
    let digits = match hex_digits(&joined) {
        Ok(digits) => digits,
        Err(as_hex) => {
            // A long line of nearly all hex digits is a mistyped number, not a mistyped name.
            let is_stray = |c: &char| !c.is_ascii_hexdigit() && *c != ' ';
            let hex_like = |line: &&str| line.len() >= 8 && line.chars().filter(is_stray).nth(2).is_none();
            return match as_sets {
                Err(_) if pieces.iter().take(100).all(hex_like) => Err(as_hex),
                sets => Ok((sets?, cast, None)),
            };
        }
    };
    match (Instance::from_hex(&joined, people), as_sets) {
        (Ok(hex), Ok(_)) if hex.to_hex().len() == digits.len() => {
            refuse!(
                "this reads both as a hex number and as sets; put 0x before a number, or braces around each set"
            )
        }
        (_, Ok(sets)) => Ok((sets, cast, None)),
        (Ok(hex), Err(_)) => {
            let cast = declared.map_or_else(|| Cast::lettered(hex.people()), Ok)?;
            let warning = joining_warning(&pieces, &hex, people);
            Ok((hex, cast, warning))
        }
        (Err(_), Err(as_sets)) if digits.len() < 8 * lines.len() && lines.len() > 1 => Err(as_sets),
        (Err(as_hex), Err(_)) if lines.len() > 1 => Err(as_hex.at("with its lines joined into one number")),
        (Err(as_hex), Err(_)) => Err(as_hex),
    }
}

fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    let line = line.split_once("//").map_or(line, |(before, _)| before);
    // A spreadsheet saves an empty row as its separators alone.
    line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';')
}

fn read_header(line: &str) -> Result<Option<Cast>> {
    let Some((_, value)) =
        line.split_once([':', '=']).filter(|(key, _)| key.trim().eq_ignore_ascii_case("people"))
    else {
        return Ok(None);
    };
    if let Ok(people) = value.trim().parse() {
        return Cast::lettered(people).map(Some);
    }
    let separators: &[char] = if value.contains([',', ';']) { &[',', ';'] } else { &[' ', '\t'] };
    let names = value.split(separators).map(str::trim).filter(|name| !name.is_empty());
    Instance::open(names.clone().count())?;
    Cast::named(names.map(String::from).collect()).map(Some)
}

fn read_sets(lines: &[Line], cast: &Cast) -> Result<Instance> {
    let mut instance = Instance::open(cast.names().len())?;
    for (position, &(number, line)) in lines.iter().enumerate() {
        let sets = read_line(line, cast).map_err(|error| match error {
            Error::Input(text) if position == 0 => {
                Error::Input(format!("line {number}: {text} (if this line is a title, start it with #)"))
            }
            error => error.at(format!("line {number}")),
        })?;
        sets.into_iter().for_each(|side| instance.set_forbidden(side, true));
    }
    Ok(instance)
}

fn read_line(line: &str, cast: &Cast) -> Result<Vec<Group>> {
    sets_on(line, cast)?.into_iter().map(|set| cast.read_group(set)).collect()
}

/// The text of each set on a line: the innermost brackets if there are any, or else the whole line.
fn sets_on<'a>(line: &'a str, cast: &Cast) -> Result<Vec<&'a str>> {
    if !line.contains(OPEN) && !line.contains(CLOSE) {
        // "AB, CD" may be one set or two, so runs of letters are taken as sets of their own or not at all.
        let words = line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take(MAX_BARE_WORDS + 1).collect();
        if words.len() > MAX_BARE_WORDS {
            past_limit!("this line is past the limit of {MAX_BARE_WORDS} words; write one set a line");
        }
        let is_run = |word: &&str| cast.read_group(word).is_ok_and(|group| group.len() > 1);
        return match words.iter().filter(|word| is_run(word)).count() {
            0 => Ok(vec![line]),
            runs if runs == words.len() => Ok(words),
            _ => refuse!("this line could be one set or several; put braces around each set"),
        };
    }
    let mut sets = Vec::new();
    let mut opened = false;
    for piece in line.split_inclusive(|c| OPEN.contains(&c) || CLOSE.contains(&c)) {
        let inside = piece.trim_end_matches(OPEN).trim_end_matches(CLOSE);
        if opened && piece.ends_with(CLOSE) {
            sets.push(inside);
        } else if inside.contains(char::is_alphanumeric) {
            refuse!("{} is not inside a pair of braces; open and close each set on one line", quoted(inside));
        }
        opened = piece.ends_with(OPEN);
    }
    Ok(sets)
}
