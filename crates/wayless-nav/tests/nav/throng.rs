//! A crowd in a scene. In every tick, each agent must be in free space and in no other, and turn
//! back only slowly.

use glam::Vec3;
use wayless_nav::{Convex, Crowd, DVec3, Manner, Member, MemberId, ObstacleId, Progress, World};
use wayless_scenes::*;

pub(crate) const TICK: f64 = 1.0 / 30.0;

pub(crate) struct Throng {
    pub(crate) built: Built,
    pub(crate) world: World,
    pub(crate) crowd: Crowd,
}

impl Throng {
    pub(crate) fn new(scene: Scene) -> Self {
        let Live { built, world } = scene.live();
        Self { crowd: Crowd::new(&world), built, world }
    }

    /// For a test that knows just where its agents go.
    pub(crate) fn unvaried(scene: Scene) -> Self {
        let mut throng = Self::new(scene);
        throng.crowd.set_variety(None);
        throng
    }

    /// The same level with nobody in it.
    pub(crate) fn emptied(self) -> Self {
        Self { crowd: Crowd::new(&self.world), ..self }
    }

    pub(crate) fn add(&mut self, feet: Point) -> MemberId {
        self.crowd.add(&self.world, self.built.origin(feet)).unwrap()
    }

    pub(crate) fn send(&mut self, from: Point, to: Point) -> MemberId {
        let id = self.add(from);
        self.crowd.go_to(id, self.built.origin(to)).unwrap();
        id
    }

    pub(crate) fn adjust(&mut self, id: MemberId, change: impl FnOnce(&mut Manner)) {
        let mut manner = self.crowd.manner(id).unwrap();
        change(&mut manner);
        self.crowd.set_manner(id, &manner).unwrap();
    }

    /// A box that stands on `feet`.
    pub(crate) fn drop_crate(&mut self, feet: Point, size: Point) -> ObstacleId {
        let (pose, shape) = (self.built.pose, Convex::cuboid(size).unwrap());
        let (middle, along) = (pose.put(feet) + DVec3::Z * size[2] / 2.0, pose.turn(DVec3::X));
        let pose = wayless_nav::Pose::at(middle).turned(along.y.atan2(along.x).to_degrees());
        self.world.add_obstacle(&shape, pose).unwrap()
    }

    pub(crate) fn member(&self, id: MemberId) -> Member {
        self.crowd.member(id).unwrap()
    }

    pub(crate) fn feet(&self, id: MemberId) -> DVec3 {
        self.built.feet(self.member(id).position)
    }

    pub(crate) fn overlaps(&self) -> usize {
        let hull = self.built.nav.profile().standing;
        let size = DVec3::new(2.0 * hull.radius, 2.0 * hull.radius, hull.height);
        let all: Vec<_> = self.crowd.members().map(|member| member.position).collect();
        let pairs = (0..all.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let meet = |way: DVec3| {
            way.abs().cmplt(size).all()
                && (!self.world.profile().round || way.truncate().length() < size.x)
        };
        pairs.filter(|&(a, b)| meet(all[a] - all[b])).count()
    }

    /// The solids say so, and not the sectors.
    #[track_caller]
    pub(crate) fn assert_in_free_space(&self) {
        let data = self.world.data();
        for member in self.crowd.members() {
            let local = data.header.frame.to_local(member.position);
            let origin = (local + DVec3::Z * data.header.sink(member.stance)).as_vec3();
            let solids = data.scene.solids(member.stance);
            let feet = self.built.feet(member.position);
            assert!(!solids.is_solid(origin, 1.0 / 64.0), "in a wall at {feet}");
            let has_floor = solids.is_solid(origin - Vec3::Z, -1.0 / 64.0);
            assert!(has_floor || member.traversal.is_some(), "over nothing at {feet}");
        }
    }

    /// A tick after which some may still be in each other.
    #[track_caller]
    pub(crate) fn jostle(&mut self) {
        self.crowd.update(&self.world, TICK);
        self.assert_in_free_space();
    }

    #[track_caller]
    pub(crate) fn tick(&mut self) {
        let before = Vec::from_iter(self.crowd.members());
        self.jostle();
        for (was, is) in before.iter().zip(self.crowd.members()) {
            let is_brisk = was.velocity.length().max(is.velocity.length())
                > self.crowd.manner(is.id).unwrap().speed / 5.0;
            let flips = was.velocity.truncate().dot(is.velocity.truncate()) < -1e-6;
            assert!(
                !(is_brisk && flips) || was.traversal.or(is.traversal).is_some(),
                "{was:?} became {is:?}"
            );
        }
        assert_eq!(self.overlaps(), 0);
    }

    #[track_caller]
    pub(crate) fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / TICK) as u32 {
            self.tick();
        }
    }

    /// Runs until nobody is going, showing `watch` each tick, and gives the time taken.
    #[track_caller]
    pub(crate) fn finish_watching(&mut self, limit: f64, mut watch: impl FnMut(&Self)) -> f64 {
        let is_going = |member: &Member| member.progress == Progress::Going;
        let mut seconds = 0.0;
        while self.crowd.members().any(|member| is_going(&member)) {
            let late = self.crowd.members().filter(is_going).map(|member| self.feet(member.id));
            let late = Vec::from_iter(late);
            assert!(seconds < limit, "{:?}: late at {late:.0?}", self.built.pose);
            self.tick();
            watch(self);
            seconds += TICK;
        }
        seconds
    }

    #[track_caller]
    pub(crate) fn finish(&mut self, limit: f64) -> f64 {
        self.finish_watching(limit, |_| ())
    }

    #[track_caller]
    pub(crate) fn assert_at(&self, id: MemberId, goal: Point, within: f64) {
        assert_eq!(self.member(id).progress, Progress::Arrived);
        assert_near(self.feet(id).distance(goal.into()), 0.0, within);
    }

    /// Twenty from each side go to where those of the other stand. Gives each one's goal.
    pub(crate) fn swap_sides(&mut self, seed: u64) -> Vec<(MemberId, Point)> {
        let [west, mut east] = [-1.0, 1.0]
            .map(|side| Vec::from_iter(ranks(20, 4).map(|[x, y, z]| [side * (90.0 + x), y, z])));
        let mut rng = fastrand::Rng::with_seed(seed);
        rng.shuffle(&mut east);
        let mut trips: Vec<_> =
            west.iter().zip(&east).flat_map(|(&a, &b)| [[a, b], [b, a]]).collect();
        rng.shuffle(&mut trips);
        trips.into_iter().map(|[from, to]| (self.send(from, to), to)).collect()
    }
}

/// Places in ranks of `abreast` along x from 0, wide enough apart for any pose.
pub(crate) fn ranks(count: u32, abreast: u32) -> impl Iterator<Item = Point> {
    let middle = f64::from(abreast - 1) / 2.0;
    (0..count).map(move |n| {
        [f64::from(n / abreast) * 48.0, (f64::from(n % abreast) - middle) * 48.0, 0.0]
    })
}
