//! NumPy's arrays of positions.

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyReadonlyArray2, dtype};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub(crate) type Table<'py, T = f64> = Bound<'py, PyArray2<T>>;
pub(crate) type Column<'py, T = f64> = Bound<'py, PyArray1<T>>;

/// Anything that NumPy can make an array of three columns of. One that is such already is not copied.
pub(crate) struct Rows<'py, T: Element = f64>(PyReadonlyArray2<'py, T>);

impl<'py, T: Element> FromPyObject<'_, 'py> for Rows<'py, T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let py = object.py();
        let array = py.import("numpy")?.call_method1("require", (object, dtype::<T>(py), "CA"))?;
        match array.getattr("shape")?.extract::<Vec<usize>>()?[..] {
            [_, 3] | [0] => Ok(Self(array.call_method1("reshape", (-1, 3))?.extract()?)),
            ref shape => {
                Err(PyValueError::new_err(format!("expected the shape (n, 3), and got {shape:?}")))
            }
        }
    }
}

impl<T: Element> Rows<'_, T> {
    pub fn get(&self) -> &[[T; 3]] {
        self.0.as_slice().expect("NumPy has made it contiguous").as_chunks().0
    }

    pub fn beside<'a>(&'a self, others: &'a Self) -> PyResult<[&'a [[T; 3]]; 2]> {
        match [self.get(), others.get()] {
            [a, b] if a.len() == b.len() => Ok([a, b]),
            [a, b] => Err(PyValueError::new_err(format!(
                "there are {} starts and {} ends",
                a.len(),
                b.len()
            ))),
        }
    }
}

pub(crate) fn table(py: Python<'_>, rows: Vec<[f64; 3]>) -> PyResult<Table<'_>> {
    let count = rows.len();
    rows.into_flattened().into_pyarray(py).reshape([count, 3])
}
