//! Printing a command's answer, and the exit status that goes with it.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, PoisonError};

use tripbound::{Error, Output, Result, Status, ToOutput, printable};

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// Print one JSON object on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// Print the verdict alone, and no progress
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

/// What a command hands back.
pub enum Reply {
    /// An answer to print.
    Answer(Box<Output>),
    /// The command has written standard output itself.
    Written(Status),
}

impl From<Output> for Reply {
    fn from(output: Output) -> Self {
        Self::Answer(Box::new(output))
    }
}

impl Reply {
    /// Writes a file's content to standard output, and nothing else.
    pub fn raw(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        print(write).map(|()| Self::Written(Status::Answered))
    }
}

/// The flag that sets the library's option.
pub fn as_flag(option: &str) -> String {
    format!("--{}", option.replace('_', "-"))
}

fn exit_code(status: Status) -> u8 {
    match status {
        Status::Answered => 0,
        Status::Rejected => 1,
        Status::Error => 2,
        Status::Undecided => 3,
    }
}

/// A reader that has had enough, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(source) if source.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Io { path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}

/// A line on standard error. There is nowhere left to report a failure to write it.
pub fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// What [`warn`] has been told. Input is read in many places, and the answer is printed in one.
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// A line on standard error now, and an item of `notes` in the JSON of the answer.
pub fn warn(warning: &str) {
    complain(&format!("warning: {}", tripbound::spell_options(warning, as_flag)));
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner).push(warning.into());
}

impl Style {
    /// Prints the answer, and returns the exit status.
    pub fn finish(self, result: Result<Reply>) -> u8 {
        let (mut output, failed) = match result {
            Ok(Reply::Written(status)) => return exit_code(status),
            Ok(Reply::Answer(output)) => (*output, false),
            Err(error) => (error.output(), error.output().status != Status::Undecided),
        };
        output.warn_of(&WARNINGS.lock().unwrap_or_else(PoisonError::into_inner));
        output.spell_options(as_flag);
        if failed {
            complain(&output.verdict);
        }
        if self.quiet {
            output.keep_verdict_only();
        }
        let printed = print(|out| {
            if self.json {
                serde_json::to_writer(&mut *out, &output)?;
                writeln!(out)
            } else if failed {
                Ok(())
            } else {
                write!(out, "{output}")
            }
        });
        match printed {
            Ok(()) => exit_code(output.status),
            Err(error) => {
                complain(&format!("error: {error}"));
                exit_code(Status::Error)
            }
        }
    }

    /// Prints the help that was asked for, or the usage error, and returns the exit status.
    pub fn refuse_arguments(arguments: &[OsString], error: &clap::Error) -> u8 {
        if !error.use_stderr() {
            let _ = error.print();
            return 0;
        }
        let message = error.render().to_string();
        message.lines().for_each(complain);
        let output = Error::Input(message.trim().trim_start_matches("error: ").into()).output();
        let json =
            arguments.iter().take_while(|&argument| argument != "--").any(|argument| argument == "--json");
        if json { Self { json, quiet: false }.finish(Ok(output.into())) } else { 2 }
    }
}
