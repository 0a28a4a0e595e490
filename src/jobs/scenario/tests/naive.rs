//! A solver that shares nothing with the model: every person is distinct, and every set is a mask of people.

use std::collections::{BTreeMap, BTreeSet};

use rand::prelude::*;
use serde_json::{Value, json};

use crate::base::random;

type People = u32;

#[derive(Clone, Debug)]
pub enum Form {
    Together(Vec<People>, People),
    Outnumber(People, People, u32, People),
    /// So many of each kind.
    Exactly(Vec<u32>),
}

/// A puzzle in masks. `kinds` gives each kind's people.
#[derive(Clone, Debug)]
pub struct Sample {
    pub kinds: Vec<People>,
    boat: u32,
    rowers: Option<People>,
    /// Weights and times are in tenths, for each kind.
    load: Option<(Vec<u32>, u32)>,
    times: Option<Vec<u32>>,
    rules: Vec<(Form, &'static str)>,
    start_far: Vec<u32>,
    goal: Option<[Vec<u32>; 2]>,
    /// The boat's place at the end, among the three.
    goal_boat: Option<usize>,
    pub island: Option<&'static str>,
}

/// The people on the near bank, the island and the far bank, and the boat's place among the three.
pub type Position = ([People; 3], usize);

#[derive(Debug, PartialEq)]
pub struct Answer {
    /// Tenths of time, and trips.
    pub best: Option<(u32, u32)>,
    pub plans: u128,
    pub plans_alike: u128,
}

impl Sample {
    /// Up to 7 people. Most samples are copies of one team under the same rules, and some of those have a flaw
    /// that sets one team apart.
    pub fn seeded(seed: u64) -> Self {
        let random = &mut random::stream(14, seed);
        let (teams, roles) =
            *[(1, 2), (1, 3), (1, 4), (2, 1), (4, 1), (2, 2), (3, 2), (3, 2), (3, 1)].choose(random).unwrap();
        let (teams, roles) = if seed.is_multiple_of(4) { (3, 2) } else { (teams, roles) };
        let role_of = |kind: usize| if kind < teams * roles { kind % roles } else { roles };
        let kinds = teams * roles + usize::from(random.random_bool(0.4));
        let sizes: Vec<u32> =
            (0..=roles).map(|_| random.random_range(1..=(7 / kinds as u32).min(3))).collect();
        let mut next = 0;
        let mask = |kind| {
            next += sizes[role_of(kind)];
            (1 << next) - (1 << (next - sizes[role_of(kind)]))
        };
        let masks: Vec<People> = (0..kinds).map(mask).collect();
        let flawed = random.random_bool(0.3);
        let by_role = |random: &mut random::Random, most: &dyn Fn(usize) -> u32| {
            let values: Vec<u32> = (0..=roles).map(|role| random.random_range(0..=most(role))).collect();
            let mut values: Vec<u32> = (0..kinds).map(|kind| values[role_of(kind)]).collect();
            if flawed && random.random_bool(0.4) {
                values[0] = random.random_range(0..=most(0));
            }
            values
        };
        let all_in =
            |role| (0..kinds).filter(|&kind| role_of(kind) == role).fold(0, |all, kind| all | masks[kind]);
        let mut rules = Vec::new();
        for team in (0..teams).filter(|_| seed.is_multiple_of(4)) {
            // Jealous couples, under whatever else is drawn.
            let scope = ["both", "banks", "boat"][seed as usize % 3];
            rules.push((Form::Together(vec![masks[team * 2], all_in(1)], masks[team * 2 + 1]), scope));
        }
        for _ in 0..random.random_range(0..=2) {
            let [a, b, c] = [(); 3].map(|()| random.random_range(0..=roles));
            let (shape, margin) = (random.random_range(0..4), random.random_range(0..=1));
            let scope = *["banks", "boat", "both"].choose(random).unwrap();
            let exact = by_role(random, &|role| sizes[role]);
            for team in usize::from(flawed && random.random_bool(0.3))..teams {
                let own = |role| if role < roles { masks[team * roles + role] } else { all_in(role) };
                let form = match shape {
                    0 | 1 if a != b && own(a) != 0 && all_in(b) != 0 => {
                        Form::Together(vec![own(a), all_in(b)], own(if shape == 0 { b } else { c }))
                    }
                    2 if a != b => Form::Outnumber(
                        all_in(a),
                        all_in(b),
                        margin,
                        if seed.is_multiple_of(3) { own(c) } else { 0 },
                    ),
                    _ => Form::Exactly(exact.clone()),
                };
                rules.push((form, scope));
            }
        }
        let far = by_role(random, &|role| sizes[role]);
        let near = far
            .iter()
            .zip(by_role(random, &|_| 1))
            .zip(&masks)
            .map(|((far, near), kind)| near.min(kind.count_ones() - far));
        let goal = [near.collect::<Vec<_>>(), far];
        let has_goal = random.random_bool(0.3) && goal.iter().flatten().any(|&count| count > 0);
        let mut sample = Self {
            goal_boat: None,
            boat: random.random_range(2..=3) - u32::from(random.random_bool(0.05)),
            rowers: random.random_bool(0.25).then(|| all_in(0) & if flawed { masks[0] } else { !0 }),
            load: random.random_bool(0.25).then(|| (by_role(random, &|_| 3), random.random_range(2..=6))),
            times: random.random_bool(0.4).then(|| by_role(random, &|_| 9)),
            start_far: if random.random_bool(0.3) {
                by_role(random, &|role| sizes[role])
            } else {
                vec![0; kinds]
            },
            goal: has_goal.then_some(goal),
            island: [None, None, Some("optional"), Some("compulsory")].choose(random).copied().flatten(),
            rules,
            kinds: masks,
        };
        let places: &[usize] = if sample.island.is_some() { &[0, 1, 2] } else { &[0, 2] };
        sample.goal_boat = places.choose(random).copied().filter(|_| has_goal && random.random_bool(0.6));
        sample
    }

    /// The puzzle with the keys of a file.
    pub fn keys(&self) -> Value {
        let name = |kind: usize| format!("Kind {}", char::from(b'a' + kind as u8));
        let names = |people: People| -> Value {
            (0..self.kinds.len()).filter(|&kind| self.kinds[kind] & people != 0).map(name).collect()
        };
        let counts = |counts: &[u32]| -> Value {
            counts.iter().enumerate().map(|(kind, &count)| (name(kind), count)).collect()
        };
        let tenths = |values: &[u32]| -> Value {
            values.iter().enumerate().map(|(kind, &value)| (name(kind), f64::from(value) / 10.0)).collect()
        };
        let rule = |(form, scope): &(Form, &str)| match form {
            Form::Together(each_of, unless) => {
                json!({"together": each_of.iter().map(|&one| names(one)).collect::<Value>(), "unless": names(*unless), "where": scope})
            }
            Form::Outnumber(group, other, margin, unless) => {
                json!({"group": names(*group), "must_not_outnumber": names(*other), "margin": margin, "unless": names(*unless), "where": scope})
            }
            Form::Exactly(exact) => json!({"exactly": counts(exact), "where": scope}),
        };
        json!({
            "people": counts(&self.counts(!0)),
            "boat": self.boat,
            "rowers": self.rowers.map(names),
            "load": self.load.as_ref().map(|load| f64::from(load.1) / 10.0),
            "weights": self.load.as_ref().map(|load| tenths(&load.0)),
            "times": self.times.as_deref().map(tenths),
            "start": {"far": counts(&self.start_far)},
            "goal": self.goal.as_ref().map(|[near, far]| json!({"near": counts(near), "far": counts(far), "boat": self.goal_boat.map(|place| ["near", "island", "far"][place])})),
            "island": self.island,
            "rule": self.rules.iter().map(rule).collect::<Value>(),
        })
    }

    pub fn counts(&self, people: People) -> Vec<u32> {
        self.kinds.iter().map(|kind| (kind & people).count_ones()).collect()
    }

    fn breaks(&self, here: People, place: &str) -> bool {
        let count = |group: People| (group & here).count_ones();
        self.rules.iter().filter(|rule| rule.1 == place || rule.1 == "both").any(|rule| match &rule.0 {
            Form::Together(each_of, unless) => {
                each_of.iter().all(|&one| count(one) > 0) && count(*unless) == 0
            }
            &Form::Outnumber(group, other, margin, unless) => {
                count(unless) == 0
                    && count(group) > 0
                    && count(other) > 0
                    && i64::from(count(other)) - i64::from(count(group)) < margin.into()
            }
            Form::Exactly(counts) => self.counts(here) == *counts,
        })
    }

    pub fn is_legal(&self, (at, _): Position) -> bool {
        (0..3)
            .filter(|&place| place != 1 || self.island.is_some())
            .all(|place| !self.breaks(at[place], "banks"))
    }

    pub fn start(&self) -> Position {
        let first = |(kind, &count): (&People, &u32)| ((1 << count) - 1) << kind.trailing_zeros();
        let far: People = self.kinds.iter().zip(&self.start_far).map(first).sum();
        ([self.kinds.iter().sum::<People>() - far, 0, far], 0)
    }

    pub fn is_goal(&self, (at, boat): Position) -> bool {
        let has = |people, least: &[u32]| {
            self.counts(people).iter().zip(least).all(|(count, least)| count >= least)
        };
        self.goal_boat.is_none_or(|place| place == boat)
            && self
                .goal
                .as_ref()
                .map_or(at[0] | at[1] == 0, |[near, far]| has(at[0], near) && has(at[2], far))
    }

    /// The position after a trip, and its time, if it is legal.
    pub fn after(&self, (mut at, from): Position, crew: People, to: usize) -> Option<(Position, u32)> {
        let passage = match self.island {
            None => from + to == 2 && from != 1,
            Some("optional") => from != to,
            Some(_) => from.abs_diff(to) == 1,
        };
        if !passage || crew & !at[from] != 0 || !(1..=self.boat).contains(&crew.count_ones()) {
            return None;
        }
        let weight = |weights: &[u32]| {
            self.counts(crew).iter().zip(weights).map(|(count, weight)| count * weight).sum::<u32>()
        };
        let floats = self.load.as_ref().is_none_or(|(weights, load)| weight(weights) <= *load);
        (at[from], at[to]) = (at[from] - crew, at[to] + crew);
        let legal = floats
            && self.rowers.is_none_or(|rowers| rowers & crew != 0)
            && !self.breaks(crew, "boat")
            && self.is_legal((at, to));
        let times = self.times.iter().flatten().zip(&self.kinds).filter(|&(_, kind)| kind & crew != 0);
        legal.then(|| ((at, to), times.map(|(&time, _)| time).max().unwrap_or(0)))
    }

    /// Spreads all walks in order of their cost, and keeps those that are the first to reach their end.
    pub fn solve(&self) -> Answer {
        let everyone: People = self.kinds.iter().sum();
        let by_kind = |(at, boat): Position| (at.map(|people| self.counts(people)), boat);
        let start = Some(self.start()).filter(|&start| self.is_legal(start));
        // For each cost: the walks to each position, and the steps between positions as kinds see them.
        let mut waiting = BTreeMap::from([(
            (0, 0),
            (start.map(|start| (start, 1)).into_iter().collect::<BTreeMap<_, u128>>(), BTreeSet::new()),
        )]);
        let (mut seen, mut alike) =
            (BTreeSet::new(), BTreeMap::from([(((0, 0), by_kind(self.start())), 1u128)]));
        while let Some((cost, (mut walks, steps))) = waiting.pop_first() {
            for (from, to) in steps {
                *alike.entry((cost, to)).or_default() += alike[&from];
            }
            walks.retain(|&position, _| seen.insert(position));
            let ends: BTreeSet<_> =
                walks.keys().filter(|&&end| self.is_goal(end)).map(|&end| by_kind(end)).collect();
            if !ends.is_empty() {
                let plans = walks.iter().filter(|(end, _)| self.is_goal(**end)).map(|(_, count)| count).sum();
                return Answer {
                    best: Some(cost),
                    plans,
                    plans_alike: ends.into_iter().map(|end| alike[&(cost, end)]).sum(),
                };
            }
            for (position, count) in walks {
                for (crew, to) in itertools::iproduct!(1..=everyone, 0..3) {
                    let Some((next, time)) = self.after(position, crew, to) else { continue };
                    let (walks, steps) = waiting.entry((cost.0 + time, cost.1 + 1)).or_default();
                    *walks.entry(next).or_default() += count;
                    steps.insert(((cost, by_kind(position)), by_kind(next)));
                }
            }
        }
        Answer { best: None, plans: 0, plans_alike: 0 }
    }
}
