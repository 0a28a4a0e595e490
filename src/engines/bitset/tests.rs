//! The bit sets against the reference.

use itertools::iproduct;

use super::{Graph, Instructions, Nodes, OnGraph, Size, dispatch};
use crate::rules::river::{Instance, River};
use crate::rules::samples::{all_instances, sampled_rivers};

const BOTH: [Instructions; 2] = [Instructions::Best, Instructions::Portable];

fn allowed_nodes<N: Nodes>(graph: &Graph<N>, instance: &Instance) -> N {
    instance.allowed().fold(N::empty(), |all, side| all | graph.split(side))
}

struct Scores<'a>(&'a [River]);

impl OnGraph for Scores<'_> {
    type Output = Vec<Option<u32>>;

    fn run<N: Nodes>(self, graph: &Graph<N>) -> Self::Output {
        self.0.iter().map(|river| graph.trips(allowed_nodes(graph, &river.instance))).collect()
    }
}

fn assert_scores_agree(rivers: &[River]) {
    let size = Size::new(rivers[0].people(), rivers[0].boat()).unwrap();
    let reference: Vec<_> = rivers.iter().map(River::trips).collect();
    for instructions in BOTH {
        let fast = dispatch(size, instructions, Scores(rivers));
        let wrong = (0..rivers.len()).find(|&index| fast[index] != reference[index]);
        assert_eq!(wrong.map(|index| rivers[index].instance.to_hex()), None, "{size:?}, {instructions:?}");
    }
}

#[test]
fn the_fast_scorer_agrees_on_every_instance_of_up_to_5_people() {
    for (people, boat) in iproduct!(2..=5, 1..=3) {
        let rivers: Vec<_> =
            all_instances(people).map(|instance| River::new(instance, boat).unwrap()).collect();
        assert_scores_agree(&rivers);
    }
}

#[test]
fn the_fast_scorer_agrees_on_samples_of_up_to_12_people() {
    for (people, boat) in iproduct!(6..=12, [2, 3, 5, 13]) {
        let count = if people <= 8 { 40 } else { 6 };
        assert_scores_agree(&sampled_rivers(people, boat, count).collect::<Vec<_>>());
    }
}
