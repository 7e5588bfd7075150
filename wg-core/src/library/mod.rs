//! `std::nn`: its text, and the functions in it.
//!
//! They are found by their lines, since parsing all of them would take longer than checking a model.

#[cfg(test)]
mod page;

#[cfg(test)]
pub(crate) use self::page::require_current;

use std::sync::LazyLock;

pub(crate) const PATH: &str = "std::nn";
/// What its functions are called through, inside it and by default outside.
pub(crate) const NAMESPACE: &str = "nn";
/// Not a `const`, of which there may be several copies: a place in it is told by its address.
pub static TEXT: &str = include_str!("nn.webnn");

/// One function of the library.
pub(crate) struct Entry {
    pub name: &'static str,
    /// From `fn` to the last brace.
    pub code: &'static str,
}

impl Entry {
    pub(crate) fn is_public(&self) -> bool {
        !self.name.starts_with('_')
    }

    /// Where its `fn` is in [`TEXT`].
    pub(crate) fn offset(&self) -> usize {
        offset_of(self.code)
    }

    /// Its arguments as they are written, each with its default.
    pub(crate) fn arguments(&self) -> Vec<&'static str> {
        let list = self.code.split(['(', ')']).nth(1).unwrap_or_default();
        list.split(',').map(str::trim).filter(|argument| !argument.is_empty()).collect()
    }

    pub(crate) fn signature(&self) -> String {
        format!("{}({})", self.name, self.arguments().join(", "))
    }
}

fn offset_of(part: &str) -> usize {
    part.as_ptr().addr() - TEXT.as_ptr().addr()
}

/// In the order of the text.
pub(crate) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let (mut entries, mut open) = (Vec::new(), None);
        for line in TEXT.lines() {
            if let Some((name, _)) = line.strip_prefix("fn ").and_then(|rest| rest.split_once('('))
            {
                open = Some((name, offset_of(line)));
            }
            if line.ends_with('}')
                && !line.starts_with(' ')
                && let Some((name, start)) = open.take()
            {
                entries.push(Entry { name, code: &TEXT[start..offset_of(line) + line.len()] });
            }
        }
        entries
    });
    &ENTRIES
}

pub(crate) fn public() -> impl Iterator<Item = &'static Entry> {
    entries().iter().filter(|entry| entry.is_public())
}

pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    public().find(|entry| entry.name == name)
}

/// Each `name` that `text` has as `namespace::name`.
pub(crate) fn names_after<'a>(namespace: &str, text: &'a str, names: &mut Vec<&'a str>) {
    for (at, _) in text.match_indices(':') {
        if let Some(rest) = text[at..].strip_prefix("::")
            && text[..at].ends_with(namespace)
        {
            let length = rest.bytes().take_while(|b| b.is_ascii_alphanumeric() || *b == b'_');
            names.push(&rest[..length.count()]);
        }
    }
}

/// The code of the functions with these names, and of all that those call.
pub(crate) fn code_for(mut names: Vec<&str>) -> Vec<&'static str> {
    let (entries, mut code) = (entries(), Vec::new());
    let mut is_taken = vec![false; entries.len()];
    while let Some(name) = names.pop() {
        if let Some(index) = entries.iter().position(|entry| entry.name == name)
            && !std::mem::replace(&mut is_taken[index], true)
        {
            code.push(entries[index].code);
            names_after(NAMESPACE, entries[index].code, &mut names);
        }
    }
    code
}

/// Advice for a name that only the library has, or whose function there takes more.
pub(crate) fn pointer(name: &str) -> Option<String> {
    Some(format!("`{NAMESPACE}::{}`, after `use {PATH};`", find(name)?.signature()))
}
