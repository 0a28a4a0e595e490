//! One run of the beam, on one thread.
//!
//! The stems of a run make a tree, and share one board, which walks from each stem to the next by way of their
//! last common node. So a stem takes 8 bytes a layer, whatever the number of people.

use super::board::{Board, Height, Mark};
use super::lollipop::Lollipop;
use super::taste::Taste;
use crate::engines::neighbours::Neighbours;
use crate::rules::river::Group;

/// Beside the best of all, a layer keeps this share of the width for each size of head. Stems that move on to
/// other sizes lose room at first, but only they can reach "everyone".
const SHARE_A_SIZE: usize = 10;

/// The most children of one stem that compete, which bounds the memory with a large boat.
const MOST_CHILDREN: usize = 16;

/// Trying a child takes a step of work, and one more for this many neighbours.
const NEIGHBOURS_A_STEP: usize = 32;

/// A stem, as its head and the place of the rest in the layer before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    parent: u32,
    head: Group,
}

/// Rank, least being best; a hash that stems with the same future share; the stem.
type Child = (i64, u64, Link);

/// A stem that ends at "everyone", and the work that the run had done by the end of its layer.
struct Ending {
    work: u64,
    layer: usize,
    link: Link,
}

pub(super) struct Plan {
    pub start: Lollipop,
    pub taste: Taste,
    pub width: usize,
}

pub(super) struct Run {
    pub plan: Plan,
    pub work: u64,
    /// Whether it went on until no stem was left.
    pub whole: bool,
    layers: Vec<Vec<Link>>,
    /// The shortest first.
    endings: Vec<Ending>,
}

impl Run {
    /// The most bytes that a run takes for each unit of width: a path passes at most an eighth of a large graph.
    pub fn bytes_a_width(graph: &Neighbours) -> usize {
        let stems = 2 + graph.people() / SHARE_A_SIZE;
        stems * (size_of::<Link>() * graph.node_count() / 8 + size_of::<Child>() * MOST_CHILDREN)
    }

    /// Grows the plan's start until no stem is left, or `enough` says so of the work done. It drops the layer then.
    pub fn new(plan: Plan, graph: &Neighbours, enough: impl Fn(u64) -> bool) -> Self {
        let mut board = Board::new(graph, plan.taste.worths());
        let root = plan.start.lay(&mut board).then_some(Link { parent: 0, head: plan.start.head() });
        let work = 1 + graph.node_count() as u64 / 32 + u64::from(plan.start.height());
        let mut run =
            Self { plan, work, whole: false, layers: vec![Vec::from_iter(root)], endings: Vec::new() };
        let mut on_board = vec![(0, board.mark())];
        while !run.whole && run.add_layer(&mut board, &mut on_board, &enough).is_some() {
            run.whole = run.layers[run.layers.len() - 1].is_empty();
        }
        run
    }

    fn add_layer(
        &mut self,
        board: &mut Board,
        on_board: &mut Vec<(u32, Mark)>,
        enough: &impl Fn(u64) -> bool,
    ) -> Option<()> {
        let (graph, layer) = (board.graph, self.layers.len());
        let height = self.plan.start.height() + layer as Height;
        let (mut children, mut ending, mut work, mut next_poll) = (Vec::<Child>::new(), None, self.work, 0);
        for (parent, stem) in (0..).zip(&self.layers[layer - 1]) {
            self.walk_to(layer - 1, parent, board, on_board);
            let (mark, elders) = (board.mark(), children.len());
            for &head in graph.of(stem.head) {
                if !board.may_take(head, height) {
                    continue;
                }
                if work >= next_poll {
                    next_poll = (!enough(work)).then_some(work + 1000)?;
                }
                let (link, onward) = (Link { parent, head }, graph.of(head));
                work += 1 + (onward.len() / NEIGHBOURS_A_STEP) as u64;
                if board.take(head, height) {
                    let ways_on = onward.iter().filter(|&&next| board.may_take(next, height + 1)).count();
                    if head == graph.everyone() {
                        ending = Some(link);
                    } else if ways_on > 0 {
                        let (rank, key) = self.plan.taste.rank(board.room, head, ways_on);
                        children.push((rank, key, link));
                    }
                }
                board.take_back(mark);
            }
            if children.len() > elders + MOST_CHILDREN {
                children[elders..].sort_unstable();
                children.truncate(elders + MOST_CHILDREN);
            }
        }
        self.work = work;
        self.endings.extend(ending.map(|link| Ending { work, layer, link }));
        self.layers.push(best_of(children, self.plan.width));
        Some(())
    }

    /// Makes the board hold one stem. `on_board` has, for each layer, the place of the stem that it holds.
    fn walk_to(&self, layer: usize, place: u32, board: &mut Board, on_board: &mut Vec<(u32, Mark)>) {
        if let Some(&(_, mark)) = on_board.get(layer).filter(|held| held.0 == place) {
            on_board.truncate(layer + 1);
            return board.take_back(mark);
        }
        let Link { parent, head } = self.layers[layer][place as usize];
        self.walk_to(layer - 1, parent, board, on_board);
        let taken = board.take(head, self.plan.start.height() + layer as Height);
        assert!(taken, "the board took this stem before");
        on_board.push((place, board.mark()));
    }

    /// The longest finished lollipop that the run had within `work`, and the work that it had done by then.
    pub fn best_within(&self, work: u64) -> Option<(Lollipop, u64)> {
        let ending = self.endings.iter().rfind(|ending| ending.work <= work)?;
        let mut links = vec![ending.link];
        for layer in self.layers[1..ending.layer].iter().rev() {
            links.push(layer[links[links.len() - 1].parent as usize]);
        }
        let mut lollipop = self.plan.start.clone();
        lollipop.stem.extend(links.iter().rev().map(|link| link.head));
        Some((lollipop, ending.work))
    }
}

/// The children that make the next layer, with those of one parent together.
fn best_of(mut children: Vec<Child>, width: usize) -> Vec<Link> {
    children.sort_unstable();
    children.dedup_by_key(|&mut (_, key, _)| key);
    let (share, mut of_size, mut kept) = ((width / SHARE_A_SIZE).max(2), [0; u32::BITS as usize], Vec::new());
    for (place, (_, _, link)) in children.into_iter().enumerate() {
        if place < width || of_size[link.head.len()] < share {
            of_size[link.head.len()] += 1;
            kept.push(link);
        }
    }
    kept.sort_unstable();
    kept.shrink_to_fit();
    kept
}
