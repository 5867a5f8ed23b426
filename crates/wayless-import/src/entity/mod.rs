//! The entities of a BSP file, and what all three games do with them.

mod text;

use glam::DVec3;

use crate::limits::MAX_BSP_COORDINATE;
pub(crate) use text::parse;

/// A set of keys and values. Keys and the class name are in lower case.
#[derive(Default)]
pub(crate) struct Entity {
    pairs: std::collections::BTreeMap<String, String>,
}

impl Entity {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.pairs.get(key).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn class(&self) -> &str {
        self.text("classname").unwrap_or_default()
    }

    pub fn vector(&self, key: &str) -> Option<DVec3> {
        let mut numbers = self.text(key)?.split_whitespace().map(leading_number);
        Some(DVec3::from_array(std::array::from_fn(|_| numbers.next().unwrap_or(0.0))))
    }

    pub fn origin(&self) -> DVec3 {
        self.vector("origin").unwrap_or_default()
    }
}

/// Like the games, reads as much of `word` as is a number, and makes nonsense 0.
fn leading_number(word: &str) -> f64 {
    let length = word.bytes().take(64).take_while(|byte| b"+-.0123456789eE".contains(byte)).count();
    let number = (1..=length).rev().find_map(|end| word[..end].parse::<f64>().ok());
    number.filter(|number| number.abs() <= MAX_BSP_COORDINATE).unwrap_or(0.0)
}
