//! Keeps a level's chunks from one build to the next.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use rayon::prelude::*;
use wayless_nav::{Chunk, Nav};
use wayless_world::{Frame, Level, Profile};

use super::{ChunkBuilder, shared_frame};
use crate::{BuildError, BuildOptions};

/// Builds a mesh again and again as it is edited, for all its hulls, and each time only near the edits.
///
/// ```
/// use wayless_build::{BuildOptions, Rebuilder};
/// use wayless_world::{Level, Profile, Shape, Solid};
///
/// let mut level = Level::default();
/// level.solids.push(Solid::new(Shape::cuboid([1.0, -1.0, -9.0].into(), [95.0, 0.0, -1.0].into()), 0));
/// let mut rebuilder = Rebuilder::new(&Profile::built_in("person")?, &[], 32.0, &BuildOptions::default());
/// let (here, far) = ([5.0, 0.0, -5.0], [60.0, 0.0, -5.0]);
/// assert!(rebuilder.build(&level)?.route(here, far).is_ok());
///
/// let wall = [[48.0, 0.0, -9.0].into(), [49.0, 3.0, -1.0].into()];
/// level.solids.push(Solid::new(Shape::cuboid(wall[0], wall[1]), 1));
/// rebuilder.note_edit(wall);
/// assert!(rebuilder.build(&level)?.route(here, far).is_err());
/// assert_eq!(rebuilder.chunks_built(), 3 + 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rebuilder {
    /// The first has no name.
    hulls: Vec<Hull>,
    size: f64,
    options: BuildOptions,
    /// That of the chunks, if they are whole.
    frame: Option<Frame>,
    edits: Vec<[DVec3; 2]>,
    built: usize,
}

struct Hull {
    name: String,
    profile: Profile,
    chunks: BTreeMap<[i32; 2], Chunk>,
}

impl Rebuilder {
    /// `others` are as for [`add_hull`](crate::add_hull), and `size` as for a [`ChunkBuilder`].
    pub fn new(
        profile: &Profile,
        others: &[(String, Profile)],
        size: f64,
        options: &BuildOptions,
    ) -> Self {
        let all = [(String::new(), profile.clone())].into_iter().chain(others.iter().cloned());
        let hulls =
            all.map(|(name, profile)| Hull { name, profile, chunks: BTreeMap::new() }).collect();
        Self { hulls, size, options: options.clone(), frame: None, edits: Vec::new(), built: 0 }
    }

    /// Tells it that solids have come or gone in the box between two corners. Nothing else may change.
    pub fn note_edit(&mut self, corners: [DVec3; 2]) {
        self.edits.push(corners);
    }

    /// How many it has built so far, for all hulls.
    pub fn chunks_built(&self) -> usize {
        self.built
    }

    /// The level as it is now. After an error, the next call builds all of it.
    pub fn build(&mut self, level: &Level) -> Result<Nav, BuildError> {
        let (edits, before, first) =
            (std::mem::take(&mut self.edits), self.frame.take(), self.hulls[0].profile.clone());
        crate::validate(level, &first)?;
        let (frame, mut navs) = (shared_frame(level, &first)?, Vec::<Nav>::new());
        for Hull { name, profile, chunks } in &mut self.hulls {
            if let Some((_, others)) = navs.split_first() {
                crate::validate(level, profile)?;
                crate::hulls::admit(
                    &first,
                    others.iter().map(|it| &*it.data().header.hull),
                    name,
                    profile,
                )?;
            }
            let builder =
                ChunkBuilder::in_frame(level, profile, (frame, self.size), &self.options)?;
            // An edit whose box is out of range may be anywhere.
            let near: Option<Vec<_>> =
                edits.iter().map(|&it| builder.indices_near(it).ok()).collect();
            let indices = BTreeSet::from_iter(match near.filter(|_| before == Some(frame)) {
                Some(near) => near.concat(),
                None => {
                    chunks.clear();
                    builder.indices()?
                }
            });
            chunks.retain(|index, _| !indices.contains(index));
            let fresh = indices.into_par_iter().filter_map(|it| builder.build(it).transpose());
            let fresh: Vec<Chunk> = fresh.collect::<Result<_, _>>()?;
            self.built += fresh.len();
            chunks.extend(fresh.into_iter().map(|it| (it.index(), it)));
            if chunks.is_empty() && navs.is_empty() {
                return Err(BuildError::NoFloor { up: profile.up });
            } else if chunks.is_empty() {
                return Err(crate::hulls::roomless(name));
            }
            let mut nav = Nav::join(chunks.values())?;
            // No more chunks are to come, so a goal beyond these is off the map.
            let header = &mut nav.data_mut().header;
            (header.squares, header.hull) = (None, name.clone());
            navs.push(nav);
        }
        self.frame = Some(frame);
        Ok(navs.remove(0).with_hulls(navs))
    }
}
