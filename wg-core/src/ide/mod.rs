//! What each name in a graph's text means, for an editor.

mod builtins;
mod cursor;
mod scopes;
mod trace;

use std::ops::Range;

pub(crate) use self::scopes::Scopes;
#[cfg(feature = "editor")]
pub(crate) use self::trace::paragraph;
pub use self::trace::{Taken, Trace, code};
use crate::diagnostic::Report;
use crate::resolve::{Names, Program};
use crate::source::{FileId, Span};
use crate::syntax::Text;

/// Every name that a text defines or may use.
#[derive(Default)]
pub struct Glossary {
    /// Each comes after its parent.
    pub scopes: Vec<Scope>,
    /// The scope whose terms may be written at the cursor.
    pub offered: Option<usize>,
}

/// Terms that become visible together. No two of them have one name.
pub struct Scope {
    /// What it holds, as an identifier that no other scope has.
    pub title: String,
    /// The scope whose terms are visible here too.
    pub parent: Option<usize>,
    /// In the order in which they are defined.
    pub terms: Vec<Term>,
}

/// One meaning of a name.
pub struct Term {
    /// Without quotes.
    pub name: String,
    /// What kind of thing it names.
    pub role: Role,
    /// Its type, value or description, in Markdown.
    pub about: String,
    /// Where it is defined, in any file. `None` for what no text defines, such as an operator.
    pub home: Option<Span>,
    /// Everywhere else that it stands in the text.
    pub uses: Vec<Range<usize>>,
}

/// What a term names.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Role {
    /// An operator or a function, with the arguments that go by position.
    Callable(Vec<String>),
    /// A name in front of `::`.
    Module,
    Parameter,
    Input,
    Constant,
    Value,
    Output,
    Variable,
    Argument,
    Option,
    Field,
    DataType,
}

impl Term {
    fn new(name: &str, role: Role, about: impl Into<String>) -> Self {
        let (name, about) = (name.to_owned(), about.into());
        Self { name, role, about, home: None, uses: Vec::new() }
    }

    /// Its home, if that is in the text itself.
    pub fn definition(&self) -> Option<Range<usize>> {
        self.home.filter(|home| home.file == FileId::MAIN).map(Span::range)
    }

    /// Everywhere that it stands in the text.
    pub fn places(&self) -> impl Iterator<Item = Range<usize>> {
        self.definition().into_iter().chain(self.uses.iter().cloned())
    }
}

impl Glossary {
    /// `trace` is from checking `text`. `None` if not even its outline can be read.
    pub fn of(text: &str, trace: &Trace, cursor: Option<usize>) -> Option<Self> {
        let (text, report) = (Text { file: FileId::MAIN, all: text }, &mut Report::default());
        let graph = text.parse_graph(&trace.unmade, report).ok()?;
        let program = Program::load(graph, trace, report).ok()?;
        let names = Names::for_editor(&program);
        let mut scopes = Scopes::of(&program, &names);
        let offered = cursor.and_then(|cursor| scopes.offer(text, cursor));
        let mut glossary = scopes.finish(offered);
        for term in glossary.scopes.iter_mut().flat_map(|scope| &mut scope.terms) {
            if term.about.is_empty() {
                let taken = |place: Range<usize>| trace.taken.get(&(FileId::MAIN, place.start));
                let about = Taken::list(&mut term.places().filter_map(taken), code).join(", ");
                term.about = about;
            }
        }
        Some(glossary)
    }
}
