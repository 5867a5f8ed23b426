//! Which entities a map has depends on the mode of play.

use crate::entity::Entity;

struct Mode {
    /// Its word in a `gametype` list.
    name: &'static str,
    /// The key that takes an entity out of it.
    veto: &'static str,
}

const FREE_FOR_ALL: Mode = Mode { name: "ffa", veto: "notfree" };
const CAPTURE_THE_FLAG: Mode = Mode { name: "ctf", veto: "notteam" };

/// The entities of capture the flag if that has both its flags, or else of free-for-all.
pub(super) fn in_play(mut entities: Vec<Entity>) -> Vec<Entity> {
    let has = |flag| entities.iter().any(|e| e.class() == flag && CAPTURE_THE_FLAG.has(e));
    let flags = has("team_ctf_redflag") && has("team_ctf_blueflag");
    let mode = if flags { CAPTURE_THE_FLAG } else { FREE_FOR_ALL };
    entities.retain(|entity| entity.class() == "worldspawn" || mode.has(entity));
    entities
}

impl Mode {
    fn has(&self, entity: &Entity) -> bool {
        let lists = |key| entity.text(key).map(|list| list.contains(self.name));
        let vetoed = entity.nonzero(self.veto).or(entity.nonzero("notq3a")).is_some();
        !vetoed && lists("gametype") != Some(false) && lists("!gametype") != Some(true)
    }
}
