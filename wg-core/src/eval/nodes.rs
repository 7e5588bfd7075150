//! Turns a call of an operator, or a sign between tensors, into a node.

use serde_json::{Map, Value as Json};

use super::builtins::OF_NUMBERS;
use super::origins::{NodeSite, Site};
use super::value::{Tensor, Value};
use super::{Eval, Evaluator, Failed, invalid, words};
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::graph::unknown_operand::with_meant_option;
use crate::graph::{CheckedCall, Naming, Use, ValueId};
use crate::model::Node;
use crate::ops::{self, Label, Op};
use crate::source::{Part, Span};
use crate::syntax::tree::{Call, Expr, Pattern, Sign, Target};

/// A value on its way into a call.
pub(super) struct Argument<'t> {
    pub value: Value,
    pub span: Span,
    shown: Shown<'t>,
}

/// How messages refer to an argument.
enum Shown<'t> {
    /// By the graph value's own name.
    Own,
    Written,
    Call(&'t str),
    /// As an item of the list that is written: `parts[2]`.
    Item(String),
}

impl Argument<'_> {
    pub(super) fn written(value: Value, span: Span) -> Self {
        Self { value, span, shown: Shown::Written }
    }

    fn is_operand(&self) -> bool {
        matches!(self.value, Value::Tensor(_) | Value::Text(..) | Value::Failed)
    }
}

pub(super) enum Called {
    Value(Value),
    /// A node that is yet to be named and added.
    Node(Box<Pending>),
}

pub(super) struct Pending {
    pub call: CheckedCall,
    op: Option<&'static Op>,
    span: Span,
}

impl<'t> Evaluator<'t> {
    pub(super) fn argument(&mut self, expr: &'t Expr<'t>) -> Eval<Argument<'t>> {
        Ok(Argument { value: self.eval(expr)?, span: expr.span(), shown: shown(expr) })
    }

    /// A call whose results get no names from the text. `pattern` binds them to variables.
    pub(super) fn call_for_value(
        &mut self,
        call: &'t Call<'t>,
        pattern: Option<&'t Pattern<'t>>,
    ) -> Eval<Value> {
        let listed =
            pattern.filter(|pattern| pattern.is_bracketed).map(|pattern| pattern.targets.len());
        let names = listed.or((!self.rules.has_lists_of_results).then_some(1));
        let called = self.call(call, pattern.map_or(&[], |pattern| &pattern.targets), names)?;
        self.value_of(called, listed)
    }

    /// A call that stands for one operand, so an operator must give one result.
    fn call_for_operand(&mut self, call: &'t Call<'t>) -> Eval<Value> {
        self.descend(call.span)?;
        let called = self.call(call, &[], Some(1));
        self.ascend();
        self.value_of(called?, None)
    }

    fn value_of(&mut self, called: Called, listed: Option<usize>) -> Eval<Value> {
        match called {
            Called::Value(value) => Ok(value),
            Called::Node(pending) => self.add_unnamed(*pending, listed),
        }
    }

    fn add_unnamed(
        &mut self,
        Pending { mut call, op, span }: Pending,
        listed: Option<usize>,
    ) -> Eval<Value> {
        let gives_list =
            op.map_or(listed.is_some(), Op::gives_list) && self.rules.has_lists_of_results;
        let count = match listed.unwrap_or(call.types.len()) {
            _ if !gives_list => 1,
            0 => return Err(self.hidden_type(span)),
            count => count,
        };
        if op.is_some()
            && !gives_list
            && listed.is_some_and(|listed| listed > 1)
            && self.is_checked()
        {
            return Err(Failed);
        }
        let node = call.node();
        node.id = self.generated_name();
        if gives_list {
            self.spend_steps(count * 16, span)?;
            let others = (1..count).map(|_| self.generated_name());
            node.outputs = Some([node.id.clone()].into_iter().chain(others).collect());
        }
        let mut results = self.builder.add_node(call, Naming::Generated);
        match gives_list {
            // A function may be meant, and that gives a value of any kind.
            _ if self.is_refused(op) && self.rules.has_functions => Err(Failed),
            true => self.new_list(results.map(|id| self.tensor(id)).collect(), span),
            false => results.next().map(|id| self.tensor(id)).ok_or(Failed),
        }
    }

    /// Whether the call's name is the mistake, which the builder reports.
    pub(super) fn is_refused(&self, op: Option<&Op>) -> bool {
        op.is_none() && self.is_checked() && !self.builder.report.allows(Code::UnknownOp)
    }

    /// `name` is the call's own, or that of the operator that its variable holds.
    pub(super) fn operator(
        &mut self,
        name: &str,
        call: &'t Call<'t>,
        results: &'t [Target<'t>],
        names: Option<usize>,
    ) -> Eval<Called> {
        let (op, mut operands) = (ops::find(name), Vec::with_capacity(call.positional.len()));
        if op.is_none() {
            self.refuse_misspelt_function(call)?;
        }
        let is_refused = self.is_refused(op);
        // A function may be meant, and that takes values of any kind.
        let takes_any = is_refused && self.rules.has_functions;
        for (position, expr) in call.positional.iter().enumerate() {
            match expr {
                _ if takes_any => {
                    let value = self.eval(expr).unwrap_or(Value::Failed);
                    if !matches!(value, Value::Text(..)) {
                        operands.push(Argument { value, span: expr.span(), shown: shown(expr) });
                    }
                }
                // In `reshape(x, [])` the list is an argument that would vanish.
                Expr::List(items, _)
                    if (position == 0 || !items.is_empty())
                        && !items.iter().any(Expr::is_spliced) =>
                {
                    for item in items {
                        operands.push(self.operand(item, op, operands.len()));
                    }
                }
                _ => match self.operand(expr, op, operands.len()) {
                    Argument { value: Value::List(list), span, .. }
                        if position == 0 || !list.items.is_empty() =>
                    {
                        self.spend_values(list.items.len(), span)?;
                        self.warn_of_spread(op, expr, &list.items);
                        let (items, written) =
                            (list.items.iter().cloned().enumerate(), clip(self.source(span)));
                        operands.extend(items.map(|(index, value)| Argument {
                            value,
                            span,
                            shown: Shown::Item(format!("{written}[{index}]")),
                        }));
                    }
                    operand => operands.push(operand),
                },
            }
        }
        if let Some(value) = self.fold(name, call, &operands) {
            return value.map(Called::Value);
        }
        if self.is_counting {
            let is_tensor = |operand: &Argument| matches!(operand.value, Value::Tensor(_));
            let may_fold = OF_NUMBERS.contains(&name) && !operands.iter().any(is_tensor);
            return self.counted(op.filter(|_| !may_fold), call.span).map(Called::Value);
        }
        if is_refused {
            operands.retain(Argument::is_operand);
        }
        let site = NodeSite {
            whole: call.span,
            op: call.name.span,
            operands: Vec::new(),
            options: &call.named,
            results,
        };
        let refuse = |this: &Self, literal: &Argument| this.literal_operand(call, literal);
        self.node(name, op, operands, site, names, &refuse)
            .map(|pending| Called::Node(pending.into()))
    }

    /// Stands for a node, if one is certain, while they are only counted.
    fn counted(&mut self, op: Option<&Op>, span: Span) -> Eval<Value> {
        let op = op.ok_or(Failed)?;
        self.spend_node(span)?;
        if op.gives_list() { Err(Failed) } else { Ok(Value::some_tensor()) }
    }

    /// `gemm(x, pair)`, where the list fills two operands and nothing in the call shows it.
    fn warn_of_spread(&mut self, op: Option<&Op>, list: &Expr, items: &[Value]) {
        let Some(op) = op.filter(|op| !op.is_variadic() && !matches!(list, Expr::List(..))) else {
            return;
        };
        if items.len() > 1
            && items.iter().any(|item| matches!(item, Value::Tensor(_) | Value::Text(..)))
        {
            let (written, count) = (clip(self.source(list.span())), items.len());
            let message =
                format!("`{written}` is a list, so it gives `{}` {count} operands", op.name);
            let advice =
                format!("pick one, as in `{written}[0]`; to pass them all, write `[..{written}]`");
            self.warn_once(
                Diagnostic::new(Code::Misleading, message).at(list.span()).advise(advice),
            );
        }
    }

    /// One that fails is an argument too, so that the rest of the call is still checked.
    pub(super) fn operand(
        &mut self,
        expr: &'t Expr<'t>,
        op: Option<&Op>,
        position: usize,
    ) -> Argument<'t> {
        let span = expr.span();
        let value = match expr {
            Expr::Name(name) if !name.is_quoted => {
                let word = &*name.text;
                let number = words::non_finite(word)
                    .filter(|_| self.rules.has_value_words)
                    .map(|n| Ok(n.into()));
                self.defined_word(name).or(number).unwrap_or_else(|| {
                    self.unknown_word(word, span, |error| {
                        with_meant_option(error, word, op, Part::Operand(position))
                    })
                })
            }
            Expr::Call(call) if op.is_some_and(|op| !op.is_variadic()) => {
                self.call_for_operand(call)
            }
            _ => self.eval(expr),
        };
        Argument { value: value.unwrap_or(Value::Failed), span, shown: shown(expr) }
    }

    /// `a + b` or `-a`, with a tensor among the operands.
    pub(super) fn signed_node(
        &mut self,
        sign: Sign,
        operands: Vec<Argument<'t>>,
        span: Span,
    ) -> Eval<Value> {
        let op = ops::with_sign(sign.text, operands.len());
        let Some(op) = op.filter(|_| matches!(sign.text, "+" | "-" | "*" | "/")) else {
            return Err(self.refuse_sign(sign, op, &operands, span));
        };
        if self.is_counting {
            return self.counted(Some(op), span);
        }
        let mut operands = operands;
        if let ("+", [left, right]) = (sign.text, &operands[..])
            && let (Value::Text(..), Value::Text(..)) = (&left.value, &right.value)
        {
            let [left, right] = [left, right].map(|side| as_hole(self.source(side.span)));
            let joined = format!("\"{left}{right}\"");
            let hint = |error: Diagnostic, _: &str| {
                let error = error.note("`+` adds the graph values that strings name");
                error.advise(format_args!("to join strings, write {}", Quoted(&joined)))
            };
            for operand in &mut operands {
                operand.value = self.resolved(operand.value.clone(), operand.span, &hint)?;
                operand.shown = Shown::Own;
            }
        }
        let site = NodeSite {
            whole: span,
            op: sign.span,
            operands: Vec::new(),
            options: &[],
            results: &[],
        };
        let refuse = |_: &Self, other: &Argument| {
            let error = invalid(
                format!("`{}` cannot take a tensor and {}", sign.text, other.value.described()),
                other.span,
            );
            if other.value.is_dynamic() {
                error.note(super::arithmetic::NOT_YET_KNOWN)
            } else {
                error
            }
        };
        let pending = self.node(op.name, Some(op), operands, site, None, &refuse)?;
        self.add_unnamed(pending, None)
    }

    fn refuse_sign(
        &mut self,
        sign: Sign,
        op: Option<&Op>,
        operands: &[Argument],
        span: Span,
    ) -> Failed {
        if let Some(text) = operands.iter().find(|operand| matches!(operand.value, Value::Text(..)))
        {
            return self.fail(invalid(
                format!("`{}` cannot take {}", sign.text, text.value.described()),
                span,
            ));
        }
        let written = Vec::from_iter(operands.iter().map(|operand| self.source(operand.span)));
        let error = invalid(
            format!("`{}` is for values that are known at build time, not for tensors", sign.text),
            sign.span,
        );
        self.fail(match op {
            Some(op) => error.advise(format_args!("write {}", Quoted(&format!("{}({})", op.name, written.join(", "))))),
            None => error.advise("WebNN has no remainder; of floats it is `a - floor(a / b) * b`, and of integers `a - a / b * b`"),
        })
    }

    /// `y = x;`
    pub(super) fn copy(
        &mut self,
        operand: Argument<'t>,
        results: &'t [Target<'t>],
    ) -> Eval<Pending> {
        let span = operand.span;
        let site = NodeSite { whole: span, op: span, operands: Vec::new(), options: &[], results };
        let refuse = |this: &Self, literal: &Argument| {
            let message =
                format!("a graph value is a tensor, but this is {}", literal.value.described());
            Diagnostic::new(Code::LiteralOperand, message)
                .at(span)
                .advise(this.constant_advice(literal, "or start the statement with `let`"))
        };
        self.node(
            "identity",
            ops::find("identity"),
            vec![operand],
            site,
            Some(results.len()),
            &refuse,
        )
    }

    /// `refuse` words the error for an operand that cannot be made a tensor.
    fn node(
        &mut self,
        name: &str,
        op: Option<&'static Op>,
        mut operands: Vec<Argument<'t>>,
        site: NodeSite<'t>,
        names: Option<usize>,
        refuse: &dyn Fn(&Self, &Argument) -> Diagnostic,
    ) -> Eval<Pending> {
        if self.is_counting {
            return Err(Failed);
        }
        for (position, operand) in operands.iter_mut().enumerate() {
            self.own(&operand.value, operand.span)?;
            self.resolve(operand, &|error, name| {
                with_meant_option(error, name, op, Part::Operand(position))
            });
        }
        if let Some(op) = op.filter(|_| self.rules.has_scalars) {
            self.scalars(op, &mut operands)?;
        }
        if let Some(literal) = operands.iter().find(|operand| !operand.is_operand()) {
            let error = refuse(self, literal);
            return Err(self.fail(error));
        }
        let (mut options, mut named) = (Map::new(), Vec::new());
        self.options(
            op,
            site.options,
            operands.first().map(|first| &first.value),
            &mut options,
            &mut named,
        )?;
        self.checked((name, op), &operands, (options, &named), site, names)
    }

    /// A node that the text does not spell out, as for an index.
    pub(super) fn implied(
        &mut self,
        name: &str,
        operands: Vec<Argument<'t>>,
        options: &[(&str, Value)],
        span: Span,
    ) -> Eval<Argument<'t>> {
        let site =
            NodeSite { whole: span, op: span, operands: Vec::new(), options: &[], results: &[] };
        let options = (self.implied_options(options, span)?, &[][..]);
        let pending = self.checked((name, ops::find(name)), &operands, options, site, None)?;
        Ok(Argument::written(self.add_unnamed(pending, None)?, span))
    }

    /// `named` are the options that are operands.
    fn checked(
        &mut self,
        (name, op): (&str, Option<&'static Op>),
        operands: &[Argument<'t>],
        (options, named): (Map<String, Json>, &[(&'static str, Argument<'t>)]),
        mut site: NodeSite<'t>,
        names: Option<usize>,
    ) -> Eval<Pending> {
        let span = site.whole;
        let inputs = Vec::from_iter(operands.iter().map(|operand| self.graph_name(&operand.value)));
        self.spend_own_node(span)?;
        self.spend_bytes(inputs.iter().map(String::len).sum(), span)?;

        site.operands = operands.iter().map(|operand| operand.span).collect();
        let origin = self.origin(Site::Node(site));
        let mut uses = Vec::with_capacity(operands.len() + named.len());
        for (position, operand) in operands.iter().enumerate() {
            uses.push(self.use_of(operand, Part::Operand(position)));
        }
        for (key, operand) in named {
            uses.push(self.use_of(operand, Part::Value(key)));
        }
        let node = Node { id: String::new(), op: name.to_owned(), inputs, options, outputs: None };
        Ok(Pending { call: self.builder.check_call(node, op, &uses, names, origin), op, span })
    }

    /// Looks up the graph value that a string names.
    pub(super) fn resolve(
        &mut self,
        operand: &mut Argument,
        hint: &dyn Fn(Diagnostic, &str) -> Diagnostic,
    ) {
        if let Value::Text(..) | Value::Function(_) = operand.value {
            let text = std::mem::replace(&mut operand.value, Value::Failed);
            operand.value = self.resolved(text, operand.span, hint).unwrap_or(Value::Failed);
            operand.shown = Shown::Own;
        }
    }

    /// What `GraphJson` calls an operand.
    pub(super) fn graph_name(&self, operand: &Value) -> String {
        match operand {
            Value::Tensor(tensor) => self.builder.graph()[tensor.id].name.to_string(),
            Value::Text(name, _) => name.to_string(),
            _ => String::new(),
        }
    }

    fn use_of<'a>(&self, operand: &'a Argument<'t>, part: Part<'static>) -> Use<'a> {
        let value = id_of(&operand.value);
        let label = match &operand.shown {
            Shown::Own => None,
            Shown::Call(name) => Some(Label::Call(name)),
            Shown::Item(item) => Some(Label::Name(item)),
            Shown::Written => {
                let written = self.source(operand.span);
                value
                    .filter(|id| *self.builder.graph()[*id].name != *written)
                    .map(|_| Label::Name(written))
            }
        };
        Use { value, part, label }
    }
}

/// How a string with holes has what is written here.
fn as_hole(written: &str) -> String {
    match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) => inside.to_owned(),
        None => format!("{{{written}}}"),
    }
}

fn shown<'t>(expr: &'t Expr<'t>) -> Shown<'t> {
    match expr {
        Expr::Call(call) => Shown::Call(&call.name.text),
        _ => Shown::Written,
    }
}

pub(super) fn id_of(value: &Value) -> Option<ValueId> {
    match value {
        Value::Tensor(Tensor { id, .. }) => Some(*id),
        _ => None,
    }
}
