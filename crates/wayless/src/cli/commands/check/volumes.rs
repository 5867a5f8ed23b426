//! `wayless check --volumes`

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::commands::Answer;
use crate::cli::{position, terminal};
use crate::{Breach, Nav, Verdict};

/// So many breaches of each sort are shown.
const EXAMPLES: usize = 3;

pub(super) fn run(nav: &Nav, json: bool) -> Result<Answer> {
    let verdicts = nav.verify_volumes()?;
    let holds = verdicts.iter().all(|verdict| verdict.breaches.is_empty());
    if json {
        let contracts: Value = verdicts.iter().map(as_json).collect();
        terminal::print_json(&json!({"holds": holds, "contracts": contracts}))?;
    } else {
        let lines: Vec<_> = verdicts.iter().flat_map(|verdict| in_words(verdict, nav)).collect();
        terminal::print(&lines.join("\n"))?;
    }
    Ok(if holds { Answer::Yes } else { Answer::No })
}

fn by_sort(verdict: &Verdict) -> BTreeMap<&str, Vec<&Breach>> {
    let mut sorts = BTreeMap::<_, Vec<_>>::new();
    verdict.breaches.iter().for_each(|breach| sorts.entry(breach.what).or_default().push(breach));
    sorts
}

fn ids(breach: &Breach) -> Vec<u32> {
    breach.volumes.iter().map(|id| id.0).collect()
}

fn as_json(verdict: &Verdict) -> Value {
    let examples = by_sort(verdict).into_values().flat_map(|all| all.into_iter().take(EXAMPLES));
    let example =
        |it: &Breach| json!({"what": it.what, "volumes": ids(it), "position": it.position});
    json!({
        "contract": verdict.contract.name(),
        "stance": verdict.stance,
        "tested": verdict.tested,
        "failed": verdict.breaches.len(),
        "examples": examples.map(example).collect::<Value>(),
    })
}

fn in_words(verdict: &Verdict, nav: &Nav) -> Vec<String> {
    let (stance, name) = (format!("{:?}", verdict.stance).to_lowercase(), verdict.contract.name());
    let (failed, tested) = (verdict.breaches.len(), verdict.tested);
    let mut lines = vec![format!("{stance} {name:11} {failed:6} of {tested:7} failed")];
    for (what, all) in by_sort(verdict) {
        lines.push(format!("  {what}: {}", all.len()));
        lines.extend(all.into_iter().take(EXAMPLES).map(|breach| {
            format!("    at {}, volumes {:?}", position::show(breach.position, nav), ids(breach))
        }));
    }
    lines
}
