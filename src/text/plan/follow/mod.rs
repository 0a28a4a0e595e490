//! Following parsed trips from the start, to settle what the words alone do not.
//!
//! It picks the members of a counted group, weighs words such as "back" against where the boat is, and checks what
//! remarks and columns claim. It looks at no rule: whether a trip is legal is for `rules::scenario::plan` to say.

mod claims;
mod readings;

use itertools::Itertools;

use super::Reader;
use super::trip::Item;
use super::trip::claim::{Claim, Moment, Says};
use super::trip::clause::Way;
use super::trip::people::People;
use super::unread::{Doubt, Reading};
use crate::rules::scenario::plan::{Heading, Step};
use crate::rules::scenario::{Company, Place, State};
pub use readings::rowers;

/// The most routes by an island that are followed at once. Past it, a claim cannot be checked.
const MAX_ROUTES: usize = 256;

fn heading(from: Place, to: Place) -> Heading {
    if to > from { Heading::Over } else { Heading::Back }
}

impl Reader {
    /// The steps that `items` stand for, and any reason not to judge them if they fail.
    pub(super) fn steps(&self, items: &[Item]) -> Reading<(Vec<Step>, Option<Doubt>)> {
        self.require_one_reading(items)?;
        let mut claims = items.iter().flat_map(|item| &item.claims);
        let has_untimed_column = claims.any(|claim| matches!(claim.says, Says::Exactly(_, _, None)));
        let follow = |moment| Follower::new(self, items, moment).follow();
        match follow(Moment::After) {
            Err(doubt) if has_untimed_column => {
                follow(Moment::Before).or_else(|_| follow(Moment::During)).map_err(|_| doubt)
            }
            steps => steps,
        }
    }

    fn is_counted_group(&self, name: usize, count: u32) -> bool {
        name >= self.scenario.kinds().len()
            && count != self.scenario.everyone.count(&self.scenario.members[name])
    }
}

struct Follower<'a> {
    reader: &'a Reader,
    items: &'a [Item],
    /// When a bank's column is true, if its header does not say.
    moment: Moment,
    /// Where everybody is, by each route so far. Empty after a trip that cannot be made, or past [`MAX_ROUTES`].
    states: Vec<State>,
    has_lost_track: bool,
    slight_doubt: Option<Doubt>,
    /// For each kind, whether one of them has been on the far bank.
    has_been_over: Vec<bool>,
    /// If no arrow points back, the arrows are decoration.
    are_arrows_meant: bool,
    /// "Over" is a heading only in a plan that also says "back".
    is_over_meant: bool,
}

impl<'a> Follower<'a> {
    fn new(reader: &'a Reader, items: &'a [Item], moment: Moment) -> Self {
        let start = reader.scenario.start();
        let ways = || items.iter().map(|item| item.clause.way);
        Self {
            reader,
            items,
            moment,
            has_been_over: start.at(Place::Far).counts().iter().map(|&count| count > 0).collect(),
            states: vec![start],
            has_lost_track: false,
            slight_doubt: None,
            are_arrows_meant: ways().any(|way| way.arrow == Some(Heading::Back)),
            is_over_meant: ways().any(|way| way.word == Some(Heading::Back)),
        }
    }

    fn follow(mut self) -> Reading<(Vec<Step>, Option<Doubt>)> {
        let steps: Vec<_> = (0..self.items.len())
            .map(|index| self.step(index).map_err(|doubt| doubt.on_line(self.items[index].line)))
            .try_collect()?;
        let is_mirrored = |(index, step): (usize, &Step)| {
            let (from, to) = shuttle(index);
            step.from == Some(to) || step.to == Some(from) || step.heading == Some(heading(to, from))
        };
        if self.reader.scenario.island().is_none()
            && steps.len() > 1
            && steps.iter().enumerate().all(is_mirrored)
        {
            let cause = "every trip goes the wrong way, as if the banks were exchanged; start from the left, which is the near bank";
            return Err(Doubt::new(cause).on_line(self.items[0].line));
        }
        let of_remarks = || self.items.iter().find_map(|item| item.slight_doubt.clone());
        Ok((steps, of_remarks().or(self.slight_doubt).or_else(|| readings::terse_counts(self.items))))
    }

    fn step(&mut self, index: usize) -> Reading<Step> {
        let item = &self.items[index];
        let crew = self.crew(&item.clause.crew)?;
        let numbered =
            item.clause.crew.shares.iter().filter_map(|share| Some((share.name, share.number?))).collect();
        let Way { from, to, arrow, .. } = item.clause.way;
        let mut step = Step { crew, numbered, from, to, heading: arrow.filter(|_| self.are_arrows_meant) };
        if self.reader.scenario.island().is_none() {
            self.weigh_words(index, &mut step)?;
        }
        self.advance(index, &mut step)?;
        Ok(step)
    }

    /// The crew by kind. The members of a counted group are alike, so those who are with the boat will do.
    fn crew(&self, people: &People) -> Reading<Company> {
        let scenario = &self.reader.scenario;
        let mut crew = Company::nobody(scenario.kinds().len());
        for share in &people.shares {
            let members = &scenario.members[share.name];
            if share.name < crew.0.len() {
                crew.0[share.name] = crew.0[share.name].saturating_add(share.count);
            } else if !self.reader.is_counted_group(share.name, share.count) {
                members
                    .iter()
                    .for_each(|kind| crew.0[kind] = crew.0[kind].saturating_add(scenario.everyone.0[kind]));
            } else if !self.reader.vocabulary.is_countable(share.name) {
                return Err(Doubt::new("this names a group twice; name each who goes once"));
            } else if self.states.len() > 1 || self.has_lost_track {
                return Err(Doubt::new(
                    "it is not known which of the group are with the boat; say where each trip goes",
                ));
            } else if let [kind] = members.iter().collect_vec()[..] {
                crew.0[kind] = crew.0[kind].saturating_add(share.count);
            } else {
                let is_away = |kind: usize| {
                    self.states.first().is_some_and(|state| state.at(state.boat()).0[kind] == 0)
                };
                let chosen = members.iter().sorted_by_key(|&kind| (crew.0[kind], is_away(kind))).cycle();
                chosen.take((share.count as usize).min(2 * members.len())).for_each(|kind| crew.0[kind] += 1);
            }
        }
        Ok(crew)
    }

    /// A word that disagrees with the boat's place makes the trip illegal, unless it can be taken another way.
    fn weigh_words(&self, index: usize, step: &mut Step) -> Reading<()> {
        let clause = &self.items[index].clause;
        let (from, to) = shuttle(index);
        let is_possible = self.states.first().is_some_and(|state| state.at(from).contains(&step.crew));
        let has_two_readings = match clause.way.word {
            // One who has been over may "return" there.
            Some(Heading::Back) if to == Place::Far => {
                clause.has_verb && step.crew.present().any(|(kind, _)| self.has_been_over[kind])
            }
            Some(Heading::Over) if to == Place::Near => self.is_over_meant && !clause.has_verb,
            _ => false,
        };
        let has_stray_place = clause.way.has_bare_place && (step.to == Some(from) || step.from == Some(to));
        if is_possible && (has_two_readings || has_stray_place) {
            return Err(Doubt::new(format!(
                "the boat is at the {}, and the way that this trip is said to go has two readings; write `to` and the place",
                from.name()
            )));
        }
        if clause.way.word == Some(Heading::Back) {
            step.heading = Some(Heading::Back);
        }
        Ok(())
    }

    /// Makes the trip by each route that fits its claims. If they all land at one place, the step goes there.
    fn advance(&mut self, index: usize, step: &mut Step) -> Reading<()> {
        let (scenario, claims) = (&self.reader.scenario, &self.items[index].claims);
        if self.has_lost_track && !claims.is_empty() {
            return Err(Doubt::new(
                "there are too many routes to check this against; say where each trip goes",
            ));
        }
        let tells_it_again = |claim: &Claim| matches!(claim.says, Says::Heads(_) | Says::HeadsNowOrNext(_));
        if scenario.island().is_some() && step.to.is_none() && claims.iter().any(tells_it_again) {
            return Err(Doubt::new(
                "a remark may tell this trip again, or another; say where each trip goes",
            ));
        }
        let (mut further, mut failed, mut slightly_failed) = (Vec::new(), None, None);
        for before in self.states.iter().filter(|state| state.at(state.boat()).contains(&step.crew)) {
            let from = before.boat();
            let fits = |&&to: &&Place| {
                scenario.island().is_none()
                    || step.from.is_none_or(|said| said == from)
                        && step.to.is_none_or(|said| said == to)
                        && step.heading.is_none_or(|said| said == heading(from, to))
            };
            for &to in scenario.passages(from).iter().filter(fits) {
                let mut after = before.clone();
                after.carry(&step.crew, to);
                let is_false = |claim: &&Claim| !self.holds(claim, index, &step.crew, before, &after);
                let mut false_claims = claims.iter().filter(is_false);
                slightly_failed = slightly_failed.or(false_claims.clone().find(|claim| claim.is_slight));
                match false_claims.find(|claim| !claim.is_slight) {
                    Some(claim) => failed = Some(claim),
                    None => further.push(after),
                }
            }
        }
        if let (true, Some(claim)) = (further.is_empty(), failed) {
            return Err(self.disagreement(claim));
        }
        self.slight_doubt =
            self.slight_doubt.take().or(slightly_failed.map(|claim| self.disagreement(claim)));
        if further.len() > 1 {
            further = further.into_iter().unique().collect();
        }
        if scenario.island().is_some() && !claims.is_empty() && !further.is_empty() {
            step.to = further.iter().map(State::boat).all_equal_value().ok().or(step.to);
        }
        if further.len() > MAX_ROUTES {
            (further, self.has_lost_track) = (Vec::new(), true);
        }
        step.crew.present().for_each(|(kind, _)| self.has_been_over[kind] = true);
        self.states = further;
        Ok(())
    }
}

/// Where the trip with this index starts and ends, in a puzzle with no island.
fn shuttle(index: usize) -> (Place, Place) {
    if index.is_multiple_of(2) { (Place::Near, Place::Far) } else { (Place::Far, Place::Near) }
}
