//! What `#[rustfmt::skip]` and `#[rustfmt::skip::macros(..)]` keep as it is.

use std::ops::Range;

pub fn nesting(word: &str) -> i32 {
    i32::from(matches!(word, "(" | "[" | "{")) - i32::from(matches!(word, ")" | "]" | "}"))
}

pub fn is_item_keyword(word: &str) -> bool {
    let keywords = "const enum extern fn impl let mod static struct trait type union use";
    keywords.split(' ').any(|keyword| keyword == word)
}

/// For each token of a file, whether it is skipped.
pub fn skipped(words: &[&str]) -> Vec<bool> {
    let (file, mut is_skipped) = (File::new(words), vec![false; words.len()]);
    for start in 0..words.len() {
        let (open, is_inner) = match words[start..] {
            _ if is_skipped[start] => continue,
            ["#", "[", ..] => (start + 1, false),
            ["#", "!", "[", ..] => (start + 2, true),
            _ => continue,
        };
        let after = file.next[open];
        let Some(skip) = Skip::of(&words[open..after]) else { continue };
        let scope =
            after..if is_inner { file.end_of_block(after) } else { file.end_of_item(after) };
        match skip {
            Skip::All => is_skipped[scope].fill(true),
            Skip::Macros(names) => {
                for call in file.calls(scope, names) {
                    is_skipped[call].fill(true);
                }
            }
        }
    }
    is_skipped
}

enum Skip<'a> {
    All,
    Macros(&'a [&'a str]),
}

impl<'a> Skip<'a> {
    /// The path may stand inside a `cfg_attr`.
    fn of(attribute: &'a [&'a str]) -> Option<Self> {
        (0..attribute.len()).find_map(|start| match &attribute[start..] {
            ["rustfmt", ":", ":", "skip", ":", ":", "macros", names @ ..] => {
                Some(Self::Macros(names))
            }
            ["rustfmt", ":", ":", "skip", "]" | ")" | ",", ..] | ["rustfmt_skip", ..] => {
                Some(Self::All)
            }
            _ => None,
        })
    }
}

/// Tokens whose brackets are paired.
struct File<'a> {
    words: &'a [&'a str],
    /// For each token, the one after it, or after the brackets that it opens.
    next: Vec<usize>,
}

impl<'a> File<'a> {
    fn new(words: &'a [&'a str]) -> Self {
        let (mut next, mut open) = (Vec::from_iter(1..=words.len()), Vec::new());
        for (index, word) in words.iter().enumerate() {
            if nesting(word) > 0 {
                open.push(index);
            } else if let Some(opening) = open.pop_if(|_| nesting(word) < 0) {
                next[opening] = index + 1;
            }
        }
        Self { words, next }
    }

    /// The tokens from `start` to the bracket that closes around it, without those in further ones.
    fn level(&self, start: usize) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(start), |&index| self.next.get(index).copied());
        all.take_while(|&index| self.words.get(index).is_some_and(|word| nesting(word) >= 0))
    }

    fn end_of_block(&self, start: usize) -> usize {
        self.level(start).last().map_or(start, |last| self.next[last])
    }

    /// Of the item, statement, field, argument or arm that starts here.
    fn end_of_item(&self, start: usize) -> usize {
        let (mut keyword, mut end) = (None, start);
        for index in self.level(start) {
            let word = self.words[index];
            end = self.next[index];
            if is_item_keyword(word) && matches!(keyword, None | Some("const")) {
                keyword = Some(word);
            }
            let has_value = matches!(keyword, Some("let" | "const" | "static"));
            let goes_on = matches!(self.words.get(end), Some(&("else" | "." | "?" | "=")));
            match word {
                ";" => break,
                "," if keyword.is_none() => break,
                "{" if !has_value && !goes_on => break,
                _ => {}
            }
        }
        end
    }

    /// The arguments of each call of these macros.
    fn calls(&self, scope: Range<usize>, names: &[&str]) -> Vec<Range<usize>> {
        let is_named = |name: &&str| names.contains(name) || names.contains(&"*");
        let arguments = |index: usize| match &self.words[index..] {
            [name, "!", _, ..] if is_named(name) => Some(index + 2..self.next[index + 2]),
            _ => None,
        };
        scope.filter_map(arguments).collect()
    }
}
