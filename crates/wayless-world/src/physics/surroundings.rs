//! The scene as it is during one tick: with its movers in place, and some triggers spent.

use std::ops::Range;

use glam::Vec3;
use wayless_geom::Aabb;

use super::{Ground, Physics, Player, Scratch};
use crate::{
    Body, Collision, LiquidKind, MoverKind, Scene, SceneTrigger, Stance, Team, Trace, Turn,
};

pub(crate) struct Surroundings<'t, 'a> {
    scene: &'a Scene,
    skin: f32,
    scratch: &'t mut Scratch,
    fittings: Fittings<'t>,
    /// That of the player who meets them.
    pub(super) team: Option<Team>,
}

/// How a scene's movers and triggers are now.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fittings<'t> {
    /// The offset of each mover that is present. Those beyond the end are absent.
    pub offsets: &'t [Option<Vec3>],
    pub turns: &'t [Option<Turn>],
    /// Whether each trigger is off. Those beyond the end are as they start.
    pub off: &'t [bool],
    /// A box, and all the movers that can be met within it.
    pub near: Option<(Aabb, &'t [u32])>,
}

/// How a sweep ended, and what it would stand on if that was floor.
pub(crate) type Hit = (Trace, Ground);

impl<'t, 'a> Surroundings<'t, 'a> {
    #[inline]
    pub(crate) fn new(
        physics: &Physics<'a>,
        scratch: &'t mut Scratch,
        fittings: Fittings<'t>,
    ) -> Self {
        Self { scene: physics.scene, skin: physics.skin, scratch, fittings, team: None }
    }

    /// Sweeps the hull of `player` from where it is.
    pub(crate) fn sweep(&mut self, player: &Player, to: Vec3) -> Hit {
        self.sweep_hull(player.stance, [player.position, to], player.velocity)
    }

    pub(crate) fn fits(&mut self, stance: Stance, position: Vec3) -> bool {
        !self.sweep_hull(stance, [position; 2], Vec3::ZERO).0.started_solid
    }

    #[inline]
    pub(super) fn sweep_hull(&mut self, stance: Stance, way: [Vec3; 2], velocity: Vec3) -> Hit {
        let near = &mut self.scratch.solids[stance as usize];
        let trace = near.trace(self.scene.solids(stance), way, self.skin, velocity);
        self.with_movers(trace, way, |body| body.solids(stance))
    }

    /// Sweeps a hull, or with `None` a point, well below the player.
    pub(super) fn feel_below(
        &mut self,
        stance: Option<Stance>,
        way: [Vec3; 2],
        velocity: Vec3,
    ) -> Trace {
        let solids = stance.map_or(&self.scene.points, |stance| self.scene.solids(stance));
        let trace = self.scratch.below.trace(solids, way, self.skin, velocity);
        self.with_movers(trace, way, |body| stance.map_or(body.points(), |s| body.solids(s))).0
    }

    pub(super) fn sweep_point(&self, from: Vec3, to: Vec3) -> Trace {
        self.with_movers(self.scene.points.trace(from, to, self.skin), [from, to], Body::points).0
    }

    #[inline]
    pub(super) fn liquid_at(&mut self, point: Vec3) -> Option<LiquidKind> {
        let near = self.scratch.regions.at(self.scene, point);
        if near.has_liquid { self.scene.liquid_at(point) } else { None }
    }

    /// Lists all the triggers that may hold `position`, and some others, and gives their places in the list.
    #[inline]
    pub(crate) fn triggers_near(&mut self, position: Vec3) -> Range<usize> {
        0..self.scratch.regions.at(self.scene, position).triggers.len()
    }

    /// The trigger at this place in that list and its index, if `player` sets it off.
    #[inline]
    pub(crate) fn touched(&self, place: usize, player: &Player) -> Option<(u32, &'a SceneTrigger)> {
        let index = self.scratch.regions.triggers[place];
        let trigger = &self.scene.triggers[index as usize];
        let acts = trigger.acts_on(player.position, player.stance, player.team);
        (acts && self.fittings.off.get(index as usize).map_or(trigger.starts_on(), |off| !off))
            .then_some((index, trigger))
    }

    #[inline]
    fn with_movers(&self, world: Trace, way: [Vec3; 2], form: impl Fn(&Body) -> &Collision) -> Hit {
        if self.fittings.offsets.is_empty() {
            return (world, Ground::World);
        }
        let (mut nearest, [from, to]) = ((world, Ground::World), way);
        let swept = Aabb { min: from.min(to), max: from.max(to) };
        let near = self.fittings.near.filter(|(within, _)| {
            within.min.cmple(swept.min).all() && within.max.cmpge(swept.max).all()
        });
        let count =
            near.map_or(self.fittings.offsets.len().min(self.scene.movers.len()), |it| it.1.len());
        for index in (0..count).map(|nth| near.map_or(nth as u32, |it| it.1[nth])) {
            let (Some(offset), mover) =
                (self.fittings.offsets[index as usize], &self.scene.movers[index as usize])
            else {
                continue;
            };
            let turn = self.fittings.turns.get(index as usize).and_then(Option::as_ref);
            let [start, end] = way.map(|it| turn.map_or(it - offset, |turn| turn.undo(it)));
            let swept = Aabb { min: start.min(end), max: start.max(end) };
            if !mover.body.bounds().touches(&swept.grown(Vec3::splat(self.skin)))
                || mover.kind == MoverKind::Barrier && mover.team == self.team
            {
                continue;
            }
            let trace = form(&mover.body).trace(start, end, self.skin);
            if trace.started_solid || trace.fraction < nearest.0.fraction {
                let end = from + (to - from) * trace.fraction;
                let normal = turn.map_or(trace.normal, |turn| turn.direction(trace.normal));
                nearest = (Trace { end, normal, ..trace }, Ground::Mover(index));
            }
        }
        nearest
    }
}
