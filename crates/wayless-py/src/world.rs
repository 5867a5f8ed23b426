//! A level that changes.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wayless::{Convex, Door, ObstacleId, Pose};

use crate::arrays::Rows;
use crate::errors::{ChangeError, raise};
use crate::nav::{Kind, Nav};

/// A copy of a level to which obstacles can be added. Every query of `Nav` sees them.
#[pyclass(extends = Nav, module = "wayless")]
pub(crate) struct World;

fn change<T>(
    mut this: PyRefMut<World>,
    act: impl FnOnce(&mut wayless::World) -> Result<T, wayless::ChangeError>,
) -> PyResult<T> {
    let Kind::Changing(world) = &mut this.as_super().0 else { unreachable!("`new` makes it so") };
    act(world).map_err(raise::<ChangeError>)
}

#[pymethods]
impl World {
    #[new]
    fn new(nav: &Nav) -> PyClassInitializer<Self> {
        let world = wayless::World::new(nav.get());
        PyClassInitializer::from(Nav(Kind::Changing(world.into()))).add_subclass(Self)
    }

    /// Adds a box with its middle `at` a position, turned about the up axis, and gives the obstacle's id.
    #[pyo3(signature = (size, at, degrees=0.0))]
    fn add_box(this: PyRefMut<Self>, size: [f64; 3], at: [f64; 3], degrees: f64) -> PyResult<u64> {
        change(this, |it| it.add_obstacle(&Convex::cuboid(size)?, Pose::at(at).turned(degrees)))
            .map(ObstacleId::to_bits)
    }

    /// The same for the convex hull of an (n, 3) array of points.
    #[pyo3(signature = (points, at, degrees=0.0))]
    fn add_hull(this: PyRefMut<Self>, points: Rows, at: [f64; 3], degrees: f64) -> PyResult<u64> {
        let shape = || Convex::around(points.get().iter().copied());
        change(this, |it| it.add_obstacle(&shape()?, Pose::at(at).turned(degrees)))
            .map(ObstacleId::to_bits)
    }

    /// Moves an obstacle.
    #[pyo3(name = "move", signature = (obstacle, at, degrees=0.0))]
    fn shift(this: PyRefMut<Self>, obstacle: u64, at: [f64; 3], degrees: f64) -> PyResult<()> {
        change(this, |it| {
            it.move_obstacle(ObstacleId::from_bits(obstacle), Pose::at(at).turned(degrees))
        })
    }

    /// Removes an obstacle.
    fn remove(this: PyRefMut<Self>, obstacle: u64) -> PyResult<()> {
        change(this, |it| it.remove_obstacle(ObstacleId::from_bits(obstacle)))
    }

    /// Finds the jumps on to the obstacles that have come or moved, and gives how many. It is slow.
    fn find_traversals(this: PyRefMut<Self>) -> PyResult<usize> {
        change(this, |it| Ok(it.find_traversals()))
    }

    /// Holds the level's mover with this index "open" or "locked", or leaves it "free".
    fn set_door(this: PyRefMut<Self>, mover: usize, state: &str) -> PyResult<()> {
        let door = match state {
            "free" => Door::Free,
            "open" => Door::Open,
            "locked" => Door::Locked,
            _ => {
                return Err(PyValueError::new_err(format!(
                    "{state:?} is none of free, open, locked"
                )));
            }
        };
        change(this, |it| it.set_door(mover, door))
    }
}
