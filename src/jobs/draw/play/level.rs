//! One puzzle as the page is given it: its words, its cast and its tables.

use std::collections::BTreeMap;

use serde::Serialize;

use super::tables::Tables;
use crate::base::digest;
use crate::base::error::past_limit;
use crate::jobs::draw::colours::colours;
use crate::jobs::draw::subject::title;
use crate::rules::scenario::rule::Form;
use crate::rules::scenario::{Amount, Company, Cost, Place, Scenario};
use crate::text::labels::labels;
use crate::text::wording::{SEATS_RULE, Wording};
use crate::{Control, Result};

const MAX_NAMES: usize = 50;
const MAX_RULES: usize = 10_000;
/// The most letters of a label that a character's disc holds.
const FACE_LETTERS: usize = 4;

#[derive(Serialize)]
pub(super) struct Level {
    /// The name under which the browser keeps the game.
    id: String,
    pub title: String,
    story: String,
    task: String,
    /// What a best plan takes, if the page tells.
    pub challenge: String,
    /// Rule 1 comes first.
    rules: Vec<String>,
    rules_note: String,
    kinds: Vec<Kind>,
    boat: Boat,
    places: Vec<Land>,
    start: Start,
    timed: bool,
    time_unit: Option<TimeUnit>,
    #[serde(flatten)]
    tables: Tables,
}

#[derive(Serialize)]
struct Kind {
    name: String,
    count: u32,
    /// An emoji, or a short label.
    face: String,
    colour: &'static str,
    badges: Vec<Badge>,
}

/// A reminder on a character of what the rules say of them.
#[derive(Serialize)]
struct Badge {
    mark: String,
    meaning: String,
}

#[derive(Serialize)]
struct Boat {
    name: String,
    face: String,
    craft: Craft,
    seats: usize,
    /// The number of the rule that a full or an empty boat meets.
    rule: usize,
}

/// How the boat is drawn.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Craft {
    Boat,
    Raft,
    Light,
}

/// A place, as in "far bank", "the far bank" and "on the far bank", and where the boat may go from it.
#[derive(Serialize)]
struct Land {
    place: Place,
    name: String,
    the: String,
    at: String,
    passages: &'static [Place],
}

#[derive(Serialize)]
struct Start {
    at: BTreeMap<Place, Company>,
    boat: Place,
}

/// As in "1 minute" and "minutes".
#[derive(Serialize)]
struct TimeUnit {
    one: String,
    many: String,
}

impl Level {
    pub fn of(scenario: &Scenario, control: &Control) -> Result<Self> {
        let (names, rules) = (scenario.kinds().len(), scenario.rules.all().len());
        if names > MAX_NAMES {
            past_limit!(
                "{names} names is past the limit of {MAX_NAMES} for a page to play; make more of the people one kind"
            );
        }
        if rules > MAX_RULES {
            past_limit!(
                "{rules} rules or forbidden splits is past the limit of {MAX_RULES} for a page to play; draw the \
                 crossing instead"
            );
        }
        let (wording, start) = (scenario.wording(), scenario.start());
        let tables = Tables::of(scenario, &wording, control)?;
        let land = |&place: &Place| Land {
            place,
            name: wording.place(place).into(),
            the: wording.the_place(place),
            at: wording.at(place),
            passages: scenario.passages(place),
        };
        let time_unit =
            |many: &str| TimeUnit { one: wording.time(Amount::from_units(1, 0)), many: many.into() };
        Ok(Self {
            id: digest::of_text(
                &serde_json::to_string(&scenario.without_presentation()).expect("a scenario is JSON"),
            ),
            title: title(scenario),
            story: scenario.story().unwrap_or_default().into(),
            task: wording.setting().join(" "),
            challenge: tables
                .best
                .map_or(String::new(), |best| format!("It can be done in {}.", wording.cost(best))),
            rules: wording.rules(),
            rules_note: wording.rules_note().unwrap_or_default(),
            kinds: kinds(scenario, &wording),
            boat: boat(scenario, &wording),
            places: scenario.places().iter().map(land).collect(),
            start: Start {
                at: Place::ALL.map(|place| (place, start.at(place).clone())).into(),
                boat: start.boat(),
            },
            timed: scenario.is_timed(),
            time_unit: wording.time_unit().map(time_unit),
            tables,
        })
    }

    /// The cost of a best plan, or `None` if there is no crossing.
    pub fn best(&self) -> Option<Cost> {
        self.tables.best
    }
}

fn kinds(scenario: &Scenario, wording: &Wording) -> Vec<Kind> {
    let (labels, colours) = (labels(scenario), colours(scenario));
    let kind = |(kind, name): (usize, &String)| Kind {
        name: name.clone(),
        count: scenario.everyone().counts()[kind],
        face: scenario
            .emoji(kind)
            .map_or_else(|| labels[kind].chars().take(FACE_LETTERS).collect(), Into::into),
        colour: colours[kind],
        badges: badges(scenario, wording, kind),
    };
    scenario.kinds().iter().enumerate().map(kind).collect()
}

fn badges(scenario: &Scenario, wording: &Wording, kind: usize) -> Vec<Badge> {
    let of_rule = |form: &Form| match form {
        Form::Rowers(rowers) if rowers.iter().any(|rower| rower == kind) => {
            Some(match wording.has_own_boat() {
                true => {
                    Badge { mark: "leads".into(), meaning: format!("can take {} across", wording.the_boat()) }
                }
                false => Badge { mark: "rows".into(), meaning: "can row".into() },
            })
        }
        Form::Load { weights, .. } => Some(Badge {
            mark: format!("⚖ {}", weights[kind]),
            meaning: format!("weighs {}", weights[kind]),
        }),
        _ => None,
    };
    let of_time = |times: &Vec<Amount>| Badge {
        mark: format!("⏱ {}", times[kind]),
        meaning: format!("takes {}", wording.time(times[kind])),
    };
    let of_rules = scenario.rules.all().iter().filter_map(|rule| of_rule(&rule.form));
    of_rules.chain(scenario.times.as_ref().map(of_time)).collect()
}

fn boat(scenario: &Scenario, wording: &Wording) -> Boat {
    let name = wording.boat();
    let craft = if wording.is_boat_a_light() {
        Craft::Light
    } else if name.to_lowercase().ends_with("boat") {
        Craft::Boat
    } else {
        Craft::Raft
    };
    let face = scenario.boat_emoji().unwrap_or_default().into();
    Boat { name: name.into(), face, craft, seats: scenario.boat(), rule: SEATS_RULE }
}
