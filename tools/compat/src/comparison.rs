//! The ways in which one sample is read by a release and by the working tree.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use crate::reading::{Mode, Outcome, Pass, Reading, Refusal, Release, WAIVABLE, working_tree};
use crate::sample::Sample;

const TARGETS: [&str; 3] = ["rustnn-0.6", "chromium-158-litert", "portable"];

pub struct Pair {
    pub release: Release,
    pub mode: Mode,
    pub old: Outcome,
    pub new: Rc<Outcome>,
}

/// Each way to read the sample for which a release gave a result that it must keep.
pub fn pairs(sample: &Sample) -> Vec<Pair> {
    let mut comparison = Comparison { sample, pairs: Vec::new(), readings: Vec::new() };
    comparison.with(Release::Second);
    if !sample.has_settings() {
        comparison.with(Release::First);
    }
    comparison.pairs
}

struct Comparison<'a> {
    sample: &'a Sample,
    pairs: Vec<Pair>,
    /// The working tree's, which serve both releases.
    readings: Vec<(Mode, Rc<Outcome>)>,
}

impl Comparison<'_> {
    fn with(&mut self, release: Release) {
        let parsed = self.read(release, Mode::Parse).and_then(|old| old.as_ref().ok());
        match parsed.map(|parsed| parsed.graph.clone()) {
            Some(graph) => {
                self.print(release, &graph);
                self.read(release, Mode::Json(graph));
            }
            None if release == Release::First => return,
            None => {}
        }

        let mut allowed = Vec::new();
        let mut checked = self.check(release, &allowed, None);
        if !matches!(checked, Some(Ok(_))) {
            allowed.extend(WAIVABLE);
            checked = self.check(release, &allowed, None);
        }
        if let (Release::Second, Some(Ok(checked))) = (release, checked) {
            for pass in passes(checked) {
                self.check(release, &allowed, Some(pass));
            }
        }
    }

    fn check(
        &mut self,
        release: Release,
        allowed: &[&'static str],
        pass: Option<Pass>,
    ) -> Option<&Outcome> {
        self.read(release, Mode::Check { allowed: allowed.to_vec(), pass })
    }

    /// Gives the release's outcome, unless that is one which nobody can rely on.
    fn read(&mut self, release: Release, mode: Mode) -> Option<&Outcome> {
        let old = release.read(self.sample, &mode);
        if old.as_ref().is_err_and(|refusal| !is_binding(release, refusal)) {
            return None;
        }
        let new = match self.readings.iter().find(|(known, _)| *known == mode) {
            Some((_, new)) => Rc::clone(new),
            None => Rc::new(working_tree::read(self.sample, &mode)),
        };
        self.readings.push((mode.clone(), Rc::clone(&new)));
        self.pairs.push(Pair { release, mode, old, new });
        self.pairs.last().map(|pair| &pair.old)
    }

    /// The working tree reads what the release prints, and the reverse.
    fn print(&mut self, release: Release, graph: &Value) {
        let Ok(printed) = release.print(graph) else { return };
        let mode = Mode::Printed(printed.clone());
        self.read(release, mode.clone());
        let ours = working_tree::print(graph);
        if ours.as_ref().is_ok_and(|ours| *ours == printed) {
            return;
        }
        let old = release.read(self.sample, &mode);
        let new = ours.and_then(|ours| release.read(self.sample, &Mode::Printed(ours)));
        self.pairs.push(Pair { release, mode, old, new: Rc::new(new) });
    }
}

/// `expect` and `@error`, which rely on an error, came with 87f7783. A limit may be raised.
fn is_binding(release: Release, refusal: &Refusal) -> bool {
    let is_limit = refusal.errors.iter().any(|error| error.code == "limit");
    release == Release::Second && !is_limit
}

/// One target, one cut, and sizes if there are dynamic ones. The graph's length picks them, so
/// that they vary from sample to sample.
fn passes(checked: &Reading) -> Vec<Pass> {
    let pick = checked.graph.to_string().len();
    let mut passes = vec![Pass::Target(TARGETS[pick % TARGETS.len()])];

    let nodes = checked.graph["nodes"].as_array().filter(|nodes| nodes.len() > 1);
    let node = nodes.map(|nodes| &nodes[pick % nodes.len()]);
    let value = node.and_then(|node| node["outputs"][0].as_str().or(node["id"].as_str()));
    passes.extend(value.map(|value| Pass::Cut(value.to_owned())));

    let inputs = checked.graph["inputs"].as_object().into_iter().flat_map(|inputs| inputs.values());
    let sizes = inputs.filter_map(|input| input["shape"].as_array()).flatten().filter_map(|size| {
        let chosen = 1 + pick as u64 % size["maxSize"].as_u64()?.max(1);
        Some((size["name"].as_str()?.to_owned(), u32::try_from(chosen).ok()?))
    });
    let sizes = Vec::from_iter(BTreeMap::from_iter(sizes));
    passes.extend((!sizes.is_empty()).then_some(Pass::Specialize(sizes)));
    passes
}
