//! A program written against the release 95a6119. It must compile and pass as it stands: never update it.
#![allow(deprecated)]

use tripbound::beans::{self, Claim, Piles};
use tripbound::design::{self, DesignFolder, Space, Standing};
use tripbound::exchange::{self, Export, Gathered, Import};
use tripbound::files::{self, Compression};
use tripbound::prove::{self, Audit, By, ByEnumeration, BySat, End, Job, Outcome, Sample, Sampled, Shard};
use tripbound::puzzle::Puzzle;
use tripbound::river::{Cast, counting_bound};
use tripbound::scenario::{self, BatchLine, Ending, Optimum, PlanChecker, Recent, Rule, Scenario, Without};
use tripbound::solve::{self, Replayed, Solved};
use tripbound::verify::{self, Shown, Upper};
use tripbound::{
    AnyInput, Basis, Control, Error, Input, Scope, Solver, bean_sat, draw, recorded_maximum, search,
};

/// A program may name its own functions as the modules that it imports are named.
fn solve(people: usize) -> tripbound::Result<Solved> {
    let mut options = solve::Options::new(people, 2);
    (options.use_search, options.solver) = (false, "varisat".parse()?);
    solve::run(&options, &Control::default())
}

fn keepers() -> tripbound::Result<Scenario> {
    let rule = Rule::must_not_outnumber("Lion", "Keeper").everywhere();
    Scenario::builder().kind("Keeper", 3).kind("Lion", 3).rule(rule).build()
}

#[test]
fn scenarios_and_plans() -> tripbound::Result<()> {
    let (control, puzzle) = (Control::default(), keepers()?);
    let solution: scenario::Solution = puzzle.solve(&control)?;
    assert_eq!((solution.certificate.trips(), solution.blocking_rules(&control)?), (Some(11), None));
    assert_eq!(serde_json::to_value(&solution).unwrap()["plans_alike"], "4");
    let explanation = puzzle.explain(solution.certificate.plan(), &control)?;
    assert!(matches!(explanation.rules.unwrap()[..], [(_, Without::Takes(cost))] if cost.trips == 9));
    assert_eq!(puzzle.rules_in_sentences().len(), 1);
    assert_eq!(
        puzzle.describe_state(&puzzle.start()),
        "near bank, with the boat: 3 Keeper, 3 Lion; far bank: nobody"
    );
    assert!(draw::scenario_crossing(&solution.certificate)?.contains("<svg"));
    assert!(draw::scenario_states(&solution.certificate, &control)?.contains("<svg"));
    assert!(draw::scenario_worksheet(&solution.certificate)?.answer.contains("<svg"));

    let checker = PlanChecker::new(puzzle.clone(), &control)?;
    assert!(matches!(checker.optimum(), Optimum::Known { fewest_trips: 11, .. }));
    let check = checker.check("two lions\none lion\ntwo keepers", &control)?;
    assert!(check.failed_trip() == Some(3) && matches!(check.ending, Ending::Illegal { .. }));
    assert!(matches!(checker.check("two tigers", &control), Err(Error::Input(_))));

    let line = BatchLine::parse(r#"{"id": 7, "puzzle": "00", "plan": [["A", "B"]]}"#)?;
    let input: AnyInput = line.input(None, None)?;
    let checker = PlanChecker::for_input(&input, &control)?;
    assert_eq!(checker.check_json(&line.plan()?, &control)?.length, 1);
    assert_eq!(*Recent::default().get_or(&line, || 5), 5);
    assert!(
        matches!(AnyInput::try_from(puzzle)?, AnyInput::General { scenario, .. } if scenario.people() == 6)
    );
    let AnyInput::Splits(input) = input else { panic!("hex is splits") };
    let (certificate, score) = Input::score(&input, &control)?;
    assert_eq!((score.trips, certificate.trips_of_plan().len()), (Some(5), 5));
    assert!(
        draw::lollipop(&certificate)?.contains("<svg")
            && draw::worksheet(&certificate)?.sheet.contains("<svg")
    );
    assert_eq!(Puzzle::from_toml("people = 3\nboat = 1")?.blocking_rules()?, Some(Vec::new()));
    Ok(())
}

#[test]
fn solving_proving_and_checking() -> tripbound::Result<()> {
    let (scratch, control) = (tempfile::tempdir().unwrap(), Control::default());
    let path = |name: &str| scratch.path().join(name);
    let solved = solve(5)?;
    assert!(solved.settles(11) && solved.certificate.trips() == recorded_maximum(5, 2));
    assert!(matches!(solve::run_again(&solved.certificate, &control)?, Replayed::Same(_)));
    assert!(counting_bound(5, 2) >= Some(9));
    let mut options = search::Options::new(6, 2);
    (options.target, options.save_to) = (Some(19), Some(path("best.json")));
    let search::Found { certificate, .. } = search::run(&options, &control)?;
    assert_eq!(certificate.trips(), Some(19));

    let job = Job::new(5, 2, By::Sat(BySat::default()), path("sat"));
    let Outcome { witness, end: End::Ran(assessment), .. } = job.run(&control)? else { panic!("undecided") };
    let bound = assessment.bound().unwrap();
    assert!(
        bound.is_met_by(&witness) && (bound.scope(), bound.basis()) == (&Scope::All, Basis::CheckedProof)
    );
    assert!(
        matches!(verify::check(&path("sat"), &control)?, Shown::Folder(folder) if matches!(folder.upper, Upper::Bound(_)))
    );
    for index in [1, 2] {
        let mut job =
            Job::new(6, 2, By::Enumeration(ByEnumeration::default()), path(&format!("shard-{index}")));
        job.shard = Some(Shard::new(index, 2)?);
        assert!(matches!(job.run(&control)?.end, End::ShardFinished(_)));
    }
    let joined: verify::Assessment =
        prove::join(&[path("shard-1"), path("shard-2")], &path("whole"), false, &control)?;
    assert_eq!(joined.bound().unwrap().most_trips(), Some(19));
    assert_eq!(Audit::new(path("whole"), 3).run(&control)?.searched, 3);
    assert!(matches!(Sample::new(5, 2, 11, 2, 2).run(&control)?, Sampled::Refuted { .. }));

    Export::new(&exchange::Options::new(5, 2, 11))?.save(&path("f.cnf.gz"), Compression::Gzip)?;
    let imported = Import::new(path("f.cnf.gz"), path("sat/formula.lrat.gz")).run(&control)?;
    assert!(matches!(imported.evidence, Gathered::Proof(_)) && imported.unused.is_empty());
    let export = scenario::Export::new(&keepers()?, 11, &control)?;
    export.save(&path("keepers.cnf"), Compression::None)?;
    assert!(export.variables() > 0 && files::read_lines(&path("keepers.cnf"))?.count() > export.clauses());
    Ok(())
}

#[test]
fn designing_and_the_bean_game() -> tripbound::Result<()> {
    let (scratch, control) = (tempfile::tempdir().unwrap(), Control::default());
    let path = |name: &str| scratch.path().join(name);
    let mut space = Space::new(Puzzle::new(&Cast::lettered(4)?, 2), 2);
    space.choose_rowers = true;
    let folder = DesignFolder::take(&path("design"), false, true)?;
    let designed = design::run(&design::Options::new(space.clone()), Some(&folder), &control)?;
    assert_eq!(designed.design.standing(), Standing::Hardest);
    assert!(folder.store(designed)?);
    assert!(design::export(&space, 7, None, &path("design.cnf"))?.clauses > 0);

    let piles = Piles::parse("2 3")?;
    let claim = Claim::new(piles.clone(), beans::exact(&piles));
    bean_sat::check(&claim, bean_sat::Formula::Moves, Solver::default(), &control)?;
    bean_sat::export(&claim, bean_sat::Formula::Firings, bean_sat::Question::Rival, &path("b.cnf"))?;
    assert_eq!(bean_sat::sweep(2, 2, None, Solver::default(), &control)?, 6);
    assert!(draw::beans(&piles, &beans::exact(&piles)).contains("<svg"));
    Ok(())
}
