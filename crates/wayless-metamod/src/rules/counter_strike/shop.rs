//! What a bot buys.

use serde::Deserialize;
use wayless_bot::{Arsenal, Body};
use wayless_nav::Team;

/// Less armour than this is bought anew.
const WORN: f32 = 60.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shop {
    offers: Vec<Offer>,
    pistols: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Offer {
    command: String,
    slot: String,
    team: Option<Team>,
    price: i32,
    #[serde(default)]
    spare: i32,
    #[serde(default)]
    needs_primary: bool,
}

impl Shop {
    pub fn new() -> Self {
        toml::from_str(include_str!("shop.toml")).expect("a test reads it")
    }

    /// The commands to give.
    pub fn order(
        &self,
        arsenal: &Arsenal,
        body: &Body,
        mut money: i32,
        needs_defuser: bool,
    ) -> Vec<String> {
        let mut slots = Vec::new();
        for (weapon, _) in arsenal.weapons.iter().zip(&body.ammo).filter(|(_, ammo)| ammo.is_some())
        {
            slots.push(match weapon.name.as_str() {
                "deagle" => "gun",
                _ if weapon.clip.is_some() && !self.pistols.contains(&weapon.name) => "primary",
                name => name,
            });
        }
        slots.extend((body.armour >= WORN).then_some("armour"));
        slots.extend((!needs_defuser).then_some("defuser"));
        let mut commands = Vec::new();
        for offer in self.offers.iter().filter(|it| it.team.is_none() || it.team == body.team) {
            let has_primary = slots.contains(&"primary");
            let is_needless =
                slots.contains(&offer.slot.as_str()) || offer.slot == "gun" && has_primary;
            if !is_needless
                && (has_primary || !offer.needs_primary)
                && money >= offer.price + offer.spare
            {
                money -= offer.price;
                slots.push(&offer.slot);
                commands.push(offer.command.clone());
            }
        }
        commands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_buys_a_rifle_only_with_armour_and_never_a_second() {
        let arsenal = Arsenal::from_toml(include_str!("arsenal.toml")).unwrap();
        let order = |money, held: &str| {
            let mut body = Body::default();
            body.team = Some(Team::Red);
            body.ammo = arsenal.weapons.iter().map(|it| (it.name == held).then_some(30)).collect();
            Shop::new().order(&arsenal, &body, money, true).join(" ")
        };
        assert_eq!(order(800, "glock18"), "deagle secammo");
        assert_eq!(order(3400, "glock18"), "ak47 primammo vest secammo");
        assert_eq!(order(1500, "m4a1"), "primammo vesthelm secammo");
    }
}
