//! The answers to the page's questions, in the shapes that `viewer/src/types.js` lists.

use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::question::{End, Obstacle, Question};
use super::{Subject, layers};
use crate::cli::commands::{check, info, route, simulate};
use crate::cli::no_route;
use crate::cli::position::{show, show_length};
use crate::cli::record::Run;
use crate::picture::{Options, Sketch, Sketcher};
use crate::{Convex, DVec3, Ending, Nav, Pose, Stance, Target, Trip, Volume, VolumeId, World};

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
        if layers::need_volumes(question) && !self.nav.has_volumes() {
            let nav = self.subject.with_volumes()?;
            return Answers { nav, ..Answers::new(self.subject) }.plainly(question);
        }
        if let Question::Layer { obstacles, .. } | Question::Route { obstacles, .. } = question
            && !obstacles.is_empty()
        {
            let world = self.world(obstacles)?;
            return Answers { nav: world.nav(), ..Answers::new(self.subject) }.plainly(question);
        }
        self.plainly(question)
    }

    fn plainly(&self, question: &Question) -> Result<Value> {
        Ok(match question {
            Question::State => bail!("only a server has a state"),
            Question::Level => self.level(),
            Question::Layer { name, .. } => {
                let found = layers::names().find(|(_, known)| known == name);
                packed(self.sketcher().layer(found.context("no such layer")?.0, self.stance))
            }
            Question::Volumes => self.volumes().map(|volume| self.outline(volume)).collect(),
            Question::Volume { id } => {
                self.volume(self.nav.volume(VolumeId(*id)).context("no such volume")?)
            }
            Question::Route { from, to, .. } => self.route([self.end(*from)?, self.end(*to)?]),
            Question::Findings => self.findings(),
            Question::Trips { seed } => self.trips(*seed),
        })
    }

    pub(super) fn volumes(&self) -> impl Iterator<Item = Volume<'a>> {
        self.nav.volumes().filter(|volume| volume.stance() == self.stance)
    }

    pub(super) fn upright(&self, position: DVec3) -> DVec3 {
        self.nav.frame().turn_to_local(position)
    }

    fn in_map(&self, upright: DVec3) -> DVec3 {
        self.nav.frame().turn_to_map(upright)
    }

    fn sketcher(&self) -> &Sketcher<'a> {
        self.sketcher.get_or_init(|| Sketcher::new(self.nav))
    }

    fn world(&self, obstacles: &[Obstacle]) -> Result<World> {
        let mut world = World::new(self.subject.nav.clone());
        for &Obstacle { at, size } in obstacles {
            let middle = at + DVec3::Z * (size / 2.0 - self.nav.profile().standing.origin_height);
            world.add_obstacle(&Convex::cuboid([size; 3])?, Pose::at(self.in_map(middle)))?;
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
            "recorded": self.subject.recorded.is_some(),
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
            let normal = bound.normal.to_array().map(|it| format!("{:.2}", it + 0.0)).join(", ");
            json!([word(bound.kind), normal, show_length(bound.distance, self.nav)])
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
            End::Point(point) => {
                // What was clicked is a generalised floor, which may lie under its bumps.
                let (point, step) = (self.in_map(point), self.nav.profile().step_height);
                match self.nav.locate(point).sector() {
                    Some(_) => point.into(),
                    None => self.nav.nearest(point, step).unwrap_or(point).into(),
                }
            }
        })
    }

    fn route(&self, [from, to]: [Target; 2]) -> Value {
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
            json!([leg.kind.name(), show(leg.to, nav), format!("{:.2} s", leg.seconds)])
        });
        let (legs, title) = (Value::from_iter(legs), route::totals(&route, nav));
        let trip = nav.simulate(from, to, filter).ok();
        let about = trip.as_ref().map(|trip| {
            format!("In the game's physics: {} after {:.2} s.", word(trip.ending), trip.seconds)
        });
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
        let path = run.path.iter().map(|&point| (self.upright(point) * 1e2).round() / 1e2);
        json!({"ending": word(run.ending), "seconds": run.seconds, "path": Vec::from_iter(path)})
    }

    fn findings(&self) -> Value {
        let (report, mut options) = (check::report(self.nav, None), Options::default());
        let sections = check::words::faults(&report, self.nav)
            .into_iter()
            .chain(check::words::notes(&report, self.nav))
            .map(|(title, notes)| self.section(title, notes));
        let title = if report.is_clean() {
            check::words::all_clear(&report)
        } else {
            "the level has faults"
        };
        let title = sentence(title).trim_end_matches('.').to_owned();
        let about = [check::words::verdict(&report, self.nav)].into_iter();
        let about = about.chain(check::words::unchecked(&report)).map(|it| sentence(&it));
        let about = Vec::from_iter(about).join(" ");
        options.report = Some(report);
        let (sections, sketch) =
            (Value::from_iter(sections.flatten()), packed(self.sketcher().extras(&options)));
        json!({"title": title, "about": about, "sections": sections, "sketch": sketch})
    }

    fn trips(&self, seed: u64) -> Value {
        let simulate = || {
            let trips = crate::random_trips(self.nav, TRIPS, seed, &self.subject.filter).trips;
            trips.into_iter().map(|(_, trip)| run_of(trip)).collect()
        };
        let mut runs: Vec<Run> = self.subject.recorded.clone().unwrap_or_else(simulate);
        let count = |ending| runs.iter().filter(|run| run.ending == ending).count();
        let about = simulate::tally([Ending::Arrived, Ending::Stuck, Ending::Died].map(count));
        // Those that failed are what one looks for.
        runs.sort_by_key(|run| run.ending == Ending::Arrived);
        runs.truncate(MOST_TRIPS);
        let failures = runs.iter().filter(|run| run.ending != Ending::Arrived).filter_map(|run| {
            let end = *run.path.last()?;
            Some((format!("{} at {}", word(run.ending), show(end, self.nav)), end))
        });
        let trips = runs.iter().map(|run| (run.ending, run.path.clone())).collect();
        let options = Options { trips, ..Options::default() };
        json!({
            "title": if self.subject.recorded.is_some() { "Recorded trips" } else { "Random trips" },
            "about": sentence(&about),
            "sections": Value::from_iter(self.section("failed", failures.collect())),
            "sketch": packed(self.sketcher().extras(&options)),
            "runs": Value::from_iter(runs.iter().map(|run| self.run(run))),
        })
    }

    fn section(&self, title: &str, notes: Vec<(String, DVec3)>) -> Option<Value> {
        let listed = notes.iter().take(MOST_NOTES);
        let listed = listed.map(|(text, at)| json!({"text": text, "at": self.upright(*at)}));
        let title = format!("{title} ({})", notes.len());
        (!notes.is_empty()).then(|| json!({"title": title, "notes": Value::from_iter(listed)}))
    }
}

fn packed(Sketch { origin, solid, glass, lines, trails, marks, legend }: Sketch) -> Value {
    let [solid, glass, lines, trails, marks] =
        [solid, glass, lines, trails, marks].map(|bytes| BASE64_STANDARD.encode(bytes));
    let key = |(symbol, colour, label)| json!({"symbol": symbol, "colour": colour, "label": label});
    json!({
        "origin": origin, "solid": solid, "glass": glass, "lines": lines, "trails": trails,
        "marks": marks, "legend": Value::from_iter(legend.into_iter().map(key)),
    })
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
