//! The file that says how the world changes during `simulate`.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::world::{Shape, Solid};
use crate::{BuildOptions, Convex, DVec3, Dock, Door, Level, Object, Pose, Profile};

/// Of each kind of table.
const MOST_ENTRIES: usize = 1024;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Scenario {
    #[serde(rename = "obstacle")]
    pub obstacles: Vec<Body>,
    #[serde(rename = "platform")]
    pub platforms: Vec<Body>,
    #[serde(rename = "door")]
    pub doors: Vec<DoorChange>,
}

/// A convex shape, and where it is when.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Body {
    size: Option<[Finite; 3]>,
    points: Option<Vec<[Finite; 3]>>,
    poses: Vec<TimedPose>,
    /// Whether the poses start again after the last.
    #[serde(default)]
    repeats: bool,
    #[serde(default)]
    appears: Finite,
    vanishes: Option<Finite>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TimedPose {
    #[serde(default)]
    time: Finite,
    at: [Finite; 3],
    #[serde(default)]
    turn: Finite,
    /// How long it stays. A platform docks wherever it does.
    #[serde(default)]
    wait: Finite,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DoorChange {
    pub mover: usize,
    #[serde(default)]
    pub time: Finite,
    state: DoorState,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum DoorState {
    Free,
    Open,
    Locked,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Finite(pub f64);

impl TryFrom<f64> for Finite {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (number.abs() <= 1e9).then_some(Self(number)).ok_or("expected a finite number within 1e9")
    }
}

fn vector(numbers: [Finite; 3]) -> DVec3 {
    numbers.map(|number| number.0).into()
}

impl Scenario {
    pub fn from_toml(text: &str) -> Result<Self> {
        let mut scenario: Self =
            crate::world::triples::from_toml(text).map_err(anyhow::Error::msg)?;
        for (name, count) in [
            ("obstacle", scenario.obstacles.len()),
            ("platform", scenario.platforms.len()),
            ("door", scenario.doors.len()),
        ] {
            ensure!(
                count <= MOST_ENTRIES,
                "it has {count} of [[{name}]], and may have {MOST_ENTRIES}"
            );
        }
        for (name, body) in scenario.bodies() {
            body.check().context(name)?;
        }
        ensure!(
            scenario.doors.iter().all(|door| door.time.0 >= 0.0),
            "a door's `time` is negative"
        );
        scenario.doors.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
        Ok(scenario)
    }

    /// The obstacles and then the platforms, each with what a message calls it.
    pub fn bodies(&self) -> impl Iterator<Item = (String, &Body)> {
        let kinds = [("obstacle", &self.obstacles), ("platform", &self.platforms)].into_iter();
        kinds.flat_map(|(kind, all)| {
            (1..).zip(all).map(move |(number, body)| (format!("{kind} {number}"), body))
        })
    }
}

impl Body {
    fn check(&self) -> Result<()> {
        self.shape()?;
        let Some(first) = self.poses.first() else { bail!("`poses` is empty") };
        let mut times = self.poses.iter().map(|pose| pose.wait).chain([first.time, self.appears]);
        ensure!(times.all(|time| time.0 >= 0.0), "a time is negative");
        ensure!(
            self.poses.is_sorted_by(|a, b| a.leaves() < b.time.0),
            "each pose needs a later `time` than the one before, and its `wait`"
        );
        ensure!(
            self.vanishes.is_none_or(|time| time > self.appears),
            "it vanishes before it appears"
        );
        Ok(())
    }

    pub fn shape(&self) -> Result<Convex> {
        match (self.size.map(vector), &self.points) {
            (Some(size), None) => {
                ensure!(size.min_element() > 0.0, "each number of `size` must be over 0");
                Ok(Convex::cuboid(size)?)
            }
            (None, Some(points)) => Ok(Convex::around(points.iter().copied().map(vector))?),
            _ => bail!("it needs either `size` or `points`"),
        }
    }

    /// It as a level of its own, for an agent of `profile` to ride.
    pub fn object(&self, profile: &Profile) -> Result<Object> {
        let half = vector(self.size.context("a platform needs `size`")?) / 2.0;
        let (mut level, mut options) = (Level::default(), BuildOptions::default());
        level.solids.push(Solid::new(Shape::cuboid(-half, half), 0));
        options.turns = self.poses.iter().any(|pose| pose.turn.0 != 0.0);
        Ok(Object::new(crate::build_with(&level, profile, &options, |_| ())?))
    }

    pub fn docks(&self) -> Vec<Dock> {
        let stays: Vec<_> = self.poses.iter().filter(|pose| pose.wait.0 > 0.0).collect();
        let round = self.poses.last().map_or(0.0, TimedPose::leaves);
        let dock = |(pose, next): (&&TimedPose, &&TimedPose)| {
            let seconds = next.time.0 - pose.time.0;
            Dock::new(pose.pose(), if seconds > 0.0 { seconds } else { seconds + round })
        };
        stays.iter().zip(stays.iter().cycle().skip(1)).map(dock).collect()
    }

    /// Every pose that the file gives.
    pub fn stops(&self) -> impl Iterator<Item = Pose> {
        self.poses.iter().map(TimedPose::pose)
    }

    /// `None` while it is absent.
    pub fn pose_at(&self, seconds: f64) -> Option<Pose> {
        let (last, is_gone) =
            (self.poses.last()?, self.vanishes.is_some_and(|time| time.0 <= seconds));
        let time =
            if self.repeats && last.leaves() > 0.0 { seconds % last.leaves() } else { seconds };
        let next = self.poses.partition_point(|pose| pose.time.0 <= time);
        let (from, to) =
            (&self.poses[next.saturating_sub(1)], self.poses.get(next).unwrap_or(last));
        let span = to.time.0 - from.leaves();
        let share = if span > 0.0 { (time - from.leaves()).max(0.0) / span } else { 0.0 };
        let at = vector(from.at) + (vector(to.at) - vector(from.at)) * share;
        let pose = Pose::at(at).turned(from.turn.0 + (to.turn.0 - from.turn.0) * share);
        (self.appears.0 <= seconds && !is_gone).then_some(pose)
    }
}

impl TimedPose {
    fn pose(&self) -> Pose {
        Pose::at(vector(self.at)).turned(self.turn.0)
    }

    fn leaves(&self) -> f64 {
        self.time.0 + self.wait.0
    }
}

impl DoorChange {
    pub fn state(&self) -> Door {
        match self.state {
            DoorState::Free => Door::Free,
            DoorState::Open => Door::Open,
            DoorState::Locked => Door::Locked,
        }
    }
}
