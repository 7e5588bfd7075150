//! Arithmetic on the sizes that a caller chooses.

use crate::diagnostic::limits::MAX_SIZE;

/// A formula is an operation, a number, and then as many formulas; a condition gives 1 or 0.
#[derive(Clone, Copy)]
pub enum Operation {
    /// The number itself, with no formulas after it.
    Number,
    /// The chosen size at that place, likewise.
    Chosen,
    Sum,
    Product,
    Largest,
    /// The first by the second, rounded down.
    Quotient,
    IsZero,
    IsNotNegative,
    /// The first, of the second.
    IsMultiple,
    /// A tensor may have these sizes.
    Fits,
    Any,
    All,
}

const OPERATIONS: [Operation; 12] = {
    use Operation::*;
    [
        Number,
        Chosen,
        Sum,
        Product,
        Largest,
        Quotient,
        IsZero,
        IsNotNegative,
        IsMultiple,
        Fits,
        Any,
        All,
    ]
};

/// Reads one formula from `next`. It saturates far above any size.
pub(super) fn evaluate(next: &mut dyn FnMut() -> i128, chosen: &[usize]) -> i128 {
    let (operation, number) = (OPERATIONS[next() as usize], next());
    let parts = match operation {
        Operation::Number => return number,
        Operation::Chosen => return chosen[number as usize] as i128,
        _ => Vec::from_iter((0..number).map(|_| evaluate(next, chosen))),
    };
    let product = || parts.iter().fold(1, |all: i128, part| all.saturating_mul(*part));
    match operation {
        Operation::Number | Operation::Chosen => unreachable!("they have no parts"),
        Operation::Sum => parts.iter().fold(0, |all: i128, part| all.saturating_add(*part)),
        Operation::Product => product(),
        Operation::Largest => parts.iter().fold(i128::MIN, |all, part| all.max(*part)),
        Operation::Quotient => parts[0].div_euclid(parts[1]),
        Operation::IsZero => (parts[0] == 0).into(),
        Operation::IsNotNegative => (parts[0] >= 0).into(),
        Operation::IsMultiple => (parts[1] > 0 && parts[0] % parts[1] == 0).into(),
        Operation::Fits => (product() <= MAX_SIZE).into(),
        Operation::Any => parts.contains(&1).into(),
        Operation::All => (!parts.contains(&0)).into(),
    }
}
