//! `tripbound solve`.

use std::path::PathBuf;

use tripbound::puzzle::Puzzle;
use tripbound::render::{self, Answer, Stance};
use tripbound::river::Cast;
use tripbound::solve::{self, Fewest, Replayed, Solved, WindowStep};
use tripbound::{Certificate, Input, Output, Result, files};

use crate::flags::{AnySolver, Limits, Out, Searching, Size, named, usage};
use crate::output::Style;

/// Find a long shortest crossing: warm-start by search, raise it by SAT, and write a certificate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound solve --target 73
  tripbound solve --people 6 --no-search
  tripbound solve --people 13 --target 1701
  tripbound solve --people 5 --target 9 --fewest-forbidden

Without --out, the certificate is named for its people, boat and trips, and never replaces a better one.
A long run writes each gain at once, so that --from can resume it after a crash.")]
pub struct Args {
    #[command(flatten)]
    size: Size,
    /// Start from this instance, in place of the search
    #[arg(long, value_name = "INSTANCE")]
    from: Option<String>,
    /// Start from this instance for fewer people, lifted to --people
    #[arg(long, value_name = "INSTANCE", requires = "people", conflicts_with_all = ["from", "puzzle"])]
    lift: Option<String>,
    /// Use SAT alone
    #[arg(long)]
    no_search: bool,
    /// What looks for the route through a window: SAT, a depth-first search, or a short search and then SAT,
    /// with annealing for the wide windows of a long crossing
    #[arg(long, value_name = "STEP", default_value = "both", conflicts_with = "no_search",
          value_parser = named::<WindowStep>(WindowStep::ALL.iter().map(|step| step.name())))]
    window_step: WindowStep,
    /// The most positions that a window frees [default: more while windows are easy]
    #[arg(long, value_name = "N")]
    window: Option<usize>,
    /// Keep this puzzle's cast, boat and rules, and add forbidden splits
    #[arg(long, value_name = "FILE")]
    puzzle: Option<String>,
    /// Pin the split with this set on one bank as allowed. May be repeated
    #[arg(long, value_name = "SET")]
    allow: Vec<String>,
    /// Pin the split with this set on one bank as forbidden. May be repeated
    #[arg(long, value_name = "SET")]
    forbid: Vec<String>,
    /// Find the fewest forbidden splits that force the target
    #[arg(long, requires = "target")]
    fewest_forbidden: bool,
    /// Find this certificate's instance again, from the seed and the work that it records
    #[arg(long, value_name = "CERTIFICATE", conflicts_with_all = [
        "people", "boat", "from", "no_search", "puzzle", "allow", "forbid", "fewest_forbidden", "target", "work", "seed",
        "strategy", "width", "memory", "solver", "lift", "window_step", "window",
    ])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    solver: AnySolver,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let out = self.out.reserve()?;
        let out = out.as_ref();
        if let Some(path) = &self.replay {
            let certificate = Certificate::read(path)?;
            return self.limits.run_for_best(None, style, |control| {
                match solve::run_again(&certificate, control)? {
                    Replayed::Same(solved) => self.report(
                        &solved,
                        Stance::BestFound,
                        Some("The replay found the same instance."),
                        out,
                    ),
                    Replayed::Stopped(solved) => self.report(
                        &solved,
                        Stance::Undecided,
                        Some("The limit came before the replay had finished."),
                        out,
                    ),
                    _ => unreachable!("the binary knows every end of its own library's replay"),
                }
            });
        }
        let mut options = self.options()?;
        let unfinished = out.is_none().then(|| unfinished_path(&options)).transpose()?;
        (options.search.out, options.search.save_to) = (out.cloned(), unfinished.clone());
        self.limits.run_for_best(self.searching.default_time(), style, |control| {
            let solved = solve::run(&options, control)?;
            let target = options.search.target;
            let is_uncut =
                self.fewest_forbidden && solved.fewest.is_none() && solved.certificate.trips() >= target;
            let is_settled = target.is_none_or(|target| solved.settles(target)) && !is_uncut;
            let note = is_uncut.then_some("The limit came before the forbidden splits were cut down.");
            let output = self.report(
                &solved,
                if is_settled { Stance::BestFound } else { Stance::Undecided },
                note,
                out,
            )?;
            if let Some(path) = unfinished {
                // A quick job never wrote it.
                let _ = std::fs::remove_file(path);
            }
            Ok(output)
        })
    }

    /// Describes the result, and writes its certificate.
    fn report(
        &self,
        solved: &Solved,
        stance: Stance,
        note: Option<&str>,
        out: Option<&files::OutFile>,
    ) -> Result<Output> {
        let certificate = &solved.certificate;
        let mut output = Answer { bound: solved.bound.as_ref(), ..Answer::of(certificate, stance) }.output();
        if let Some(fewest) = solved.fewest {
            let (name, how) = match fewest {
                Fewest::Proved => {
                    ("proved", "a proved minimum: a checked LRAT proof refutes any shorter one")
                }
                _ => ("irreducible", "irreducible, but not proved minimal: a shorter one may exist"),
            };
            output.line(format!("The list of forbidden splits is {how}."));
            output.field("fewest", name);
        }
        render::gains(&mut output, &solved.gains);
        output.field("work", solved.work);
        render::unanswered(&mut output, solved.unanswered.as_ref());
        render::recorded_maximum(&mut output, certificate);
        note.into_iter().for_each(|note| output.note(note));
        if self.fewest_forbidden && certificate.puzzle().is_none() {
            output.details.extend(
                certificate.river().instance().to_sets().lines().skip(1).map(|set| format!("  {set}")),
            );
        }
        if let Some(out) = out {
            output.wrote_file("Certificate", "certificate", &out.write(|path| certificate.write(path))?);
        } else if self.replay.is_none() {
            let path = default_path(certificate, self.fewest_forbidden);
            certificate.write(&path)?;
            output.wrote("Certificate", "certificate", &path);
        }
        Ok(output)
    }

    fn options(&self) -> Result<solve::Options> {
        let given = self.puzzle.as_ref().map(|file| self.size.read(file)).transpose()?;
        let size = given.as_ref().map_or(self.size, |given| Size {
            people: Some(given.river().people()),
            boat: Some(given.river().boat()),
        });
        let start = self.from.as_ref().map(|instance| size.read(instance)).transpose()?;
        let smaller =
            self.lift.as_ref().map(|instance| Size { people: None, ..size }.read(instance)).transpose()?;
        let boat = smaller.as_ref().map(|smaller| smaller.river().boat()).or(size.boat);
        let (people, boat) = Size { boat, ..size }.of(start.as_ref());
        let mut options = solve::Options::new(people, boat);
        options.search = self.searching.options((people, boat));
        (options.use_search, options.fewest_forbidden) = (!self.no_search, self.fewest_forbidden);
        (options.solver, options.command) = self.solver.read()?;
        options.start = start.as_ref().map(|start| start.river().instance().clone());
        if let Some(smaller) = smaller {
            if smaller.puzzle().is_some() {
                return Err(usage(
                    "--lift: a puzzle's rules say nothing of more people; give an instance with no puzzle",
                ));
            }
            options.start = Some(solve::lift(smaller.river(), people).map_err(|error| error.at("--lift"))?);
        }
        (options.window_step, options.window) = (self.window_step, self.window);
        // A warm start that came from a puzzle brings its rules along.
        options.puzzle = given
            .as_ref()
            .map(Input::to_puzzle)
            .transpose()?
            .or(start.and_then(|start| start.puzzle().cloned()));
        if !self.allow.is_empty() || !self.forbid.is_empty() {
            let puzzle = options.puzzle.get_or_insert(Puzzle::new(&Cast::lettered(people)?, boat));
            let cast = puzzle.cast()?;
            let read = |flag: &str, set: &String| {
                cast.read_group(set).map_err(|error| usage(format!("{flag}: {error}")))
            };
            self.allow.iter().try_for_each(|set| read("--allow", set).map(|side| puzzle.allow(side)))?;
            self.forbid.iter().try_for_each(|set| read("--forbid", set).map(|side| puzzle.forbid(side)))?;
        }
        Ok(options)
    }
}

/// Where a run with no `--out` keeps its gains until it ends. The process's number keeps runs in one folder apart.
fn unfinished_path(options: &solve::Options) -> Result<PathBuf> {
    let (people, boat) = (options.search.people, options.search.boat);
    let name = |number| PathBuf::from(format!("river-{people}-people-boat-{boat}-unfinished-{number}.json"));
    let path =
        (u64::from(std::process::id())..).map(name).find(|path| !path.exists()).expect("some name is free");
    files::check_writable(&path, false).map(|()| path)
}

/// The first name that is free, or that holds a certificate for the same problem which is no better.
fn default_path(new: &Certificate, fewest: bool) -> PathBuf {
    let kind = [new.puzzle().map(|_| "-design"), fewest.then_some("-fewest")]
        .into_iter()
        .flatten()
        .collect::<String>();
    let trips = new.trips().map_or("no-crossing".into(), |trips| format!("{trips}-trips"));
    let stem = format!("river-{}-people-boat-{}-{trips}{kind}", new.river().people(), new.river().boat());
    let splits = |certificate: &Certificate| certificate.river().instance().forbidden().count();
    let no_better = |old: Certificate| {
        let problem = |certificate: &Certificate| (certificate.river().people(), certificate.river().boat());
        problem(&old) == problem(new)
            && old.puzzle() == new.puzzle()
            && old.trips() <= new.trips()
            && (!fewest || splits(&old) >= splits(new))
    };
    let mut names = (1..).map(|number| {
        PathBuf::from(if number == 1 { format!("{stem}.json") } else { format!("{stem}-{number}.json") })
    });
    names
        .find(|path| !path.exists() || Certificate::read(path).is_ok_and(no_better))
        .expect("some name is free")
}
