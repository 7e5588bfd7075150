//! What facts ask of a call. Sizes are taken at their maxima.

use crate::graph::{Call, Port};
use crate::model::DataType;
use crate::source::Part;

impl Call<'_> {
    pub(super) fn is(&self, operators: &[&str]) -> bool {
        operators.contains(&self.op.name)
    }

    /// Where the option's value is written, if `is_at_fault`.
    pub(super) fn option_if(&self, name: &str, is_at_fault: bool) -> Option<Part<'static>> {
        is_at_fault.then(|| self.key(name).map_or(Part::Whole, Part::Value))
    }

    /// Where the first operand that `is_at_fault` is written. It is given the operand's position.
    pub(super) fn operand_if(
        &self,
        is_at_fault: &dyn Fn(usize, Port) -> bool,
    ) -> Option<Part<'static>> {
        for (position, (_, operand)) in self.operands().enumerate() {
            if is_at_fault(position, operand) {
                return Some(operand.part);
            }
        }
        None
    }
}

impl Port<'_> {
    pub(super) fn size(self, axis: usize) -> i128 {
        self.ty.shape[axis].max_dimension().into()
    }

    /// Along the axis that has this letter in a layout such as "nchw".
    pub(super) fn size_in(self, layout: &str, letter: char) -> i128 {
        self.size(layout.find(letter).expect("a layout has each of its letters"))
    }

    pub(super) fn rank(self) -> usize {
        self.ty.rank()
    }

    pub(super) fn is_of(self, data_types: &[DataType]) -> bool {
        data_types.contains(&self.ty.data_type)
    }

    pub(super) fn elements(self) -> i128 {
        (0..self.rank()).fold(1, |count, axis| self.size(axis).saturating_mul(count))
    }

    pub(super) fn part_if(self, is_at_fault: bool) -> Option<Part<'static>> {
        is_at_fault.then_some(self.part)
    }
}
