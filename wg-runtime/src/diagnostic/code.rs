//! The stable words that name each kind of diagnostic.

use super::{Diagnostic, Quoted, nearest};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Error,
    /// An error that `allow` can lift.
    Waivable,
    Warning,
}

macro_rules! codes {
    ($($variant:ident $word:literal $level:ident,)*) => {
        /// A kind of diagnostic.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Code {
            $(#[doc = $word] $variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// As users write it.
            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }

            pub fn level(self) -> Level {
                match self {
                    $(Self::$variant => Level::$level,)*
                }
            }
        }
    };
}

codes! {
    Syntax "syntax" Error,
    Limit "limit" Error,
    InvalidJson "invalid_json" Error,
    UnreadableFile "unreadable_file" Error,
    InvalidSetting "invalid_setting" Error,
    UnsupportedVersion "unsupported_version" Error,
    UnknownDtype "unknown_dtype" Error,
    InvalidNumber "invalid_number" Error,
    LiteralOperand "literal_operand" Error,
    InvalidName "invalid_name" Error,
    DuplicateName "duplicate_name" Error,
    DuplicateOption "duplicate_option" Error,
    UnknownName "unknown_name" Error,
    UseBeforeDefinition "use_before_definition" Error,
    InvalidShape "invalid_shape" Error,
    InvalidConstant "invalid_constant" Error,
    ConflictingBounds "conflicting_bounds" Error,
    OperandCount "operand_count" Error,
    ResultCount "result_count" Error,
    MissingOption "missing_option" Error,
    InvalidOption "invalid_option" Error,
    DtypeMismatch "dtype_mismatch" Error,
    RankMismatch "rank_mismatch" Error,
    ShapeMismatch "shape_mismatch" Error,
    TypeAssertion "type_assertion" Error,
    UnknownType "unknown_type" Error,
    InvalidWeights "invalid_weights" Error,
    MissingWeight "missing_weight" Error,
    WeightMismatch "weight_mismatch" Error,
    NameCollision "name_collision" Error,
    InvalidSize "invalid_size" Error,
    Unprintable "unprintable" Error,
    Unsupported "unsupported" Error,
    InvalidExpression "invalid_expression" Error,
    InvalidCall "invalid_call" Error,
    FailedAssertion "failed_assertion" Error,
    InvalidTest "invalid_test" Error,
    UnknownOp "unknown_op" Waivable,
    UnknownOption "unknown_option" Waivable,
    FixedDynamicSize "fixed_dynamic_size" Waivable,
    NoOutputs "no_outputs" Waivable,
    PassthroughOutput "passthrough_output" Warning,
    ImpliedSplits "implied_splits" Warning,
    IgnoredBound "ignored_bound" Warning,
    SizeLimit "size_limit" Warning,
    UnknownSize "unknown_size" Warning,
    UnprovenSizes "unproven_sizes" Warning,
    DynInV1 "dyn_in_v1" Warning,
    SuspectValue "suspect_value" Warning,
    DuplicateId "duplicate_id" Warning,
    OddWeights "odd_weights" Warning,
    Unused "unused" Warning,
    NeedsStaticSizes "needs_static_sizes" Warning,
    Misleading "misleading" Warning,
    Unportable "unportable" Warning,
    WrongExpectation "wrong_expectation" Warning,
    UnreadWeights "unread_weights" Warning,
}

impl Code {
    /// The error that `word` names, in `expect` or `@error`.
    pub fn expectable(word: &str) -> Result<Self, Diagnostic> {
        let refuse = |why| Diagnostic::new(Self::InvalidSetting, format!("{} {why}", Quoted(word)));
        Err(match Self::ALL.iter().find(|code| code.word() == word) {
            Some(code) if code.level() != Level::Warning => return Ok(*code),
            Some(_) => refuse("is a warning, and only an error can be expected")
                .advise(format_args!("to silence it, use `allow({word})`")),
            None => {
                let errors = Self::ALL.iter().filter(|code| code.level() != Level::Warning);
                let meant = nearest(word, errors.map(|code| code.word()));
                refuse("is not the code of an error").suggest(meant)
            }
        })
    }
}

#[test]
fn every_code_has_a_section_in_the_docs() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/diagnostics.md");
    let page = std::fs::read_to_string(page).unwrap();
    for code in Code::ALL {
        assert!(page.contains(&format!("\n### {}\n", code.word())), "{code:?}");
    }
}
