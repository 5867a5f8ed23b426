//! What a client must get right with a real server, beside running.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wayless_arena::{Client, Error, Event, Life, Options, Roam, Round};
use wayless_nav::Filter;

use super::runs;
use super::server::Server;

/// No step takes a tenth of this, but on a machine that is very busy.
const PATIENCE: Duration = Duration::from_secs(60);

type Check = fn() -> Result<()>;

pub(super) const CHECKS: [(&str, Check); 3] = [
    ("refusals are explained, and leaving is noticed", is_refused_and_leaves),
    ("a restart and a change of map are followed", follows_maps),
    ("a team is joined, under other rules of movement", adopts_rules),
];

fn is_refused_and_leaves() -> Result<()> {
    let mut server = Server::start("oa_dm4", &[("g_password", "sesame"), ("sv_maxclients", "1")])?;
    let (maps, mut options) = (runs::maps(), Options::default());
    let refusal = Client::connect(server.address, &maps, &options).err();
    ensure!(matches!(refusal, Some(Error::Password)), "without the password: {refusal:?}");
    options.password = "sesame".into();
    let mut client = Client::connect(server.address, &maps, &options)?;
    let refusal = Client::connect(server.address, &maps, &options).err();
    ensure!(matches!(refusal, Some(Error::Full)), "with no slot: {refusal:?}");
    client.next_map()?;
    drop(client);
    server.await_log("ClientDisconnect", PATIENCE).map(drop)
}

fn follows_maps() -> Result<()> {
    let mut server = Server::start("oa_dm4", &[])?;
    let mut client = Client::connect(server.address, &runs::maps(), &Options::default())?;
    let map = client.next_map()?;
    let mut round = client.play(&map);
    server.order("map_restart 0")?;
    let id = round.config_string(1).to_owned();
    roam_until(&mut round, |round| round.config_string(1) != id).context("the restart")?;
    roam_until(&mut round, has_picked_up).context("an item after the restart")?;
    server.order("map aggressor")?;
    let ending = roam_until(&mut round, |_| false);
    let map = client.next_map()?;
    ensure!(map.nav().name() == "aggressor", "it stayed on the old map: {ending:?}");
    let mut round = client.play(&map);
    roam_until(&mut round, has_picked_up).context("an item on the new map")?;
    server.order("kick Wayless")?;
    let ending = roam_until(&mut round, |_| false).err().and_then(|error| error.downcast().ok());
    ensure!(matches!(ending, Some(Error::Dropped(_))), "after a kick: {ending:?}");
    Ok(())
}

fn adopts_rules() -> Result<()> {
    let physics =
        [("g_gravity", "600"), ("g_speed", "400"), ("pmove_fixed", "1"), ("pmove_float", "0")];
    let game = [("g_gametype", "4"), ("sv_pure", "0")];
    let server = Server::start("oasago2", &[&physics[..], &game].concat())?;
    let mut client = Client::connect(server.address, &runs::maps(), &Options::default())?;
    let map = client.next_map()?;
    let mut round = client.play(&map);
    roam_until(&mut round, |round| round.agreement()[0] >= 200)?;
    let (me, [all, right]) = (&round.snapshot().me, round.agreement());
    ensure!(me.team.is_some() && me.life != Life::Watching, "it is in no team");
    ensure!(10 * right >= 8 * all, "only {right} of {all} snapshots were as predicted");
    Ok(())
}

fn has_picked_up(round: &Round) -> bool {
    round.events().iter().any(|event| matches!(event, Event::Pickup(_)))
}

fn roam_until(round: &mut Round, is_done: impl Fn(&Round) -> bool) -> Result<()> {
    let (mut roam, began) = (Roam::new(round, &Filter::default(), 1), round.seconds());
    loop {
        ensure!(round.wait()?, "the round ended");
        if is_done(round) {
            return Ok(());
        }
        ensure!(round.seconds() - began < PATIENCE.as_secs_f64(), "it never came");
        roam.tick(round);
    }
}
