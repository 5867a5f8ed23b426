//! Which faces of a mesh the user's patterns keep, and which areas they put them in.

use std::collections::BTreeSet;

use glob::Pattern;
use wayless_world::{Annotations, Level, NamedArea, Solid};

use super::Mesh;
use crate::{Cause, ReadOptions};

/// A message lists so many names.
const MOST_LISTED: usize = 24;

pub(crate) struct Selection {
    rules: Vec<Rule>,
    /// One for each label.
    areas: Vec<NamedArea>,
    /// The first of the file's names, and of its materials', for messages.
    seen: [BTreeSet<String>; 2],
}

struct Rule {
    pattern: Pattern,
    is_for_materials: bool,
    effect: Effect,
    is_used: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Keep,
    Skip,
    Label(usize),
}

/// The rules that some faces match.
#[derive(Clone, Default)]
pub(crate) struct Matches(BTreeSet<usize>);

impl Matches {
    pub fn and(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }
}

impl Rule {
    fn new(text: &str, effect: Effect) -> Result<Self, Cause> {
        let material = text.strip_prefix("material:");
        let pattern = Pattern::new(material.unwrap_or(text))
            .map_err(|error| Cause::Misused(format!("{text:?} is no pattern: {}", error.msg)))?;
        Ok(Self { pattern, is_for_materials: material.is_some(), effect, is_used: false })
    }
}

impl Selection {
    pub fn new(options: &ReadOptions) -> Result<Self, Cause> {
        let only = options.only.iter().map(|text| Rule::new(text, Effect::Keep));
        let skip = options.skip.iter().map(|text| Rule::new(text, Effect::Skip));
        let labels = options.labels.iter().enumerate();
        let labels = labels.map(|(area, label)| Rule::new(&label.pattern, Effect::Label(area)));
        let rules = only.chain(skip).chain(labels).collect::<Result<_, _>>()?;

        // Wrong costs are refused before the file is read.
        let mut trial = Annotations::default();
        let stub = |it: &crate::Label| NamedArea::new(&it.area, Default::default(), it.cost);
        trial.areas = options.labels.iter().map(stub).collect();
        trial.validate().map_err(|error| Cause::Misused(error.to_string()))?;
        let areas = options.labels.iter().map(|it| super::empty_area(&it.area, it.cost)).collect();
        Ok(Self { rules, areas, seen: Default::default() })
    }

    /// What a node, a mesh, an object or a group with these names matches.
    pub fn by_names<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> Matches {
        names.into_iter().fold(Matches::default(), |all, name| all.and(&self.matches(name, false)))
    }

    pub fn by_material(&mut self, name: &str) -> Matches {
        self.matches(name, true)
    }

    pub fn keeps(&self, matches: &Matches) -> bool {
        let has = |effect| matches.0.iter().any(|&rule| self.rules[rule].effect == effect);
        // Those that keep come first.
        let keeps_all = self.rules.first().is_none_or(|rule| rule.effect != Effect::Keep);
        (keeps_all || has(Effect::Keep)) && !has(Effect::Skip)
    }

    /// Puts the floor on `solids` in the areas that they match.
    pub fn label(&mut self, solids: &[Solid], matches: &Matches) {
        for &rule in &matches.0 {
            if let Effect::Label(area) = self.rules[rule].effect {
                super::cover(&mut self.areas[area], solids);
            }
        }
    }

    /// `has_left_out` says whether the file has faces that `mesh` was not given.
    pub fn level(self, mesh: Mesh, has_left_out: bool) -> Result<Level, Cause> {
        let mut warnings = Vec::from_iter(self.rules.iter().filter_map(|it| self.complaint(it)));
        if mesh.solids.is_empty() && has_left_out {
            let reasons = warnings.iter().map(|warning| format!("; {warning}"));
            return Err(Cause::NothingChosen(reasons.collect()));
        }
        let mut level = mesh.level()?;
        level.annotations.areas = self.areas;
        level.annotations.areas.retain(|area| !area.shapes.is_empty());
        level.warnings.append(&mut warnings);
        Ok(level)
    }

    fn matches(&mut self, name: &str, is_material: bool) -> Matches {
        let mut found = Matches::default();
        if self.rules.is_empty() || name.is_empty() {
            return found;
        }
        let seen = &mut self.seen[usize::from(is_material)];
        if seen.len() <= MOST_LISTED {
            seen.insert(name.to_owned());
        }
        for (number, rule) in self.rules.iter_mut().enumerate() {
            // A name such as `Wall [old]` can be given as it is.
            let fits = || rule.pattern.as_str() == name || rule.pattern.matches(name);
            if rule.is_for_materials == is_material && fits() {
                rule.is_used = true;
                found.0.insert(number);
            }
        }
        found
    }

    fn complaint(&self, rule: &Rule) -> Option<String> {
        let (pattern, seen) =
            (rule.pattern.as_str(), &self.seen[usize::from(rule.is_for_materials)]);
        let kind = if rule.is_for_materials { "material" } else { "name" };
        match rule.effect {
            _ if !rule.is_used => {
                let names = listed(seen.iter().map(String::as_str));
                Some(format!("no {kind} matches {pattern:?}; the file has {names}"))
            }
            Effect::Label(area) if self.areas[area].shapes.is_empty() => {
                Some(format!("{pattern:?} labels nothing, since no face that it matches is read"))
            }
            _ => None,
        }
    }
}

/// The first few of `names`, quoted, since they come from a file.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let quoted =
        names.by_ref().take(MOST_LISTED).map(|name| format!("{:?}", format!("{name:.60}")));
    match (quoted.collect::<Vec<_>>().join(", "), names.next()) {
        (list, _) if list.is_empty() => "none".into(),
        (list, None) => list,
        (list, Some(_)) => list + " and more",
    }
}
