//! The native part of the Python package. README.md is its guide.

mod arrays;
mod building;
mod crowd;
mod errors;
mod nav;
mod values;
mod world;

use pyo3::prelude::*;

#[pymodule]
mod _wayless {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::building::{build, open};
    #[pymodule_export]
    use crate::crowd::Crowd;
    #[pymodule_export]
    use crate::errors::{
        BuildError, ChangeError, Error, ExportError, FileError, OffMapError, PlaceError,
        RouteError, UnreachableError,
    };
    #[pymodule_export]
    use crate::nav::Nav;
    #[pymodule_export]
    use crate::values::{Filter, Leg, Picture, Place, Report, Route};
    #[pymodule_export]
    use crate::world::World;

    #[pyfunction]
    fn _run(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| wayless::cli::run(arguments))
    }
}
