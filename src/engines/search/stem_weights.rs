//! How one run of the stem-first beam ranks its stems.
//!
//! A stem's *room* is a weighted count of the nodes that its later layers can still use. Which weights do
//! best differs from size to size, and a beam with fixed weights finds much the same paths at any width.
//! So each run draws its own, half of the time close to those that made the last gain.

use rand::prelude::*;

use super::noise::gumbel;
use crate::base::random::{Random, mix};
use crate::engines::bitset::{Graph, Nodes, Size};
use crate::engines::lollipop::Growth;
use crate::rules::river::Group;

/// The scale of the noise, in nodes of middling degree.
const NOISE: f32 = 0.7;

/// Ranks are whole numbers, with this many to a node of middling degree.
const RANKS_PER_NODE: f32 = 1024.0;

pub(super) struct StemWeights<N> {
    salt: u64,
    /// The nodes of each size that can lie far from "everyone", and the weight of one of them.
    by_size: Vec<(N, f32)>,
    /// The share of its weight that a node loses once its complement is beside the stem.
    touch_penalty: f32,
}

impl<N: Nodes> StemWeights<N> {
    /// `good` made the last gain, if there has been one.
    pub fn draw(graph: &Graph<N>, good: Option<&Self>, random: &mut Random) -> Self {
        let salt = random.next_u64();
        if let Some(good) = good
            && random.random()
        {
            let mut perturb = |value: f32| value * random.random_range(0.88..1.12);
            let by_size = good.by_size.iter().map(|&(nodes, weight)| (nodes, perturb(weight))).collect();
            return Self { salt, by_size, touch_penalty: perturb(good.touch_penalty) };
        }
        let Size { people, boat } = graph.size;
        let degree = |size| graph.neighbours(Group::everyone(size)).len() as f32;
        let middling_degree = degree(people / 2 + 1);
        let exponent = random.random_range(0.0..1.2);
        let mut by_size = Vec::new();
        for size in boat + 1..people {
            let mut nodes = N::empty();
            for node in Group::all(people).filter(|node| node.len() == size) {
                nodes.insert(node);
            }
            let weight = (degree(size) / middling_degree).powf(exponent) * random.random_range(0.8..1.2);
            by_size.push((nodes, weight));
        }
        Self { salt, by_size, touch_penalty: random.random_range(0.2..0.65) }
    }

    /// The stem's rank, least being best, and a hash of its head and usable nodes, which fixes its noise.
    #[inline(always)]
    pub fn rank(&self, graph: &Graph<N>, stem: &Growth<N>) -> (i32, u64) {
        let mut key = mix(self.salt ^ u64::from(stem.last.heads()[0].bits()));
        for index in 0..N::WORDS {
            key = mix(key ^ stem.usable.word(index));
        }
        let later = stem.later();
        let touched = later & graph.complements(stem.beside_parity[0] | stem.beside_parity[1]);
        let mut room = 0.0;
        for &(of_size, weight) in &self.by_size {
            let penalty = self.touch_penalty * (touched & of_size).len() as f32;
            room += weight * ((later & of_size).len() as f32 - penalty);
        }
        let score = room + NOISE * gumbel(key);
        ((-RANKS_PER_NODE * score) as i32, key)
    }
}
