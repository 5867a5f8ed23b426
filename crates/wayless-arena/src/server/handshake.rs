//! Challenge and connect.

use std::time::{Duration, Instant};

use crate::server::link::Link;
use crate::wire::channel::CONNECTIONLESS;
use crate::wire::{adaptive, text};
use crate::{Error, Options};

const PROTOCOL: u32 = 71;
const RESEND: Duration = Duration::from_millis(500);

/// What both sides know once the client is let in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ticket {
    pub challenge: u32,
    /// Tells apart the clients at one address.
    pub tag: u16,
}

pub(crate) fn shake(link: &mut Link, options: &Options) -> Result<Ticket, Error> {
    for (what, value) in [("name", &options.name), ("password", &options.password)] {
        if !text::is_plain(value) {
            return Err(Error::Unsendable(what));
        }
    }
    let request = format!("getchallenge {}", fastrand::u16(..));
    let challenge = ask(link, request.as_bytes(), options, |packet| {
        let reply = String::from_utf8_lossy(packet.strip_prefix(CONNECTIONLESS)?);
        text::number(reply.strip_prefix("challengeResponse ")?.split(' ').next()?)
    })?;
    let ticket = Ticket { challenge, tag: fastrand::u16(..) };
    let request = [b"connect ", &adaptive::compress(introduction(ticket, options).as_bytes())[..]];
    ask(link, &request.concat(), options, |packet| {
        // If the answer is lost, the server's first message says as much.
        let reply = packet.strip_prefix(CONNECTIONLESS);
        reply.is_none_or(|reply| reply.starts_with(b"connectResponse")).then_some(ticket)
    })
}

fn introduction(Ticket { challenge, tag }: Ticket, options: &Options) -> String {
    let Options { name, password, .. } = options;
    let (challenge, guid) = (challenge.cast_signed(), fastrand::u128(..));
    format!(
        "\"\\protocol\\{PROTOCOL}\\challenge\\{challenge}\\qport\\{tag}\\name\\{name}\
         \\password\\{password}\\cl_guid\\{guid:032X}\\rate\\90000\\snaps\\20\\model\\sarge\
         \\headmodel\\sarge\\handicap\\100\\cg_predictItems\\1\""
    )
}

/// Repeats `request` until a packet is `understood`, or the server says why not.
fn ask<T>(
    link: &mut Link,
    request: &[u8],
    options: &Options,
    understood: impl Fn(&[u8]) -> Option<T>,
) -> Result<T, Error> {
    let (began, mut asked) = (Instant::now(), 0);
    while began.elapsed() < options.patience {
        if began.elapsed() >= RESEND * asked {
            link.send(&[CONNECTIONLESS, request].concat());
            asked += 1;
        }
        let Some(packet) = link.receive()? else { continue };
        if let Some(reason) = packet.strip_prefix(b"\xff\xff\xff\xffprint") {
            return Err(Error::explaining(&String::from_utf8_lossy(reason), Error::Refused));
        }
        if let Some(answer) = understood(packet) {
            return Ok(answer);
        }
    }
    Err(Error::Absent)
}
