//! `--batch`: one JSON object out for each line in, as soon as that line is done.

use std::path::Path;

use tripbound::{Output, Result, Status, files};

use crate::cli::output::{Reply, as_flag, print};

/// Prints what `answer` gives for the text and number of each line. The status is that of an error if any line has
/// one, and undecided if a limit came before the last line.
pub fn run(path: &Path, mut answer: impl FnMut(&str, usize) -> Output) -> Result<Reply> {
    let (mut status, mut unreadable) = (Status::Answered, None);
    let lines =
        files::read_lines(path)?.map_while(|line| line.map_err(|error| unreadable = Some(error)).ok());
    print(|out| {
        for (number, text) in lines.filter(|(_, text)| !text.is_empty()) {
            let mut output = answer(&text, number);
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
