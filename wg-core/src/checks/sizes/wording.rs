//! How messages speak of needs.

use crate::diagnostic::{Diagnostic, Quoted, clip};
use crate::types::{Cause, Need, Symbol};

/// "matmul needs `total = past + 1`".
pub(crate) fn stated(Need { condition, cause, .. }: &Need) -> String {
    match cause {
        Cause::Rule(op) | Cause::Waived(op) | Cause::Doubtful(op) => {
            format!("{op} needs `{condition}`")
        }
        Cause::Declaration => format!("the type needs `{condition}`"),
        Cause::Formula(name) => format!("the name {} reads as a formula", Quoted(name.name())),
        Cause::Assertion => format!("the assertion says `{condition}`"),
        Cause::Inherited => format!("the original graph needs `{condition}`"),
    }
}

pub(super) fn at(diagnostic: Diagnostic, need: &Need) -> Diagnostic {
    need.place.into_iter().fold(diagnostic, Diagnostic::at)
}

/// Points at each of the needs, which are given latest first.
pub(super) fn explained(diagnostic: Diagnostic, needs: &[&Need]) -> Diagnostic {
    needs.iter().rev().fold(diagnostic, |diagnostic, need| match need.place {
        Some(place) => diagnostic.related(place, stated(need)),
        None => diagnostic.note(stated(need)),
    })
}

/// "the declared ranges are 1 <= m <= 4, 1 <= n <= 8".
pub(super) fn ranges<'a>(symbols: impl IntoIterator<Item = &'a Symbol>) -> String {
    const SHOWN: usize = 8;
    let mut named = Vec::from_iter(symbols.into_iter().filter(|symbol| !symbol.name().is_empty()));
    wg_runtime::sort(&mut named);
    named.dedup();
    let range =
        |symbol: &&Symbol| format!("1 <= {} <= {}", clip(symbol.name()), symbol.bounds().most);
    let shown = Vec::from_iter(named.iter().take(SHOWN).map(range));
    let more = if named.len() > SHOWN { ", ..." } else { "" };
    format!("the declared ranges are {}{more}", shown.join(", "))
}
