//! A route with a gap in it: two paths, one from each end of the window, whose free ends move until they meet.
//!
//! A free end is a *head*. It advances, retreats, or makes Pósa's rotation: it takes a node that is beside one other
//! node of the two paths, the *pivot*, and gives up a neighbour of the pivot. That keeps the length, and moves a
//! head to another place.
//!
//! Invariant: the two paths have no chord, and the region's path is the kept part of the crossing and these two.

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::region::{Node, Region};
use crate::base::random::Random;

/// The weight of each node that a head could take. The weight of retreating is the temperature.
const ADVANCE_WEIGHT: u32 = 256;

pub(super) struct OpenRoute {
    region: Region,
    /// Each from its end of the window, which is kept, to its head.
    paths: [Vec<Node>; 2],
    /// Nodes that are never given up.
    fixed: FxHashSet<Node>,
    /// Scratch space for [`Self::exits`].
    exits: Vec<Node>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Heads {
    Apart,
    /// They are neighbours, and no step may follow until the route is [cut](OpenRoute::cut) again.
    Met,
}

impl OpenRoute {
    /// `route`, whose ends are on the region's path. Its heads have met.
    pub fn new(region: Region, route: &[Node], fixed: FxHashSet<Node>) -> Self {
        let paths = [vec![route[0]], vec![route[route.len() - 1]]];
        let mut open = Self { region, paths, fixed, exits: Vec::new() };
        open.restore(route);
        open
    }

    /// Goes back to a route on which the heads had met.
    pub fn restore(&mut self, route: &[Node]) {
        for path in &mut self.paths {
            for node in path.drain(1..) {
                self.region.remove(node);
            }
        }
        for &node in &route[1..route.len() - 1] {
            self.advance(0, node);
        }
    }

    /// From one end to the other, once the heads have met.
    pub fn route(&self) -> Vec<Node> {
        self.paths[0].iter().chain(self.paths[1].iter().rev()).copied().collect()
    }

    /// Gives up a random node of `route`, which the two paths make. Returns false if they can spare none.
    pub fn cut(&mut self, route: &[Node], random: &mut Random) -> bool {
        let last = route.len() - 1;
        let first_tried = random.random_range(1..last);
        let mut in_turn = (first_tried..last).chain(1..first_tried);
        let Some(gap) = in_turn.find(|&at| self.may_spare(route[at])) else { return false };
        self.region.remove(route[gap]);
        self.paths = [route[..gap].to_vec(), route[gap + 1..].iter().rev().copied().collect()];
        true
    }

    /// Whether `node` may be given up between two others. It must not stay allowed, or it would still join them.
    #[inline]
    fn may_spare(&self, node: Node) -> bool {
        !self.region.has_complement_on_path(node) && !self.fixed.contains(&node)
    }

    /// Draws a head and one of its moves, and makes that move if it can.
    #[inline]
    pub fn step(&mut self, temperature: u32, random: &mut Random) -> Heads {
        let side = usize::from(random.random::<bool>());
        let head = self.paths[side][self.paths[side].len() - 1];
        let exits = self.exits(head);
        let weight_of_exits = exits.len() as u32 * ADVANCE_WEIGHT;
        let drawn = random.random_range(0..weight_of_exits + temperature);
        if drawn >= weight_of_exits {
            self.retreat(side, head);
            return Heads::Apart;
        }
        let node = exits[(drawn / ADVANCE_WEIGHT) as usize];
        if !self.region.may_take(node) {
            return Heads::Apart;
        }
        if self.region.path_beside(node) == 1 {
            self.advance(side, node);
            return Heads::Apart;
        }
        let pivot = self.region.other_beside(node, head);
        if self.paths[1 - side].last() == Some(&pivot) {
            self.advance(side, node);
            return Heads::Met;
        }
        self.rotate(side, node, pivot);
        Heads::Apart
    }

    /// The candidates beside `head` that are beside at most one more node of the path.
    #[inline]
    fn exits(&mut self, head: Node) -> &[Node] {
        let candidates = self.region.candidates_beside(head);
        if self.exits.len() < candidates.len() {
            self.exits.resize(candidates.len(), head);
        }
        // Each is written, and then kept or not by the count: a branch here could not be predicted.
        let mut count = 0;
        for &node in candidates {
            self.exits[count] = node;
            let is_exit = !self.region.is_on_path(node) & (self.region.path_beside(node) <= 2);
            count += usize::from(is_exit);
        }
        &self.exits[..count]
    }

    #[inline]
    fn advance(&mut self, side: usize, node: Node) {
        self.region.add(node);
        self.paths[side].push(node);
    }

    #[inline]
    fn retreat(&mut self, side: usize, head: Node) {
        if self.paths[side].len() > 1 && !self.fixed.contains(&head) {
            self.region.remove(head);
            self.paths[side].pop();
        }
    }

    /// Takes `node`, which is beside `pivot` and the head of this side, if the pivot has a neighbour to spare.
    fn rotate(&mut self, side: usize, node: Node, pivot: Node) {
        let other_side = 1 - side;
        if let Some(at) = position(&self.paths[side], pivot) {
            // end .. pivot, spare, next .. head  becomes  end .. pivot, node, head .. next
            let spare = at + 1;
            if self.exchange(self.paths[side][spare], node) {
                self.paths[side][spare] = node;
                self.paths[side][spare + 1..].reverse();
            }
        } else if let Some(at @ 2..) = position(&self.paths[other_side], pivot) {
            // The other path is cut short before the pivot, and this one goes on through all that it lost.
            let spare = at - 1;
            if self.exchange(self.paths[other_side][spare], node) {
                let [own, other] = self.paths.get_disjoint_mut([side, other_side]).expect("there are two");
                own.push(node);
                own.extend_from_slice(&other[at..]);
                other.truncate(spare);
            }
        }
    }

    /// Puts `node` on the region's path in place of `spare`. Returns false if that cannot be spared.
    #[inline]
    fn exchange(&mut self, spare: Node, node: Node) -> bool {
        if !self.may_spare(spare) {
            return false;
        }
        self.region.remove(spare);
        self.region.add(node);
        true
    }
}

/// The place of `node`. A block is compared as a whole, which the compiler does by vector instructions.
#[inline]
fn position(path: &[Node], node: Node) -> Option<usize> {
    const BLOCK: usize = 32;
    let holds_node =
        |block: &[Node; BLOCK]| block.iter().fold(false, |found, &other| found | (other == node));
    let (blocks, _) = path.as_chunks();
    let skipped = BLOCK * blocks.iter().take_while(|block| !holds_node(block)).count();
    let within = path[skipped..].iter().position(|&other| other == node)?;
    Some(skipped + within)
}
