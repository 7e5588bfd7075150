//! What a shape rule can demand of sizes. Each method serves static and dynamic sizes alike: it
//! refuses what one node can tell is wrong, and leaves a condition for the whole graph.

use super::call::Call;
use super::entry::Outcome;
use crate::diagnostic::{Code, Diagnostic};
use crate::types::{Cause, Condition, Need, Relation, Size, Verdict};

impl Call<'_> {
    /// The size that `a` and `b` share. `mismatch` makes the error, given its code.
    pub(super) fn unify(
        &self,
        a: &Size,
        b: &Size,
        mismatch: impl FnOnce(Code) -> Diagnostic,
    ) -> Outcome<Size> {
        self.require(Relation::Equal, a, b, mismatch)?;
        Ok(if b.fixed().is_some() { b } else { a }.clone())
    }

    /// Requires `a <= b`.
    pub(super) fn require_at_most(
        &self,
        a: &Size,
        b: &Size,
        error: impl FnOnce() -> Diagnostic,
    ) -> Outcome<()> {
        self.require(Relation::AtMost, a, b, |_| error())
    }

    pub(super) fn require_multiple(
        &self,
        size: &Size,
        divisor: &Size,
        error: impl FnOnce() -> Diagnostic,
    ) -> Outcome<()> {
        self.require(Relation::MultipleOf, size, divisor, |_| error())
    }

    /// Requires two shapes to have the same number of elements.
    pub(super) fn require_same_count(
        &self,
        a: &[Size],
        b: &[Size],
        mismatch: impl FnOnce(Code) -> Diagnostic,
    ) -> Outcome<()> {
        if Size::have_same_factors(a, b) {
            return Ok(());
        }
        let (count, other) = (Size::product(a), Size::product(b));
        let verdict = self.demand(Relation::Equal, &count, &other, || {
            // Once they are multiplied out, it is hard to see what the two have in common.
            let (mut a, mut b) = (a.to_vec(), b.to_vec());
            a.retain(|size| b.iter().position(|s| s == size).map(|at| b.swap_remove(at)).is_none());
            Condition::equal(&Size::product(&a), &Size::product(&b))
        });
        self.accept(verdict, &count, &other, mismatch)
    }

    /// Requires `sizes` to be all of one of the `choices`. An error is about the first choice that
    /// is not out of the question, or else the last.
    pub(super) fn require_either(
        &self,
        sizes: &[Size],
        choices: [&[Size]; 2],
        mismatch: impl Fn(Code) -> Diagnostic,
    ) -> Outcome<()> {
        let is_open = choices[0].iter().zip(sizes).all(|(a, b)| a.compare(b) != Verdict::Never);
        let mut is_waived = false;
        for (a, b) in choices[usize::from(!is_open)].iter().zip(sizes) {
            let verdict = self.symbols.borrow_mut().judge_equality(a, b);
            self.accept(verdict, a, b, &mismatch)?;
            is_waived |= verdict == Verdict::OnlyIfFixed;
        }
        let all_equal = |choice: &[Size]| {
            Condition::All(choice.iter().zip(sizes).map(|(a, b)| Condition::equal(a, b)).collect())
        };
        self.need(Condition::Any(choices.map(all_equal).into()), is_waived);
        Ok(())
    }

    /// Notes that the result has an axis of this size, which the node would drop if it were 1.
    pub(super) fn keep_axis(&self, size: &Size) {
        if size.fixed().is_none() {
            self.symbols.borrow_mut().needs.keep_axis(size, self.op.name, self.site.origin.whole());
        }
    }

    pub(super) fn require(
        &self,
        relation: Relation,
        a: &Size,
        b: &Size,
        mismatch: impl FnOnce(Code) -> Diagnostic,
    ) -> Outcome<()> {
        self.accept(self.demand(relation, a, b, || relation.condition(a, b)), a, b, mismatch)
    }

    /// Gives the verdict on a demand. Unless that refuses it, the graph needs `condition`.
    pub(super) fn demand(
        &self,
        relation: Relation,
        a: &Size,
        b: &Size,
        condition: impl FnOnce() -> Condition,
    ) -> Verdict {
        match (a, b) {
            (Size::Fixed(a), Size::Fixed(b)) if relation.holds(*a, *b) => return Verdict::Always,
            (Size::Fixed(_), Size::Fixed(_)) => return Verdict::Never,
            _ if a == b => return Verdict::Always,
            _ => {}
        }
        let (verdict, is_news) = self.symbols.borrow_mut().judge(relation, a, b);
        if is_news && self.refusal(verdict).is_none() {
            self.need(condition(), verdict == Verdict::OnlyIfFixed);
        }
        verdict
    }

    pub(super) fn refusal(&self, verdict: Verdict) -> Option<Code> {
        match verdict {
            Verdict::Never => Some(Code::ShapeMismatch),
            Verdict::OnlyIfFixed if !self.allows_fixed_sizes => Some(Code::FixedDynamicSize),
            _ => None,
        }
    }

    pub(super) fn accept(
        &self,
        verdict: Verdict,
        a: &Size,
        b: &Size,
        mismatch: impl FnOnce(Code) -> Diagnostic,
    ) -> Outcome<()> {
        match self.refusal(verdict) {
            None => Ok(()),
            Some(code @ Code::FixedDynamicSize) => Err(mismatch(code)
                .note(format_args!("{a} equals {b} only if a dynamic size, or a product of them, takes one fixed value"))
                .advise("use the same `dyn` on both sides, or make the size static; `allow(fixed_dynamic_size)` accepts it as it is")),
            Some(code) => Err(mismatch(code)),
        }
    }

    fn need(&self, condition: Condition, is_waived: bool) {
        let cause = if is_waived { Cause::Waived } else { Cause::Rule }(self.op.name);
        let place = Some(self.site.origin.whole());
        self.symbols.borrow_mut().needs.add(Need { condition, cause, place });
    }
}
