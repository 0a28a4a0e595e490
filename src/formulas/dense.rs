//! A formula without the variables that occur in no clause, as the SAT Competition asks.
//!
//! The other variables keep their order, and the clauses keep theirs. So a model or a proof of the dense formula
//! becomes one of the first by renaming alone. It is checked after that, so no verdict rests on this.

use super::{Cnf, Lit, Model, dimacs};

pub(crate) struct Dense {
    pub cnf: Cnf,
    /// For each of its variables, that of the first formula.
    originals: Vec<Lit>,
    /// How many variables the first formula has.
    declared: usize,
}

impl Dense {
    pub fn of(original: &Cnf) -> Self {
        let declared = original.variable_count();
        let mut occurs = vec![false; declared];
        original.clauses().flatten().for_each(|literal| occurs[literal.variable()] = true);

        let mut cnf = Cnf::default();
        let renamed: Vec<_> = occurs.iter().map(|&occurs| occurs.then(|| cnf.variable())).collect();
        let rename =
            |literal: &Lit| renamed[literal.variable()].expect("it occurs").is(literal.is_positive());
        original.clauses().for_each(|clause| cnf.clause(clause.iter().map(rename)));
        let originals = (0..declared).filter(|&variable| occurs[variable]).map(Lit::positive).collect();
        Self { cnf, originals, declared }
    }

    /// `model` in the variables of the first formula.
    pub fn original_model(&self, model: &Model) -> Model {
        let mut original = Model::unassigned(self.declared);
        for (variable, literal) in self.originals.iter().enumerate() {
            if let Some(value) = model.value(Lit::positive(variable)) {
                original.set(literal.is(value));
            }
        }
        original
    }

    /// The same for a literal's DIMACS number. A variable that a proof brings in stays past the formula's.
    pub fn original_number(&self, number: i64) -> i64 {
        let left_out = (self.declared - self.originals.len()) as i64;
        match dimacs::literal(number, self.originals.len()) {
            Some(literal) => dimacs::number(self.originals[literal.variable()].is(literal.is_positive())),
            None => number.saturating_add(number.signum() * left_out),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renaming_back_gives_the_first_clauses() {
        let mut cnf = Cnf::default();
        let x = cnf.variables(6);
        cnf.clause([x[4], !x[1]]);
        cnf.clause([!x[4], x[2]]);
        let dense = Dense::of(&cnf);
        let numbers =
            |cnf: &Cnf| cnf.clauses().flatten().map(|&literal| dimacs::number(literal)).collect::<Vec<_>>();
        assert_eq!((dense.cnf.variable_count(), numbers(&dense.cnf)), (3, vec![3, -1, -3, 2]));
        assert_eq!([3, -1, -3, 2, 4, -5].map(|number| dense.original_number(number)), [5, -2, -5, 3, 7, -8]);
    }
}
