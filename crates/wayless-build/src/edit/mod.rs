//! Builds one region of a level again, and puts it in the place of the old.

mod solids;
mod volumes;

use crate::plan::Plan;
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, Floor};
use wayless_core::floor::{Rectangle, Scrap, column, joined};
use wayless_geom::{Aabb, grid};
use wayless_nav::{Area, LinkFlags, Nav};
use wayless_world::{Frame, Level};

pub use solids::replace_solids;

use crate::agent::Agent;
use crate::floor::Part;
use crate::traversals::Earlier;
use crate::volumes::Brief;
use crate::{BuildError, free_space, scene};

/// The seam between the old floor and the new lies this far beyond where a hull can touch the edit,
/// in local units. It is odd so as not to run along a wall.
const SEAM: f32 = 24.375;
/// The new volumes reach this far over the seam, and the new floor as far again.
const OVERHANG: f32 = 32.0;

/// The navigation of `level`, which differs from the one that `nav` was built from only in the box
/// between `corners`. See [`replace_solids`].
///
/// The sectors, volumes, jumps and drops are found again only over and under that box. A mesh is
/// built again whole.
///
/// ```
/// use wayless_geom::glam::DVec3;
/// use wayless_world::{Level, Profile, Shape, Solid};
///
/// let block = |min: [f64; 3], max: [f64; 3]| Solid::new(Shape::cuboid(min.into(), max.into()), 0);
/// let mut level = Level::default();
/// level.solids.push(block([-512.0, -64.0, -16.0], [512.0, 64.0, 0.0]));
/// let nav = wayless_build::build(&level, &Profile::built_in("quake3")?)?;
///
/// let corners = [DVec3::new(-8.0, -64.0, 0.0), DVec3::new(8.0, 64.0, 40.0)];
/// let wall = block(corners[0].into(), corners[1].into());
/// wayless_build::replace_solids(&mut level, nav.profile(), corners, [wall])?;
/// let nav = wayless_build::rebuild(&nav, &level, corners)?;
/// let route = nav.route([-400.0, 0.0, 24.0], [400.0, 0.0, 24.0])?;
/// assert!(route.legs.iter().any(|leg| leg.kind.name() == "jump"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rebuild(nav: &Nav, level: &Level, corners: [DVec3; 2]) -> Result<Nav, BuildError> {
    let (nav, mut others) = (nav.as_built(), Vec::new());
    for (name, hull) in nav.hull_names().filter_map(|name| Some((name, nav.hull(name)?))) {
        others.push(rebuild_one(hull, level, corners)?);
        others.last_mut().into_iter().for_each(|it| it.data_mut().header.hull = name.into());
    }
    Ok(rebuild_one(nav, level, corners)?.with_hulls(others))
}

fn rebuild_one(nav: &Nav, level: &Level, corners: [DVec3; 2]) -> Result<Nav, BuildError> {
    let (old, profile) = (nav.as_built().data(), nav.profile());
    crate::validate(level, profile)?;
    let agent = Agent::new(profile, old.header.frame, old.header.turns);
    let plan = Plan::like(old, level);
    // Carving is quicker than a splice, and what is sealed in a mesh is a question about all of it.
    if plan.is_mesh {
        local_box(corners, &agent.frame)?;
        return crate::whole(level, profile, &agent, plan, |_| ());
    }
    let hull = old.header.local(profile.standing.height.max(2.0 * profile.standing.radius));
    let edit = Aabb::around(local_box(corners, &agent.frame)?).grown(Vec3::splat(hull));
    let square = |margin: f32| -> Rectangle {
        [edit.min.xy().floor() - margin, edit.max.xy().ceil() + margin]
    };
    let ticks =
        |square: Rectangle| square.map(|at: Vec2| grid::snap(at.extend(0.0).as_dvec3()).xy());

    // The edit may open a sealed space, which has no volumes.
    if volumes::has_bare_floor(old, square(SEAM)) {
        return crate::whole(level, profile, &agent, plan, |_| ());
    }

    let space = free_space::free_space(level, &agent);
    let is_known =
        |at: Vec3| edit.touches(&at.into()) || old.footing_under(at, Area::empty()).is_some();
    let part = Part::Edited { within: ticks(square(SEAM + 2.0 * OVERHANG)), is_known: &is_known };
    let surface = || crate::surface_of(vec![part], level, &space, &agent);
    let (sectors, mut scene) =
        rayon::join(surface, || scene::scene(level, &space, &agent, profile));
    let plot = crate::volumes::Column {
        sides: ticks(square(SEAM + OVERHANG)),
        seeds: volumes::openings(old, square(SEAM)),
    };
    let (spaces, volumes, _) = crate::volumes::volumes(
        &space,
        &scene,
        &sectors,
        &Brief { only: Some(plot), ..Brief::new(level, &agent, plan) },
    );
    drop(space);

    let floor = spliced([&old.floor, &sectors.floor], square(SEAM), agent.step as f32);
    crate::has_floor(&floor, profile)?;
    let (spaces, volumes) = volumes::spliced(old, (&spaces, &volumes), square(SEAM));
    scene.points = scene::opaque(level, &agent);
    let header = crate::header(level, profile, &agent, plan);
    let nav = Nav::from(Data::of_walks(header, scene, floor, spaces, volumes));
    let under = volumes::sectors_under(&nav);
    let earlier = Earlier { column: column(square(SEAM)), traversals: &old.traversals };

    crate::finish(nav, level, (&under, Some(earlier)), plan, |_| ())
}

pub(crate) fn local_box(corners: [DVec3; 2], frame: &Frame) -> Result<[DVec3; 2], BuildError> {
    let (local, limit) = (corners.map(|corner| frame.to_local(corner)), grid::RANGE - 8192.0);
    let is_in_range = local.iter().all(|corner| corner.abs().cmplt(DVec3::splat(limit)).all());
    is_in_range.then_some(local).ok_or(BuildError::EditOutOfRange)
}

/// The old floor outside a square, and the new inside it.
fn spliced([old, new]: [&Floor; 2], square: Rectangle, step: f32) -> Floor {
    let (column, mut scraps) = (column(square), Vec::new());
    for sector in 0..old.sectors.len() as u32 {
        let (whole, mut parts) = (Scrap::of(old, 0, sector).bordering(square), Vec::new());
        let is_cut = old.bounds_of(sector).touches(&column)
            && whole.clone().clipped(square, &mut parts).is_some();
        if is_cut { scraps.extend(parts) } else { scraps.push(whole) }
    }
    let inside = |sector| Scrap::of(new, 1, sector).clipped(square, &mut Vec::new());
    scraps.extend((0..new.sectors.len() as u32).filter_map(inside));
    let mut floor = joined(&scraps, step, LinkFlags::WALL_BASE);
    floor.survey_outline();
    floor
}
