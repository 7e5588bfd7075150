//! Where the specification leaves the number to the engine.

/// A rule that is our choice, so that a conforming engine may give another number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OpenRule {
    /// An integer divided by 0 is 0, and the least one divided by -1 is the greatest.
    IntegerDivision,
    /// Integer arithmetic wraps.
    IntegerOverflow,
    /// An integer to a negative power is truncated.
    NegativeExponent,
    /// A float that is cast to an integer type saturates, and NaN is 0.
    CastOutOfRange,
    /// Of the updates to one place, the last wins.
    ScatteredTwice,
    /// A maximum or minimum with a NaN is NaN, and `argMax` and `argMin` skip it.
    NanInExtreme,
    /// A pool's window with only padding gives 0.
    EmptyWindow,
    /// NaN is quantized to the zero point.
    QuantizedNan,
    /// What lies between integers in a linear `resample2d` goes to the nearest, ties to even.
    IntegerInterpolation,
}

/// What the data met, as a noun.
impl std::fmt::Display for OpenRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::IntegerDivision => "an integer division by 0, or one that overflows",
            Self::IntegerOverflow => "an integer overflow",
            Self::NegativeExponent => "an integer to a negative power",
            Self::CastOutOfRange => "a cast of a float that is out of range",
            Self::ScatteredTwice => "two updates to one place",
            Self::NanInExtreme => "a NaN in a maximum or a minimum",
            Self::EmptyWindow => "a window with only padding",
            Self::QuantizedNan => "a NaN that is quantized",
            Self::IntegerInterpolation => "an interpolation between integers",
        })
    }
}
