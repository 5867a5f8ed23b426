//! Many agents.

use numpy::IntoPyArray;
use pyo3::prelude::*;
use wayless::{DVec3, Member, MemberId, Progress};

use crate::arrays::{Column, Table, table};
use crate::errors::refused;
use crate::nav::Nav;
use crate::values::Goal;

/// Agents who walk through a `Nav` or a `World`, and keep clear of each other.
#[pyclass(module = "wayless")]
pub(crate) struct Crowd {
    level: Py<Nav>,
    crowd: wayless::Crowd,
}

impl Crowd {
    fn table<'py>(&self, py: Python<'py>, field: fn(Member) -> DVec3) -> PyResult<Table<'py>> {
        table(py, self.crowd.members().map(|it| field(it).into()).collect())
    }
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(nav: Bound<Nav>) -> PyResult<Self> {
        let crowd = wayless::Crowd::new(nav.try_borrow()?.get());
        Ok(Self { crowd, level: nav.unbind() })
    }

    /// Adds an agent at a position or a place, and gives its id.
    #[pyo3(signature = (at, *, speed=None))]
    fn add(&mut self, py: Python, at: Goal, speed: Option<f64>) -> PyResult<u64> {
        let level = self.level.try_borrow(py)?;
        let id =
            self.crowd.add(level.get(), at.in_level(level.get())?.position()).map_err(refused)?;
        let paced = speed.map_or(Ok(()), |speed| self.crowd.set_speed(id, speed));
        paced.inspect_err(|_| _ = self.crowd.remove(id)).map_err(refused)?;
        Ok(id.to_bits())
    }

    /// Takes an agent away.
    fn remove(&mut self, agent: u64) -> PyResult<()> {
        self.crowd.remove(MemberId::from_bits(agent)).map_err(refused)
    }

    /// Sends an agent to a position or a place.
    fn go_to(&mut self, py: Python, agent: u64, goal: Goal) -> PyResult<()> {
        let goal = goal.in_level(self.level.try_borrow(py)?.get())?;
        self.crowd.go_to(MemberId::from_bits(agent), goal).map_err(refused)
    }

    /// Takes an agent's goal away.
    fn stop(&mut self, agent: u64) -> PyResult<()> {
        self.crowd.stop(MemberId::from_bits(agent)).map_err(refused)
    }

    /// Moves them all on by so many seconds.
    fn update(&mut self, py: Python, seconds: f64) -> PyResult<()> {
        let level = self.level.try_borrow(py)?;
        let (nav, crowd) = (level.get(), &mut self.crowd);
        py.detach(|| crowd.update(nav, seconds));
        Ok(())
    }

    /// The agents, in the order of the other properties.
    #[getter]
    fn ids<'py>(&self, py: Python<'py>) -> Column<'py, u64> {
        Vec::from_iter(self.crowd.members().map(|it| it.id.to_bits())).into_pyarray(py)
    }

    /// An (n, 3) array.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        self.table(py, |it| it.position)
    }

    /// An (n, 3) array.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        self.table(py, |it| it.velocity)
    }

    /// For each: "idle", "going", "arrived" or "lost".
    #[getter]
    fn progress(&self) -> Vec<&'static str> {
        let name = |member: Member| match member.progress {
            Progress::Idle => "idle",
            Progress::Going => "going",
            Progress::Arrived => "arrived",
            _ => "lost",
        };
        self.crowd.members().map(name).collect()
    }
}
