//! `--batch`: one JSON object out for each line in, as soon as that line is done.

use std::path::Path;

use tripbound::scenario::BatchLine;
use tripbound::{Control, Error, Output, Result, Status, ToOutput, files};

use crate::output::{Reply, as_flag, print};

/// A line that fails gets its `error`, and the rest go on. The status is that of an error if any line has one, and
/// undecided if a limit came before the last line.
pub fn run(
    path: &Path,
    control: &Control,
    mut answer: impl FnMut(&BatchLine) -> Result<Output>,
) -> Result<Reply> {
    let (mut status, mut unreadable) = (Status::Answered, None);
    let lines =
        files::read_lines(path)?.map_while(|line| line.map_err(|error| unreadable = Some(error)).ok());
    print(|out| {
        for (number, text) in lines.filter(|(_, text)| !text.is_empty()) {
            let line = BatchLine::parse(&text);
            let id = line.as_ref().ok().and_then(|line| line.id);
            let answered = control.check().and(line).and_then(|line| answer(&line));
            let mut output = answered.unwrap_or_else(|error| match error {
                Error::Rejected(damage) => Error::Input(damage).output(),
                error => error.output(),
            });
            id.into_iter().for_each(|id| output.field("id", id));
            output.field("line", number);
            output.spell_options(as_flag);
            serde_json::to_writer(&mut *out, &output)?;
            writeln!(out).and_then(|()| out.flush())?;
            match output.status {
                Status::Answered | Status::Rejected => {}
                other => status = status.max(other),
            }
            if output.status == Status::Undecided {
                break;
            }
        }
        Ok(())
    })?;
    unreadable.map_or(Ok(Reply::Written(status)), Err)
}

/// A puzzle's failure, in a form that can be kept and given for each line that names the puzzle.
pub fn kept<T>(result: Result<T>) -> std::result::Result<T, Option<String>> {
    result.map_err(|error| (!matches!(error, Error::Stopped)).then(|| error.to_string()))
}

pub fn recalled<T>(kept: &std::result::Result<T, Option<String>>) -> Result<&T> {
    kept.as_ref().map_err(|message| message.clone().map_or(Error::Stopped, Error::Input))
}
