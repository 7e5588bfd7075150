//! Each operator and each spelling of the dialect, as the checked graph has them.

#[path = "../../../tests/spellings/mod.rs"]
pub mod spellings;

use spellings::{Spelling, X};

use crate::Case;

pub fn case(spelling: Spelling, graph: webnn_wg::GraphJson) -> Case {
    Case { name: spelling.name, graph, inputs: vec![("x", X.into())], expected: spelling.expected }
}

pub fn cases() -> impl Iterator<Item = Case> {
    spellings::all().map(|spelling| {
        let checked = webnn_wg::check(&spelling.text).unwrap_or_else(|errors| panic!("{errors}"));
        case(spelling, checked.into_graph())
    })
}

/// A spelling is replaced only because rustnn needs it.
#[test]
fn each_replaced_spelling_goes_wrong_as_written() {
    for spelling in spellings::replaced() {
        let (name, written) = (spelling.name, webnn_wg::parse_wg_text(&spelling.text).unwrap());
        assert!(crate::compare(case(spelling, written)).is_err(), "{name}");
    }
}
