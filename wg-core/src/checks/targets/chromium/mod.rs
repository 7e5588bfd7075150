//! Chromium 158 on Linux, with LiteRT on the CPU.
//!
//! Each fact was found by building seeded graphs in that browser, then varying one thing at a time
//! until the verdict changed. `tests/suite/targets/chromium.txt` has graphs on both sides of each such
//! boundary, and CI builds them there again.

mod calls;
mod lowering;
mod windows;

use std::sync::{Arc, LazyLock};

pub(super) use lowering::Form;

use super::fact::{Fact, Found};
use super::limits::Limits;
use crate::model::DataType;

pub(super) static LIMITS: LazyLock<Arc<Limits>> = LazyLock::new(|| {
    let table = Limits::built_in(include_str!("158.limits"));
    Arc::new(Limits { max_bytes: Some(MAX_BYTES), ..table })
});

pub(super) const FACTS: &[&[Fact]] = &[windows::FACTS, calls::FACTS, lowering::FACTS];

const MAX_BYTES: u64 = i32::MAX as u64;

/// The highest that LiteRT's XNNPACK can prepare. It takes on some float calls above it all the same.
const XNNPACK_RANK: usize = 6;

const BUILDER_THROWS: Found =
    Found { observation: "in Chromium 158, the builder's method throws", only_if_needed: false };
const BUILD_REFUSES: Found = in_build("in Chromium 158, `build()` throws a NotSupportedError");
const BUILD_FAILS: Found = in_build("in Chromium 158, `build()` throws an UnknownError");
const BUILD_CRASHES: Found = in_build("in Chromium 158, `build()` crashes the page");

const fn in_build(observation: &'static str) -> Found {
    Found { observation, only_if_needed: true }
}

fn is_too_large(data_type: DataType, sizes: impl IntoIterator<Item = i128>) -> bool {
    let width = i128::from(data_type.bits() / 8);
    sizes.into_iter().fold(width, i128::saturating_mul) > MAX_BYTES.into()
}
