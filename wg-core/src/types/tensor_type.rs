//! The types that the checker infers.

use std::fmt;
use std::sync::Arc;

use crate::diagnostic::limits::{MAX_SIZE, check_rank};
use crate::diagnostic::{Code, Diagnostic, list};
use crate::model::DataType;
use crate::model::{ConstDecl, OperandDesc};
use crate::types::Size;

/// A data type and a shape. It displays as `f32[1, 10]` or `f32[n + 1, 2 * m]`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TensorType {
    pub(crate) data_type: DataType,
    pub(crate) shape: Arc<[Size]>,
}

impl TensorType {
    pub(crate) fn new(data_type: DataType, shape: impl IntoIterator<Item = Size>) -> Self {
        let shape = shape.into_iter().collect();
        Self { data_type, shape }
    }

    pub(crate) fn of_input(input: &OperandDesc) -> Self {
        Self::new(input.data_type, input.shape.iter().map(Size::from))
    }

    pub(crate) fn of_const(constant: &ConstDecl) -> Self {
        Self::new(constant.data_type, constant.shape.iter().map(|&size| size.into()))
    }

    pub(crate) fn with_data_type(&self, data_type: DataType) -> Self {
        let shape = self.shape.clone();
        Self { data_type, shape }
    }

    /// The type of each element.
    pub fn data_type(&self) -> DataType {
        self.data_type
    }

    /// The number of axes; 0 for a scalar.
    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    /// The size of each axis, or `None` if any is dynamic.
    pub fn static_shape(&self) -> Option<Vec<u32>> {
        let is_static = self.shape.iter().all(|size| matches!(size, Size::Fixed(_)));
        is_static.then(|| self.max_shape())
    }

    /// The largest size that each axis can have.
    pub fn max_shape(&self) -> Vec<u32> {
        self.shape.iter().map(Size::max_dimension).collect()
    }

    /// Refuses a shape that WebNN has no tensor for, with the axis at fault if it is one axis.
    pub(crate) fn validate(
        &self,
        subject: &dyn fmt::Display,
    ) -> Result<(), Box<(Option<usize>, Diagnostic)>> {
        check_rank(self.shape.len()).map_err(|error| (None, error))?;
        let invalid = |why: String| {
            Diagnostic::new(Code::InvalidShape, format!("{subject} {self}, but {why}"))
        };
        let mut fewest_elements = 1_i128;
        for (axis, size) in self.shape.iter().enumerate() {
            if !size.can_be_within(1, MAX_SIZE) {
                let why = format!("the size of axis {axis} must be from 1 to {MAX_SIZE}");
                return Err((Some(axis), invalid(why)).into());
            }
            fewest_elements = fewest_elements.saturating_mul(size.bounds().least.max(1));
        }
        if fewest_elements > MAX_SIZE {
            let why = format!("a tensor holds at most {MAX_SIZE} elements");
            return Err((None, invalid(why)).into());
        }
        Ok(())
    }
}

impl fmt::Display for TensorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.data_type, list(&*self.shape)))
    }
}

impl fmt::Debug for TensorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
