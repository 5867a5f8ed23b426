//! The volumes keep their contracts, as `wayless check --volumes` verifies them.

use wayless_nav::Nav;

use super::findings::{Findings, Tally, spelt};

pub(super) fn check(nav: &Nav, findings: &mut Findings) {
    let mut tally = Tally::default();
    let verdicts = match nav.verify_volumes() {
        Ok(verdicts) => verdicts,
        Err(error) => return findings.fail(error.to_string()),
    };
    for verdict in verdicts {
        tally.right += verdict.tested - verdict.breaches.len();
        let breaches = verdict.breaches.iter();
        tally.wrong.extend(breaches.map(|it| format!("{} at {}", it.what, spelt(it.position))));
    }
    findings.record("tests of the volumes' contracts".into(), tally, 1.0);
}
