//! The keys that tell a puzzle and change no answer: `story`, `[emoji]`, `[words]` and a rule's `text`.

use itertools::Itertools;

use super::fields::{Field, Fields};
use super::people::People;
use super::rules::RULE_KEYS;
use crate::base::error::quoted;
use crate::rules::presentation::{Paragraphs, Phrase, Presentation, Word};
use crate::{Error, Result};

/// The limits, in characters. An emoji of a family is a sequence of 7, and one with skin tones of 10.
const MAX_STORY: usize = 10_000;
const MAX_RULE_TEXT: usize = 1000;
const MAX_WORD: usize = 100;
const MAX_EMOJI: usize = 16;

/// The key under `[words]` for the names that take "the".
pub(super) const ARTICLE_KEY: &str = "the";
/// The key under `[emoji]` for the boat. A person or group of that name wins.
pub(super) const BOAT_KEY: &str = "boat";

/// A text that is blank is as if it were left out.
pub(super) fn read(fields: &Fields, people: &People) -> Result<Presentation> {
    let mut presentation = Presentation::default();
    if let Some(story) = fields.get("story") {
        let story = Paragraphs::new(text_within(story, MAX_STORY)?);
        presentation.story = (!story.as_str().is_empty()).then_some(story);
    }
    for (section, rule) in fields.items("rule").into_iter().enumerate() {
        if let Some(text) = rule.fields(RULE_KEYS)?.get("text") {
            presentation.rule_texts.extend(phrase(text, MAX_RULE_TEXT)?.map(|text| (section, text)));
        }
    }
    if let Some(section) = fields.get("emoji") {
        read_emoji(section, people, &mut presentation)?;
    }
    if let Some(section) = fields.get("words") {
        read_words(section, people, &mut presentation)?;
    }
    Ok(presentation)
}

fn text_within(field: Field<'_>, limit: usize) -> Result<&str> {
    let text = field.string()?;
    if text.trim().chars().nth(limit).is_some() {
        let message = format!("{} is past the limit of {limit} characters; shorten it", quoted(field.key));
        return Err(Error::Limit(field.located(message)));
    }
    Ok(text)
}

fn phrase(field: Field, limit: usize) -> Result<Option<Phrase>> {
    let phrase = Phrase::new(text_within(field, limit)?);
    Ok((!phrase.as_str().is_empty()).then_some(phrase))
}

/// Where several entries cover one person, that of the fewest people wins, wherever it stands.
fn read_emoji(section: Field, people: &People, presentation: &mut Presentation) -> Result<()> {
    let mut given = Vec::new();
    for entry in section.entries()? {
        let Some(emoji) = phrase(entry, MAX_EMOJI)? else { continue };
        if entry.key.eq_ignore_ascii_case(BOAT_KEY) && people.names.lookup(entry.key).is_none() {
            presentation.boat_emoji = Some(emoji);
        } else {
            given.push((people.union(&people.read_names(entry, entry.key)?), emoji));
        }
    }
    for (kinds, emoji) in given.into_iter().sorted_by_key(|(kinds, _)| kinds.len()) {
        for kind in kinds.iter() {
            presentation.emoji.entry(kind).or_insert_with(|| emoji.clone());
        }
    }
    Ok(())
}

fn read_words(section: Field, people: &People, presentation: &mut Presentation) -> Result<()> {
    let words = section.fields(&[&Word::ALL.map(Word::key)[..], &[ARTICLE_KEY]].concat())?;
    for word in Word::ALL {
        if let Some(field) = words.get(word.key()) {
            presentation.words.extend(phrase(field, MAX_WORD)?.map(|own| (word, own)));
        }
    }
    if let Some(names) = words.get(ARTICLE_KEY) {
        presentation.with_article = people.kinds(names)?.iter().collect();
    }
    let places = [(Word::Near, "near bank"), (Word::Island, "island"), (Word::Far, "far bank")]
        .map(|(word, usual)| presentation.words.get(&word).map_or(usual, Phrase::as_str).to_lowercase());
    match places.iter().duplicates().next() {
        Some(name) => {
            Err(section.error(format!("two places are called {}; give each its own word", quoted(name))))
        }
        None => Ok(()),
    }
}
