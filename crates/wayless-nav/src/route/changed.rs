//! Routes in a world that has changed.
//!
//! The tables are of the level as it was built. While the changes have only taken ways away, a route
//! from them that is still whole is still the quickest.

use super::pace::Pace;
use super::{Goal, Query, Step, straight};
use crate::Area;
use crate::data::{Data, NONE, Site};
use crate::overlay::Overlay;

/// A walk counts as unchanged if its cost is within this share of what it was.
const ROUNDING: f32 = 1e-4;

impl Query<'_> {
    /// Like [`Query::look_up`].
    #[inline(never)]
    pub(super) fn look_up_as_built(
        &mut self,
        overlay: &Overlay,
        pace: &Pace,
        (start, goal): (Site, Goal),
    ) -> Option<bool> {
        let (now, built) = (&self.nav.data, &overlay.base.data);
        let as_built = |site: Site| {
            let sector = if site.is_afloat() { Some(NONE) } else { overlay.origin_of(site.sector) };
            sector.map(|sector| Site { sector, ..site })
        };
        if overlay.has_gains || pace.filter.costs.iter().any(|&(_, cost)| cost < 1.0) {
            return None;
        }
        let old_goal = if let Goal::Site(site) = goal { Goal::Site(as_built(site)?) } else { goal };
        let mut from = [as_built(start)?, start];
        let old_pace = Pace::between(pace.filter, built, from[0], old_goal);
        if !self.look_up_in(built, &old_pace, from[0], old_goal)? {
            return Some(false);
        }
        let (old_steps, mut steps) =
            (std::mem::take(&mut self.memory.found), std::mem::take(&mut self.memory.spare));
        steps.clear();
        let is_whole = old_steps.iter().all(|old| {
            let Some(to) = as_it_is(now, overlay, old.to) else { return false };
            let [old_from, new_from] = std::mem::replace(&mut from, [old.to, to]);
            let cost =
                |data, pace, from, to| straight::between(data, pace, from, to).map(|it| it.cost);
            if old.traversal != NONE {
                steps.push(Step::by(old.traversal, to));
                return pace.across(now, old.traversal).is_some();
            }
            let costs = cost(now, pace, new_from, to).zip(cost(built, &old_pace, old_from, old.to));
            if costs.is_some_and(|(new, old)| new <= old * (1.0 + ROUNDING)) {
                steps.push(Step::straight(to));
                return true;
            }
            // A hierarchy promises only a good route, so it is enough to go round.
            !built.graph.has_sightlines()
                && self.memory.search.run(now, pace, new_from, Goal::Site(to), &mut steps)
        });
        (self.memory.found, self.memory.spare) = (steps, old_steps);
        if !is_whole {
            self.memory.found.clear();
        }
        is_whole.then_some(true)
    }
}

/// A site of the level as it was built, on the piece that now holds it.
fn as_it_is(now: &Data, overlay: &Overlay, site: Site) -> Option<Site> {
    if site.is_afloat() || !now.floor.links_of(site.sector).is_empty() {
        return Some(site);
    }
    let pieces = overlay.pieces[site.sector as usize].iter().copied();
    let footing = now.footing_among(pieces, site.position, Area::empty())?;
    Some(Site { sector: footing.spot.sector, ..site })
}
