//! One set of volumes, for a point, that serves several hulls.

use std::sync::OnceLock;

use glam::{DVec3, IVec3};
use rayon::prelude::*;
use wayless_core::data::TOLERANCE;
use wayless_geom::{Bvh, Groups, Plane, Polytope, grid};
use wayless_nav::{Nav, Route, RouteError};
use wayless_world::{Frame, Level, Profile, TriggerKind, Vector};

use crate::agent::{self, Agent};
use crate::free_space::{self, Solids};
use crate::{BuildError, scene, volumes};

/// The volumes of a level for a point, with each overlap flagged for the hulls that fit in it.
///
/// A hull whose middle passes from one volume to another must fit somewhere in their overlap, so
/// the flags rule routes out quickly. They prove none: [`PointVolumes::route`] confirms the rest in
/// that hull's own [`Nav`], which is built the first time that it is needed.
///
/// ```
/// use wayless_build::PointVolumes;
/// use wayless_world::{Level, Profile, Shape, Solid};
///
/// let mut level = Level::default();
/// level.solids.push(Solid::new(Shape::cuboid([-9.0, -1.0, -9.0].into(), [9.0, 0.0, 9.0].into()), 0));
/// let person = Profile::built_in("person")?;
/// let mut ogre = person.clone();
/// ogre.standing.radius = 1.0;
///
/// let volumes = PointVolumes::new(level, vec![person, ogre])?;
/// assert!(volumes.route(1, [-5.0, 0.0, 0.0], [5.0, 0.0, 0.0])?.is_ok());
/// # Ok::<(), wayless_build::BuildError>(())
/// ```
pub struct PointVolumes {
    level: Level,
    frame: Frame,
    volumes: Vec<Polytope>,
    bvh: Bvh,
    overlaps: Vec<[u32; 2]>,
    agents: Vec<Flags>,
}

struct Flags {
    profile: Profile,
    /// From the standing origin to the middle of the lowest hull.
    middle: IVec3,
    /// For each overlap.
    fits: Vec<bool>,
    /// For each volume, the same number as the others that flagged overlaps join it to.
    groups: Vec<u32>,
    nav: OnceLock<Result<Nav, BuildError>>,
}

impl PointVolumes {
    /// Builds the volumes, and flags them for each of `profiles`, which must agree on which way is
    /// up. An agent is known by its place among them.
    ///
    /// # Panics
    /// If there is no profile.
    pub fn new(level: Level, profiles: Vec<Profile>) -> Result<Self, BuildError> {
        profiles.iter().try_for_each(Profile::validate)?;
        let frame = free_space::frame(&level, &profiles[0])?;
        let mut speck = profiles[0].clone();
        (speck.standing, speck.crouched, speck.step_height) = (agent::speck(&frame), None, 0.0);
        let point = Agent::new(&speck, frame, false);
        let mut space = free_space::free_space(&level, &point);
        space.media = Solids::default();
        let sectors = crate::surface(&level, &space, &point);
        let scene = scene::scene(&level, &space, &point, &speck);
        let (volumes, bvh, overlaps) = volumes::in_the_air(&space, &scene, &sectors, &point);
        let mut set = Self { level, frame, volumes, bvh, overlaps, agents: Vec::new() };
        set.agents = profiles.into_iter().map(|profile| set.flags(profile)).collect();
        Ok(set)
    }

    /// For each volume, the corners of each of its faces.
    pub fn volumes(&self) -> impl ExactSizeIterator<Item = Vec<Vec<DVec3>>> {
        let in_map = |face: wayless_geom::Polygon| {
            face.corners().map(|corner| self.frame.to_map(corner)).collect()
        };
        self.volumes.iter().map(move |volume| volume.faces().map(in_map).collect())
    }

    /// The two volumes of each overlap, and whether `agent` fits in it in some stance.
    pub fn overlaps(&self, agent: usize) -> impl ExactSizeIterator<Item = ([u32; 2], bool)> {
        self.overlaps.iter().copied().zip(self.agents[agent].fits.iter().copied())
    }

    /// `false` if the flags show that `agent` cannot pass between two of its positions.
    pub fn may_connect<A, B>(
        &self,
        agent: usize,
        from: impl Vector<A>,
        to: impl Vector<B>,
    ) -> bool {
        let flags = &self.agents[agent];
        let [from, to] = [from.to_dvec3(), to.to_dvec3()].map(|position| {
            let (middle, mut groups) =
                (self.frame.to_local(position) + grid::position(flags.middle), Vec::new());
            self.bvh.touching(&middle.as_vec3().into(), |volume| {
                if self.volumes[volume]
                    .planes()
                    .all(|plane| plane.distance_to(middle) <= TOLERANCE.into())
                {
                    groups.push(flags.groups[volume]);
                }
            });
            groups
        });
        let mut triggers = self.level.triggers.iter();
        let teleports = triggers.any(|trigger| matches!(trigger.kind, TriggerKind::Teleport(_)));
        teleports || from.is_empty() || to.is_empty() || from.iter().any(|group| to.contains(group))
    }

    /// The quickest way for `agent`, as [`Nav::route`] gives it.
    pub fn route<A, B>(
        &self,
        agent: usize,
        from: impl Vector<A>,
        to: impl Vector<B>,
    ) -> Result<Result<Route, RouteError>, BuildError> {
        let (from, to, flags) = (from.to_dvec3(), to.to_dvec3(), &self.agents[agent]);
        if !self.may_connect(agent, from, to) {
            return Ok(Err(RouteError::Unreachable));
        }
        let nav = flags.nav.get_or_init(|| crate::build(&self.level, &flags.profile));
        Ok(nav.as_ref().map_err(Clone::clone)?.route(from, to))
    }

    fn flags(&self, profile: Profile) -> Flags {
        let agent = Agent::new(&profile, self.frame, false);
        let middle = -agent.origin_from(profile.crouched.unwrap_or(profile.standing).height / 2.0);
        let space = free_space::free_space(&self.level, &agent);
        let fits = |pair: &[u32; 2]| {
            let planes = pair.iter().flat_map(|&volume| self.volumes[volume as usize].planes());
            let origins =
                Polytope::new(&planes.map(|plane| plane.translated(-middle)).collect::<Vec<_>>());
            let mut solids: Vec<&[Plane]> = Vec::new();
            space
                .lowest()
                .bvh
                .touching(&origins.bounds(), |solid| solids.push(space.lowest().planes(solid)));
            origins.is_empty() || !origins.is_covered_by(&solids)
        };
        let fits: Vec<bool> = self.overlaps.par_iter().map(fits).collect();
        let flagged =
            self.overlaps.iter().zip(&fits).filter(|(_, fits)| **fits).map(|(pair, _)| *pair);
        let groups = Groups::joined(self.volumes.len(), flagged).into_lowest();
        Flags { profile, middle, groups, fits, nav: OnceLock::new() }
    }
}
