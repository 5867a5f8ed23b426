//! One client's socket.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::Error;

/// How long one `receive` waits: a little over the time between a server's snapshots.
pub(crate) const WAIT: Duration = Duration::from_millis(70);

pub(crate) struct Link {
    socket: UdpSocket,
    buffer: Vec<u8>,
    stop: Arc<AtomicBool>,
}

impl Link {
    /// It hears only `server`.
    pub fn open(server: SocketAddr, stop: Arc<AtomicBool>) -> Result<Self, Error> {
        let own = match server.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            ip if ip.is_loopback() => ip,
            _ => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((own, 0)).map_err(Error::Network)?;
        socket.connect(server).and(socket.set_read_timeout(Some(WAIT))).map_err(Error::Network)?;
        Ok(Self { socket, buffer: vec![0; 1 << 16], stop })
    }

    /// A packet that cannot be sent is as good as lost.
    pub fn send(&self, packet: &[u8]) {
        _ = self.socket.send(packet);
    }

    /// The next packet, unless none comes in time.
    pub fn receive(&mut self) -> Result<Option<&[u8]>, Error> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Error::Interrupted);
        }
        match self.socket.recv(&mut self.buffer) {
            Ok(length) => return Ok(Some(&self.buffer[..length])),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
            // A closed port says so at once, but may yet open.
            Err(_) => std::thread::sleep(WAIT),
        }
        Ok(None)
    }

    /// Shows `take` the packets that are already here, but not for ever.
    pub fn drain(&mut self, mut take: impl FnMut(&[u8])) -> Result<(), Error> {
        self.socket.set_nonblocking(true).map_err(Error::Network)?;
        for _ in 0..256 {
            let Ok(length) = self.socket.recv(&mut self.buffer) else { break };
            take(&self.buffer[..length]);
        }
        self.socket.set_nonblocking(false).map_err(Error::Network)
    }
}
