//! What was drawn, and where it went.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Output, SHOWN, ToOutput, count};
use crate::jobs::draw::{Drawing, Level, Shows};
use crate::jobs::scenario::Amount;

impl ToOutput for Drawing {
    fn output(&self) -> Output {
        let (mut output, what) = match &self.shows {
            Shows::Puzzle(scored) => {
                let mut output = scored.output();
                output.keep_verdict_only();
                (output, "Picture")
            }
            Shows::Levels(levels) => (page(levels), "Page"),
        };
        if let Some(written) = &self.written {
            output.wrote_file(what, "out", written);
        }
        if let Some(written) = &self.answer_written {
            output.wrote_file("Answer", "answer", written);
        }
        output
    }
}

fn page(levels: &[Level]) -> Output {
    let mut output = Output::new(format!("A page to play, with {}.", count(levels.len(), "level")));
    for (number, level) in (1..).zip(levels.iter().take(SHOWN)) {
        let trips = level.trips.map_or("no crossing".into(), |trips| count(trips, "trip"));
        let time = level.time.map_or(String::new(), |time| format!(", in time {time}"));
        output.line(format!("{number:>4}. {}: {trips}{time}", level.title));
    }
    if levels.len() > SHOWN {
        output.line(format!("      and {} more", levels.len() - SHOWN));
    }
    if let [only] = levels {
        output.field("trips", only.trips);
    }
    output.field("levels", levels.iter().map(fields).collect_vec());
    output
}

fn fields(level: &Level) -> Value {
    let time = level.time.map(Amount::to_f64);
    json!({"title": level.title, "trips": level.trips, "time": time, "difficulty": level.difficulty})
}
