//! Writes `docs/library.md` from the comments of `nn.webnn`.

use super::{TEXT, public};
use crate::source::FileId;
use crate::syntax::Text;

const INTRODUCTION: &str = "\
<!-- Generated from wg-core/src/library/nn.webnn by `UPDATE_DOCS=1 cargo test -p wg-core`. -->

# `std::nn`

`use std::nn;` gives these as `nn::linear` and so on; `use std::nn::{linear, silu};` gives some by their own names.
[The guide](authoring.md) shows them at work.

- Each computes what PyTorch's function of that name does. Any axis may be negative.
- Sizes may be dynamic, except those of a weight, the number of heads, and a head's width.
- In `f16`, what would overflow or vanish is computed in `f32`. Attention stays in `f16`, and scales `q` before the product.
- With static sizes, up to rank 5, each runs on `chromium-158-litert` and `rustnn-0.6`, in `f32` and `f16`; but for what
  the target refuses in any spelling, such as a stride above the image's size.
- A call with the same arguments as an earlier one gives the same value, and makes no new nodes.
- Signatures and results are promised. The nodes that they expand to, and those nodes' names, are not.
";

fn page() -> String {
    let (mut page, text) = (INTRODUCTION.to_owned(), Text { file: FileId::LIBRARY, all: TEXT });
    for group in TEXT.split("\n// ## ").skip(1) {
        let (title, rest) = group.split_once('\n').unwrap();
        let about =
            String::from_iter(rest.split_inclusive('\n').map_while(|it| it.strip_prefix("// ")));
        page += &format!("\n## {title}\n\n{about}{}", if about.is_empty() { "" } else { "\n" });
        page += "| Function | Gives |\n|---|---|\n";
        for entry in public().filter(|entry| text.span(group).range().contains(&entry.offset())) {
            let comment = text.comment_above(entry.offset());
            assert!(!comment.is_empty(), "`{}` has no comment", entry.name);
            let comment = Vec::from_iter(comment.split_whitespace()).join(" ");
            page += &format!("| `{}` | {comment} |\n", entry.signature());
        }
    }
    page
}

/// Holds `docs/{file}` to what it is generated as, or under `UPDATE_DOCS` rewrites it.
pub(crate) fn require_current(file: &str, page: &str) {
    let path = format!("{}/../docs/{file}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, page).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == page, "docs/{file} is stale; its first lines say how to update it");
}

#[test]
fn reference_page_is_current() {
    require_current("library.md", &page());
}

#[test]
fn the_lines_show_the_functions_that_the_parser_finds() {
    let mut report = crate::diagnostic::Report::default();
    let file = Text { file: FileId::MAIN, all: TEXT }.parse_used(&mut report).unwrap();
    let parsed = Vec::from_iter(file.items[1..].iter().map(|item| &TEXT[item.span.range()]));
    assert_eq!(parsed, Vec::from_iter(super::entries().iter().map(|entry| entry.code)));
    assert!(!report.has_errors());
}

#[test]
fn only_what_is_called_is_parsed() {
    let names =
        super::code_for(vec!["silu"]).into_iter().map(|code| &code[..code.find('(').unwrap()]);
    assert_eq!(Vec::from_iter(names), ["fn silu", "fn _float"]);
}
