//! Plans whose trips each read well, but which have another reading as a whole.

use itertools::Itertools;

use crate::rules::scenario::Scenario;
use crate::rules::scenario::rule::Form;
use crate::text::plan::Reader;
use crate::text::plan::trip::Item;
use crate::text::plan::unread::{Doubt, Reading};

impl Reader {
    pub(super) fn require_one_reading(&self, items: &[Item]) -> Reading<()> {
        self.require_rower(items)?;
        self.require_one_naming(items)?;
        self.require_crews(items)?;
        require_no_stray_number(items)
    }

    /// "Take the goat" leaves the farmer to be understood, and so may "nobody".
    fn require_rower(&self, items: &[Item]) -> Reading<()> {
        let can_row = |item: &Item| {
            let kinds =
                || item.clause.crew.shares.iter().flat_map(|share| self.scenario.members[share.name].iter());
            self.rowers.as_ref().is_none_or(|rowers| kinds().any(|kind| rowers[kind]))
        };
        let is_manned = items.iter().any(|item| item.clause.crew.heads() > 0 && can_row(item));
        let is_doubtful = |item: &&Item| match item.clause.has_verb {
            true => !can_row(item) || item.clause.crew.heads() == 0,
            false => !is_manned,
        };
        // In "Goat, Farmer, Wolf, Goat" the farmer is named only when he rows alone.
        let mut unrowed = items.iter().filter(|item| !item.is_listed && !can_row(item));
        let names_only_cargo =
            unrowed.clone().count() >= 3 && items.iter().all(|item| item.clause.crew.heads() <= 1);
        let omitting = items.iter().filter(|item| item.clause.may_omit_rower).find(is_doubtful);
        match omitting.or(unrowed.next().filter(|_| names_only_cargo)) {
            Some(item) => {
                Err(Doubt::new("this does not say who rows; name everyone who is in the boat")
                    .on_line(item.line))
            }
            None => Ok(()),
        }
    }

    /// Which cannibal "1 cannibal" is would matter if another trip named one.
    fn require_one_naming(&self, items: &[Item]) -> Reading<()> {
        let shares =
            || items.iter().flat_map(|item| item.clause.crew.shares.iter().map(move |share| (item, share)));
        let members = &self.scenario.members;
        for group in shares()
            .filter(|(_, share)| self.is_counted_group(share.name, share.count))
            .map(|(_, share)| share.name)
            .unique()
        {
            let names_a_member = |name: usize| {
                name != group && members[name].iter().any(|kind| members[group].iter().contains(&kind))
            };
            if let Some((item, _)) = shares().find(|(_, share)| names_a_member(share.name)) {
                let cause = "the members of a group are counted in one place and named in another; do one or the other";
                return Err(Doubt::new(cause).on_line(item.line));
            }
        }
        Ok(())
    }

    /// Lists that shrink and grow in turn, and start or end with everyone, may be a bank after each trip.
    fn require_crews(&self, items: &[Item]) -> Reading<()> {
        let people = self.scenario.people();
        let is_everyone =
            |item: &Item| item.clause.crew.heads() == people as u64 && people > self.scenario.boat();
        let are_nested = |(a, b): (&Item, &Item)| {
            self.are_among(&a.clause.crew, &b.clause.crew) || self.are_among(&b.clause.crew, &a.clause.crew)
        };
        match items {
            [first, _, .., last]
                if (is_everyone(first) || is_everyone(last))
                    && items
                        .iter()
                        .all(|item| !item.is_listed && !item.clause.has_verb && !item.clause.travels)
                    && items.iter().tuple_windows().all(are_nested) =>
            {
                Err(Doubt::new(
                    "these may be the people on a bank, and not in the boat; write only who crosses",
                )
                .on_line(first.line))
            }
            _ => Ok(()),
        }
    }
}

/// A number alone, or among lines of names, may be the number of trips and not the position of a person.
fn require_no_stray_number(items: &[Item]) -> Reading<()> {
    let by_position = |item: &&Item| item.clause.crew.by_position && !item.is_listed;
    let is_alone = matches!(items, [only] if only.clause.crew.heads() == 1);
    match items.iter().find(by_position) {
        Some(item) if is_alone || !items.iter().all(|item| by_position(&item)) => {
            Err(Doubt::new("it is not clear whom this number means; write names, and # before a remark")
                .on_line(item.line))
        }
        _ => Ok(()),
    }
}

/// `L2` is the second lion. But if no crew has two lions, it may be meant as two of them.
pub fn terse_counts(items: &[Item]) -> Option<Doubt> {
    let is_one_of_each =
        items.iter().all(|item| item.clause.crew.shares.iter().map(|share| share.name).all_unique());
    let item = items.iter().find(|item| item.clause.crew.has_terse_number).filter(|_| is_one_of_each)?;
    Some(
        Doubt::new("the number after a name may be a count; write a count before the name")
            .on_line(item.line),
    )
}

/// For each kind, whether it can row. `None` if all can.
pub fn rowers(scenario: &Scenario) -> Option<Vec<bool>> {
    scenario.rules.all().iter().find_map(|rule| match &rule.form {
        Form::Rowers(rowers) => {
            Some((0..scenario.kinds().len()).map(|kind| rowers.iter().contains(&kind)).collect())
        }
        _ => None,
    })
}
