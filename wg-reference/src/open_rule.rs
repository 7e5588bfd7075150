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
