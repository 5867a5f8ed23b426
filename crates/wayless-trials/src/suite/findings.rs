//! What the checks found, on one map or on all.

use std::fmt;

use glam::DVec3;

/// How many cases of one kind are spelt out.
const EXAMPLES: usize = 3;

#[derive(Default)]
pub(super) struct Findings {
    scores: Vec<(String, Score)>,
    notes: Vec<String>,
    failures: Vec<String>,
}

#[derive(Default)]
struct Score {
    right: usize,
    judged: usize,
    left_out: usize,
}

/// The cases of one check.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) right: usize,
    /// Each in words that let one try it again.
    pub(super) wrong: Vec<String>,
    /// Those that the referee cannot judge, or that are exempt.
    pub(super) left_out: usize,
}

impl Tally {
    pub(super) fn add(&mut self, fault: Option<String>) {
        self.right += usize::from(fault.is_none());
        self.wrong.extend(fault);
    }
}

impl Findings {
    /// The check fails unless `least_share` of the cases are right, and there are some.
    pub(super) fn record(&mut self, check: String, tally: Tally, least_share: f64) {
        let Tally { right, wrong, left_out } = tally;
        let judged = right + wrong.len();
        let examples = wrong[..wrong.len().min(EXAMPLES)].join("; ");
        let misses = format!("{check}: {} of {judged} wrong: {examples}", wrong.len());
        if judged == 0 && least_share > 0.0 {
            self.fail(format!("{check}: no case could be judged"));
        } else if (right as f64) < least_share * judged as f64 {
            self.fail(misses);
        } else if !wrong.is_empty() {
            self.note(misses);
        }
        self.score(check, Score { right, judged, left_out });
    }

    pub(super) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub(super) fn fail(&mut self, failure: String) {
        self.failures.push(failure);
    }

    pub(super) fn failures(&self) -> usize {
        self.failures.len()
    }

    /// Fails unless `least_share` of a check's cases are right, if it has any.
    pub(super) fn demand(&mut self, check: &str, least_share: f64) {
        let found = self.scores.iter().find(|(known, _)| known == check);
        let score = found.map(|(_, score)| (score.right, score.judged));
        if let Some((right, judged)) =
            score.filter(|&(right, judged)| (right as f64) < least_share * judged as f64)
        {
            self.fail(format!("{check}: only {right} of {judged}"));
        }
    }

    /// Adds the scores and the failures of one map.
    pub(super) fn absorb(&mut self, other: Self, map: &str) {
        other.scores.into_iter().for_each(|(check, score)| self.score(check, score));
        self.failures.extend(other.failures.iter().map(|failure| format!("{map}: {failure}")));
        self.failures.sort();
    }

    fn score(&mut self, check: String, score: Score) {
        match self.scores.iter_mut().find(|(known, _)| *known == check) {
            Some((_, sum)) => {
                sum.right += score.right;
                sum.judged += score.judged;
                sum.left_out += score.left_out;
            }
            None => self.scores.push((check, score)),
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (check, Score { right, judged, left_out }) in &self.scores {
            write!(out, "  {check:44} {right:6} of {judged:6}")?;
            if *left_out > 0 {
                write!(out, ", {left_out} left out")?;
            }
            writeln!(out)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "  note: {note}"))?;
        self.failures.iter().try_for_each(|failure| writeln!(out, "  FAILED {failure}"))
    }
}

/// A position as a batch and the referee take it.
pub(super) fn spelt(position: DVec3) -> String {
    let position = position.as_vec3();
    format!("{} {} {}", position.x, position.y, position.z)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failures(right: usize, wrong: usize, least_share: f64) -> usize {
        let mut findings = Findings::default();
        let tally = Tally { right, wrong: vec![String::new(); wrong], left_out: 9 };
        findings.record("check".into(), tally, least_share);
        findings.failures()
    }

    #[test]
    fn a_check_fails_below_its_target_or_with_nothing_to_judge() {
        assert_eq!([failures(1998, 2, 0.999), failures(1997, 3, 0.999)], [0, 1]);
        assert_eq!([failures(9, 0, 1.0), failures(9999, 1, 1.0), failures(0, 0, 1.0)], [0, 1, 1]);
    }
}
