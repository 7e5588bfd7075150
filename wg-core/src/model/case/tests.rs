use super::*;
use crate::model::{DataType, pack};

const EXACT: Tolerance = Tolerance { ulp: 0, atol: 0.0, rtol: 0.0 };

fn ulp(ulp: u64) -> Tolerance {
    Tolerance { ulp, ..EXACT }
}

fn named(tensor: Tensor) -> Tensors {
    [("y".to_owned(), tensor)].into()
}

fn case(expected: Tensor, tolerance: Tolerance) -> Case {
    Case::new("t".into(), GraphJson::empty(), Tensors::new(), named(expected), tolerance)
}

fn passes(data_type: DataType, [found, expected]: [u64; 2], tolerance: Tolerance) -> bool {
    let scalar = |bits| Tensor::from_bytes(data_type, &[], pack(&[bits], data_type)).unwrap();
    case(scalar(expected), tolerance).verify(&named(scalar(found))).is_ok()
}

fn f32_passes(pair: [f32; 2], tolerance: Tolerance) -> bool {
    passes(DataType::Float32, pair.map(|value| value.to_bits().into()), tolerance)
}

#[test]
fn ulps_are_counted_in_the_outputs_own_type() {
    use DataType::*;
    let distances = [
        (Float32, [0x3f80_0001, 0x3f7f_ffff], 2),
        (Float32, [0x8000_0002, 0x0000_0001], 3),
        (Float16, [0x3c01, 0x3bff], 2),
        (Float16, [0x8002, 0x0001], 3),
        (Int4, [0x8, 0x7], 15),
        (Uint4, [0x8, 0x7], 1),
        (Int8, [0xff, 0x01], 2),
        (Uint8, [0xff, 0x01], 254),
        (Int32, [0xffff_ffff, 0], 1),
        (Uint32, [0xffff_ffff, 0], 0xffff_ffff),
        (Int64, [1 << 63, (1 << 63) - 1], u64::MAX),
        (Int64, [(1 << 53) + 1, 1 << 53], 1),
        (Uint64, [u64::MAX, u64::MAX - 1], 1),
    ];
    for (data_type, [a, b], distance) in distances {
        for pair in [[a, b], [b, a]] {
            assert!(passes(data_type, pair, ulp(distance)), "{data_type} {pair:x?}");
            assert!(!passes(data_type, pair, ulp(distance - 1)), "{data_type} {pair:x?}");
        }
    }
}

#[test]
fn no_tolerance_reaches_nan_or_an_infinity() {
    let wide = Tolerance { ulp: u64::MAX, atol: f64::MAX, rtol: 1.0 };
    let (nan, inf) = (f32::NAN, f32::INFINITY);
    for [a, b] in [[nan, 0.0], [nan, inf], [inf, f32::MAX], [inf, -inf]] {
        assert!(!f32_passes([a, b], wide) && !f32_passes([b, a], wide), "{a} {b}");
    }
    for pair in [[nan, -nan], [inf, inf], [0.0, -0.0]] {
        assert!(f32_passes(pair, EXACT), "{pair:?}");
    }
    assert!(passes(DataType::Float16, [0x7e00, 0xfc01], EXACT));
    assert!(!passes(DataType::Float16, [0x7c00, 0x7bff], wide));
}

#[test]
fn an_element_passes_if_either_measure_allows_it() {
    let both = Tolerance { ulp: 1, atol: 0.25, rtol: 0.0 };
    assert!(f32_passes([0.25, 0.0], both) && f32_passes([1e9_f32.next_up(), 1e9], both));
    assert!(!f32_passes([0.26, 0.0], both));

    // The share is of the expected value, not of the one found.
    let relative = Tolerance { ulp: 0, atol: 1.0, rtol: 0.5 };
    assert!(f32_passes([-3.0, -8.0], relative) && !f32_passes([-8.0, -3.0], relative));

    let loose = Tolerance { atol: 1.5, ..EXACT };
    assert!(passes(DataType::Uint64, [u64::MAX, u64::MAX - 1], loose));
    assert!(!passes(DataType::Uint64, [u64::MAX, u64::MAX - 2], loose));
}

#[test]
fn the_spare_nibble_is_not_an_element() {
    let three = |last| Tensor::from_bytes(DataType::Int4, &[3], vec![0x21, last]).unwrap();
    case(three(0x03), EXACT).verify(&named(three(0xf3))).unwrap();
}

#[test]
fn a_mismatch_shows_the_worst_first() {
    let tensor = |values: [f32; 8]| Tensor::new(&[2, 4], &values).unwrap();
    let case = case(tensor([1.0; 8]), Tolerance { ulp: 2, atol: 0.001, rtol: 0.0 });
    let found = tensor([1.5, 1.0, 1.25, 4.0, 1.1, f32::NAN, 1.5, 2.0]);
    assert_eq!(
        case.verify(&named(found)).unwrap_err().to_string(),
        "the test `t` failed
output `y`: 7 of 8 elements differ (the tolerance is @ulp(2) @atol(0.001))
  at [1, 1]: found NaN, expected 1.0
  at [0, 3]: found 4.0, expected 1.0, off by 3.0 (16777216 ULP)
  at [1, 3]: found 2.0, expected 1.0, off by 1.0 (8388608 ULP)
  at [0, 0]: found 1.5, expected 1.0, off by 0.5 (4194304 ULP)
  at [1, 2]: found 1.5, expected 1.0, off by 0.5 (4194304 ULP)
  ... and 2 more"
    );
}

#[test]
fn an_output_must_be_there_with_its_type_and_shape() {
    let right = Tensor::new(&[2], &[0, 0]).unwrap();
    let case = case(right.clone(), EXACT);
    let fault = |outputs| case.verify(&outputs).unwrap_err().to_string();
    let renamed = Tensors::from([("z".to_owned(), right.clone())]);
    assert!(fault(renamed.clone()).ends_with("`y` is missing: the engine gave [`z`]"));
    let unsigned = Tensor::new(&[2], &[0_u32, 0]).unwrap();
    assert!(fault(named(unsigned)).ends_with("`y` is u32[2], expected i32[2]"));
    let nested = Tensor::new(&[1, 2], &[0, 0]).unwrap();
    assert!(fault(named(nested)).ends_with("`y` is i32[1, 2], expected i32[2]"));
    case.verify(&renamed.into_iter().chain(named(right)).collect()).unwrap();
}
