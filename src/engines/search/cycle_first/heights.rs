//! A lollipop that grows from its cycle towards "everyone", and can backtrack node by node.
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
    #[inline(always)]
    fn is_reached(self) -> bool {
        self.height != UNREACHED
    }
}

/// What an unreached node adds to the room, by the state of its complement.
#[derive(Clone, Copy)]
pub(super) struct NodeValue([i32; 3]);

impl NodeValue {
    /// Once the complement is barred, the node is of no use and adds nothing.
    pub const fn new(complement_unreached: i32, complement_reached: i32) -> Self {
        Self([complement_unreached, complement_reached, 0])
    }

    /// A look-up, since a branch here could not be predicted.
    #[inline(always)]
    fn given(&self, complement: Cell) -> i32 {
        let state = if complement.role == Role::Barred { 2 } else { usize::from(complement.is_reached()) };
        self.0[state]
    }
}

/// A state to which the heights can backtrack.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    changes: usize,
    room: i64,
}

pub(super) struct Heights<'a> {
    pub graph: &'a Neighbours<'a>,
    /// The total value of the unreached nodes, less what it was with no lollipop.
    pub room: i64,
    cells: Vec<Cell>,
    values: Vec<NodeValue>,
    /// Each cell that has changed, as it was.
    trail: Vec<(Group, Cell)>,
    /// Allowed nodes whose new height has yet to be propagated to their neighbours.
    queue: Vec<Group>,
}

impl<'a> Heights<'a> {
    pub fn new(graph: &'a Neighbours<'a>, values: Vec<NodeValue>) -> Self {
        let cells = vec![Cell { height: UNREACHED, role: Role::Forbidden }; graph.node_count()];
        Self { graph, room: 0, cells, values, trail: Vec::new(), queue: Vec::new() }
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
    /// caller must backtrack.
    pub fn take(&mut self, node: Group, height: Height) -> bool {
        self.queue.clear();
        self.set(node, Cell { height, role: Role::Lollipop });
        self.queue.push(node);
        let complement = self.graph.complement(node);
        let cell = self.cells[complement.index()];
        if matches!(cell.role, Role::Forbidden | Role::Beside) {
            self.set(complement, Cell { role: Role::Complement, ..cell });
            if cell.is_reached() {
                self.queue.push(complement);
            }
        }
        let mut propagated = 0;
        while let Some(&from) = self.queue.get(propagated) {
            propagated += 1;
            let Cell { height, role } = self.cells[from.index()];
            for &next in self.graph.of(from) {
                if !self.arrive(next, height + 1, role == Role::Lollipop) {
                    return false;
                }
            }
        }
        true
    }

    /// A walk of length `height` comes to `node`. Returns whether the invariant can still hold.
    #[inline(always)]
    fn arrive(&mut self, node: Group, height: Height, from_lollipop: bool) -> bool {
        let known = self.cells[node.index()];
        // Walks of both parities would close a second odd cycle.
        let odd_cycle = known.is_reached() && known.height % 2 != height % 2;
        // Through `node`, the lollipop's node that this walk comes from would be lower than it is.
        let shortcut = known.is_reached() && from_lollipop && height > known.height + 2;
        let role = match known.role {
            Role::Barred => return true,
            // The top edge itself.
            Role::Lollipop if (height, known.height) == (1, 0) => return true,
            Role::Lollipop | Role::Complement if odd_cycle || shortcut => return false,
            _ if odd_cycle || shortcut => Role::Barred,
            _ if height >= known.height => return true,
            Role::Lollipop => return false,
            Role::Complement => {
                self.queue.push(node);
                Role::Complement
            }
            // It would now be a shortcut to the node of the lollipop that it is beside.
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
        if !before.is_reached() && cell.is_reached() {
            self.room -= i64::from(self.values[node.index()].given(other));
        }
        if !other.is_reached() {
            let value = &self.values[complement.index()];
            self.room += i64::from(value.given(cell) - value.given(before));
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { changes: self.trail.len(), room: self.room }
    }

    pub fn backtrack(&mut self, checkpoint: Checkpoint) {
        for &(node, cell) in self.trail[checkpoint.changes..].iter().rev() {
            self.cells[node.index()] = cell;
        }
        self.trail.truncate(checkpoint.changes);
        self.room = checkpoint.room;
    }
}
