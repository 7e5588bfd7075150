//! Part of a tensor, as in `x[.., -1]`.

use super::arithmetic::NOT_YET_KNOWN;
use super::nodes::Argument;
use super::value::Value;
use super::{Eval, Evaluator, invalid};
use crate::diagnostic::{Diagnostic, Quoted, count};
use crate::model::{DataType, Number};
use crate::source::Span;
use crate::syntax::tree::{Expr, Range};
use crate::types::{Size, TensorType};

/// What is taken of one axis.
struct Cut {
    start: i128,
    length: Size,
    then: Then,
}

#[derive(PartialEq)]
enum Then {
    Keep,
    /// Its length is 1.
    Drop,
    /// No `slice` can start at a size that is dynamic, so `gather` takes the last element.
    TakeLast,
}

impl<'t> Evaluator<'t> {
    /// `span` has the tensor and its indices.
    pub(super) fn part_of(
        &mut self,
        tensor: Argument<'t>,
        indices: &'t [Expr<'t>],
        span: Span,
    ) -> Eval<Value> {
        let ty = self.type_of(&tensor.value, tensor.span)?;
        if let Some(excess) = indices.get(ty.rank()) {
            let (shown, given) = (Quoted(self.source(tensor.span)), indices.len());
            let given = if given == 1 { "an index".to_owned() } else { format!("{given} indices") };
            let message = format!("{shown} is {ty}, of rank {}, but here has {given}", ty.rank());
            return Err(self.fail(invalid(message, excess.span())));
        }
        let mut cuts = Vec::new();
        for (axis, size) in ty.shape.iter().enumerate() {
            cuts.push(match indices.get(axis) {
                None => Cut { start: 0, length: size.clone(), then: Then::Keep },
                Some(Expr::Range(range)) => {
                    self.range_cut(range, indices[axis].span(), &ty, axis)?
                }
                Some(index) => self.index_cut(index, &ty, axis)?,
            });
        }

        let mut part = tensor;
        if cuts.iter().zip(&*ty.shape).any(|(cut, size)| cut.start > 0 || cut.length != *size) {
            let starts = cuts.iter().map(|cut| Value::integer(cut.start)).collect();
            let sizes = cuts.iter().map(|cut| cut.length.clone().into()).collect();
            let (starts, sizes) = (self.new_list(starts, span)?, self.new_list(sizes, span)?);
            part =
                self.implied("slice", vec![part], &[("starts", starts), ("sizes", sizes)], span)?;
        }
        for axis in (0..cuts.len()).rev().filter(|axis| cuts[*axis].then == Then::TakeLast) {
            let last = self.shared_scalar(Number::Integer(-1), DataType::Int32, span)?;
            let (operands, axis) = (vec![part, Argument::written(last, span)], axis as i128);
            part = self.implied("gather", operands, &[("axis", Value::integer(axis))], span)?;
        }
        if cuts.iter().any(|cut| cut.then == Then::Drop) {
            let kept = cuts.into_iter().filter(|cut| cut.then == Then::Keep);
            let shape = self.new_list(kept.map(|cut| cut.length.into()).collect(), span)?;
            part = self.implied("reshape", vec![part], &[("newShape", shape)], span)?;
        }
        Ok(part.value)
    }

    fn index_cut(&mut self, index: &'t Expr<'t>, ty: &TensorType, axis: usize) -> Eval<Cut> {
        let (size, span) = (&ty.shape[axis], index.span());
        let position = self.position(index, size)?;
        let from_end = (&position - size).fixed();
        match (position.fixed(), from_end) {
            (Some(start @ 0..), _) if start < size.bounds().most => {
                Ok(Cut { start, length: Size::ONE, then: Then::Drop })
            }
            (None, Some(back @ ..0)) if position.bounds().most >= 0 => {
                Ok(Cut { start: 0, length: size + (back + 1), then: Then::TakeLast })
            }
            (None, None) => {
                let error = invalid("an index cannot be a dynamic size", span).note(NOT_YET_KNOWN);
                Err(self.fail(error.advise("count from the end, as in `x[-1]`, or use `gather`")))
            }
            _ => Err(self.fail(self.outside(span, ty, axis))),
        }
    }

    fn range_cut(
        &mut self,
        range: &'t Range<'t>,
        span: Span,
        ty: &TensorType,
        axis: usize,
    ) -> Eval<Cut> {
        let size = &ty.shape[axis];
        let start = range.start.as_ref().map(|start| self.position(start, size)).transpose()?;
        let end = match range.end.as_ref().map(|end| self.position(end, size)).transpose()? {
            Some(last) if range.sign.text == "..=" => &last + 1,
            end => end.unwrap_or_else(|| size.clone()),
        };
        let Some(start) = start.map_or(Some(0), |start| start.fixed()) else {
            let error = invalid("this range starts at a dynamic size", span).note(NOT_YET_KNOWN);
            return Err(self.fail(error.advise(
                "on a dynamic axis, only an index or an end can count from the end; or use `gather`",
            )));
        };
        let length = &end + start.saturating_neg();
        if start < 0 || end.bounds().most < 0 || (size - &end).bounds().most < 0 {
            return Err(self.fail(self.outside(span, ty, axis)));
        }
        if length.bounds().most < 1 {
            let message = format!("the range {} is empty", Quoted(self.source(span)));
            let note = format!("it is from {start} to {end} here, and no tensor can be empty");
            return Err(self.fail(invalid(message, span).note(note)));
        }
        Ok(Cut { start, length, then: Then::Keep })
    }

    /// Counted from the start of an axis of this size.
    fn position(&mut self, expr: &'t Expr<'t>, size: &Size) -> Eval<Size> {
        let value = self.eval(expr)?;
        match &*self.as_size(&value, expr.span()) {
            Value::Number(Number::Integer(back @ ..0), _) => Ok(size + *back),
            Value::Number(Number::Integer(position), _) => Ok(Size::Fixed(*position)),
            Value::Size(position) => Ok(position.clone()),
            Value::Tensor(_) | Value::List(_) => {
                let error =
                    invalid(format!("an index cannot be {}", value.described()), expr.span());
                Err(self.fail(error.advise("write `gather(x, indices, axis = 0)`")))
            }
            other => Err(self.expected("an integer or a range", other, expr.span())),
        }
    }

    fn outside(&self, index: Span, ty: &TensorType, axis: usize) -> Diagnostic {
        let (written, size) = (Quoted(self.source(index)), &ty.shape[axis]);
        let error = invalid(format!("the index {written} is outside axis {axis} of {ty}"), index);
        let has = match size.fixed() {
            Some(size) => count(size as usize, "element"),
            None => format!("at most {} elements", size.bounds().most),
        };
        error.note(format_args!("it has {has}; the first is `0`, and the last `-1`"))
    }
}
