//! Source's entities fire each other through outputs: `target,input,argument,delay,times`.

use crate::entity::{self, Entity};

/// The outputs that follow from a player's act, or from the game's start.
const OUTPUTS: &str = "onpressed onin ondamaged onplayeruse ontrigger onstarttouch \
    onstarttouchall onopen onfullyopen onbreak onmapspawn onmultinewmap onmultinewround ontimer";
/// The inputs that set a mover off, or pass a firing on.
const INPUTS: &str = "open toggle press pressin trigger break start startforward disable";

/// The names that `entity` sets off, each after a delay.
pub(super) fn fired(entity: &Entity) -> Vec<(&str, f64)> {
    let lists = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let outputs = entity.outputs().filter(|(output, _)| lists(OUTPUTS, output));
    let fired = outputs.filter_map(|(_, connection)| {
        // Later games part the fields with an escape, so that an argument may hold commas.
        let separator = if connection.contains('\x1b') { '\x1b' } else { ',' };
        let mut fields = connection.split(separator);
        let (target, input, delay) = (fields.next()?, fields.next()?, fields.nth(1)?);
        lists(INPUTS, input).then(|| (target, entity::leading_number(delay).max(0.0)))
    });
    fired.collect()
}
