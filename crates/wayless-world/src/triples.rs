//! Holds every vector in a text to its count of numbers, which a decimal comma upsets.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// For a vector with another count of numbers than it should have.
pub const ADVICE: &str =
    "write fractions with a point, as in 1.5: a decimal comma, as in 1,5, makes two numbers";

/// Reads TOML. Every such file goes through here, since `toml::from_str` drops an array's surplus.
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let explained = |error: toml::de::Error| {
        let at = error.span().and_then(|span| text.get(..span.start));
        let line = at.and_then(|before| text.lines().nth(before.matches('\n').count()));
        let is_miscounted = error.message().starts_with("invalid length");
        if is_miscounted || line.is_some_and(has_comma_between_digits) {
            format!("{}\n  {ADVICE}", error.to_string().trim_end())
        } else {
            error.to_string()
        }
    };
    // The first reading gives errors their lines, and the second counts.
    toml::from_str::<T>(text).map_err(explained)?;
    let table: toml::Table = toml::from_str(text).map_err(explained)?;
    table.try_into().map_err(|error| surplus(text, &error).unwrap_or_else(|| explained(error)))
}

/// The message of an error from `serde_json`, with the advice if a vector may be its cause.
pub fn json_message(error: impl Display) -> String {
    let message = error.to_string();
    // It takes an array's surplus for trailing characters.
    let is_miscounted =
        ["invalid length", "trailing characters"].iter().any(|it| message.starts_with(it));
    if is_miscounted { format!("{message}\n  {ADVICE}") } else { message }
}

fn has_comma_between_digits(line: &str) -> bool {
    line.as_bytes().windows(3).any(|it| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// Says where the array is of which `error` gives only the length and the keys.
fn surplus(text: &str, error: &toml::de::Error) -> Option<String> {
    let length =
        error.message().strip_prefix("invalid length ")?.split(',').next()?.parse().ok()?;
    let message = error.to_string();
    let keys: Vec<_> = message.split('`').nth(1)?.split('.').collect();
    let root = DeTable::parse(text).ok()?;
    let root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
    let line = 1 + text[..start_of_array(&root, &keys, length)?].matches('\n').count();
    let key = keys.last()?;
    Some(format!("line {line}: `{key}` has {length} values, which is too many\n  {ADVICE}"))
}

fn start_of_array(value: &Spanned<DeValue>, keys: &[&str], length: usize) -> Option<usize> {
    match value.get_ref() {
        DeValue::Table(table) => {
            let (key, rest) = keys.split_first()?;
            start_of_array(table.iter().find(|it| it.0.get_ref() == key)?.1, rest, length)
        }
        DeValue::Array(items) => {
            let own = (keys.is_empty() && items.len() == length).then(|| value.span().start);
            items.iter().find_map(|item| start_of_array(item, keys, length)).or(own)
        }
        _ => None,
    }
}
