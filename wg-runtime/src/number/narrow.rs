//! Converts between `f64` and the narrower floats.

// The crate `half` would add zerocopy and its derive macro to every user's build, for these few
// functions.

/// The exponent that `f16` gives a magnitude, and the gap between its neighbours there.
fn f16_scale(magnitude: f64) -> (i32, f64) {
    let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).clamp(-14, 15);
    (exponent, f64::from(1_u32 << (exponent + 14)) / 16_777_216.0)
}

pub fn round_to_f16(value: f64) -> f64 {
    let (_, gap) = f16_scale(value.abs());
    let rounded = (value / gap).round_ties_even() * gap;
    if rounded.abs() > 65504.0 { f64::INFINITY.copysign(value) } else { rounded }
}

/// The bits of a value that `f16` holds exactly.
pub fn f16_bits(value: f64) -> u16 {
    let sign = u16::from(value.is_sign_negative()) << 15;
    let (exponent, gap) = f16_scale(value.abs());
    match value.abs() {
        f64::INFINITY => sign | 0x7c00,
        magnitude if magnitude.is_nan() => 0x7e00,
        // A normal number's leading bit carries into the exponent field.
        magnitude => sign | ((((exponent + 14) as u16) << 10) + (magnitude / gap) as u16),
    }
}

pub fn widen_f16(bits: u16) -> f64 {
    const SMALLEST: f64 = 1.0 / (1 << 24) as f64;
    let magnitude = match (bits >> 10 & 0x1f, u64::from(bits & 0x3ff)) {
        (0x1f, 0) => f64::INFINITY,
        (0x1f, _) => f64::NAN,
        (0, fraction) => fraction as f64 * SMALLEST,
        (exponent, fraction) => ((0x400 | fraction) << (exponent - 1)) as f64 * SMALLEST,
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

/// Whether a value lies halfway between two `f32`s or two `f16`s.
pub(super) fn is_tie(value: f64) -> bool {
    let (below, above) = (value.next_down(), value.next_up());
    // A tie has at most 25 significant bits.
    value.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 25
        && (below as f32 != above as f32 || round_to_f16(below) != round_to_f16(above))
}
