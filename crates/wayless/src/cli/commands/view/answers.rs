//! The answers to the page's questions, in the shapes that `viewer/src/types.js` lists.

use std::sync::OnceLock;

use anyhow::{Context, Error, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::findings::{self, Note, Section};
use super::question::{End, Obstacle, Question};
use super::{Subject, layers};
use crate::cli::commands::{check, info, simulate};
use crate::cli::no_route;
use crate::cli::position::show;
use crate::cli::record::Run;
use crate::picture::{Options, Sketch, Sketcher};
use crate::{
    Area, Convex, DVec3, Ending, Nav, Pose, Route, Stance, Target, Trip, Trips, Volume, VolumeId,
    World,
};

/// How many trips are simulated, and the most of a record that are played back.
const TRIPS: usize = 24;
const MOST_TRIPS: usize = 1000;
/// The most failed trips, or faults of one kind, that are listed.
const MOST_NOTES: usize = 200;

pub(super) struct Answers<'a> {
    subject: &'a Subject,
    /// The subject's, with any obstacles in it.
    nav: &'a Nav,
    stance: Stance,
    sketcher: OnceLock<Sketcher<'a>>,
}

impl<'a> Answers<'a> {
    pub(super) fn new(subject: &'a Subject) -> Self {
        let stance = subject.filter.stance.unwrap_or(Stance::Standing);
        Self { subject, nav: &subject.nav, stance, sketcher: OnceLock::new() }
    }

    pub(super) fn to(&self, question: &Question) -> Result<Value> {
        let nav =
            if layers::need_volumes(question) { self.subject.with_volumes()? } else { self.nav };
        match question.obstacles() {
            [] if std::ptr::eq(nav, self.nav) => self.plainly(question),
            [] => Answers { nav, ..Answers::new(self.subject) }.plainly(question),
            obstacles => {
                let world = self.world(nav, obstacles)?;
                Answers { nav: world.nav(), ..Answers::new(self.subject) }.plainly(question)
            }
        }
    }

    fn plainly(&self, question: &Question) -> Result<Value> {
        Ok(match question {
            Question::State | Question::Agent { .. } => bail!("only a server has a state"),
            Question::Level => self.level(),
            Question::Layer { name, .. } => {
                let found = layers::names().find(|(_, known)| known == name);
                packed(self.sketcher().layer(found.context("no such layer")?.0, self.stance))
            }
            Question::Volumes => self.volumes().map(|volume| self.outline(volume)).collect(),
            Question::Volume { id } => {
                self.volume(self.nav.volume(VolumeId(*id)).context("no such volume")?)
            }
            Question::Route { from, to, corridor, .. } => {
                self.route([self.end(*from)?, self.end(*to)?], *corridor)
            }
            Question::Findings { obstacles } => self.findings(!obstacles.is_empty()),
            Question::Trips { seed, crowd, obstacles } => self.trips(*seed, *crowd, obstacles)?,
        })
    }

    pub(super) fn volumes(&self) -> impl Iterator<Item = Volume<'a>> {
        self.nav.volumes().filter(|volume| volume.stance() == self.stance)
    }

    pub(super) fn upright(&self, position: DVec3) -> DVec3 {
        self.nav.frame().turn_to_local(position)
    }

    fn rounded(&self, position: DVec3) -> DVec3 {
        (self.upright(position) * 1e2).round() / 1e2
    }

    fn in_map(&self, upright: DVec3) -> DVec3 {
        self.nav.frame().turn_to_map(upright)
    }

    fn sketcher(&self) -> &Sketcher<'a> {
        self.sketcher.get_or_init(|| Sketcher::new(self.nav))
    }

    fn world(&self, level: &Nav, obstacles: &[Obstacle]) -> Result<World> {
        let mut world = World::new(level);
        for &Obstacle { at, size } in obstacles {
            let middle = at + DVec3::Z * (size / 2.0 - self.nav.profile().standing.origin_height);
            world.add_obstacle(&Convex::cuboid([size; 3])?, Pose::at(self.in_map(middle)))?;
        }
        if level.has_jumps() {
            world.find_traversals();
        }
        Ok(world)
    }

    fn level(&self) -> Value {
        let (nav, profile) = (self.nav, self.nav.profile());
        let places = nav.places().iter().zip(nav.place_names());
        let places = places.map(|(it, name)| json!({"name": name, "at": self.upright(it.origin)}));
        json!({
            "name": nav.name(),
            "summary": format!("{} · {}", profile.name, info::Summary::new(nav, 0).counts()),
            "up": profile.up,
            "bounds": self.sketcher().bounds(),
            "hull": {"radius": profile.standing.radius, "height": profile.standing.height},
            "places": Value::from_iter(places),
            "layers": layers::json(self.subject.offers_volumes()),
            "volumes": self.subject.offers_volumes(),
            "corridors": nav.has_volumes(),
        "recorded": self.subject.recorded.is_some(),
        "agent": self.subject.agent,
        "warnings": self.subject.warnings,
            "stops": null,
        })
    }

    fn outline(&self, volume: Volume) -> Value {
        let planes = volume.bounds().map(|it| self.upright(it.normal).extend(it.distance));
        let planes: Vec<_> = planes.flat_map(|plane| plane.to_array()).collect();
        json!({"id": volume.id().0, "kind": word(volume.kind()), "planes": planes})
    }

    fn volume(&self, volume: Volume) -> Value {
        let bounds = volume.bounds().map(|bound| {
            let normal = bound
                .normal
                .to_array()
                .map(|it| format!("{:.2}", (it * 1e2).round() / 1e2 + 0.0))
                .join(", ");
            json!({"kind": word(bound.kind), "normal": normal, "distance": bound.distance})
        });
        let neighbours = volume.overlaps_with(|_| true).into_iter().map(|overlap| {
            let other = overlap.other(volume.id());
            json!({"id": other.id().0, "kind": word(other.kind()), "walk": overlap.is_walk()})
        });
        let corners: Vec<_> = volume.faces().into_iter().flat_map(|(_, corners)| corners).collect();
        let [min, max] = [DVec3::min, DVec3::max]
            .map(|pick| show(corners.iter().copied().reduce(pick).unwrap_or_default(), self.nav));
        json!({
            "title": format!("{:?} volume {}", volume.kind(), volume.id().0),
            "about": format!("For the {} hull, from {min} to {max}.", word(volume.stance())),
            "bounds": Value::from_iter(bounds),
            "neighbours": Value::from_iter(neighbours),
            "sketch": packed(self.sketcher().volume(volume)),
        })
    }

    fn end(&self, end: End) -> Result<Target> {
        Ok(match end {
            End::Place(index) => self.nav.places().get(index).context("no such place")?.into(),
            End::Point(point) => self.floor_at(self.in_map(point)).into(),
        })
    }

    /// What was clicked is a sector's plane, which lies under its treads and bumps, or else a solid near the floor.
    fn floor_at(&self, point: DVec3) -> DVec3 {
        let (data, frame) = (self.nav.data(), self.nav.frame());
        let (local, step) = (frame.to_local(point).as_vec3(), data.index.step);
        let under = [0.0, 1.0, 2.0]
            .map(|steps| data.footing_under(local.with_z(local.z + steps * step), Area::empty()));
        let plane = |sector: u32| data.floor.sectors[sector as usize].plane_at(local.truncate());
        let clicked = under
            .into_iter()
            .flatten()
            .find(|it| (plane(it.spot.sector) - local.z).abs() < step / 4.0);
        let near = || self.nav.nearest(point, self.nav.profile().standing.height);
        clicked.map(|it| frame.to_map(it.position().into())).or_else(near).unwrap_or(point)
    }

    fn route(&self, [from, to]: [Target; 2], has_corridor: bool) -> Value {
        let (nav, filter, mut options) = (self.nav, &self.subject.filter, Options::default());
        let mut query = nav.query();
        let found = query.route(from, to, filter).cloned();
        let route = match found {
            Ok(route) => route,
            Err(error) => {
                let mut partial = filter.clone();
                partial.partial = true;
                options.routes.extend(query.route(from, to, &partial).cloned());
                options.missed = Some([from.position(), to.position()]);
                let why = no_route::why(nav, [from, to], filter, error);
                let sketch = packed(self.sketcher().extras(&options));
                return json!({"title": "No route", "about": sentence(&why), "legs": [], "sketch": sketch, "run": null});
            }
        };
        let legs = route.legs.iter().map(|leg| {
            json!({"kind": leg.kind.name(), "to": self.rounded(leg.to), "seconds": format!("{:.2}", leg.seconds)})
        });
        let (legs, title) = (Value::from_iter(legs), totals(&route, nav));
        let trip = nav.simulate(from, to, filter).ok();
        let about = trip.as_ref().map(|trip| {
            format!("In the game's physics: {} after {:.2} s.", word(trip.ending), trip.seconds)
        });
        options.corridors.extend(has_corridor.then(|| nav.corridor(&route).ok()).flatten());
        options.routes.push(route);
        json!({
            "title": title,
            "about": about.unwrap_or_default(),
            "legs": legs,
            "sketch": packed(self.sketcher().extras(&options)),
            "run": trip.map(|trip| self.run(&run_of(trip))),
        })
    }

    fn run(&self, run: &Run) -> Value {
        let path = run.path.iter().map(|&point| self.rounded(point));
        json!({"ending": word(run.ending), "seconds": run.seconds, "path": Vec::from_iter(path)})
    }

    fn findings(&self, has_obstacles: bool) -> Value {
        let level = &*self.subject.nav;
        let (mut report, mut options) = (check::report(level, None), Options::default());
        let cut_off = has_obstacles.then(|| findings::cut_off(&mut report, [level, self.nav]));
        let is_clean = report.is_clean() && cut_off.iter().all(|it| it.1.is_empty());
        let title =
            if is_clean { check::words::all_clear(&report) } else { "the level has faults" };
        let title = sentence(title).trim_end_matches('.').to_owned();
        let about = [check::words::verdict(&report, level)]
            .into_iter()
            .chain(check::words::unchecked(&report));
        let about = about
            .chain(has_obstacles.then(|| "not checked: whether the obstacles make traps".into()));
        let about = Vec::from_iter(about.map(|it| sentence(&it))).join(" ");
        let sections = cut_off.into_iter().chain(findings::sections(&report, level));
        let sections = Value::from_iter(sections.filter_map(|it| self.section(it)));
        options.report = Some(report);
        json!({"title": title, "about": about, "sections": sections, "sketch": packed(self.sketcher().extras(&options))})
    }

    fn trips(&self, seed: u64, crowd: u8, obstacles: &[Obstacle]) -> Result<Value> {
        let (filter, crowd) = (&self.subject.filter, usize::from(crowd));
        let runs_of =
            |trips: Trips| trips.trips.into_iter().map(|(_, trip)| run_of(trip)).collect();
        let (title, mut runs): (_, Vec<Run>) = match &self.subject.recorded {
            Some(recorded) => ("Recorded trips".into(), recorded.clone().map_err(Error::msg)?),
            None if crowd == 0 => {
                ("Random trips".into(), runs_of(crate::random_trips(self.nav, TRIPS, seed, filter)))
            }
            None => {
                let (mut world, still) =
                    (self.world(&self.subject.nav, obstacles)?, |_: &mut World, _| anyhow::Ok(()));
                // One trip each, so that all begin at once.
                let trips =
                    crate::random_trips_together(&mut world, crowd, crowd, seed, filter, still)?;
                (format!("A crowd of {}", trips.agents), runs_of(trips))
            }
        };
        let count = |ending| runs.iter().filter(|run| run.ending == ending).count();
        let about = simulate::tally([Ending::Arrived, Ending::Stuck, Ending::Died].map(count));
        // Those that failed are what one looks for.
        runs.sort_by_key(|run| run.ending == Ending::Arrived);
        runs.truncate(MOST_TRIPS);
        let failures = runs.iter().filter(|run| run.ending != Ending::Arrived).filter_map(|run| {
            let end = *run.path.last()?;
            Some(Note {
                text: format!("{} at {}", word(run.ending), show(end, self.nav)),
                at: end,
                lit: vec![],
            })
        });
        let trips = runs.iter().map(|run| (run.ending, run.path.clone())).collect();
        let options = Options { trips, ..Options::default() };
        Ok(json!({
            "title": title,
            "about": sentence(&about),
            "sections": Value::from_iter(self.section(("failed", failures.collect()))),
            "sketch": packed(self.sketcher().extras(&options)),
            "runs": Value::from_iter(runs.iter().map(|run| self.run(run))),
        }))
    }

    fn section(&self, (title, notes): Section) -> Option<Value> {
        let listed = notes.iter().take(MOST_NOTES).map(|Note { text, at, lit }| {
            let lit = Vec::from_iter(lit.iter().map(|line| line.map(|it| self.rounded(it))));
            json!({"text": text, "at": self.upright(*at), "lit": lit})
        });
        let title = format!("{title} ({})", notes.len());
        (!notes.is_empty()).then(|| json!({"title": title, "notes": Value::from_iter(listed)}))
    }
}

fn packed(Sketch { origin, solid, glass, lines, trails, marks, legend }: Sketch) -> Value {
    let [solid, glass, lines, trails, marks] =
        [solid, glass, lines, trails, marks].map(|bytes| BASE64_STANDARD.encode(bytes));
    json!({
        "origin": origin, "solid": solid, "glass": glass, "lines": lines, "trails": trails,
        "marks": marks, "legend": legend,
    })
}

/// With lengths as fine as the page spells them.
fn totals(route: &Route, nav: &Nav) -> String {
    let (count, decimals) =
        (route.legs.len(), (1.5 - nav.profile().standing.height.log10()).ceil() as usize);
    let damage =
        if route.damage > 0.0 { format!(", {:.0} damage", route.damage) } else { String::new() };
    let short = if route.is_partial { ", short of the goal" } else { "" };
    format!(
        "{count} leg{}, {:.decimals$} units, {:.1} s{damage}{short}",
        if count == 1 { "" } else { "s" },
        route.length,
        route.seconds
    )
}

fn run_of(Trip { ending, seconds, path, .. }: Trip) -> Run {
    Run { ending, seconds, path }
}

fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
