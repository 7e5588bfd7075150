//! The functions of all files, and which of them a call means.

use std::collections::HashMap;

use super::Program;
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::ops;
use crate::syntax::tree::{Function, FunctionId, ItemKind};

/// The language's functions that are not also operators.
pub(crate) const BUILT_IN: [&str; 3] = ["dyn", "len", "assert"];

pub(crate) fn is_predefined(name: &str) -> bool {
    ops::find(name).is_some() || BUILT_IN.contains(&name)
}

#[derive(Default)]
pub(crate) struct Functions<'t> {
    /// Each with the index of its unit.
    all: Vec<(&'t Function<'t>, usize)>,
    units: Vec<Exports<'t>>,
}

struct Exports<'t> {
    by_name: HashMap<&'t str, usize>,
    /// This unit and all that it leads to, the nearest first, each with the `use`s on the way.
    reached: Vec<(usize, usize)>,
}

/// What a call's name stands for.
#[derive(Clone, Copy)]
pub(crate) enum Callee {
    One(FunctionId),
    /// Two files that this one uses have it.
    Both(FunctionId, FunctionId),
    /// Two files that it uses through others have it, equally far away. The first is taken.
    FirstOf(FunctionId, FunctionId),
    /// An operator, a built-in function, or nothing.
    Other,
}

impl Callee {
    pub(crate) fn function(self) -> Option<FunctionId> {
        match self {
            Self::One(id) | Self::Both(id, _) | Self::FirstOf(id, _) => Some(id),
            Self::Other => None,
        }
    }
}

impl<'t> Functions<'t> {
    pub(super) fn of(program: &'t Program<'t>, errors: &mut Vec<Diagnostic>) -> Self {
        let mut functions = Self::default();
        for (index, unit) in program.units.iter().enumerate() {
            let mut by_name = HashMap::new();
            for item in &unit.file.items {
                let ItemKind::Function(function) = &item.kind else { continue };
                let (name, own) = (&function.name, functions.all.len());
                functions.all.push((function, index));
                let first = *by_name.entry(&*name.text).or_insert(own);
                if first != own {
                    let shown = Quoted(&name.text);
                    let error =
                        Diagnostic::new(Code::DuplicateName, format!("{shown} is defined twice"));
                    let first = functions.all[first].0.name.span;
                    errors.push(
                        error.at(name.span).related(first, format!("{shown} is first defined")),
                    );
                }
            }
            functions.units.push(Exports { by_name, reached: reached(program, index) });
        }
        functions
    }

    pub(crate) fn get(&self, id: FunctionId) -> &'t Function<'t> {
        self.all[id.index()].0
    }

    pub(crate) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn unit(&self, id: FunctionId) -> usize {
        self.all[id.index()].1
    }

    /// What `name` means in the body of `inside`, or else in the graph: a function of the same file,
    /// one of a file that it uses, what the language has, or the nearest function of any other file.
    pub(crate) fn callee(&self, name: &str, inside: Option<FunctionId>) -> Callee {
        if self.all.is_empty() {
            return Callee::Other;
        }
        let (mut nearest, mut itself) = (None, None);
        for &(unit, distance) in &self.units[inside.map_or(0, |id| self.unit(id))].reached {
            let Some(id) = self.units[unit].by_name.get(name).map(|at| FunctionId::new(*at)) else {
                continue;
            };
            match nearest {
                _ if Some(id) == inside => itself = inside,
                _ if distance > 1 && (itself.is_some() || is_predefined(name)) => break,
                None => nearest = Some((id, distance)),
                Some((first, 1)) if distance == 1 => return Callee::Both(first, id),
                Some((first, far)) if far == distance => return Callee::FirstOf(first, id),
                Some(_) => break,
            }
        }
        let itself = itself.filter(|_| !is_predefined(name));
        nearest.map(|(id, _)| id).or(itself).map_or(Callee::Other, Callee::One)
    }

    /// Every function that a call in this unit could mean, the nearest first.
    pub(crate) fn in_sight(&self, unit: usize) -> Vec<FunctionId> {
        let mut found = Vec::new();
        for &(other, _) in self.units.get(unit).map_or(&[][..], |unit| &unit.reached) {
            let first = self.all.partition_point(|(_, unit)| *unit < other);
            let end = self.all.partition_point(|(_, unit)| *unit <= other);
            found.extend((first..end).map(FunctionId::new));
        }
        found
    }
}

fn reached(program: &Program, from: usize) -> Vec<(usize, usize)> {
    let (mut reached, mut next) = (vec![(from, 0)], 0);
    let mut is_reached = vec![false; program.units.len()];
    is_reached[from] = true;
    while let Some(&(unit, distance)) = reached.get(next) {
        for &(_, used) in &program.units[unit].imports {
            if !std::mem::replace(&mut is_reached[used], true) {
                reached.push((used, distance + 1));
            }
        }
        next += 1;
    }
    reached
}
