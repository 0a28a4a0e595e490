//! A command's answer, as text or as one JSON object, and the exit status that goes with it.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use serde::Serialize;
use serde_json::value::RawValue;
use tripbound::beans::Outcome;
use tripbound::{Error, Result};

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

/// In rising order of gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Answered,
    Undecided,
    Error,
    Rejected,
}

#[derive(Default)]
pub struct Output {
    pub status: Status,
    /// What even `--quiet` prints.
    pub verdict: String,
    pub details: Vec<String>,
    /// A bean game's end, which can be too large to hold as text.
    pub end: Option<Outcome>,
    fields: Vec<(&'static str, Box<RawValue>)>,
    /// The command has written standard output itself.
    silent: bool,
}

struct Runs<'a>(&'a Outcome);

impl Serialize for Runs<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.runs())
    }
}

impl Serialize for Output {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("status", &self.status)?;
        self.fields.iter().try_for_each(|(key, value)| object.serialize_entry(key, value))?;
        self.end.iter().try_for_each(|outcome| object.serialize_entry("end", &Runs(outcome)))?;
        object.end()
    }
}

/// A reader that has had enough, as `head` does, is no error.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(source) if source.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Io { path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}

impl Output {
    pub fn new(verdict: impl Into<String>) -> Self {
        Self { verdict: verdict.into(), ..Self::default() }
    }

    /// Writes a file's content to standard output, and nothing else.
    pub fn raw(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        print(write).map(|()| Self { silent: true, ..Self::default() })
    }

    pub fn failure(error: &Error) -> Self {
        let (status, word, key) = match error {
            Error::Rejected(_) => (Status::Rejected, "Rejected", "reason"),
            _ => (Status::Error, "error", "error"),
        };
        let mut output = Self { status, ..Self::new(format!("{word}: {error}")) };
        output.field(key, error.to_string());
        output
    }

    pub fn field(&mut self, key: &'static str, value: impl Serialize) {
        self.fields.retain(|field| field.0 != key);
        self.fields.push((key, serde_json::value::to_raw_value(&value).expect("output has string keys")));
    }

    pub fn line(&mut self, line: impl Into<String>) {
        self.details.push(line.into());
    }

    pub fn wrote(&mut self, what: &str, key: &'static str, path: &std::path::Path) {
        self.line(format!("{what} written to {}", path.display()));
        self.field(key, path.to_string_lossy());
    }
}

impl Style {
    pub fn finish(self, result: Result<Output>) -> ExitCode {
        let failed = result.is_err();
        let output = result.unwrap_or_else(|error| Output::failure(&error));
        if failed {
            // There is nowhere left to report a failure to write to standard error.
            let _ = writeln!(io::stderr(), "{}", output.verdict);
        }
        let printed = print(|out| match self {
            _ if output.silent => Ok(()),
            Self { json: true, .. } => serde_json::to_writer(&mut *out, &output)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out)),
            _ if failed => Ok(()),
            Self { quiet: true, .. } => writeln!(out, "{}", output.verdict),
            _ => [&output.verdict]
                .into_iter()
                .chain(&output.details)
                .try_for_each(|line| writeln!(out, "{line}")),
        });
        if let Err(error) = printed {
            let _ = writeln!(io::stderr(), "error: {error}");
            return ExitCode::from(2);
        }
        ExitCode::from(match output.status {
            Status::Answered => 0,
            Status::Rejected => 1,
            Status::Error => 2,
            Status::Undecided => 3,
        })
    }
}
