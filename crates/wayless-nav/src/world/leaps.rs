//! The jumps and drops that obstacles, and floors that have broken, make possible.

use glam::{Vec2, Vec3};
use wayless_core::data::{Cutter, Effect, Site, Traversal};
use wayless_core::floor::Rim;
use wayless_core::pilot::{Leaper, Stage};
use wayless_geom::Aabb;
use wayless_world::{Game, Stance};

use super::{Workshop, World};
use crate::{Area, Change, LinkFlags};

/// A top's edge is tried this often, and no two leaps have ends that are both as near as this.
const SPACING: f32 = 64.0;
/// How far out from an edge floor is looked for.
const REACHES: [f32; 4] = [4.0, 32.0, 64.0, 96.0];
/// A ledge this high over a top is tried for a drop on to it.
const HEIGHT: f32 = 256.0;

impl World {
    /// Finds the jumps and drops on to and off every obstacle that has come or moved since the last
    /// call, and the drops through what has broken. Gives how many it has added.
    ///
    /// Each is proven by the game's movement, which takes far longer than moving an obstacle does.
    /// So call it when things have come to rest.
    pub fn find_traversals(&mut self) -> usize {
        let mut count = 0;
        if self.workshop.patchwork.overlay().cutters.iter().any(Cutter::is_unproven) {
            self.revise(|shop| {
                let found = shop.find_leaps();
                count = found.len();
                found.into_iter().for_each(|it| {
                    _ = shop.patchwork.add_traversal(Traversal { is_found: true, ..it })
                });
                // They spoil no route.
                (Change::Level, [])
            });
        }
        count
    }
}

impl Workshop {
    fn find_leaps(&mut self) -> Vec<Traversal> {
        let due = self.patchwork.overlay_mut().cutters.take_unproven();
        let (data, mut found) = (self.data(), Vec::<Traversal>::new());
        let mut stage = Stage::new(data);
        let leaper = Leaper { data, physics: stage.physics };
        for (bounds, effect) in due {
            let near = bounds.grown(Vec3::new(REACHES[3], REACHES[3], HEIGHT));
            let known: Vec<_> =
                self.patchwork.added_near(near).map(|id| data.traversals[id as usize]).collect();
            for (ends, edge) in self.propose(&leaper, bounds, effect) {
                let is_like = |orders: &Traversal| {
                    let is_near = |a: Vec3, b: Site| {
                        a.distance(b.position) < SPACING && (a.z - b.position.z).abs() < 8.0
                    };
                    is_near(orders.takeoff(), ends[0]) && is_near(orders.to.position, ends[1])
                };
                if !known.iter().chain(&found).any(is_like) {
                    let game =
                        || (!data.scene.movers.is_empty()).then(|| Game::new(leaper.physics));
                    found.extend(
                        leaper.ways(ends, edge).into_iter().find_map(|it| stage.prove(it, game())),
                    );
                }
            }
        }
        found
    }

    /// The ends of each leap that a cutter may allow, with the normal of the rim that it leaves from.
    fn propose(
        &self,
        leaper: &Leaper,
        bounds: Aabb,
        effect: Effect,
    ) -> Vec<([Site; 2], Option<Vec2>)> {
        let (data, overlay, mut leaps) = (leaper.data, self.patchwork.overlay(), Vec::new());
        let near = Aabb { max: bounds.max + Vec3::Z * HEIGHT, ..bounds }.grown(Vec3::splat(1.0));
        let is_on_top = |site: Site| overlay.origin_of(site.sector).is_none();
        data.sectors_touching(&near, |sector| {
            let ledges =
                data.floor.links_of(sector).iter().filter(|it| it.flags.contains(LinkFlags::LEDGE));
            let rims = ledges.flat_map(|link| data.rims_within(link, &near, SPACING));
            for rim in
                rims.filter(|rim| !data.area_of(rim.site).intersects(Area::UNSAFE | Area::WATER))
            {
                let reaches = if is_on_top(rim.site) { &REACHES[..] } else { &REACHES[..1] };
                for site in landings(leaper, &rim, reaches) {
                    if effect == Effect::Clear || is_on_top(rim.site) || is_on_top(site) {
                        leaps.extend([
                            ([rim.site, site], Some(rim.outward)),
                            ([site, rim.site], None),
                        ]);
                    }
                }
            }
        });
        leaps
    }
}

/// The safe floor of each height in front of a rim.
fn landings(leaper: &Leaper, rim: &Rim, reaches: &[f32]) -> Vec<Site> {
    let (data, mut sites) = (leaper.data, Vec::<Site>::new());
    let height = leaper.physics.ledge_height(Stance::Crouched);
    for reach in reaches {
        let beyond = rim.site.position + (rim.outward * reach).extend(0.0);
        let below = |up: f32| data.footing_below(beyond + Vec3::Z * up, Area::empty());
        let site = below(0.0).or_else(|| below(height)).map(|footing| footing.site());
        let is_new = |site: &Site| {
            let is_level =
                |other: &Site| (other.position.z - site.position.z).abs() <= data.index.step;
            !data.area_of(*site).intersects(Area::UNSAFE) && !sites.iter().any(is_level)
        };
        sites.extend(site.filter(is_new));
    }
    sites
}
