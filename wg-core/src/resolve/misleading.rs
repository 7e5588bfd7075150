//! The warnings that names alone give away.

use std::collections::HashMap;

use super::VariableKind;
use super::pass::Pass;
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::source::Span;
use crate::syntax::tree::{Call, Expr, FunctionId, Link, Name, Pattern, Piece, Repetition};

fn misleading(message: String, span: Span) -> Diagnostic {
    Diagnostic::new(Code::Misleading, message).at(span)
}

impl<'t> Pass<'t> {
    pub(super) fn warn_of_unused_arguments(&mut self) {
        for variable in &self.names.variables {
            let name = variable.name.text;
            if variable.kind == VariableKind::Argument
                && !variable.is_read
                && !name.starts_with('_')
            {
                let message = format!("the argument {} is never used", Quoted(name));
                let warning = Diagnostic::new(Code::Unused, message).at(variable.name.span);
                let advice = format!("remove it, or if that is meant, call it `_{}`", clip(name));
                self.names.warnings.push(warning.advise(advice));
            }
        }
    }

    /// `[q, k, k]`. A graph value that is defined twice is an error instead.
    pub(super) fn warn_of_repeats(&mut self, pattern: &'t Pattern<'t>) {
        if pattern.targets.len() < 2 {
            return;
        }
        let mut places: HashMap<&str, usize> = HashMap::new();
        for (place, target) in pattern.targets.iter().enumerate() {
            let name = &target.name;
            if matches!(name.link.get(), Link::Binds(_) | Link::Assigns(_))
                && let Some(first) = places.insert(&name.text, place)
            {
                let shown = Quoted(&name.text);
                let message = format!("this pattern has {shown} twice, and keeps only the last");
                let warning = misleading(message, name.span)
                    .related(pattern.targets[first].name.span, "the item that is lost is");
                let advice = "give each item a name of its own, or `_` to one that is not needed";
                self.names.warnings.push(warning.advise(advice));
            }
        }
    }

    /// `for i in [0..3]`.
    pub(super) fn warn_of_listed_range(&mut self, Repetition { pattern, source, .. }: &Repetition) {
        if let Expr::List(items, span) = source
            && let [range @ Expr::Range(_)] = &items[..]
            && range.spread().is_none()
            && !pattern.is_bracketed
        {
            let range = Quoted(self.program.text(span.file).at(range.span()));
            let message = format!("this loop runs once: the list's only item is all of {range}");
            let advice = format!("to count, write {range} without the brackets");
            self.names.warnings.push(misleading(message, *span).advise(advice));
        }
    }

    pub(super) fn warn_of_two_functions(
        &mut self,
        call: &Call,
        one: FunctionId,
        other: FunctionId,
    ) {
        let [one, other] = [one, other].map(|id| self.names.functions.get(id).name.span);
        let name = Quoted(&call.name.text);
        let message = format!("two files have a function {name}, and the order of `use` picks one");
        let warning = misleading(message, call.name.span)
            .related(one, "the one that is called is")
            .related(other, "the other is");
        self.names.warnings.push(warning.advise("`use` the file that is meant in this one"));
    }

    /// `"{name}.bias"`, where nothing is in sight to fill it in with.
    pub(super) fn warn_of_unfilled(&mut self, string: &Name) {
        let pieces = string.template.iter().flat_map(|template| template.iter().flatten());
        let mut holes = pieces.filter_map(|piece| match piece {
            Piece::Hole(hole) => hole.first_word(),
            Piece::Text(_) => None,
        });
        let Some(word) = holes.next() else { return };
        let message = "these braces stay as they are, since no variable or parameter is in scope";
        let how = match self.context.sight.function {
            Some(_) => format!("pass {} as an argument", Quoted(&word.text)),
            None => format!("define {} with `let`, or in `params`", Quoted(&word.text)),
        };
        let advice = format!("{how}; for the braces themselves, write `\\u{{7b}}` and `\\u{{7d}}`");
        self.names.warnings.push(misleading(message.to_owned(), string.span).advise(advice));
    }
}
