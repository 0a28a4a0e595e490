//! A design in words and in JSON. What is said of other puzzles is read off its [`Bound`](crate::Bound).

use std::path::Path;

use itertools::Itertools;

use super::markdown::folder_name;
use super::space::scope;
use super::{Output, Stance, Status, ToOutput, bound, count, river};
use crate::evidence::design::{Design, Standing, Witness};
use crate::jobs::design::{Designed, Unwritten};

impl ToOutput for Designed {
    fn output(&self) -> Output {
        let mut output = design(&self.design, Stance::BestFound);
        river::gains(&mut output, &self.gains);
        river::unanswered(&mut output, self.unanswered.as_ref());
        if self.too_large {
            output.note("The formula is too large at this size, so SAT went no further.");
        }
        self.out.iter().for_each(|file| output.wrote_file("Puzzle", "out", file));
        self.proof.iter().for_each(|folder| output.wrote_file("Evidence", "proof", folder));
        for place in &self.unwritten {
            output.note(match place {
                Unwritten::Puzzle(path) => format!("There is no puzzle to write to {}.", path.display()),
                Unwritten::Proof(path) => {
                    format!("There is no checked proof, so {} was left as it was.", path.display())
                }
            });
        }
        self.failures.iter().for_each(|error| output.failed(error));
        output
    }
}

/// `stance` is `Verified` for a stored design, and else `BestFound`.
pub fn design(design: &Design, stance: Stance) -> Output {
    let Design { space, target, witness, bound, .. } = design;
    let standing = design.standing();
    let mut output = Output::new(verdict(design, stance));
    output.status = if standing == Standing::Undecided { Status::Undecided } else { Status::Answered };
    output.field("people", space.people());
    output.field("boat", space.boat());
    output.field("trips", witness.as_ref().map(Witness::trips));
    output.field("rules", witness.as_ref().map(Witness::rules));
    let is_of_all = bound.as_ref().is_some_and(|bound| bound.design() == Some(space));
    bound::fields(&mut output, bound.as_ref(), is_of_all);
    output.field("scope", "restricted");
    output.field("optimal", matches!(standing, Standing::Hardest | Standing::FewestRules));
    if let Some(target) = target {
        output.field("target", target);
        output.field("reached", matches!(standing, Standing::FewestRules | Standing::BestFound));
    }
    output.field("notes", [""; 0]);
    witness.iter().for_each(|witness| puzzle(&mut output, witness));
    if space.unique {
        output.note("A solution counts as unique if the only other one is the same plan backwards, which always works.");
    }
    if bound.is_some() {
        output.note("This is no bound on puzzles with other rules.");
    }
    output
}

fn verdict(design: &Design, stance: Stance) -> String {
    let (space, standing) = (&design.space, design.standing());
    let people = if space.people() == 1 { "1 person".into() } else { format!("{} people", space.people()) };
    let size = format!("{people} and a boat for {}", space.boat());
    let opening = match (standing, stance) {
        (Standing::Undecided, _) => "Undecided. ",
        (_, Stance::Verified) => "Verified. ",
        _ => "",
    };
    let claim = design.bound.as_ref().map(|bound| (bound::claim(bound), bound::how_known(bound)));
    let Some(witness) = &design.witness else {
        // With no puzzle, the bound is all that is known, and it never goes without its scope.
        return match claim {
            Some((claim, Some(how))) => format!("{opening}For {size}: {claim}, {how}."),
            Some((claim, None)) => format!("For {size}: that {claim} {}.", bound::RECORDED),
            None => format!("{opening}No puzzle for {size} was found."),
        };
    };
    let rule = if space.has_given_rules() { "added rule" } else { "rule" };
    let found =
        format!("{} for {size}, with {}", count(witness.trips(), "trip"), count(witness.rules(), rule));
    let meaning = match (standing, design.target) {
        (Standing::Hardest, _) => "the hardest of its kind".into(),
        (Standing::FewestRules, Some(target)) => {
            format!("the fewest rules for {} or more", count(target, "trip"))
        }
        (Standing::BestFound, Some(_)) => "the fewest rules found, and fewer may do".into(),
        (_, Some(target)) => format!("the best found, short of {target}"),
        (_, None) => "the best found, a lower bound".into(),
    };
    match claim {
        Some((claim, Some(how))) => format!("{opening}{found}: {meaning}. N{}, {how}.", &claim[1..]),
        Some((claim, None)) => format!("Witness verified: {found}. That {claim} {}.", bound::RECORDED),
        None => format!("{opening}{found}: {meaning}."),
    }
}

fn puzzle(output: &mut Output, witness: &Witness) {
    let (scenario, cast) = (witness.scenario(), witness.certificate().cast());
    output.details.extend(scenario.rules_in_sentences().iter().map(|rule| format!("  {rule}")));
    output.field("rowers", witness.rowers().members().map(|person| &cast.names()[person]).collect_vec());
    output.field("puzzle", scenario);
}

const HEAD: &str = "\
| people | boat | puzzles | trips | is it the maximum? | evidence |
|--:|--:|---|--:|---|---|
";

/// Several designs as a Markdown table.
pub(super) fn table(mut designs: Vec<(&Path, &Design)>) -> String {
    designs.sort_by_key(|(_, Design { space, .. })| {
        (space.boat(), space.choose_rowers, space.people(), space.rules)
    });
    let row = |(path, design): (&Path, &Design)| {
        let known = match design.bound.as_ref().map(|bound| (bound::claim(bound), bound::how_known(bound))) {
            None => "unknown: a lower bound".into(),
            Some((_, Some(how))) if design.standing() == Standing::Hardest => format!("yes, {how}"),
            Some((_, None)) if design.standing() == Standing::Hardest => {
                "recorded as the maximum, and not re-checked: its LRAT proof was left out".into()
            }
            Some((claim, Some(how))) => format!("unknown; {claim}, {how}"),
            Some((claim, None)) => format!("unknown; that {claim} {}", bound::RECORDED),
        };
        let trips = design.witness.as_ref().map_or("none".into(), |witness| witness.trips().to_string());
        let (space, name) = (&design.space, folder_name(path));
        format!(
            "| {} | {} |{} | {trips} | {known} | `{name}` |\n",
            space.people(),
            space.boat(),
            scope(space)
        )
    };
    designs.into_iter().map(row).fold(HEAD.into(), |text, row| text + &row)
}
