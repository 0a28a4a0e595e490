//! A choice of forbidden splits, and IBM's hex notation for it.
//!
//! Split `f` is the one that has the set `f | 2^(n-1)` on one bank: it is named by its side that holds
//! the last person. Bit `f` of the hex number, counted from the least significant, forbids it.

use super::Group;
use crate::Result;
use crate::base::error::{past_limit, refuse};

/// The most people that can be scored, certified or drawn.
pub const MAX_PEOPLE: usize = 20;

/// Twice the digits of the largest instance, which leaves room for leading zeros.
const MAX_DIGITS: usize = 1 << (MAX_PEOPLE - 2);

/// A choice of forbidden splits for a number of people.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instance {
    people: usize,
    forbidden: Vec<bool>,
}

impl Instance {
    /// Nothing forbidden. Takes 1 to [`MAX_PEOPLE`] people.
    pub fn open(people: usize) -> Result<Self> {
        if !(1..=MAX_PEOPLE).contains(&people) {
            past_limit!("{people} people is past the limit; use 1 to {MAX_PEOPLE}");
        }
        Ok(Self { people, forbidden: vec![false; 1 << (people - 1)] })
    }

    /// Everything forbidden but the splits that have one of `allowed` on a bank.
    pub(crate) fn allowing(people: usize, allowed: impl IntoIterator<Item = Group>) -> Self {
        let mut instance = Self { people, forbidden: vec![true; 1 << (people - 1)] };
        allowed.into_iter().for_each(|side| instance.set_forbidden(side, false));
        instance
    }

    /// Reads IBM's hex, in either case, with or without `0x`, spaces, underscores and line breaks.
    ///
    /// With `people` given, leading zeros may be missing. Without, 2^(n-3) digits mean n people.
    pub fn from_hex(text: &str, people: Option<usize>) -> Result<Self> {
        let digits = hex_digits(text)?;
        let length = digits.len();
        let people = match people {
            Some(people) => people,
            None if length >= 2 && length.is_power_of_two() => length.ilog2() as usize + 3,
            None => refuse!(
                "a length of {length} hex digits fits no number of people (8 digits mean 6 people, 16 mean 7, \
                 32 mean 8); if leading zeros were lost, give ‹people›"
            ),
        };
        let mut instance = Self::open(people)?;
        let bits = digits.iter().rev().flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1 == 1));
        for (split, _) in bits.enumerate().filter(|&(_, set)| set) {
            let Some(forbidden) = instance.forbidden.get_mut(split) else {
                refuse!(
                    "this hex number of {length} digits is too long for {people} people, who have {} splits; \
                     check the digits or ‹people›",
                    1 << (people - 1)
                );
            };
            *forbidden = true;
        }
        Ok(instance)
    }

    /// IBM's hex, in lower case and with its leading zeros.
    pub fn to_hex(&self) -> String {
        let value = |bits: &[bool]| bits.iter().rev().fold(0, |digit, &bit| digit * 2 + u32::from(bit));
        self.forbidden.chunks(4).rev().filter_map(|bits| char::from_digit(value(bits), 16)).collect()
    }

    /// How many people cross.
    pub fn people(&self) -> usize {
        self.people
    }

    /// Whether the split with `side` on one bank is forbidden. People past the last are ignored.
    pub fn forbids(&self, side: Group) -> bool {
        self.forbidden[Self::split_number(self.people, side)]
    }

    /// Forbids or allows the split with `side` on one bank. People past the last are ignored.
    pub fn set_forbidden(&mut self, side: Group, forbidden: bool) {
        self.forbidden[Self::split_number(self.people, side)] = forbidden;
    }

    /// The forbidden splits in the order of the hex bits, each as its side that holds the last person.
    pub fn forbidden(&self) -> impl Iterator<Item = Group> + '_ {
        Self::splits(self.people).filter(|&side| self.forbids(side))
    }

    pub(crate) fn allowed(&self) -> impl Iterator<Item = Group> + '_ {
        Self::splits(self.people).filter(|&side| !self.forbids(side))
    }

    /// Every split in the order of the hex bits, each as its side that holds the last person.
    pub(crate) fn splits(people: usize) -> impl Iterator<Item = Group> + Clone {
        Group::all(people - 1).map(move |others| others | Group::one(people - 1))
    }

    /// The hex bit of the split with `side` on one bank.
    pub(crate) fn split_number(people: usize, side: Group) -> usize {
        let with_last = if side.has(people - 1) { side } else { side.complement(people) };
        (with_last & Group::everyone(people - 1)).index()
    }
}

pub(crate) fn hex_digits(text: &str) -> Result<Vec<u8>> {
    let mut digits = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c == '_') {
        let bare = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
        for c in bare.chars() {
            let Some(digit) = c.to_digit(16) else {
                refuse!("{c:?} after {} digits is not a hex digit; use 0 to 9 and a to f", digits.len());
            };
            if digits.len() == MAX_DIGITS {
                past_limit!(
                    "this hex number is too long: the limit is {MAX_PEOPLE} people, who take {} digits; give one \
                     instance",
                    MAX_DIGITS / 2
                );
            }
            digits.push(digit as u8);
        }
    }
    if digits.is_empty() {
        refuse!("no hex digits; give a number such as 2d7adbe9");
    }
    Ok(digits)
}
