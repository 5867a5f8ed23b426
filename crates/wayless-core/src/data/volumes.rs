//! The volumes and their bounds.

use bytemuck::{Pod, Zeroable};
use glam::IVec3;
use wayless_geom::{Aabb, Bvh, Plane};

use super::{Area, Run, TOLERANCE};

/// Names a volume of one `Nav`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VolumeId(pub u32);

/// How an agent moves in a volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VolumeKind {
    /// On foot: there is floor under all of it.
    Ground,
    /// Jumping, falling or flying.
    Air,
    /// Swimming.
    Water,
}

/// What keeps a volume's bound from moving out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoundKind {
    /// The floor, or the generalised floor, of a ground volume.
    Floor,
    /// A wall or a ceiling.
    Face,
    /// A gravity plane: beyond it the floor drops away, or is a hazard.
    Gravity,
    /// The surface of a liquid, or the edge of a hazard.
    Medium,
    /// The box around the level.
    Edge,
    /// In a large level, the end of the volume's region. Free space goes on in other volumes.
    Horizon,
}

/// One hull's volumes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Space {
    /// Among all volumes.
    pub volumes: Run,
    /// Over that run of volumes.
    pub bvh: Bvh,
}

/// The volumes of every stance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Volumes {
    /// Those of each stance lie together.
    pub volumes: Vec<Volume>,
    /// Those of each volume lie together.
    pub bounds: Vec<Bound>,
    /// An overlap of two ground volumes is a walk if they share space. For these pairs, which are
    /// sorted, it is the other way round.
    pub exceptions: Vec<[u32; 2]>,
}

/// A convex piece of free space.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Volume {
    /// In a ground volume, the floor comes first.
    pub bounds: Run,
    /// A box round it.
    pub extent: Aabb,
    /// How far over the first bound solid may rise.
    pub bumps: f32,
    /// See [`Volume::kind`].
    pub kind: u32,
    /// Which of the [media](super::MEDIA) it lies in.
    pub area: Area,
}

/// A plane round a volume.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Bound {
    /// The unit normal and the distance.
    pub equation: [f32; 4],
    /// Of the exact plane.
    pub offset: i64,
    /// Of the exact plane.
    pub normal: IVec3,
    /// See [`Bound::kind`].
    pub kind: u32,
}

impl Volume {
    /// How an agent moves in it. Only in a damaged file is it `None`.
    pub fn kind(&self) -> Option<VolumeKind> {
        [VolumeKind::Ground, VolumeKind::Air, VolumeKind::Water].get(self.kind as usize).copied()
    }
}

impl Bound {
    /// What put it there. Only in a damaged file is it `None`.
    pub fn kind(&self) -> Option<BoundKind> {
        use BoundKind::*;
        [Floor, Face, Gravity, Medium, Edge, Horizon].get(self.kind as usize).copied()
    }

    /// Stores a plane.
    pub fn new(plane: Plane, kind: BoundKind) -> Self {
        let (normal, distance) = plane.equation();
        let equation = normal.extend(distance).as_vec4().to_array();
        Self { equation, offset: plane.offset(), normal: plane.normal(), kind: kind as u32 }
    }

    /// The exact plane. Only in a damaged file is it `None`.
    pub fn plane(&self) -> Option<Plane> {
        Plane::from_integers(self.normal, self.offset)
    }
}

impl Volumes {
    /// A volume and its bounds.
    pub fn get(&self, id: u32) -> (Volume, &[Bound]) {
        let volume = self.volumes[id as usize];
        (volume, &self.bounds[volume.bounds.range()])
    }

    /// Appends volumes, each with its bounds, whose run it fills in.
    pub fn append(
        &mut self,
        all: impl Iterator<Item = (Volume, impl Iterator<Item = Bound>)>,
    ) -> Run {
        let stored =
            |(volume, bounds)| Volume { bounds: Run::append(&mut self.bounds, bounds), ..volume };
        Run::append(&mut self.volumes, all.map(stored))
    }

    /// Appends all the volumes of one hull.
    pub fn add_space<'a>(&mut self, all: impl Iterator<Item = (Volume, &'a [Bound])>) -> Space {
        let volumes = self.append(all.map(|(volume, bounds)| (volume, bounds.iter().copied())));
        let extent = |volume: &Volume| volume.extent.grown(glam::Vec3::splat(TOLERANCE));
        Space { volumes, bvh: Bvh::new(self.volumes[volumes.range()].iter().map(extent)) }
    }
}
