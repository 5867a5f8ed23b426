//! What queries take and give.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use wayless::{DVec3, Target, TraversalKind};

use crate::arrays::{Table, table};
use crate::errors::{PlaceError, raise};

pub(crate) type Point = (f64, f64, f64);

/// A place's name, or a position.
#[derive(FromPyObject)]
pub(crate) enum Goal {
    Name(String),
    Position([f64; 3]),
}

impl Goal {
    pub fn in_level(&self, nav: &wayless::Nav) -> PyResult<Target> {
        match self {
            Self::Name(name) => nav.place(name).map(Target::from).map_err(raise::<PlaceError>),
            Self::Position(position) => Ok(DVec3::from(*position).into()),
        }
    }
}

/// What a route may use. `without` lists kinds of traversal, such as "jump" and "ladder". With `exact`
/// it is the very quickest, and a `variety` is the seed of one among many that are nearly so.
#[pyclass(frozen, module = "wayless")]
pub(crate) struct Filter(wayless::Filter);

#[pymethods]
impl Filter {
    #[new]
    #[pyo3(signature = (*, walk_only=false, without=None, max_damage=None, exact=false, partial=false, variety=None))]
    fn new(
        walk_only: bool,
        without: Option<Vec<String>>,
        max_damage: Option<f64>,
        exact: bool,
        partial: bool,
        variety: Option<u64>,
    ) -> PyResult<Self> {
        let mut filter = wayless::Filter::default();
        (filter.walk_only, filter.exact, filter.partial, filter.variety) =
            (walk_only, exact, partial, variety);
        filter.max_damage = max_damage.unwrap_or(filter.max_damage);
        for name in without.unwrap_or_default() {
            let unknown = || PyValueError::new_err(format!("{name:?} is no kind of traversal"));
            filter = filter
                .without(TraversalKind::all().find(|it| it.name() == name).ok_or_else(unknown)?);
        }
        Ok(Self(filter))
    }
}

impl Filter {
    pub fn or_default(given: Option<&Self>) -> wayless::Filter {
        given.map(|it| it.0.clone()).unwrap_or_default()
    }
}

/// A spawn, an item or an objective of the map.
#[pyclass(frozen, get_all, module = "wayless")]
pub(crate) struct Place {
    /// As `route` takes it.
    pub name: String,
    /// Its entity's class.
    pub class_name: String,
    /// Its entity's origin.
    pub origin: Point,
}

#[pymethods]
impl Place {
    fn __repr__(&self) -> String {
        format!("<Place {:?} at {:.2?}>", self.name, self.origin)
    }
}

/// A straight walk, or one traversal.
#[pyclass(frozen, get_all, module = "wayless")]
pub(crate) struct Leg {
    /// "walk", "jump", "ladder" and so on.
    kind: &'static str,
    /// Where it starts.
    start: Point,
    /// Where it ends.
    end: Point,
    /// The time that it takes.
    seconds: f64,
}

#[pymethods]
impl Leg {
    fn __repr__(&self) -> String {
        format!("<Leg {} to {:.2?}>", self.kind, self.end)
    }
}

/// A way from one position to another.
#[pyclass(frozen, module = "wayless")]
pub(crate) struct Route(pub wayless::Route);

#[pymethods]
impl Route {
    /// Its walks and traversals, in order.
    #[getter]
    fn legs(&self) -> Vec<Leg> {
        let leg = |it: &wayless::Leg| Leg {
            kind: it.kind.name(),
            start: it.from.into(),
            end: it.to.into(),
            seconds: it.seconds,
        };
        self.0.legs.iter().map(leg).collect()
    }

    /// Its start, and the end of each leg.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        table(py, points_of(&self.0).collect())
    }

    /// In the map's units.
    #[getter]
    fn length(&self) -> f64 {
        self.0.length
    }

    /// The time that it takes.
    #[getter]
    fn seconds(&self) -> f64 {
        self.0.seconds
    }

    /// Out of a health of 100.
    #[getter]
    fn damage(&self) -> f64 {
        self.0.damage
    }

    /// Whether it ends short of its goal.
    #[getter]
    fn is_partial(&self) -> bool {
        self.0.is_partial
    }

    fn __repr__(&self) -> String {
        format!("<Route of {} legs, {:.2} s>", self.0.legs.len(), self.0.seconds)
    }
}

pub(crate) fn points_of(route: &wayless::Route) -> impl Iterator<Item = [f64; 3]> {
    let start = route.legs.first().map(|it| it.from);
    start.into_iter().chain(route.legs.iter().map(|it| it.to)).map(Into::into)
}

/// What is wrong with a level. It prints as `wayless check` does.
#[pyclass(frozen, module = "wayless")]
pub(crate) struct Report(pub wayless::cli::Findings);

#[pymethods]
impl Report {
    /// Whether nothing is.
    #[getter]
    fn is_clean(&self) -> bool {
        self.0.is_clean
    }

    /// The object of `wayless check --json`, without its tactics.
    #[getter]
    fn findings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("json")?.call_method1("loads", (&self.0.json,))
    }

    fn __repr__(&self) -> &str {
        &self.0.words
    }
}

/// A drawing of a level, which a notebook shows.
#[pyclass(frozen, module = "wayless")]
pub(crate) struct Picture(pub Vec<u8>);

#[pymethods]
impl Picture {
    /// The contents of a PNG file.
    #[getter]
    fn png<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0)
    }

    fn _repr_png_(&self) -> &[u8] {
        &self.0
    }
}
