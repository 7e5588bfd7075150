//! Runs the items of a body: variables, conditions and loops.

use super::origins::{FrameKind, Variable};
use super::value::Value;
use super::{Eval, Evaluator, Failed, Flow, invalid};
use crate::diagnostic::{Code, Diagnostic, Quoted, count};
use crate::source::Span;
use crate::syntax::Rule;
use crate::syntax::tree::{
    Assignment, Body, Conditional, Expr, Item, ItemKind, Link, Name, Pattern, Repetition, Section,
    Target,
};
use crate::syntax::walk::{Syntax, Walk};

impl<'t> Evaluator<'t> {
    /// `out` receives the values that the body gives. One that may be missing is `Value::Failed`.
    pub(super) fn block(&mut self, body: &'t Body<'t>, out: &mut Vec<Value>) {
        self.items(&body.items, body.span, out);
    }

    fn items(&mut self, items: &'t [Item<'t>], span: Span, out: &mut Vec<Value>) {
        if self.descend(span).is_ok() {
            let opened = self.scope.open();
            for item in items {
                self.item(item, out);
                if self.flow != Flow::Running {
                    break;
                }
            }
            self.scope.close(opened);
            self.ascend();
        }
        if self.flow != Flow::Running {
            out.push(Value::Failed);
        }
    }

    /// The caller ends the variables.
    pub(super) fn function_body(&mut self, body: &'t Body<'t>) -> Eval<Value> {
        let Some((last, others)) = body.items.split_last() else {
            return Ok(Value::Nothing);
        };
        let mut values = Vec::new();
        for item in others {
            self.item(item, &mut values);
            if self.flow != Flow::Running {
                return Err(Failed);
            }
            if values.drain(..).any(|value| !matches!(value, Value::Nothing | Value::Failed)) {
                let error = invalid("this gives a value, but the function goes on", item.span);
                return Err(self.fail(
                    error.advise(
                        "a function gives only its last expression; put the rest in `else`",
                    ),
                ));
            }
        }
        match &last.kind {
            ItemKind::Effect(expr) => self.effect(expr, last.span, true).map(|()| Value::Nothing),
            _ => {
                self.item(last, &mut values);
                self.only_value(values, last.span)
            }
        }
    }

    pub(super) fn item(&mut self, item: &'t Item<'t>, out: &mut Vec<Value>) {
        // Each failure has been reported, and has left its names so that their uses stay quiet.
        let _: Eval<()> = match &item.kind {
            ItemKind::If(conditional) => return self.conditional(conditional, out),
            ItemKind::For(repetition) => return self.repetition(repetition, out),
            ItemKind::Value(expr) => return self.splice(expr, out),
            ItemKind::Broken => return self.broken(item.span, out),
            ItemKind::Input(declaration) => self.declare(declaration, Section::Inputs),
            ItemKind::Constant(declaration) => self.declare(declaration, Section::Consts),
            ItemKind::Output(output) => {
                self.output(output).inspect_err(|_| self.unresolved.has_skipped = true)
            }
            ItemKind::Effect(expr) => {
                let is_last = self.scope.function().is_some() && self.is_last(item.span);
                self.effect(expr, item.span, is_last).inspect_err(|_| out.push(Value::Failed))
            }
            ItemKind::Const(_) | ItemKind::Let(_) | ItemKind::Assignment(_) => {
                let outer = std::mem::take(&mut self.namer.target);
                let outcome = self.statement(&item.kind);
                self.namer.target = outer;
                outcome
            }
            ItemKind::Test(test) => self.add_test(test),
            ItemKind::Entry(entry) => self.give(entry),
            ItemKind::Section(..)
            | ItemKind::Settings(_)
            | ItemKind::Import(_)
            | ItemKind::Function(_) => Ok(()),
        };
        if !self.rules.explains_errors && self.report().has_errors() {
            self.flow = Flow::Halted;
        }
    }

    fn statement(&mut self, statement: &'t ItemKind<'t>) -> Eval<()> {
        match statement {
            ItemKind::Const(declaration) => {
                self.namer.target = (*declaration.name.text).into();
                let value = self
                    .refuse_quotes(&declaration.name)
                    .and_then(|()| self.local_constant(declaration));
                self.scope.bind(&declaration.name, value.unwrap_or(Value::Failed));
            }
            ItemKind::Let(assignment) => {
                for (target, value) in
                    assignment.pattern.targets.iter().zip(self.matched(assignment))
                {
                    let value = self.refuse_quotes(&target.name).map_or(Value::Failed, |()| value);
                    self.scope.bind(&target.name, value);
                }
            }
            ItemKind::Assignment(assignment) => return self.assign(assignment),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn refuse_quotes(&mut self, name: &Name) -> Eval<()> {
        if !name.is_quoted {
            return Ok(());
        }
        let error =
            Diagnostic::new(Code::InvalidName, "a variable's name has no quotes").at(name.span);
        self.unresolved.has_skipped = true;
        Err(self.fail(
            error.advise(
                "a string names a graph value: `\"name\" = ...;` defines one, without `let`",
            ),
        ))
    }

    fn assign(&mut self, assignment: &'t Assignment<'t>) -> Eval<()> {
        let targets = &assignment.pattern.targets;
        let is_variable = |target: &Target| matches!(target.name.link.get(), Link::Assigns(_));
        if !targets.iter().any(is_variable) {
            return self.define(assignment);
        }
        let mut outcome = Ok(());
        for (target, value) in targets.iter().zip(self.matched(assignment)) {
            match is_variable(target) || target.name.text == "_" {
                true => self.scope.assign(&target.name, value),
                false => {
                    outcome = self.define_as(target, value, assignment.value.span()).and(outcome)
                }
            }
        }
        outcome
    }

    /// One value for each name of the pattern.
    fn matched(&mut self, Assignment { pattern, value }: &'t Assignment<'t>) -> Vec<Value> {
        self.namer.target = (*pattern.targets[0].name.text).into();
        let whole = match value {
            Expr::Call(call) => self.call_for_value(call, Some(pattern)),
            _ if pattern.is_bracketed => self.eval(value),
            _ => self.appended(&pattern.targets[0].name, value).unwrap_or_else(|| self.eval(value)),
        };
        let values = whole.and_then(|whole| self.typed_parts(whole, pattern, value.span()));
        values.unwrap_or_else(|_| vec![Value::Failed; pattern.targets.len()])
    }

    fn typed_parts(
        &mut self,
        whole: Value,
        pattern: &'t Pattern<'t>,
        span: Span,
    ) -> Eval<Vec<Value>> {
        let parts = self.destructured(whole, pattern, span)?.into_iter().zip(&pattern.targets);
        let typed = parts.map(|(value, target)| match (&target.assertion, value) {
            (_, Value::Nothing) => Err(self.expected("a value", &Value::Nothing, span)),
            (None, value) => Ok(value),
            (Some(_), value) if self.is_counting => Ok(value),
            (Some(ty), value) => match self.resolved(value, span, &|error, _| error)? {
                ref value @ Value::Tensor(ref tensor) => {
                    self.own(value, span)?;
                    self.assert_type(tensor.id, target, &target.name.text)?;
                    Ok(self.tensor(tensor.id))
                }
                unchecked @ Value::Text(..) => Ok(unchecked),
                other => {
                    let message = format!(
                        "{} is asserted to be a tensor, but is {}",
                        Quoted(&target.name.text),
                        other.described()
                    );
                    Err(self.fail(Diagnostic::new(Code::TypeAssertion, message).at(ty.span)))
                }
            },
        });
        typed.collect()
    }

    /// `span` is where `whole` comes from.
    pub(super) fn destructured(
        &mut self,
        whole: Value,
        pattern: &Pattern,
        span: Span,
    ) -> Eval<Vec<Value>> {
        let wanted = pattern.targets.len();
        match whole {
            _ if !pattern.is_bracketed => Ok(vec![whole]),
            Value::List(list) if list.items.len() == wanted => Ok(list.items.clone()),
            Value::List(ref list) => {
                let (has, names) = (count(list.items.len(), "item"), count(wanted, "name"));
                let error = invalid(
                    format!("this list has {has}, but there is a pattern of {names} for it"),
                    span,
                );
                Err(self.fail(error.note(format_args!("it is {whole}"))))
            }
            other => {
                Err(self.expected(&format!("a list of {}", count(wanted, "item")), &other, span))
            }
        }
    }

    /// An expression and a `;`, which is right only if it gives nothing.
    fn effect(&mut self, expr: &'t Expr<'t>, item: Span, is_last: bool) -> Eval<()> {
        if let Value::Nothing = self.eval(expr)? {
            return Ok(());
        }
        let semicolon = Span { start: item.end - 1, ..item };
        Err(self.fail(match is_last && self.source(semicolon) == ";" {
            true => Diagnostic::new(Code::Syntax, "this `;` throws away the last expression")
                .at(semicolon)
                .advise("remove it, so that the function gives that value"),
            false => Diagnostic::new(Code::Syntax, "this value has no name")
                .at(expr.span())
                .advise(match self.scope.function() {
                    Some(_) => "write `let y = ...;`",
                    None => "a node looks like `y = relu(x);` or `[a, b] = split(x, splits=2);`",
                }),
        }))
    }

    fn is_last(&self, item: Span) -> bool {
        let mut after = self.program.text(item.file).lex(item.end);
        after.find(|token| token.rule != Rule::comment).is_some_and(|token| token.text == "}")
    }

    pub(super) fn conditional(&mut self, conditional: &'t Conditional<'t>, out: &mut Vec<Value>) {
        match self.branch(conditional) {
            Ok(body) => body.into_iter().for_each(|body| self.block(body, out)),
            Err(Failed) => {
                let bodies = conditional.branches.iter().map(|(_, body)| body);
                bodies.chain(&conditional.otherwise).for_each(|body| self.skip(body, out));
            }
        }
    }

    pub(super) fn repetition(&mut self, repetition: &'t Repetition<'t>, out: &mut Vec<Value>) {
        if self.rounds(repetition, out).is_err() {
            self.skip(&repetition.body, out);
        }
    }

    fn rounds(
        &mut self,
        Repetition { pattern, source, body, .. }: &'t Repetition<'t>,
        out: &mut Vec<Value>,
    ) -> Eval<()> {
        let (sequence, span) = (self.sequence(source)?, source.span());
        pattern.targets.iter().try_for_each(|target| self.refuse_quotes(&target.name))?;
        let (rounds, mut pace) = (sequence.len(), self.pace(source));
        for round in 0..rounds {
            self.forecast(&mut pace, rounds - round, span)?;
            self.spend_steps(2, span)?;
            let parts = self.typed_parts(sequence.item(round), pattern, span)?;
            let named =
                pattern.targets.iter().zip(parts).filter(|(target, _)| target.name.text != "_");
            let mut variables = Vec::with_capacity(pattern.targets.len());
            variables.extend(named.map(|(target, value)| Variable { name: &target.name, value }));
            let opened = self.scope.open();
            variables
                .iter()
                .for_each(|variable| self.scope.bind(variable.name, variable.value.clone()));
            let outcome = self.in_frame(FrameKind::Round(round), variables, |this| {
                this.block(body, out);
                if this.flow == Flow::Running { Ok(()) } else { Err(Failed) }
            });
            self.scope.close(opened);
            outcome?;
        }
        Ok(())
    }

    /// After an error, a body does not run. What it would have changed is then unknown.
    fn skip(&mut self, body: &'t Body<'t>, out: &mut Vec<Value>) {
        self.unresolved.has_skipped |= self.scope.function().is_none();
        out.push(Value::Failed);
        let mut walk = Walk::of(&body.items);
        while let Some(syntax) = walk.next().filter(|_| self.flow == Flow::Running) {
            if let Syntax::Item(Item { kind: ItemKind::Assignment(assignment), .. }) = syntax {
                assignment
                    .pattern
                    .targets
                    .iter()
                    .for_each(|target| self.scope.assign(&target.name, Value::Failed));
            }
            walk.enter(syntax);
        }
    }

    /// An item that did not parse may have made or changed some variables.
    fn broken(&mut self, span: Span, out: &mut Vec<Value>) {
        out.push(Value::Failed);
        self.unresolved.has_skipped |= self.source(span).contains('{');
        for &variable in self.names.spoiled_by(span) {
            self.scope.spoil(variable);
        }
    }
}
