//! How one run ranks its stems. Which weights do best differs from size to size, and from one part of a stem to
//! the next. So each run draws its own, mostly close to those of an earlier run that did well.

use rand::prelude::*;

use super::heights::NodeValue;
use crate::base::random::{Random, mix};
use crate::engines::neighbours::Neighbours;
use crate::engines::search::noise::gumbel;
use crate::rules::river::Group;

/// The value of a node of weight 1, which is one of middling degree.
const UNIT: f32 = (1 << 22) as f32;

/// With no larger weight, a value fits in 32 bits.
const MOST_WEIGHT: f32 = 100.0;

#[derive(Clone)]
pub(super) struct Weights {
    salt: u64,
    /// For each size of node, from 0.
    by_size: Vec<SizeWeight>,
    /// The scale of the noise.
    noise: f32,
    /// The weight of the logarithm of the number of nodes that the stem could take next.
    branching: f32,
}

#[derive(Clone, Copy)]
struct SizeWeight {
    weight: f32,
    /// The share of the weight that a node loses once its complement is reached.
    touch_penalty: f32,
}

/// Roughly normal, with this standard deviation.
fn jitter(spread: f32, random: &mut Random) -> f32 {
    (0..3).map(|_| random.random_range(-spread..spread)).sum()
}

impl Weights {
    pub fn draw(graph: &Neighbours, random: &mut Random) -> Self {
        let degree = |size| graph.of(Group::everyone(size)).len() as f32;
        let middling_degree = degree(graph.people() / 2 + 1);
        let exponent = random.random_range(0.2..1.2);
        let touch_penalty = random.random_range(0.25..0.6);
        let of_size = |size| {
            let weight = (degree(size) / middling_degree).powf(exponent) * jitter(0.25, random).exp();
            SizeWeight { weight: weight.min(MOST_WEIGHT), touch_penalty }
        };
        let by_size = (0..=graph.people()).map(of_size).collect();
        Self { salt: random.next_u64(), by_size, noise: 0.3, branching: random.random_range(0.2..1.2) }
    }

    pub fn perturbed(&self, random: &mut Random) -> Self {
        let perturb = |old: &SizeWeight| SizeWeight {
            weight: (old.weight * jitter(0.2, random).exp()).min(MOST_WEIGHT),
            touch_penalty: (old.touch_penalty + jitter(0.06, random)).clamp(0.0, 1.0),
        };
        let by_size = self.by_size.iter().map(perturb).collect();
        let noise = self.noise * jitter(0.3, random).exp();
        let branching = self.branching + jitter(0.2, random);
        Self { salt: random.next_u64(), by_size, noise, branching }
    }

    /// The value of each node. Its lowest bits are random, so that the room is also a hash of the unreached nodes.
    pub fn node_values(&self) -> Vec<NodeValue> {
        let with_low_bits = |weight: f32, hash: u64| (UNIT * weight) as i32 + (hash % 4096) as i32;
        let value = |node: Group| {
            let SizeWeight { weight, touch_penalty } = self.by_size[node.len()];
            let hash = mix(self.salt ^ u64::from(node.bits()));
            let touched_weight = weight * (1.0 - touch_penalty);
            NodeValue::new(with_low_bits(weight, hash), with_low_bits(touched_weight, hash >> 32))
        };
        let people = self.by_size.len() - 1;
        Group::all(people).map(value).collect()
    }

    /// A stem's rank, least being best, and a hash of its head and its room, which fixes its noise.
    pub fn rank(&self, room: i64, head: Group, next_nodes: usize) -> (i64, u64) {
        let key = mix(self.salt ^ room as u64 ^ (u64::from(head.bits()) << 48));
        let bonus = self.noise * gumbel(key) + self.branching * (next_nodes as f32).ln();
        let score = room + (UNIT * bonus) as i64;
        (-score, key)
    }
}
