//! A graph's text with its settings and the files that it uses, parsed.

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::library;
use crate::source::{FileId, Span};
use crate::syntax::Text;
use crate::syntax::tree::{Brought, Expr, File, Import, ItemKind, Section};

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
    text: Text<'a>,
}

pub(crate) struct Program<'a> {
    /// The graph's own file is first.
    pub units: Vec<Unit<'a>>,
    pub settings: Vec<Setting<'a>>,
    /// The flat grammar read it.
    pub is_flat: bool,
    pub has_parameters: bool,
    /// A `use` could not be read, so any unknown function may be in that file.
    pub lacks_a_file: bool,
}

pub(crate) struct Unit<'a> {
    pub file: File<'a>,
    /// For each `use` of a file that could be read, its place among the items, and that file's unit.
    used_files: Vec<(usize, usize)>,
}

impl<'a> Unit<'a> {
    fn of(file: File<'a>) -> Self {
        Self { file, used_files: Vec::new() }
    }
}

impl<'a> Program<'a> {
    pub(crate) fn flat(text: Text<'a>) -> Option<Self> {
        Some(Self { is_flat: true, ..Self::of(text.parse_flat()?) })
    }

    fn of(file: File<'a>) -> Self {
        let has_parameters = file.sections(Section::Params).any(|(_, body)| !body.items.is_empty());
        let (units, settings) = (vec![Unit::of(file)], Vec::new());
        Self { units, settings, is_flat: false, has_parameters, lacks_a_file: false }
    }

    /// Reads all that `file` leads to and reports the rest. `Err` is a fault that stops all reading.
    pub(crate) fn load(
        file: File<'a>,
        files: &'a dyn Files,
        report: &mut Report,
    ) -> Result<Self, Diagnostic> {
        let (mut program, mut next) = (Self::of(file), 0);
        while next < program.units.len() {
            for (item, text) in program.open_imports(next, files, report) {
                let known = program.units.iter().position(|unit| unit.file.text.file == text.file);
                let index = known.unwrap_or(program.units.len());
                if known.is_none() {
                    program.units.push(Unit::of(text.parse_used(report)?));
                }
                program.units[next].used_files.push((item, index));
            }
            next += 1;
        }
        program.load_library(report)?;
        Ok(program)
    }

    /// Parses the functions of `std::nn` that the texts name, if any uses it. It is the last unit.
    fn load_library(&mut self, report: &mut Report) -> Result<(), Diagnostic> {
        self.units.pop_if(|unit| unit.file.text.file == FileId::LIBRARY);
        let (mut names, mut is_used) = (Vec::new(), false);
        for Unit { file, .. } in &self.units {
            let mut namespaces = Vec::new();
            for item in &file.items {
                let ItemKind::Import(import) = &item.kind else { continue };
                match &import.brings {
                    _ if import.path.is_quoted => continue,
                    Brought::Listed(listed) => names.extend(listed.iter().map(|name| &*name.text)),
                    Brought::Namespace(name) => namespaces.push(&*name.text),
                    Brought::All => {}
                }
                is_used = true;
            }
            // Under several names, any path may be the library's.
            let namespace = if let [only] = namespaces[..] { only } else { "" };
            if !namespaces.is_empty() {
                let settings = self.settings.iter().map(|setting| setting.text);
                for text in settings.chain([file.text]) {
                    library::names_after(namespace, text.all, &mut names);
                }
            }
        }
        if is_used {
            let file = Text::parse_library(&library::code_for(names), report)?;
            self.units.push(Unit::of(file));
        }
        Ok(())
    }

    /// Each `use` of a unit that could be read, with the unit that it leads to.
    pub(crate) fn imports(&self, unit: usize) -> Vec<(&Import<'a>, usize)> {
        let (Unit { file, used_files }, mut imports) = (&self.units[unit], Vec::new());
        let mut used_files = used_files.iter().peekable();
        for (index, item) in file.items.iter().enumerate() {
            match (&item.kind, used_files.next_if(|(item, _)| *item == index)) {
                (ItemKind::Import(import), Some((_, used))) => imports.push((&**import, *used)),
                (ItemKind::Import(import), None) if !import.path.is_quoted => {
                    imports.push((import, self.units.len() - 1));
                }
                _ => {}
            }
        }
        imports
    }

    fn open_imports(
        &mut self,
        unit: usize,
        files: &'a dyn Files,
        report: &mut Report,
    ) -> Vec<(usize, Text<'a>)> {
        let (file, mut opened) = (&self.units[unit].file, Vec::new());
        for (index, item) in file.items.iter().enumerate() {
            let path = match &item.kind {
                ItemKind::Import(import) if import.path.is_quoted => &import.path,
                ItemKind::Broken => {
                    self.lacks_a_file |= file.text.at(item.span).starts_with("use");
                    continue;
                }
                _ => continue,
            };
            match files.open(file.text.file, &path.text) {
                Ok(text) => opened.push((index, text)),
                Err(error) => {
                    report.add(error.at(path.span));
                    self.lacks_a_file = true;
                }
            }
        }
        opened
    }

    /// `text` is `NAME = value`, and its first `name_length` bytes are the name.
    pub(crate) fn set(&mut self, text: Text<'a>, name_length: usize) -> Result<(), Diagnostic> {
        let (name, rest) = text.all.split_at(name_length);
        let (written, mut report) =
            (rest.trim_start_matches(' ').trim_start_matches('='), Report::default());
        let value = text.parse_setting(written, &self.main().defined, &mut report);
        let value = value.and_then(|value| report.into_first_error().map_or(Ok(value), Err));
        let value = value.map_err(|error| error.recoded(Code::InvalidSetting))?;
        self.settings.push(Setting { name, span: text.span(name), value, text });
        if written.contains("::") { self.load_library(&mut Report::default()) } else { Ok(()) }
    }

    pub(crate) fn main(&self) -> &File<'a> {
        &self.units[0].file
    }

    /// It is a file of functions, with no graph.
    pub(crate) fn is_library(&self) -> bool {
        self.main().is_library
    }

    /// Whether anything stands at graph level that only tests can be for.
    pub(crate) fn has_tests(&self) -> bool {
        self.main().items.iter().any(|item| item.kind.is_for_tests())
    }

    /// A setting belongs to the graph's own file.
    pub(crate) fn unit_of(&self, id: FileId) -> usize {
        match id {
            FileId::MAIN => 0,
            FileId::LIBRARY => self.units.len() - 1,
            _ => self.units.iter().position(|unit| unit.file.text.file == id).unwrap_or(0),
        }
    }

    pub(crate) fn file(&self, id: FileId) -> &File<'a> {
        &self.units[self.unit_of(id)].file
    }

    pub(crate) fn is_setting(&self, id: FileId) -> bool {
        self.settings.iter().any(|setting| setting.text.file == id)
    }

    pub(crate) fn text(&self, id: FileId) -> Text<'a> {
        let setting = self.settings.iter().find(|setting| setting.text.file == id);
        setting.map_or_else(|| self.file(id).text, |setting| setting.text)
    }
}
