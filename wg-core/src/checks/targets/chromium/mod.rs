//! Chromium 158 on Linux, with LiteRT on the CPU.
//!
//! Each fact was found by building seeded graphs in that browser, then varying one thing at a time
//! until the verdict changed. `tests/suite/targets/chromium.txt` has graphs on both sides of each such
//! boundary, and CI builds them there again.

mod calls;
mod chains;
mod lowering;
mod numbers;
mod quantized;
mod scales;
mod transposes;
mod windows;

use std::sync::{Arc, LazyLock};

pub(super) use lowering::Lowering;
pub(super) use numbers::FACTS as OTHER_NUMBERS;

use super::fact::{Fact, Found};
use super::limits::Limits;
use crate::model::DataType;

pub(super) static LIMITS: LazyLock<Arc<Limits>> = LazyLock::new(|| {
    let table = Limits::built_in(include_str!("158.limits"));
    Arc::new(Limits { max_bytes: Some(MAX_BYTES), ..table })
});

pub(super) const FACTS: &[&[Fact]] =
    &[windows::FACTS, calls::FACTS, chains::FACTS, quantized::FACTS];

const MAX_BYTES: u64 = i32::MAX as u64;

/// The highest that LiteRT's XNNPACK can prepare. It takes on some float calls above it all the same.
const XNNPACK_RANK: usize = 6;

const BUILDER_THROWS: Found =
    Found { only_if_needed: false, ..in_build("in Chromium 158, the builder's method throws") };
const BUILD_REFUSES: Found = in_build("in Chromium 158, `build()` throws a NotSupportedError");
const BUILD_FAILS: Found = in_build("in Chromium 158, `build()` throws an UnknownError");
const BUILD_CRASHES: Found =
    in_build("in Chromium 158, `build()` crashes the page, or loses its context");

const fn in_build(observation: &'static str) -> Found {
    Found { warning: None, observation, only_if_needed: true }
}

fn is_too_large(data_type: DataType, sizes: &[i128]) -> bool {
    let width = i128::from(data_type.bits() / 8);
    sizes.iter().fold(width, |bytes, size| size.saturating_mul(bytes)) > MAX_BYTES.into()
}
