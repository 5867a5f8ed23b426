//! The compression of YaPB's files: runs of literal bytes, each followed by a copy of earlier ones.

const SHORTEST: usize = 4;
const WINDOW: usize = 1 << 16;

/// A greedy match against the last place at which the same four bytes were seen.
pub(super) fn compress(input: &[u8]) -> Vec<u8> {
    let (mut output, mut seen) = (Vec::new(), std::collections::BTreeMap::new());
    let (mut written, mut at) = (0, 0);
    while let Some(word) = input.get(at..at + SHORTEST) {
        let Some(earlier) = seen.insert(word, at).filter(|&earlier| at - earlier < WINDOW) else {
            at += 1;
            continue;
        };
        let length = input[at..].iter().zip(&input[earlier..]).take_while(|(a, b)| a == b).count();
        literals(&mut output, &input[written..at], (length - SHORTEST).min(15) as u8);
        if let Some(more) = length.checked_sub(SHORTEST + 15) {
            number(&mut output, more);
        }
        output.extend(((at - earlier) as u16).to_le_bytes());
        at += length;
        written = at;
    }
    if written < input.len() {
        literals(&mut output, &input[written..], 0);
    }
    output
}

/// The token, whose low bits are the length of the copy that follows, and then the bytes.
fn literals(output: &mut Vec<u8>, bytes: &[u8], copy: u8) {
    output.push((bytes.len().min(7) as u8) << 5 | copy);
    if let Some(more) = bytes.len().checked_sub(7) {
        number(output, more);
    }
    output.extend(bytes);
}

/// Seven bits a byte, lowest first. The flag that says there is more also counts as 128.
fn number(output: &mut Vec<u8>, mut value: usize) {
    while value >= 128 {
        output.push(128 | value as u8);
        value = (value - 128) >> 7;
    }
    output.push(value as u8);
}
