//! Each operator and each spelling of the dialect, as a `test` block.

#[path = "../../../tests/suite/spellings/mod.rs"]
pub mod spellings;

use spellings::{Spelling, X};
use webnn_wg::{Case, Diagnostics, check};

/// `text` is the spelling's graph, as it is written or as another program saved it.
pub fn case(spelling: &Spelling, text: &str) -> Result<Case, Diagnostics> {
    let Spelling { name, expected, .. } = spelling;
    let test = format!(
        "test {name:?} @atol(1e-5) {{ inputs {{ x = {X:?}; }} outputs {{ y = {expected:?}; }} }}"
    );
    let graph = text.trim_end().strip_suffix('}').unwrap_or(text);
    Ok(check(&format!("{graph} {test} }}"))?.cases()[0].clone())
}
