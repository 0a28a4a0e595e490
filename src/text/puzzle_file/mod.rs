//! Puzzle files, as `docs/puzzles.md` describes them. TOML, JSON and the builder all pass through one reader.

mod fields;
pub(crate) mod node;
mod people;
mod presentation;
mod rules;
mod write;

use serde::{Deserialize, Deserializer};

use crate::Result;
use crate::base::error::{past_limit, quoted, refuse};
use crate::rules::puzzle::SplitRules;
use crate::rules::scenario::moves::usable_seats;
use crate::rules::scenario::rule::Rules;
use crate::rules::scenario::{Company, Island, Place, Scenario};
use crate::text::sets::DEFAULT_BOAT;
use fields::{Field, Fields};
use node::Node;
use people::People;

const PUZZLE_KEYS: &[&str] = &[
    "format", "title", "people", "boat", "rowers", "load", "island", "forbid", "allow", "groups", "weights",
    "times", "start", "goal", "rule", "story", "emoji", "words",
];

/// The most for the groups, rules and sets together, times the kinds.
const MAX_CELLS: usize = 40_000_000;

impl Scenario {
    /// Reads a puzzle file. A misspelt name or key is refused with its line and a suggestion.
    pub fn from_toml(text: &str) -> Result<Self> {
        Ok(read(&Node::from_toml(text)?, None)?.0)
    }

    /// Reads a JSON object with the keys of a puzzle file.
    pub fn from_json(text: &str) -> Result<Self> {
        Ok(read(&Node::from_json(text)?, None)?.0)
    }
}

impl SplitRules {
    /// Reads a puzzle file. A misspelt name or key is refused with its line and a suggestion, and a key that
    /// only a [`Scenario`] can hold by its name.
    pub fn from_toml(text: &str) -> Result<Self> {
        Scenario::from_toml(text)?.to_puzzle()
    }
}

impl<'de> Deserialize<'de> for Scenario {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Ok(read(&Node::deserialize(deserializer)?, None).map_err(serde::de::Error::custom)?.0)
    }
}

/// The scenario, and warnings of what may not mean what its writer thinks. `boat` wins over the file's.
pub(crate) fn read(tree: &Node, boat: Option<usize>) -> Result<(Scenario, Vec<String>)> {
    let root = Field { key: "puzzle", node: tree };
    if let Some(format) = root.entries()?.into_iter().find(|entry| entry.key.eq_ignore_ascii_case("format"))
        && format.word().ok() != Some("1")
    {
        let format = format.word().map(quoted).unwrap_or_default();
        refuse!("unknown puzzle format {format}: this release reads format 1, so upgrade");
    }
    let fields = root.fields(PUZZLE_KEYS)?;
    let Some(people) = fields.get("people") else {
        refuse!("the puzzle has no people; add a line such as people = [\"Ann\", \"Bob\"] at the top");
    };
    let mut people = People::read(people)?;
    let groups = fields.get("groups").map_or(Ok(Vec::new()), Field::entries)?;
    let listed =
        groups.len() + ["rule", "forbid", "allow"].map(|key| fields.items(key).len()).iter().sum::<usize>();
    if listed * people.everyone.0.len() > MAX_CELLS {
        past_limit!(
            "{listed} groups, rules and sets times the names is past the limit of 40 million; use fewer"
        );
    }
    groups.into_iter().try_for_each(|group| people.define_group(group))?;
    let rules = Rules::new(rules::read_rules(&fields, &mut people)?);
    let allow = rules::read_sets(&fields, "allow", &mut people)?;
    let times = fields.get("times").map(|times| people.amounts(times, "time")).transpose()?;
    let start_far = read_start(&fields, &people)?;
    let title = fields.get("title").map(|title| title.string().map(String::from)).transpose()?;
    let island = fields.get("island").map(read_island).transpose()?;
    let Goal { near: goal_near, far: goal_far, boat: goal_boat } = read_goal(&fields, &people, island)?;
    let presentation = Box::new(presentation::read(&fields, &people)?);
    let seats = boat.or(fields.get("boat").map(Field::whole_number).transpose()?);

    let People { names, members, everyone, mut warnings } = people;
    let boat = usize::MAX;
    let scenario = Scenario {
        title,
        names,
        members,
        everyone,
        boat,
        rules,
        allow,
        start_far,
        goal_near,
        goal_far,
        goal_boat,
        times,
        island,
        presentation,
    };
    let borne = usable_seats(&scenario) as usize;
    if let Some(load) = fields.get("load").filter(|_| seats.is_none() && borne > DEFAULT_BOAT) {
        warnings.push(load.located(format!(
            "`load` is given without `boat`, so the boat keeps {DEFAULT_BOAT} seats though it bears {borne} people; \
             add `boat = {borne}` to let the load decide, or `boat = {DEFAULT_BOAT}`"
        )));
    }
    require_pins_allowed(&scenario)?;
    Ok((scenario.with_boat(seats.unwrap_or(DEFAULT_BOAT))?, warnings))
}

fn require_pins_allowed(scenario: &Scenario) -> Result<()> {
    let is_forbidden = |bank: &Company| scenario.rules.broken_on_land(bank).is_some();
    match scenario
        .allow
        .iter()
        .find(|side| is_forbidden(side) || is_forbidden(&scenario.everyone.without(side)))
    {
        Some(side) => {
            refuse!(
                "{{{}}} is pinned as allowed, but a rule forbids it; drop the pin or the rule",
                scenario.list(side)
            )
        }
        None => Ok(()),
    }
}

fn read_island(field: Field) -> Result<Island> {
    match field.string().unwrap_or_default().trim().to_lowercase().as_str() {
        "optional" => Ok(Island::Optional),
        "compulsory" => Ok(Island::Compulsory),
        _ => {
            Err(field
                .error("`island` must be \"optional\", or \"compulsory\" if no trip goes from bank to bank"))
        }
    }
}

/// Who is under `near` and under `far`. Nobody may be under both.
fn read_banks(section: Field, banks: &Fields, people: &People) -> Result<[Option<Company>; 2]> {
    let [near, far] =
        ["near", "far"].map(|bank| banks.get(bank).map(|field| people.company(field)).transpose());
    let (near, far) = (near?, far?);
    if let (Some(near), Some(far)) = (&near, &far)
        && let Some((kind, _)) = far.without(&people.everyone.without(near)).present().next()
    {
        return Err(section.error(format!("{} cannot be on both banks; keep one", people.names.all()[kind])));
    }
    Ok([near, far])
}

fn read_start(fields: &Fields, people: &People) -> Result<Company> {
    let nobody = Company::nobody(people.everyone.0.len());
    let Some(section) = fields.get("start") else { return Ok(nobody) };
    match read_banks(section, &section.fields(&["near", "far"])?, people)? {
        [Some(near), None] if near != people.everyone => {
            Err(section.error("[start] does not say where the others begin; list them under `far`"))
        }
        [_, far] => Ok(far.unwrap_or(nobody)),
    }
}

struct Goal {
    near: Company,
    far: Company,
    boat: Option<Place>,
}

/// A goal that speaks of the boat alone keeps the usual one for the people: that everyone crosses.
fn read_goal(fields: &Fields, people: &People, island: Option<Island>) -> Result<Goal> {
    let nobody = || Company::nobody(people.everyone.0.len());
    let everyone_crosses = |boat| Goal { near: nobody(), far: people.everyone.clone(), boat };
    let Some(section) = fields.get("goal") else { return Ok(everyone_crosses(None)) };
    let keys = section.fields(&["near", "far", "boat"])?;
    let boat = keys.get("boat").map(|boat| read_boats_place(boat, island)).transpose()?;
    let banks = read_banks(section, &keys, people)?;
    if banks == [None, None] && boat.is_some() {
        return Ok(everyone_crosses(boat));
    }
    let [near, far] = banks.map(|bank| bank.unwrap_or_else(nobody));
    if near.is_empty() && far.is_empty() {
        return Err(section.error("[goal] names nobody; list people under `far` or `near`, or leave it out"));
    }
    Ok(Goal { near, far, boat })
}

fn read_boats_place(field: Field, island: Option<Island>) -> Result<Place> {
    match field.string().unwrap_or_default().trim().to_lowercase().as_str() {
        "near" | "near bank" => Ok(Place::Near),
        "far" | "far bank" => Ok(Place::Far),
        "island" if island.is_some() => Ok(Place::Island),
        "island" => Err(field.error("the boat is to end at an island, but there is none; add `island = \"optional\"` at the top")),
        _ => Err(field.error(
            "under [goal], `boat` is where the boat ends: \"near\", \"far\" or \"island\" (its seats go above the first [section])",
        )),
    }
}
