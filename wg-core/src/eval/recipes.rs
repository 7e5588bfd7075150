//! `random` and `reference`, which stand for a whole tensor of a test.

use std::rc::Rc;

use super::value::Value;
use super::{Eval, Evaluator};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Number;
use crate::syntax::tree::{Call, Expr};

#[derive(Clone, Copy)]
pub(crate) enum Recipe {
    Random { ends: [Number; 2], seed: u64 },
    Reference,
}

pub(super) const NAMES: [&str; 2] = ["random", "reference"];

impl<'t> Evaluator<'t> {
    /// `None` for a call of anything else. In the graph itself, both names are left to operators.
    pub(super) fn recipe(&mut self, call: &'t Call<'t>) -> Option<Eval<Value>> {
        let name = call.name.as_word().filter(|_| self.section.is_none())?;
        let recipe = match (name, &call.positional[..], &call.named[..]) {
            ("random", [low, high], []) => self.random([low, high], None),
            ("random", [low, high, seed], []) => self.random([low, high], Some(seed)),
            ("random", [low, high], [(key, seed)]) if key.text == "seed" => {
                self.random([low, high], Some(seed))
            }
            ("reference", [], []) => Ok(Recipe::Reference),
            ("random" | "reference", ..) => {
                let message = match name {
                    "random" => {
                        "`random` takes two ends and perhaps a seed, as in `random(-1, 1, seed = 7)`"
                    }
                    _ => "`reference` takes no arguments",
                };
                Err(self.fail(Diagnostic::new(Code::InvalidCall, message).at(call.span)))
            }
            _ => return None,
        };
        Some(recipe.map(|recipe| Value::Recipe(Rc::new(recipe))))
    }

    fn random(&mut self, ends: [&'t Expr<'t>; 2], seed: Option<&'t Expr<'t>>) -> Eval<Recipe> {
        let [low, high] = ends.map(|end| match self.eval(end)? {
            Value::Number(number, truncation) => {
                // An end of 0 from `1 / 2` is never meant.
                if number == Number::Integer(0) {
                    truncation.iter().for_each(|truncation| self.suspect(truncation));
                }
                Ok(number)
            }
            other => Err(self.expected("a number", &other, end.span())),
        });
        let seed = match seed {
            None => 0,
            Some(expr) => match self.eval(expr)? {
                Value::Number(Number::Integer(seed), _) if u64::try_from(seed).is_ok() => {
                    seed as u64
                }
                other => return Err(self.expected("a whole number from 0", &other, expr.span())),
            },
        };
        Ok(Recipe::Random { ends: [low?, high?], seed })
    }
}
