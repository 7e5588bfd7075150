//! Finds a missing quote or brace. It pairs up the later ones wrongly, so it is reported alone.

use super::slips::error;
use super::{Parsed, Rule, Text};
use crate::diagnostic::Report;
use crate::source::Span;

/// A `{`, and the indentation of its line.
type Opening<'a> = (&'a str, usize);

impl Text<'_> {
    /// `slips` has what reading this text by `rule` found, and `unclosed` is the block that it left open.
    pub(super) fn check_balance(
        self,
        rule: Rule,
        slips: &Report,
        unclosed: Option<Span>,
    ) -> Parsed<()> {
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
        let unclosed_brace = |brace| error("this `{` has no closing `}`", self.span(brace));
        let blames_an_outer_block =
            unclosed.zip(first_to_close_further_left).is_some_and(|(body, brace)| {
                (body.start + 1..body.end).contains(&self.span(brace).start)
            });
        let is_precise = slips.error_count() == 1 && !blames_an_outer_block;
        let hint = "the `}` that pairs with it is less indented, so it seems to be another's";
        let cause = match (first_to_close_further_left, open.last()) {
            _ if has_surplus => slips.clone().into_first_error().filter(|_| !is_precise),
            (Some(brace), Some(_)) if !is_precise => Some(unclosed_brace(brace).note(hint)),
            // A file of functions has no outer block to take a brace from.
            (None, Some((brace, _))) if rule == Rule::used_file => Some(unclosed_brace(brace)),
            _ => None,
        };
        cause.map_or(Ok(()), Err)
    }
}
