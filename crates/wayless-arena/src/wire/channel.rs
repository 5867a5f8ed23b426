//! Numbered messages over datagrams: order, fragments and scrambling.

use super::Malformed;

/// Begins a packet that is outside the channel.
pub(crate) const CONNECTIONLESS: &[u8] = &[0xff; 4];
/// A message this long goes in fragments, of which only the last is shorter.
pub(crate) const FRAGMENT: usize = 1300;
pub(crate) const IS_FRAGMENT: u32 = 1 << 31;
const LONGEST_MESSAGE: usize = 16_384;
/// No server sends this many messages in the time after which it is given up.
const LONGEST_GAP: u32 = 4096;

/// Puts the server's messages together again.
#[derive(Clone, Default)]
pub(crate) struct Assembly {
    sequence: u32,
    bytes: Vec<u8>,
}

impl Assembly {
    /// The number and the bytes of the message that `packet` completes, if it is later than `last`.
    pub fn take(&mut self, packet: &[u8], last: u32) -> Result<Option<(u32, Vec<u8>)>, Malformed> {
        let (head, body) = packet.split_first_chunk().ok_or(Malformed)?;
        let head = u32::from_le_bytes(*head);
        let sequence = head & !IS_FRAGMENT;
        if sequence <= last || sequence - last > LONGEST_GAP {
            return Ok(None);
        }
        if head & IS_FRAGMENT == 0 {
            return Ok(Some((sequence, body.to_vec())));
        }
        let (&[a, b, c, d], body) = body.split_first_chunk().ok_or(Malformed)?;
        let [start, length] = [[a, b], [c, d]].map(|it| usize::from(u16::from_le_bytes(it)));
        let body = body.get(..length).filter(|_| start + length <= LONGEST_MESSAGE);
        let body = body.ok_or(Malformed)?;
        if start == 0 && sequence != self.sequence {
            *self = Self { sequence, bytes: Vec::new() };
        }
        if (sequence, start) != (self.sequence, self.bytes.len()) {
            return Ok(None);
        }
        self.bytes.extend(body);
        Ok((length != FRAGMENT).then(|| (sequence, std::mem::take(&mut self.bytes))))
    }
}

/// The packets of one message. `tag` tells apart the clients at one address; a server has none.
pub(crate) fn packets(sequence: u32, tag: &[u8], message: &[u8]) -> Vec<Vec<u8>> {
    if message.len() < FRAGMENT {
        return vec![[&sequence.to_le_bytes(), tag, message].concat()];
    }
    let fragment = |start: usize| {
        let body = &message[start..message.len().min(start + FRAGMENT)];
        let span = [start, body.len()].map(|it| (it as u16).to_le_bytes());
        [&(sequence | IS_FRAGMENT).to_le_bytes(), tag, span.as_flattened(), body].concat()
    };
    (0..=message.len()).step_by(FRAGMENT).map(fragment).collect()
}

/// Scrambles or unscrambles all but the first `clear` bytes, by the last command acknowledged.
pub(crate) fn scramble(message: &mut [u8], clear: usize, seed: u32, command: &str) {
    let (mut key, mut letters) = (seed as u8, command.bytes().cycle());
    for (index, byte) in message.iter_mut().enumerate().skip(clear) {
        key ^= letters.next().unwrap_or(0) << (index % 2);
        *byte ^= key;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assemble(packets: impl IntoIterator<Item = Vec<u8>>) -> Vec<(u32, Vec<u8>)> {
        let mut assembly = Assembly::default();
        packets.into_iter().filter_map(|packet| assembly.take(&packet, 6).unwrap()).collect()
    }

    #[test]
    fn fragments_make_their_message_even_when_repeated() {
        for length in [FRAGMENT, 2 * FRAGMENT, 3000] {
            let message: Vec<u8> = (0..length).map(|index| index as u8).collect();
            let twice = packets(7, &[], &message).into_iter().flat_map(|it| [it.clone(), it]);
            assert_eq!(assemble(twice), [(7, message)]);
        }
    }

    #[test]
    fn a_message_with_a_lost_fragment_gives_way_to_the_next() {
        let mut first = packets(7, &[], &[1; 3000]);
        first.remove(1);
        assert_eq!(assemble([first, packets(8, &[], &[2; 2000])].concat()), [(8, vec![2; 2000])]);
    }

    #[test]
    fn late_and_absurdly_early_messages_are_dropped() {
        assert_eq!(assemble([5, 6, 1 << 30].into_iter().flat_map(|it| packets(it, &[], &[0]))), []);
    }
}
