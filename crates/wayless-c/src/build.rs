//! Compiling a level.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;

use wayless::{BuildOptions, Geometry, Level, Nav, Profile};

use crate::pointers;
use crate::status::{Failure, Outcome, Status, create};

/// Builds a map file of any format that Wayless reads.
///
/// With a null profile, the game follows from the format. With 0 threads, it uses one a core.
/// A mesh gets only what walking needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_nav_build(
    path: *const c_char,
    profile: Option<&Profile>,
    threads: u32,
    nav: Option<&mut MaybeUninit<*mut Nav>>,
) -> Status {
    // SAFETY: the caller's promise is the same.
    unsafe { wayless_nav_build_with(path, profile, threads, false, false, nav) }
}

/// Like `wayless_nav_build`, and gives a mesh its jumps and drops, or its volumes. A game's map
/// always has both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_nav_build_with(
    path: *const c_char,
    profile: Option<&Profile>,
    threads: u32,
    jumps: bool,
    volumes: bool,
    nav: Option<&mut MaybeUninit<*mut Nav>>,
) -> Status {
    create(nav, || {
        // SAFETY: the caller passes a C string.
        let path = unsafe { pointers::path(path) }?;
        let level = wayless::import::read_for(path, profile.map(|it| it.name.as_str()));
        let level = level.map_err(|error| Failure(Status::BadFile, error.to_string()))?;
        build(&level, profile, options(threads, jumps, volumes), &path.display().to_string())
    })
}

/// Builds triangles, which block from both sides. There are three floats to a vertex, and three
/// indices to a triangle.
///
/// With a null profile, the agent is a round person in metres, with y up and the origin at the
/// feet. The level gets only what walking needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_nav_build_triangles(
    vertices: *const f32,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
    profile: Option<&Profile>,
    threads: u32,
    nav: Option<&mut MaybeUninit<*mut Nav>>,
) -> Status {
    // SAFETY: the caller's promise is the same.
    unsafe {
        wayless_nav_build_triangles_with(
            vertices,
            vertex_count,
            indices,
            triangle_count,
            profile,
            threads,
            false,
            false,
            nav,
        )
    }
}

/// Like `wayless_nav_build_triangles`, and adds jumps and drops, or volumes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_nav_build_triangles_with(
    vertices: *const f32,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
    profile: Option<&Profile>,
    threads: u32,
    jumps: bool,
    volumes: bool,
    nav: Option<&mut MaybeUninit<*mut Nav>>,
) -> Status {
    create(nav, || {
        // SAFETY: the caller passes arrays of these lengths.
        let (vertices, triangles) = unsafe {
            (
                pointers::array(vertices.cast::<[f32; 3]>(), vertex_count, "the vertices")?,
                pointers::array(indices.cast(), triangle_count, "the indices")?,
            )
        };
        let mut geometry = Geometry::new("triangles");
        let level = geometry.triangles(vertices, triangles).and_then(|()| geometry.level());
        let level = level.map_err(|error| Failure(Status::BadArgument, error.to_string()))?;
        build(&level, profile, options(threads, jumps, volumes), &level.name)
    })
}

fn options(threads: u32, jumps: bool, volumes: bool) -> BuildOptions {
    let mut options = BuildOptions::default();
    (options.jumps, options.volumes) = (jumps, volumes);
    // Always a pool of its own, so that no thread of ours stays behind in a game that unloads us.
    options.threads =
        NonZeroUsize::new(threads.min(1024) as usize).or(std::thread::available_parallelism().ok());
    options
}

fn build(
    level: &Level,
    profile: Option<&Profile>,
    options: BuildOptions,
    name: &str,
) -> Outcome<Nav> {
    let usual = || Profile::built_in(level.profile_name());
    let profile = profile.cloned().map_or_else(usual, Ok)?;
    let nav = wayless::build_with(level, &profile, &options, |_| {});
    nav.map_err(|error| Failure(Status::NotBuilt, format!("{name}: {error}")))
}
