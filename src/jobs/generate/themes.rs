//! The casts and stories of generated puzzles.

use std::str::FromStr;

use itertools::Itertools;
use serde::Serialize;

use crate::Error;
use crate::base::error::quoted;
use crate::rules::design::MAX_PEOPLE;

/// A story, and the characters that a cast is drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    /// A village on its way to market.
    Market,
    /// A circus on the road.
    Circus,
    /// A royal household.
    Castle,
    /// A wedding party.
    Wedding,
}

/// A name and an emoji.
pub(super) type Character = (&'static str, &'static str);

/// A theme's story, and its characters by what they can do.
pub(super) struct Troupe {
    pub title: &'static str,
    pub story: &'static str,
    /// They can row and guard. There are enough for a puzzle in which everyone rows.
    pub humans: [Character; MAX_PEOPLE],
    /// They can guard, but not row.
    pub guard_animals: &'static [Character],
    /// They can neither guard nor row.
    pub passengers: &'static [Character],
    /// Nor can these, and two of them never need keeping apart.
    pub things: &'static [Character],
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Market, Self::Circus, Self::Castle, Self::Wedding];

    /// Its name, which it is parsed from.
    pub fn name(self) -> &'static str {
        match self {
            Self::Market => "market",
            Self::Circus => "circus",
            Self::Castle => "castle",
            Self::Wedding => "wedding",
        }
    }

    pub(super) fn troupe(self) -> &'static Troupe {
        match self {
            Self::Market => &MARKET,
            Self::Circus => &CIRCUS,
            Self::Castle => &CASTLE,
            Self::Wedding => &WEDDING,
        }
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let theme = Self::ALL.iter().find(|theme| theme.name().eq_ignore_ascii_case(name.trim()));
        theme.copied().ok_or_else(|| {
            let known = Self::ALL.iter().map(|theme| theme.name()).join(", ");
            Error::Input(format!("there is no theme called {}; use one of {known}", quoted(name)))
        })
    }
}

const MARKET: Troupe = Troupe {
    title: "Market day",
    story: "It is market day, and the flood has carried off the bridge. Some of the party quarrel, some bite, and \
            some would eat whatever they are left with.",
    humans: [
        ("Farmer", "🚜"),
        ("Miller", "🌾"),
        ("Baker", "🥖"),
        ("Shepherd", "🐑"),
        ("Blacksmith", "🔨"),
        ("Beekeeper", "🐝"),
        ("Milkmaid", "🥛"),
        ("Weaver", "🧶"),
        ("Potter", "🏺"),
        ("Cobbler", "👞"),
        ("Pedlar", "🧺"),
        ("Innkeeper", "🍺"),
    ],
    guard_animals: &[("Sheepdog", "🐕"), ("Goose", "🦢")],
    passengers: &[("Goat", "🐐"), ("Pig", "🐖"), ("Hen", "🐔"), ("Fox", "🦊"), ("Rabbit", "🐇")],
    things: &[("Cabbage", "🥬"), ("Cheese", "🧀"), ("Pie", "🥧")],
};

const CIRCUS: Troupe = Troupe {
    title: "The circus moves on",
    story: "The circus opens across the river tonight. After a long season on the road, tempers are short and \
            everyone is hungry.",
    humans: [
        ("Ringmaster", "🎩"),
        ("Clown", "🤡"),
        ("Acrobat", "🤸"),
        ("Juggler", "🤹"),
        ("Magician", "🔮"),
        ("Strongman", "💪"),
        ("Dancer", "💃"),
        ("Drummer", "🥁"),
        ("Trumpeter", "🎺"),
        ("Puppeteer", "🎭"),
        ("Unicyclist", "🚲"),
        ("Cashier", "🎫"),
    ],
    guard_animals: &[("Poodle", "🐩"), ("Bear", "🐻")],
    passengers: &[("Lion", "🦁"), ("Monkey", "🐒"), ("Parrot", "🦜"), ("Pony", "🐴"), ("Python", "🐍")],
    things: &[("Popcorn", "🍿"), ("Melon", "🍉"), ("Lollipop", "🍭")],
};

const CASTLE: Troupe = Troupe {
    title: "The court goes visiting",
    story: "The court is expected at a feast beyond the river. It is full of old grudges, and not everyone can be \
            trusted with the provisions.",
    humans: [
        ("Queen", "👑"),
        ("Prince", "🤴"),
        ("Knight", "🏇"),
        ("Jester", "🃏"),
        ("Wizard", "🧙"),
        ("Archer", "🏹"),
        ("Minstrel", "🎻"),
        ("Herald", "📯"),
        ("Scribe", "📜"),
        ("Duchess", "👸"),
        ("Steward", "🔑"),
        ("Squire", "🎽"),
    ],
    guard_animals: &[("Mastiff", "🐕"), ("Dragon", "🐉")],
    passengers: &[("Falcon", "🦅"), ("Peacock", "🦚"), ("Boar", "🐗"), ("Cat", "🐈"), ("Mouse", "🐁")],
    things: &[("Ham", "🍖"), ("Pudding", "🍮"), ("Honey", "🍯")],
};

const WEDDING: Troupe = Troupe {
    title: "After the wedding",
    story: "The vows are said, and the lunch is laid on the other bank. Not all the guests are on speaking terms, \
            and some cannot be left near anything sweet.",
    humans: [
        ("Bride", "👰"),
        ("Groom", "🤵"),
        ("Vicar", "⛪"),
        ("Aunt", "👒"),
        ("Uncle", "🧔"),
        ("Grandmother", "👵"),
        ("Cousin", "🧑"),
        ("Photographer", "📷"),
        ("Fiddler", "🎻"),
        ("Florist", "🌷"),
        ("Usher", "🎩"),
        ("Caterer", "🍴"),
    ],
    guard_animals: &[("Spaniel", "🐕")],
    passengers: &[("Kitten", "🐈"), ("Puppy", "🐶"), ("Pony", "🐴"), ("Parrot", "🦜"), ("Toddler", "👶")],
    things: &[("Cake", "🎂"), ("Trifle", "🍨"), ("Bouquet", "💐")],
};
