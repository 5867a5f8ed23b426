//! A level's queries. Each lets go of the interpreter's lock if it may take long.

use std::path::PathBuf;

use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;
use wayless::export::Format;
use wayless::{batch, export, picture};

use crate::arrays::{Column, Rows, Table, table};
use crate::errors::{ExportError, FileError, no_route, raise};
use crate::values::{Filter, Goal, Picture, Place, Point, Report, Route, points_of};

/// A level that has been built, by `open` or `build`.
#[pyclass(subclass, module = "wayless")]
pub(crate) struct Nav(pub Kind);

pub(crate) enum Kind {
    Built(wayless::Nav),
    Changing(Box<wayless::World>),
}

impl Nav {
    pub fn get(&self) -> &wayless::Nav {
        match &self.0 {
            Kind::Built(nav) => nav,
            Kind::Changing(world) => world,
        }
    }
}

#[pymethods]
impl Nav {
    /// The map's.
    #[getter]
    fn name(&self) -> &str {
        self.get().name()
    }

    /// The map's spawns, items and objectives.
    #[getter]
    fn places(&self) -> Vec<Place> {
        let place = |(it, name): (&wayless::Place, String)| Place {
            name,
            class_name: it.class.clone(),
            origin: it.origin.into(),
        };
        self.get().places().iter().zip(self.get().place_names()).map(place).collect()
    }

    /// Writes a `.wnav`. It replaces no other kind of file.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.get().save(path)).map_err(raise::<FileError>)
    }

    /// The quickest way between two positions or places. It raises a `RouteError` if there is none.
    #[pyo3(signature = (start, goal, filter=None))]
    fn route(
        &self,
        py: Python,
        start: Goal,
        goal: Goal,
        filter: Option<&Filter>,
    ) -> PyResult<Route> {
        let (nav, filter) = (self.get(), Filter::or_default(filter));
        let (start, goal) = (start.in_level(nav)?, goal.in_level(nav)?);
        py.detach(|| nav.query().route(start, goal, &filter).cloned()).map(Route).map_err(no_route)
    }

    /// The nearest position on the floor, if one is within that distance.
    fn nearest(&self, position: [f64; 3], within: f64) -> Option<Point> {
        self.get().nearest(position, within).map(Into::into)
    }

    /// A (count, 3) array of positions, spread evenly over the floor that can be reached.
    #[pyo3(signature = (count, seed=0))]
    fn random_positions<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        seed: u64,
    ) -> PyResult<Table<'py>> {
        let mut dice = fastrand::Rng::with_seed(seed);
        let positions = (0..count).map_while(|_| self.get().random_position(|| dice.f64()));
        table(py, py.detach(|| positions.map(Into::into).collect()))
    }

    /// For each of an (n, 3) array of positions, the number of the sector under it, or -1.
    fn locate<'py>(&self, py: Python<'py>, positions: Rows) -> Column<'py, i64> {
        let (positions, number) =
            (positions.get(), |it: Option<wayless::SectorId>| it.map_or(-1, |it| it.0 as i64));
        py.detach(|| Vec::from_iter(batch::sectors(self.get(), positions).into_iter().map(number)))
            .into_pyarray(py)
    }

    /// For each ray, the share of the way at which it hits and the normal there. A miss has infinity and zeros.
    fn cast_rays<'py>(
        &self,
        py: Python<'py>,
        starts: Rows,
        ends: Rows,
    ) -> PyResult<(Column<'py>, Table<'py>)> {
        let [starts, ends] = starts.beside(&ends)?;
        let (shares, normals): (Vec<f64>, _) = py.detach(|| {
            let hits = batch::cast_rays(self.get(), starts, ends).into_par_iter();
            hits.map(|it| {
                it.map_or((f64::INFINITY, [0.0; 3]), |it| (it.fraction, it.normal.into()))
            })
            .unzip()
        });
        Ok((shares.into_pyarray(py), table(py, normals)?))
    }

    /// The route from each start to its goal, as `seconds`, `points` and `offsets`.
    ///
    /// Route `i` has `points[offsets[i] : offsets[i + 1]]`. Where there is none, it takes infinite seconds.
    #[pyo3(signature = (starts, goals, filter=None))]
    fn routes<'py>(
        &self,
        py: Python<'py>,
        starts: Rows,
        goals: Rows,
        filter: Option<&Filter>,
    ) -> PyResult<(Column<'py>, Table<'py>, Column<'py, i64>)> {
        let ([starts, goals], filter) = (starts.beside(&goals)?, Filter::or_default(filter));
        let (mut seconds, mut points, mut offsets) = (Vec::new(), Vec::new(), vec![0]);
        py.detach(|| {
            for route in batch::routes(self.get(), starts, goals, &filter) {
                seconds.push(route.as_ref().map_or(f64::INFINITY, |it| it.seconds));
                points.extend(route.iter().flat_map(points_of));
                offsets.push(points.len() as i64);
            }
        });
        Ok((seconds.into_pyarray(py), table(py, points)?, offsets.into_pyarray(py)))
    }

    /// The seconds from each start to every goal, in a row for each start. With no route they are infinite.
    #[pyo3(signature = (starts, goals, filter=None))]
    fn travel_times<'py>(
        &self,
        py: Python<'py>,
        starts: Rows,
        goals: Rows,
        filter: Option<&Filter>,
    ) -> PyResult<Table<'py>> {
        let (starts, goals, filter) = (starts.get(), goals.get(), Filter::or_default(filter));
        let times = py.detach(|| batch::travel_times(self.get(), starts, goals, &filter));
        times.into_pyarray(py).reshape([starts.len(), goals.len()])
    }

    /// Looks for items that no one can reach, traps, bad spawns and, if it should be `sealed`, leaks.
    #[pyo3(signature = (*, sealed=None))]
    fn check(&self, py: Python, sealed: Option<bool>) -> Report {
        Report(py.detach(|| wayless::cli::Findings::of(self.get(), sealed)))
    }

    /// Writes the file of another bot or tool, in a format of `wayless export`, and gives the warnings.
    ///
    /// It replaces only what Wayless wrote, and nobody has changed since.
    fn export(&self, py: Python, format: &str, path: PathBuf) -> PyResult<Vec<String>> {
        let names = || Vec::from_iter(Format::all().map(Format::name)).join(", ");
        let unknown = || PyValueError::new_err(format!("{format:?} is none of {}", names()));
        let (format, mut options) = (
            Format::all().find(|it| it.name() == format).ok_or_else(unknown)?,
            export::Options::default(),
        );
        options.binary = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("glb"));
        py.detach(|| {
            let export =
                export::export(self.get(), format, &options).map_err(raise::<ExportError>)?;
            export.save(&path).map_err(raise::<FileError>)?;
            Ok(export.warnings)
        })
    }

    /// Draws the floor and these routes.
    #[pyo3(signature = (*routes, size=None))]
    fn picture(
        &self,
        py: Python,
        routes: Vec<Py<Route>>,
        size: Option<[u32; 2]>,
    ) -> PyResult<Picture> {
        let mut options = picture::Options::default();
        options.size = size.unwrap_or([900, 600]);
        options.routes.extend(routes.iter().map(|it| it.get().0.clone()));
        py.detach(|| picture::render(self.get(), &options))
            .map(Picture)
            .map_err(raise::<ExportError>)
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        Ok(self.picture(py, Vec::new(), None)?.0)
    }

    fn __repr__(&self) -> String {
        format!("<Nav {:?} of {} sectors>", self.name(), self.get().sectors().count())
    }
}
