//! Casts the same rays with Wayless and with parry, each at its own reading of a mesh.

mod judge;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use fastrand::Rng;
use parry3d_f64::math::Vector;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::TriMesh;
use rayon::prelude::*;
use wayless_nav::Nav;
use wayless_trials::maps::{self, Map};

use crate::reader;
use judge::Verdict;

/// Nearly all of the time goes on building, so a brief run keeps to meshes of at most so many triangles.
const BRIEF: usize = 12_000;

#[derive(Args)]
pub(crate) struct Options {
    /// These OBJ or glTF files in place of the shared meshes
    meshes: Vec<PathBuf>,
    /// Casts at this `.wnav` of the one mesh that is named, in place of a fresh build
    #[arg(long, requires = "meshes")]
    nav: Option<PathBuf>,
    /// How many on each mesh
    #[arg(long, default_value_t = 100_000)]
    rays: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Leaves out the large meshes
    #[arg(long)]
    brief: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut maps: Vec<_> = options.meshes.iter().map(|path| Map::own(path)).collect();
    if maps.is_empty() {
        maps = [maps::meshes()?, maps::artists()?].concat();
    }
    println!("| mesh | triangles | same hit | both miss | graze | pass through | hit nothing |");
    let wrong = maps.iter().map(|map| examine(map, options).with_context(|| map.to_string()));
    let wrong = wrong.sum::<Result<usize>>()?;
    ensure!(wrong == 0, "{wrong} rays disagree with parry's");
    Ok(())
}

/// Prints the mesh's row, and counts the rays that are wrong.
fn examine(map: &Map, options: &Options) -> Result<usize> {
    let mesh = reader::read(&map.path)?;
    let triangles = mesh.indices().len();
    if options.brief && triangles > BRIEF {
        return Ok(0);
    }
    let nav = match &options.nav {
        Some(path) => Nav::load(path)?,
        None => stored(map)?,
    };
    let mut rng = Rng::with_seed(options.seed);
    let rays: Vec<_> = (0..options.rays).map(|index| ray(&mesh, index, &mut rng)).collect();
    let verdicts: Vec<_> = rays.par_iter().map(|&ray| judge::verdict(&nav, &mesh, ray)).collect();
    let counts = Verdict::ALL.map(|kind| verdicts.iter().filter(|&&it| it == kind).count());
    println!("| {map} | {triangles} | {} |", counts.map(|it| it.to_string()).join(" | "));
    let wrong = rays.iter().zip(verdicts).filter(|(_, verdict)| verdict.is_wrong());
    let wrong: Vec<_> = wrong.collect();
    for ([from, to], verdict) in wrong.iter().take(3) {
        println!("  {verdict:?} from {from} to {to}");
        if let Some(hit) =
            mesh.cast_local_ray_and_get_normal(&Ray::new(*from, to - from), 1.0, true)
        {
            let triangle = mesh.triangle(hit.subshape);
            println!("    parry's hits {:?}", triangle.vertices().map(|it| it.to_array()));
        }
    }
    Ok(wrong.len())
}

/// The mesh's level, as a game would load it.
fn stored(map: &Map) -> Result<Nav> {
    let (level, file) = (wayless_import::read(&map.path)?, tempfile::NamedTempFile::new()?);
    wayless_build::build(&level, &map.profile(&level)?)?.save(file.path())?;
    Ok(Nav::load(file.path())?)
}

/// In turn: through a face, an edge and a corner, between the surroundings of two faces, and anywhere.
fn ray(mesh: &TriMesh, index: usize, rng: &mut Rng) -> [Vector; 2] {
    let bounds = mesh.local_aabb();
    let in_cube = |rng: &mut Rng| Vector::new(rng.f64(), rng.f64(), rng.f64()) - 0.5;
    // From a fiftieth of the mesh's size to all of it.
    let stride = |rng: &mut Rng| {
        in_cube(rng).normalize() * bounds.extents().length() / (1.0 + 49.0 * rng.f64())
    };
    let among = |corners: usize, rng: &mut Rng| {
        let mut own = *mesh.triangle(rng.u32(..mesh.indices().len() as u32)).vertices();
        rng.shuffle(&mut own);
        let weights = [0, 1, 2].map(|at| if at < corners { 1.0 - rng.f64() } else { 0.0 });
        (0..3).map(|at| own[at] * weights[at]).sum::<Vector>() / weights.iter().sum::<f64>()
    };
    match index % 5 {
        kind @ 0..3 => {
            let (target, way) = (among(3 - kind, rng), stride(rng));
            [target - way, target + way * (0.1 + rng.f64())]
        }
        3 => [(); 2].map(|()| among(3, rng) + stride(rng) / 10.0),
        _ => [(); 2].map(|()| bounds.center() + in_cube(rng) * bounds.extents() * 1.2),
    }
}
