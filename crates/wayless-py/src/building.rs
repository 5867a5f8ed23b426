//! From a file or from arrays to a `Nav`.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wayless::world::Up;
use wayless::{BuildOptions, Geometry, Level, Profile};

use crate::arrays::Rows;
use crate::errors::{BuildError, FileError, raise};
use crate::nav::{Kind, Nav};

/// The keywords of both functions.
struct Agent {
    game: Option<String>,
    up: Option<String>,
    /// Height, radius, step and slope.
    sizes: [Option<f64>; 4],
    jumps: bool,
    volumes: bool,
}

impl Agent {
    fn build(&self, level: &Level) -> PyResult<Nav> {
        let name = self.game.as_deref().unwrap_or(level.profile_name());
        let mut profile = Profile::built_in(name).map_err(raise::<PyValueError>)?;
        let [height, radius, step, slope] = self.sizes;
        height.inspect(|&it| profile.scale_to_height(it));
        radius.inspect(|&it| profile.set_radius(it));
        profile.step_height = step.unwrap_or(profile.step_height);
        profile.max_slope = slope.unwrap_or(profile.max_slope);
        profile.up = match self.up.as_deref() {
            None => profile.up,
            Some("y") => Up::Y,
            Some("z") => Up::Z,
            Some(other) => {
                return Err(PyValueError::new_err(format!("up is {other:?}, and not y or z")));
            }
        };
        profile.validate().map_err(raise::<PyValueError>)?;
        let mut options = BuildOptions::default();
        (options.jumps, options.volumes) = (self.jumps, self.volumes);
        let nav = wayless::build_with(level, &profile, &options, |_| ());
        nav.map(|it| Nav(Kind::Built(it)))
            .map_err(|cause| raise::<BuildError>(format!("{}: {cause}", level.name)))
    }
}

/// Loads a `.wnav`, or builds a map or a mesh. The keywords are those of `build`; a `.wnav` takes none.
#[pyfunction]
#[pyo3(signature = (path, *, game=None, up=None, height=None, radius=None, step=None, slope=None, jumps=false, volumes=false))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub(crate) fn open(
    py: Python,
    path: PathBuf,
    game: Option<String>,
    up: Option<String>,
    height: Option<f64>,
    radius: Option<f64>,
    step: Option<f64>,
    slope: Option<f64>,
    jumps: bool,
    volumes: bool,
) -> PyResult<Nav> {
    let agent = Agent { game, up, sizes: [height, radius, step, slope], jumps, volumes };
    py.detach(|| {
        if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("wnav")) {
            let level = wayless::import::read_for(&path, agent.game.as_deref());
            agent.build(&level.map_err(raise::<FileError>)?)
        } else if agent.game.is_some()
            || agent.up.is_some()
            || agent.sizes != [None; 4]
            || jumps
            || volumes
        {
            Err(PyValueError::new_err(format!(
                "{} is built already, and takes no keyword",
                path.display()
            )))
        } else {
            wayless::open(&path).map(|it| Nav(Kind::Built(it))).map_err(raise::<FileError>)
        }
    })
}

/// Builds a level from an (n, 3) array of vertices and an (m, 3) array of their indices.
///
/// By default it is for a round person who walks, in metres with y up. `game` names another profile,
/// and `height` scales the agent's other sizes and its speeds. `slope` is in degrees.
#[pyfunction]
#[pyo3(signature = (vertices, triangles, *, game=None, up=None, height=None, radius=None, step=None, slope=None, jumps=false, volumes=false))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub(crate) fn build(
    py: Python,
    vertices: Rows,
    triangles: Rows,
    game: Option<String>,
    up: Option<String>,
    height: Option<f64>,
    radius: Option<f64>,
    step: Option<f64>,
    slope: Option<f64>,
    jumps: bool,
    volumes: bool,
) -> PyResult<Nav> {
    let agent = Agent { game, up, sizes: [height, radius, step, slope], jumps, volumes };
    // They come as floats, since NumPy would turn -1 or 1.5 into an index without a word.
    let (vertices, triangles) = (vertices.get(), triangles.get());
    if let Some(bad) = triangles.as_flattened().iter().find(|&&it| f64::from(it as u32) != it) {
        return Err(PyValueError::new_err(format!("{bad} is no index of a vertex")));
    }
    py.detach(|| {
        let (mut geometry, triangles) =
            (Geometry::new("mesh"), triangles.iter().map(|it| it.map(|it| it as u32)));
        geometry.triangles(vertices, &Vec::from_iter(triangles)).map_err(raise::<BuildError>)?;
        agent.build(&geometry.level().map_err(raise::<BuildError>)?)
    })
}
