//! A size as a formula that a program can work out without the checker.

use wg_runtime::model::Operation;

use super::polynomial::Atom;
use super::{Size, Symbol};

impl Size {
    /// Adds its formula, over the sizes that are `chosen`. `None` if it has another part.
    pub(crate) fn store(&self, chosen: &[Symbol], out: &mut Vec<i128>) -> Option<()> {
        let (terms, constant) = self.parts();
        out.extend([
            Operation::Sum as i128,
            1 + terms.len() as i128,
            Operation::Number as i128,
            constant,
        ]);
        for term in terms {
            out.extend([
                Operation::Product as i128,
                1 + term.atoms.len() as i128,
                Operation::Number as i128,
                term.factor,
            ]);
            term.atoms.iter().try_for_each(|atom| store(atom, chosen, out))?;
        }
        Some(())
    }
}

fn store(atom: &Atom, chosen: &[Symbol], out: &mut Vec<i128>) -> Option<()> {
    let (operation, parts) = match atom {
        Atom::Symbol(symbol) => {
            out.extend([
                Operation::Chosen as i128,
                chosen.iter().position(|it| it == symbol)? as i128,
            ]);
            return Some(());
        }
        Atom::Floor(size, divisor) => {
            (Operation::Quotient, &[size.clone(), Size::Fixed(*divisor)][..])
        }
        Atom::Largest(sizes) => (Operation::Largest, &sizes[..]),
        Atom::Unknown(_) | Atom::Opaque(..) => return None,
    };
    out.extend([operation as i128, parts.len() as i128]);
    parts.iter().try_for_each(|part| part.store(chosen, out))
}
