//! A bad network on loopback, between one client and its server.

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// What is done to the packets each way.
#[derive(Clone, Copy)]
pub(super) struct Trouble {
    pub delay: Duration,
    pub loss: f64,
}

/// Its threads end when it is dropped.
pub(super) struct Proxy {
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
}

impl Proxy {
    pub fn start(server: SocketAddr, trouble: Trouble, seed: u64) -> io::Result<Self> {
        let (front, back) = (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?);
        let proxy = Self { address: front.local_addr()?, stop: Arc::default() };
        let (client, server) = (Arc::default(), Arc::new(OnceLock::from(server)));
        proxy.relay([(&front, &client), (&back, &server)], trouble, seed)?;
        proxy.relay([(&back, &server), (&front, &client)], trouble, !seed)?;
        Ok(proxy)
    }

    /// Each side is a socket and its peer, who is the first to write to it.
    fn relay(
        &self,
        [from, to]: [(&UdpSocket, &Arc<OnceLock<SocketAddr>>); 2],
        trouble: Trouble,
        seed: u64,
    ) -> io::Result<()> {
        let (inlet, sender, stop) = (from.0.try_clone()?, from.1.clone(), self.stop.clone());
        let (outlet, receiver) = (to.0.try_clone()?, to.1.clone());
        let (queue, due) = mpsc::channel();
        inlet.set_read_timeout(Some(Duration::from_millis(250)))?;
        thread::spawn(move || {
            let (mut buffer, mut rng) = ([0; 2048], fastrand::Rng::with_seed(seed));
            while !stop.load(Ordering::Relaxed) {
                if let Ok((length, peer)) = inlet.recv_from(&mut buffer)
                    && peer == *sender.get_or_init(|| peer)
                    && rng.f64() >= trouble.loss
                {
                    _ = queue.send((Instant::now() + trouble.delay, buffer[..length].to_vec()));
                }
            }
        });
        thread::spawn(move || {
            for (time, packet) in due {
                thread::sleep(time.saturating_duration_since(Instant::now()));
                _ = receiver.get().map(|peer| outlet.send_to(&packet, peer));
            }
        });
        Ok(())
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packets_are_delayed_and_some_are_lost() -> io::Result<()> {
        let (client, server) = (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?);
        let trouble = Trouble { delay: Duration::from_millis(50), loss: 0.5 };
        let (proxy, began) = (Proxy::start(server.local_addr()?, trouble, 1)?, Instant::now());
        for _ in 0..100 {
            client.send_to(b"ping", proxy.address)?;
        }
        server.set_read_timeout(Some(Duration::from_secs(30)))?;
        server.recv(&mut [0; 4])?;
        assert!(began.elapsed() >= trouble.delay);
        server.set_read_timeout(Some(Duration::from_secs(1)))?;
        let others = std::iter::from_fn(|| server.recv(&mut [0; 4]).ok()).count();
        assert!((35..65).contains(&others), "{others}");
        Ok(())
    }
}
