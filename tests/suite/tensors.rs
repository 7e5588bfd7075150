//! Tensors to and from Rust's numbers.

use webnn_wg::{DataType, Element, Tensor};

use crate::common::codes;

fn comes_back<T: Element + PartialEq + std::fmt::Debug>(values: &[T]) {
    let tensor = Tensor::new(&[values.len()], values).unwrap();
    assert_eq!((tensor.data_type(), tensor.to_vec().as_deref()), (T::DATA_TYPE, Some(values)));
}

#[test]
fn elements_come_back_only_in_their_own_type() {
    comes_back(&[0.5_f32, f32::NEG_INFINITY]);
    comes_back(&[i64::MIN, i64::MAX]);
    comes_back(&[u64::MAX]);
    comes_back(&[-128_i8, 1, 127]);
    let tensor = Tensor::new(&[], &[1_i32]).unwrap();
    assert_eq!((tensor.to_vec::<u32>(), tensor.to_vec::<f32>()), (None, None));
    assert_eq!(tensor.into_bytes(), [1, 0, 0, 0]);
}

#[test]
fn any_type_is_made_from_doubles() {
    let two_to_63 = 2_f64.powi(63);
    for (data_type, given, bytes) in [
        (
            DataType::Float16,
            &[0.1, f64::NEG_INFINITY, 65519.0][..],
            &[0x66, 0x2e, 0, 0xfc, 0xff, 0x7b][..],
        ),
        (DataType::Int4, &[-8.0, 7.0, -0.0], &[0x78, 0]),
        (DataType::Uint64, &[two_to_63], &[0, 0, 0, 0, 0, 0, 0, 0x80]),
    ] {
        assert_eq!(Tensor::from_f64(data_type, &[given.len()], given).unwrap().bytes(), bytes);
    }
    for (data_type, misfit) in [
        (DataType::Float16, 65520.0),
        (DataType::Float32, 1e39),
        (DataType::Uint4, 16.0),
        (DataType::Uint8, -1.0),
        (DataType::Int32, 0.5),
        (DataType::Int32, f64::NAN),
        (DataType::Int64, two_to_63),
        (DataType::Int64, f64::INFINITY),
        (DataType::Uint64, 1e300),
    ] {
        let refused = Tensor::from_f64(data_type, &[2], &[0.0, misfit]);
        assert_eq!(codes(&refused), ["invalid_constant"], "{misfit}");
        assert!(refused.unwrap_err().to_string().contains("element 1"));
    }
    assert_eq!(codes(&Tensor::from_f64(DataType::Int8, &[2], &[0.0])), ["invalid_constant"]);
    assert_eq!(codes(&Tensor::from_f64(DataType::Int8, &[0], &[])), ["invalid_shape"]);
}
