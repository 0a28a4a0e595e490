//! A route with a gap in it: two *arms*, one from each end of the window, whose *heads* wander until they meet.
//!
//! A head advances, retreats, or *turns*. To turn, it takes a node that is beside one other node of the arms, the
//! *pivot*, and gives up a neighbour of the pivot. That keeps the length, and moves a head to another place.
//!
//! Invariant: the arms have no chord, and the ground's path is the kept part and the arms.

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::ground::{Ground, Node};
use crate::base::random::Random;

/// The weight of each way on from a head, against that of retreating, which is the *heat*.
const WAY: u32 = 256;

pub(super) struct Arms {
    ground: Ground,
    /// Each from its end of the window, which is kept, to its head.
    arms: [Vec<Node>; 2],
    /// Nodes that are never given up.
    held: FxHashSet<Node>,
    /// Room for the ways on from any head.
    ways: Vec<Node>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Heads {
    Apart,
    /// They are neighbours, and no step may follow until the route is [cut](Arms::cut) again.
    Met,
}

impl Arms {
    /// The arms of `route`, whose ends are on the ground's path. Their heads have met.
    pub fn new(ground: Ground, route: &[Node], held: FxHashSet<Node>) -> Self {
        let arms = [vec![route[0]], vec![route[route.len() - 1]]];
        let mut arms = Self { ground, arms, held, ways: Vec::new() };
        arms.lay(route);
        arms
    }

    /// Goes back to a route on which the heads had met.
    pub fn lay(&mut self, route: &[Node]) {
        for arm in &mut self.arms {
            arm.drain(1..).for_each(|node| self.ground.remove(node));
        }
        route[1..route.len() - 1].iter().for_each(|&node| self.push(0, node));
    }

    /// From one end to the other, once the heads have met.
    pub fn route(&self) -> Vec<Node> {
        self.arms[0].iter().chain(self.arms[1].iter().rev()).copied().collect()
    }

    /// Gives up a random node of `route`, which the arms make. Returns false if they can spare none.
    pub fn cut(&mut self, route: &[Node], random: &mut Random) -> bool {
        let (inner, from) = (1..route.len() - 1, random.random_range(1..route.len() - 1));
        let Some(gap) = (from..inner.end).chain(inner).find(|&at| self.may_spare(route[at])) else {
            return false;
        };
        self.ground.remove(route[gap]);
        self.arms = [route[..gap].to_vec(), route[gap + 1..].iter().rev().copied().collect()];
        true
    }

    /// Whether `node` may be given up between two others. It must not stay allowed, or it would still join them.
    #[inline]
    fn may_spare(&self, node: Node) -> bool {
        !self.ground.has_complement_on_path(node) && !self.held.contains(&node)
    }

    /// Draws a head and one of its moves, and makes that move if it can.
    #[inline]
    pub fn step(&mut self, heat: u32, random: &mut Random) -> Heads {
        let arm = usize::from(random.random::<bool>());
        let head = self.arms[arm][self.arms[arm].len() - 1];
        let ways = self.open_ways(head);
        match ways.get((random.random_range(0..ways.len() as u32 * WAY + heat) / WAY) as usize).copied() {
            None => self.retreat(arm, head),
            Some(node) if !self.ground.may_take(node) => {}
            Some(node) if self.ground.path_beside(node) == 1 => self.push(arm, node),
            Some(node) => return self.turn(arm, node, self.ground.other_beside(node, head)),
        }
        Heads::Apart
    }

    /// The candidates beside `head` that are beside at most one more node of the path.
    #[inline]
    fn open_ways(&mut self, head: Node) -> &[Node] {
        let (all, mut open) = (self.ground.ways(head), 0);
        if self.ways.len() < all.len() {
            self.ways.resize(all.len(), head);
        }
        // Without a branch, since none could be predicted.
        for &node in all {
            self.ways[open] = node;
            open += usize::from(!self.ground.is_on_path(node) & (self.ground.path_beside(node) <= 2));
        }
        &self.ways[..open]
    }

    #[inline]
    fn push(&mut self, arm: usize, node: Node) {
        self.ground.add(node);
        self.arms[arm].push(node);
    }

    #[inline]
    fn retreat(&mut self, arm: usize, head: Node) {
        if self.arms[arm].len() > 1 && !self.held.contains(&head) {
            self.ground.remove(head);
            self.arms[arm].pop();
        }
    }

    /// Takes `node`, which is beside `pivot` and the head of `arm`.
    fn turn(&mut self, arm: usize, node: Node, pivot: Node) -> Heads {
        if self.arms[1 - arm].last() == Some(&pivot) {
            self.push(arm, node);
            return Heads::Met;
        }
        if let Some(at) = find(&self.arms[arm], pivot) {
            // end .. pivot, spare, next .. head  becomes  end .. pivot, node, head .. next
            if self.trade(self.arms[arm][at + 1], node) {
                self.arms[arm][at + 1] = node;
                self.arms[arm][at + 2..].reverse();
            }
        } else if let Some(at @ 1..) = find(&self.arms[1 - arm][1..], pivot) {
            // The other arm is cut short before the pivot, and this one goes on through all that it lost.
            if self.trade(self.arms[1 - arm][at], node) {
                let [own, other] = self.arms.get_disjoint_mut([arm, 1 - arm]).expect("there are two arms");
                own.push(node);
                own.extend_from_slice(&other[at + 1..]);
                other.truncate(at);
            }
        }
        Heads::Apart
    }

    /// Puts `node` on the ground's path in place of `spare`, if that can be spared.
    #[inline]
    fn trade(&mut self, spare: Node, node: Node) -> bool {
        let can = self.may_spare(spare);
        if can {
            self.ground.remove(spare);
            self.ground.add(node);
        }
        can
    }
}

/// The place of `node`. A block is compared as a whole, which the compiler does by vector instructions.
#[inline]
fn find(arm: &[Node], node: Node) -> Option<usize> {
    const BLOCK: usize = 32;
    let lacks = |block: &&[Node; BLOCK]| !block.iter().fold(false, |found, &other| found | (other == node));
    let passed = BLOCK * arm.as_chunks().0.iter().take_while(lacks).count();
    Some(passed + arm[passed..].iter().position(|&other| other == node)?)
}
