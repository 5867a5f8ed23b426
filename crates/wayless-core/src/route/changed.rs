//! Takes a route from the tables of the level as it was built, and tries it in a changed world.

use super::pace::Pace;
use super::{Goal, Router, Step, straight};
use crate::data::{Area, Data, NONE, Overlay, Site};

/// A walk counts as unchanged if its cost is within this share of what it was.
const ROUNDING: f32 = 1e-4;

impl Router {
    /// Like [`Router::look_up`], for a world.
    #[inline(never)]
    pub(super) fn look_up_as_built(
        &mut self,
        pace: &Pace,
        (start, goal): (Site, Goal),
    ) -> Option<bool> {
        let (now, overlay) = (pace.data, pace.data.overlay.as_deref()?);
        let built = &*overlay.base;
        let as_built = |site: Site| {
            let sector = if site.is_afloat() { Some(NONE) } else { overlay.origin_of(site.sector) };
            sector.map(|sector| Site { sector, ..site })
        };

        let old_goal = if let Goal::Site(site) = goal { Goal::Site(as_built(site)?) } else { goal };
        let mut from = [as_built(start)?, start];
        let old_pace = Pace::between(pace.filter, built, from[0], old_goal);
        if !self.look_up(&old_pace, from[0], old_goal)? {
            return Some(false);
        }
        let (old_steps, mut steps) =
            (std::mem::take(&mut self.found), std::mem::take(&mut self.spare));
        steps.clear();
        let is_whole = old_steps.iter().all(|old| {
            let Some(to) = as_it_is(now, overlay, old.to) else { return false };
            let [old_from, new_from] = std::mem::replace(&mut from, [old.to, to]);
            let cost = |pace, from, to| straight::between(pace, from, to).map(|it| it.cost);
            if old.traversal != NONE {
                steps.push(Step::by(old.traversal, to));
                return pace.across(old.traversal).is_some();
            }
            let costs = cost(pace, new_from, to).zip(cost(&old_pace, old_from, old.to));
            if costs.is_some_and(|(new, old)| new <= old * (1.0 + ROUNDING)) {
                steps.push(Step::straight(to));
                return true;
            }
            // A hierarchy promises only a good route, so it is enough to go round.
            !built.graph.has_sightlines()
                && self.search.run(pace, new_from, Goal::Site(to), &mut steps)
        });
        (self.found, self.spare) = (steps, old_steps);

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
