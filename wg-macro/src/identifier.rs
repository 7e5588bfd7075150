//! The one rule by which a graph's names become Rust identifiers.

/// The keywords of every edition, reserved ones included.
const KEYWORDS: &str = "Self _ abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// Joins the runs of ASCII letters, digits and `_` with `_`. The result gets a `_` in front if it
/// does not start with a letter or `_`, and a `_` behind if it is a keyword.
pub(crate) fn identifier(name: &str) -> String {
    let runs = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut joined = Vec::from_iter(runs.filter(|run| !run.is_empty())).join("_");
    if !joined.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        joined.insert(0, '_');
    }
    if KEYWORDS.split(' ').any(|keyword| keyword == joined) {
        joined.push('_');
    }
    joined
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
        assert_eq!(identifier(name), expected);
    }
}
