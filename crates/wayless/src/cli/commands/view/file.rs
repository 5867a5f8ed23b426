//! The page as one file: with the answers that it is likeliest to need.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::answers::Answers;
use super::question::{End, Question};
use super::{Subject, layers, page};
use crate::cli::terminal;
use crate::{DVec3, VolumeKind};

/// The bytes for routes, and those for volumes. The layers take what they need.
const ROOM: usize = 4 << 20;
/// The routes between so many stops are kept.
const STOPS: usize = 32;
/// They are chosen from the places, and from so many positions.
const SPOTS: usize = 512;
/// Those that the page offers.
const CROWDS: [u8; 3] = [0, 16, 64];

pub(super) fn page(subject: &Subject) -> Result<String> {
    let answers = Answers::new(subject);
    let (mut level, stops) = (answers.to(&Question::Level)?, stops(subject, &answers));
    let pair = |question: Question| -> Result<_> {
        let answer = compressed(&answers.to(&question)?)?;
        Ok((question, answer))
    };
    let layers =
        layers::names().map(|(_, it)| Question::Layer { name: it.into(), obstacles: vec![] });
    let whole = layers.chain([Question::Volumes, Question::Findings { obstacles: vec![] }]);
    let whole =
        whole.chain(CROWDS.map(|crowd| Question::Trips { seed: 0, crowd, obstacles: vec![] }));
    let whole = whole.filter(|it| subject.offers_volumes() || !layers::need_volumes(it));
    let mut pairs = whole.map(pair).collect::<Result<Vec<_>>>()?;

    // Gives how many of the batches found room.
    let mut keep = |batches: &mut dyn Iterator<Item = Vec<Question>>| -> Result<usize> {
        let (mut bytes, mut count) = (0, 0);
        while let Some(batch) = batches.next().filter(|_| bytes < ROOM) {
            let batch = batch.into_par_iter().map(pair).collect::<Result<Vec<_>>>()?;
            bytes += batch.iter().map(|(_, answer)| answer.len()).sum::<usize>();
            pairs.extend(batch);
            count += 1;
        }
        Ok(count)
    };
    let kept = keep(
        &mut (0..stops.len()).map(|last| routes_of(&stops[..=last], subject.nav.has_volumes())),
    )?;
    level["stops"] = json!(stops[..kept]);
    let mut volumes: Vec<_> = answers.volumes().collect();
    volumes.sort_by_key(|volume| volume.kind() == VolumeKind::Air);
    let ask = |volume: &crate::Volume| Question::Volume { id: volume.id().0 };
    let kept = 64 * keep(&mut volumes.chunks(64).map(|some| some.iter().map(ask).collect()))?;
    if kept < volumes.len() {
        let count = volumes.len();
        terminal::note(&format!("the file has room for the details of {kept} of {count} volumes"));
    }
    pairs.push((Question::Level, compressed(&level)?));
    Ok(page::text(Some(&serde_json::to_string(&pairs)?)))
}

/// To and from the last stop.
fn routes_of(stops: &[End], corridor: bool) -> Vec<Question> {
    let Some((&last, others)) = stops.split_last() else { return Vec::new() };
    let ends = others.iter().flat_map(|&other| [(other, last), (last, other)]);
    let ends = ends.chain([(last, last)]);
    ends.map(|(from, to)| Question::Route { from, to, obstacles: Vec::new(), corridor }).collect()
}

/// Places, and then positions on the floor. Each is the farthest from those before.
fn stops(subject: &Subject, answers: &Answers) -> Vec<End> {
    let (nav, mut rng) = (&subject.nav, fastrand::Rng::with_seed(0));
    let places = nav.places().iter().enumerate().map(|(index, it)| (End::Place(index), it.origin));
    let spots = (0..SPOTS).filter_map(|_| nav.random_position(|| rng.f64()));
    let spots = spots.map(|spot| (End::Point(answers.upright(spot)), spot));
    let mut left: Vec<(f64, (End, DVec3))> = places.chain(spots).map(|it| (f64::MAX, it)).collect();
    let next = |count: usize| {
        // Some stops are always left for the floor that is far from every place.
        let rank = |&nth: &usize| {
            (count < STOPS * 2 / 3 && matches!(left[nth].1.0, End::Place(_)), left[nth].0.to_bits())
        };
        let (_, (end, at)) = left.remove((0..left.len()).rev().max_by_key(rank)?);
        left.iter_mut().for_each(|(gap, (_, other))| *gap = gap.min(other.distance(at)));
        Some(end)
    };
    (0..STOPS).map_while(next).collect()
}

fn compressed(answer: &Value) -> Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&serde_json::to_vec(answer)?)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}
