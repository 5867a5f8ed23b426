//! A bot that only runs straight at its next point, to prove the links that such bots are given.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::Data;
use wayless_core::pilot::Stage;
use wayless_nav::Area;
use wayless_world::{Controls, Stance};

/// It has arrived this near to its goal, in plan.
const NEAR: f32 = 8.0;
/// The most damage that a link may do.
const BEARABLE: f32 = 25.0;
/// No game's player is hurt by a fall of this height.
const HARMLESS: f32 = 128.0;
/// The speed at which a bot slips off an edge.
const SLIP: f32 = 60.0;
/// Xonotic's bots jump once they are this far past a jump waypoint.
pub(crate) const RUN_UP: f32 = 50.0;

/// The official bot jumps this far before its hull would leave the floor.
const GAP_AHEAD: f32 = 24.0;

/// When a bot leaves the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Jump {
    Never,
    /// At once, given this velocity, and with its legs tucked in: YaPB's and POD-Bot's way.
    Thrown(Vec2),
    /// When the jump pad that it starts on throws it.
    Pad,
    /// After [`RUN_UP`].
    Running,
    /// When the floor just ahead drops away, with its legs tucked in.
    AtGap,
    /// When it runs into something.
    Blocked {
        tucks: bool,
    },
}

pub(crate) struct Runner<'a> {
    stage: Stage<'a>,
}

impl<'a> Runner<'a> {
    pub fn new(data: &'a Data) -> Self {
        Self { stage: Stage::new(data) }
    }

    /// The seconds that it takes from rest, with a tenth more for each point of damage.
    pub fn run(&mut self, [from, to]: [Vec3; 2], crouches: bool, jump: Jump) -> Option<f32> {
        let (data, tick) = (self.stage.data, self.stage.physics.tick_length());
        let mut player = self.stage.place(from);
        if data.is_in_solid(Stance::Standing, from, 0.0) {
            player.stance = Stance::Crouched;
        }
        if matches!(jump, Jump::Thrown(_)) {
            // It has come to rest before it is thrown.
            (0..3).for_each(|_| _ = self.stage.tick(None, &mut player, &Controls::default()));
        }
        let (mut damage, mut has_jumped, mut is_blocked) = (0.0, false, false);
        let (mut nearest, mut stalled) = (f32::MAX, 0.0);
        for ticks in 0..4096 {
            let way = to - player.position;
            let is_down = player.is_grounded() || player.is_swimming();
            if is_down
                && way.xy().length() < NEAR
                && way.z.abs() < data.header.profile.step_height as f32
            {
                return Some(ticks as f32 * tick + damage / 10.0);
            }
            stalled = if way.length() < nearest - 1.0 { 0.0 } else { stalled + tick };
            nearest = if stalled == 0.0 { way.length() } else { nearest };
            let (jumps, tucks) = match jump {
                Jump::Never | Jump::Pad => (false, false),
                Jump::Thrown(_) => (true, true),
                Jump::AtGap => (!has_jumped && is_gap(data, player.position, way.xy()), true),
                Jump::Running => (player.position.xy().distance(from.xy()) > RUN_UP, false),
                Jump::Blocked { tucks } => (is_blocked, tucks),
            };
            let jumps = jumps && !has_jumped && player.is_grounded();
            if let (true, Jump::Thrown(velocity)) = (jumps, jump) {
                player.velocity = velocity.extend(0.0);
            }
            let heading = if player.is_swimming() {
                way.normalize_or_zero()
            } else {
                way.with_z(0.0).normalize_or_zero()
            };
            let controls = Controls::towards(heading.xy()).rising(heading.z).jumping(jumps);
            let controls =
                controls.crouching(if has_jumped && !is_down { tucks } else { crouches && !jumps });
            let events = self.stage.tick(None, &mut player, &controls);
            (damage, has_jumped) = (damage + events.damage, has_jumped || jumps);
            is_blocked = events.blocked.is_some();
            let is_carried =
                events.teleported.is_some() || events.pushed.is_some() && jump != Jump::Pad;
            let patience = if jump == Jump::Pad { 4.0 } else { 1.0 };
            if events.in_hazard || is_carried || damage > BEARABLE || stalled > patience {
                return None;
            }
        }
        None
    }

    /// Whether one who steps off an edge at `from` comes down with little harm.
    pub fn bears_slip(&mut self, from: Vec3, way: Vec2) -> bool {
        let data = self.stage.data;
        let beyond = from + (way * 2.0).extend(0.0);
        let below = data.footing_below(beyond, Area::empty()).map(|it| it.site());
        if below.is_some_and(|it| {
            from.z - it.position.z < HARMLESS && !data.area_of(it).contains(Area::HAZARD)
        }) {
            return true;
        }
        let (mut player, mut damage) = (self.stage.place(beyond), 0.0);
        player.velocity = (way * SLIP).extend(0.0);
        for _ in 0..512 {
            let events = self.stage.tick(None, &mut player, &Controls::default());
            damage += events.damage;
            if events.in_hazard || damage > BEARABLE {
                return false;
            } else if player.is_grounded() || player.is_swimming() {
                return true;
            }
        }
        false
    }
}

fn is_gap(data: &Data, position: Vec3, way: Vec2) -> bool {
    let ahead = position + (way.normalize_or_zero() * GAP_AHEAD).extend(18.0);
    data.scene.solids(Stance::Crouched).trace(ahead, ahead - Vec3::Z * 60.0, 0.0).fraction == 1.0
}
