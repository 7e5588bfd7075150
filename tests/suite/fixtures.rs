//! Tensors, and constants that get their data from Rust.

use webnn_wg::{ConstInit, DataType, Diagnostics, Tensor, wg};

fn refusal<T: std::fmt::Debug>(result: Result<T, Diagnostics>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn each_rust_type_makes_its_own_tensor() {
    let tensors = [
        (Tensor::new(&[2], &[-0.5, 3e38]), "f32[2] [-0.5, 3e38]"),
        (Tensor::new(&[1, 2], &[i64::MIN, 1]), "i64[1, 2] [-9223372036854775808, 1]"),
        (Tensor::new(&[], &[u64::MAX]), "u64[] [18446744073709551615]"),
        (Tensor::new(&[2], &[-2, 7]), "i32[2] [-2, 7]"),
        (Tensor::new(&[1], &[u32::MAX]), "u32[1] [4294967295]"),
        (Tensor::new(&[2], &[i8::MIN, 127]), "i8[2] [-128, 127]"),
        (Tensor::new(&[1], &[255_u8]), "u8[1] [255]"),
    ];
    for (tensor, shown) in tensors {
        assert_eq!(format!("{:?}", tensor.unwrap()), shown);
    }
    assert_eq!(Tensor::new(&[2], &[1, -2]).unwrap().bytes(), [1, 0, 0, 0, 254, 255, 255, 255]);
}

#[test]
fn packed_types_are_read_in_their_own_layout() {
    let read = |data_type, length, bytes: &[u8]| {
        Tensor::from_bytes(data_type, &[length], bytes.into()).unwrap().to_f64()
    };
    assert_eq!(read(DataType::Int4, 3, &[0x78, 0x0f]), [-8.0, 7.0, -1.0]);
    assert_eq!(read(DataType::Uint4, 3, &[0x78, 0x0f]), [8.0, 7.0, 15.0]);
    let halves = [0x3c00, 0xc100, 0x7bff, 0x0001, 0x0400, 0xfc00].map(u16::to_le_bytes);
    assert_eq!(
        read(DataType::Float16, 6, halves.as_flattened()),
        [1.0, -2.5, 65504.0, 1.0 / 16_777_216.0, 1.0 / 16_384.0, f64::NEG_INFINITY]
    );
}

#[test]
fn a_tensor_must_fill_a_shape_that_webnn_has() {
    assert_eq!(
        refusal(Tensor::new(&[2, 3], &[0.0; 5])),
        "error[invalid_constant]: f32[2, 3] takes 6 elements, not 5"
    );
    assert_eq!(
        refusal(Tensor::from_bytes(DataType::Uint4, &[3], vec![0; 3])),
        "error[invalid_constant]: u4[3] takes 2 bytes, not 3"
    );
    for shape in [&[2, 0][..], &[usize::MAX, 2], &[1 << 16, 1 << 16]] {
        assert!(refusal(Tensor::new::<u8>(shape, &[])).starts_with("error[invalid_shape]"));
    }
}

#[test]
fn set_const_checks_the_name_and_the_type() {
    let mut graph = wg! {
        webnn_graph "g" v1 {
            inputs { x: i8[2]; }
            consts { bias: i8[2] @weights("fc.b"); }
            nodes { y = add(x, bias); }
            outputs { y; }
        }
    };
    let (before, right) = (graph.clone(), Tensor::new(&[2], &[1_i8, -1]).unwrap());
    let wrong = [
        ("bais", right.clone(), "did you mean `bias`?"),
        ("fc.b", right.clone(), "did you mean `bias`?"),
        ("x", right.clone(), "it is an input"),
        ("bias", Tensor::new(&[2], &[1_u8, 2]).unwrap(), "is i8[2], but the tensor is u8[2]"),
        ("bias", Tensor::new(&[2, 1], &[1_i8, 2]).unwrap(), "but the tensor is i8[2, 1]"),
    ];
    for (name, tensor, reason) in wrong {
        let said = refusal(graph.set_const(name, tensor));
        assert!(said.contains(reason), "{said}");
    }
    assert_eq!(graph, before);
    graph.set_const("bias", right).unwrap();
    assert_eq!(graph.consts["bias"].init, ConstInit::InlineBytes { bytes: vec![1, 255] });
}
