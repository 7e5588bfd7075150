//! The names that the text gives to the graph: of inputs, constants, results and outputs.

use std::borrow::Cow;

use super::constants::STEPS_PER_DECLARATION;
use super::nodes::{Argument, Called, Pending, id_of};
use super::origins::Site;
use super::uncalled::defines_a_value;
use super::value::Value;
use super::{Eval, Evaluator, Failed, repeated};
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::graph::{Lookup, Naming, ValueId};
use crate::source::Span;
use crate::syntax::tree::{Assignment, Declaration, Expr, Name, Output, Pattern, Section, Target};

impl<'t> Evaluator<'t> {
    /// The name for a graph value that is about to be defined.
    fn new_name(&mut self, written: &'t Name<'t>) -> Eval<Cow<'t, str>> {
        let (name, _) = self.string(written).inspect_err(|_| self.unresolved.has_skipped = true)?;
        if let Some(parameter) = self.scope.parameter_span(&name).filter(|_| !written.is_quoted) {
            let shown = Quoted(&name);
            let error = Diagnostic::new(Code::DuplicateName, format!("{shown} is a parameter"))
                .at(written.span);
            let advice = format!("give this another name, or shadow it with `let {}`", clip(&name));
            return Err(
                self.fail(error.related(parameter, format!("{shown} is defined")).advise(advice))
            );
        }
        if self.scope.function().is_some() {
            return Err(self.fail(defines_a_value(written, &name)));
        }
        Ok(name)
    }

    /// The text is about to define `name`. If the evaluator has lent it out, another run is needed.
    pub(super) fn claim(&mut self, name: &str) {
        if self.rules.has_shared_weights
            && let Lookup::Found(id) = self.builder.find(name)
            && (self.builder.graph()[id].naming == Naming::Generated || self.shared.has_lent(name))
        {
            self.namer.clash(name);
        }
    }

    /// An item of `inputs` or of `consts`.
    pub(super) fn declare(
        &mut self,
        declaration: &'t Declaration<'t>,
        section: Section,
    ) -> Eval<()> {
        let (name, span) = (self.new_name(&declaration.name)?, declaration.name.span);
        self.spend_steps(STEPS_PER_DECLARATION, span)?;
        let json = &self.builder.graph().json;
        // The builder would say so too, but an unchecked graph must not lose one either.
        let is_repeated = !self.is_checked()
            && if section == Section::Inputs {
                json.inputs.contains_key(&*name)
            } else {
                json.consts.contains_key(&*name)
            };
        let declared = match section {
            Section::Consts if self.is_counting => Err(Failed),
            _ if is_repeated => {
                Err(self.fail(repeated(Code::DuplicateName, "defined", &name, span, span)))
            }
            Section::Inputs => self.add_input((*name).to_owned(), declaration),
            _ => self.add_constant((*name).to_owned(), declaration),
        };
        declared.inspect_err(|_| self.builder.refuse(&name))
    }

    fn add_input(&mut self, name: String, declaration: &'t Declaration<'t>) -> Eval<()> {
        self.annotate_input(&name, &declaration.annotations)?;
        let input = self.input_type(&declaration.ty)?;
        let origin = self.origin(Site::Declaration(declaration));
        self.claim(&name);
        self.builder.input(name, input, origin);
        Ok(())
    }

    /// `y = ...;` or `[a, b] = ...;`, where no name is a variable.
    pub(super) fn define(&mut self, Assignment { pattern, value }: &'t Assignment<'t>) -> Eval<()> {
        let mut names = Vec::with_capacity(pattern.targets.len());
        for target in &pattern.targets {
            names.push(self.new_name(&target.name).inspect_err(|_| self.skip_targets(pattern))?);
        }
        self.namer.target = names[0].clone();
        let called = match value {
            Expr::Call(call) => self.call(call, &pattern.targets, Some(names.len())),
            Expr::Name(_) if !self.rules.has_value_words => {
                Ok(Called::Value(self.operand(value, None, 0).value))
            }
            _ => self.eval(value).map(Called::Value),
        };
        names.iter().for_each(|name| self.claim(name));
        let defined = called.and_then(|called| match called {
            Called::Node(pending) => self.add_named(*pending, pattern, &names),
            Called::Value(list @ Value::List(_)) if pattern.is_bracketed => {
                let items = self.destructured(list, pattern, value.span())?;
                let mut parts = items.into_iter().zip(&pattern.targets).zip(&names);
                parts.try_for_each(|((item, target), name)| {
                    self.give_name(Argument::written(item, value.span()), target, name)
                })
            }
            Called::Value(single) if pattern.is_bracketed => {
                let pending =
                    self.copy(Argument::written(single, value.span()), &pattern.targets)?;
                self.add_named(pending, pattern, &names)
            }
            Called::Value(single) => self.give_name(
                Argument::written(single, value.span()),
                &pattern.targets[0],
                &names[0],
            ),
        });
        defined.inspect_err(|_| names.iter().for_each(|name| self.builder.refuse(name)))
    }

    /// Makes a variable of each name that could not be defined, so that its uses stay quiet.
    fn skip_targets(&mut self, pattern: &'t Pattern<'t>) {
        for Target { name, .. } in &pattern.targets {
            match self.scope.function() {
                Some(_) => self.scope.bind(name, Value::Failed),
                None => self.builder.refuse(&name.text),
            }
        }
    }

    fn add_named(
        &mut self,
        mut pending: Pending,
        pattern: &'t Pattern<'t>,
        names: &[Cow<str>],
    ) -> Eval<()> {
        let node = pending.call.node();
        node.id = (*names[0]).to_owned();
        node.outputs =
            pattern.is_bracketed.then(|| names.iter().map(|name| (**name).to_owned()).collect());
        let results = self.builder.add_node(pending.call, Naming::Written);
        for ((id, target), name) in results.zip(&pattern.targets).zip(names) {
            self.assert_type(id, target, name)?;
        }
        Ok(())
    }

    /// One name of a pattern in which another is a variable.
    pub(super) fn define_as(
        &mut self,
        target: &'t Target<'t>,
        value: Value,
        span: Span,
    ) -> Eval<()> {
        let name = self.new_name(&target.name)?;
        self.claim(&name);
        let defined = self.give_name(Argument::written(value, span), target, &name);
        defined.inspect_err(|_| self.builder.refuse(&name))
    }

    /// A result that nothing has read yet takes the name. Any other tensor is copied.
    fn give_name(&mut self, tensor: Argument<'t>, target: &'t Target<'t>, name: &str) -> Eval<()> {
        self.own(&tensor.value, tensor.span)?;
        let place = self.origin(Site::Span(target.name.span)).whole();
        let id =
            match id_of(&tensor.value).filter(|id| self.builder.rename_newest(*id, name, place)) {
                Some(id) => id,
                None => {
                    let mut pending = self.copy(tensor, std::slice::from_ref(target))?;
                    pending.call.node().id = name.to_owned();
                    self.builder.add_node(pending.call, Naming::Written).next().ok_or(Failed)?
                }
            };
        self.assert_type(id, target, name)
    }

    /// Holds a tensor to the type that is written after its name, if one is.
    pub(super) fn assert_type(
        &mut self,
        id: ValueId,
        target: &'t Target<'t>,
        shown: &str,
    ) -> Eval<()> {
        if let Some(ty) = &target.assertion {
            let assertion = self.asserted_type(ty)?;
            let place = self.origin(Site::Span(ty.span)).whole();
            self.builder.assert_type(id, shown, assertion, place);
        }
        Ok(())
    }

    pub(super) fn output(&mut self, output: &'t Output<'t>) -> Eval<()> {
        let (name, written) = (self.string(&output.name)?.0.into_owned(), output.value());
        self.spend_steps(STEPS_PER_DECLARATION, written.span)?;
        let (text, reach) = self.string(written)?;
        let value =
            self.variable(written).or_else(|| self.field_in(written.word(), written.link.get()));
        let value = value.unwrap_or_else(|| Ok(Value::Text((*text).into(), reach)))?;
        if !matches!(value, Value::Tensor(_) | Value::Text(..)) {
            return Err(self.expected("a tensor", &value, written.span));
        }
        self.own(&value, written.span)?;
        let value_name = self.graph_name(&value);
        if let Some(first) = self.outputs.get(&name) {
            return match self.builder.graph().json.outputs.get(&name) == Some(&value_name) {
                true => Ok(()),
                false => Err(self.fail(repeated(
                    Code::DuplicateName,
                    "exported",
                    &name,
                    output.name.span,
                    *first,
                ))),
            };
        }
        self.outputs.insert(name.clone(), output.name.span);
        let id = self.exported(value, written.span).ok().as_ref().and_then(id_of);
        let origin = self.origin(Site::Span(written.span));
        self.builder.output(name, value_name, id, origin);
        Ok(())
    }

    fn exported(&mut self, value: Value, span: Span) -> Eval<Value> {
        let defined = &self.program.main().defined;
        self.resolved(value, span, &|error, name| match error.kind() == Code::UnknownName
            && defined.has(name)
        {
            true => error.advise(format_args!(
                "a variable ends with its block; in `nodes`, write `out = {};`, and export `out`",
                clip(name)
            )),
            false => error,
        })
    }
}
