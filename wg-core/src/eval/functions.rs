//! Finds what a call means, and runs the text's own functions.

use std::cell::OnceCell;
use std::rc::Rc;

use super::memory::Memory;
use super::nodes::Called;
use super::origins::{Frame, FrameKind, Variable};
use super::value::Value;
use super::{Eval, Evaluator, Failed, Flow};
use crate::diagnostic::limits::MAX_CALLS;
use crate::diagnostic::{Code, Diagnostic, Quoted, clip, count, nearest};
use crate::library;
use crate::resolve::BUILT_IN;
use crate::source::{FileId, Span};
use crate::syntax::habits::{foreign_function, foreign_method};
use crate::syntax::tree::{Call, Function, FunctionId, Link, Name, Target};

/// After this many errors in one outermost call or loop, the rest of it would only repeat them.
const MAX_REPEATED_ERRORS: usize = 64;

impl<'t> Evaluator<'t> {
    /// `results` take what it gives, and `names` is how many results they want, if they say.
    pub(super) fn call(
        &mut self,
        call: &'t Call<'t>,
        results: &'t [Target<'t>],
        names: Option<usize>,
    ) -> Eval<Called> {
        let held = self.held_function(call)?;
        let (name, function) = match &held {
            Some(held) => (&*held.name, held.id),
            None => (&*call.name.text, self.function_named(&call.name)?),
        };
        if let Some(function) = function {
            return self.call_function(function, call).map(Called::Value);
        }
        match self.special(name, call, names) {
            Some(value) => value.map(Called::Value),
            None => self.operator(name, call, results, names),
        }
    }

    /// `None` if the name is left to an operator or a built-in function.
    pub(super) fn function_named(&mut self, written: &Name) -> Eval<Option<FunctionId>> {
        let (functions, name) = (&self.names.functions, &*written.text);
        let both = match written.link.get() {
            Link::Calls(function) => return Ok(Some(function)),
            Link::CallsEither(both) => self.names.clashes[both as usize],
            _ => return self.refuse_path(written).map(|()| None),
        };
        let [first, second] = both.map(|id| functions.get(id).name.span);
        let message = format!("two used files have a function {}", Quoted(name));
        let error = Diagnostic::new(Code::DuplicateName, message).at(written.span);
        let error = error.related(first, "one is").related(second, "the other is");
        Err(self.fail(match [first, second].iter().any(|span| span.file == FileId::LIBRARY) {
            true => error.note("`std::nn` has one; call that through `nn::`, and do not list it"),
            false => error,
        }))
    }

    /// For a name that no function has. Nothing else has a name such as `nn::linaer`.
    fn refuse_path(&mut self, written: &Name) -> Eval<()> {
        let span = written.span;
        if written.is_quoted || !self.program.file(span.file).defined.is_path(&written.text) {
            return Ok(());
        }
        let (functions, own) = (&self.names.functions, self.program.unit_of(span.file));
        if let Some((namespace, name)) = written.word().path()
            && let Some(unit) = functions.namespace(own, namespace.text)
            && !self.is_excused(name.text, span)
        {
            self.add(functions.lacked(unit, name.text).at(span));
        }
        Err(Failed)
    }

    /// Those that could be called at `span`.
    pub(super) fn function_names(&self, span: Span) -> Vec<&'t str> {
        let functions = &self.names.functions;
        let in_sight = functions.in_sight(self.program.unit_of(span.file));
        in_sight.into_iter().map(|id| &*functions.get(id).name.text).collect()
    }

    /// For a name that is no function's and no operator's. An unknown operator is for the builder
    /// to report, unless a function is the likelier intent.
    pub(super) fn refuse_misspelt_function(&mut self, call: &Call) -> Eval<()> {
        let (name, span) = (&*call.name.text, call.name.span);
        if !self.rules.has_functions || BUILT_IN.contains(&name) {
            return Ok(());
        }
        if self.program.lacks_a_file || self.is_excused(name, span) {
            return Err(Failed);
        }
        if !self.is_checked() || self.builder.report.allows(Code::UnknownOp) {
            return Ok(());
        }
        let mut functions = self.function_names(span);
        functions.extend(BUILT_IN);
        let message = format!("unknown function or operator {}", Quoted(name));
        let error = Diagnostic::new(Code::UnknownOp, message).at(span);
        if super::recipes::NAMES.contains(&name) {
            let note = "it gives a value only in a test's `inputs`, `consts` or `outputs`";
            return Err(self.fail(error.note(note)));
        }
        let first = call.positional.first().map(|first| self.source(first.span()));
        let advice = match call.name.word().field() {
            Some((receiver, method)) => foreign_method(receiver.text, method.text, first),
            None => foreign_function(name, first),
        };
        let meant = self.builder.report.speller.nearest(name, functions);
        match (meant.filter(|_| library::find(name).is_none()), advice) {
            (None, None) => Ok(()),
            (None, Some(advice)) => Err(self.fail(error.advise(advice))),
            (meant, _) => Err(self.fail(error.suggest(meant))),
        }
    }

    fn call_function(&mut self, id: FunctionId, call: &'t Call<'t>) -> Eval<Value> {
        let function = self.names.functions.get(id);
        let given = self.match_arguments(function, call)?;
        self.refuse_recursion(function, call)?;
        self.spend_steps(4 + function.parameters.len(), call.span)?;
        if function.name.span.file != FileId::LIBRARY || self.is_counting {
            return self.run_call(id, call, given);
        }
        let Some(key) = Memory::key(id, &given) else { return self.run_call(id, call, given) };
        if let Some(value) = self.memory.recall(key, id, &given) {
            return Ok(value.clone());
        }
        self.spend_values(4 + given.len(), call.span)?;
        let value = self.run_call(id, call, given.clone()).inspect_err(|_| {
            // The rest of a layer would only say it again, in other words.
            if self.flow == Flow::Running && self.scope.is_in_library() {
                self.flow = Flow::Returning;
            }
        })?;
        self.memory.keep(key, id, given, value.clone());
        Ok(value)
    }

    fn run_call(&mut self, id: FunctionId, call: &Call, given: Vec<Option<Value>>) -> Eval<Value> {
        let function = self.names.functions.get(id);
        let mut values = Vec::with_capacity(given.len());
        for ((name, _), value) in function.parameters.iter().zip(&given) {
            if let Some(value) = value {
                values.push(Variable { name, value: value.clone() });
            }
        }
        let target = std::mem::take(&mut self.namer.target);
        let shown = if self.scope.function().is_none() {
            target.chars().take(200).collect()
        } else {
            String::new()
        };
        let kind = FrameKind::Call { function, span: call.span, target: shown };
        let value = self.in_frame(kind, values, |this| {
            this.called[id.index()] = true;
            this.run_function(function, given)
        });
        self.namer.target = target;
        value
    }

    /// Runs `work` as one more call or round. It fails at once if too many before it have.
    pub(super) fn in_frame<T>(
        &mut self,
        kind: FrameKind<'t>,
        values: Vec<Variable<'t>>,
        work: impl FnOnce(&mut Self) -> Eval<T>,
    ) -> Eval<T> {
        if self.job.trace.is_some_and(|trace| trace.borrow().should_stop()) {
            return Err(self.halt(Diagnostic::new(Code::Limit, "the text has changed")));
        }
        let errors = self.report().error_count();
        if self.frame.is_none() && !matches!(kind, FrameKind::Round(1..)) {
            self.errors_before = errors;
        } else if errors - self.errors_before > MAX_REPEATED_ERRORS {
            return Err(Failed);
        }
        let parent = self.frame.take();
        self.frame =
            Some(Rc::new(Frame { parent: parent.clone(), kind, values, prefix: OnceCell::new() }));
        let outcome = work(self);
        self.frame = parent;
        outcome
    }

    fn run_function(
        &mut self,
        function: &'t Function<'t>,
        given: Vec<Option<Value>>,
    ) -> Eval<Value> {
        let caller = self.scope.enter(Some(function));
        for ((name, default), value) in function.parameters.iter().zip(given) {
            let value = value.or_else(|| self.eval(default.as_ref()?).ok());
            self.scope.bind(name, value.unwrap_or(Value::Failed));
        }
        let value = self.function_body(&function.body);
        self.scope.leave(caller);
        if self.flow == Flow::Returning {
            self.flow = Flow::Running;
        }
        value
    }

    /// For each of the function's arguments, its value, or `None` for its default.
    fn match_arguments(
        &mut self,
        function: &'t Function<'t>,
        call: &'t Call<'t>,
    ) -> Eval<Vec<Option<Value>>> {
        let exprs = call.positional.iter().chain(call.named.iter().map(|(_, value)| value));
        let values = Vec::from_iter(exprs.map(|expr| match self.eval(expr)? {
            Value::Nothing => Err(self.expected("a value", &Value::Nothing, expr.span())),
            value => Ok(value),
        }));
        let positions = positions(function, call).map_err(|error| {
            let (name, span) = (&function.name.text, function.name.span);
            match library::find(name).filter(|_| span.file == FileId::LIBRARY) {
                Some(entry) => error.note(format_args!("it is `nn::{}`", entry.signature())),
                None => error.related(span, format!("{} is defined", Quoted(&signature(function)))),
            }
        });
        let mut given = vec![None; function.parameters.len()];
        for (position, value) in self.ok(positions)?.into_iter().zip(values) {
            // What is counted need not be known.
            given[position] =
                Some(if self.is_counting { value.unwrap_or(Value::Failed) } else { value? });
        }
        Ok(given)
    }

    fn refuse_recursion(&mut self, function: &Function, call: &Call) -> Eval<()> {
        // The library calls no function of the text, and none of its own comes back.
        if self.scope.is_in_library() {
            return Ok(());
        }
        let frames = self.frame.iter().flat_map(|frame| frame.chain());
        let (mut depth, mut is_running) = (0, false);
        for frame in frames {
            if let FrameKind::Call { function: caller, .. } = frame.kind {
                depth += 1;
                is_running |= caller.name.span == function.name.span;
            }
        }
        if is_running {
            let message = format!("{} calls itself", Quoted(&function.name.text));
            let error = Diagnostic::new(Code::InvalidCall, message).at(call.span);
            return Err(self
                .fail(error.advise("a function cannot, even through another; use a `for` loop")));
        }
        if depth == MAX_CALLS {
            let message = format!("calls may go at most {MAX_CALLS} deep");
            return Err(self.halt(Diagnostic::new(Code::Limit, message).at(call.span)));
        }
        Ok(())
    }
}

fn signature(function: &Function) -> String {
    let arguments = function.parameters.iter().map(|(name, default)| match default {
        Some(_) => format!("{} = ..", name.text),
        None => name.text.to_string(),
    });
    format!("{}({})", clip(&function.name.text), Vec::from_iter(arguments).join(", "))
}

/// Which of the function's arguments each of the call's is.
fn positions(function: &Function, call: &Call) -> Result<Vec<usize>, Diagnostic> {
    let wrong = |message: String, span| Diagnostic::new(Code::InvalidCall, message).at(span);
    let (name, parameters) = (Quoted(&function.name.text), &function.parameters);
    if let Some(excess) = call.positional.get(parameters.len()) {
        let (takes, given) = (count(parameters.len(), "argument"), call.positional.len());
        return Err(wrong(
            format!("{name} takes {takes}, but this call has {given}"),
            excess.span(),
        ));
    }
    let mut positions = Vec::from_iter(0..call.positional.len());
    let mut is_given =
        Vec::from_iter((0..parameters.len()).map(|position| position < call.positional.len()));
    for (key, _) in &call.named {
        let Some(position) = parameters.iter().position(|(name, _)| name.text == key.text) else {
            let meant = nearest(&key.text, parameters.iter().map(|(name, _)| &*name.text));
            return Err(wrong(format!("{name} has no argument {}", Quoted(&key.text)), key.span)
                .suggest(meant));
        };
        if std::mem::replace(&mut is_given[position], true) {
            return Err(wrong(format!("{name} is given {} twice", Quoted(&key.text)), key.span));
        }
        positions.push(position);
    }
    match parameters
        .iter()
        .zip(is_given)
        .find(|((_, default), is_given)| !is_given && default.is_none())
    {
        Some(((missing, _), _)) => {
            Err(wrong(format!("{name} needs the argument {}", Quoted(&missing.text)), call.span))
        }
        None => Ok(positions),
    }
}
