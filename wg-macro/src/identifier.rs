//! The one rule by which a graph's names become Rust identifiers.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use proc_macro2::{Ident, Span};
use unicode_ident::{is_xid_continue, is_xid_start};

/// The keywords of every edition, reserved ones included.
const KEYWORDS: &str = "Self _ abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// Two names, by their place in the list, that have one identifier.
pub(crate) struct Collision {
    pub first: usize,
    pub second: usize,
    pub identifier: Ident,
}

/// An identifier for each name. It is ASCII, unless only other letters tell two names apart.
pub(crate) fn identifiers(names: &[&str]) -> Result<Vec<Ident>, Collision> {
    let plain = Vec::from_iter(names.iter().map(|name| spell(name, |c| c.is_ascii())));
    let mut uses = HashMap::<&str, usize>::with_capacity(names.len());
    plain.iter().for_each(|word| *uses.entry(word).or_default() += 1);
    let mut owners = HashMap::with_capacity(names.len());
    let identify = |(second, word): (usize, &String)| {
        let identifier = match uses[word.as_str()] {
            1 => Ident::new(word, Span::call_site()),
            _ => Ident::new(&spell(names[second], |_| true), Span::call_site()),
        };
        // rustc has normalized it, so two encodings of one accent collide here.
        match owners.insert(identifier.to_string(), second) {
            Some(first) => Err(Collision { first, second, identifier }),
            None => Ok(identifier),
        }
    };
    plain.iter().enumerate().map(identify).collect()
}

/// Joins with `_` the runs of characters that `is_kept` and Rust both allow. The result gets a `_`
/// in front if it does not start with a letter or `_`, and a `_` behind if it is a keyword.
pub(crate) fn spell(name: &str, is_kept: fn(char) -> bool) -> String {
    let runs = name.split(|c| !is_kept(c) || !is_xid_continue(c));
    let mut joined = Vec::from_iter(runs.filter(|run| !run.is_empty())).join("_");
    if !joined.starts_with(|c| is_xid_start(c) || c == '_') {
        joined.insert(0, '_');
    }
    if is_keyword(&joined) {
        joined.push('_');
    }
    joined
}

pub(crate) fn is_keyword(word: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| KEYWORDS.split(' ').collect());
    ALL.contains(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(names: &[&str]) -> Option<Vec<String>> {
        Some(identifiers(names).ok()?.iter().map(Ident::to_string).collect())
    }

    #[test]
    fn every_name_gets_an_identifier() {
        let cases = [
            ("inputIds", "inputIds"),
            ("/enc/layer.0", "enc_layer_0"),
            ("$x", "x"),
            ("in:0", "in_0"),
            ("onnx::Add", "onnx_Add"),
            ("_a__b", "_a__b"),
            ("type", "type_"),
            ("self", "self_"),
            ("/gen", "gen_"),
            ("683", "_683"),
            ("_", "__"),
            ("é", "__"),
        ];
        for (name, expected) in cases {
            assert_eq!(spelled(&[name]).unwrap(), [expected]);
        }
    }

    #[test]
    fn other_letters_are_kept_only_to_tell_names_apart() {
        let names = ["高", "幅.0", "1幅", "größe", "x", "xé", "٣", "0"];
        let expected = ["高", "幅_0", "_1", "gr_e", "x", "xé", "_٣", "_0"];
        assert_eq!(spelled(&names).unwrap(), expected);
        assert_eq!(spelled(&["😀", "→"]), None);
    }
}
