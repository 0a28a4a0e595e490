//! A lollipop that grows from its cycle towards "everyone", and can be taken back node by node.
//!
//! A node's *height* is its distance from the cycle's top edge, through allowed nodes. Invariant: each node of the
//! lollipop is as high as its layer says, and the top edge is the only one between allowed nodes of equal height.
//! Every odd closed walk then takes that edge, so reaching "everyone" at height d gives 2d + 1 trips.

use crate::engines::neighbours::Neighbours;
use crate::rules::river::Group;

/// Heights stay below the number of nodes, which is at most 2^16, since a path passes only some of them.
pub(super) type Height = u16;

const UNREACHED: Height = Height::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Forbidden,
    /// Forbidden, and beside a node of the lollipop.
    Beside,
    /// Forbidden for good: allowing it would break the invariant.
    Barred,
    /// Allowed only as the complement of a node of the lollipop.
    Complement,
    Lollipop,
}

#[derive(Clone, Copy)]
struct Cell {
    /// The height that the node has, or would have if it were allowed.
    height: Height,
    role: Role,
}

impl Cell {
    /// Which of its worths the complement of this node has.
    #[inline(always)]
    fn wear(self) -> usize {
        if self.role == Role::Barred { 2 } else { usize::from(self.height != UNREACHED) }
    }
}

/// What an unreached node is worth while its complement is unreached, once that is reached, and once it is barred.
pub(super) type Worth = [i32; 3];

/// A moment to which the board can be taken back.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    changes: usize,
    room: i64,
}

pub(super) struct Board<'a> {
    pub graph: &'a Neighbours<'a>,
    /// The worth of the unreached nodes, less that of an empty board.
    pub room: i64,
    cells: Vec<Cell>,
    worth: Vec<Worth>,
    /// Each cell that has changed, as it was.
    trail: Vec<(Group, Cell)>,
    /// Allowed nodes whose neighbours have yet to hear of their height.
    news: Vec<Group>,
}

impl<'a> Board<'a> {
    pub fn new(graph: &'a Neighbours<'a>, worth: Vec<Worth>) -> Self {
        let cells = vec![Cell { height: UNREACHED, role: Role::Forbidden }; graph.node_count()];
        Self { graph, room: 0, cells, worth, trail: Vec::new(), news: Vec::new() }
    }

    /// False only if the lollipop cannot take `node` at `height`.
    #[inline(always)]
    pub fn may_take(&self, node: Group, height: Height) -> bool {
        let cell = self.cells[node.index()];
        cell.height >= height
            && cell.role != Role::Barred
            && self.cells[self.graph.complement(node).index()].role != Role::Barred
    }

    /// Adds a node that it [may take](Self::may_take). If that breaks the invariant it returns false, and the
    /// board must be taken back.
    pub fn take(&mut self, node: Group, height: Height) -> bool {
        self.news.clear();
        self.set(node, Cell { height, role: Role::Lollipop });
        self.news.push(node);
        let complement = self.graph.complement(node);
        let cell = self.cells[complement.index()];
        if matches!(cell.role, Role::Forbidden | Role::Beside) {
            self.set(complement, Cell { role: Role::Complement, ..cell });
            self.news.extend((cell.height != UNREACHED).then_some(complement));
        }
        let mut told = 0;
        while let Some(&from) = self.news.get(told) {
            told += 1;
            let Cell { height, role } = self.cells[from.index()];
            if !self.graph.of(from).iter().all(|&next| self.arrive(next, height + 1, role == Role::Lollipop))
            {
                return false;
            }
        }
        true
    }

    /// A walk of length `height` comes to `node`. Returns whether the invariant can still hold.
    #[inline(always)]
    fn arrive(&mut self, node: Group, height: Height, from_lollipop: bool) -> bool {
        let known = self.cells[node.index()];
        let reached = known.height != UNREACHED;
        let odd_cycle = reached && (known.height ^ height) & 1 == 1;
        let shortcut = reached && from_lollipop && height > known.height + 2;
        let role = match known.role {
            Role::Barred => return true,
            Role::Lollipop if (height, known.height) == (1, 0) => return true,
            Role::Lollipop | Role::Complement if odd_cycle || shortcut => return false,
            _ if odd_cycle || shortcut => Role::Barred,
            _ if height >= known.height => return true,
            Role::Lollipop => return false,
            Role::Complement => {
                self.news.push(node);
                Role::Complement
            }
            Role::Beside if height + 2 < known.height => Role::Barred,
            Role::Forbidden if !from_lollipop => Role::Forbidden,
            Role::Forbidden | Role::Beside => Role::Beside,
        };
        self.set(node, Cell { height: height.min(known.height), role });
        true
    }

    #[inline(always)]
    fn set(&mut self, node: Group, cell: Cell) {
        let complement = self.graph.complement(node);
        let (before, other) = (self.cells[node.index()], self.cells[complement.index()]);
        self.trail.push((node, before));
        self.cells[node.index()] = cell;
        if before.height == UNREACHED && cell.height != UNREACHED {
            self.room -= i64::from(self.worth[node.index()][other.wear()]);
        }
        if other.height == UNREACHED {
            let worth = self.worth[complement.index()];
            self.room += i64::from(worth[cell.wear()] - worth[before.wear()]);
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { changes: self.trail.len(), room: self.room }
    }

    pub fn take_back(&mut self, mark: Mark) {
        for &(node, cell) in self.trail[mark.changes..].iter().rev() {
            self.cells[node.index()] = cell;
        }
        self.trail.truncate(mark.changes);
        self.room = mark.room;
    }
}
