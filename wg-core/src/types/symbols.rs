//! The dynamic sizes that a graph names. The first maximum seen for a name is the one that holds.

use std::collections::{HashMap, HashSet};

use super::inheritance::Inheritance;
use super::needs::{Cause, Need, Needs};
use super::size::is_word;
use super::{Condition, Size, Symbol, Verdict};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::model::{Dimension, DynamicDimension};
use crate::source::Place;

#[derive(Clone, Default)]
pub(crate) struct Symbols {
    names: Vec<Name>,
    by_text: HashMap<String, usize>,
    /// Names that may be formulas. They wait, since a later input may declare one of their parts.
    unread: Vec<Symbol>,
    /// What each name that reads as a formula comes to.
    pub(super) formulas: HashMap<Symbol, Size>,
    pub(super) inheritance: Inheritance,
    pub needs: Needs,
}

#[derive(Clone)]
pub(crate) struct Name {
    pub symbol: Symbol,
    /// That symbol, unless the name was defined to be a computed size.
    pub size: Size,
    /// Where the graph first has the name.
    pub first_use: Option<(Role, Place)>,
}

impl Name {
    pub(crate) fn max(&self) -> u32 {
        self.symbol.bounds().most as u32
    }

    pub(crate) fn is_computed(&self) -> bool {
        self.size.as_symbol() != Some(&self.symbol)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Input,
    Option,
    Assertion,
}

impl Symbols {
    pub(crate) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub(crate) fn names(&self) -> &[Name] {
        &self.names
    }

    /// With those that it only inherited, in no order.
    pub(crate) fn all_names(&self) -> impl Iterator<Item = &Name> {
        self.names.iter().chain(self.inheritance.names.values())
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Name> {
        let own = self.by_text.get(name).map(|index| &self.names[*index]);
        own.or_else(|| self.inheritance.names.get(name))
    }

    /// The dimension to write for a size that the graph's text computes. From now on its name
    /// stands for just that size, where a name that only reads as a formula might be only a name.
    pub(crate) fn define(&mut self, size: &Size) -> Dimension {
        let mut dimension = size.to_dimension();
        if let (Dimension::Dynamic(dynamic), None) = (&mut dimension, size.as_symbol()) {
            let index = self.index_of(dynamic, Some(size));
            dynamic.max_size = self.names[index].max();
        }
        dimension
    }

    /// The size, and a warning if the name already has another maximum.
    pub(crate) fn size(&mut self, dimension: &DynamicDimension) -> (Size, Option<Diagnostic>) {
        self.look_up(dimension, None)
    }

    /// As `size`, for a name that the graph has at `place`.
    pub(crate) fn used_size(
        &mut self,
        dimension: &DynamicDimension,
        role: Role,
        place: Place,
    ) -> (Size, Option<Diagnostic>) {
        self.look_up(dimension, Some((role, place)))
    }

    fn look_up(
        &mut self,
        dimension: &DynamicDimension,
        used: Option<(Role, Place)>,
    ) -> (Size, Option<Diagnostic>) {
        let DynamicDimension { name, max_size } = dimension;
        let index = self.index_of(dimension, None);
        let max = self.names[index].max();
        let Name { size, first_use, .. } = &mut self.names[index];
        *first_use = first_use.or(used);
        let warning = (max != *max_size).then(|| {
            let name = Quoted(name);
            let message = format!("{name} has the maximum {max}, so this {max_size} is ignored");
            Diagnostic::new(Code::IgnoredBound, message).advise(format_args!("write {max}"))
        });
        (size.clone(), warning)
    }

    /// A new name stands for `computed`, or else for itself.
    fn index_of(&mut self, dimension: &DynamicDimension, computed: Option<&Size>) -> usize {
        let DynamicDimension { name: text, max_size } = dimension;
        if let Some(index) = self.by_text.get(text) {
            return *index;
        }
        let name = self.inheritance.names.remove(text).unwrap_or_else(|| {
            let symbol = Symbol::named(text, *max_size);
            if computed.is_none() && !is_word(text) {
                self.unread.push(symbol.clone());
            }
            let size = computed.cloned().unwrap_or_else(|| Size::from(&symbol));
            Name { symbol, size, first_use: None }
        });
        self.by_text.insert(text.clone(), self.names.len());
        self.names.push(name);
        self.names.len() - 1
    }

    /// Ties each new name that reads as a formula to what that comes to.
    pub(crate) fn read_formulas(&mut self) {
        // A formula can only contain shorter ones.
        wg_runtime::sort_by(&mut self.unread, &|a, b| a.name().len().cmp(&b.name().len()));
        for symbol in std::mem::take(&mut self.unread) {
            let known = |name: &str| Some(self.resolve(&self.find(name)?.size));
            let Some(size) = Size::from_formula(symbol.name(), &known) else { continue };
            let place = self.find(symbol.name()).and_then(|name| Some(name.first_use?.1));
            let condition = Condition::equal(&Size::from(&symbol), &size);
            self.needs.add(Need { condition, cause: Cause::Formula(symbol.clone()), place });
            self.formulas.insert(symbol, size);
        }
    }

    /// What the name comes to, if it reads as a formula.
    pub(crate) fn formula(&self, symbol: &Symbol) -> Option<&Size> {
        self.formulas.get(symbol)
    }

    /// A name whose formula is among the dropped claims is only a name after all.
    pub(crate) fn drop_claims(&mut self, claims: &HashSet<Condition>) {
        let is_dropped =
            |need: &mut Need| need.cause.is_claim() && claims.contains(&need.condition);
        for need in self.needs.list.extract_if(.., is_dropped) {
            if let Cause::Formula(symbol) = need.cause {
                self.formulas.remove(&symbol);
            }
        }
    }

    /// The size with each formula in place of the name that reads as it.
    pub(crate) fn resolve(&self, size: &Size) -> Size {
        size.substitute(&|symbol| self.formulas.get(symbol).cloned())
    }

    /// Whether two sizes can be equal. A name that reads as a formula may be that or only a name,
    /// so the kinder verdict holds.
    pub(crate) fn compare(&mut self, a: &Size, b: &Size) -> Verdict {
        self.read_formulas();
        match a.compare(b) {
            verdict @ (Verdict::Always | Verdict::Never) => verdict,
            verdict if self.formulas.is_empty() => verdict,
            verdict => match self.resolve(a).compare(&self.resolve(b)) {
                Verdict::Never | Verdict::OnlyIfFixed => verdict,
                kinder => kinder,
            },
        }
    }
}

pub(crate) fn check_maximum(dimension: &DynamicDimension) -> Result<(), Diagnostic> {
    if dimension.max_size > 0 {
        return Ok(());
    }
    let name = Quoted(&dimension.name);
    let message = format!("the maximum of {name} is 0, but a size is at least 1");
    Err(Diagnostic::new(Code::InvalidShape, message))
}

pub(crate) fn dynamic_in_v1() -> Diagnostic {
    Diagnostic::new(Code::DynInV1, "a `v1` graph has no dynamic sizes")
        .advise("write `v2` in the header")
}
