//! How a run of generated puzzles ended.

use super::{Output, Status, ToOutput, count};
use crate::jobs::generate::{End, Summary};

impl ToOutput for Summary {
    fn output(&self) -> Output {
        let Self { options, generated, unsolvable, .. } = self;
        let with_no_crossing =
            if *unsolvable > 0 { format!(", {unsolvable} of them with no crossing") } else { String::new() };
        let wanted = count(options.count, "puzzle");
        let shortfall = self.end.and_then(shortfall);
        let mut output = Output::new(match shortfall {
            None => {
                format!("{} for {} people{with_no_crossing}.", count(generated, "puzzle"), options.people)
            }
            Some(_) => format!("Only {generated} of the {wanted} asked for{with_no_crossing}."),
        });
        output.field("count", generated);
        output.field("requested", options.count);
        output.field("unsolvable", unsolvable);
        output.field("seed", options.seed);
        output.field("end", self.end);
        output.field("notes", [""; 0]);
        if let Some(shortfall) = shortfall {
            output.status = Status::Undecided;
            output.note(shortfall);
        }
        if let Some(written) = &self.out {
            output.wrote_file("Puzzles", "out", written);
        }
        output
    }
}

fn shortfall(end: End) -> Option<&'static str> {
    Some(match end {
        End::Complete => return None,
        End::Stopped => "The limit came before the rest were found.",
        End::RanOut => {
            "The search has stopped finding new ones, which is no proof that there are none. Allow fewer trips, or \
             more people, rules or forms of rule."
        }
        End::EmptyRange => {
            "No puzzle of this size takes trips in that range. A crossing takes an odd number, a generated puzzle \
             takes more than it would with no rules, and a best plan passes no state twice."
        }
    })
}
