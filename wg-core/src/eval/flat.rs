//! Each way in which a flat graph is evaluated otherwise than other text.
//!
//! Converters write flat graphs, and the first release read nothing else. Those that it accepted
//! keep their meaning. One with an error is read again by the whole grammar, which words it.

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// `x.shape` can be a field of `x`. Otherwise it is one name.
    pub has_fields: bool,
    /// `inf` as an operand is a number, and `f32` after `=` a data type. Otherwise they are names.
    pub has_value_words: bool,
    /// A word in an option that is no string's place can be a slip. Otherwise it is a string.
    pub has_computed_options: bool,
    /// `len`, `assert`, `sqrt(2)` and the like are functions, and so may an unknown name be.
    /// Otherwise each call but `dyn` is an operator's.
    pub has_functions: bool,
    /// A call such as `split` gives a list. Otherwise a nested call has one result.
    pub has_lists_of_results: bool,
    /// A number beside a tensor becomes a constant. Otherwise it is an error.
    pub has_scalars: bool,
    /// `const` can share the weights of `consts`, and lend their name to the graph.
    pub has_shared_weights: bool,
    /// Nodes, steps and memory are limited. Otherwise only the length of the text is.
    pub has_budget: bool,
    /// Types are worked out even if the graph is unchecked, since an expression may ask for one.
    pub needs_types: bool,
    /// Errors are worded, and evaluation goes on after one.
    pub explains_errors: bool,
}

impl Rules {
    pub(super) fn new(is_flat: bool) -> Self {
        let whole = !is_flat;
        Self {
            has_fields: whole,
            has_value_words: whole,
            has_computed_options: whole,
            has_functions: whole,
            has_lists_of_results: whole,
            has_scalars: whole,
            has_shared_weights: whole,
            has_budget: whole,
            needs_types: whole,
            explains_errors: whole,
        }
    }
}
