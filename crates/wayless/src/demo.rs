//! A small level of our own, for a first look and for examples.

use glam::{DVec3, dvec3};

use crate::Level;
use crate::world::{
    Branch, HalfSpace, Liquid, LiquidKind, Place, PlaceKind, Shape, Solid, Tree, TreeNode,
};

/// The height of the gallery, the bridge and the terrace.
const UPPER: f64 = 160.0;
const WALL_TOP: f64 = 384.0;
/// The underside of all that stands on the ground.
const BASE: f64 = -128.0;
const RISER: f64 = 16.0;
const TREAD: f64 = 32.0;
/// From the feet of Quake 3's player to the origin.
const ORIGIN_HEIGHT: f64 = 24.0;

/// A level for the `quake3` profile that needs no file.
///
/// A lava pit parts a hall from a yard. The way from `spawn:0` to `spawn:1` leads up
/// stairs, along a bridge over the hall and the pit, and down a ramp or off the bridge.
///
/// ```
/// let nav = wayless::build(&wayless::demo_level(), &wayless::Profile::built_in("quake3")?)?;
/// assert_eq!(nav.place("spawn:0")?.origin, [96.0, 96.0, 24.0].into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn demo_level() -> Level {
    let mut level = Level::default();
    level.name = "demo".into();
    level.game = Some("quake3".into());
    let shapes = [shell(), stairs(), upper_floor(), crates()].concat();
    level.solids = shapes.into_iter().zip(0..).map(|(shape, id)| Solid::new(shape, id)).collect();
    let lava = block([896.0, 1152.0], [0.0, 1152.0], [BASE, -48.0]);
    level.liquids.push(Liquid::new(LiquidKind::Lava, lava));
    level.places = places();
    level.interior = Some(interior());
    level
}

/// The ground on each side of the pit, the pit's bottom, and the walls.
fn shell() -> Vec<Shape> {
    let (length, width, height) = ([0.0, 1792.0], [0.0, 1152.0], [BASE, WALL_TOP]);
    vec![
        block([0.0, 896.0], width, [BASE, 0.0]),
        block([896.0, 1152.0], width, [BASE, -80.0]),
        block([1152.0, 1792.0], width, [BASE, 0.0]),
        block([-32.0, 0.0], width, height),
        block([1792.0, 1824.0], width, height),
        block(length, [-32.0, 0.0], height),
        block(length, [1152.0, 1184.0], height),
    ]
}

/// The level is open to the sky, and this leaves the tops of its walls out.
fn interior() -> Tree {
    let plane = HalfSpace::through(DVec3::Z, DVec3::Z * (WALL_TOP - 32.0));
    let node = TreeNode { plane, front: Branch::Outside, back: Branch::Inside };
    Tree { root: Branch::Node(0), nodes: vec![node] }
}

/// From the hall up to the gallery.
fn stairs() -> Vec<Shape> {
    let step =
        |number: f64| block([0.0, 192.0], [352.0 + number * TREAD, 704.0], [0.0, number * RISER]);
    (1..=(UPPER / RISER) as u32).map(f64::from).map(step).collect()
}

/// The gallery, the bridge, the terrace, and the ramp from there down to the yard.
fn upper_floor() -> Vec<Shape> {
    let mut ramp = block([1568.0, 1792.0], [288.0, 704.0], [0.0, UPPER]);
    if let Shape::Brush(sides) = &mut ramp {
        sides.push(HalfSpace::through(dvec3(0.0, -UPPER, 416.0), dvec3(0.0, 288.0, 0.0)));
    }
    vec![
        block([0.0, 320.0], [704.0, 1152.0], [0.0, UPPER]),
        block([320.0, 1408.0], [736.0, 800.0], [UPPER - 16.0, UPPER]),
        block([1408.0, 1792.0], [704.0, 1152.0], [0.0, UPPER]),
        ramp,
    ]
}

fn crates() -> Vec<Shape> {
    let crates = [
        (560.0, 1056.0, 64.0),
        (432.0, 160.0, 80.0),
        (440.0, 112.0, 48.0),
        (640.0, 448.0, 64.0),
        (1664.0, 48.0, 64.0),
        (1280.0, 400.0, 48.0),
    ];
    crates.map(|(x, y, side)| block([x, x + side], [y, y + side], [0.0, side])).into()
}

fn places() -> Vec<Place> {
    let places = [
        (PlaceKind::Spawn, "info_player_deathmatch", [96.0, 96.0, 0.0]),
        (PlaceKind::Spawn, "info_player_deathmatch", [1280.0, 112.0, 0.0]),
        (PlaceKind::Spawn, "info_player_deathmatch", [112.0, 928.0, UPPER]),
        (PlaceKind::Item, "weapon_railgun", [1680.0, 928.0, UPPER]),
        (PlaceKind::Item, "weapon_shotgun", [768.0, 128.0, 0.0]),
        (PlaceKind::Item, "item_armor_body", [480.0, 560.0, 0.0]),
        (PlaceKind::Item, "item_health", [1440.0, 520.0, 0.0]),
    ];
    let place = |(kind, class, feet): (_, &str, [f64; 3])| {
        Place::new(kind, class, DVec3::from(feet) + DVec3::Z * ORIGIN_HEIGHT)
    };
    places.map(place).into()
}

fn block(x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Shape {
    Shape::cuboid(dvec3(x[0], y[0], z[0]), dvec3(x[1], y[1], z[1]))
}
