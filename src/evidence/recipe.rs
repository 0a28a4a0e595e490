//! What a certificate records of how its instance was found. No check rests on it.

use serde::{Deserialize, Serialize};

/// How to find a certificate's instance again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub seed: u64,
    /// The hex of the warm start that the user gave.
    pub start: Option<String>,
    pub search: Option<SearchRecipe>,
    pub solver: Option<String>,
    /// Calls that the first ladder, which had no windows, had made to the solver when it found the instance.
    pub sat_calls: u64,
    /// Present if the ladder of windows found the instance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub windows: Option<WindowRecipe>,
    /// Present if the forbidden splits were then cut down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fewest: Option<FewestRecipe>,
    /// The [`platform`] on which it was found. The first releases did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platform: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SearchRecipe {
    pub strategy: String,
    pub work: u64,
    pub width: usize,
    pub memory: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WindowRecipe {
    /// The ladder's versioned name.
    pub ladder: String,
    pub step: String,
    pub widest: Option<usize>,
    /// The turns that it had taken when it found the instance.
    pub turns: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FewestRecipe {
    pub target: u32,
    /// How many times the solver shortened the list.
    pub rounds: u64,
}

/// The processor and the system that this program was built for, such as `x86_64-linux`.
pub(crate) fn platform() -> String {
    format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS)
}

impl Recipe {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            start: None,
            search: None,
            solver: None,
            sat_calls: 0,
            windows: None,
            fewest: None,
            platform: Some(platform()),
        }
    }
}
