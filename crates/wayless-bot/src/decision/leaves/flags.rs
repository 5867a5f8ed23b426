//! The leaves of capture the flag.

use wayless_nav::Target;
use wayless_world::Team;

use super::{combat, follow, items};
use crate::perception::memory::Contact;
use crate::rules::fuzzy::Fact;
use crate::{FlagState, Leaf, Mind, Motion, Verdict};

/// A carrier is followed for so many seconds after it was last seen, and an escort keeps so near.
const TRAIL: f64 = 6.0;
const ESCORT: f32 = 200.0;
/// For a thief who has been out of sight for so many seconds, it makes for the base instead.
const HEELS: f64 = 0.5;
/// A raider stops for an enemy who is nearer than this.
const BLOCKING: f32 = 450.0;
/// It arms itself first if that takes no more than so many seconds.
const ARMING: f32 = 4.0;

/// Its own team, and the other.
fn teams(mind: &Mind) -> [Team; 2] {
    if mind.body.team == Some(Team::Blue) {
        [Team::Blue, Team::Red]
    } else {
        [Team::Red, Team::Blue]
    }
}

fn base(mind: &Mind, team: Team) -> Option<Target> {
    let (_, place) = mind.memory.items.flag(team, &mind.terrain.nav)?;
    Some((&mind.terrain.nav.places()[place]).into())
}

fn dropped(mind: &Mind, team: Team) -> Option<Target> {
    let known = mind.memory.items.dropped_flag(team, &mind.terrain.nav);
    let known = known.filter(|_| mind.memory.flag(team) == FlagState::Dropped)?;
    Some(known.target(&mind.terrain, mind.body.seconds, 0.0))
}

/// Whoever was lately seen with this team's flag.
fn carrier(mind: &Mind, team: Team) -> Option<Contact> {
    let carries = |it: &&Contact| {
        it.other.has_flag && it.other.team != Some(team) && mind.body.seconds - it.seen_at < TRAIL
    };
    let latest =
        mind.memory.contacts.iter().filter(carries).max_by(|a, b| a.seen_at.total_cmp(&b.seen_at));
    latest.copied().filter(|_| mind.memory.flag(team) == FlagState::Carried)
}

pub(super) fn enter(mind: &mut Mind) -> Result<(), &'static str> {
    let has_flags =
        mind.body.team.is_some() && teams(mind).iter().all(|&team| base(mind, team).is_some());
    has_flags.then_some(()).ok_or("this game has none")
}

pub(super) struct Return;

impl Leaf for Return {
    fn name(&self) -> &'static str {
        "return"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let [own, other] = teams(mind);
        if let Some(flag) = dropped(mind, own) {
            return follow(mind.go_to(flag), "its flag lies there");
        }
        if mind.memory.flag(own) != FlagState::Carried || mind.body.has_flag {
            return Verdict::Pass("nobody has its flag, or it has the other to keep");
        }
        // A thief runs on, so it is shot at on the run.
        let thief =
            carrier(mind, own).filter(|thief| mind.memory.looked_at - thief.seen_at < HEELS);
        let ahead = thief.map(|thief| {
            mind.gunner.forecast.at(&mind.terrain, &thief, mind.body.seconds + 0.3).position
        });
        match ahead.and_then(|ahead| mind.terrain.safe_floor_under(ahead)) {
            Some(floor) if floor.distance(mind.me.position) < ESCORT => {
                Verdict::Pass("the thief is near enough to fight")
            }
            Some(floor) => follow(mind.go_near(floor), "the thief is in sight"),
            None => match base(mind, other).map(|base| mind.go_to(base)) {
                Some(going @ Ok(false)) => follow(going, "the thief must come to its own base"),
                _ => Verdict::Pass("the thief is not at its base"),
            },
        }
    }
}

pub(super) struct Carry;

impl Leaf for Carry {
    fn name(&self) -> &'static str {
        "carry"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let [own, _] = teams(mind);
        let Some(home) = base(mind, own).filter(|_| mind.body.has_flag) else {
            return Verdict::Pass("it has no flag");
        };
        if let verdict @ Verdict::Act(..) =
            items::seek(mind, items::at_hand, "it stocks up on the way")
        {
            return verdict;
        }
        if mind.memory.flag(own) == FlagState::Home {
            return follow(mind.go_to(home), "it has the flag");
        }
        if mind.terrain.local(home.position()).distance(mind.me.position) > BLOCKING {
            return follow(mind.go_to(home), "it takes the flag to where its own must return");
        }
        if mind.foe.is_some_and(|foe| foe.is_fresh) {
            return Verdict::Pass("it must fight for its base");
        }
        Verdict::Act(Motion::Stand, "it waits for its own flag")
    }
}

pub(super) struct Escort;

impl Leaf for Escort {
    fn name(&self) -> &'static str {
        "escort"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let Some(mate) =
            carrier(mind, teams(mind)[1]).filter(|_| mind.ward.is_none() && !mind.body.has_flag)
        else {
            return Verdict::Pass("it knows of no carrier to escort");
        };
        if mind.foe.is_some_and(|foe| foe.is_fresh) {
            return Verdict::Pass("it covers the carrier by fighting");
        }
        let ahead = mate.player.position;
        if mate.is_in_sight && ahead.distance(mind.me.position) < ESCORT {
            return Verdict::Act(Motion::Stand, "it is beside the carrier");
        }
        match mind.terrain.safe_floor_under(ahead).map(|floor| mind.go_near(floor)) {
            Some(going @ Ok(false)) => follow(going, "a team-mate has the flag"),
            _ => Verdict::Pass("it has lost the carrier"),
        }
    }
}

pub(super) struct Raid;

impl Leaf for Raid {
    fn name(&self) -> &'static str {
        "raid"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let [_, other] = teams(mind);
        let at_home = base(mind, other)
            .filter(|_| mind.memory.flag(other) == FlagState::Home && mind.ward.is_none());
        let Some(flag) = dropped(mind, other).or(at_home) else {
            return Verdict::Pass("the flag is not for it to take");
        };
        let is_blocked = mind
            .foe
            .is_some_and(|foe| foe.is_fresh && foe.position.distance(mind.me.position) < BLOCKING);
        let is_at_flag = mind.terrain.local(flag.position()).distance(mind.me.position) < BLOCKING;
        if is_blocked && !is_at_flag && mind.odds >= combat::FLEE {
            return Verdict::Pass("an enemy is in the way");
        }
        let is_weak = mind.odds < 50.0 || mind.facts.get(Fact::Edge) < 0.0;
        let need = |mind: &Mind| {
            let near = mind.wants.best.filter(|it| {
                is_weak && it.seconds < ARMING && f64::from(it.score) > mind.habits.greed
            });
            near.or(items::at_hand(mind)).filter(|_| !is_at_flag)
        };
        match items::seek(mind, need, "it stocks up for the raid") {
            Verdict::Pass(_) => follow(mind.go_to(flag), "the other team's flag can be taken"),
            verdict => verdict,
        }
    }
}
