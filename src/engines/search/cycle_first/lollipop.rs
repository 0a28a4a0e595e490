//! A lollipop as the beam builds it: an odd cycle, and a stem that grows away from it.

use rand::prelude::*;

use super::heights::{Height, Heights};
use crate::base::random::Random;
use crate::rules::river::{Group, Instance};

#[derive(Clone)]
pub(super) struct Lollipop {
    /// In order, with the top edge from the last node to the first. The middle node is the fork.
    pub cycle: Vec<Group>,
    /// From the node after the fork.
    pub stem: Vec<Group>,
}

impl Lollipop {
    /// A random odd cycle in which each person rows once, and no stem. Needs 3 people, and 2 seats.
    pub fn draw(people: usize, boat: usize, random: &mut Random) -> Self {
        // A cycle of 2h + 1 trips needs seats for everyone, and someone for each trip.
        let shortest = (people.div_ceil(boat) / 2).max(1);
        let longest = (people - 1) / 2;
        // The longest has the smallest crews, and spoils the fewest nodes.
        let half = if random.random() { longest } else { random.random_range(shortest..=longest) };
        let mut crews: Vec<_> = (0..2 * half + 1).map(Group::one).collect();
        for person in crews.len()..people {
            let crew = crews.iter_mut().filter(|crew| crew.len() < boat).choose(random);
            let crew = crew.expect("the cycle has seats for everyone");
            *crew = *crew | Group::one(person);
        }
        // A person is in both nodes of the trip that they row, and in every second node from there.
        let mut node = crews.iter().step_by(2).fold(Group::default(), |node, &crew| node | crew);
        let mut cycle = Vec::new();
        for crew in crews {
            cycle.push(node);
            node = node.complement(people) | crew;
        }
        Self { cycle, stem: Vec::new() }
    }

    /// The closed walk from its head, down the stem, round the cycle and back.
    pub fn crossing(&self) -> Vec<Group> {
        let fork = self.cycle.len() / 2;
        let round = self.cycle[..=fork].iter().rev().chain(self.cycle[fork..].iter().rev());
        self.stem.iter().rev().chain(round).chain(&self.stem).copied().collect()
    }

    /// The cycle, with this many nodes of the stem.
    pub fn first_part(&self, nodes: usize) -> Self {
        Self { cycle: self.cycle.clone(), stem: self.stem[..nodes].to_vec() }
    }

    /// The end of the stem, or the fork if there is no stem yet.
    pub fn head(&self) -> Group {
        self.stem.last().copied().unwrap_or(self.cycle[self.cycle.len() / 2])
    }

    /// The trips of its crossing, once its head is "everyone".
    pub fn trips(&self) -> u32 {
        2 * u32::from(self.height()) + 1
    }

    /// The height of its head.
    pub fn height(&self) -> Height {
        (self.cycle.len() / 2 + self.stem.len()) as Height
    }

    /// Adds its nodes to `heights`, which has none, the lowest first. Returns false if a complement makes a shortcut.
    pub fn lay(&self, heights: &mut Heights) -> bool {
        let mut take = |node, height: usize| {
            heights.may_take(node, height as Height) && heights.take(node, height as Height)
        };
        let fork = self.cycle.len() / 2;
        for height in 0..fork {
            if !take(self.cycle[height], height) || !take(self.cycle[2 * fork - height], height) {
                return false;
            }
        }
        let from_fork = [&self.cycle[fork]].into_iter().chain(&self.stem);
        from_fork.zip(fork..).all(|(&node, height)| take(node, height))
    }

    pub fn instance(&self, people: usize) -> Instance {
        Instance::allowing(people, self.cycle.iter().chain(&self.stem).copied())
    }
}
