//! The dynamic sizes that a graph names. The first maximum seen for a name is the one that holds.

use std::collections::{BTreeMap, HashMap, HashSet};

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
    formulas: HashMap<Symbol, Size>,
    pub needs: Needs,
}

#[derive(Clone)]
pub(crate) struct Name {
    pub max: u32,
    /// A symbol, unless the name was defined to be a computed size.
    pub size: Size,
    /// Where the graph first has the name.
    pub first_use: Option<(Role, Place)>,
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

    pub(crate) fn maxima(&self) -> BTreeMap<String, u32> {
        self.by_text.iter().map(|(text, index)| (text.clone(), self.names[*index].max)).collect()
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Name> {
        Some(&self.names[*self.by_text.get(name)?])
    }

    /// The dimension to write for a size that the graph's text computes. From now on its name
    /// stands for just that size, where a name that only reads as a formula might be only a name.
    #[allow(dead_code, reason = "for the evaluator of expressions")]
    pub(crate) fn define(&mut self, size: &Size) -> Dimension {
        let mut dimension = size.to_dimension();
        if let (Dimension::Dynamic(dynamic), None) = (&mut dimension, size.as_symbol()) {
            dynamic.max_size = self.define_as(dynamic, size);
        }
        dimension
    }

    /// Makes the name stand for `size`, unless it is known already. Gives its maximum.
    pub(super) fn define_as(&mut self, dimension: &DynamicDimension, size: &Size) -> u32 {
        let index = self.index_of(dimension, |_| size.clone());
        self.names[index].max
    }

    /// The size, and a warning if the name already has another maximum.
    #[allow(dead_code, reason = "for the evaluator of expressions")]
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
        let index = self.index_of(dimension, |unread| {
            let size = Size::symbol(name, *max_size);
            unread.extend(size.as_symbol().filter(|_| !is_word(name)).cloned());
            size
        });
        let Name { max, size, first_use } = &mut self.names[index];
        *first_use = first_use.or(used);
        let warning = (max != max_size).then(|| {
            let name = Quoted(name);
            let message = format!("{name} has the maximum {max}, so this {max_size} is ignored");
            Diagnostic::new(Code::IgnoredBound, message).advise(format_args!("write {max}"))
        });
        (size.clone(), warning)
    }

    fn index_of(
        &mut self,
        dimension: &DynamicDimension,
        new_size: impl FnOnce(&mut Vec<Symbol>) -> Size,
    ) -> usize {
        if let Some(index) = self.by_text.get(&dimension.name) {
            return *index;
        }
        self.by_text.insert(dimension.name.clone(), self.names.len());
        let size = new_size(&mut self.unread);
        self.names.push(Name { max: dimension.max_size, size, first_use: None });
        self.names.len() - 1
    }

    /// Ties each new name that reads as a formula to what that comes to.
    pub(crate) fn read_formulas(&mut self) {
        // A formula can only contain shorter ones.
        self.unread.sort_by_key(|symbol| symbol.name().len());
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
