//! The engine's two kinds of text: commands, and lists of `\key\value`.

/// The engine spells these bytes as a full stop, on the wire and in every key.
pub(crate) fn tame(byte: u8) -> u8 {
    if byte == b'%' || !byte.is_ascii() { b'.' } else { byte }
}

/// A command's words. Quotes hold one together, and nothing escapes them.
pub(crate) fn words(command: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in command.split('"').enumerate() {
        if index % 2 == 1 {
            words.push(part);
        } else {
            words.extend(part.split_ascii_whitespace());
        }
    }
    words
}

/// The value of `key` in a list, or nothing.
pub(crate) fn value<'a>(list: &'a str, key: &str) -> &'a str {
    let mut parts = list.strip_prefix('\\').unwrap_or(list).split('\\');
    let mut pairs = std::iter::from_fn(|| parts.next().zip(parts.next()));
    pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map_or("", |(_, value)| value)
}

/// Numbers are written with a sign, and used as 32 bits.
pub(crate) fn number(text: &str) -> Option<u32> {
    text.trim().parse::<i32>().ok().map(i32::cast_unsigned)
}

/// Whether `text` can be a value in a list without ending the value, the list or the command.
pub(crate) fn is_plain(text: &str) -> bool {
    let is_plain = |byte| (b' '..=b'~').contains(&byte) && !br#"\";%"#.contains(&byte);
    text.len() < 64 && text.bytes().all(is_plain)
}

/// `text` on one line, without its colours or any control character.
pub(crate) fn legible(text: &str) -> String {
    let (mut out, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        if letter != '^' || letters.next_if(char::is_ascii_alphanumeric).is_none() {
            out.push(if letter.is_control() { ' ' } else { letter });
        }
    }
    out.trim().to_owned()
}
