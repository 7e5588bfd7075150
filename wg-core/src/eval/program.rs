//! A graph's text with the files that it uses, parsed, and the functions that each can call.

use std::collections::{BTreeMap, VecDeque};

use super::repeated;
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::source::{FileId, Span};
use crate::syntax::Text;
use crate::syntax::tree::{Expr, File, Function, ItemKind, Section};

/// Opens what a `use` names.
pub(crate) trait Files {
    /// `path` starts from the file `from`. A file has one id, however it is reached.
    fn open(&self, from: FileId, path: &str) -> Result<Text<'_>, Diagnostic>;
}

/// A `set`, which replaces a parameter's written value.
pub(crate) struct Setting<'a> {
    pub name: &'a str,
    pub span: Span,
    pub value: Expr<'a>,
}

pub(crate) struct Program<'a> {
    /// The graph's own file is first.
    units: Vec<Unit<'a>>,
    settings: Vec<Text<'a>>,
    /// Every word is whole, and nothing is computed.
    pub is_flat: bool,
    pub(super) has_parameters: bool,
    /// A `use` could not be read, so any unknown function may be in that file.
    pub(super) lacks_a_file: bool,
}

struct Unit<'a> {
    file: File<'a>,
    /// The files that it uses.
    imports: Vec<FileId>,
    /// The index of each function among the file's items.
    functions: BTreeMap<String, usize>,
}

/// What a call's name stands for among the functions.
pub(super) enum Callee<'t> {
    One(&'t Function<'t>),
    /// Two used files have it.
    Both(&'t Function<'t>, &'t Function<'t>),
    None,
}

impl<'a> Program<'a> {
    pub(crate) fn flat(text: Text<'a>) -> Option<Self> {
        let file = text.parse_flat()?;
        let unit = Unit { file, imports: Vec::new(), functions: BTreeMap::new() };
        let (units, settings) = (vec![unit], Vec::new());
        Some(Self { units, settings, is_flat: true, has_parameters: false, lacks_a_file: false })
    }

    /// Reads all that can be read and reports the rest. `Err` is a fault that stops all reading.
    pub(crate) fn load(
        text: Text<'a>,
        files: &'a dyn Files,
        report: &mut Report,
    ) -> Result<Self, Diagnostic> {
        let file = text.parse_graph(report)?;
        let has_parameters = file.sections(Section::Params).any(|(_, body)| !body.items.is_empty());
        let (units, settings) = (vec![Unit::new(file, report)], Vec::new());
        let mut program =
            Self { units, settings, is_flat: false, has_parameters, lacks_a_file: false };
        let mut next = 0;
        while let Some(unit) = program.units.get(next) {
            for text in program.open_imports(unit.file.text.file, files, report) {
                if program.units.iter().all(|unit| unit.file.text.file != text.file) {
                    let file = text.parse_used(report)?;
                    program.units.push(Unit::new(file, report));
                }
                if !program.units[next].imports.contains(&text.file) {
                    program.units[next].imports.push(text.file);
                }
            }
            next += 1;
        }
        Ok(program)
    }

    fn open_imports(
        &mut self,
        from: FileId,
        files: &'a dyn Files,
        report: &mut Report,
    ) -> Vec<Text<'a>> {
        let opened = self.file(from).items.iter().filter_map(|item| match &item.kind {
            ItemKind::Import(path) => {
                Some(report.take(files.open(from, &path.text).map_err(|error| error.at(path.span))))
            }
            _ => None,
        });
        let opened = Vec::from_iter(opened);
        self.lacks_a_file |= opened.iter().any(Option::is_none);
        opened.into_iter().flatten().collect()
    }

    /// `text` is `NAME = value`, and its first `name_length` bytes are the name.
    pub(crate) fn setting(
        &mut self,
        text: Text<'a>,
        name_length: usize,
    ) -> Result<Setting<'a>, Diagnostic> {
        let (name, rest) = text.all.split_at(name_length);
        let (written, mut report) =
            (rest.trim_start_matches(' ').trim_start_matches('='), Report::default());
        let value = text.parse_setting(written, &self.main().defined, &mut report);
        let value = value.and_then(|value| report.into_first_error().map_or(Ok(value), Err));
        let value = value.map_err(|error| error.recoded(Code::InvalidSetting))?;
        self.settings.push(text);
        Ok(Setting { name, span: text.span(name), value })
    }

    pub(crate) fn main(&self) -> &File<'a> {
        &self.units[0].file
    }

    /// Whether anything stands at graph level that only tests can be for.
    pub(crate) fn has_parameters(&self) -> bool {
        self.main().sections(Section::Params).any(|(_, body)| !body.items.is_empty())
    }

    pub(crate) fn has_tests(&self) -> bool {
        self.main().items.iter().any(|item| {
            !matches!(
                item.kind,
                ItemKind::Section(..) | ItemKind::Import(_) | ItemKind::Function(_)
            )
        })
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &File<'a>> {
        self.units.iter().map(|unit| &unit.file)
    }

    /// A setting belongs to the graph's own file.
    fn unit(&self, id: FileId) -> &Unit<'a> {
        self.units.iter().find(|unit| unit.file.text.file == id).unwrap_or(&self.units[0])
    }

    pub(super) fn file(&self, id: FileId) -> &File<'a> {
        &self.unit(id).file
    }

    pub(super) fn is_setting(&self, id: FileId) -> bool {
        self.settings.iter().any(|text| text.file == id)
    }

    pub(super) fn text(&self, id: FileId) -> Text<'a> {
        let setting = self.settings.iter().find(|text| text.file == id);
        setting.copied().unwrap_or_else(|| self.file(id).text)
    }

    /// The function that `name` means in the file `from`: the file's own, unless it is the one at
    /// `except`, or else one of a file that it uses.
    pub(super) fn callee(&self, from: FileId, name: &str, except: Option<Span>) -> Callee<'_> {
        let unit = self.unit(from);
        let is_other = |function: &&Function| Some(function.name.span) != except;
        if let Some(own) = unit.function(name).filter(is_other) {
            return Callee::One(own);
        }
        let mut used =
            unit.imports.iter().filter_map(|id| self.unit(*id).function(name)).filter(is_other);
        match (used.next(), used.next()) {
            (Some(first), Some(second)) => Callee::Both(first, second),
            (Some(only), None) => Callee::One(only),
            (None, _) => Callee::None,
        }
    }

    /// The nearest function of this name in any file that `from` leads to.
    pub(super) fn distant_callee(&self, from: FileId, name: &str) -> Option<&Function<'_>> {
        self.reachable(from).find_map(|unit| unit.function(name))
    }

    pub(super) fn function_names(&self, from: FileId) -> impl Iterator<Item = &str> {
        self.reachable(from).flat_map(|unit| unit.functions.keys().map(String::as_str))
    }

    /// The nearest first.
    fn reachable(&self, from: FileId) -> impl Iterator<Item = &Unit<'a>> {
        let (mut seen, mut pending) = (vec![from], VecDeque::from([from]));
        std::iter::from_fn(move || {
            let unit = self.unit(pending.pop_front()?);
            let known = seen.len();
            for id in &unit.imports {
                if !seen[..known].contains(id) {
                    seen.push(*id);
                    pending.push_back(*id);
                }
            }
            Some(unit)
        })
    }
}

impl<'a> Unit<'a> {
    fn new(file: File<'a>, report: &mut Report) -> Self {
        let mut unit = Self { file, imports: Vec::new(), functions: BTreeMap::new() };
        for (index, item) in unit.file.items.iter().enumerate() {
            let ItemKind::Function(function) = &item.kind else { continue };
            let name = &function.name;
            if let Some(first) = unit.function(&name.text) {
                report.add(repeated(
                    Code::DuplicateName,
                    "defined",
                    &name.text,
                    name.span,
                    first.name.span,
                ));
                continue;
            }
            unit.functions.insert(name.text.to_string(), index);
            let mut arguments = BTreeMap::new();
            for (argument, _) in &function.parameters {
                if arguments.insert(&argument.text, ()).is_some() && argument.text != "_" {
                    let message = format!(
                        "{} has two arguments {}",
                        Quoted(&name.text),
                        Quoted(&argument.text)
                    );
                    report.add(Diagnostic::new(Code::DuplicateName, message).at(argument.span));
                }
            }
        }
        unit
    }

    fn function(&self, name: &str) -> Option<&Function<'a>> {
        match &self.file.items[*self.functions.get(name)?].kind {
            ItemKind::Function(function) => Some(function),
            _ => None,
        }
    }
}
