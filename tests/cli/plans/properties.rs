//! Random plans, written in every form. Each is read as the very plan that was written, or not at all.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};
use tripbound::check_plan::{Options, Outcome};
use tripbound::scenario::{PlanChecker, Scenario};
use tripbound::{Control, Puzzle, ToOutput, run};

const PLAIN: [&str; 7] = ["Ida", "Jon", "Kim", "Lev", "Old Bob", "Zoë", "Goat"];
const AWKWARD: [&str; 26] = [
    "A",
    "a",
    "I",
    "B",
    "AB",
    "Will",
    "May",
    "Back",
    "Over",
    "Boat",
    "Left",
    "Two",
    "No",
    "the cook",
    "Ida",
    "Jon",
    "Ida Jon",
    "Ida and Jon",
    "Step 1",
    "7",
    "O'Neil",
    "C++",
    "A_1",
    "Return",
    "李",
    "Mr. X",
];
const PLACES: [&str; 3] = ["near", "island", "far"];

/// A trip, and who is on the far bank after it.
#[derive(Clone)]
struct Trip {
    crew: Vec<String>,
    to: usize,
    far: Vec<String>,
}

struct Sample {
    checker: PlanChecker,
    /// One name for each person.
    people: Vec<String>,
    has_island: bool,
    has_kinds: bool,
    best: Vec<(Vec<String>, usize)>,
}

fn sample(random: &mut Random, names: &[&str]) -> Sample {
    let size = random.random_range(3..=5);
    let names = names.sample(random, size).copied().collect_vec();
    let (has_kinds, has_island) = (random.random_bool(0.2), random.random_bool(0.2));
    let counts =
        names.iter().enumerate().map(|(kind, &name)| (name, if has_kinds && kind < 2 { 2 } else { 1 }));
    let mut file = json!({"people": counts.clone().collect::<Value>(), "boat": random.random_range(2..=3)});
    if random.random_bool(0.5) {
        file["rule"] = json!([{"together": [[names[1]], [names[2]]], "unless": [names[0]]}]);
    }
    if random.random_bool(0.3) {
        file["rowers"] = json!([names[0], names[1]]);
    }
    if has_island {
        file["island"] = json!("optional");
    }
    let puzzle = Puzzle::from(serde_json::from_str::<Scenario>(&file.to_string()).unwrap());
    let scored = json!(run::score(&puzzle, &Default::default(), &Control::default()).unwrap().output());
    let crews: Vec<Vec<String>> = serde_json::from_value(scored["plan"].clone()).unwrap();
    let route = scored["route"]
        .as_array()
        .unwrap()
        .iter()
        .map(|to| PLACES.iter().position(|place| to == place).unwrap());
    Sample {
        checker: PlanChecker::for_puzzle(&puzzle, &Control::default()).unwrap(),
        people: counts.flat_map(|(name, count)| vec![name.to_owned(); count]).collect(),
        has_island,
        has_kinds,
        best: crews.into_iter().zip(route).collect(),
    }
}

impl Sample {
    /// A best plan, perhaps cut short and perhaps with random trips after that. Every crew is with the boat.
    fn plan(&self, random: &mut Random) -> Vec<Trip> {
        let (kept, extra) = match random.random_bool(0.4) && !self.best.is_empty() {
            true => (self.best.len(), 0),
            false => (random.random_range(0..=self.best.len()), random.random_range(2..=4)),
        };
        let (mut at, mut boat, mut plan) = ([self.people.clone(), Vec::new(), Vec::new()], 0, Vec::new());
        for index in 0..kept + extra {
            let (mut crew, to) = self.best[..kept].get(index).cloned().unwrap_or_else(|| {
                let size = *[1, 1, 2, 2, 2, 3].choose(random).unwrap();
                let to = if self.has_island { (boat + random.random_range(1..=2)) % 3 } else { 2 - boat };
                (at[boat].sample(random, size).cloned().collect(), to)
            });
            crew.shuffle(random);
            for name in &crew {
                let person = at[boat].iter().position(|other| other == name).unwrap();
                let person = at[boat].remove(person);
                at[to].push(person);
            }
            boat = to;
            plan.push(Trip { crew, to, far: at[2].clone() });
        }
        plan
    }

    fn list(&self, names: &[String], joiner: &str) -> String {
        match names {
            [] => "nobody".into(),
            _ if self.has_kinds => names
                .iter()
                .sorted()
                .dedup_with_count()
                .map(|(count, name)| format!("{count} {name}"))
                .join(joiner),
            _ => names.join(joiner),
        }
    }

    fn way(&self, trip: &Trip, [over, back]: [&str; 2]) -> String {
        match trip.to {
            to if self.has_island => format!("to the {}", ["near bank", "island", "far bank"][to]),
            2 => over.into(),
            _ => back.into(),
        }
    }

    fn clause(&self, trip: &Trip, style: usize) -> String {
        let (first, others) = trip.crew.split_at(1);
        let way = |words| self.way(trip, words);
        let clause = match style {
            0 => format!("{} {}", self.list(&trip.crew, ", "), way(["", ""])),
            1 => format!("{} {}", self.list(&trip.crew, " + "), way(["->", "<-"])),
            2 => format!("{} {}", self.list(&trip.crew, " & "), way(["$\\rightarrow$", "$\\leftarrow$"])),
            3 if !others.is_empty() => format!(
                "{} takes {} {}",
                self.list(first, ""),
                self.list(others, " and "),
                way(["across", "back"])
            ),
            _ => format!(
                "{} {} {}",
                self.list(&trip.crew, " and "),
                if others.is_empty() { "goes" } else { "go" },
                way(["over", "back"])
            ),
        };
        clause.trim_end().into()
    }

    /// The plan as items. A trap moves part of the plan into a remark, or puts in something that is then taken back.
    fn items(&self, plan: &[Trip], random: &mut Random, with_trap: bool) -> Vec<String> {
        let style = random.random_range(0..5);
        let remark = |trip: &Trip, random: &mut Random| match random.random_range(0..8) {
            0 => " (5 minutes)".into(),
            1 => format!(" (far bank: {})", self.list(&trip.far, ", ")),
            2 => ". Total time so far: 12 minutes.".into(),
            _ => String::new(),
        };
        let mut items =
            plan.iter().map(|trip| self.clause(trip, style) + &remark(trip, random)).collect_vec();
        if !with_trap {
            return items;
        }
        let at = random.random_range(0..plan.len());
        let (trip, extra) = (&plan[at], self.people.choose(random).unwrap().clone());
        match random.random_range(0..3) {
            0 if trip.crew.len() > 1 => {
                let remarks = [
                    " (with @)",
                    ", and so does @",
                    ". @ comes too.",
                    ", taking @ along",
                    " (@ is aboard)",
                    ". They carry @.",
                    " [+ @]",
                    " - @",
                ];
                let rest = Trip { crew: trip.crew[1..].to_vec(), ..trip.clone() };
                items[at] =
                    self.clause(&rest, style) + &remarks.choose(random).unwrap().replace('@', &trip.crew[0]);
            }
            1 if at + 1 < plan.len() => {
                let next = items.remove(at + 1);
                items[at] += &[". @", ", then @", "; @", " (@)", " and then @"]
                    .choose(random)
                    .unwrap()
                    .replace('@', &next);
            }
            _ if !trip.crew.contains(&extra) => {
                let remarks = [
                    " (but @ stays behind)",
                    ", except @",
                    " (no, not @)",
                    ", without @",
                    " (@ does not go)",
                    ". Correction: drop @.",
                ];
                let more =
                    Trip { crew: [&trip.crew[..], std::slice::from_ref(&extra)].concat(), ..trip.clone() };
                items[at] = self.clause(&more, style) + &remarks.choose(random).unwrap().replace('@', &extra);
            }
            _ => items[at] = format!("~~{extra},~~ {}", items[at]),
        }
        items
    }

    fn written(&self, plan: &[Trip], form: usize, random: &mut Random, with_trap: bool) -> String {
        let items = self.items(plan, random, with_trap);
        let labelled = |label: &str| {
            (1..).zip(&items).map(|(number, item)| label.replace('N', &number.to_string()) + item).join("\n")
        };
        let table = |separator: &str, quote: &str| {
            let row = |(number, trip): (usize, &Trip)| {
                let lists =
                    [&trip.crew, &trip.far].map(|names| format!("{quote}{}{quote}", self.list(names, ", ")));
                [number.to_string(), self.way(trip, ["over", "back"]), lists.join(separator)].join(separator)
            };
            let header = ["trip", "way", "in the boat", "far bank after"].join(separator);
            format!("{header}\n{}", (1..).zip(plan).map(row).join("\n"))
        };
        match form {
            0 => labelled(""),
            1 => labelled("N. "),
            2 => labelled("- "),
            3 => labelled("**Step N:** "),
            4 => labelled("\n### Trip N: "),
            5 => items.join("; "),
            6 => table(" | ", ""),
            7 => table("\t", ""),
            8 => table(",", "\""),
            9 if !self.has_island => {
                format!("moves = {}", json!(plan.iter().map(|trip| &trip.crew).collect_vec()))
            }
            _ => format!("```json\n{:#}\n```", json!({"moves": as_json(plan)})),
        }
    }
}

const FORMS: usize = 11;

fn as_json(plan: &[Trip]) -> Value {
    plan.iter().map(|trip| json!({"crew": trip.crew, "to": PLACES[trip.to]})).collect()
}

/// Checks `rounds` texts of each form, and gives how many of each were judged.
fn judged(seed: u64, rounds: usize, names: &[&str], with_traps: bool) -> [usize; FORMS] {
    let (random, control, mut judged) = (&mut Random::seed_from_u64(seed), Control::default(), [0; FORMS]);
    let mut outcomes = Vec::new();
    for _ in 0..rounds {
        let sample = sample(random, names);
        let plan = sample.plan(random);
        let truth = sample.checker.grade_json(&as_json(&plan), &Options::default(), &control).unwrap();
        assert_eq!(truth.read().map(|crews| crews.len()), Some(plan.len()), "{}", as_json(&plan));
        outcomes.push(truth.outcome());
        for (form, judged) in judged.iter_mut().enumerate() {
            let answer = sample.written(&plan, form, random, with_traps);
            let draft = sample.written(&sample.plan(random), random.random_range(0..FORMS), random, false);
            let mut options = Options::default();
            let text = match random.random_range(0..6) {
                0 => format!("<think>Perhaps:\n{draft}\nNo.</think>\n{answer}"),
                1 => format!("{draft}\n\nThat was a first try.\n<answer>\n{answer}\n</answer>"),
                2 => {
                    options.last = !with_traps || random.random();
                    format!("{draft}\n\nThat will not do. Final answer:\n\n{answer}")
                }
                3 => format!("Here is my plan:\n\n{answer}\n\nI hope that this helps."),
                _ => answer,
            };
            let graded = sample.checker.grade(&text, &options, &control).unwrap();
            if graded.outcome() != Outcome::Unread {
                assert_eq!(
                    (graded.outcome(), graded.read()),
                    (truth.outcome(), truth.read()),
                    "{:?}\n{text}",
                    sample.people
                );
                *judged += 1;
            }
        }
    }
    assert!(
        [Outcome::Best, Outcome::Illegal, Outcome::Short].iter().all(|outcome| outcomes.contains(outcome))
    );
    judged
}

/// `TRIPBOUND_ROUNDS` makes a longer run.
fn rounds() -> usize {
    std::env::var("TRIPBOUND_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap())
}

#[test]
fn plain_plans_are_read_in_every_form() {
    let judged = judged(1, rounds(), &PLAIN, false);
    assert!(judged.iter().all(|&count| 10 * count >= 8 * rounds()), "{judged:?}");
}

#[test]
fn awkward_names_are_read_rightly_or_not_at_all() {
    let judged = judged(2, rounds(), &AWKWARD, false);
    assert!(judged[FORMS - 1] * 10 >= 9 * rounds(), "{judged:?}");
}

#[test]
fn a_plan_with_a_trap_is_read_rightly_or_not_at_all() {
    judged(3, rounds(), &PLAIN, true);
    judged(4, rounds(), &AWKWARD, true);
}
