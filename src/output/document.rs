//! A result as lines of text and as one JSON object.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::printable::{escaped, is_active, printable};
use crate::Error;
use crate::base::error::spell_options;
use crate::base::files::Written;
use crate::rules::beans::Outcome;

/// A result that can say what it is, in the words and with the JSON keys of the command line.
pub trait ToOutput {
    /// Its text and its JSON.
    fn output(&self) -> Output;
}

/// How a job ended, in rising order of gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The question was answered, perhaps by "there is no crossing".
    #[default]
    Answered,
    /// A limit came first, or the evidence is not whole.
    Undecided,
    /// The request or its input was bad.
    Error,
    /// The evidence is false or damaged, or the plan fails.
    Rejected,
}

/// A result for people and for programs. It displays as the text that the command line prints, and serialises
/// as the object that it prints as JSON.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// How the job ended.
    pub status: Status,
    /// The answer, in one line.
    pub verdict: String,
    /// Further lines of the verdict, where there are many answers.
    pub more_verdicts: Vec<String>,
    /// The instance in hex, and what that leaves out. A summary of many results omits it.
    pub(super) instance: Vec<String>,
    /// The further lines.
    pub details: Vec<String>,
    notes: Vec<String>,
    /// A bean game's end, which can be too large to hold as text.
    pub(super) end: Option<Outcome>,
    /// The key and the message of the error that it reports, if any.
    error: Option<(&'static str, String)>,
    fields: Vec<(Cow<'static, str>, Box<RawValue>)>,
}

struct Runs<'a>(&'a Outcome);

impl Serialize for Runs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.runs())
    }
}

impl Serialize for Output {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("status", &self.status)?;
        for (key, value) in &self.fields {
            object.serialize_entry(key, value)?;
        }
        if let Some(outcome) = &self.end {
            object.serialize_entry("end", &Runs(outcome))?;
        }
        object.end()
    }
}

impl fmt::Display for Output {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines =
            [&self.verdict].into_iter().chain(&self.more_verdicts).chain(&self.instance).chain(&self.details);
        lines.try_for_each(|line| writeln!(out, "{}", printable(line)))
    }
}

impl ToOutput for Error {
    fn output(&self) -> Output {
        let (status, verdict, key) = match self {
            Self::Rejected(_) => (Status::Rejected, format!("Rejected: {self}"), "reason"),
            Self::Stopped => {
                (Status::Undecided, "Undecided. The limit came before the answer.".into(), "reason")
            }
            _ => (Status::Error, format!("error: {self}"), "error"),
        };
        let mut output = Output { status, error: Some((key, self.to_string())), ..Output::new(verdict) };
        output.field(key, self.to_string());
        output
    }
}

impl Output {
    /// An answer with nothing but its verdict.
    pub fn new(verdict: impl Into<String>) -> Self {
        Self { verdict: verdict.into(), ..Self::default() }
    }

    /// Takes over every key of `object`.
    pub(crate) fn fields_of(&mut self, object: impl Serialize) {
        let Ok(serde_json::Value::Object(fields)) = serde_json::to_value(object) else {
            panic!("results are objects")
        };
        fields.into_iter().for_each(|(key, value)| self.field(key, value));
    }

    /// Sets a key of the JSON.
    ///
    /// # Panics
    /// If `value` cannot be JSON, as a map cannot whose keys are not strings.
    pub fn field(&mut self, key: impl Into<Cow<'static, str>>, value: impl Serialize) {
        let key = key.into();
        self.fields.retain(|field| field.0 != key);
        let mut json = serde_json::to_string(&value).expect("output has string keys");
        if json.contains(is_active) {
            json = escaped(&json, |character| format!("\\u{:04x}", u32::from(character)));
        }
        self.fields.push((key, RawValue::from_string(json).expect("it is JSON still")));
    }

    /// Adds a sentence that a reader must know: a line of the text, and an item of `notes` in the JSON.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        self.line(&note);
        self.note_in_json(note);
    }

    pub(super) fn note_in_json(&mut self, note: String) {
        self.notes.push(note);
        self.field("notes", self.notes.clone());
    }

    /// Drops every line below the verdict. The JSON stays whole.
    pub fn keep_verdict_only(&mut self) {
        (self.instance, self.details) = Default::default();
    }

    /// Puts warnings about the input first among the `notes` of the JSON. The text stays as it is.
    pub fn warn_of(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.notes = [warnings, &self.notes].concat();
            self.field("notes", self.notes.clone());
        }
    }

    /// Writes each ‹option› that its error or its notes name as `spell` has it: as a flag, for instance.
    pub fn spell_options(&mut self, spell: impl Fn(&str) -> String) {
        let respell = |text: &str| spell_options(text, &spell);
        if let Some((key, message)) = self.error.take() {
            self.verdict = respell(&self.verdict);
            self.more_verdicts = self.more_verdicts.iter().map(|line| respell(line)).collect();
            self.field(key, respell(&message));
        }
        if self.notes.iter().any(|note| note.contains('‹')) {
            for line in
                self.instance.iter_mut().chain(&mut self.details).filter(|line| self.notes.contains(line))
            {
                *line = respell(line);
            }
            self.notes = self.notes.iter().map(|note| respell(note)).collect();
            self.field("notes", self.notes.clone());
        }
    }

    /// Adds a line to the text.
    pub fn line(&mut self, line: impl Into<String>) {
        self.details.push(line.into());
    }

    /// Says that `what` was written to `path`, which the JSON has under `key`.
    pub fn wrote(&mut self, what: &str, key: &'static str, path: &Path) {
        self.line(format!("{what} written to {}", path.display()));
        self.field(key, path.to_string_lossy());
    }

    /// As [`Output::wrote`], with a note if the result did not get the name that was asked for.
    pub fn wrote_file(&mut self, what: &str, key: &'static str, written: &Written) {
        if let Some(asked) = &written.in_place_of {
            let (asked, path) = (asked.display(), written.path.display());
            self.note(format!("Something else was written to {asked} during the run. It is kept, and this result is in {path}."));
        }
        self.wrote(what, key, &written.path);
    }

    /// Adds a failure that came after a part of the answer. The status and the JSON's message are the failure's.
    pub(super) fn failed(&mut self, error: &Error) {
        let failure = error.output();
        self.status = self.status.max(failure.status);
        self.more_verdicts.push(failure.verdict);
        if let Some((key, message)) = failure.error.filter(|_| self.error.is_none()) {
            self.field(key, &message);
            self.error = Some((key, message));
        }
    }
}
