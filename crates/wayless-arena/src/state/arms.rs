//! OpenArena's weapons, powerups and items, by the numbers that the server gives them.

/// A weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Weapon {
    Gauntlet = 1,
    MachineGun,
    Shotgun,
    GrenadeLauncher,
    RocketLauncher,
    LightningGun,
    Railgun,
    PlasmaGun,
    Bfg,
    GrapplingHook,
    NailGun,
    MineLauncher,
    ChainGun,
}

impl Weapon {
    const ALL: [Self; 13] = {
        use Weapon::*;
        [
            Gauntlet,
            MachineGun,
            Shotgun,
            GrenadeLauncher,
            RocketLauncher,
            LightningGun,
            Railgun,
            PlasmaGun,
            Bfg,
            GrapplingHook,
            NailGun,
            MineLauncher,
            ChainGun,
        ]
    };

    pub(crate) fn numbered(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|&weapon| weapon as u32 == number)
    }
}

/// A powerup, or a flag that is being carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Powerup {
    Quad = 1,
    BattleSuit,
    Haste,
    Invisibility,
    Regeneration,
    Flight,
    RedFlag,
    BlueFlag,
    NeutralFlag,
}

/// What a player carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Powerups(pub(crate) u32);

impl Powerups {
    /// Whether `powerup` is among them.
    pub fn has(self, powerup: Powerup) -> bool {
        self.0 >> powerup as u32 & 1 == 1
    }
}

const ITEMS: &str = "\
    item_armor_shard item_armor_combat item_armor_body item_health_small item_health \
    item_health_large item_health_mega weapon_gauntlet weapon_shotgun weapon_machinegun \
    weapon_grenadelauncher weapon_rocketlauncher weapon_lightning weapon_railgun weapon_plasmagun \
    weapon_bfg weapon_grapplinghook ammo_shells ammo_bullets ammo_grenades ammo_cells \
    ammo_lightning ammo_rockets ammo_slugs ammo_bfg holdable_teleporter holdable_medkit item_quad \
    item_enviro item_haste item_invis item_regen item_flight team_ctf_redflag team_ctf_blueflag \
    holdable_kamikaze holdable_portal holdable_invulnerability ammo_nails ammo_mines ammo_belt \
    item_scout item_guard item_doubler item_ammoregen team_ctf_neutralflag item_redcube \
    item_bluecube weapon_nailgun weapon_prox_launcher weapon_chaingun";

static CLASSES: std::sync::LazyLock<Vec<&str>> =
    std::sync::LazyLock::new(|| ITEMS.split(' ').collect());

/// The class of the item with this number, as a [`Place`](wayless_world::Place) spells it.
pub(crate) fn item_class(number: u32) -> &'static str {
    CLASSES.get((number as usize).wrapping_sub(1)).unwrap_or(&"unknown")
}
