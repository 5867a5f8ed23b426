//! Picks the few proposals that are worth proving.

use std::cmp::Reverse;

use rayon::prelude::*;
use smallvec::SmallVec;
use wayless_core::data::{Manoeuvre, Needs, Site, Traversal};
use wayless_core::route::Router;
use wayless_nav::{Filter, TraversalKind};

use super::leaps::{self, Leap};
use super::ledger::Ledger;
use super::movers;
use super::survey::Survey;
use super::trial::Trial;
use super::tuning::{MOMENT, Widths};

/// A traversal must save this many seconds, and this share of its own time, to be added.
const SAVING: [f32; 2] = [0.45, 0.15];
/// After this many failures whose ends lie this near its own, a proposal is not tried.
const DISCOURAGED: (usize, Widths) = (3, Widths(1.75));
/// Only this many of the likeliest rivals are weighed, since each takes two searches.
const MAX_RIVALS: usize = 3;

pub(super) struct Proposal {
    pub(super) ends: [Site; 2],
    /// About how long it would take.
    pub(super) seconds: f32,
    pub(super) ways: Ways,
}

/// Ways to make one move, the best first.
pub(super) enum Ways {
    /// Too many of these are proposed to work each out beforehand.
    Leap(Leap),
    Listed(Vec<Traversal>),
}

impl Proposal {
    /// The first of `ways` that works. They have the same ends, and the first has the time.
    pub(super) fn any_of(ways: Vec<Traversal>) -> Self {
        let Traversal { from, to, seconds, .. } = ways[0];
        Self { ends: [from, to], seconds, ways: Ways::Listed(ways) }
    }

    fn first(&self) -> Option<&Traversal> {
        if let Ways::Listed(ways) = &self.ways { ways.first() } else { None }
    }

    /// Only proposals of one class can make each other needless.
    fn class(&self, survey: &Survey) -> [u32; 4] {
        let [from, to] = self.ends.map(|end| survey.zone(end));
        match &self.ways {
            Ways::Leap(leap) => [from, to, u32::MAX, u32::from(leap.by_rocket)],
            // A filter may leave out any kind, but it is mostly jumps that could stand in for another.
            Ways::Listed(ways) if ways[0].kind <= TraversalKind::CrouchJump => {
                [from, to, ways[0].place(), 0]
            }
            Ways::Listed(ways) => [from, to, ways[0].place(), ways[0].kind as u32],
        }
    }
}

pub(super) fn choose(survey: &Survey, mut proposals: Vec<Proposal>) -> Vec<Traversal> {
    proposals
        .par_sort_by_cached_key(|proposal| (proposal.class(survey), proposal.seconds.to_bits()));
    let classes = proposals.chunk_by(|a, b| a.class(survey) == b.class(survey));
    // The largest go first, so that no thread is left alone with one at the end.
    let mut classes: Vec<(usize, &[Proposal])> = classes.enumerate().collect();
    classes.sort_by_key(|(_, class)| Reverse(class.len()));
    let chooser = || {
        let on_foot = Filter::default().on_foot();
        Chooser { trial: Trial::new(survey), router: Router::default(), on_foot }
    };
    let choose = |chooser: &mut Chooser, (place, class)| (place, chooser.choose(class));
    let mut chosen: Vec<_> = classes.into_iter().par_bridge().map_init(chooser, choose).collect();
    chosen.sort_unstable_by_key(|&(place, _)| place);
    chosen.into_iter().flat_map(|(_, proven)| proven).collect()
}

struct Chooser<'a> {
    trial: Trial<'a>,
    router: Router,
    on_foot: Filter,
}

impl Chooser<'_> {
    fn choose(&mut self, proposals: &[Proposal]) -> Vec<Traversal> {
        let (mut proven, mut failed) = (Ledger::default(), Ledger::default());
        let near = DISCOURAGED.1.on(self.trial.survey);
        for proposal in proposals {
            // Movers that stand together give the same crossings, which differ only in what is used.
            let is_used = |it: &Traversal, mover: u32| {
                it.rides()
                    || movers::is_worked_by_hand(&self.trial.survey.scene.movers[mover as usize])
            };
            let terms = proposal
                .first()
                .map(|it| (it.needs, it.deed, it.mover().filter(|&mover| is_used(it, mover))));
            let is_like = |(ends, its): &&([Site; 2], _)| {
                *its == terms
                    && (0..2)
                        .all(|end| ends[end].position.distance(proposal.ends[end].position) < near)
            };
            let start = proposal.ends[0].position;
            let is_hopeless = failed.near(start, near).filter(is_like).count() >= DISCOURAGED.0
                || proposal.first().is_some_and(|it| matches!(it.manoeuvre, Manoeuvre::Pass(_)))
                    && failed.near(start, near).any(|it| *it == (proposal.ends, terms));
            if is_hopeless || self.is_needless(proposal, &proven, Needs::default()) {
                continue;
            }
            let ways = match &proposal.ways {
                Ways::Leap(leap) => leaps::ways(self.trial.survey, proposal.ends, leap),
                Ways::Listed(ways) => ways.as_slice().into(),
            };
            let tried = !ways.is_empty();
            let Some(found) =
                ways.into_iter().map(|it| self.trial.prove(it)).find(|it| !it.is_empty())
            else {
                if tried {
                    failed.add(start, (proposal.ends, terms));
                }
                continue;
            };
            for orders in found {
                if orders.needs.is_empty() || !self.is_needless(proposal, &proven, orders.needs) {
                    proven.add(orders.from.position, orders);
                }
            }
        }
        proven.entries
    }

    /// Only a traversal that needs no more than `given` stands in for a proposal.
    fn is_needless(
        &mut self,
        proposal: &Proposal,
        proven: &Ledger<Traversal>,
        given: Needs,
    ) -> bool {
        let (survey, [from, to]) = (self.trial.survey, proposal.ends);
        let limit = proposal.seconds * (1.0 + SAVING[1]) + SAVING[0];
        let at_least = |a: Site, b: Site| a.position.distance(b.position) / survey.run_speed();
        let is_for_place = proposal.class(survey)[2] != u32::MAX;
        // The guess at a proposal's time leaves out the run-up, which a proven one's includes.
        let by = |orders: &Traversal| {
            at_least(from, orders.from)
                + orders.seconds.min(proposal.seconds + MOMENT)
                + at_least(orders.to, to)
        };
        let is_open = |it: &&Traversal| {
            it.needs.iter().all(|need| given.0.contains(&Some(need)))
                && it.deed == proposal.first().and_then(|own| own.deed)
        };
        let timed = proven
            .near(from.position, limit * survey.run_speed())
            .filter(is_open)
            .map(|orders| (by(orders), orders));
        let mut rivals: SmallVec<[_; 8]> = timed.filter(|it| it.0 <= limit).collect();
        rivals.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_beaten = rivals.iter().take(MAX_RIVALS).any(|&(seconds, orders)| {
            let spare = limit - seconds;
            self.joins(from, orders.from, at_least(from, orders.from) + spare)
                && self.joins(orders.to, to, at_least(orders.to, to) + spare)
        });
        let may_walk = !is_for_place && !to.is_afloat() && at_least(from, to) <= limit;
        is_beaten || may_walk && self.joins(from, to, limit)
    }

    /// Whether walking or swimming leads from one site to another within `seconds`.
    fn joins(&mut self, from: Site, to: Site, seconds: f32) -> bool {
        let survey = self.trial.survey;
        if from.is_afloat() || to.is_afloat() {
            let are_afloat = from.is_afloat() && to.is_afloat();
            return are_afloat && survey.swims_to(from.position, to.position);
        }
        survey.zone(from) == survey.zone(to)
            && (survey.sees(survey.footing_of(from), to, wayless_nav::Area::UNSAFE)
                || self.router.joins_within(survey, [from, to], &self.on_foot, seconds))
    }
}
