//! Statements to nodes, one for each call.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use super::source_map::{Origin, Origins};
use super::values::{self, Words, is_dyn};
use super::{Lowered, types};
use crate::diagnostic::{Code, Diagnostic, Quoted, Report, clip};
use crate::front::draft::Draft;
use crate::model::{Node, OPERAND_KEYS};
use crate::syntax::tree::{Call, Expr, File, Statement};

pub(super) fn lower<'t>(
    file: &'t File<'t>,
    text: &str,
    draft: &mut Draft,
    report: &mut Report,
) -> Origins<'t> {
    draft.graph.nodes.reserve(file.statements.len());
    let mut lowering = Lowering {
        file,
        text,
        draft,
        origins: Vec::with_capacity(file.statements.len()),
        fresh_names: None,
    };
    for statement in &file.statements {
        if report.take(lowering.statement(statement)).is_none() {
            let names = statement.targets.iter().map(|t| t.name.text.to_string());
            lowering.draft.hints.failed_names.extend(names);
        }
    }
    Origins::new(file, lowering.origins)
}

struct Lowering<'t, 'd> {
    file: &'t File<'t>,
    text: &'d str,
    draft: &'d mut Draft,
    origins: Vec<Origin<'t>>,
    fresh_names: Option<FreshNames<'t>>,
}

impl<'t> Lowering<'t, '_> {
    fn statement(&mut self, statement: &'t Statement<'t>) -> Lowered<()> {
        let mut assertions = Vec::new();
        for target in &statement.targets {
            if let Some(ty) = &target.assertion {
                assertions.push((target.name.text.to_string(), types::assertion(ty)?));
            }
        }
        let names = statement.targets.iter().map(|target| &*target.name.text);
        let id = names.clone().next().unwrap_or_default();
        let mut node = match &statement.value {
            Expr::Call(call) if !is_dyn(call) => self.call(call, id)?,
            Expr::Name(name) if values::keyword(name).is_none() => {
                unnamed("identity", vec![name.text.to_string()], Map::new())
            }
            literal => return Err(self.literal_statement(literal)),
        };
        node.id = id.to_owned();
        if statement.is_bracketed {
            node.outputs = Some(names.map(str::to_owned).collect());
        }
        self.push(node, &statement.value, Some(statement));
        self.draft.hints.assertions.extend(assertions);
        Ok(())
    }

    fn push(&mut self, node: Node, expr: &'t Expr, statement: Option<&'t Statement>) -> usize {
        self.origins.push(Origin { expr, statement });
        self.draft.graph.nodes.push(node);
        self.origins.len() - 1
    }

    /// `target` is the name that the whole statement defines.
    fn call(&mut self, call: &'t Call, target: &'t str) -> Lowered<Node> {
        let mut inputs = Vec::with_capacity(call.positional.len());
        for (position, argument) in call.positional.iter().enumerate() {
            let operands = match argument {
                // In `reshape(x, [])` the list is an argument that would vanish.
                Expr::List(items, _) if position == 0 || !items.is_empty() => items,
                _ => std::slice::from_ref(argument),
            };
            for operand in operands {
                match self.operand(operand, target)? {
                    Some(name) => inputs.push(name),
                    None => return Err(self.literal_operand(call, argument, operand)),
                }
            }
        }
        let options = values::object(&call.named, |key, expr| self.option(key, expr, target))?;
        Ok(unnamed(&call.name.text, inputs, options))
    }

    fn option(&mut self, key: &str, expr: &'t Expr, target: &'t str) -> Lowered<Value> {
        if OPERAND_KEYS.contains(&key)
            && let Some(name) = self.operand(expr, target)?
        {
            return Ok(Value::String(name));
        }
        match key {
            "label" | "metadata" => values::value(expr, Words::Text),
            _ => values::value(expr, Words::Numbers),
        }
    }

    /// The name of the value that `expr` stands for, or `None` for a literal.
    fn operand(&mut self, expr: &'t Expr, target: &'t str) -> Lowered<Option<String>> {
        match expr {
            Expr::Name(name) if values::keyword(name).is_none() => Ok(Some(name.text.to_string())),
            Expr::Call(call) if !is_dyn(call) => {
                let mut node = self.call(call, target)?;
                let names = self.fresh_names.get_or_insert_with(|| FreshNames::avoiding(self.file));
                let name = names.next(target);
                node.id.clone_from(&name);
                let index = self.push(node, expr, None);
                self.draft.hints.nested_nodes.insert(index);
                Ok(Some(name))
            }
            _ => Ok(None),
        }
    }

    fn literal_statement(&self, literal: &Expr) -> Diagnostic {
        let message = "a node is a call or another value's name, not a literal";
        let error = Diagnostic::new(Code::LiteralOperand, message).at(literal.span());
        error.advise(self.constant_advice(literal))
    }

    fn literal_operand(&self, call: &Call, argument: &Expr, literal: &Expr) -> Diagnostic {
        let error = |expr: &Expr| {
            let (op, found) = (clip(&call.name.text), Quoted(&self.text[expr.span().range()]));
            let message = format!("{op}: {found} is not an operand");
            Diagnostic::new(Code::LiteralOperand, message).at(expr.span())
        };
        if let Expr::Name(word) = literal {
            return error(literal).advise(format_args!(
                "name the option that it is for, or write \"{}\" for a value with that name",
                word.text
            ));
        }
        if matches!(literal, Expr::List(..)) && argument.span() != literal.span() {
            return error(literal).advise("a list of operands cannot hold another list");
        }
        let from_here = call.positional.iter();
        let literals = from_here.filter(|other| other.span().start >= argument.span().start);
        let named: Option<Vec<_>> = (literals.enumerate())
            .map(|(nth, literal)| {
                let key = crate::ops::find(&call.name.text)?.named_argument(nth)?;
                Some(format!("{key}={}", &self.text[literal.span().range()]))
            })
            .collect();
        match named {
            Some(named) => error(argument).advise(format_args!(
                "arguments that are not tensors are named: write {}",
                Quoted(&named.join(", "))
            )),
            None => error(argument).advise(self.constant_advice(argument)),
        }
    }

    fn constant_advice(&self, literal: &Expr) -> String {
        let written = &self.text[literal.span().range()];
        let declaration = match literal {
            Expr::Number(_) => format!("k: f32[] @scalar({written});"),
            Expr::List(items, _) => format!("k: f32[{}] @values({written});", items.len()),
            _ => return "options are written `key=value`".to_owned(),
        };
        format!("declare it in `consts`, as in {}", Quoted(&declaration))
    }
}

fn unnamed(op: &str, inputs: Vec<String>, options: Map<String, Value>) -> Node {
    Node { id: String::new(), op: op.to_owned(), inputs, options, outputs: None }
}

/// Names nested calls after their statement, `y__1`, `y__2`, so edits elsewhere do not rename them.
struct FreshNames<'t> {
    /// Uses count too, or a misspelt name could be captured.
    written: HashSet<&'t str>,
    counters: HashMap<&'t str, usize>,
}

impl<'t> FreshNames<'t> {
    fn avoiding(file: &'t File) -> Self {
        let declared = file.inputs.iter().chain(&file.consts).map(|d| &d.name);
        let exported = file.outputs.iter().flat_map(|o| [&o.name, o.value()]);
        let mut written: HashSet<&str> = declared.chain(exported).map(|n| &*n.text).collect();
        let mut pending = Vec::new();
        for statement in &file.statements {
            written.extend(statement.targets.iter().map(|target| &*target.name.text));
            pending.push(&statement.value);
        }
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Name(name) => written.extend([&*name.text]),
                Expr::List(items, _) => pending.extend(items),
                Expr::Call(call) => {
                    pending.extend(&call.positional);
                    pending.extend(call.named.iter().map(|(_, value)| value));
                }
                Expr::Number(_) | Expr::Object(..) => {}
            }
        }
        let counters = HashMap::new();
        Self { written, counters }
    }

    fn next(&mut self, target: &'t str) -> String {
        // A very long name is not copied into each of its calls.
        let stem = match target.char_indices().nth(200) {
            Some((end, _)) => &target[..end],
            None => target,
        };
        let counter = self.counters.entry(stem).or_default();
        loop {
            *counter += 1;
            let name = format!("{stem}__{counter}");
            if !self.written.contains(name.as_str()) {
                return name;
            }
        }
    }
}
