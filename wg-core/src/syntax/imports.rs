//! Reads `use` items.

use super::children::Children;
use super::outline::Reader;
use super::slips::error;
use super::tree::{Brought, Import, Name};
use super::{Pair, Parsed, Rule};
use crate::diagnostic::Quoted;
use crate::library::{NAMESPACE, PATH};

pub(super) const FORMS: &str =
    "write `use std::nn;`, `use std::nn::{linear, silu};` or `use \"layers.webnn\";`";

/// The name that a `use` gives, by which its functions are called.
pub(super) fn namespace<'a>(import: Pair<'a>) -> Option<&'a str> {
    let mut found = None;
    for part in import.into_inner() {
        match part.as_rule() {
            Rule::path if part.as_str() == PATH => found = Some(NAMESPACE),
            Rule::alias => found = part.into_inner().next_back().map(|name| name.as_str()),
            Rule::listed => found = None,
            _ => {}
        }
    }
    found
}

impl<'a> Reader<'a, '_> {
    pub(super) fn import(&mut self, children: &mut Children<'a>) -> Parsed<Import<'a>> {
        let written = self.expect(children, &[Rule::string, Rule::path])?.as_str();
        let (path, brings) = match written.strip_prefix(PATH) {
            _ if written.starts_with('"') => (self.text.string(written)?, Brought::All),
            Some("") => {
                let name = self.text.word(&written[PATH.len() - NAMESPACE.len()..]);
                (self.text.word(written), Brought::Namespace(name))
            }
            Some(rest) if rest.starts_with("::") => {
                let name = self.text.word(&rest[2..]);
                return Ok(Import {
                    path: self.text.word(&written[..PATH.len()]),
                    brings: Brought::Listed(vec![name]),
                });
            }
            _ => {
                let message = format!("there is no library {}", Quoted(written));
                return Err(error(message, self.text.span(written)).advise(FORMS));
            }
        };
        if let Some(alias) = children.next_if(Rule::alias) {
            let name = self.plain_name(&mut Children::of(alias))?;
            return Ok(Import { path, brings: Brought::Namespace(name) });
        }
        let Some(listed) = children.next_if(Rule::listed) else {
            return Ok(Import { path, brings });
        };
        if path.is_quoted {
            return Err(error("a file's functions cannot be listed", self.span(&listed))
                .advise("take them all, or add `as l` and call them as `l::name`"));
        }
        let (mut listed, mut names) = (Children::of(listed), Vec::new());
        while !listed.is_empty() {
            names.push(self.plain_name(&mut listed)?);
        }
        Ok(Import { path, brings: Brought::Listed(names) })
    }

    fn plain_name(&self, children: &mut Children<'a>) -> Parsed<Name<'a>> {
        Ok(self.text.word(self.expect(children, &[Rule::field])?.as_str()))
    }
}
