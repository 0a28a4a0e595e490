//! Which formulas the family has, and what is known of each.

use itertools::Itertools;
use serde::Serialize;

use crate::formulas::beans::{Formula, Question};
use crate::formulas::river::Encoding;
use crate::jobs::recorded::recorded_maximum;

/// Which answer a formula has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Expected {
    /// It has a model.
    Sat,
    /// It has none.
    Unsat,
    /// Neither is established.
    Open,
}

/// People, seats and trips.
type Size = (usize, usize, u32);

/// A refutation whose cubes are the prefixes of the shortest crossing of one instance.
#[derive(Clone, Copy)]
pub(super) struct Cubes {
    pub size: Size,
    pub hex: &'static str,
}

/// Its instance takes 81 trips.
const EIGHT_IN_A_BOAT_FOR_2: Cubes = Cubes { size: (8, 2, 83), hex: "4ef7d7eef7f77e9bbd3f77f9bfec6efd" };

/// A design's question, for a boat for 2 and rules with one guardian.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub people: usize,
    pub rules: usize,
    pub choose_rowers: bool,
    pub trips: u32,
    pub horizon: usize,
    /// `results/design` records a refutation of this very formula.
    is_refuted: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Benchmark {
    River(Encoding, Size),
    /// The cube with a prefix of this length.
    Cube(Cubes, usize),
    /// Whether a puzzle is harder than the best in `results/design`.
    Design(Asked),
    /// One pile of this many beans.
    Beans(Formula, Question, u64),
}

/// Each formula with its series.
pub(super) fn all() -> Vec<(&'static str, Benchmark)> {
    use Encoding::{Folded, Plain};
    let rivers = |series, encoding, sizes: &[Size]| {
        sizes.iter().map(|&size| (series, Benchmark::River(encoding, size))).collect_vec()
    };
    let cubes = |series, cubes, lengths: std::ops::RangeInclusive<usize>| {
        lengths.rev().map(|length| (series, Benchmark::Cube(cubes, length))).collect_vec()
    };
    let designs = |series, is_refuted, questions: &[(usize, usize, bool, u32, usize)]| {
        let design = |&(people, rules, choose_rowers, trips, horizon)| {
            (series, Benchmark::Design(Asked { people, rules, choose_rowers, trips, horizon, is_refuted }))
        };
        questions.iter().map(design).collect_vec()
    };
    let beans = |series, formula, question, piles: &[u64]| {
        piles.iter().map(|&pile| (series, Benchmark::Beans(formula, question, pile))).collect_vec()
    };
    [
        rivers("find-folded", Folded, &[(7, 2, 33), (7, 2, 37), (8, 2, 55), (8, 2, 61), (8, 2, 67)]),
        rivers("find-folded", Folded, &[(8, 2, 73), (8, 2, 81), (9, 2, 161)]),
        rivers(
            "find-larger-boat",
            Folded,
            &[(8, 4, 25), (8, 3, 35), (8, 4, 29), (8, 3, 39), (8, 4, 31), (8, 3, 45)],
        ),
        rivers(
            "find-plain",
            Plain,
            &[(6, 2, 17), (6, 2, 19), (7, 2, 25), (7, 3, 17), (7, 2, 29), (7, 2, 37)],
        ),
        rivers("refute-folded", Folded, &[(7, 4, 11), (7, 3, 19), (7, 2, 43), (7, 2, 39)]),
        rivers("refute-folded", Folded, &[(8, 3, 47), (8, 4, 33), (8, 2, 83)]),
        rivers("refute-plain", Plain, &[(5, 2, 11), (6, 4, 7), (6, 3, 11), (6, 2, 21)]),
        cubes("refute-cube", EIGHT_IN_A_BOAT_FOR_2, 11..=22),
        designs("refute-design", true, &[(7, 2, true, 15, 12), (8, 2, true, 17, 13), (7, 5, true, 27, 18)]),
        designs("refute-design", true, &[(7, 4, true, 21, 15), (8, 4, false, 15, 12)]),
        designs("refute-design", true, &[(8, 3, true, 19, 14), (8, 5, false, 17, 13)]),
        designs("open-design", false, &[(8, 6, false, 19, 14), (8, 4, true, 23, 16)]),
        designs("open-design", false, &[(8, 5, true, 27, 18), (8, 6, true, 35, 22)]),
        beans("play-beans", Formula::Moves, Question::Exists, &[12, 16, 18, 19, 20, 21, 22, 23, 24]),
        beans("refute-beans", Formula::Moves, Question::Rival, &[9, 10, 11, 12, 14]),
        beans("count-beans", Formula::Firings, Question::Rival, &[30, 40]),
    ]
    .concat()
}

impl Asked {
    fn rowers(self) -> &'static str {
        if self.choose_rowers { "-rowers" } else { "" }
    }
}

impl Benchmark {
    pub fn file(self) -> String {
        let river = |encoding: Encoding, (people, boat, trips): Size| {
            format!("river-{}-p{people}-b{boat}-t{trips}", encoding.versioned_name())
        };
        let stem = match self {
            Self::River(encoding, size) => river(encoding, size),
            Self::Cube(cubes, length) => format!("{}-cube{length}", river(Encoding::Folded, cubes.size)),
            Self::Design(asked @ Asked { people, rules, trips, horizon, .. }) => {
                format!("design-1-p{people}-r{rules}{}-t{trips}-h{horizon}", asked.rowers())
            }
            Self::Beans(formula, Question::Exists, pile) => format!("{}-exists-{pile}", formula.name()),
            Self::Beans(formula, Question::Rival, pile) => format!("{}-rival-{pile}", formula.name()),
        };
        stem + ".cnf.xz"
    }

    pub fn size(self) -> Option<Size> {
        match self {
            Self::River(_, size) | Self::Cube(Cubes { size, .. }, _) => Some(size),
            Self::Design(asked) => Some((asked.people, 2, asked.trips)),
            Self::Beans(..) => None,
        }
    }

    /// Its answer, and how that is known. Tests hold each record that this names against `results/`.
    pub fn answer(self) -> (Expected, String) {
        match self {
            Self::River(_, size) | Self::Cube(Cubes { size, .. }, _) => by_the_records(size),
            Self::Design(asked) if !asked.is_refuted => {
                (Expected::Open, "no harder puzzle and no checked refutation is stored".into())
            }
            Self::Design(asked) => {
                let folder =
                    format!("design/people-{}-rules-{}{}", asked.people, asked.rules, asked.rowers());
                (Expected::Unsat, recorded("an LRAT proof", &folder))
            }
            Self::Beans(_, question, _) => (
                if question == Question::Exists { Expected::Sat } else { Expected::Unsat },
                "the game's end passed the least-action check when this file was written".into(),
            ),
        }
    }
}

fn recorded(what: &str, folder: &str) -> String {
    format!("{what}, recorded in results/{folder} and not re-checked here")
}

fn by_the_records((people, boat, trips): Size) -> (Expected, String) {
    let folder = format!("people-{people}-boat-{boat}");
    match recorded_maximum(people, boat) {
        Some(most) if trips <= most => {
            (Expected::Sat, recorded(&format!("a witness of {most} trips"), &folder))
        }
        Some(_) if people <= 7 => (Expected::Unsat, recorded("an LRAT proof", &folder)),
        Some(_) => (Expected::Unsat, recorded("an exhaustive enumeration", &folder)),
        None => (Expected::Open, "no witness and no refutation is known".into()),
    }
}
