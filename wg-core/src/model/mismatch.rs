//! What a failed test says.

use std::fmt;

use crate::diagnostic::{Quoted, count, list};
use crate::model::Tolerance;
use crate::model::case::Distance;

/// How an engine's outputs differ from a [`Case`](crate::Case)'s.
///
/// For each wrong output it displays how many elements differ, and the worst few with their
/// index, both values and the distance. `Debug` gives the same text, for `unwrap`.
#[derive(Clone)]
pub struct Mismatch {
    test: String,
    tolerance: Tolerance,
    /// Each with the name of its output.
    faults: Vec<(String, Fault)>,
}

#[derive(Clone)]
pub(crate) enum Fault {
    Missing { given: Vec<String> },
    Uncomputed(String),
    Type { found: String, expected: String },
    Elements { differing: usize, total: usize, worst: Vec<Difference> },
}

#[derive(Clone)]
pub(crate) struct Difference {
    pub index: Vec<usize>,
    pub found: String,
    pub expected: String,
    pub distance: Distance,
}

impl Mismatch {
    pub(super) fn new(test: String, tolerance: Tolerance, faults: Vec<(String, Fault)>) -> Self {
        Self { test, tolerance, faults }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the test {} failed", Quoted(&self.test))?;
        for (output, fault) in &self.faults {
            write!(f, "\noutput {}", Quoted(output))?;
            match fault {
                Fault::Missing { given } if given.is_empty() => {
                    write!(f, " is missing: the engine gave no outputs")?;
                }
                Fault::Missing { given } => {
                    let given = list(given.iter().map(|name| Quoted(name)));
                    write!(f, " is missing: the engine gave {given}")?;
                }
                Fault::Uncomputed(why) => write!(f, " has no value from the reference: {why}")?,
                Fault::Type { found, expected } => write!(f, " is {found}, expected {expected}")?,
                Fault::Elements { differing, total, worst } => {
                    let verb = if *differing == 1 { "differs" } else { "differ" };
                    let total = count(*total, "element");
                    write!(f, ": {differing} of {total} {verb} ({})", self.tolerance)?;
                    worst.iter().try_for_each(|difference| write!(f, "\n  {difference}"))?;
                    if *differing > worst.len() {
                        write!(f, "\n  ... and {} more", differing - worst.len())?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Mismatch {}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {}: found {}, expected {}", list(&self.index), self.found, self.expected)?;
        match self.distance {
            Distance::Integer(steps) => write!(f, ", off by {steps}"),
            Distance::Float { ulp, absolute } => {
                write!(f, ", off by {:?} ({ulp} ULP)", absolute as f32)
            }
            Distance::Unbounded => Ok(()),
        }
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::default() {
            return f.write_str("the match must be exact");
        }
        f.write_str("the tolerance is")?;
        if self.ulp > 0 {
            write!(f, " @ulp({})", self.ulp)?;
        }
        let bounds = [("atol", self.atol), ("rtol", self.rtol)];
        let mut given = bounds.into_iter().filter(|(_, bound)| *bound > 0.0);
        given.try_for_each(|(name, bound)| write!(f, " @{name}({bound:?})"))
    }
}
