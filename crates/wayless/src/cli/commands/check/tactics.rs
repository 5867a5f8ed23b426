//! The part of the report that says how the level will be fought in. None of it is a fault.

use serde_json::{Value, json};

use crate::cli::position::{show, show_length};
use crate::world::PlaceKind;
use crate::{Choke, DVec3, Meeting, Nav, Vantage};

/// The report in words names so many of each kind.
const NAMED: usize = 3;

pub(super) struct Findings {
    chokes: Vec<Choke>,
    sniping: Vec<Vantage>,
    ambush: Vec<Vantage>,
    meetings: Vec<Meeting>,
    corners: usize,
    /// Of different teams, or of none.
    spawns_in_sight: Vec<[DVec3; 2]>,
}

impl Findings {
    pub(super) fn of(nav: &Nav) -> Self {
        let tactics = nav.tactics();
        let spawns: Vec<_> = nav.places().iter().filter(|it| it.kind == PlaceKind::Spawn).collect();
        let pairs = (0..spawns.len()).flat_map(|a| (0..a).map(move |b| (b, a)));
        let rivals = pairs.map(|(a, b)| [spawns[a], spawns[b]]).filter(|[a, b]| {
            a.team.zip(b.team).map_or(a.team == b.team, |(own, other)| own != other)
        });
        let rivals = rivals.map(|pair| pair.map(|spawn| spawn.origin));
        Self {
            chokes: tactics.choke_points(),
            sniping: tactics.sniping_spots(),
            ambush: tactics.ambush_spots(),
            meetings: tactics.first_meetings(),
            corners: tactics.leanable_corners().len(),
            spawns_in_sight: rivals.filter(|&[a, b]| nav.share_seen(a, b) > 0.0).collect(),
        }
    }

    pub(super) fn json(&self) -> Value {
        let spots = |all: &[Vantage]| -> Value {
            let each = all.iter();
            each.map(|it| json!({"origin": it.position, "watches": it.watches, "score": it.score}))
                .collect()
        };
        let chokes = self.chokes.iter();
        let meetings = self.meetings.iter();
        json!({
            "chokes": Value::from_iter(chokes.map(|it| json!({"origin": it.position, "ends": it.ends, "traffic": it.traffic}))),
            "sniping": spots(&self.sniping),
            "ambush": spots(&self.ambush),
            "meetings": Value::from_iter(meetings.map(|it| json!({"origin": it.position, "seconds": it.seconds}))),
            "corners": self.corners,
            "spawns_in_sight": self.spawns_in_sight,
        })
    }

    pub(super) fn words(&self, nav: &Nav) -> String {
        let choke = |it: &Choke| {
            let room = show_length(it.ends[0].distance(it.ends[1]), nav);
            format!(
                "{}: {:.0}% of routes, {room} units to spare",
                show(it.position, nav),
                100.0 * it.traffic
            )
        };
        let spot = |it: &Vantage| {
            format!("{}, watching {}", show(it.position, nav), show(it.watches, nav))
        };
        let meeting =
            |it: &Meeting| format!("{}, after {:.1} s", show(it.position, nav), it.seconds);
        let pair = |[a, b]: &[DVec3; 2]| format!("{} and {}", show(*a, nav), show(*b, nav));
        [
            format!("leanable corners: {}", self.corners),
            first_few("choke points", &self.chokes, choke),
            first_few("sniping spots", &self.sniping, spot),
            first_few("ambush spots", &self.ambush, spot),
            first_few("where the teams first meet", &self.meetings, meeting),
            first_few("rival spawns that see each other", &self.spawns_in_sight, pair),
        ]
        .concat()
    }
}

fn first_few<T>(title: &str, all: &[T], each: impl Fn(&T) -> String) -> String {
    let title = (!all.is_empty()).then(|| format!("\n{title}: {}", all.len()));
    title
        .into_iter()
        .chain(all.iter().take(NAMED).map(|one| format!("\n  {}", each(one))))
        .collect()
}
