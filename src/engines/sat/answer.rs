//! What other solvers print: competition `s` and `v` lines, a MaxSAT solver's `o` and `v` lines, or the
//! result file of MiniSat or Glucose.

use std::io::Read;

use crate::base::error::{quoted, reject};
use crate::base::text::{Lines, Overlong};
use crate::formulas::{Lit, Model, dimacs};
use crate::{Error, Result};

/// The status that a solver printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Said {
    Satisfiable,
    Unsatisfiable,
    Nothing,
}

impl Said {
    pub fn by(line: &str) -> Self {
        let mut words = line.split_whitespace().skip_while(|word| word.eq_ignore_ascii_case("s"));
        let is = |word: &str, names: [&str; 2]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        match words.next() {
            Some(word) if is(word, ["SAT", "SATISFIABLE"]) => Self::Satisfiable,
            Some(word) if is(word, ["UNSAT", "UNSATISFIABLE"]) => Self::Unsatisfiable,
            _ => Self::Nothing,
        }
    }
}

/// The values of one model, which may be partial.
pub(crate) struct Printed {
    pub model: Model,
    /// False if the output may have ended in the middle of it.
    pub is_closed: bool,
    /// A MaxSAT solver gave it a cost above 0, so it is not claimed to satisfy every clause.
    pub has_cost: bool,
}

/// How to read a solver's answer.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// Of the formula.
    pub variables: usize,
    /// A line of numbers is literals though no SAT came before it, as in Glucose's result file.
    pub has_bare_literals: bool,
    /// A line that is past the limit is passed over, not refused.
    pub skips_long_lines: bool,
}

/// Reads the status, and hands each model to `found`. Other lines are a solver's chatter. A solver that lists
/// models ends with UNSAT when it has no more, which is no lie.
pub(crate) fn read(
    source: impl Read,
    layout: Layout,
    mut found: impl FnMut(Printed) -> Result<()>,
) -> Result<Said> {
    let (mut lines, mut current) = (Lines::new(source), None::<Printed>);
    let (mut said_sat, mut said_unsat, mut said_optimum, mut has_cost) = (false, false, false, false);
    let mut has_model = false;
    loop {
        let (at, line) = match lines.next_line() {
            Ok(Some(next)) => next,
            Ok(None) => break,
            Err(error) if layout.skips_long_lines && Overlong::caused(&error) => continue,
            Err(error) => return Err(Error::in_evidence("the answer".as_ref())(error)),
        };
        said_sat |= Said::by(&line) == Said::Satisfiable;
        said_unsat |= Said::by(&line) == Said::Unsatisfiable;
        said_optimum |= line.split_whitespace().eq(["s", "OPTIMUM", "FOUND"]);
        if let Some(cost) = line.strip_prefix("o ").map(str::trim).filter(|cost| is_integer(cost)) {
            has_cost = cost != "0";
            current.iter_mut().for_each(|printed| printed.is_closed = true);
        }
        let mut words = line.split_whitespace().peekable();
        let is_tagged = words.next_if(|word| word.eq_ignore_ascii_case("v")).is_some();
        if !(is_tagged || (said_sat || layout.has_bare_literals) && words.clone().all(is_integer)) {
            continue;
        }
        for value in values(words, layout.variables) {
            let literal = match value {
                Value::Literal(literal) => literal,
                Value::End => {
                    current.iter_mut().for_each(|printed| printed.is_closed = true);
                    continue;
                }
                Value::Unknown(word) => reject!(
                    "line {at}: {} is no literal of this formula, which has {} variables",
                    quoted(word),
                    layout.variables
                ),
            };
            // After the end of a model, a variable that comes again starts the next.
            let finished =
                current.take_if(|printed| printed.is_closed && printed.model.value(literal).is_some());
            finished.map_or(Ok(()), &mut found)?;
            let printed = current.get_or_insert_with(|| Printed {
                model: Model::unassigned(layout.variables),
                is_closed: false,
                has_cost,
            });
            if printed.model.holds(!literal) {
                reject!("line {at}: the model sets variable {} both ways", dimacs::number(literal).abs());
            }
            printed.model.set(literal);
            (printed.is_closed, has_model) = (false, true);
        }
    }
    if let Some(last) = current {
        // A MaxSAT solver writes no closing 0.
        found(Printed { is_closed: last.is_closed || said_optimum, ..last })?;
    }
    Ok(match (said_sat, said_unsat) {
        // It says that no assignment satisfies every clause.
        _ if said_optimum && has_cost => Said::Unsatisfiable,
        _ if has_cost => Said::Nothing,
        _ if has_model || said_optimum => Said::Satisfiable,
        (true, true) => reject!("the answer says both satisfiable and unsatisfiable"),
        (true, false) => Said::Satisfiable,
        (false, true) => Said::Unsatisfiable,
        (false, false) => Said::Nothing,
    })
}

enum Value<'a> {
    Literal(Lit),
    End,
    Unknown(&'a str),
}

/// What the words of one line of a model stand for.
fn values<'a>(words: impl Iterator<Item = &'a str>, variables: usize) -> Vec<Value<'a>> {
    let words: Vec<_> = words.collect();
    // Since 2020 a MaxSAT solver writes one word, with a digit for each variable. It is too long to be a literal.
    if let [digits] = words[..]
        && (variables.to_string().len() + 1..=variables).contains(&digits.len())
        && digits.bytes().all(|digit| matches!(digit, b'0' | b'1'))
    {
        let literal = |(variable, digit)| Value::Literal(Lit::positive(variable).is(digit == b'1'));
        return digits.bytes().enumerate().map(literal).chain([Value::End]).collect();
    }
    let value = |word: &'a str| match word.parse() {
        Ok(0) => Value::End,
        Ok(number) => dimacs::literal(number, variables).map_or(Value::Unknown(word), Value::Literal),
        Err(_) => Value::Unknown(word),
    };
    words.into_iter().map(value).collect()
}

pub(super) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
