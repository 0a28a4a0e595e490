//! The ladder that came before the windows. It runs only to replay the recipes that it wrote, so the calls
//! that it makes must never change.
//!
//! Most calls keep part of the current path as assumptions on the whole formula (see [`moves`]). Now and then a
//! call keeps nothing. The sequence of calls depends on the seed and on conflict counts alone.

mod moves;
mod shortcuts;

use rand::RngExt;
use rayon::prelude::*;

use super::ladder::Climb;
use super::unrestricted::{self, STEPS_PER_CONFLICT};
use crate::base::random::{self, Random};
use crate::engines::gain::Source;
use crate::engines::sat::{Answer, Backend, Engine};
use crate::formulas::river::{Family, Folded, Surplus};
use crate::rules::river::{Group, River};
use crate::{Control, Result};
use moves::{Direction, Move, Width};
use shortcuts::Shortcuts;

/// What a call costs besides its conflicts, counted in conflicts.
const CALL_COST: u64 = 100;

/// Local calls made side by side from one path. Few of them succeed, so little of that work is lost.
const CALLS_PER_ROUND: usize = 6;

/// The most conflicts of a local call.
const LOCAL_BUDGET: u64 = 500;

/// After this many rounds at one length, a round also tries a step down.
const PATIENCE: u32 = 4;

/// What came of one move.
struct LocalCall {
    conflicts: u64,
    found: Option<River>,
}

struct Ladder<'a> {
    /// The whole formula, and the solver that has it.
    formula: Folded,
    engine: Box<dyn Engine>,
    shortcuts: Shortcuts,
    backend: &'a Backend,
    random: Random,
    control: &'a Control,
    climb: &'a mut Climb,
    /// The shortest crossing that local moves start from, as folded nodes.
    path: Vec<Group>,
    calls: u64,
    conflicts: u64,
    width: Width,
    /// The conflicts that the next unrestricted call gets, and the total at which it is due.
    unrestricted_budget: u64,
    unrestricted_due: u64,
    /// Rounds since the length of the path last changed.
    rounds_unchanged: u32,
}

/// Raises `climb` by `calls` calls, on the threads of the pool that it is called in.
pub(super) fn replay(
    climb: &mut Climb,
    family: &Family,
    backend: &Backend,
    seed: u64,
    calls: u64,
    control: &Control,
) -> Result<()> {
    let fits = |climb: &Climb| climb.trips.is_some_and(|trips| unrestricted::fits(family, trips + 2));
    if !fits(climb) {
        return Ok(());
    }
    let mut ladder = Ladder {
        formula: Folded::new(family.clone(), Surplus::Forbidden),
        engine: backend.start(control),
        shortcuts: Shortcuts::new(family),
        backend,
        random: random::stream(seed, u64::MAX),
        control,
        path: climb.best.folded_path(),
        climb,
        calls: 0,
        conflicts: 0,
        width: Width::default(),
        unrestricted_budget: 500,
        unrestricted_due: 0,
        rounds_unchanged: 0,
    };
    ladder.postpone_unrestricted();
    while ladder.calls < calls && ladder.climb.refuted.is_none() && fits(ladder.climb) && !control.stopped() {
        if ladder.conflicts >= ladder.unrestricted_due {
            ladder.call_unrestricted()?
        } else {
            ladder.local_round()?
        }
    }
    ladder.climb.work = ladder.conflicts * STEPS_PER_CONFLICT;
    Ok(())
}

impl Ladder<'_> {
    fn postpone_unrestricted(&mut self) {
        let local_conflicts_per_conflict =
            if unrestricted::may_refute(&self.formula.family) { 1 } else { 200 };
        self.unrestricted_due = self.conflicts + local_conflicts_per_conflict * self.unrestricted_budget;
        self.unrestricted_budget *= 2;
    }

    fn call_unrestricted(&mut self) -> Result<()> {
        let trips = self.climb.next_trips();
        let conflicts_before = self.engine.conflicts();
        let assumptions = [self.formula.selectors(trips as usize / 2), vec![self.formula.symmetry]].concat();
        let answer = self.engine.solve(&self.formula.cnf, &assumptions, Some(self.unrestricted_budget))?;
        self.count_call(self.engine.conflicts() - conflicts_before);
        match answer {
            Answer::Satisfied(model) => {
                self.adopt(self.formula.family.decode(&model), trips, "nothing kept".into())
            }
            Answer::Refuted => self.climb.refuted = Some(trips),
            Answer::Unknown => self.postpone_unrestricted(),
        }
        Ok(())
    }

    fn local_round(&mut self) -> Result<()> {
        let path = self.path.clone();
        self.rounds_unchanged += 1;
        let has_stalled = self.rounds_unchanged > PATIENCE && path.len() > 4;
        let mut moves = Vec::new();
        for call in 0..CALLS_PER_ROUND {
            let drawn = if self.random.random() { Direction::Up } else { Direction::Sideways };
            let direction = if has_stalled && call == 0 { Direction::Down } else { drawn };
            moves.push(Move::draw(direction, &path, self.width, &mut self.random));
        }
        let Self { formula: Folded { ref family, .. }, ref shortcuts, backend, control, .. } = *self;
        let call = |chosen: &Move| {
            if control.stopped() {
                return Ok(LocalCall { conflicts: 0, found: None });
            }
            let (narrowed, cnf) = chosen.formula(family, shortcuts);
            let mut engine = backend.start(control);
            let found = match engine.solve(&cnf, &[], Some(LOCAL_BUDGET))? {
                Answer::Satisfied(model) => Some(narrowed.decode(&model)),
                Answer::Refuted | Answer::Unknown => None,
            };
            Ok(LocalCall { conflicts: engine.conflicts(), found })
        };
        let calls: Vec<_> = moves.par_iter().with_max_len(1).map(call).collect::<Result<_>>()?;
        // An interrupted round is dropped whole, since a replay would run it to its end.
        if control.stopped() {
            return Ok(());
        }
        for call in &calls {
            self.count_call(call.conflicts);
            self.width.adapt(call.conflicts, path.len());
        }
        let found =
            moves.iter().zip(calls).filter_map(|(chosen, call)| call.found.map(|river| (chosen, river)));
        if let Some((chosen, river)) = found.max_by_key(|(_, river)| river.trips()) {
            self.adopt(river, chosen.trips, chosen.describe());
        }
        Ok(())
    }

    fn count_call(&mut self, conflicts: u64) {
        self.calls += 1;
        self.conflicts += conflicts + CALL_COST;
    }

    /// Makes a model's instance the current one.
    fn adopt(&mut self, river: River, asked: u32, how: String) {
        let path = river.folded_path();
        if path.len() != self.path.len() {
            self.rounds_unchanged = 0;
        }
        self.path = path;
        self.climb.offer(river, asked, Source::Sat, how, self.control);
    }
}
