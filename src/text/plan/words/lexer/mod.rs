//! Reading tokens as terms.

mod marks;

use crate::rules::scenario::Place;
use crate::text::plan::words::lexicon::{self, Role, Roles};
use crate::text::plan::words::terms::{Kind, Term};
use crate::text::plan::words::tokens::{Gap, Sort, Token, tokens};
use crate::text::plan::words::vocabulary::{Form, Meaning, Mention, Vocabulary};

/// Appends the terms of one line, up to any comment.
pub fn read<'a>(vocabulary: &Vocabulary, text: &'a str, line: u32, terms: &mut Vec<Term<'a>>) {
    let tokens = tokens(text);
    let start = terms.len();
    let mut lexer =
        Lexer { vocabulary, text, line, terms, start, key: String::new(), braces: Vec::new(), gap: None };
    let mut rest = &tokens[..];
    while let Some(length) = lexer.next(rest) {
        rest = &rest[length..];
    }
}

struct Lexer<'a, 'b> {
    vocabulary: &'b Vocabulary,
    text: &'a str,
    line: u32,
    terms: &'b mut Vec<Term<'a>>,
    /// Where this line's terms begin.
    start: usize,
    key: String,
    /// For each open brace, whether it belongs to a LaTeX command.
    braces: Vec<bool>,
    /// The gap before styling that was dropped, which passes to the next term.
    gap: Option<Gap>,
}

fn says(token: &Token, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(token.text))
}

/// The ending of a word such as "isn't" or "Ann's", if `tokens` start with its apostrophe.
fn contraction(tokens: &[Token]) -> Option<&'static str> {
    let [Token { text: "'" | "’", gap: Gap::None, .. }, ending @ Token { gap: Gap::None, .. }, ..] = tokens
    else {
        return None;
    };
    let endings = [
        ("t", "not"),
        ("s", "'s"),
        ("re", "are"),
        ("m", "are"),
        ("ll", "will"),
        ("d", "would"),
        ("ve", "have"),
    ];
    endings.into_iter().find(|(short, _)| says(ending, &[short])).map(|(_, word)| word)
}

impl<'a> Lexer<'a, '_> {
    /// Reads the first term of `rest`, and says how many tokens it took. `None` at the end or at a comment.
    fn next(&mut self, rest: &[Token<'a>]) -> Option<usize> {
        let first = rest.first()?;
        if let Some(length) = self.negation_or_time(rest).or_else(|| self.name(rest)) {
            return Some(length);
        }
        match first.sort {
            Sort::Word => Some(self.place(rest).unwrap_or_else(|| self.word(first))),
            Sort::Number => Some(self.push(Kind::Number(first.text.parse().unwrap_or(u32::MAX)), &rest[..1])),
            Sort::Arrow(_)
                if first.text == "<"
                    && self.last().is_some_and(Term::is_number)
                    && rest.get(1).is_some_and(|next| next.sort == Sort::Number) =>
            {
                Some(self.push(Kind::Mark('<'), &rest[..1]))
            }
            Sort::Arrow(heading) => {
                Some(self.tag(rest).unwrap_or_else(|| self.push(Kind::Arrow(heading), &rest[..1])))
            }
            Sort::Mark => self.mark(rest),
        }
    }

    fn last(&self) -> Option<&Term<'a>> {
        self.terms[self.start..].last()
    }

    fn push(&mut self, kind: Kind, tokens: &[Token<'a>]) -> usize {
        self.push_with(kind, Roles::NONE, tokens)
    }

    fn push_with(&mut self, kind: Kind, roles: Roles, tokens: &[Token<'a>]) -> usize {
        let offset = |token: &Token| token.text.as_ptr().addr() - self.text.as_ptr().addr();
        let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
        let text = &self.text[offset(first)..offset(last) + last.text.len()];
        let gap = self.gap.take().filter(|&gap| gap == Gap::Space).unwrap_or(first.gap);
        self.terms.push(Term { kind, roles, text, gap, line: self.line });
        tokens.len()
    }

    fn push_word(&mut self, text: &'static str) {
        self.terms.push(Term {
            kind: Kind::Word,
            roles: lexicon::roles(text),
            text,
            gap: Gap::Space,
            line: self.line,
        });
    }

    fn skip(&mut self, tokens: &[Token]) -> usize {
        self.gap = self.gap.filter(|&gap| gap == Gap::Space).or(Some(tokens[0].gap));
        tokens.len()
    }

    /// These come before names, since a puzzle may have a Don, an E or a person called 5.
    fn negation_or_time(&mut self, rest: &[Token<'a>]) -> Option<usize> {
        match rest {
            [first, after @ ..] if first.text.ends_with(['n', 'N']) && contraction(after) == Some("not") => {
                self.push_word("not");
                Some(3)
            }
            [
                Token { text: "e", .. },
                Token { text: ".", .. },
                Token { text: "g", gap: Gap::None, .. },
                ..,
            ] => {
                self.push_word("example");
                Some(3)
            }
            [
                Token { text: "i", .. },
                Token { text: ".", .. },
                Token { text: "e", gap: Gap::None, .. },
                ..,
            ] => Some(self.skip(&rest[..3])),
            [Token { sort: Sort::Number, .. }, after @ ..] => {
                let is_hyphen = |token: &Token| token.text == "-" && token.gap == Gap::None;
                let unit = usize::from(after.first().is_some_and(is_hyphen));
                let is_time = after.get(unit)?.roles.has(Role::Unit)
                    && self.vocabulary.longest(&after[unit..], &mut self.key).is_none();
                is_time.then(|| self.push(Kind::Time, &rest[..unit + 2]))
            }
            _ => None,
        }
    }

    fn name(&mut self, rest: &[Token<'a>]) -> Option<usize> {
        let (mut meaning, mut length) = self.vocabulary.longest(rest, &mut self.key)?;
        // In "1 missionary 1 cannibal", the second number is a count, though there is a Missionary 1.
        let is_counted = self.last().is_some_and(|last| matches!(last.kind, Kind::Number(_)));
        if is_counted
            && rest[length - 1].sort == Sort::Number
            && rest.get(length).is_some_and(|next| next.sort == Sort::Word && next.roles == Roles::NONE)
            && let Some(shorter) = self.vocabulary.longest(&rest[..length - 1], &mut self.key)
        {
            (meaning, length) = shorter;
        }
        let written = &rest[..length];
        let english = if let [word] = written { word.roles } else { Roles::NONE };
        Some(match meaning {
            _ if length == 1 && self.is_article(rest) => return None,
            Meaning::Name(mention) => {
                let is_doubtful = english.meet(Roles::IN_A_CLAUSE) && !says(&rest[0], &["a"]);
                self.push_with(Kind::Name(mention), if is_doubtful { english } else { Roles::NONE }, written)
            }
            Meaning::Unclear => self.push(Kind::Unclear, written),
            Meaning::Place(_) if self.last().is_some_and(|last| last.says(&["so"])) => return None,
            Meaning::Place(place) => {
                // "The left shore" is "the left bank".
                let has_bank = rest.get(length).is_some_and(|next| next.roles.has(Role::Bank));
                self.push_with(
                    Kind::Place(Some(place)),
                    if has_bank { Roles::NONE } else { english },
                    &rest[..length + usize::from(has_bank)],
                )
            }
            Meaning::Gear => self.push_with(Kind::Word, Roles::of(&[Role::Gear]), written),
        })
    }

    /// Whether `rest` starts with the article "a" in a puzzle where that is a name too. Before a name it may be either.
    fn is_article(&mut self, rest: &[Token]) -> bool {
        use Role::*;
        let [Token { text: "a", .. }, next @ Token { gap: Gap::Space, .. }, ..] = rest else { return false };
        let follows_a_name =
            Roles::of(&[Joiner, Filler, Go, Carry, Send, With, Back, Over, Preposition, Be, Stay, Modal]);
        let may_be_noun =
            next.roles == Roles::NONE || next.roles.meet(Roles::of(&[Pace, Caption, Party, Plain]));
        next.sort == Sort::Word
            && (next.roles.has(Gear) || may_be_noun && !next.roles.meet(follows_a_name))
            && !self.last().is_some_and(|last| last.is(Article))
            && self.vocabulary.longest(&rest[1..], &mut self.key).is_none()
    }

    fn place(&mut self, rest: &[Token<'a>]) -> Option<usize> {
        let first = rest[0].roles;
        if !first.meet(Roles::of(&[
            Role::Near,
            Role::Far,
            Role::Island,
            Role::Opposite,
            Role::Compass,
            Role::Bank,
        ])) {
            return None;
        }
        let places = [(Role::Near, Place::Near), (Role::Far, Place::Far), (Role::Island, Place::Island)];
        let place = places.into_iter().find(|&(role, _)| first.has(role)).map(|(_, place)| place);
        let next = rest.get(1).map_or(Roles::NONE, |next| next.roles);
        if next.has(Role::Bank) && !(says(&rest[1], &["point"]) && place.is_none()) {
            return Some(match first.has(Role::Opposite) {
                true => {
                    self.push_with(Kind::Place(Some(Place::Far)), Roles::of(&[Role::Opposite]), &rest[..2])
                }
                false => self.push(Kind::Place(place), &rest[..2]),
            });
        }
        match place {
            Some(_) if self.last().is_some_and(|last| last.says(&["so", "thus"])) => None,
            // "Right back" and "comes home" name no bank.
            Some(Place::Far) if next.has(Role::Back) => Some(self.skip(&rest[..1])),
            Some(_) if first.has(Role::Back) => None,
            Some(_) => Some(self.push_with(Kind::Place(place), first, &rest[..1])),
            None if first.has(Role::Bank) && !says(&rest[0], &["point"]) => {
                let is_tag = |tag: &Token| {
                    tag.text.len() == 1
                        && tag.text.starts_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit())
                };
                let length = 1 + usize::from(rest.get(1).is_some_and(is_tag));
                Some(self.push(Kind::Place(None), &rest[..length]))
            }
            None => None,
        }
    }

    /// A word, or a run of one-letter names such as `AB`.
    fn word(&mut self, token: &Token<'a>) -> usize {
        let english = token.roles;
        let may_be_run = english == Roles::NONE || !token.text.contains(char::is_lowercase);
        let letter = |(at, character): (usize, char)| {
            let letter = Token { text: &token.text[at..at + character.len_utf8()], ..*token };
            match self.vocabulary.longest(&[letter], &mut self.key)? {
                (Meaning::Name(mention), _) => Some((letter, Mention { form: Form::Letter, ..mention })),
                _ => None,
            }
        };
        let letters: Option<Vec<_>> =
            if may_be_run { token.text.char_indices().map(letter).collect() } else { None };
        let Some(letters) = letters else { return self.push_with(Kind::Word, english, &[*token]) };
        // "bad" and "GO" are runs only where nothing but names can stand.
        let is_doubtful = english != Roles::NONE || letters.iter().any(|(_, mention)| !mention.is_exact);
        let roles = if is_doubtful { Roles::of(&[Role::Plain]) } else { Roles::NONE };
        for (index, (letter, mention)) in letters.into_iter().enumerate() {
            let gap = if index == 0 { token.gap } else { Gap::None };
            self.push_with(Kind::Name(mention), roles, &[Token { gap, ..letter }]);
        }
        1
    }
}
