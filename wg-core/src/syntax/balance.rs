//! Finds a missing quote or brace. It pairs up the later ones wrongly, so it is reported alone.

use super::slips::error;
use super::{Parsed, Rule, Text};
use crate::diagnostic::Report;

/// A `{`, and the indentation of its line.
type Opening<'a> = (&'a str, usize);

impl Text<'_> {
    /// `slips` has what reading this text found.
    pub(super) fn check_balance(self, slips: &Report) -> Parsed<()> {
        let (mut open, mut has_surplus) = (Vec::<Opening>::new(), false);
        let (mut first_to_cross_a_line, mut first_to_close_further_left) = (None, None);
        let mut indentation = 0;
        for pair in self.pairs(Rule::delimiters, self.all)? {
            match (pair.as_rule(), pair.as_str()) {
                (Rule::string, string) if string.contains('\n') => {
                    first_to_cross_a_line.get_or_insert(string);
                }
                (Rule::endless_string, string) => {
                    let quote = &first_to_cross_a_line.unwrap_or(string)[..1];
                    return Err(error("this string has no closing `\"`", self.span(quote)));
                }
                (Rule::between, between) => {
                    if let Some((_, line)) = between.rsplit_once('\n') {
                        indentation = line.len() - line.trim_start().len();
                    }
                }
                (Rule::delimiter, brace @ "{") => open.push((brace, indentation)),
                (Rule::delimiter, _) => match open.pop() {
                    Some((brace, depth)) if depth > indentation => {
                        first_to_close_further_left.get_or_insert(brace);
                    }
                    Some(_) => {}
                    None => has_surplus = true,
                },
                _ => {}
            }
        }
        let cause = if slips.error_count() == 1 {
            None
        } else if has_surplus {
            slips.clone().into_first_error()
        } else {
            first_to_close_further_left.filter(|_| !open.is_empty()).map(|brace| {
                error("this `{` has no closing `}`", self.span(brace)).note(
                    "the `}` that pairs with it is less indented, so it seems to be another's",
                )
            })
        };
        cause.map_or(Ok(()), Err)
    }
}
