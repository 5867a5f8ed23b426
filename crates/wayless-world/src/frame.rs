//! Between a map's coordinates and the ones that Wayless computes in.

use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};
use wayless_geom::grid;

use crate::{Hull, Profile, Up};

/// The height, in local units, that a standing hull is scaled to be near.
const LOCAL_HEIGHT: f64 = 56.0;

/// Local coordinates: z up, the level near the origin, and the agent about as large as in Quake.
///
/// So one grid and one tolerance serve every map. The scale is a power of two and the centre a
/// whole number of local units, so converting loses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    up: Up,
    scale: f64,
    centre: DVec3,
}

impl Frame {
    /// The frame for an agent of `profile` in a level whose middle is `middle`.
    pub fn new(profile: &Profile, middle: DVec3) -> Self {
        let scale = libm::exp2(libm::log2(LOCAL_HEIGHT / profile.standing.height).round());
        let spacing = 256.0 / scale;
        Self { up: profile.up, scale, centre: (middle / spacing).round() * spacing }
    }

    /// Local units in one of the map's.
    #[inline]
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The map's position of the local origin.
    pub fn centre(&self) -> DVec3 {
        self.centre
    }

    /// The box, in ticks, that `hull` adds to a solid: the hull, mirrored in the `standing` origin.
    pub fn growth(&self, hull: Hull, standing: Hull) -> [IVec3; 2] {
        let top = DVec3::new(hull.radius, hull.radius, standing.origin_height);
        [(-top).with_z(top.z - hull.height), top].map(|corner| grid::snap(corner * self.scale))
    }

    /// A map position in local coordinates.
    #[inline]
    pub fn to_local(&self, position: DVec3) -> DVec3 {
        self.turn_to_local(position - self.centre) * self.scale
    }

    /// A local position in the map's coordinates.
    #[inline]
    pub fn to_map(&self, position: DVec3) -> DVec3 {
        // The scale is a power of two, so this is a division that need not wait for `position`.
        self.turn_to_map(position * self.scale.recip()) + self.centre
    }

    /// A map direction in local axes, with its length kept.
    #[inline]
    pub fn turn_to_local(&self, direction: DVec3) -> DVec3 {
        match self.up {
            Up::Y => DVec3::new(direction.x, -direction.z, direction.y),
            Up::Z => direction,
        }
    }

    /// A local direction in the map's axes, with its length kept.
    #[inline]
    pub fn turn_to_map(&self, direction: DVec3) -> DVec3 {
        match self.up {
            Up::Y => DVec3::new(direction.x, direction.z, -direction.y),
            Up::Z => direction,
        }
    }
}
