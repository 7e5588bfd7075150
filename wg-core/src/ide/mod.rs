//! What each name in a graph's text means, for an editor.

mod builtins;
mod cursor;
mod scopes;
mod trace;

use std::ops::Range;

use self::scopes::Scopes;
pub use self::trace::Trace;
use crate::diagnostic::Report;
use crate::resolve::{Names, Program};
use crate::source::FileId;
use crate::syntax::Text;

/// Every name that a text defines or may use.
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
    /// `None` for what the text does not define, such as an operator.
    pub definition: Option<Range<usize>>,
    /// Everywhere else that it stands.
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
        Self { name, role, about, definition: None, uses: Vec::new() }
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
                term.about = trace.describe(term.definition.iter().chain(&term.uses));
            }
        }
        Some(glossary)
    }
}
