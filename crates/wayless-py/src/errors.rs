//! The exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, create_exception};

create_exception!(
    wayless,
    Error,
    PyException,
    "Whatever Wayless raises, besides `TypeError` and `ValueError` for a bad argument."
);
create_exception!(
    wayless,
    FileError,
    Error,
    "A map or a `.wnav` cannot be read, or a file cannot be written."
);
create_exception!(wayless, BuildError, Error, "A level cannot be built.");
create_exception!(wayless, PlaceError, Error, "No place has that name.");
create_exception!(wayless, RouteError, Error, "There is no route.");
create_exception!(wayless, OffMapError, RouteError, "A position is on no floor.");
create_exception!(
    wayless,
    UnreachableError,
    RouteError,
    "Both ends are on the floor, and no way joins them."
);
create_exception!(
    wayless,
    ExportError,
    Error,
    "The format cannot hold the level, or there is nothing to draw."
);
create_exception!(wayless, ChangeError, Error, "A world or a crowd cannot make that change.");

pub(crate) fn raise<E: PyTypeInfo>(cause: impl Display) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}

pub(crate) fn no_route(cause: wayless::RouteError) -> PyErr {
    match cause {
        wayless::RouteError::OffMap(_) => raise::<OffMapError>(cause),
        wayless::RouteError::Unreachable => raise::<UnreachableError>(cause),
        _ => raise::<RouteError>(cause),
    }
}

pub(crate) fn refused(cause: wayless::CrowdError) -> PyErr {
    match cause {
        wayless::CrowdError::OffMap => raise::<OffMapError>(cause),
        _ => raise::<ChangeError>(cause),
    }
}
