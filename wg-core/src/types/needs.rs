//! Gathers what each part of a graph needs of its dynamic sizes.
//!
//! A model repeats a few demands in every layer, so each is worked out once and then looked up.

use std::collections::{HashMap, HashSet};

use super::conditions::{Fuel, Group, Outcome};
use super::{Condition, Size, Symbol, Symbols, TensorType, Verdict};
use crate::diagnostic::limits::MAX_SIZE;
use crate::source::Place;

#[derive(Clone, Default)]
pub(crate) struct Needs {
    /// In the order of the graph, each in normal form and at the first place that has it.
    pub list: Vec<Need>,
    /// Dynamic sizes whose axes a node keeps, though it would drop them at size 1.
    pub kept_axes: Vec<KeptAxis>,
    /// Each pair of formulas once.
    pub restatements: Vec<Restatement>,
    /// The graph comes from fixing some sizes of another, which may leave a node few choices for
    /// the rest. That is no mistake.
    pub are_partly_fixed: bool,
    /// Each condition in `list`, and whether it is only claimed.
    listed: HashSet<(Condition, bool)>,
    verdicts: HashMap<(Relation, Size, Size), Verdict>,
    kept_sizes: HashSet<Size>,
    fuel: Fuel,
}

#[derive(Clone)]
pub(crate) struct Need {
    pub condition: Condition,
    pub cause: Cause,
    pub place: Option<Place>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Cause {
    /// The rule of this operator.
    Rule(&'static str),
    /// The same, where it fixes a dynamic size and the user allows that.
    Waived(&'static str),
    /// The same, after a kept axis: the node would get other shapes where that axis is dropped.
    Doubtful(&'static str),
    /// A declared type must be one that a tensor can have.
    Declaration,
    /// This name reads as a formula.
    Formula(Symbol),
    Assertion,
    /// It holds in the graph that this one was made from.
    Inherited,
}

impl Cause {
    /// Whether the graph would run even at sizes that break the condition.
    pub(crate) fn is_claim(&self) -> bool {
        matches!(self, Self::Formula(_) | Self::Assertion | Self::Inherited)
    }

    /// Whether the graph fails at all sizes that break the condition.
    pub(crate) fn is_certain(&self) -> bool {
        matches!(self, Self::Rule(_) | Self::Waived(_) | Self::Declaration)
    }
}

#[derive(Clone)]
pub(crate) struct KeptAxis {
    pub size: Size,
    pub op: &'static str,
    pub place: Place,
}

/// An assertion's formula for a size that has another.
#[derive(Clone)]
pub(crate) struct Restatement {
    pub inferred: Size,
    pub asserted: Size,
    pub axis: usize,
    pub place: Place,
}

/// How one size must stand to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Equal,
    /// Equal, or either is 1.
    Broadcasts,
    /// Equal, or the first is 1.
    StretchesTo,
    AtMost,
    MultipleOf,
}

impl Relation {
    pub(crate) fn holds(self, a: i128, b: i128) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Broadcasts => a == b || a == 1 || b == 1,
            Self::StretchesTo => a == b || a == 1,
            Self::AtMost => a <= b,
            Self::MultipleOf => b > 0 && a % b == 0,
        }
    }

    /// Whether it can hold between unequal sizes, because one of them is 1.
    fn may_stretch(self, a: &Size, b: &Size) -> bool {
        match self {
            Self::Broadcasts => a.can_be_within(1, 1) || b.can_be_within(1, 1),
            Self::StretchesTo => a.can_be_within(1, 1),
            Self::Equal | Self::AtMost | Self::MultipleOf => false,
        }
    }

    pub(crate) fn condition(self, a: &Size, b: &Size) -> Condition {
        let is_one = |size| Condition::equal(size, &Size::ONE);
        match self {
            Self::Equal => Condition::equal(a, b),
            Self::Broadcasts => Condition::Any(vec![Condition::equal(a, b), is_one(a), is_one(b)]),
            Self::StretchesTo => Condition::Any(vec![Condition::equal(a, b), is_one(a)]),
            Self::AtMost => Condition::at_most(a, b),
            Self::MultipleOf => Condition::Multiple(a.clone(), b.clone()),
        }
    }
}

impl Needs {
    pub(crate) fn add(&mut self, need: Need) {
        let condition = match need.condition.normalized() {
            normal if normal == Condition::ALWAYS => return,
            // As it was asked, it still says what is wrong.
            normal if normal == Condition::NEVER => need.condition,
            normal => normal,
        };
        let cause = match need.cause {
            Cause::Rule(op) if !self.kept_axes.is_empty() => Cause::Doubtful(op),
            cause => cause,
        };
        if self.listed.insert((condition.clone(), cause.is_claim())) {
            self.list.push(Need { condition, cause, place: need.place });
        }
    }

    /// Needs what makes `ty` the type of a tensor: no size below 1, and not too many elements.
    pub(crate) fn add_tensor(&mut self, ty: &TensorType, cause: Cause, place: Place) {
        let mut most_elements = 1_i128;
        let need = |condition| Need { condition, cause: cause.clone(), place: Some(place) };
        for size in &*ty.shape {
            most_elements = most_elements.saturating_mul(size.bounds().most);
            if size.bounds().least < 1 {
                let question = (Relation::AtMost, Size::ONE, size.clone());
                if self.verdicts.insert(question, Verdict::Related).is_none() {
                    self.add(need(Condition::at_most(&Size::ONE, size)));
                }
            }
        }
        if most_elements > MAX_SIZE && !ty.shape.iter().any(Size::is_unknown) {
            self.add(need(Condition::Fits(ty.shape.clone())));
        }
    }

    pub(crate) fn keep_axis(&mut self, size: &Size, op: &'static str, place: Place) {
        if self.kept_sizes.insert(size.clone()) && size.can_be_within(1, 1) {
            self.kept_axes.push(KeptAxis { size: size.clone(), op, place });
        }
    }

    /// Whether an equation that seemed to fix a size leaves each of its sizes a choice, as
    /// `side / 32 = 7` and `past + rest = 512` do. A product that must equal a number does not
    /// count, since that is what a converter leaves of a reshape when it freezes the sizes.
    fn leaves_a_choice(&mut self, equation: &Condition) -> bool {
        let equation = equation.normalized();
        let groups = Group::split(&[&equation]);
        equation.is_sum_or_rounded()
            && groups.into_iter().all(|mut group| {
                group.judge(&mut self.fuel) == Outcome::Met
                    && group
                        .pinned(&mut self.fuel)
                        .iter()
                        .all(|(variable, _)| group.symbols[*variable].bounds().most == 1)
            })
    }
}

impl Symbols {
    /// What one node can tell of `relation` between `a` and `b`, and whether that is news: if so,
    /// the caller adds the need, unless it refuses the node.
    pub(crate) fn judge(&mut self, relation: Relation, a: &Size, b: &Size) -> (Verdict, bool) {
        self.read_formulas();
        let question = (relation, a.clone(), b.clone());
        if let Some(verdict) = self.needs.verdicts.get(&question) {
            return (*verdict, false);
        }
        let possible = |can: bool| if can { Verdict::Related } else { Verdict::Never };
        let verdict = match relation {
            Relation::AtMost => possible(a.can_be_at_most(b)),
            Relation::MultipleOf => possible(a.can_be_multiple_of(b)),
            _ => match self.judge_equality(a, b) {
                Verdict::Never => {
                    possible(self.needs.are_partly_fixed && relation.may_stretch(a, b))
                }
                verdict => verdict,
            },
        };
        self.needs.verdicts.insert(question, verdict);
        (verdict, true)
    }

    pub(crate) fn judge_equality(&mut self, a: &Size, b: &Size) -> Verdict {
        match self.compare(a, b) {
            Verdict::OnlyIfFixed => {
                let equation = Condition::equal(&self.resolve(a), &self.resolve(b));
                let has_choice = self.needs.leaves_a_choice(&equation);
                if has_choice { Verdict::Related } else { Verdict::OnlyIfFixed }
            }
            verdict => verdict,
        }
    }
}
