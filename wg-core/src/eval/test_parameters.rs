//! The parameters of a test's graph.

use std::collections::HashMap;

use super::scope::Snapshot;
use super::test_blocks::{Test, as_entry};
use super::value::Value;
use super::{Eval, Evaluator, Flow};
use crate::resolve::VariableKind;
use crate::syntax::tree::{Expr, Item, ItemKind, Link, Section};
use crate::syntax::walk::{Syntax, Walk};

/// The `params` of one test, while they are being evaluated.
struct Choices<'a, 't> {
    test: &'a Test<'t>,
    items: Vec<&'t Item<'t>>,
    /// Among the items, by the parameter's name.
    places: HashMap<&'t str, usize>,
    /// For each item that is an entry and has been evaluated, its value.
    values: Vec<Option<Eval<Value>>>,
    /// The graph's parameters as they are written.
    written: &'a Snapshot,
}

impl Choices<'_, '_> {
    fn chosen(&self, parameter: &str) -> Option<Eval<Value>> {
        self.values[*self.places.get(parameter)?].clone()
    }
}

impl<'t> Evaluator<'t> {
    /// A test's value takes the place of the written one, in the order of the graph's `params`. One
    /// that reads a later parameter sees it as the test's entries before it have made it.
    pub(super) fn test_parameters(&mut self, test: &Test<'t>, written: &Snapshot) {
        let (items, mut places) = (test.items(Section::Params), HashMap::new());
        for (place, item) in items.iter().enumerate() {
            places.extend(as_entry(item).map(|entry| (&*entry.target.name.text, place)));
        }
        let mut choices = Choices { test, values: vec![None; items.len()], items, places, written };
        self.parameters(&mut |this, name, later| {
            let place = *choices.places.get(name)?;
            let looks_ahead = place > 0 && this.looks_ahead(&choices.items[..=place]);
            for place in if looks_ahead { 0 } else { place }..=place {
                if as_entry(choices.items[place]).is_some() && choices.values[place].is_none() {
                    let later = if looks_ahead { later } else { &[] };
                    choices.values[place] = this.run_up_to(place, &choices, later);
                }
            }
            choices.chosen(name)
        });
        if self.flow == Flow::Running && choices.places.len() < choices.items.len() {
            self.run_up_to(choices.items.len(), &choices, &[]);
        }
    }

    /// Whether the last of these items, with the variables before it, may read a parameter that the
    /// graph has not come to.
    fn looks_ahead(&self, items: &[&'t Item<'t>]) -> bool {
        let mut walk = Walk::default();
        for (place, item) in items.iter().enumerate() {
            if place + 1 == items.len() || as_entry(item).is_none() {
                walk.enter(Syntax::Item(item));
            }
        }
        while let Some(syntax) = walk.next() {
            let link = match syntax {
                Syntax::Expr(Expr::Name(name)) => name.link.get(),
                Syntax::Expr(Expr::Call(call)) => call.name.link.get(),
                _ => Link::None,
            };
            match link {
                Link::Calls(_) => return true,
                Link::Reads { variable, .. }
                    if self.names.variable(variable).kind == VariableKind::Parameter
                        && self.scope.value(variable).is_none() =>
                {
                    return true;
                }
                _ => walk.enter(syntax),
            }
        }
        false
    }

    /// Runs the test's statements before `place`, and gives the value of the entry there. `later`
    /// are the items of the graph's `params` that are to follow the entries so far.
    fn run_up_to(
        &mut self,
        place: usize,
        choices: &Choices<'_, 't>,
        later: &[&'t Item<'t>],
    ) -> Option<Eval<Value>> {
        let Choices { test, items, written, .. } = choices;
        let _ = self.spend_steps(written.len() + test.variables.len() + place, test.span());
        let (opened, variables) = (self.scope.open(), self.scope.variables());
        for (id, value) in written.iter() {
            if self.scope.value(*id).is_none() {
                self.scope.bind_id(*id, value.clone());
            }
        }
        self.suppose(later, choices);
        self.scope.restore(&variables);
        self.scope.restore(&test.variables);
        for item in items[..place].iter().filter(|item| as_entry(item).is_none()) {
            self.item(item, &mut Vec::new());
        }
        let value = items.get(place).and_then(|item| Some(self.eval(&as_entry(item)?.value)));
        self.scope.close(opened);
        value
    }

    /// Half of a test's entries may well break the graph's rules, so nothing is reported, and a
    /// parameter that fails keeps its written value.
    fn suppose(&mut self, later: &[&'t Item<'t>], choices: &Choices) {
        let (scratch, flow) = (self.report().alike(), self.flow);
        let report = std::mem::replace(self.report(), scratch);
        for item in later {
            match &item.kind {
                ItemKind::Entry(entry) => {
                    let Link::Binds(id) = entry.target.name.link.get() else { continue };
                    // Making a tensor again would add it to the graph.
                    let is_tensor = matches!(self.scope.value(id), Some(Value::Tensor(_)));
                    let value = choices.chosen(&entry.target.name.text);
                    if let Some(Ok(value)) =
                        value.or_else(|| (!is_tensor).then(|| self.eval(&entry.value)))
                    {
                        self.scope.bind_id(id, value);
                    }
                }
                ItemKind::Let(_) | ItemKind::Assignment(_) => self.item(item, &mut Vec::new()),
                _ => {}
            }
        }
        (*self.report(), self.flow) = (report, flow);
    }
}
