//! Names for the values that the text does not name.
//!
//! One says where its value came from: in round 3 of `for i`, the first node that `dense` makes for
//! `q = dense(x)` is `i3_q_dense__1`. So edits elsewhere do not rename it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::Evaluator;
use super::origins::{Frame, FrameKind, Variable};
use super::value::Value;
use crate::graph::Lookup;
use crate::model::Number;
use crate::syntax::tree::{Expr, File, ItemKind, Name};
use crate::syntax::walk::{Syntax, Walk};

/// Characters kept of a very long name, so that it is not copied into each of its calls.
const MAX_STEM: usize = 200;
/// Counters that are added before any is pruned.
const MANY_COUNTERS: usize = 50_000;

#[derive(Default)]
pub(super) struct Namer<'t> {
    /// What the statement that is running defines.
    pub target: Cow<'t, str>,
    counters: HashMap<String, usize>,
    /// How many counters the last pruning left.
    kept: usize,
    /// What the text has that looks like a generated name. Uses count too, or a misspelt name
    /// could be captured.
    written: OnceCell<HashSet<&'t str>>,
    /// Names that an earlier run lent out, and that the text then turned out to define.
    pub reserved: HashSet<String>,
    /// Another run is needed, to avoid them.
    pub has_clashed: bool,
}

impl Namer<'_> {
    pub(super) fn restart(&mut self) {
        self.counters.clear();
        (self.target, self.has_clashed) = Default::default();
    }

    /// The text defines `name`, which has been lent out.
    pub(super) fn clash(&mut self, name: &str) {
        self.has_clashed |= self.reserved.insert(name.to_owned());
    }
}

impl Evaluator<'_> {
    pub(super) fn is_free(&self, name: &str) -> bool {
        matches!(self.builder.find(name), Lookup::Unknown) && !self.namer.reserved.contains(name)
    }

    /// A name for a value that the running statement makes.
    pub(super) fn generated_name(&mut self) -> String {
        let (prefix, target) = (self.frame.as_deref().map_or("", prefix), &*self.namer.target);
        self.fresh_name(joined(prefix, target))
    }

    pub(super) fn fresh_name(&mut self, stem: String) -> String {
        // Each round of a loop has stems of its own. Of one that gave one name, the graph says as much.
        if self.namer.counters.len() > MANY_COUNTERS + 2 * self.namer.kept {
            let is_taken =
                |stem: &str| !matches!(self.builder.find(&format!("{stem}__1")), Lookup::Unknown);
            self.namer.counters.retain(|stem, counter| *counter > 1 || !is_taken(stem));
            self.namer.kept = self.namer.counters.len();
        }
        let written = self.namer.written.get_or_init(|| written_names(self.program.main()));
        let mut name = format!("{stem}__");
        let (length, counter) = (name.len(), self.namer.counters.entry(stem).or_default());
        loop {
            *counter += 1;
            name.truncate(length);
            name += &counter.to_string();
            let is_taken = written.contains(&*name) || self.namer.reserved.contains(&name);
            if !is_taken && matches!(self.builder.find(&name), Lookup::Unknown) {
                return name;
            }
        }
    }
}

fn prefix<'f>(frame: &'f Frame) -> &'f str {
    frame.prefix.get_or_init(|| {
        let own = match (&frame.kind, &frame.values[..]) {
            (FrameKind::Test(..), _) => return String::new(),
            (FrameKind::Call { function, target, .. }, _) => joined(target, &function.name.text),
            (_, [Variable { name, value: Value::Number(Number::Integer(round @ 0..), _) }, ..]) => {
                format!("{}{round}", name.text)
            }
            (FrameKind::Round(round), [Variable { name, .. }, ..]) => {
                format!("{}{round}", name.text)
            }
            (FrameKind::Round(round), []) => format!("round{round}"),
        };
        joined(frame.parent.as_deref().map_or("", prefix), &own)
    })
}

fn joined(start: &str, end: &str) -> String {
    let separator = if start.is_empty() || end.is_empty() { "" } else { "_" };
    match start.len() + end.len() < MAX_STEM {
        true => String::with_capacity(start.len() + 1 + end.len()) + start + separator + end,
        false => start.chars().chain(separator.chars()).chain(end.chars()).take(MAX_STEM).collect(),
    }
}

fn written_names<'t>(file: &'t File<'t>) -> HashSet<&'t str> {
    let mut names = HashSet::new();
    // An escape may spell the underscores.
    if !file.text.all.contains("__") && !file.text.all.contains('\\') {
        return names;
    }
    let mut add =
        |name: &'t Name<'t>| names.extend(Some(&*name.text).filter(|name| name.contains("__")));
    let mut walk = Walk::of(&file.items);
    while let Some(syntax) = walk.next() {
        match syntax {
            Syntax::Type(_) | Syntax::Annotation(_) | Syntax::Expr(Expr::Object(..)) => continue,
            Syntax::Expr(Expr::Name(name)) => add(name),
            Syntax::Expr(_) => {}
            Syntax::Item(item) => match &item.kind {
                ItemKind::Input(declaration) | ItemKind::Constant(declaration) => {
                    add(&declaration.name)
                }
                ItemKind::Assignment(assignment) => {
                    assignment.pattern.targets.iter().for_each(|target| add(&target.name));
                }
                ItemKind::Output(output) => {
                    [&output.name, output.value()].into_iter().for_each(&mut add)
                }
                _ => {}
            },
        }
        walk.enter(syntax);
    }
    names
}
