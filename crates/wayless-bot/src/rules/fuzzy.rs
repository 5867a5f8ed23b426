//! Fuzzy rules: the weight of a choice is the mean of its rules' weights, each counted as far as it is true.

use std::collections::BTreeMap;

use crate::Error;

/// For each fact, the number at which each of its terms is wholly true.
pub(crate) type Terms = BTreeMap<String, BTreeMap<String, f64>>;
/// From a rule's words to its weight.
pub(crate) type Rules = BTreeMap<String, f64>;

/// What rules can ask about.
#[derive(Clone, Copy)]
pub(crate) enum Fact {
    Health,
    Armour,
    Stock,
    Ammo,
    Distance,
    Height,
    Firepower,
    Edge,
    Harm,
}

const NAMES: [&str; 9] =
    ["health", "armour", "stock", "ammo", "distance", "height", "firepower", "edge", "harm"];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Facts([f32; NAMES.len()]);

impl Facts {
    #[must_use]
    pub fn with(mut self, fact: Fact, value: f32) -> Self {
        self.0[fact as usize] = value;
        self
    }

    pub fn get(&self, fact: Fact) -> f32 {
        self.0[fact as usize]
    }
}

/// True at `peak`, and false from the neighbouring terms' peaks outwards.
#[derive(Clone, Copy)]
struct Clause {
    fact: usize,
    peak: f32,
    /// One over the way to the neighbour below, and above. The first and last terms never fade.
    fading: [f32; 2],
}

#[derive(Clone, Default)]
pub(crate) struct Table(Vec<(Vec<Clause>, f32)>);

impl Table {
    pub fn new(rules: &Rules, terms: &Terms) -> Result<Self, Error> {
        let rule = |(words, &weight): (&String, &f64)| {
            let fault = |why: String| Error(format!("the rule {words:?} {why}"));
            if !(0.0..=100.0).contains(&weight) {
                return Err(fault("needs a weight from 0 to 100".into()));
            }
            let parts: Vec<&str> = words.split_whitespace().collect();
            let clauses = parts.split(|&word| word == "and").filter(|&clause| clause != ["always"]);
            let clauses = clauses.map(|clause| Clause::new(clause, terms).map_err(fault));
            Ok((clauses.collect::<Result<_, _>>()?, weight as f32))
        };
        rules.iter().map(rule).collect::<Result<_, _>>().map(Self)
    }

    /// From 0 to 100. Where no rule is true at all, it is 0.
    pub fn weigh(&self, facts: &Facts) -> f32 {
        let (mut sum, mut truths) = (0.0, f32::MIN_POSITIVE);
        for (clauses, weight) in &self.0 {
            let truth: f32 = clauses.iter().map(|clause| clause.truth(facts)).product();
            (sum, truths) = (sum + truth * weight, truths + truth);
        }
        sum / truths
    }
}

impl Clause {
    fn new(words: &[&str], terms: &Terms) -> Result<Self, String> {
        let &[name, "is", term] = words else {
            return Err(
                "must read \"FACT is TERM\", with \"and\" between several, or \"always\"".into()
            );
        };
        let fact = NAMES.iter().position(|&known| known == name);
        let fact =
            fact.ok_or_else(|| format!("asks about {name:?}; the facts are {}", NAMES.join(", ")))?;
        let found = terms.get(name).and_then(|all| Some((all, *all.get(term)?)));
        let (all, peak) = found.ok_or_else(|| format!("needs {name}.{term} under [terms]"))?;
        if !all.values().all(|peak| peak.abs() < 1e9) {
            return Err(format!("needs finite numbers for the terms of {name}"));
        }
        let fading = [-1.0, 1.0].map(|side| {
            let ways = all.values().map(|other| side * (other - peak)).filter(|&way| way > 0.0);
            ways.fold(f64::INFINITY, f64::min).recip() as f32
        });
        Ok(Self { fact, peak: peak as f32, fading })
    }

    fn truth(&self, facts: &Facts) -> f32 {
        let off = facts.0[self.fact] - self.peak;
        (1.0 - off.abs() * self.fading[usize::from(off > 0.0)]).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(rules: &str) -> Result<Table, Error> {
        let terms = "health = { low = 20, high = 100 }\nammo = { low = 0, high = 10 }";
        Table::new(&toml::from_str(rules).unwrap(), &toml::from_str(terms).unwrap())
    }

    #[test]
    fn a_weight_glides_between_terms_and_is_level_beyond_them() {
        let table = table("'health is low' = 90\n'health is high' = 10").unwrap();
        let at = |health| table.weigh(&Facts::default().with(Fact::Health, health)).round();
        assert_eq!([0.0, 20.0, 40.0, 100.0, 500.0].map(at), [90.0, 90.0, 70.0, 10.0, 10.0]);
    }

    #[test]
    fn a_rule_counts_as_far_as_all_its_clauses_are_true() {
        let table = table("'health is low and ammo is low' = 100\nalways = 0").unwrap();
        let facts = Facts::default().with(Fact::Health, 60.0).with(Fact::Ammo, 5.0);
        assert_eq!(table.weigh(&facts), 20.0);
    }

    #[test]
    fn a_bad_rule_is_named_with_its_cause() {
        for (rule, cause) in [
            ("'helth is low' = 1", "the facts are health"),
            ("'health is tiny' = 1", "health.tiny"),
            ("'health low' = 1", "must read"),
            ("'health is low' = nan", "from 0 to 100"),
        ] {
            let error = table(rule).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
