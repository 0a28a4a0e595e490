//! A choice's trips and plans, quickly: each rule is a bit set, and the search stops halfway, on the folded graph.

use rustc_hash::FxHashMap;

use crate::Result;
use crate::rules::design::{Candidate, Choice, PLANS_OF_UNIQUE, Space};
use crate::rules::puzzle::rule::Place;
use crate::rules::river::Group;

/// Some sets of people, a bit for each.
#[derive(Clone)]
struct Sets(Vec<u64>);

impl Sets {
    fn of(people: usize, holds: impl Fn(Group) -> bool) -> Self {
        let mut words = vec![0; (1usize << people).div_ceil(64)];
        Group::all(people)
            .for_each(|set| words[set.index() / 64] |= u64::from(holds(set)) << (set.index() % 64));
        Self(words)
    }

    fn has(&self, set: Group) -> bool {
        self.0[set.index() / 64] >> (set.index() % 64) & 1 == 1
    }

    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    pub trips: u32,
    /// The shortest plans, or `u32::MAX` if there are more.
    pub plans: u32,
}

impl Rating {
    /// Whether its puzzle has few enough plans for `space`.
    pub fn suits(self, space: &Space) -> bool {
        !space.unique || self.plans <= PLANS_OF_UNIQUE.into()
    }
}

pub(crate) struct Scorer {
    pub(super) candidates: Vec<Candidate>,
    /// The nodes or the crews that each rules out.
    ruled_out: FxHashMap<Candidate, Sets>,
    given_forbidden: Sets,
    pinned: Vec<Group>,
    /// Each node's neighbours under the given puzzle.
    neighbours: Vec<Vec<Group>>,
    people: usize,
}

/// Memory for one rating after another.
pub(crate) struct Workspace {
    forbidden: Sets,
    barred: Sets,
    /// For each node: its depth and its shortest ways there. With no ways, it is not reached.
    reached: Vec<(u32, u32)>,
    queue: Vec<Group>,
}

impl Workspace {
    /// How many trips from the start the last search got.
    pub fn depth(&self) -> u32 {
        self.queue.last().map_or(0, |node| self.reached[node.index()].0)
    }
}

impl Scorer {
    pub fn new(space: &Space) -> Result<Self> {
        let (people, given, candidates) = (space.people(), space.puzzle.river()?, space.candidates());
        let ruled_out = |&candidate: &Candidate| {
            let breaks = |set| set & (candidate.pair | candidate.guardians) == candidate.pair;
            let on_banks = candidate.place() == Place::Banks;
            (candidate, Sets::of(people, |set| breaks(set) || on_banks && breaks(set.complement(people))))
        };
        Ok(Self {
            ruled_out: candidates.iter().map(ruled_out).collect(),
            candidates,
            given_forbidden: Sets::of(people, |side| given.instance.forbids(side)),
            pinned: space.puzzle.pinned_allowed().to_vec(),
            neighbours: Group::all(people).map(|node| given.boat.neighbours(people, node)).collect(),
            people,
        })
    }

    pub fn workspace(&self) -> Workspace {
        let (forbidden, barred) = (self.given_forbidden.clone(), self.given_forbidden.clone());
        Workspace { forbidden, barred, reached: vec![(0, 0); self.neighbours.len()], queue: Vec::new() }
    }

    /// `None` if the choice leaves no crossing, or breaks a pin.
    pub fn rate(&self, choice: &Choice, workspace: &mut Workspace) -> Option<Rating> {
        let Workspace { forbidden, barred, reached, queue } = workspace;
        forbidden.0.copy_from_slice(&self.given_forbidden.0);
        barred.0.fill(0);
        for rule in &choice.rules {
            if rule.place() == Place::Banks { &mut *forbidden } else { &mut *barred }
                .add(&self.ruled_out[rule]);
        }
        let everyone = Group::everyone(self.people);
        if self.pinned.iter().chain([&everyone]).any(|&side| forbidden.has(side)) {
            return None;
        }
        queue.drain(..).for_each(|node| reached[node.index()] = (0, 0));
        queue.push(everyone);
        reached[everyone.index()] = (0, 1);
        // A shortest crossing is a way to each end of an edge inside the first layer that has one.
        let (mut done, mut found) = (0, None::<Rating>);
        while let Some(&node) = queue.get(done) {
            done += 1;
            let (depth, ways) = reached[node.index()];
            if found.is_some_and(|found| found.trips < 2 * depth + 1) {
                break;
            }
            for &next in &self.neighbours[node.index()] {
                let crew = node & next;
                if forbidden.has(next) | barred.has(crew) | (crew & choice.rowers).is_empty() {
                    continue;
                }
                let (next_depth, next_ways) = &mut reached[next.index()];
                if *next_ways == 0 {
                    *next_depth = depth + 1;
                    queue.push(next);
                }
                if *next_depth > depth {
                    *next_ways = next_ways.saturating_add(ways);
                } else if *next_depth == depth {
                    let found = found.get_or_insert(Rating { trips: 2 * depth + 1, plans: 0 });
                    found.plans = found.plans.saturating_add(ways.saturating_mul(*next_ways));
                }
            }
        }
        found
    }
}
