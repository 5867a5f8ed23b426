//! Numbers and positions, as they are typed and as they are shown.

use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow};

use crate::world::triples;
use crate::{DVec3, Nav, Target};

/// `X,Y,Z`, or a place's name.
#[derive(Clone)]
pub(crate) enum Position {
    Point(DVec3),
    Place(String),
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains(',') || text.starts_with(['-', '.']) || text.parse::<f64>().is_ok() {
            Ok(Self::Point(numbers(text.split(','))?.into()))
        } else {
            Ok(Self::Place(text.to_owned()))
        }
    }
}

impl Position {
    pub(crate) fn in_map(&self, nav: &Nav) -> Result<Target> {
        match self {
            Self::Point(point) => Ok((*point).into()),
            Self::Place(name) => (nav.place(name).map(Target::from))
                .map_err(|error| anyhow!("{error}\n  `wayless info` lists the places")),
        }
    }
}

/// A position as it can be typed again, to well within `nav`'s tolerance.
pub(crate) fn show(position: DVec3, nav: &Nav) -> String {
    position.to_array().map(|number| show_length(number, nav)).join(",")
}

pub(crate) fn show_length(length: f64, nav: &Nav) -> String {
    let decimals = (1.0 - nav.tolerance().log10()).ceil().max(1.0) as usize;
    let text = format!("{length:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        short => short.into(),
    }
}

pub(crate) fn finite(text: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.with_context(|| format!("{:?} is not a finite number", format!("{text:.40}")))
}

/// Exactly `N` finite numbers.
pub(crate) fn numbers<'a, const N: usize>(
    words: impl Iterator<Item = &'a str>,
) -> Result<[f64; N]> {
    let numbers = words.map(finite).collect::<Result<Vec<_>>>()?;
    numbers.try_into().map_err(|found: Vec<_>| match found.len() {
        count if count > N => anyhow!("expected {N} numbers, found {count}\n  {}", triples::ADVICE),
        count => anyhow!("expected {N} numbers, found {count}"),
    })
}
