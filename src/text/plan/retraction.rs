//! Sentences below a plan that take it back: "Wait, that is wrong", "Step 3 should take the goat".

use super::no_solution;
use super::unread::{Doubt, Reading};
use super::words::lexicon::Role::{self, *};
use super::words::terms::{Kind, Term, spelt};

/// Refuses `terms` if they may withdraw or change the plan above them. `fails` is whether that plan does.
pub fn require_none(terms: &[Term], fails: bool) -> Reading<()> {
    refuse_any(terms, |sentence| {
        let is_stated = !sentence.has(Supposing)
            && (sentence.finds_fault()
                || sentence.starts_again()
                || sentence.edits_a_step()
                || sentence.replaces_somebody());
        sentence.is_interjection() || is_stated || sentence.gives_up(fails)
    })
}

/// Tags say where the answer is, so only an outright second thought after them counts.
pub fn require_none_after_tags(terms: &[Term]) -> Reading<()> {
    refuse_any(terms, |sentence| {
        let is_about_answer = sentence.says(&["above", "my"])
            || sentence.0.first().is_some_and(|first| first.says(&["that", "this"]));
        sentence.is_interjection() || is_about_answer && sentence.finds_fault()
    })
}

fn refuse_any(terms: &[Term], is_retraction: impl Fn(&Sentence) -> bool) -> Reading<()> {
    match terms
        .split(|term| term.kind == Kind::Break || term.is_mark(".!?"))
        .map(Sentence)
        .find(is_retraction)
    {
        Some(Sentence(terms)) => {
            Err(Doubt::about(terms, "may withdraw or change the plan; give only the plan that is meant"))
        }
        None => Ok(()),
    }
}

struct Sentence<'t, 'a>(&'t [Term<'a>]);

impl Sentence<'_, '_> {
    fn has(&self, role: Role) -> bool {
        self.0.iter().any(|term| term.is(role))
    }

    fn says(&self, words: &[&str]) -> bool {
        self.0.iter().any(|term| term.says(words))
    }

    fn has_pair(&self, is_pair: impl Fn(&Term, &Term) -> bool) -> bool {
        self.0.windows(2).any(|pair| is_pair(&pair[0], &pair[1]))
    }

    fn is_about_time(&self) -> bool {
        self.0.iter().any(|term| term.is_number() || term.is(Pace))
    }

    fn is_interjection(&self) -> bool {
        let first = self.0.iter().find(|term| !term.is_mark("(-") && !term.says(&["but", "oh", "ah", "so"]));
        let opens = |words: &[&str]| first.is_some_and(|first| first.says(words));
        opens(&["wait", "hmm", "nope", "edit", "update", "swap", "replace", "change", "forget", "reverse"])
            || self.says(&["joke", "joking", "kidding"])
            || self.has_pair(|first, second| {
                first.says(&["hold", "hang"]) && second.says(&["on"])
                    || first.says(&["give"]) && second.says(&["up"])
            })
            || self.has_pair(|me, verb| {
                me.says(&["me", "'s"]) && verb.says(&["fix", "redo", "restart", "correct", "amend"])
            })
            || opens(&["actually"]) && !self.is_about_time()
            || opens(&["instead"])
                && !self.has_pair(|instead, of| instead.says(&["instead"]) && of.says(&["of"]))
            || self.has_pair(|word, mark| word.says(&["no", "wait"]) && mark.is_mark(",-"))
            || self.has_pair(|second, thought| {
                second.says(&["second", "on"]) && thought.says(&["thought", "thoughts", "reflection"])
            })
            || matches!(self.0, [only] if only.is(Negation))
    }

    fn finds_fault(&self) -> bool {
        let is_denied = |at: usize| {
            self.0[at.saturating_sub(3)..at]
                .iter()
                .any(|term| term.is_any(&[Negation, Nobody]) || term.says(&["any"]))
        };
        let has_fault = (0..self.0.len())
            .any(|at| self.0[at].is(Retraction) && !is_denied(at) || self.0[at].is_mark("❌✗✘"))
            || self.has_pair(|not, good| {
                not.is(Negation)
                    && good.says(&[
                        "work", "works", "valid", "legal", "correct", "allowed", "good", "it", "my", "solve",
                    ])
            });
        // "A common mistake is ..." and "the puzzle has a typo" are about something else.
        let is_about_another = self.says(&[
            "common",
            "naive",
            "obvious",
            "intuitive",
            "greedy",
            "often",
            "puzzle",
            "problem",
            "question",
        ]) && !self.says(&["my", "above", "this", "that", "I", "we"]);
        has_fault && !is_about_another
    }

    fn starts_again(&self) -> bool {
        self.has_pair(|verb, next| {
            let is_verb = ["try", "start"].iter().any(|word| verb.text.eq_ignore_ascii_case(word));
            is_verb && next.says(&["again", "over", "another", "different", "something"])
                || verb.says(&["that", "it", "this"]) && next.says(&["again"])
                || verb.says(&["never"]) && next.says(&["mind"])
        })
    }

    fn edits_a_step(&self) -> bool {
        let is_step = |term: &Term| term.says(&["step", "steps", "trip", "trips", "move", "moves", "line"]);
        let names_a_step = self.has_pair(|word, next| {
            is_step(word) && matches!(next.kind, Kind::Number(_))
                || word.is(Caption) && !word.is(Go) && is_step(next)
        });
        // "Pairing them instead saves time in step 3" explains the plan.
        names_a_step && self.has(Edit) && !self.has(Pace)
    }

    /// "Use Kim in place of Jon". With a time in it, such a sentence explains the plan.
    fn replaces_somebody(&self) -> bool {
        let replaces = self.has_pair(|word, of| word.says(&["place", "lieu"]) && of.says(&["of"]));
        replaces && self.0.iter().any(Term::is_name) && !self.has(Pace)
    }

    /// After a plan that fails, a looser claim that there is no solution is enough.
    fn gives_up(&self, fails: bool) -> bool {
        let is_denial = self.says(&["impossible", "unsolvable"])
            || self.has(Negation)
                && self.says(&["solution", "solvable", "possible", "solved", "solve", "done", "crossing"]);
        let is_qualified =
            self.is_about_time() || self.has(Others) || self.says(&["fewer", "less", "better", "shorter"]);
        let is_concluded = self.says(&["conclude", "think", "believe"]);
        is_denial
            && ((fails || is_concluded) && !is_qualified
                || self.0.len() < 30 && no_solution::is_claimed(&spelt(self.0)))
    }
}
