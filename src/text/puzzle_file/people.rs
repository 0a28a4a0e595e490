//! The people of a puzzle file, and the values that name some of them.

use itertools::Itertools;

use super::fields::Field;
use crate::Result;
use crate::base::error::quoted;
use crate::rules::river::names::{Names, letters};
use crate::rules::scenario::{Amount, Company, Kinds, MAX_HEADS, MAX_KINDS};

/// The most warnings that one file gets.
const MAX_WARNINGS: usize = 20;

/// Who there is, and what the file has been warned of so far.
pub(super) struct People {
    pub names: Names,
    pub members: Vec<Kinds>,
    pub everyone: Company,
    pub warnings: Vec<String>,
}

impl People {
    /// Reads a count, a list of names, or a table of kinds.
    pub fn read(field: Field) -> Result<Self> {
        let too_many = || {
            field.error(format!(
                "the limit is {MAX_KINDS} names and {MAX_HEADS} people; count alike people as in `people = {{ Lion = 2000 }}`"
            ))
        };
        let counted: Vec<(String, usize)> = match field.whole_number() {
            Ok(count) => (0..count.min(MAX_KINDS + 1)).map(|person| (letters(person), 1)).collect(),
            Err(_) if field.is_table() => field
                .entries()?
                .into_iter()
                .map(|kind| kind.whole_number().map(|count| (kind.key.into(), count)))
                .try_collect()?,
            Err(_) => {
                field.names()?.into_iter().take(MAX_KINDS + 1).map(|(_, name)| (name.into(), 1)).collect()
            }
        };
        let (names, counts): (Vec<_>, Vec<_>) = counted.into_iter().unzip();
        match counts.iter().fold(0, |all: usize, &count| all.saturating_add(count)) {
            0 => return Err(field.error("the puzzle has nobody in it; give at least 1 person")),
            all if all > MAX_HEADS as usize || names.len() > MAX_KINDS => return Err(too_many()),
            _ => {}
        }
        Ok(Self {
            names: Names::new(&names, counts.iter().all(|&count| count == 1))
                .map_err(|error| field.error(error))?,
            members: (0..names.len()).map(|kind| Kinds::from_iter([kind])).collect(),
            everyone: Company(counts.into_iter().map(|count| count as u32).collect()),
            warnings: Vec::new(),
        })
    }

    pub fn warn(&mut self, field: Field, message: impl std::fmt::Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(field.located(message));
        }
    }

    pub fn define_group(&mut self, entry: Field) -> Result<()> {
        let kinds = self.kinds(entry)?;
        self.names.define(entry.key).map_err(|error| entry.error(error))?;
        self.members.push(kinds);
        Ok(())
    }

    /// Whether the name with this number stands for more than one person.
    pub fn is_several(&self, name: usize) -> bool {
        self.everyone.count(&self.members[name]) > 1
    }

    pub fn read_names(&self, field: Field, text: &str) -> Result<Vec<usize>> {
        self.names.read(text).map_err(|error| field.error(error))
    }

    /// The numbers of all the names in a value.
    pub fn named(&self, field: Field) -> Result<Vec<usize>> {
        field.names()?.into_iter().map(|(item, text)| self.read_names(item, text)).flatten_ok().collect()
    }

    pub fn union(&self, names: &[usize]) -> Kinds {
        names.iter().unique().flat_map(|&name| self.members[name].iter()).collect()
    }

    pub fn kinds(&self, field: Field) -> Result<Kinds> {
        Ok(self.union(&self.named(field)?))
    }

    /// Reads names, each of which stands for all its people, or a table such as `{ Lion = 2 }`.
    pub fn company(&self, field: Field) -> Result<Company> {
        let mut company = Company::nobody(self.everyone.0.len());
        if !field.is_table() {
            let names = self.named(field)?;
            let is_kind = |&name: &usize| self.everyone.0.get(name).is_some_and(|&count| count > 1);
            if let Some(kind) = names.iter().copied().filter(is_kind).duplicates().next() {
                let kind = quoted(&self.names.all()[kind]);
                return Err(
                    field.error(format!("{kind} means all of that kind; write some as {{ {kind} = 2 }}"))
                );
            }
            self.union(&names).iter().for_each(|kind| company.0[kind] = self.everyone.0[kind]);
            return Ok(company);
        }
        for entry in field.entries()? {
            let Ok(kind) = self.union(&self.read_names(entry, entry.key)?).iter().exactly_one().map_err(drop)
            else {
                return Err(
                    entry.error(format!("{} is not one kind; give each kind its count", quoted(entry.key)))
                );
            };
            let (count, all) = (entry.whole_number()?, self.everyone.0[kind]);
            if count > all as usize || company.0[kind] > 0 {
                return Err(entry.error(format!("give {} one count, from 0 to {all}", quoted(entry.key))));
            }
            company.0[kind] = count as u32;
        }
        Ok(company)
    }

    pub fn amount(&mut self, field: Field) -> Result<Amount> {
        let (amount, rounded) = field.amount()?;
        if rounded {
            self.warn(
                field,
                format!("{} is read as {amount}, since 18 decimal places are kept", quoted(field.key)),
            );
        }
        Ok(amount)
    }

    /// Reads `name = amount` for every kind. `what` is "weight" or "time".
    pub fn amounts(&mut self, table: Field, what: &str) -> Result<Vec<Amount>> {
        let mut amounts = vec![None; self.everyone.0.len()];
        for entry in table.entries()? {
            let kinds = self.union(&self.read_names(entry, entry.key)?);
            let amount = self.amount(entry)?;
            if let Some(kind) = kinds.iter().find(|&kind| amounts[kind].replace(amount).is_some()) {
                return Err(entry.error(format!("{} has two {what}s; keep one", self.names.all()[kind])));
            }
        }
        let named = amounts.into_iter().zip(self.names.people());
        named
            .map(|(amount, name)| amount.ok_or_else(|| table.error(format!("{name} has no {what}; add one"))))
            .collect()
    }
}
