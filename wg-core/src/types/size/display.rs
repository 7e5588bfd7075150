//! Sizes as users read them: `2 * n + 1`, `(n + 1) / 2`, `m | n`, `?`.
//!
//! With `{:#}` a size is written as a formula that reads back: no name is cut short or mistaken
//! for arithmetic, and unknown sizes are told apart.

use std::fmt;

use super::polynomial::{Atom, Term};
use super::{Size, is_word};
use crate::diagnostic::clip;

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(atom) = self.as_atom() {
            return atom.fmt(f);
        }
        let (terms, constant) = self.parts();
        let (added, taken): (Vec<&Term>, _) = terms.iter().partition(|term| term.factor > 0);
        let constant_leads = added.is_empty();
        if constant_leads {
            write!(f, "{constant}")?;
        }
        for (index, term) in added.into_iter().chain(taken).enumerate() {
            match term.factor {
                ..0 => f.write_str(" - ")?,
                _ if index > 0 => f.write_str(" + ")?,
                _ => {}
            }
            write_term(f, term)?;
        }
        match constant {
            _ if constant_leads => Ok(()),
            0 => Ok(()),
            1.. => write!(f, " + {constant}"),
            _ => write!(f, " - {}", -constant),
        }
    }
}

/// Writes the term without its sign.
fn write_term(f: &mut fmt::Formatter<'_>, term: &Term) -> fmt::Result {
    let factor = term.factor.abs();
    let is_product = factor != 1 || term.atoms.len() > 1;
    if factor != 1 {
        write!(f, "{factor} * ")?;
    }
    for (index, atom) in term.atoms.iter().enumerate() {
        let separator = if index == 0 { "" } else { " * " };
        match atom {
            Atom::Floor(..) if !is_product => fmt::Display::fmt(atom, f)?,
            _ => write!(f, "{separator}{}", enclosed(atom, f))?,
        }
    }
    Ok(())
}

/// In parentheses, unless it is one word.
fn enclosed(part: impl fmt::Display, f: &fmt::Formatter<'_>) -> String {
    let text = if f.alternate() { format!("{part:#}") } else { part.to_string() };
    let is_one_word = if f.alternate() { is_word(&text) } else { !text.contains(' ') };
    if is_one_word { text } else { format!("({text})") }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(symbol) if f.alternate() => f.write_str(symbol.name()),
            Self::Symbol(symbol) => f.write_str(&clip(symbol.name())),
            Self::Floor(size, divisor) => write!(f, "{} / {divisor}", enclosed(size, f)),
            Self::Largest(sizes) => {
                let choices: Vec<_> = sizes.iter().map(|size| enclosed(size, f)).collect();
                f.write_str(&choices.join(" | "))
            }
            Self::Unknown(symbol) if f.alternate() => write!(f, "?{:x}", symbol.identity()),
            Self::Opaque(identity, _) if f.alternate() => write!(f, "?{identity:x}"),
            Self::Unknown(_) | Self::Opaque(..) => f.write_str("?"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_like_arithmetic() {
        let (n, m) = (&Size::symbol("n", 8), &Size::symbol("m", 8));
        let cases = [
            (n + 1, "n + 1"),
            (n * 2 - 3, "2 * n - 3"),
            (n - m, "n - m"),
            (Size::Fixed(9) - n, "9 - n"),
            (n * m * 4, "4 * m * n"),
            (n.ceil_div(2), "(n + 1) / 2"),
            (n.floor_div(2) + 1, "n / 2 + 1"),
            (n.floor_div(2) * 2, "2 * (n / 2)"),
            ((n + 1).larger(m), "m | (n + 1)"),
            (Size::symbol("past + 1", 8) * 2, "2 * (past + 1)"),
            (Size::unknown(0), "?"),
        ];
        for (size, text) in cases {
            assert_eq!(size.to_string(), text);
        }
    }
}
