//! A set of states, numbered in the order in which they came. Each is packed into a few words.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Company, Place, Scenario, State};
use crate::Result;
use crate::base::error::past_limit;

/// The most states of a search or a certificate.
const MAX_STATES: usize = 3_000_000;
/// The most for the states times the kinds, which bounds a certificate's size.
const MAX_COUNTS: usize = 150_000_000;
const BOAT_BITS: u32 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    everyone: Company,
    /// The near bank is not stored: it holds whoever is left.
    fields: Vec<Field>,
    width: usize,
    words: Vec<u64>,
    numbers: HashTable<u32>,
    limit: usize,
    /// The last state that was packed.
    packed: Vec<u64>,
}

/// Where one kind's count at one place lies.
#[derive(Clone, Copy, Debug)]
struct Field {
    place: Place,
    kind: usize,
    word: usize,
    shift: u32,
    bits: u32,
}

impl Table {
    pub fn new(scenario: &Scenario) -> Self {
        let (mut fields, mut word, mut shift) = (Vec::new(), 0, BOAT_BITS);
        for &place in &scenario.places()[1..] {
            for (kind, count) in scenario.everyone.present() {
                let bits = count.ilog2() + 1;
                if shift + bits > u64::BITS {
                    (word, shift) = (word + 1, 0);
                }
                fields.push(Field { place, kind, word, shift, bits });
                shift += bits;
            }
        }
        Self {
            everyone: scenario.everyone.clone(),
            fields,
            width: word + 1,
            words: Vec::new(),
            numbers: HashTable::new(),
            limit: MAX_STATES.min(MAX_COUNTS / scenario.kinds().len()),
            packed: vec![0; word + 1],
        }
    }

    /// Refuses more than `limit` states.
    pub fn limited_to(self, limit: usize) -> Self {
        Self { limit: limit.min(self.limit), ..self }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The number of `state`, if it is there.
    pub fn find(&mut self, state: &State) -> Option<usize> {
        self.packed.fill(0);
        self.packed[0] = state.boat as u64;
        for field in &self.fields {
            self.packed[field.word] |= u64::from(state.at(field.place).0[field.kind]) << field.shift;
        }
        let is_it = |&number: &u32| row(&self.words, self.width, number as usize).iter().eq(&self.packed);
        self.numbers.find(FxBuildHasher.hash_one(&self.packed[..]), is_it).map(|&number| number as usize)
    }

    /// The number of `state`, which is the next one if it is new.
    pub fn insert(&mut self, state: &State) -> Result<usize> {
        if let Some(number) = self.find(state) {
            return Ok(number);
        }
        let number = self.len();
        if number == self.limit {
            past_limit!(
                "this puzzle is past the limit of {} states; use fewer people, or make more of them one kind",
                self.limit
            );
        }
        self.words.extend(&self.packed);
        let hash = |&number: &u32| FxBuildHasher.hash_one(row(&self.words, self.width, number as usize));
        self.numbers.insert_unique(hash(&(number as u32)), number as u32, hash);
        Ok(number)
    }

    pub fn state(&self, number: usize) -> State {
        let words = row(&self.words, self.width, number);
        let nobody = || Company::nobody(self.everyone.0.len());
        let boat = Place::ALL[words[0] as usize % (1 << BOAT_BITS)];
        let mut state = State { at: [self.everyone.clone(), nobody(), nobody()], boat };
        for field in &self.fields {
            let count = ((words[field.word] >> field.shift) % (1 << field.bits)) as u32;
            state.at[field.place as usize].0[field.kind] = count;
            state.at[Place::Near as usize].0[field.kind] -= count;
        }
        state
    }
}

fn row(words: &[u64], width: usize, number: usize) -> &[u64] {
    &words[number * width..][..width]
}
