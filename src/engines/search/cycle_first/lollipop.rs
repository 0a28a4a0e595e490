//! A lollipop as the beam builds it: an odd cycle, and a stem that grows away from it.

use rand::prelude::*;

use super::board::{Board, Height};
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
        let (shortest, longest) = ((people.div_ceil(boat) / 2).max(1), (people - 1) / 2);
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
        let row = |&crew: &Group| {
            let next = node.complement(people) | crew;
            std::mem::replace(&mut node, next)
        };
        Self { cycle: crews.iter().map(row).collect(), stem: Vec::new() }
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

    pub fn head(&self) -> Group {
        self.stem.last().copied().unwrap_or(self.cycle[self.cycle.len() / 2])
    }

    /// The height of its head.
    pub fn height(&self) -> Height {
        (self.cycle.len() / 2 + self.stem.len()) as Height
    }

    /// Puts it on an empty board. Returns false if a complement makes a shortcut.
    pub fn lay(&self, board: &mut Board) -> bool {
        let fork = self.cycle.len() / 2;
        let arms =
            (0..fork).flat_map(|height| [height, 2 * fork - height].map(|at| (height, self.cycle[at])));
        let mut nodes = arms.chain((fork..).zip([self.cycle[fork]].into_iter().chain(self.stem.clone())));
        nodes.all(|(height, node)| {
            board.may_take(node, height as Height) && board.take(node, height as Height)
        })
    }

    pub fn instance(&self, people: usize) -> Instance {
        Instance::allowing(people, self.cycle.iter().chain(&self.stem).copied())
    }
}
