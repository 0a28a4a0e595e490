//! A puzzle's question.

use super::{Output, ToOutput};
use crate::jobs::puzzle::Question;

impl ToOutput for Question {
    fn output(&self) -> Output {
        let mut lines = self.text.lines().map(String::from);
        let mut output = Output::new(lines.next().unwrap_or_default());
        output.more_verdicts = lines.collect();
        output.field("question", &self.text);
        output
    }
}
