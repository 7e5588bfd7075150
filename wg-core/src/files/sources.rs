//! The texts that one graph is read from: its own, its settings, and the files that it uses.

use std::cell::{OnceCell, RefCell};
use std::path::{Component, Path, PathBuf};

use super::{cannot_open, read_text};
use crate::diagnostic::limits::{MAX_USED_FILES, check_length};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::resolve::Files;
use crate::source::{FileId, Source, without_byte_order_mark};
use crate::syntax::Text;

/// Which files a graph's text may name.
#[derive(Clone, Default)]
pub(crate) struct Access<'a> {
    /// What its paths start from. Without one, it opens no file.
    pub folder: Option<PathBuf>,
    /// Nothing outside this folder is opened.
    pub root: Option<PathBuf>,
    /// Texts that come before the disk. Of two with one path, the later holds.
    pub in_memory: &'a [(PathBuf, String)],
    pub is_for_editor: bool,
}

/// File ids go to the graph, then to each setting, then to each used file as it is opened.
pub(crate) struct Sources<'a> {
    main: Source<'a>,
    /// For each `set`, `NAME = value` and the length of the name.
    settings: Vec<(String, usize)>,
    access: &'a Access<'a>,
    /// The index of each text in memory by each path that it answers to, the surest last.
    in_memory: Vec<(PathBuf, usize)>,
    /// Trees borrow from the texts while more are read, so each has a slot that never moves.
    used: OnceCell<Box<[OnceCell<Used>]>>,
    /// Those that `@tensors` has named.
    pub data_files: RefCell<Vec<PathBuf>>,
}

pub(crate) struct Used {
    /// Without links, so that a file is known again.
    pub path: PathBuf,
    name: String,
    pub text: String,
    /// The path in the graph's own `use` that first led here.
    pub door: String,
}

/// A file that some text names.
pub(crate) struct Located {
    pub path: PathBuf,
    /// What messages call it.
    pub name: String,
}

impl Access<'_> {
    fn paths_in_memory(&self) -> Vec<(PathBuf, usize)> {
        let mut paths = Vec::new();
        for start in [Path::new(""), self.folder.as_deref().unwrap_or(Path::new(""))] {
            for (index, (path, _)) in self.in_memory.iter().enumerate() {
                paths.push((self.identity(&start.join(path)), index));
            }
        }
        paths
    }

    /// One spelling for all the paths to a file that may not exist.
    fn identity(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
                _ => plain.push(part),
            }
            if self.folder.is_some()
                && let Ok(without_links) = plain.canonicalize()
            {
                plain = without_links;
            }
        }
        plain
    }
}

impl<'a> Sources<'a> {
    pub(crate) fn new(main: Source<'a>, settings: &[(String, String)], access: &'a Access) -> Self {
        let settings =
            settings.iter().map(|(name, value)| (format!("{name} = {value}"), name.len()));
        Self {
            main,
            settings: settings.collect(),
            access,
            in_memory: access.paths_in_memory(),
            used: OnceCell::new(),
            data_files: RefCell::default(),
        }
    }

    pub(crate) fn main(&self) -> Text<'a> {
        Text { file: FileId::MAIN, all: self.main.body() }
    }

    /// Each with the length of the name that it starts with.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (Text<'_>, usize)> {
        let numbered = self.settings.iter().zip(1..);
        numbered.map(|((all, name_length), id)| (Text { file: FileId(id), all }, *name_length))
    }

    /// One for each file id.
    pub(crate) fn all(&self) -> Vec<Source<'_>> {
        let settings =
            self.settings.iter().map(|(text, _)| Source { text, name: Some(Source::SETTING) });
        let used = self.used().map(|used| Source { text: &used.text, name: Some(&used.name) });
        [self.main].into_iter().chain(settings).chain(used).collect()
    }

    pub(crate) fn used_paths(&self) -> Vec<PathBuf> {
        self.used().map(|used| &used.path).chain(&*self.data_files.borrow()).cloned().collect()
    }

    pub(crate) fn used(&self) -> impl Iterator<Item = &Used> {
        self.used.get().into_iter().flatten().map_while(OnceCell::get)
    }

    fn used_as(&self, id: FileId) -> Option<&Used> {
        self.used().nth(id.0.checked_sub(1 + self.settings.len())?)
    }

    /// What the paths in the text `from` start from, and what messages call the one `written`.
    fn seen_from(&self, from: FileId, written: &str) -> (Option<&Path>, String) {
        let (folder, own_name) = match self.used_as(from) {
            Some(used) => (used.path.parent(), Some(&*used.name)),
            None => (self.access.folder.as_deref(), self.main.name),
        };
        let shown = own_name.and_then(|name| Path::new(name).parent()).unwrap_or(Path::new(""));
        (folder, shown.join(written).to_string_lossy().into_owned())
    }

    /// The text in memory that `written` names in the text `from`.
    fn recall(&self, from: FileId, written: &str) -> Option<(Located, &str)> {
        if self.in_memory.is_empty() {
            return None;
        }
        let (folder, name) = self.seen_from(from, written);
        let path = self.access.identity(&folder.unwrap_or(Path::new("")).join(written));
        let (_, index) = self.in_memory.iter().rfind(|(known, _)| *known == path)?;
        Some((Located { path, name }, &self.access.in_memory[*index].1))
    }

    /// The file on the disk that `written` names in the text `from`.
    pub(crate) fn locate(&self, from: FileId, written: &str) -> Result<Located, Diagnostic> {
        let refuse = |why: &str| {
            Diagnostic::new(Code::UnreadableFile, format!("cannot read {}: {why}", Quoted(written)))
        };
        let (folder, name) = self.seen_from(from, written);
        let Some(folder) = folder.filter(|_| self.access.folder.is_some()) else {
            return Err(refuse("text that is checked at run time opens no file").advise(
                "call `check_file`, name a folder with `Options::root`, or give the text to `Options::file`",
            ));
        };
        let given = folder.join(written);
        let path = given.canonicalize();
        if let Some(root) = &self.access.root {
            let root = root
                .canonicalize()
                .map_err(|error| cannot_open(root, &root.to_string_lossy(), &error))?;
            // Whether a file outside exists is not for the text to learn either.
            let leaves = |part| !matches!(part, Component::Normal(_) | Component::CurDir);
            if path.as_ref().map_or_else(
                |_| Path::new(written).components().any(leaves),
                |path| !path.starts_with(&root),
            ) {
                return Err(refuse(
                    "there is no such file inside the folder that `Options::root` names",
                ));
            }
        }
        let path = path.map_err(|error| cannot_open(&given, &name, &error))?;
        // A pipe or a device might never end, or be the editor's own.
        if self.access.is_for_editor && !path.is_file() {
            return Err(refuse("it is no regular file"));
        }
        Ok(Located { path, name })
    }
}

impl Files for Sources<'_> {
    fn open(&self, from: FileId, written: &str) -> Result<Text<'_>, Diagnostic> {
        let (Located { path, name }, text) = match self.recall(from, written) {
            Some((located, text)) => (located, Some(text)),
            None => (self.locate(from, written)?, None),
        };
        let slots =
            self.used.get_or_init(|| (0..MAX_USED_FILES).map(|_| OnceCell::new()).collect());
        let Some(index) =
            slots.iter().position(|slot| slot.get().is_none_or(|used| used.path == path))
        else {
            return Err(Diagnostic::new(
                Code::Limit,
                format!("a graph may use at most {MAX_USED_FILES} files"),
            ));
        };
        let used = match slots[index].get() {
            Some(used) => used,
            None => {
                let text = match text {
                    Some(text) => check_length(text.len() as u64).map(|()| text.to_owned())?,
                    None => read_text(&path, &name)?,
                };
                let door = self.used_as(from).map_or(written, |user| &user.door).to_owned();
                slots[index].get_or_init(|| Used { path, name, text, door })
            }
        };
        Ok(Text {
            file: FileId(1 + self.settings.len() + index),
            all: without_byte_order_mark(&used.text),
        })
    }
}
