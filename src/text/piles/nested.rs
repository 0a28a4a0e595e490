//! Piles in brackets: a row, a map from position to count, a list of pairs or records, or any of these
//! under a JSON key `piles`. JSON and its looser cousins share one reader, which keeps repeated keys.

use super::table::named_columns;
use super::{cells, lines};
use crate::Result;
use crate::base::error::{quoted, refuse};
use crate::rules::beans::Piles;

pub(super) fn read(text: &str) -> Result<Piles> {
    #[derive(serde::Deserialize)]
    struct Wrapper<'a> {
        #[serde(borrow)]
        piles: &'a serde_json::value::RawValue,
    }
    let text = text.trim_start_matches('\u{feff}');
    let wrapper =
        text.trim_start().starts_with('{').then(|| serde_json::from_str::<Wrapper>(text).ok()).flatten();
    let inner = wrapper.map_or(text, |wrapper| wrapper.piles.get());
    let lines_above = text[..inner.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();

    let mut reader = Reader::default();
    let mut last_line = 1;
    for (at, line) in lines(inner) {
        last_line = at + lines_above;
        reader.line(line, last_line)?;
    }
    if !reader.open.is_empty() {
        refuse!("line {last_line}: a bracket is never closed; the text may be cut off");
    }
    reader.finish_bracket(false)?;
    Piles::new(reader.piles)
}

#[derive(Default)]
struct Reader<'a> {
    piles: Vec<(i64, u64)>,
    /// The closing bracket that each open one expects.
    open: Vec<char>,
    /// Each value since the last bracket, with its key if it has one, and its line.
    items: Vec<(Option<&'a str>, &'a str, usize)>,
    key: Option<&'a str>,
    /// Brackets with values in them that have been closed.
    closed: usize,
    /// A row has been read, which must stay alone.
    row: bool,
    /// The last mark was a comma or an opening bracket, with no value since.
    expects_value: bool,
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str, at: usize) -> Result<()> {
        const MARKS: [char; 9] = ['[', ']', '{', '}', '(', ')', ',', ';', ':'];
        for piece in line.split_inclusive(MARKS) {
            let mark = piece.chars().next_back().filter(|mark| MARKS.contains(mark));
            let mut words =
                piece.trim_end_matches(MARKS).split_whitespace().map(|word| word.trim_matches(['"', '\'']));
            let key = if mark == Some(':') { Some(words.next_back().unwrap_or("")) } else { None };
            for word in words {
                self.items.push((self.key.take(), word, at));
                self.expects_value = false;
            }
            if self.key.is_some() && mark.is_some() {
                refuse!(
                    "line {at}: {} has no count after it; write `position: count`",
                    quoted(self.key.unwrap_or(""))
                );
            }
            match mark {
                Some(':') => self.key = key,
                Some(',' | ';') if std::mem::replace(&mut self.expects_value, true) => {
                    refuse!("line {at}: two separators have nothing between them; write 0 for an empty bowl")
                }
                Some(opening @ ('[' | '{' | '(')) => {
                    if !self.items.is_empty() || self.open.len() == 2 {
                        refuse!(
                            "line {at}: these brackets nest in no known way; write [2, 3], {{0: 2}} or [[0, 2], [1, 3]]"
                        );
                    }
                    self.open.push(match opening {
                        '[' => ']',
                        '{' => '}',
                        _ => ')',
                    });
                    self.expects_value = true;
                }
                Some(closing @ (']' | '}' | ')')) => {
                    if self.open.pop() != Some(closing) {
                        refuse!("line {at}: {closing} closes no bracket of its kind; match the brackets");
                    }
                    self.finish_bracket(!self.open.is_empty())?;
                    self.expects_value = false;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn finish_bracket(&mut self, nested: bool) -> Result<()> {
        let items = &self.items;
        let Some(&(first_key, _, at)) = items.first() else {
            return self.key.map_or(Ok(()), |key| {
                refuse!("{} at the end has no count after it; write `position: count`", quoted(key))
            });
        };
        if let Some(&(_, word, at)) =
            items.iter().find(|item| item.0.is_some() != first_key.is_some()).or(self.key.and(items.last()))
        {
            refuse!(
                "line {at}: at {}, a map and a row are mixed; give every count a position, or none",
                quoted(word)
            );
        }
        let keys: Vec<_> = items.iter().take(8).filter_map(|item| item.0).collect();
        let pile = |position: usize, count: usize| {
            Ok::<_, crate::Error>((
                cells::position(items[position].1, at)?,
                cells::count(items[count].1, at)?,
            ))
        };
        match (named_columns(&keys), first_key) {
            ((Some(position), Some(count)), _) => self.piles.push(pile(position, count)?),
            (_, Some(_)) => {
                for &(key, count, at) in items {
                    self.piles.push((cells::position(key.unwrap_or(""), at)?, cells::count(count, at)?));
                }
            }
            _ if nested && items.len() == 2 => self.piles.push(pile(0, 1)?),
            _ if nested || self.closed > 0 => {
                refuse!(
                    "line {at}: several brackets could be rows or piles; write one row, or pairs as in [[0, 2], [1, 3]]"
                )
            }
            _ => {
                for (position, &(_, count, at)) in (0..).zip(items) {
                    self.piles.push((position, cells::count(count, at)?));
                }
            }
        }
        if self.row {
            refuse!("line {at}: more follows a row; write one row, or pairs as in [[0, 2], [1, 3]]");
        }
        (self.row, self.closed) = (first_key.is_none() && !nested, self.closed + 1);
        self.items.clear();
        Ok(())
    }
}
