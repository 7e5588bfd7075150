//! The comparisons of axes and of whole shapes that shape rules are made of.

use std::fmt;

use super::call::{Axis, Call, Tensor};
use super::entry::Outcome;
use super::hints;
use crate::diagnostic::{Code, Diagnostic, list};
use crate::source::Part;
use crate::types::{Relation, Size, Verdict};

impl Call<'_> {
    fn pair_error(&self, code: Code, a: Tensor, b: Tensor, problem: &str) -> Diagnostic {
        let error = self.error(code, format_args!("{problem}: {a} but {b}"));
        self.site.with_definition(self.site.with_definition(error, a), b)
    }

    /// `what` names the two sizes, as in "inner sizes".
    pub(super) fn same_size(&self, a: Axis, b: Axis, what: &str) -> Outcome<Size> {
        self.unify(a.size, b.size, |code| {
            self.pair_error(code, a.tensor, b.tensor, &format!("{what} differ"))
                .advise(format_args!("{a} must equal {b}"))
        })
    }

    /// Requires the shape `expected` of the operand `role`, if it is given. `layout` explains it.
    pub(super) fn require_shape(
        &self,
        role: &str,
        expected: &[Size],
        layout: impl fmt::Display,
    ) -> Outcome<()> {
        let Some(tensor) = self.optional_operand(role) else {
            return Ok(());
        };
        let error = |code| {
            let expected = format!("{}{}", tensor.dtype(), list(expected));
            let message = format!("{tensor}, but the operand `{role}` must be {expected}");
            let error = self.operand_error(code, tensor, message);
            error.advise(format_args!("its shape is {layout}, and {}", self.input()))
        };
        if tensor.rank() != expected.len() {
            return Err(error(Code::RankMismatch));
        }
        for (index, size) in expected.iter().enumerate() {
            let axis = tensor.axis(index);
            self.require(Relation::Equal, axis.size, size, |code| {
                error(code).advise(format_args!("{axis} must be {size}"))
            })?;
        }
        Ok(())
    }

    /// Broadcasts the tensors' shapes against each other, leaving out the last `skipped` axes.
    pub(super) fn broadcast(&self, tensors: &[Tensor], skipped: usize) -> Outcome<Vec<Size>> {
        let rank = tensors.iter().map(|tensor| tensor.rank()).max();
        let rank = rank.unwrap_or_default();
        let mut shape = Vec::with_capacity(rank);
        for from_end in (skipped + 1..=rank).rev() {
            let reaching = tensors.iter().filter(|tensor| tensor.rank() >= from_end);
            let mut first: Option<Axis> = None;
            let mut size = Size::ONE;
            for axis in reaching.map(|tensor| tensor.axis_from_end(from_end)) {
                match first {
                    _ if axis.size.fixed() == Some(1) && first.is_some() => {}
                    Some(first) if size.fixed() != Some(1) => {
                        size = self.stretch(&size, first, axis)?
                    }
                    _ => (first, size) = (Some(axis), axis.size.clone()),
                }
            }
            shape.push(size);
        }
        Ok(shape)
    }

    fn stretch(&self, size: &Size, first: Axis, next: Axis) -> Outcome<Size> {
        let condition = || Relation::Broadcasts.condition(size, next.size);
        let verdict = self.demand(Relation::Broadcasts, size, next.size, condition);
        let mismatch = |code| {
            self.pair_error(code, first.tensor, next.tensor, "shapes do not broadcast")
                .advise(format_args!("{first} and {next} must be equal, or one of them 1"))
        };
        if let Some(code) = self.refusal(verdict)
            && let Some(advice) = hints::kept_dimensions(first.tensor, next.tensor)
        {
            return Err(mismatch(code).advise(advice));
        }
        self.accept(verdict, size, next.size, mismatch)?;
        Ok(match verdict {
            Verdict::Always => size.clone(),
            _ if size.fixed().is_some() => size.clone(),
            _ if next.size.fixed().is_some() => next.size.clone(),
            _ => size.larger(next.size),
        })
    }

    /// Requires that `tensor` stretches to `target`, which itself does not stretch.
    pub(super) fn broadcast_to(
        &self,
        tensor: Tensor,
        target: &[Size],
        part: Part<'static>,
    ) -> Outcome<()> {
        let error = |code| {
            let message = format!("{tensor}, which does not broadcast to {}", list(target));
            self.site.with_definition(self.site.error(code, part, message), tensor)
        };
        let Some(added) = target.len().checked_sub(tensor.rank()) else {
            return Err(
                error(Code::RankMismatch).advise("broadcasting can add axes, but not remove any")
            );
        };
        for (index, size) in target[added..].iter().enumerate() {
            let axis = tensor.axis(index);
            if axis.size.fixed() != Some(1) {
                self.require(Relation::StretchesTo, axis.size, size, |code| {
                    let or_one = if *size == Size::ONE { "" } else { " or 1" };
                    error(code).advise(format_args!(
                        "{axis} must be {size}{or_one}; the target never stretches"
                    ))
                })?;
            }
        }
        Ok(())
    }
}
