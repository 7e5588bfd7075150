//! A graph's text with its settings and the files that it uses, parsed.

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::{FileId, Span};
use crate::syntax::Text;
use crate::syntax::tree::{Expr, File, ItemKind, Section};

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
    /// The files that it uses, each once: the path as it is written, and the index of its unit.
    pub imports: Vec<(String, usize)>,
}

impl<'a> Program<'a> {
    pub(crate) fn flat(text: Text<'a>) -> Option<Self> {
        Some(Self { is_flat: true, ..Self::of(text.parse_flat()?) })
    }

    fn of(file: File<'a>) -> Self {
        let has_parameters = file.sections(Section::Params).any(|(_, body)| !body.items.is_empty());
        let (units, settings) = (vec![Unit { file, imports: Vec::new() }], Vec::new());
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
            for (path, text) in program.open_imports(next, files, report) {
                let known = program.units.iter().position(|unit| unit.file.text.file == text.file);
                let index = known.unwrap_or(program.units.len());
                if known.is_none() {
                    program
                        .units
                        .push(Unit { file: text.parse_used(report)?, imports: Vec::new() });
                }
                let imports = &mut program.units[next].imports;
                if imports.iter().all(|(_, other)| *other != index) {
                    imports.push((path, index));
                }
            }
            next += 1;
        }
        Ok(program)
    }

    fn open_imports(
        &mut self,
        unit: usize,
        files: &'a dyn Files,
        report: &mut Report,
    ) -> Vec<(String, Text<'a>)> {
        let (file, mut opened) = (&self.units[unit].file, Vec::new());
        for item in &file.items {
            let ItemKind::Import(path) = &item.kind else { continue };
            match files.open(file.text.file, &path.text) {
                Ok(text) => opened.push((path.text.to_string(), text)),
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
        Ok(())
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
        self.units.iter().position(|unit| unit.file.text.file == id).unwrap_or(0)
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
