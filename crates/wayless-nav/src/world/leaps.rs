//! The jumps and drops that obstacles, and floors that have broken, make possible.

use glam::{Vec2, Vec3};
use wayless_core::data::{Cutter, Effect, Site, Traversal};
use wayless_core::floor::Rim;
use wayless_core::pilot::{Leaper, Stage};
use wayless_core::tuning::{LIFT, OVERSTEP, RIM_SPACING, SHIN, STOREY, Widths};
use wayless_geom::Aabb;
use wayless_world::{Game, Stance};

use super::{Workshop, World};
use crate::{Area, Change, LinkFlags};

/// How far out from an edge floor is looked for: straight down, and across a short gap.
const REACHES: [Widths; 4] = [OVERSTEP, Widths(1.0), Widths(2.0), Widths(3.0)];
/// A ledge this high over a top is tried for a drop on to it. A longer fall hurts in most games.
const HEIGHT: f32 = 4.5 * STOREY;

/// Its ends, and the normal of the rim that it leaves from.
type Leap = ([Site; 2], Option<Vec2>);

impl World {
    /// Finds the jumps and drops on to and off every obstacle that has come or moved since the last
    /// call, and the drops through what has broken. Gives how many it has added.
    ///
    /// Each is proven by the game's movement, which takes far longer than moving an obstacle does.
    /// So call it when things have come to rest.
    pub fn find_traversals(&mut self) -> usize {
        let mut count = 0;
        self.pass_on(|other| count += other.find_traversals());
        if self.workshop.patchwork.overlay().cutters.iter().any(Cutter::is_unproven) {
            self.revise(|shop| {
                let found = shop.find_leaps();
                count += found.len();
                for orders in found {
                    shop.patchwork.add_traversal(Traversal { is_found: true, ..orders });
                }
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
        let leaper = Leaper::new(data, stage.physics);
        let (reach, spacing) = (REACHES[3].on(data), RIM_SPACING.on(data));
        let is_near = |a: Vec3, b: Site| {
            a.distance(b.position) < spacing && (a.z - b.position.z).abs() < SHIN
        };
        let game = || (!data.scene.movers.is_empty()).then(|| Game::new(leaper.physics));
        for (bounds, effect) in due {
            let near = bounds.grown(Vec3::new(reach, reach, HEIGHT));
            let known: Vec<_> =
                self.patchwork.added_near(near).map(|id| data.traversals[id as usize]).collect();
            for (ends, edge) in self.propose(&leaper, bounds, effect) {
                let is_like = |orders: &Traversal| {
                    is_near(orders.takeoff(), ends[0]) && is_near(orders.to.position, ends[1])
                };
                if !known.iter().chain(&found).any(is_like) {
                    let mut ways = leaper.ways(ends, edge).into_iter();
                    found.extend(ways.find_map(|it| stage.prove(it, game())));
                }
            }
        }
        found
    }

    /// Each leap that a cutter may allow.
    fn propose(&self, leaper: &Leaper, bounds: Aabb, effect: Effect) -> Vec<Leap> {
        let (data, overlay, mut leaps) = (leaper.data, self.patchwork.overlay(), Vec::new());
        let near = Aabb { max: bounds.max + Vec3::Z * HEIGHT, ..bounds }.grown(Vec3::splat(LIFT));
        let is_on_top = |site: Site| overlay.is_on_top(site.sector);
        let is_dry = |rim: &Rim| !data.area_of(rim.site).intersects(Area::UNSAFE | Area::WATER);
        data.sectors_touching(&near, |sector| {
            let ledges =
                data.floor.links_of(sector).iter().filter(|it| it.flags.contains(LinkFlags::LEDGE));
            let rims = ledges.flat_map(|link| data.rims_within(link, &near, RIM_SPACING.on(data)));
            for rim in rims.filter(is_dry) {
                let reaches = if is_on_top(rim.site) { &REACHES[..] } else { &REACHES[..1] };
                for site in landings(leaper, &rim, reaches) {
                    if effect == Effect::Clear || is_on_top(rim.site) || is_on_top(site) {
                        leaps.push(([rim.site, site], Some(rim.outward)));
                        leaps.push(([site, rim.site], None));
                    }
                }
            }
        });
        leaps
    }
}

/// The safe floor of each height in front of a rim.
fn landings(leaper: &Leaper, rim: &Rim, reaches: &[Widths]) -> Vec<Site> {
    let (data, mut sites) = (leaper.data, Vec::<Site>::new());
    let height = leaper.ledge_height(Stance::Crouched);
    for reach in reaches {
        let below =
            |up: f32| data.site_below(rim.out(reach.on(data)) + Vec3::Z * up, Area::empty());
        let site = below(0.0).or_else(|| below(height));
        let is_new = |site: &Site| {
            let is_level =
                |other: &Site| (other.position.z - site.position.z).abs() <= data.index.step;
            !data.area_of(*site).intersects(Area::UNSAFE) && !sites.iter().any(is_level)
        };
        sites.extend(site.filter(is_new));
    }
    sites
}
