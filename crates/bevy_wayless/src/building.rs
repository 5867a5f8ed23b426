//! Builds the level from the marked meshes, on other threads, and again where they change.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use wayless::{DVec3, Geometry, Nav, Rebuilder};

use crate::{Agent, BuildFailed, Door, Navigation, Obstacle, Platform, WaylessPlugin};

/// Makes an entity's `Mesh3d`, and those of its descendants, part of the level.
///
/// An [`Agent`], [`Obstacle`], [`Door`] or [`Platform`] among them is left out, with its own descendants.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct LevelMesh;

type Outcome = Result<Nav, Box<dyn Error + Send + Sync>>;
type Moving = Or<(With<Agent>, With<Obstacle>, With<Door>, With<Platform>)>;

#[derive(Resource, Default)]
pub(crate) struct Site {
    pieces: BTreeMap<Entity, Piece>,
    /// The boxes in which something has changed since the last build began.
    edits: Vec<[DVec3; 2]>,
    /// A build takes it along.
    rebuilder: Option<Rebuilder>,
    build: Option<Task<(Rebuilder, Outcome)>>,
}

#[derive(Clone)]
struct Piece {
    source: (AssetId<Mesh>, GlobalTransform),
    triangles: Arc<[[Vec3; 3]]>,
}

#[derive(SystemParam)]
pub(crate) struct Marked<'w, 's> {
    roots: Query<'w, 's, Entity, With<LevelMesh>>,
    children: Query<'w, 's, &'static Children>,
    moving: Query<'w, 's, (), Moving>,
    meshes: Query<'w, 's, (&'static Mesh3d, &'static GlobalTransform)>,
}

impl Marked<'_, '_> {
    fn all(&self) -> BTreeMap<Entity, (AssetId<Mesh>, GlobalTransform)> {
        let (mut all, mut pending) = (BTreeMap::new(), Vec::from_iter(&self.roots));
        while let Some(entity) = pending.pop() {
            if !self.moving.contains(entity) {
                all.extend(self.meshes.get(entity).map(|(mesh, &at)| (entity, (mesh.id(), at))));
                pending.extend(self.children.get(entity).into_iter().flatten());
            }
        }
        all
    }
}

impl Piece {
    fn new(source: (AssetId<Mesh>, GlobalTransform), mesh: &Mesh) -> Result<Self> {
        let has_faces = matches!(
            mesh.primitive_topology(),
            PrimitiveTopology::TriangleList | PrimitiveTopology::TriangleStrip
        );
        let (at, faces) = (source.1, has_faces.then(|| mesh.triangles()).transpose()?);
        // A mirror would turn the faces inside out.
        let order = if at.affine().matrix3.determinant() < 0.0 { [2, 1, 0] } else { [0, 1, 2] };
        let place = |face: Triangle3d| order.map(|nth| at.transform_point(face.vertices[nth]));
        Ok(Self { source, triangles: faces.into_iter().flatten().map(place).collect() })
    }

    fn bounds(&self) -> Option<[DVec3; 2]> {
        let corners = || self.triangles.iter().flatten().copied();
        let ends = [corners().reduce(Vec3::min)?, corners().reduce(Vec3::max)?];
        Some(ends.map(|it| it.as_dvec3().to_array().into()))
    }
}

pub(crate) fn build(
    mut commands: Commands,
    mut site: ResMut<Site>,
    settings: Res<WaylessPlugin>,
    marked: Marked,
    (meshes, mut news): (Res<Assets<Mesh>>, MessageReader<AssetEvent<Mesh>>),
) {
    let Site { pieces, edits, rebuilder, build } = &mut *site;
    let modified = |news: &AssetEvent<Mesh>| {
        if let AssetEvent::Modified { id } = *news { Some(id) } else { None }
    };
    let (modified, sources): (HashSet<_>, _) =
        (news.read().filter_map(modified).collect(), marked.all());
    pieces.retain(|entity, piece| {
        let stays =
            sources.get(entity) == Some(&piece.source) && !modified.contains(&piece.source.0);
        edits.extend((!stays).then(|| piece.bounds()).flatten());
        stays
    });
    for (entity, source) in sources {
        let Some(mesh) = meshes.get(source.0).filter(|_| !pieces.contains_key(&entity)) else {
            continue;
        };
        let piece = Piece::new(source, mesh).unwrap_or_else(|error| {
            fail(&mut commands, format!("the mesh of {entity} is left out: {error}"));
            Piece { source, triangles: Arc::new([]) }
        });
        edits.extend(piece.bounds());
        pieces.insert(entity, piece);
    }

    if let Some((used, outcome)) = build.as_mut().and_then(check_ready) {
        (*rebuilder, *build) = (Some(used), None);
        match outcome {
            Ok(nav) => commands.queue(Navigation::install(nav)),
            Err(error) => fail(&mut commands, error.to_string()),
        }
    }
    if build.is_some() || edits.is_empty() {
        return;
    }
    let (edits, pieces) = (std::mem::take(edits), Vec::from_iter(pieces.values().cloned()));
    if pieces.is_empty() {
        *rebuilder = None;
        return commands.remove_resource::<Navigation>();
    }
    let WaylessPlugin { profile, hulls, options, chunk_size } = &*settings;
    let mut rebuilder =
        rebuilder.take().unwrap_or_else(|| Rebuilder::new(profile, hulls, *chunk_size, options));
    *build = Some(AsyncComputeTaskPool::get().spawn(async move {
        let outcome = update(&mut rebuilder, &pieces, &edits);
        (rebuilder, outcome)
    }));
}

fn update(rebuilder: &mut Rebuilder, pieces: &[Piece], edits: &[[DVec3; 2]]) -> Outcome {
    edits.iter().for_each(|&corners| rebuilder.note_edit(corners));
    let mut geometry = Geometry::new("level");
    for piece in pieces {
        let faces = (0..piece.triangles.len() as u32).map(|nth| [0, 1, 2].map(|it| 3 * nth + it));
        geometry.triangles(piece.triangles.as_flattened(), &Vec::from_iter(faces))?;
    }
    Ok(rebuilder.build(&geometry.level()?)?)
}

fn fail(commands: &mut Commands, why: String) {
    error!("{why}");
    commands.trigger(BuildFailed(why));
}
