//! The English words that the reader knows, by the roles that they play.
//!
//! A word that is not here is never passed over inside a trip's clause, or beside the name of someone who stays.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    // In a clause.
    Joiner,
    Article,
    Filler,
    /// May stand before the crew, as in "Second trip:".
    Caption,
    /// A verb whose subject travels.
    Go,
    /// A verb whose subject travels with its object.
    Carry,
    /// A verb whose subject may stay behind.
    Send,
    With,
    Back,
    Over,
    Preposition,
    /// The boat, and what it crosses.
    Gear,
    Nobody,
    Count,
    // In the name of a place, or in a time.
    Near,
    Far,
    Island,
    /// "Other" in "the other side".
    Opposite,
    /// Describes a bank without saying which, as "east" does.
    Compass,
    Bank,
    Unit,
    // In a remark.
    /// May begin a remark with no mark before it.
    Link,
    /// Begins a new phrase.
    Conjunction,
    Be,
    Stay,
    /// About time or speed.
    Pace,
    Safe,
    /// What the rules guard against.
    Danger,
    Arrive,
    /// A verb whose object is where the boat lands.
    Meet,
    /// A verb whose object is about to be carried.
    Fetch,
    Give,
    Modal,
    /// Makes its sentence a supposition.
    Supposing,
    Negation,
    /// May withdraw or change what was said.
    SecondThought,
    /// May add a trip or a passenger.
    More,
    /// Stands for the crew, or for some of it.
    Pronoun,
    /// Stands for people who may be outside the crew.
    Others,
    /// Describes the crew without naming it, as in "the pair".
    Party,
    /// Has no bearing on who moves.
    Plain,
    // Around a plan.
    /// Marks a line as a title.
    Title,
    /// Withdraws a plan that it follows or introduces.
    Retraction,
    /// Introduces a plan that may not be the answer.
    Tentative,
    /// Introduces the answer.
    Answer,
    /// Introduces a comment on a plan.
    Comment,
    /// Changes a step that is named beside it.
    Edit,
}

use Role::*;

const WORDS: &[(Role, &str)] = &[
    (Joiner, "and plus"),
    (Article, "the a an his her their its person persons"),
    (Filler, "then now next first finally lastly last again alone both together only just solo safely"),
    (Filler, "slowly quickly once himself herself itself themselves will handed straight initially"),
    (Caption, "trip crossing move step action crew who passengers people journey answer plan solution my"),
    (Caption, "first second third fourth fifth sixth seventh eighth ninth tenth final last initial have let"),
    (Go, "go goes going went come comes coming came cross crosses crossing crossed row rows rowing rowed"),
    (Go, "sail sails sailing sailed walk walks walking walked travel travels travelling traveling"),
    (Go, "travelled traveled head heads heading headed run runs ran paddle paddles paddling paddled"),
    (Go, "ride rides riding rode drive drives driving drove move moves moving moved hurry hurries"),
    (Go, "return returns returning returned"),
    (Carry, "take takes taking took taken bring brings bringing brought carry carries carrying carried"),
    (Carry, "ferry ferries ferrying ferried escort escorts escorting escorted transport transports"),
    (Carry, "transporting transported row rows rowed move moves moved drive drives drove walks sails"),
    (Carry, "accompany accompanies accompanying return returns returned"),
    (Send, "send sends sending sent"),
    (With, "with"),
    (Back, "back return returns returning returned backward backwards home"),
    (Over, "over across forward forwards onward onwards"),
    (Preposition, "to from in on at by toward towards onto"),
    (Gear, "boat raft canoe ferry torch flashlight lantern lamp light river bridge water"),
    (Nobody, "nobody none nothing empty"),
    (Count, "one two three four five six seven eight nine ten eleven twelve"),
    (Near, "near left start starting original initial origin home beginning"),
    (Far, "far right destination goal end finish target"),
    (Island, "island isle"),
    (Opposite, "other opposite"),
    (Compass, "east west north south eastern western northern southern this that same first second safe"),
    (Bank, "bank side shore riverbank point end"),
    (Unit, "min mins minute minutes sec secs second seconds hour hours hr hrs"),
    (Link, "and but so since because as while which in at for to taking takes leaving carrying bringing"),
    (Link, "holding using total time"),
    (Conjunction, "and but so since because as while whereas which although though when or"),
    (Be, "is are was were be being been has have had 's contains holds ends stands stand"),
    (Stay, "stay stays staying stayed remain remains remaining remained wait waits waiting behind leave"),
    (Stay, "leaves leaving drop drops dropping dropped"),
    (Pace, "time times pace speed speeds slow slower slowest fast faster fastest quick quicker quickest"),
    (Pace, "total elapsed cumulative max maximum cost costs duration long longer longest clock advantage"),
    (Pace, "limited determined dictated"),
    (Pace, "min mins minute minutes sec secs seconds hour hours"),
    (Safe, "safe fine ok okay valid legal supervised"),
    (Danger, "eat eats eaten eating harm harmed outnumber outnumbers outnumbered unattended conflict danger"),
    (Arrive, "arrive arrives arrived arriving reach reaches reached reaching made land lands landed"),
    (Meet, "join joins joining rejoin rejoins rejoining meet meets meeting reunite reunites reuniting"),
    (Fetch, "pick picks picking picked fetch fetches fetched retrieve retrieves collect collects"),
    (Give, "give gives giving gave hand hands handing pass passes passing"),
    (Modal, "can could will would must should may might need needs able allowing allows ready"),
    (Supposing, "if would could suppose supposing otherwise assuming"),
    (Negation, "not no never cannot neither nor without nope dont doesnt cant wont"),
    (
        SecondThought,
        "instead oops actually wrong mistake scratch skip skips skipped ignore cancel cancelled undo",
    ),
    (
        SecondThought,
        "canceled optional optionally maybe perhaps possibly alternatively if unless rather except",
    ),
    (
        SecondThought,
        "illegal invalid fail fails failed unnecessary omit omitted swap swaps swapped replace replaces",
    ),
    (
        SecondThought,
        "replaced switch switches exchange exchanges correction corrected sorry typo mean meant minus",
    ),
    (
        SecondThought,
        "hmm either delete deleted remove removed disregard void redundant refuses separately strike",
    ),
    (
        SecondThought,
        "incorrect revised edit excluding impossible hypothetical hypothetically rejected forget",
    ),
    (SecondThought, "draft strikethrough struck joke pretend sic"),
    (More, "twice thrice repeat repeats repeated repeating forth etc round ways likewise versa too also"),
    (More, "follow follows followed aboard board boards boarding along alongside accompanied"),
    (More, "joined via"),
    (More, "recross recrosses retrace retraces reverse reverses swim swims passenger cargo load loads"),
    (More, "ditto well including company tow"),
    (Pronoun, "he she they him her them"),
    (Others, "others rest another everyone everybody else someone somebody all remaining everything other"),
    (Party, "pair people person persons both ones who we group duo individuals walkers walker"),
    (Plain, "still already currently current of there here than state status location position positions"),
    (Plain, "after result this that it these those off also successfully either where available by"),
    (Plain, "done success complete completed finished solved total 's each"),
    (Plain, "even however thus therefore hence meanwhile overall great perfect yet"),
    (Plain, "way direction up so new old present located situation summary note running"),
    (Title, "plan solution answer trips trip river crossing crossings puzzle steps moves sequence crews"),
    (Title, "crew done end solved finished complete success total result title name worksheet homework"),
    (Retraction, "oops wrong mistake mistaken incorrect correction corrected redo retry reconsider rethink"),
    (Retraction, "revise revised disregard ignore discard discarded nevermind typo sorry apologies flawed"),
    (Retraction, "invalid illegal fails failed scratch withdraw retract erratum breaks violates"),
    (Tentative, "attempt try idea draft naive tempting guess"),
    (Answer, "answer final correct corrected revised better improved shorter alternative alternatively"),
    (Answer, "option version instead"),
    (Comment, "why because key insight insights explanation strategy reason reasoning note notes logic"),
    (Comment, "observation observations principle principles trick"),
    (Edit, "should swap replace change instead skip omit remove add insert repeat delete exchange reverse"),
    (Edit, "switch drop meant unnecessary also out"),
];

/// The roles of one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roles(u64);

impl Roles {
    pub const NONE: Self = Self(0);
    /// The roles that decide how a clause is read. A name that plays one of them can be read in two ways.
    pub const IN_A_CLAUSE: Self = Self::of(&[
        Joiner,
        Article,
        Filler,
        Go,
        Carry,
        Send,
        With,
        Back,
        Over,
        Preposition,
        Gear,
        Nobody,
        Count,
        Near,
        Far,
        Island,
        Negation,
    ]);

    #[inline]
    pub const fn of(roles: &[Role]) -> Self {
        let (mut bits, mut rest) = (0, roles);
        while let [first, after @ ..] = rest {
            (bits, rest) = (bits | 1 << *first as u32, after);
        }
        Self(bits)
    }

    pub fn has(self, role: Role) -> bool {
        self.0 >> role as u32 & 1 == 1
    }

    pub fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl FromIterator<Roles> for Roles {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        Self(all.into_iter().fold(0, |union, roles| union | roles.0))
    }
}

/// No word of the lexicon is longer.
const LONGEST: usize = 16;

static LEXICON: LazyLock<FxHashMap<&[u8], Roles>> = LazyLock::new(|| {
    let mut lexicon = FxHashMap::<_, Roles>::default();
    for &(role, words) in WORDS {
        for word in words.split(' ') {
            lexicon.entry(word.as_bytes()).or_default().0 |= Roles::of(&[role]).0;
        }
    }
    lexicon
});

/// The roles of `word`, in any case.
pub fn roles(word: &str) -> Roles {
    let mut buffer = [0; LONGEST];
    let Some(lower) = buffer.get_mut(..word.len()) else { return Roles::NONE };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    LEXICON.get(&*lower).copied().unwrap_or_default()
}

/// The number that a word such as "two" stands for.
pub fn count(word: &str) -> Option<u32> {
    let (_, counts) = WORDS.iter().find(|(role, _)| *role == Count)?;
    (1..).zip(counts.split(' ')).find(|(_, count)| count.eq_ignore_ascii_case(word)).map(|(number, _)| number)
}
