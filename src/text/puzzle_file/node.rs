//! A puzzle as a tree of values, whether it came as TOML, as JSON or from the builder.

use std::fmt;
use std::hint::black_box;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Result;
use crate::base::error::{past_limit, refuse};

/// The largest puzzle file, in bytes.
pub(crate) const MAX_BYTES: usize = 32 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Known in TOML alone.
    pub line: Option<usize>,
    pub value: Value,
}

/// Numbers stay as they were written, so that no digit is lost.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    Whole(String),
    Fraction(String),
    List(Vec<Node>),
    /// In the order written, with any repeated key.
    Table(Vec<(String, Node)>),
    /// JSON's way to leave a key out.
    Null,
    /// Nothing that a puzzle has a use for.
    Other,
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { line: None, value }
    }
}

fn require_size(text: &str) -> Result<()> {
    if text.len() > MAX_BYTES {
        past_limit!("a puzzle may have 32 MiB; use kinds, groups and rules in place of long lists");
    }
    // The parsers abort where memory is refused, so it is asked for once beforehand.
    let needed = most_memory(text);
    if black_box(&mut Vec::<u8>::new()).try_reserve_exact(needed).is_err() {
        past_limit!(
            "this puzzle may take {} MB to read, which is more memory than the system allows; use kinds, groups and \
             rules in place of long lists, or allow more",
            needed / 1_000_000
        );
    }
    Ok(())
}

/// An upper estimate of the bytes that reading takes, from the marks that can begin a value or a table. The
/// figures are measured peaks, with room for lists that grow by doubling.
fn most_memory(text: &str) -> usize {
    const A_BYTE: usize = 12;
    const A_VALUE: usize = 450;
    const A_TABLE: usize = 1400;
    let cost = |byte| match byte {
        b',' | b'[' | b'=' | b'\n' => A_VALUE,
        b'{' | b'.' => A_TABLE,
        _ => A_BYTE,
    };
    text.bytes().map(cost).fold(0, usize::saturating_add)
}

impl Node {
    pub fn from_toml(text: &str) -> Result<Self> {
        require_size(text)?;
        let lines = LineEnds(memchr::memchr_iter(b'\n', text.as_bytes()).collect());
        match DeTable::parse(text) {
            Ok(table) => Ok(lines.table(table.get_ref()).into()),
            Err(error) => refuse!(
                "line {}: {}; write `key = value`, with names in double quotes and # before a comment or title",
                lines.line_of(error.span().map_or(0, |span| span.start)),
                error.message()
            ),
        }
    }

    pub fn from_json(text: &str) -> Result<Self> {
        require_size(text)?;
        serde_json::from_str(text)
            .or_else(|error| refuse!("this is not JSON: {error}; check its brackets and commas"))
    }
}

struct LineEnds(Vec<usize>);

impl LineEnds {
    fn line_of(&self, byte: usize) -> usize {
        1 + self.0.partition_point(|&end| end < byte)
    }

    fn table(&self, table: &DeTable) -> Value {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(_, value)| value.span().start);
        Value::Table(
            entries.into_iter().map(|(key, value)| (key.get_ref().to_string(), self.node(value))).collect(),
        )
    }

    fn node(&self, spanned: &Spanned<DeValue>) -> Node {
        let value = match spanned.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) if number.radix() == 10 => Value::Whole(number.as_str().into()),
            DeValue::Float(number) => Value::Fraction(number.as_str().into()),
            DeValue::Array(items) => Value::List(items.iter().map(|item| self.node(item)).collect()),
            DeValue::Table(table) => self.table(table),
            _ => Value::Other,
        };
        Node { line: Some(self.line_of(spanned.span().start)), value }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue).map(Self::from)
    }
}

struct AnyValue;

type Visited<E> = std::result::Result<Value, E>;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("text, a number, a list or a table")
    }

    fn visit_unit<E>(self) -> Visited<E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, _: bool) -> Visited<E> {
        Ok(Value::Other)
    }

    fn visit_i64<E>(self, number: i64) -> Visited<E> {
        Ok(Value::Whole(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Visited<E> {
        Ok(Value::Whole(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Visited<E> {
        Ok(Value::Fraction(number.to_string()))
    }

    fn visit_str<E>(self, text: &str) -> Visited<E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Visited<A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<std::result::Result<_, _>>()
            .map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Visited<A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose())
            .collect::<std::result::Result<_, _>>()
            .map(Value::Table)
    }
}
