//! Reads expressions, with Rust's precedence.

use std::collections::VecDeque;

use super::children::Children;
use super::habits::foreign_method;
use super::items::Context;
use super::outline::Reader;
use super::slips::error;
use super::tree::{Call, Expr, Name, Range, Sign, Type};
use super::words::is_number;
use super::{Pair, Parsed, Rule};
use crate::diagnostic::{Code, Diagnostic, Quoted};

/// The operators between operands, from the loosest to the tightest.
const LEVELS: [&[&str]; 5] =
    [&["||"], &["&&"], &["==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];
const COMPARISONS: usize = 2;
/// Signs before one operand, and suffixes after it. Each nests the tree without a bracket.
const MAX_AFFIXES: usize = 16;

/// A part of an expression, once its words have been taken apart.
enum Token<'a> {
    Operand(Expr<'a>),
    Prefix(Sign<'a>),
    Infix(Sign<'a>),
    Range(Sign<'a>),
    Suffix(Pair<'a>),
}

type Tokens<'a> = VecDeque<Token<'a>>;

impl<'a> Reader<'a, '_> {
    pub(super) fn next_expr(&mut self, children: &mut Children<'a>) -> Parsed<Expr<'a>> {
        let pair = self.expect(children, &[Rule::expression, Rule::repetition])?;
        match pair.as_rule() {
            Rule::repetition => {
                self.repetition(&mut Children::of(pair), Context::Values).map(Expr::For)
            }
            _ => self.expr(pair),
        }
    }

    pub(super) fn expr(&mut self, pair: Pair<'a>) -> Parsed<Expr<'a>> {
        let mut tokens = self.tokens(pair)?;
        self.whole(&mut tokens)
    }

    /// A data type and a shape read as an expression that ends in an index.
    pub(super) fn tensor_type(&mut self, pair: Pair<'a>) -> Parsed<Type<'a>> {
        let span = self.span(&pair);
        let mut tokens = self.tokens(pair)?;
        match tokens.pop_back() {
            Some(Token::Suffix(shape)) if shape.as_rule() == Rule::list => {
                let (dtype, span) = (self.whole(&mut tokens)?, span.to(self.span(&shape)));
                Ok(Type { dtype, sizes: self.list(shape)?, span })
            }
            last => {
                let at = match last {
                    Some(Token::Suffix(other)) if other.as_rule() == Rule::arguments => {
                        self.span(&other).start
                    }
                    _ => self.slips.trimmed(span).end,
                };
                Err(self.slips.lacks_type("a shape in `[ ]`", at))
            }
        }
    }

    fn tokens(&mut self, pair: Pair<'a>) -> Parsed<Tokens<'a>> {
        let (mut children, mut tokens) = (Children::of(pair), Tokens::new());
        while let Some((rule, pair)) = children.next_with_rule() {
            let sign = self.sign(pair.as_str());
            let is_suffix = matches!(tokens.back(), Some(Token::Operand(_) | Token::Suffix(_)));
            let token = match rule {
                Rule::word => {
                    self.word_tokens(pair.as_str(), &mut tokens);
                    continue;
                }
                Rule::prefix => Token::Prefix(sign),
                Rule::infix => Token::Infix(sign),
                Rule::range => Token::Range(sign),
                Rule::list | Rule::arguments | Rule::member if is_suffix => Token::Suffix(pair),
                _ => Token::Operand(self.primary(pair, children.parent)?),
            };
            tokens.push_back(token);
        }
        if self.defined.has_compound() {
            self.refuse_spaced_names(&tokens)?;
        }
        Ok(tokens)
    }

    fn primary(&mut self, pair: Pair<'a>, parent: &str) -> Parsed<Expr<'a>> {
        let span = self.span(&pair);
        Ok(match pair.as_rule() {
            Rule::number => Expr::Number(self.text.digits(pair.as_str())),
            Rule::string => Expr::Name(self.string(pair.as_str())?),
            Rule::list => Expr::List(self.list(pair)?, span),
            Rule::object => Expr::Object(self.entries(pair)?, span),
            Rule::conditional => {
                Expr::If(self.conditional(&mut Children::of(pair), Context::Values)?)
            }
            Rule::group => {
                let mut children = Children::of(pair);
                let inner = self.next_expr(&mut children)?;
                self.finish(&mut children)?;
                Expr::Group(Box::new(inner), span)
            }
            _ => return Err(self.slips.explain(&pair, self.text.span(parent))),
        })
    }

    fn sign(&self, text: &'a str) -> Sign<'a> {
        Sign { text, span: self.text.span(text) }
    }

    fn word_tokens(&mut self, word: &'a str, tokens: &mut Tokens<'a>) {
        let Some(parts) = self.defined.split(word) else {
            return tokens.push_back(Token::Operand(Expr::Name(self.operand_word(word))));
        };
        for (part, joint) in parts {
            tokens.push_back(Token::Operand(match is_number(part) {
                true => Expr::Number(self.text.digits(part)),
                false => Expr::Name(self.operand_word(part)),
            }));
            match joint {
                "/" => tokens.push_back(Token::Infix(self.sign(joint))),
                ".." => tokens.push_back(Token::Range(self.sign(joint))),
                _ => {}
            }
        }
    }

    fn operand_word(&mut self, written: &'a str) -> Name<'a> {
        if self.defined.is_path(written) { self.text.word(written) } else { self.word(written) }
    }

    /// The token form has no spaces, so it would read `a / b` as the name `a/b`.
    fn refuse_spaced_names(&self, tokens: &Tokens) -> Parsed<()> {
        let spelling = |token: &Token<'_>| match token {
            Token::Operand(Expr::Name(Name { span, is_quoted: false, .. })) => Some(*span),
            Token::Operand(Expr::Number(digits)) => Some(digits.span),
            Token::Infix(sign) | Token::Range(sign) if matches!(sign.text, "/" | "..") => {
                Some(sign.span)
            }
            _ => None,
        };
        for (index, token) in tokens.iter().enumerate() {
            let Token::Operand(Expr::Name(first @ Name { is_quoted: false, .. })) = token else {
                continue;
            };
            let mut joined = first.text.to_string();
            let following = tokens.range(index + 1..).take(MAX_AFFIXES).map_while(spelling);
            for (count, span) in following.enumerate() {
                joined += self.text.at(span);
                if count % 2 == 1 && self.defined.has_stem(&joined) {
                    let (name, start) = (Quoted(&joined), &first.text);
                    let slip =
                        error(format!("this could also be the name {name}"), first.span.to(span));
                    return Err(slip.advise(format_args!(
                        "write the name without spaces, or put {} in parentheses",
                        Quoted(start)
                    )));
                }
            }
        }
        Ok(())
    }

    fn whole(&mut self, tokens: &mut Tokens<'a>) -> Parsed<Expr<'a>> {
        let mut side = |tokens: &mut Tokens<'a>| match tokens.front() {
            None | Some(Token::Range(_)) => Ok(None),
            _ => self.chain(tokens, 0).map(Some),
        };
        match (side(tokens)?, tokens.pop_front(), side(tokens)?, tokens.pop_front()) {
            (Some(expr), None, ..) => Ok(expr),
            (start, Some(Token::Range(sign)), end, None) => {
                Ok(Expr::Range(Box::new(Range { start, sign, end })))
            }
            (.., last) => Err(self.out_of_place(last)),
        }
    }

    fn out_of_place(&self, token: Option<Token>) -> Diagnostic {
        let span = match token {
            Some(Token::Prefix(sign) | Token::Infix(sign) | Token::Range(sign)) => sign.span,
            Some(Token::Operand(expr)) => expr.span(),
            Some(Token::Suffix(pair)) => self.span(&pair),
            None => return Diagnostic::new(Code::Syntax, "an expression is incomplete"),
        };
        error(format!("{} cannot stand here", Quoted(self.text.at(span))), span)
            .advise("add parentheses")
    }

    /// Reads operands and the operators of `LEVELS[least..]`.
    fn chain(&mut self, tokens: &mut Tokens<'a>, least: usize) -> Parsed<Expr<'a>> {
        let next_sign = |tokens: &Tokens<'a>| match tokens.front() {
            Some(Token::Infix(sign)) => {
                Some((LEVELS.iter().position(|signs| signs.contains(&sign.text))?, *sign))
            }
            _ => None,
        };
        let mut left = self.term(tokens)?;
        while let Some((level, _)) = next_sign(tokens).filter(|(level, _)| *level >= least) {
            let mut rest = Vec::new();
            while let Some((_, sign)) = next_sign(tokens).filter(|(other, _)| *other == level) {
                if level == COMPARISONS && !rest.is_empty() {
                    return Err(
                        error("comparisons do not chain", sign.span).advise("join two with `&&`")
                    );
                }
                tokens.pop_front();
                rest.push((sign, self.chain(tokens, level + 1)?));
            }
            left = Expr::Chain(Box::new(left), rest);
        }
        Ok(left)
    }

    fn term(&mut self, tokens: &mut Tokens<'a>) -> Parsed<Expr<'a>> {
        let mut prefixes = Vec::new();
        let mut expr = loop {
            match tokens.pop_front() {
                Some(Token::Prefix(sign)) => prefixes.push(sign),
                Some(Token::Operand(expr)) => break expr,
                other => return Err(self.out_of_place(other)),
            }
        };
        let suffixes = tokens.iter().take_while(|token| matches!(token, Token::Suffix(_))).count();
        if prefixes.len() + suffixes > MAX_AFFIXES {
            let message =
                format!("an operand may have at most {MAX_AFFIXES} signs, indices and fields");
            return Err(Diagnostic::new(Code::Limit, message).at(expr.span()));
        }
        for token in tokens.drain(..suffixes) {
            if let Token::Suffix(pair) = token {
                expr = self.suffixed(expr, pair)?;
            }
        }
        Ok(prefixes
            .into_iter()
            .rfold(expr, |operand, sign| Expr::Prefixed(sign, Box::new(operand))))
    }

    fn suffixed(&mut self, base: Expr<'a>, suffix: Pair<'a>) -> Parsed<Expr<'a>> {
        let span = self.span(&suffix);
        match (suffix.as_rule(), base) {
            (Rule::arguments, Expr::Name(name)) => {
                Ok(Expr::Call(Box::new(self.call(name, suffix)?)))
            }
            (Rule::arguments, Expr::Member(base, method)) => {
                let receiver = self.text.at(base.span());
                let advice = foreign_method(receiver, &method.text, None).unwrap_or_else(|| {
                    format!("write {}", Quoted(&format!("{}({receiver}, ...)", method.text)))
                });
                Err(error("a value has no methods", method.span).advise(advice))
            }
            (Rule::arguments, _) => {
                Err(error("only a name can be called", span).advise("to multiply, write `*`"))
            }
            (Rule::member, base) => {
                let field = self.expect(&mut Children::of(suffix), &[Rule::field])?;
                Ok(Expr::Member(Box::new(base), Box::new(self.text.word(field.as_str()))))
            }
            (_, base) => match self.list(suffix)? {
                none if none.is_empty() => Err(error("an index is missing", span)
                    .advise("write a number or a range, as in `x[0]` or `x[.., 1..3]`")),
                mut parts => {
                    let whole = base.span().to(span);
                    parts.insert(0, base);
                    Ok(Expr::Index(parts, whole))
                }
            },
        }
    }

    fn list(&mut self, pair: Pair<'a>) -> Parsed<Vec<Expr<'a>>> {
        let (mut children, mut items) = (Children::of(pair), Vec::new());
        while !children.is_empty() {
            items.push(self.next_expr(&mut children)?);
        }
        Ok(items)
    }

    fn entries(&mut self, pair: Pair<'a>) -> Parsed<Vec<(Name<'a>, Expr<'a>)>> {
        let (mut children, mut entries) = (Children::of(pair), Vec::new());
        while !children.is_empty() {
            entries.push((self.next_name(&mut children)?, self.next_expr(&mut children)?));
        }
        Ok(entries)
    }

    pub(super) fn call(&mut self, name: Name<'a>, arguments: Pair<'a>) -> Parsed<Call<'a>> {
        let (span, mut children) = (name.span.to(self.span(&arguments)), Children::of(arguments));
        let (mut positional, mut named) = (Vec::new(), Vec::new());
        while let Some(rule) = children.peek() {
            match rule {
                Rule::expression => positional.push(self.next_expr(&mut children)?),
                _ => named.push((self.next_name(&mut children)?, self.assigned(&mut children)?)),
            }
        }
        Ok(Call::new(name, positional, named, span))
    }
}
