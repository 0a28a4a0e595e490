//! Checking what remarks and columns claim of a trip.

use super::{Follower, heading};
use crate::rules::scenario::plan::Heading;
use crate::rules::scenario::{Company, Place, State};
use crate::text::plan::trip::claim::{Claim, Moment, Says};
use crate::text::plan::trip::clause::Way;
use crate::text::plan::trip::people::People;
use crate::text::plan::unread::Doubt;

impl Follower<'_> {
    pub(super) fn disagreement(&self, claim: &Claim) -> Doubt {
        let cause = match claim.says {
            Says::Exactly(place, ..) => {
                let place = self.reader.scenario.wording().the_place(place);
                format!("the column for {place} disagrees with the trips; correct one of them")
            }
            _ => "a remark disagrees with the trips, so it may mean a trip of its own; correct it, or put # before it".into(),
        };
        Doubt::new(cause).on_line(claim.line)
    }

    pub(super) fn holds(
        &self,
        claim: &Claim,
        index: usize,
        crew: &Company,
        before: &State,
        after: &State,
    ) -> bool {
        let members = &self.reader.scenario.members;
        let (from, to) = (before.boat(), after.boat());
        let are_in = |people: &People, company: &Company| {
            people.shares.iter().all(|share| share.count <= company.count(&members[share.name]))
        };
        let are_all = |people: &People, company: &Company| {
            people.heads() == company.len() as u64
                && people.shares.iter().all(|share| {
                    self.reader.count_among(share.name, people) == company.count(&members[share.name])
                })
        };
        let next = self.items.get(index + 1).map(|item| &item.clause);
        match &claim.says {
            // A slip in the bookkeeping is passed over, unless it puts someone into this trip or takes someone out.
            Says::At(place, people) => {
                let could_change = if *place == to { after.at(from) } else { crew };
                let is_harmless = people.shares.iter().all(|share| {
                    let members = &members[share.name];
                    share.count <= after.at(*place).count(members) || !could_change.has_any(members)
                });
                let is_about_before =
                    *place == from && people.heads() > crew.len() as u64 && are_all(people, before.at(from));
                is_harmless && (self.reader.scenario.island().is_none() || are_in(people, after.at(*place)))
                    || is_about_before
            }
            Says::AtLanding(people) => are_in(people, after.at(to)),
            Says::Together(people) => Place::ALL.iter().any(|&place| are_in(people, after.at(place))),
            Says::Exactly(place, people, moment) => match moment.unwrap_or(self.moment) {
                Moment::Before => are_all(people, before.at(*place)),
                Moment::During => are_all(people, if *place == from { after } else { before }.at(*place)),
                Moment::After => are_all(people, after.at(*place)),
            },
            Says::From(place) => *place == from,
            Says::To(place) => *place == to,
            Says::Heads(said) => *said == heading(from, to),
            Says::HeadsNowOrNext(said) => {
                let says_so =
                    |way: Way| way.word.or(way.arrow) == Some(Heading::Back) || way.to == Some(Place::Near);
                *said == heading(from, to)
                    || next.is_some_and(|next| says_so(next.way) == (*said == Heading::Back))
            }
            Says::GoNext(people) => next.is_some_and(|next| self.reader.are_among(people, &next.crew)),
        }
    }
}
