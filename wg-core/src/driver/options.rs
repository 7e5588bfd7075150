//! The macros' settings, for use at run time.

use std::fmt::Display;
use std::path::PathBuf;

use crate::diagnostic::{Code, Diagnostic, Level, Quoted, nearest, one_of};

/// Settings for [`check_with`](crate::check_with) and its kin. The default sets none.
/// They add to those of the graph's own `settings` block.
///
/// The macros' `unchecked` has no setting here: it is [`parse_wg_text`](crate::parse_wg_text).
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub(crate) allowed: Vec<String>,
    pub(crate) targets: Vec<String>,
    pub(crate) weights: Option<PathBuf>,
    pub(crate) converts: bool,
    pub(crate) embed: Embed,
    /// Only the inputs' types are wanted, so the graph's own targets are left out.
    pub(crate) is_first_look: bool,
    /// Each parameter that is set, with its expression.
    pub(crate) settings: Vec<(String, String)>,
    pub(crate) root: Option<PathBuf>,
    pub(crate) files: Vec<(PathBuf, String)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Embed {
    #[default]
    No,
    Yes,
    IfThereAreWeights,
}

impl Options {
    /// No settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Silences the warning with this code, or waives `unknown_op`, `unknown_option`,
    /// `fixed_dynamic_size` or `no_outputs`. Any other code makes the check fail.
    #[must_use]
    pub fn allow(mut self, code: &str) -> Self {
        self.allowed.push(code.to_owned());
        self
    }

    /// Holds the graph to what a target can run: `"portable"`, `"chromium-158-litert"`,
    /// `"rustnn-0.6"`, or the path of a `.json` file with a browser's `opSupportLimits()`, which
    /// if relative starts from the working directory. Of several targets, each must hold.
    #[must_use]
    pub fn target(mut self, target: &str) -> Self {
        if !self.targets.iter().any(|known| known == target) {
            self.targets.push(target.to_owned());
        }
        self
    }

    /// Checks each `@weights` constant against a `.safetensors` file or a `.manifest.json`.
    /// A relative path starts from the working directory. It replaces the graph's own `weights`,
    /// and `""` means none.
    #[must_use]
    pub fn weights(mut self, path: impl Into<PathBuf>) -> Self {
        self.weights = Some(path.into());
        self
    }

    /// With [`weights`](Self::weights): reads the tensors' bytes into the graph.
    #[must_use]
    pub fn embed(mut self) -> Self {
        self.embed = Embed::Yes;
        self
    }

    /// Replaces the written value of a parameter; later parameters follow from it. `value` is
    /// read as an expression, so `"f16"` is a data type and `"\"a\""` a string. A float
    /// stays one: `1.0` is not the integer `1`.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.settings.retain(|(other, _)| other != name);
        self.settings.push((name.to_owned(), expression(&value)));
        self
    }

    /// Lets text that is given to [`check_with`](crate::check_with) name files, by paths that
    /// start from this folder. No file outside it is opened, by [`check_file`](crate::check_file)
    /// either.
    #[must_use]
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Self {
        self.root = Some(folder.into());
        self
    }

    /// Gives the text of a file that a `use` names, which is then not read from the disk. It need
    /// not exist there, and needs no [`root`](Self::root).
    ///
    /// `path` is as a `use` in the graph would write it, or else starts from the working directory.
    #[must_use]
    pub fn file(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.files.push((path.into(), text.into()));
        self
    }
}

/// A whole float prints as an integer does, but only it gets a decimal when one is asked for.
fn expression(value: &dyn Display) -> String {
    let plain = value.to_string();
    let is_whole = plain.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    if is_whole && format!("{value:.1}").ends_with(".0") { plain + ".0" } else { plain }
}

pub(crate) fn allowable(word: &str) -> Result<Code, Diagnostic> {
    let codes = Code::ALL.iter().filter(|code| code.level() != Level::Error);
    if let Some(code) = codes.clone().find(|code| code.word() == word) {
        return Ok(*code);
    }
    let words = codes.map(|code| code.word());
    let error =
        Diagnostic::new(Code::InvalidSetting, format!("{} cannot be allowed", Quoted(word)));
    Err(match nearest(word, words.clone()) {
        _ if Code::ALL.iter().any(|code| code.word() == word) => {
            error.advise("for a graph that is invalid on purpose, use `unchecked`")
        }
        None => error.advise(format_args!("use {}", one_of(words.map(Quoted)))),
        meant => error.suggest(meant),
    })
}
