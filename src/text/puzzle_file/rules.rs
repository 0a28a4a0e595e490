//! The rules of a puzzle file. Where a value means something that its writer may not expect, there is a warning.

use itertools::Itertools;

use super::fields::{Field, Fields};
use super::people::People;
use crate::Result;
use crate::base::error::{past_limit, quoted};
use crate::rules::puzzle::MAX_RULES;
use crate::rules::scenario::rule::{Form, Rule, Scope};
use crate::rules::scenario::{Company, Kinds, MAX_HEADS};

pub(super) const RULE_KEYS: &[&str] =
    &["name", "text", "where", "together", "unless", "group", "must_not_outnumber", "margin", "exactly"];

/// The rowers, the load, each `[[rule]]`, and each set of `forbid`.
pub(super) fn read_rules(fields: &Fields, people: &mut People) -> Result<Vec<Rule>> {
    let rowers = fields.get("rowers").map(|rowers| people.kinds(rowers).map(Form::Rowers)).transpose()?;
    let of_the_boat = rowers.into_iter().chain(read_load(fields, people)?);
    let mut rules = of_the_boat.map(|form| Rule { name: None, scope: Scope::Boat, form }).collect_vec();
    for rule in fields.items("rule") {
        rules.push(read_rule(rule, people)?);
    }
    if rules.iter().filter(|rule| !matches!(rule.form, Form::Exactly(_))).count() > MAX_RULES {
        past_limit!("a puzzle may have {MAX_RULES} rules, besides explicit sets; merge some through groups");
    }
    let forbidden = read_sets(fields, "forbid", people)?.into_iter();
    rules.extend(forbidden.map(|set| Rule { name: None, scope: Scope::Banks, form: Form::Exactly(set) }));
    Ok(rules)
}

pub(super) fn read_sets(fields: &Fields, key: &str, people: &mut People) -> Result<Vec<Company>> {
    let items = fields.items(key);
    let sets: Vec<_> = items.iter().map(|&item| read_exact(item, people)).try_collect()?;
    if items.len() > 1 && items.iter().zip(&sets).all(|(item, set)| item.word().is_ok() && set.len() == 1) {
        let advice = "for one set of them all, put a second pair of brackets around them";
        people.warn(items[0], format!("`{key}` lists {} sets of one person each; {advice}", sets.len()));
    }
    Ok(sets)
}

fn read_exact(field: Field, people: &mut People) -> Result<Company> {
    let company = people.company(field)?;
    let named = if field.is_table() { Vec::new() } else { people.named(field)? };
    if let Some(&group) = named.iter().find(|&&name| people.is_several(name)) {
        let warning = format!(
            "in `{}` the group {} means all of its members, not any one as in `together`; to say so, list them, \
             or count a kind as in {{ Lion = 2 }}",
            field.key.to_lowercase(),
            quoted(&people.names.all()[group])
        );
        people.warn(field, warning);
    }
    Ok(company)
}

fn read_load(fields: &Fields, people: &mut People) -> Result<Option<Form>> {
    match (fields.get("load"), fields.get("weights")) {
        (None, None) => Ok(None),
        (Some(load), Some(table)) => {
            Ok(Some(Form::Load { weights: people.amounts(table, "weight")?, limit: people.amount(load)? }))
        }
        (Some(alone), None) | (None, Some(alone)) => {
            Err(alone.error("a load limit needs both `load = ...` and a [weights] section; add the other"))
        }
    }
}

fn read_rule(rule: Field, people: &mut People) -> Result<Rule> {
    let fields = rule.fields(RULE_KEYS)?;
    let keys = ["together", "unless", "group", "must_not_outnumber", "margin", "exactly"];
    let unless = fields.get("unless").map_or(Ok(Kinds::default()), |unless| people.kinds(unless))?;
    let form = match keys.map(|key| fields.get(key)) {
        [Some(together), _, None, None, None, None] => {
            let each_of = read_together(together, people)?;
            if unless.len() == 0 && matches!(&each_of[..], [only] if people.everyone.count(only) > 1) {
                let advice = "to forbid them all together, list them by name";
                people.warn(
                    together,
                    format!("a group alone in `together` means any one of its members; {advice}"),
                );
            }
            Form::together(each_of, unless)
        }
        [None, _, Some(group), Some(other), margin, None] => {
            // No lead is greater than the number of people, so a larger margin means the same.
            let margin = margin.map_or(Ok(0), Field::whole_number)?.min(MAX_HEADS as usize) as u32;
            Form::Outnumber { group: people.kinds(group)?, other: people.kinds(other)?, margin, unless }
        }
        [None, None, None, None, None, Some(set)] => Form::Exactly(read_exact(set, people)?),
        _ => {
            return Err(rule.error(
                "a rule needs one of these forms: `together` (and maybe `unless`), or `group` and \
                 `must_not_outnumber` (and maybe `margin` and `unless`), or `exactly`",
            ));
        }
    };
    let name = fields.get("name").map(|name| name.string().map(String::from)).transpose()?;
    Ok(Rule { name, scope: fields.get("where").map_or(Ok(Scope::Banks), read_scope)?, form })
}

fn read_scope(field: Field) -> Result<Scope> {
    match field.string()?.trim().to_lowercase().as_str() {
        "banks" | "bank" => Ok(Scope::Banks),
        "boat" => Ok(Scope::Boat),
        "both" => Ok(Scope::Both),
        other => Err(field.error(format!("no place {}; use \"banks\", \"boat\" or \"both\"", quoted(other)))),
    }
}

/// One entry for each person named, and one for each group or inner list, which any of its members stands for.
fn read_together(field: Field, people: &mut People) -> Result<Vec<Kinds>> {
    let mut each_of = Vec::new();
    for item in field.items() {
        if item.is_list() {
            each_of.push(people.kinds(item)?);
            continue;
        }
        let texts = if field.is_list() { vec![(item, item.word()?)] } else { item.names()? };
        for (_, text) in texts {
            each_of.extend(read_entries(item, text, people)?);
        }
    }
    each_of.sort();
    each_of.dedup_by(|repeat, first| repeat == first && people.everyone.count(first) == 1);
    if each_of.is_empty() || each_of.iter().any(|kinds| kinds.len() == 0) {
        return Err(field.error("`together` names nobody; list people or groups that have members"));
    }
    if !each_of.iter().flat_map(Kinds::iter).all_unique() {
        return Err(field.error("two entries of `together` share a person; use groups that do not overlap"));
    }
    Ok(each_of)
}

fn read_entries(item: Field, text: &str, people: &mut People) -> Result<Vec<Kinds>> {
    let names = people.read_names(item, text)?;
    let words: Option<Vec<_>> = text.split_whitespace().map(|word| people.names.lookup(word)).collect();
    if let Some(names) = people.names.lookup(text).map(|name| vec![name]).or(words) {
        return Ok(names.into_iter().map(|name| people.members[name].clone()).collect());
    }
    if let Some(&group) = names.iter().find(|&&name| people.members[name].len() > 1) {
        let group = quoted(&people.names.all()[group]);
        let advice = "for any one of them, give it quotes of its own";
        people.warn(
            item,
            format!("inside {} the group {group} means all of its members; {advice}", quoted(text)),
        );
    }
    Ok(people.union(&names).iter().map(|kind| Kinds::from_iter([kind])).collect())
}
