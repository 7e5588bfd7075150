//! The vocabulary in which table entries are written.

mod operand;
mod param;

pub(crate) use operand::*;
pub(crate) use param::*;

use super::bound::Arguments;
use super::call::Call;
use crate::diagnostic::Diagnostic;
use crate::model::DataType;
use crate::types::TensorType;

pub(crate) type Outcome<T = TensorType> = Result<T, Diagnostic>;

pub(crate) struct Op {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) operands: &'static [Operand],
    pub(crate) params: &'static [Param],
    pub(super) rule: Rule,
    /// As `opSupportLimits()` has them. The last also serves any further results.
    result_names: &'static [&'static str],
    /// What other frameworks call it, in lower case without `_`.
    pub(crate) known_as: &'static [&'static str],
    /// Functions that WebNN lacks, and that end in a call of this operator.
    pub(super) recipes: &'static [Recipe],
    /// The sign that an expression would have for it.
    pub(super) sign: Option<&'static str>,
    /// Its operands broadcast and pair up element by element, so a number can stand for one.
    pub(crate) is_elementwise: bool,
    /// `None` for an operator of the specification.
    pub(super) stands_for: Option<StandsFor>,
    /// Whether rustnn would misread the call, which the one that it stands for then replaces.
    pub(super) is_misread: fn(&Arguments) -> bool,
    /// The entry for another set of options, whose rule replaces them with this one's.
    pub(super) other_form: Option<&'static Op>,
}

/// What other frameworks call a function of `x`, in lower case without `_`, and how to write it.
pub(super) type Recipe = (&'static [&'static str], &'static str);

/// What a browser is given in place of an operator that only real files have.
#[derive(Clone, Copy)]
pub(super) enum StandsFor {
    /// This operator, with the same operands, the options that both have, and the same result.
    Call(&'static str),
    /// A constant that holds the operand's sizes.
    Sizes,
    /// Nothing: the checked graph has it among its constants.
    Declaration,
}

/// Runs once the driver has checked counts, kinds, data types and ranks.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    One(fn(&mut Call) -> Outcome),
    Many(fn(&mut Call) -> Outcome<Vec<TensorType>>),
}

/// An operator whose result has the type of its first operand, until a rule says otherwise.
pub(crate) const fn op(name: &'static str, summary: &'static str) -> Op {
    Op {
        name,
        summary,
        operands: &[],
        params: &[],
        rule: Rule::One(|call| Ok(call.input().ty.clone())),
        result_names: &["output"],
        known_as: &[],
        recipes: &[],
        sign: None,
        is_elementwise: false,
        stands_for: None,
        is_misread: |_| false,
        other_form: None,
    }
}

impl Op {
    pub(crate) const fn operands(self, operands: &'static [Operand]) -> Self {
        Self { operands, ..self }
    }

    pub(crate) const fn params(self, params: &'static [Param]) -> Self {
        Self { params, ..self }
    }

    pub(super) const fn result(self, rule: fn(&mut Call) -> Outcome) -> Self {
        let rule = Rule::One(rule);
        Self { rule, ..self }
    }

    pub(super) const fn results(
        self,
        result_names: &'static [&'static str],
        rule: fn(&mut Call) -> Outcome<Vec<TensorType>>,
    ) -> Self {
        let rule = Rule::Many(rule);
        Self { rule, result_names, ..self }
    }

    pub(crate) const fn known_as(self, known_as: &'static [&'static str]) -> Self {
        Self { known_as, ..self }
    }

    pub(super) const fn sign(self, sign: &'static str) -> Self {
        Self { sign: Some(sign), ..self }
    }

    pub(super) const fn elementwise(self) -> Self {
        Self { is_elementwise: true, ..self }
    }

    pub(super) const fn recipes(self, recipes: &'static [Recipe]) -> Self {
        Self { recipes, ..self }
    }

    pub(super) const fn misread_if(self, is_misread: fn(&Arguments) -> bool) -> Self {
        Self { is_misread, ..self }
    }

    pub(super) const fn or_form(self, form: &'static Op) -> Self {
        Self { other_form: Some(form), ..self }
    }

    pub(super) const fn stands_for(mut self, standard: StandsFor) -> Self {
        self.stands_for = Some(standard);
        self
    }

    pub(crate) fn is_standard(&self) -> bool {
        self.stands_for.is_none()
    }

    /// Whether each element of the result comes from the operands' elements at its place alone.
    pub(crate) fn is_pointwise(&self) -> bool {
        let is_number =
            |param: &Param| matches!(param.kind, Kind::Float | Kind::Number | Kind::DataType(_));
        self.is_elementwise || self.operands.len() == 1 && self.params.iter().all(is_number)
    }

    /// Whether each element of the result is 0, or a copy of one that the call was given.
    pub(crate) fn only_moves_data(&self) -> bool {
        self.operands.iter().any(|operand| {
            let takes_any =
                matches!(operand.dtypes, Dtypes::OneOf(all) if all.len() == DataType::ALL.len());
            takes_any && operand.purpose != Some(Purpose::Converted)
        })
    }

    /// Whether a browser's method gives a list, even if of one.
    pub(crate) fn gives_list(&self) -> bool {
        matches!(self.rule, Rule::Many(_))
    }

    pub(crate) fn result_name(&self, index: usize) -> &'static str {
        self.result_names[index.min(self.result_names.len() - 1)]
    }

    pub(crate) fn takes_operand_option(&self, key: &str) -> bool {
        let mut params = self.params.iter();
        params.any(|param| param.name == key && matches!(param.kind, Kind::Operand(..)))
    }

    pub(crate) fn has_operand(&self, name: &str) -> bool {
        self.operands.iter().any(|operand| operand.name == name) || self.takes_operand_option(name)
    }

    /// Whether the operand at `position` is past those that the specification gives it.
    pub(crate) fn is_past_operands(&self, position: usize) -> bool {
        position >= self.operands.len() && !self.is_variadic()
    }

    /// The option that goes by `key`, with the table's own copy of that.
    pub(super) fn option(&self, key: &str) -> Option<(usize, &'static Param, &'static str)> {
        let mut params = self.params.iter().chain(COMMON).enumerate();
        params.find_map(|(index, param)| Some((index, param, param.spelling(key)?)))
    }

    pub(crate) fn is_variadic(&self) -> bool {
        matches!(self.operands, [operand] if operand.count == Count::OneOrMore)
    }

    pub(crate) fn required_params(&self) -> impl Iterator<Item = &'static Param> {
        self.params.iter().filter(|param| param.is_required())
    }

    /// The options that literals after the operands are likely meant for, in order.
    pub(crate) fn options_by_position(&self) -> Vec<&'static Param> {
        let mut options = Vec::from_iter(self.required_params());
        for param in self.params {
            if param.is_standard && param.operand().is_none() && !param.is_required() {
                options.push(param);
            }
        }
        options
    }

    /// The shortest call: `softmax(input, axis=...)`.
    pub(crate) fn signature(&self) -> String {
        let operands = self.operands.iter().map(|operand| match operand.count {
            Count::OneOrMore => format!("[{}...]", operand.name),
            Count::One | Count::ZerosLike(_) => operand.name.to_owned(),
        });
        let named = self.required_params().map(|p| format!("{}=...", p.name));
        let arguments: Vec<_> = operands.chain(named).collect();
        format!("{}({})", self.name, arguments.join(", "))
    }
}
