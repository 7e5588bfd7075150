//! A tensor as a test would write it.

use super::Tensor;
use crate::diagnostic::list;

/// Lists that are nested like its shape, and read back as the same elements.
pub(crate) fn written(tensor: &Tensor) -> String {
    part(tensor, 0, 0)
}

/// The part that has the axes from `axis` on, and this number.
fn part(tensor: &Tensor, axis: usize, number: usize) -> String {
    match tensor.shape().get(axis) {
        Some(&size) => list((0..size).map(|item| part(tensor, axis + 1, number * size + item))),
        None => match tensor.show(number).as_str() {
            "NaN" => "nan".to_owned(),
            "-0.0" => "-0.0".to_owned(),
            shown => shown.strip_suffix(".0").unwrap_or(shown).to_owned(),
        },
    }
}
