//! `tripbound score`.

use std::path::{Path, PathBuf};

use tripbound::render::{self, Stance, count};
use tripbound::river::{Cast, Group};
use tripbound::scenario::{Recent, Scenario, Trip};
use tripbound::{AnyInput, Control, Error, Input, Output, Result};

use crate::batch;
use crate::flags::{Limits, Out, Size};
use crate::output::{Reply, Style};

/// Give an instance's fewest trips or least time, one best plan, and the number of best plans
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound score 7787fb5e8b7edf7fbdbf3ffa7ff6fde7
  tripbound score puzzles/missionaries.toml --boat 3 --out missionaries.json
  tripbound score puzzles/bridge-and-torch.toml
  tripbound score puzzles/japanese-family.toml --explain
  tripbound score 2d7adbe9 --sets
  tripbound score --batch puzzles/plans/batch.jsonl")]
pub struct Args {
    /// A hex number; a file of hex, sets, a puzzle or a certificate; a result folder; or - for standard input
    #[arg(required_unless_present = "batch")]
    instance: Option<String>,
    #[command(flatten)]
    size: Size,
    /// Print the forbidden splits and the boat as a list of sets, which `score` reads back, and nothing else
    #[arg(long, conflicts_with_all = ["out", "json"])]
    sets: bool,
    /// Say why it is hard: the forced trips, the dead ends, and the trips without each rule
    #[arg(long, conflicts_with = "sets")]
    explain: bool,
    /// Read JSON lines, each with a `puzzle` and any `id`, and print one JSON object for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["instance", "sets", "out"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let out = self.out.file()?;
        self.limits.run(style, |control| match (&self.instance, &self.batch) {
            (Some(instance), _) if self.sets => {
                let sets = self.size.read(instance)?.river().to_sets();
                Reply::raw(|out| out.write_all(sets.as_bytes()))
            }
            (Some(instance), _) => {
                score(&self.size.read_any(instance)?, out, self.explain, control).map(Reply::from)
            }
            (None, batch) => self.score_batch(batch.as_ref().expect("clap requires one"), control),
        })
    }

    fn score_batch(&self, path: &Path, control: &Control) -> Result<Reply> {
        let mut recent = Recent::default();
        batch::run(path, control, |line| {
            let answer = || {
                let input = line.input(self.size.people, self.size.boat)?;
                let mut output = score(&input, None, self.explain, control)?;
                input.warnings().iter().for_each(|warning| output.note(warning));
                output.details = Vec::new();
                Ok(output)
            };
            batch::recalled(recent.get_or(line, || batch::kept(answer()))).cloned()
        })
    }
}

fn score(input: &AnyInput, out: Option<&Path>, explain: bool, control: &Control) -> Result<Output> {
    let (mut output, plan) = match input {
        AnyInput::Splits(input) => score_splits(input, out, control)?,
        AnyInput::General { scenario, .. } => score_general(scenario, out, control)?,
    };
    if explain {
        let puzzle = input.to_scenario()?;
        render::explanation(&mut output, &puzzle, &puzzle.explain(&plan, control)?);
    }
    out.into_iter().for_each(|path| output.wrote("Certificate", "certificate", path));
    Ok(output)
}

/// The answer stands even if a limit comes before its explanation.
fn show_blocking(output: &mut Output, blocking: Result<Option<(Vec<String>, bool)>>) -> Result<()> {
    match blocking {
        Err(Error::Stopped) => output.note("The limit came before the rules that block it were found."),
        found => {
            found?.into_iter().for_each(|(rules, irreducible)| render::blocking(output, &rules, irreducible))
        }
    }
    Ok(())
}

fn score_general(scenario: &Scenario, out: Option<&Path>, control: &Control) -> Result<(Output, Vec<Trip>)> {
    let solution = scenario.solve(control)?;
    out.into_iter().try_for_each(|path| solution.certificate.write(path))?;
    let mut output = render::solution(&solution);
    let blocking = solution.blocking_rules(control);
    show_blocking(&mut output, blocking.map(|found| found.map(|found| (found.rules, found.irreducible))))?;
    Ok((output, solution.certificate.plan().to_vec()))
}

fn score_splits(input: &Input, out: Option<&Path>, control: &Control) -> Result<(Output, Vec<Trip>)> {
    let (certificate, score) = input.score(control)?;
    out.into_iter().try_for_each(|path| certificate.write(path))?;
    let cast = certificate.cast();
    let mut output = render::certificate(&certificate, Stance::Scored);
    output.field("plans", score.plans.to_string());
    output.field("plans_alike", score.plans.to_string());
    let names = |crew: &Group| crew.members().map(|person| &cast.names()[person]).collect::<Vec<_>>();
    output.field("plan", score.plan.iter().map(names).collect::<Vec<_>>());
    if score.trips.is_some() {
        output.line(format!("{}, with every person distinct. One is:", count(&score.plans, "shortest plan")));
        output.details.extend(plan_lines(&score.plan, &cast));
    } else if input.puzzle().is_some() {
        let blocking = input.to_puzzle()?.blocking_rules_within(control);
        show_blocking(&mut output, blocking.map(|rules| rules.map(|rules| (rules, true))))?;
    }
    Ok((output, certificate.trips_of_plan()))
}

fn plan_lines(plan: &[Group], cast: &Cast) -> Vec<String> {
    let width = plan.iter().map(|&crew| cast.list(crew).chars().count()).max().unwrap_or(0);
    let mut far = Group::default();
    let line = |(trip, &crew): (usize, &Group)| {
        far = far ^ crew;
        let way = if trip % 2 == 1 { "over" } else { "back" };
        format!("{trip:>4}. {way}  {:width$}   far bank: {}", cast.list(crew), cast.list(far))
    };
    (1..).zip(plan).map(line).collect()
}
