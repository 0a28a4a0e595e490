//! The names under which ledgers record the pruned search.

/// A version of the pruning rules. The node counts in a ledger hold for one version only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pruning {
    /// `lollipop-1`.
    Lollipop1,
    /// `lollipop-2`: the same result from fewer nodes, by the rules on large nodes, bypasses and
    /// waiting complements.
    Lollipop2,
    /// `lollipop-3`: the same result from fewer nodes still, by sharing out the nodes among the large ones.
    Lollipop3,
}

impl Pruning {
    /// Every released version, oldest first.
    pub const ALL: &[Self] = &[Self::Lollipop1, Self::Lollipop2, Self::Lollipop3];

    /// The newest version.
    pub const NEWEST: Self = Self::Lollipop3;

    /// The version that a new enumeration uses. The sizes that `lollipop-2` settles within minutes keep it, so
    /// that their shards merge with those of earlier releases.
    pub fn for_size(people: usize, boat: usize) -> Self {
        if people <= 8 || people == 9 && boat >= 4 { Self::Lollipop2 } else { Self::NEWEST }
    }

    /// Its name in ledgers and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lollipop1 => "lollipop-1",
            Self::Lollipop2 => "lollipop-2",
            Self::Lollipop3 => "lollipop-3",
        }
    }
}
