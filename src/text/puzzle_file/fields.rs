//! Typed values out of the tree, with the place of each for messages.

use std::fmt::Display;

use super::node::{Node, Value};
use crate::base::error::quoted;
use crate::rules::river::names::suggestion;
use crate::rules::scenario::Amount;
use crate::{Error, Result};

/// A value, under the key that it was written with.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    pub node: &'a Node,
}

/// A table whose keys are all known.
pub(super) struct Fields<'a>(Vec<(&'static str, Field<'a>)>);

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.0.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// The items under `key`, if it is there.
    pub fn items(&self, key: &str) -> Vec<Field<'a>> {
        self.get(key).map_or(Vec::new(), Field::items)
    }
}

impl<'a> Field<'a> {
    /// `message` after the line, or where that is not known, the key.
    pub fn located(self, message: impl Display) -> String {
        match self.node.line {
            Some(line) => format!("line {line}: {message}"),
            None => format!("at {}: {message}", quoted(self.key)),
        }
    }

    pub fn error(self, message: impl Display) -> Error {
        Error::Input(self.located(message))
    }

    fn expected(self, what: &str) -> Error {
        self.error(format!("{} must be {what}", quoted(self.key)))
    }

    pub fn string(self) -> Result<&'a str> {
        match &self.node.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    /// Text, or a whole number as text.
    pub fn word(self) -> Result<&'a str> {
        match &self.node.value {
            Value::Text(text) | Value::Whole(text) => Ok(text),
            _ => Err(self.expected("a name in quotes, or a list of names")),
        }
    }

    pub fn whole_number(self) -> Result<usize> {
        let number = match &self.node.value {
            // A program may write 3 as 3.0.
            Value::Fraction(text) => text.trim_end_matches(".0").parse().ok(),
            _ => self.word().ok().and_then(|word| word.trim().parse().ok()),
        };
        number.ok_or_else(|| self.expected("a whole number, 0 or more"))
    }

    /// The amount, and whether digits of it were dropped.
    pub fn amount(self) -> Result<(Amount, bool)> {
        let amount = match &self.node.value {
            Value::Text(text) | Value::Whole(text) | Value::Fraction(text) => Amount::parse(text),
            _ => None,
        };
        let amount = amount.filter(|&(amount, _)| amount <= Amount::MAX);
        amount.ok_or_else(|| self.expected("a number from 0 to 1000000000"))
    }

    pub fn is_list(self) -> bool {
        matches!(self.node.value, Value::List(_))
    }

    pub fn is_table(self) -> bool {
        matches!(self.node.value, Value::Table(_))
    }

    /// The items of a list, or else the value as the only item.
    pub fn items(self) -> Vec<Self> {
        match &self.node.value {
            Value::List(items) => items.iter().map(|node| Self { node, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// The names in a list, or in one string with commas between them.
    pub fn names(self) -> Result<Vec<(Self, &'a str)>> {
        if self.is_list() {
            return self.items().into_iter().map(|item| Ok((item, item.word()?))).collect();
        }
        let names = self.word()?.split([',', ';']).map(str::trim).filter(|name| !name.is_empty());
        Ok(names.map(|name| (self, name)).collect())
    }

    /// The entries of a table whose keys are the user's own, in the order written.
    pub fn entries(self) -> Result<Vec<Self>> {
        match &self.node.value {
            Value::Table(entries) => Ok(entries.iter().map(|(key, node)| Self { key, node }).collect()),
            _ => Err(self.expected("a section of `name = value` lines")),
        }
    }

    /// Keys match whatever their case, and with `-` for `_`.
    pub fn fields(self, known: &[&'static str]) -> Result<Fields<'a>> {
        let mut fields = Fields(Vec::new());
        for field in self.entries()? {
            let key = field.key.to_lowercase().replace('-', "_");
            let Some(&key) = known.iter().find(|&&known| known == key) else {
                let advice = suggestion(&key, known.iter().copied()).unwrap_or_else(|| {
                    format!(
                        "use {} here (the puzzle's own keys go above the first [section])",
                        known.join(", ")
                    )
                });
                return Err(field.error(format!("unknown key {}; {advice}", quoted(field.key))));
            };
            if fields.get(key).is_some() {
                return Err(field.error(format!("{key} is given twice; keep one")));
            }
            if !matches!(field.node.value, Value::Null) {
                fields.0.push((key, field));
            }
        }
        Ok(fields)
    }
}
