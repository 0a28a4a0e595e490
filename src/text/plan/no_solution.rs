//! The claim that a puzzle has no solution.

use super::words::tokens::{Sort, tokens};

/// Each says it alone.
const IMPOSSIBLE: &str = "impossible unsolvable insoluble infeasible unsolveable";
const NEGATIONS: &str = "no not cannot t";
/// Each says it after a negation.
const SOLUTION: &str = "solution solutions crossing solvable possible solved done feasible exists exist";
const OTHER_WORDS: &str = "a the this it there is are has have s isn can be does doesn valid legal safe such plan way \
    sequence puzzle problem instance to solve for so therefore thus hence final answer boxed text as stated given \
    with under these rules constraints of trips moves get everyone across cross river";
/// No claim is longer, in bytes.
const LONGEST: usize = 400;

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

/// Whether each sentence of `text` says that there is no solution, and nothing more.
pub fn is_claimed(text: &str) -> bool {
    let mut sentences =
        text.split(['.', '!', ';']).filter(|sentence| sentence.contains(char::is_alphanumeric));
    text.len() <= LONGEST
        && !text.contains('?')
        && sentences.clone().next().is_some()
        && sentences.all(is_claim)
}

fn is_claim(sentence: &str) -> bool {
    let tokens = tokens(sentence);
    let words = || tokens.iter().filter(|token| token.sort != Sort::Mark).map(|token| token.text);
    let count = |among| words().filter(|word| is_among(word, among)).count();
    let is_known =
        |word: &str| [IMPOSSIBLE, NEGATIONS, SOLUTION, OTHER_WORDS].iter().any(|among| is_among(word, among));
    let is_denied =
        words().skip_while(|word| !is_among(word, NEGATIONS)).any(|word| is_among(word, SOLUTION));
    // "This plan is impossible" and "not a solution" speak of one plan, and not of the puzzle.
    let is_about_one = words().any(|word| is_among(word, "plan sequence solution crossing trips moves way"))
        && count("no") == 0
        && count("exist has have") == 0
        && count("solution") + count(IMPOSSIBLE) != 2;
    words().all(is_known)
        && !is_about_one
        && !sentence.contains("~~")
        && match count(NEGATIONS) {
            0 => count(IMPOSSIBLE) == 1,
            1 => count(IMPOSSIBLE) == 0 && is_denied,
            _ => false,
        }
}
