//! The functions of all files, and which of them a call means.

use std::collections::HashMap;

use super::Program;
use crate::diagnostic::{Code, Diagnostic, Quoted, nearest};
use crate::library;
use crate::ops;
use crate::source::FileId;
use crate::syntax::tree::{Brought, Function, FunctionId, ItemKind};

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
    /// The functions of `std::nn` that it lists.
    listed: HashMap<&'t str, usize>,
    /// The unit that each name in front of `::` stands for.
    namespaces: HashMap<&'t str, usize>,
    is_library: bool,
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
        let (mut imports, mut open_uses) = (Vec::new(), Vec::new());
        for unit in 0..program.units.len() {
            imports.push(program.imports(unit));
            let open = imports[unit].iter().filter(|(it, _)| matches!(it.brings, Brought::All));
            open_uses.push(Vec::from_iter(open.map(|(_, used)| *used)));
        }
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
            let is_library = unit.file.text.file == FileId::LIBRARY;
            let (listed, mut namespaces) = (HashMap::new(), HashMap::new());
            namespaces.extend(is_library.then_some((library::NAMESPACE, index)));
            // In the library, a bare name is always an operator's.
            let reached = if is_library { Vec::new() } else { reached(&open_uses, index) };
            functions.units.push(Exports { by_name, reached, listed, namespaces, is_library });
        }
        for (unit, imports) in imports.iter().enumerate() {
            for &(import, used) in imports {
                functions.bring(unit, &import.brings, used, errors);
            }
        }
        functions
    }

    fn bring(&mut self, unit: usize, what: &'t Brought, used: usize, errors: &mut Vec<Diagnostic>) {
        match what {
            Brought::All => {}
            Brought::Namespace(name) => {
                if *self.units[unit].namespaces.entry(&name.text).or_insert(used) != used {
                    let message = format!("two `use` items give the name {}", Quoted(&name.text));
                    let error = Diagnostic::new(Code::DuplicateName, message).at(name.span);
                    errors.push(error.advise("give one another name, with `as`"));
                }
            }
            Brought::Listed(names) => {
                for name in names {
                    match self.exported(used, &name.text) {
                        Some(id) => _ = self.units[unit].listed.insert(&name.text, id.index()),
                        None => errors.push(self.lacked(used, &name.text).at(name.span)),
                    }
                }
            }
        }
    }

    /// The function of a unit that others can call by this name.
    fn exported(&self, unit: usize, name: &str) -> Option<FunctionId> {
        let Exports { by_name, is_library, .. } = &self.units[unit];
        let index = by_name.get(name).filter(|_| !(*is_library && name.starts_with('_')))?;
        Some(FunctionId::new(*index))
    }

    /// The error for a function that a unit does not have.
    pub(crate) fn lacked(&self, unit: usize, name: &str) -> Diagnostic {
        let (owner, names) = match self.units[unit].is_library {
            true => ("`std::nn`", Vec::from_iter(library::public().map(|entry| entry.name))),
            false => ("that file", self.of_unit(unit).map(|id| &*self.get(id).name.text).collect()),
        };
        let message = format!("{owner} has no function {}", Quoted(name));
        let error = Diagnostic::new(Code::UnknownOp, message);
        match (name, ops::find(name)) {
            ("self", _) => error.advise("write `use std::nn;` as an item of its own"),
            (_, Some(_)) => error.advise(format_args!("it is an operator: write only `{name}`")),
            (_, None) => error.suggest(nearest(name, names)),
        }
    }

    /// The unit that a name in front of `::` stands for in this one.
    pub(crate) fn namespace(&self, unit: usize, name: &str) -> Option<usize> {
        self.units.get(unit)?.namespaces.get(name).copied()
    }

    pub(crate) fn of_unit(&self, unit: usize) -> impl Iterator<Item = FunctionId> + use<> {
        let first = self.all.partition_point(|(_, other)| *other < unit);
        (first..self.all.partition_point(|(_, other)| *other <= unit)).map(FunctionId::new)
    }

    pub(crate) fn get(&self, id: FunctionId) -> &'t Function<'t> {
        self.all[id.index()].0
    }

    pub(crate) fn count(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn unit(&self, id: FunctionId) -> usize {
        self.all[id.index()].1
    }

    /// What `name` means in the body of `inside`, or else in the graph: a function of the same file,
    /// one that it uses or lists, what the language has, or the nearest function of any other file.
    pub(crate) fn callee(&self, name: &str, inside: Option<FunctionId>) -> Callee {
        if self.all.is_empty() {
            return Callee::Other;
        }
        let own = &self.units[inside.map_or(0, |id| self.unit(id))];
        if let Some((namespace, last)) = name.split_once(':')
            && let Some(&unit) = own.namespaces.get(namespace)
            && let Some(last) = last.strip_prefix(':')
        {
            let inner = own.by_name.get(last).filter(|_| own.is_library);
            let id = inner.map(|at| FunctionId::new(*at)).or_else(|| self.exported(unit, last));
            return id.map_or(Callee::Other, Callee::One);
        }
        let (mut nearest, mut itself) = (None, None);
        for place in 0..=own.reached.len() {
            // What is listed comes right after the file's own.
            let (table, distance) = match own.reached.get(place.saturating_sub(1)) {
                None => break,
                Some(_) if place == 1 => (&own.listed, 1),
                Some(&(unit, distance)) => (&self.units[unit].by_name, distance),
            };
            let Some(id) = table.get(name).map(|at| FunctionId::new(*at)) else { continue };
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
        let Some(Exports { reached, listed, .. }) = self.units.get(unit) else { return found };
        for &(other, _) in reached {
            found.extend(self.of_unit(other));
            if other == unit && !listed.is_empty() {
                let library = self.of_unit(self.units.len() - 1);
                found.extend(library.filter(|id| listed.contains_key(&*self.get(*id).name.text)));
            }
        }
        found
    }
}

/// `uses` has, for each unit, those whose functions it calls by their own names.
fn reached(uses: &[Vec<usize>], from: usize) -> Vec<(usize, usize)> {
    let (mut reached, mut next) = (vec![(from, 0)], 0);
    let mut is_reached = vec![false; uses.len()];
    is_reached[from] = true;
    while let Some(&(unit, distance)) = reached.get(next) {
        for &used in &uses[unit] {
            if !std::mem::replace(&mut is_reached[used], true) {
                reached.push((used, distance + 1));
            }
        }
        next += 1;
    }
    reached
}
