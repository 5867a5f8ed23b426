//! Serves the page and its answers on loopback, and nothing else.

use std::io::{ErrorKind, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use oxhttp::Server;
use oxhttp::model::{Body, Request, Response, StatusCode, header};
use serde_json::{Value, json};

use super::answers::Answers;
use super::page;
use super::question::Question;
use super::watch::{Session, State};

const PORTS: RangeInclusive<u16> = 7373..=7472;
/// The most bytes in a question: some hundreds of obstacles.
const LONGEST: u64 = 1 << 16;

pub(super) fn start(port: Option<u16>, session: &Arc<Session>) -> Result<SocketAddr> {
    for port in port.map_or(PORTS, |port| port..=port) {
        let (address, session) = (SocketAddr::from((Ipv4Addr::LOCALHOST, port)), session.clone());
        match Server::new(move |request| respond(request, &session)).bind(address).spawn() {
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            outcome => return outcome.map(|_| address).context(format!("port {port}")),
        }
    }
    bail!("port {} is taken\n  name another with --port", port.unwrap_or(*PORTS.start()))
}

fn respond(request: &mut Request<Body>, session: &Session) -> Response<Body> {
    let field = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    // Any other name may be another site's, pointed at this machine to read the level. The port is
    // free to differ, as it does through a tunnel.
    let host = field(header::HOST).map(|host| host.rsplit_once(':').map_or(host, |(name, _)| name));
    if !matches!(host, Some("127.0.0.1" | "localhost")) {
        return refusal(StatusCode::FORBIDDEN, "the viewer answers only as 127.0.0.1 or localhost");
    }
    // A browser lets no other site send this type without our leave.
    let is_json = field(header::CONTENT_TYPE) == Some("application/json");
    match (request.method().as_str(), request.uri().path()) {
        ("GET", "/") => response(StatusCode::OK, "text/html", page::text(None)),
        ("POST", "/ask") if is_json => match answer(request.body_mut(), session) {
            Ok(answer) => response(StatusCode::OK, "application/json", answer.to_string()),
            Err(error) => refusal(StatusCode::BAD_REQUEST, &format!("{error:#}")),
        },
        _ => refusal(StatusCode::NOT_FOUND, "the viewer has no such page"),
    }
}

fn answer(body: &mut Body, session: &Session) -> Result<Value> {
    let mut bytes = Vec::new();
    ensure!(
        body.take(LONGEST).read_to_end(&mut bytes)? < LONGEST as usize,
        "the question is too long"
    );
    let State { subject, revision, is_building, fault } = session.state();
    match serde_json::from_slice(&bytes)? {
        Question::State => {
            let warnings = &subject.warnings;
            Ok(
                json!({"revision": revision, "building": is_building, "fault": fault, "warnings": warnings}),
            )
        }
        Question::Agent { field, value } => session.set(field, &value).map(|()| Value::Null),
        question => Answers::new(&subject).to(&question),
    }
}

fn refusal(status: StatusCode, why: &str) -> Response<Body> {
    response(status, "text/plain", why.to_owned())
}

fn response(status: StatusCode, kind: &str, text: String) -> Response<Body> {
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::X_FRAME_OPTIONS, "DENY");
    response.body(text.into()).expect("the headers are our own")
}
