//! A program written against the first release. It must compile and pass as it stands: never update it.
#![allow(deprecated)]

use std::path::Path;
use std::time::Duration;

use tripbound::beans::{self, Claim, Piles};
use tripbound::confirm::{self, Formula, Question};
use tripbound::exchange::{self, Export};
use tripbound::prove::{self, Method, Shard};
use tripbound::puzzle::Puzzle;
use tripbound::river::{Cast, Group, Instance, River};
use tripbound::search::{self, Instructions, Strategy};
use tripbound::verify::{self, Verified};
use tripbound::{
    Certificate, Control, Encoding, Error, Evidence, Input, Report, Solver, Source, draw, files, solve,
};

fn verified(path: &Path) -> Report {
    match verify::verify(path, &Control::default()).unwrap() {
        Verified::River(report) => *report,
        _ => panic!("not a river"),
    }
}

fn bound(report: &Report) -> Option<(u32, Evidence, bool)> {
    report.refuted.map(|refuted| (refuted.trips, refuted.evidence, refuted.rechecked))
}

#[test]
fn scoring_searching_and_solving() -> tripbound::Result<()> {
    let control =
        Control::default().with_threads(2).with_time(Duration::from_secs(600)).with_observer(|_| {});
    let river = River::new(Instance::from_hex("2d7adbe9", None)?, 2)?;
    assert_eq!((river.score().trips, river.people(), river.boat()), (Some(19), 6, 2));
    let mut puzzle = Puzzle::new(&Cast::lettered(4)?, 2);
    puzzle.forbid(Group::from_bits(3));
    let certificate = Input::try_from(puzzle)?.certify();
    assert_eq!(
        Certificate::from_json(&certificate.to_json())?.trips(),
        Report::of(certificate.clone()).trips()
    );
    assert!(draw::crossing(&certificate)?.contains("<svg") && draw::states(&certificate)?.contains("<svg"));
    assert!(matches!(Input::read("zz", None, None), Err(Error::Input(_))));

    let mut options = search::Options::new(6, 2);
    (options.target, options.strategy, options.instructions) =
        (Some(19), Strategy::Beam, Instructions::Portable);
    let found = search::search(&options, &control)?;
    assert!(found.answered && found.trips() == Some(19) && found.work.is_some());
    assert_eq!(found.gains.last().map(|gain| gain.by), Some(Source::Search));

    let mut options = solve::Options::new(5, 2);
    (options.use_search, options.solver) = (false, "varisat".parse()?);
    let solved = solve::solve(&options, &control)?;
    assert_eq!((solved.upper_bound(), solved.optimal()), (Some(9), true));
    assert_eq!(bound(&solved), Some((11, Evidence::Solver, false)));
    assert!(solve::replay(solved.certificate.as_ref().unwrap(), &control)?.answered);
    (options.search.target, options.fewest_forbidden) = (Some(9), true);
    assert_eq!(solve::solve(&options, &control)?.fewest_proved, Some(true));
    Ok(())
}

#[test]
fn proving_merging_and_exchanging() -> tripbound::Result<()> {
    let (scratch, control) = (tempfile::tempdir().unwrap(), Control::default());
    let path = |name: &str| scratch.path().join(name);
    let mut options = prove::Options::new(5, 2, Method::Sat, path("sat"));
    (options.encoding, options.solver) = (Encoding::Folded, Solver::default());
    assert_eq!(bound(&prove::prove(&options, &control)?), Some((11, Evidence::Lrat, true)));
    assert_eq!(verify::find(scratch.path())?, [path("sat")]);
    (options.target, options.cubes) = (Some(11), Some(2));
    assert!(prove::sample(&options, 2, &control)?.answered);

    for index in [1, 2] {
        let mut options = prove::Options::new(6, 2, Method::Enumerate, path(&format!("shard-{index}")));
        options.shard = Some(Shard::new(index, 2)?);
        let report = prove::prove(&options, &control)?;
        assert!(report.answered && report.refuted.is_none());
    }
    let half = prove::merge(&[path("shard-1")], &path("whole"), false, &control)?;
    assert!(!half.answered && half.missing_units[0] == 1 && !half.notes.is_empty());
    assert!(prove::merge(&[path("shard-2")], &path("whole"), false, &control)?.optimal_instances.is_some());
    assert_eq!(bound(&verified(&path("whole"))), Some((21, Evidence::Enumeration, false)));
    let audit = prove::Options::new(6, 2, Method::Enumerate, path("whole"));
    assert_eq!(bound(&prove::audit(&audit, 9999, &control)?), Some((21, Evidence::Enumeration, true)));

    let export = Export::new(&exchange::Options::new(5, 2, 11))?;
    export.write_file(&path("f.cnf"), false)?;
    export.write_folder(&path("parts"), true)?;
    let mut printed = Vec::new();
    export.write(&mut printed, false).unwrap();
    assert_eq!(files::read_text(&path("f.cnf"))?.as_bytes(), printed);
    let import =
        |control| exchange::import(&path("f.cnf"), &path("sat/formula.lrat.gz"), None, false, control);
    assert_eq!(import(&control)?.upper_bound(), Some(9));

    // A limit is a report that is not answered, and never an error.
    let stopped = Control::default();
    stopped.interrupt();
    assert!(!import(&stopped)?.answered);
    assert!(!prove::prove(&prove::Options::new(6, 2, Method::Sat, path("late")), &stopped)?.answered);
    assert!(!prove::merge(&[path("sat")], &path("later"), false, &stopped)?.answered);
    assert!(!prove::audit(&audit, 1, &stopped)?.answered);
    assert!(matches!(verify::verify(&path("sat"), &stopped)?, Verified::River(report) if !report.answered));
    Ok(())
}

#[test]
fn the_bean_game() -> tripbound::Result<()> {
    let (scratch, control) = (tempfile::tempdir().unwrap(), Control::default());
    let piles = Piles::parse("2 3")?;
    let outcome = beans::exact(&piles);
    assert_eq!(beans::simulate(&piles)?, outcome);
    let claim = Claim::new(piles, outcome);
    assert!(confirm::confirm(&claim, Formula::Moves, Solver::default(), &control)?);
    confirm::export(&claim, Formula::Firings, Question::Rival, &scratch.path().join("b.cnf"))?;
    assert_eq!(confirm::sweep(2, 2, None, Solver::default(), &control)?, Some(6));
    control.interrupt();
    assert!(!confirm::confirm(&claim, Formula::Moves, Solver::default(), &control)?);
    assert_eq!(beans::Certificate::check(claim)?.outcome().moves().to_string(), "8");
    Ok(())
}
