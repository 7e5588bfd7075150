//! Parts of a graph, named without reference to any text.
//!
//! Most graphs have nothing to report, so a place becomes a span only when a diagnostic names it.

/// A front end's handle for one thing that it gave the builder: a declaration, a call, an output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(pub usize);

impl Origin {
    pub fn part(self, part: Part<'static>) -> Place {
        Place { origin: self, part }
    }

    pub fn whole(self) -> Place {
        self.part(Part::Whole)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub origin: Origin,
    pub part: Part<'static>,
}

/// A part that an origin does not have stands for the whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part<'a> {
    /// A call without its results, the name in a declaration, or the value of an output.
    Whole,

    // Of a declaration.
    Type,
    Size(usize),
    Init,

    // Of a call.
    Op,
    Operand(usize),
    Key(&'a str),
    Value(&'a str),
    /// One item of the list under a key.
    Item(&'a str, usize),
    Results,
    Result(usize),
    Assertion(usize),
}
