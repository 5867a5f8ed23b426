//! What a picture shows, and from where.

use std::ops::RangeInclusive;

use glam::DVec3;

use crate::{Corridor, Ending, Report, Route, Stance, VolumeId};

/// How many pixels a picture may have along each side.
pub const SIDES: RangeInclusive<u32> = 64..=8192;

/// What a picture shows, and from where.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// Where the eye is.
    pub view: View,
    /// How far the eye goes round the map, in degrees, or `None` for an angle that suits the map.
    pub turn: Option<f64>,
    /// What is drawn.
    pub layers: Vec<Layer>,
    /// Leaves out what is higher than this.
    pub below: Option<f64>,
    /// Two opposite corners of the part to show, on the map's two horizontal axes.
    pub region: Option<[[f64; 2]; 2]>,
    /// The hull whose volumes and overlaps the layers draw.
    pub stance: Stance,
    /// Volumes to draw whole, whatever the layers are.
    pub volumes: Vec<VolumeId>,
    /// Routes to draw over all else.
    pub routes: Vec<Route>,
    /// Routes to draw thinly, so that many can be told apart.
    pub varied: Vec<Route>,
    /// Corridors to draw on the floor.
    pub corridors: Vec<Corridor>,
    /// A start and a goal that no route joins. The last of the routes, if partial, gets nearest.
    pub missed: Option<[DVec3; 2]>,
    /// Simulated trips: how each ended, and its path.
    pub trips: Vec<(Ending, Vec<DVec3>)>,
    /// A check's findings, to draw over all else.
    pub report: Option<Report>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: [1600, 1000],
            view: View::Oblique,
            turn: None,
            layers: vec![Layer::Sectors, Layer::Links, Layer::Places],
            below: None,
            region: None,
            stance: Stance::Standing,
            volumes: Vec::new(),
            routes: Vec::new(),
            varied: Vec::new(),
            corridors: Vec::new(),
            missed: None,
            trips: Vec::new(),
            report: None,
        }
    }
}

/// Where the eye is. Neither view has perspective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Above and to one side.
    Oblique,
    /// Straight above.
    Top,
}

/// One kind of thing in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// The floor, shaded by height and tinted by area.
    Sectors,
    /// The sectors' edges, coloured by what lies beyond them.
    Links,
    /// The floors of the ground volumes.
    Ground,
    /// The feet of their gravity planes.
    Gravity,
    /// The edges of the air volumes.
    Air,
    /// The water volumes.
    Water,
    /// The undersides of the overlaps between ground volumes.
    Overlaps,
    /// The feet of the portal faces between ground volumes.
    Portals,
    /// The empty leaves of a BSP tree of free space.
    Leaves,
    /// The level's solids, movers and liquids, raised so that the sectors lie on their floors.
    Level,
    /// Spawns, items and objectives.
    Places,
    /// The paths of the traversals that a player can get to, but for rocket jumps.
    Traversals,
    /// The waypoints, and the walks between them.
    Waypoints,
    /// Choke points, leanable corners, sniping and ambush spots, and where the teams first meet.
    Tactics,
    /// The posts, by how many others see them.
    Exposure,
    /// The posts, by how many routes between places pass them.
    Traffic,
    /// The posts, by the map's light there.
    Light,
}

impl Layer {
    /// Whether only a level that [has volumes](crate::Nav::has_volumes) has it.
    pub fn needs_volumes(self) -> bool {
        use Layer::*;
        matches!(self, Ground | Gravity | Air | Water | Overlaps | Portals | Leaves | Waypoints)
    }
}
