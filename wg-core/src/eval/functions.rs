//! Finds what a call means, and runs the text's own functions.

use std::cell::OnceCell;
use std::rc::Rc;

use super::nodes::Called;
use super::origins::{Frame, FrameKind};
use super::program::Callee;
use super::scope::Variable;
use super::value::Value;
use super::{Eval, Evaluator, Failed, Flow, builtins};
use crate::diagnostic::limits::MAX_CALLS;
use crate::diagnostic::{Code, Diagnostic, Quoted, clip, count, nearest};
use crate::ops;
use crate::syntax::spelling::is_built_in;
use crate::syntax::tree::{Call, Expr, File, Function, ItemKind, Target};
use crate::syntax::walk::{Syntax, Walk};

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
        if let Some(function) = self.function_named(call)? {
            return self.call_function(function, call).map(Called::Value);
        }
        match self.special(call) {
            Some(value) => value.map(Called::Value),
            None => self.operator(call, results, names),
        }
    }

    /// `None` if the name is left to an operator or a built-in function.
    pub(super) fn function_named(&mut self, call: &Call) -> Eval<Option<&'t Function<'t>>> {
        if self.program.is_flat {
            return Ok(None);
        }
        let (name, file, running) = (&*call.name.text, self.scope.file(), self.scope.function());
        match self.program.callee(file, name, running.map(|function| function.name.span)) {
            Callee::One(function) => Ok(Some(function)),
            Callee::Both(first, second) => Err(self.fail(
                Diagnostic::new(
                    Code::DuplicateName,
                    format!("two used files have a function {}", Quoted(name)),
                )
                .at(call.name.span)
                .related(first.name.span, "one is")
                .related(second.name.span, "the other is"),
            )),
            Callee::None if is_predefined(name) => Ok(None),
            Callee::None => match self.program.distant_callee(file, name) {
                None => self.refuse_misspelt_function(call).map(|()| None),
                found => Ok(found),
            },
        }
    }

    /// An unknown operator is for the builder to report, unless a function is the likelier intent.
    fn refuse_misspelt_function(&mut self, call: &Call) -> Eval<()> {
        let (name, span) = (&*call.name.text, call.name.span);
        if self.program.lacks_a_file || self.is_excused(name, span) {
            return Err(Failed);
        }
        if !self.is_checked() || self.builder.report.allows(Code::UnknownOp) {
            return Ok(());
        }
        let functions = self.program.function_names(span.file).chain(builtins::SPECIAL);
        let message = format!("unknown function or operator {}", Quoted(name));
        let error = Diagnostic::new(Code::UnknownOp, message).at(span);
        match (self.builder.report.speller.nearest(name, functions), foreign_function(name)) {
            (None, None) => Ok(()),
            (None, Some(advice)) => Err(self.fail(error.advise(advice))),
            (meant, _) => Err(self.fail(error.suggest(meant))),
        }
    }

    fn call_function(&mut self, function: &'t Function<'t>, call: &'t Call<'t>) -> Eval<Value> {
        let given = self.match_arguments(function, call)?;
        self.refuse_recursion(function, call)?;
        self.spend_steps(4 + function.parameters.len(), call.span)?;
        let names = function.parameters.iter().map(|(name, _)| name);
        let values = names
            .zip(&given)
            .filter_map(|(name, value)| Some(Variable { name, value: value.clone()? }));
        let target = std::mem::take(&mut self.namer.target);
        let shown = if self.scope.function().is_none() {
            target.chars().take(200).collect()
        } else {
            String::new()
        };
        let kind = FrameKind::Call { function, span: call.span, target: shown };
        let value =
            self.in_frame(kind, values.collect(), |this| this.run_function(function, given));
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
        self.called.insert(function.name.span);
        let caller = self.scope.enter(function);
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
            error
                .related(function.name.span, format!("{} is defined", Quoted(&signature(function))))
        });
        let mut given = vec![None; function.parameters.len()];
        for (position, value) in self.ok(positions)?.into_iter().zip(values) {
            given[position] = Some(value?);
        }
        Ok(given)
    }

    fn refuse_recursion(&mut self, function: &Function, call: &Call) -> Eval<()> {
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

    /// Nothing is known of their arguments, so only names that are defined nowhere are certain to
    /// be wrong.
    pub(super) fn check_uncalled_functions(&mut self) {
        for file in self.program.files() {
            for item in &file.items {
                if let ItemKind::Function(function) = &item.kind
                    && !self.called.contains(&function.name.span)
                {
                    let caller = self.scope.enter(function);
                    function
                        .parameters
                        .iter()
                        .for_each(|(name, _)| self.scope.bind(name, Value::Failed));
                    self.check_names(Walk::of(std::slice::from_ref(item)), file);
                    self.scope.leave(caller);
                }
            }
        }
    }

    fn check_names(&mut self, mut walk: Walk<'t>, file: &File) {
        while let Some(syntax) = walk.next() {
            match syntax {
                Syntax::Expr(Expr::Name(name)) if !name.is_quoted => {
                    let word = &*name.text;
                    if !is_built_in(word) && !file.defined.may_have_stem(word) {
                        self.unknown(word, name.span, |error| error);
                    }
                }
                Syntax::Expr(Expr::Call(call)) => {
                    let is_function = !matches!(self.function_named(call), Ok(None));
                    if !is_function && !is_predefined(&call.name.text) {
                        let error = Diagnostic::new(
                            Code::UnknownOp,
                            format!("unknown operator {}", Quoted(&call.name.text)),
                        );
                        let meant = self
                            .builder
                            .report
                            .speller
                            .nearest(&call.name.text, ops::all().map(|op| op.name));
                        self.add(error.at(call.name.span).suggest(meant));
                    }
                    // A word that means nothing is a string in an option, and as a size's name.
                    let options = call.named.iter().map(|(_, value)| value);
                    let operands =
                        call.positional.iter().skip(usize::from(call.name.text == "dyn"));
                    walk.add(
                        operands.chain(options.filter(|value| is_function || !may_be_text(value))),
                    );
                }
                _ => walk.enter(syntax),
            }
        }
    }
}

fn is_predefined(name: &str) -> bool {
    ops::find(name).is_some() || builtins::SPECIAL.contains(&name)
}

/// What to write for a function or a method that Rust or Python has.
fn foreign_function(name: &str) -> Option<String> {
    let (receiver, function) = name.rsplit_once('.').unwrap_or(("", name));
    let receiver = clip(receiver);
    Some(match (receiver.is_empty(), function) {
        (true, "range") => "a list of integers is written `0..n`".to_owned(),
        (true, "print" | "dbg") => {
            "to see a value, write `assert(false, \"{x.shape}\")`".to_owned()
        }
        (false, "len") => format!("write `len({receiver})`"),
        (false, "shape" | "size" | "dim" | "dims") => {
            format!("its sizes are the list `{receiver}.shape`")
        }
        _ => return None,
    })
}

fn may_be_text(option: &Expr) -> bool {
    match option {
        Expr::Name(name) => !name.is_quoted,
        Expr::List(items, _) => items.iter().all(may_be_text),
        Expr::Chain(first, rest) => {
            may_be_text(first)
                && rest.iter().all(|(sign, part)| sign.text == "-" && may_be_text(part))
        }
        Expr::Object(..) => true,
        _ => false,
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
