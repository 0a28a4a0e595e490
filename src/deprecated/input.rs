//! The two types that [`Puzzle`] replaces.

use crate::jobs::puzzle::Splits;
use crate::jobs::scenario::{BatchLine, PlanChecker};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Instance, River, Score};
use crate::rules::scenario::Scenario;
use crate::{Certificate, Control, Error, Puzzle, Result};

#[deprecated = "use `Puzzle`"]
#[derive(Clone, Debug)]
pub struct Input {
    splits: Splits,
    warnings: Vec<String>,
}

impl Input {
    fn of(puzzle: &Puzzle) -> Result<Self> {
        Ok(Self { splits: puzzle.splits()?, warnings: puzzle.warnings().to_vec() })
    }

    pub fn new(instance: Instance, boat: usize) -> Result<Self> {
        Self::of(&Puzzle::of_instance(instance, boat)?)
    }

    pub fn read(argument: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        Self::of(&Puzzle::read(argument, people, boat)?)
    }

    pub fn parse(text: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        Self::of(&Puzzle::parse(text, people, boat)?)
    }

    pub fn river(&self) -> &River {
        &self.splits.river
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn to_puzzle(&self) -> Result<SplitRules> {
        self.splits.all_rules()
    }

    pub fn puzzle(&self) -> Option<&SplitRules> {
        self.splits.rules.as_ref()
    }

    pub fn certify(&self) -> Certificate {
        Certificate::with_puzzle(self.river(), self.puzzle())
    }

    pub fn score(&self, control: &Control) -> Result<(Certificate, Score)> {
        self.splits.score(control)
    }
}

impl TryFrom<SplitRules> for Input {
    type Error = Error;

    fn try_from(rules: SplitRules) -> Result<Self> {
        Self::of(&rules.try_into()?)
    }
}

#[deprecated = "use `Puzzle`"]
#[derive(Clone, Debug)]
pub enum AnyInput {
    Splits(Box<Input>),
    General { scenario: Box<Scenario>, warnings: Vec<String> },
}

impl AnyInput {
    fn of(puzzle: &Puzzle) -> Result<Self> {
        match Input::of(puzzle) {
            Ok(input) => Ok(input.into()),
            Err(_) => Ok(Self::General {
                scenario: Box::new(puzzle.scenario()?),
                warnings: puzzle.warnings().to_vec(),
            }),
        }
    }

    fn to_one_type(&self) -> Puzzle {
        let puzzle = match self {
            Self::Splits(input) => Puzzle::from(input.splits.clone()),
            Self::General { scenario, .. } => Scenario::clone(scenario).into(),
        };
        puzzle.warning_of(self.warnings().to_vec())
    }

    pub fn read(argument: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        Self::of(&Puzzle::read(argument, people, boat)?)
    }

    pub fn parse(text: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        Self::of(&Puzzle::parse(text, people, boat)?)
    }

    pub fn warnings(&self) -> &[String] {
        match self {
            Self::Splits(input) => &input.warnings,
            Self::General { warnings, .. } => warnings,
        }
    }

    pub fn into_input(self) -> Result<Input> {
        Input::of(&self.to_one_type())
    }

    pub fn to_scenario(&self) -> Result<Scenario> {
        self.to_one_type().scenario()
    }
}

impl From<Input> for AnyInput {
    fn from(input: Input) -> Self {
        Self::Splits(Box::new(input))
    }
}

impl TryFrom<Scenario> for AnyInput {
    type Error = Error;

    fn try_from(scenario: Scenario) -> Result<Self> {
        Self::of(&scenario.into())
    }
}

impl BatchLine<'_> {
    #[doc(hidden)]
    #[deprecated = "use `BatchLine::puzzle`"]
    pub fn input(&self, people: Option<usize>, boat: Option<usize>) -> Result<AnyInput> {
        AnyInput::of(&self.puzzle(people, boat)?)
    }
}

impl PlanChecker {
    #[doc(hidden)]
    #[deprecated = "use `PlanChecker::for_puzzle`"]
    pub fn for_input(input: &AnyInput, control: &Control) -> Result<Self> {
        Self::for_puzzle(&input.to_one_type(), control)
    }
}
