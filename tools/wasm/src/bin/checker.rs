//! Checks graphs at run time, with no clock, files or threads, and a `usize` of 32 bits.

use webnn_wg::{Options, check, check_with};

const TEXT: &str = r#"webnn_graph "g" v2 {
    inputs { x: f32[dyn("n", 8), 4]; w: f32[4, 2]; }
    nodes { y = matmul(x, w); }
    outputs { y; }
}"#;

fn main() {
    let checked = check(TEXT).unwrap();
    assert_eq!(checked.type_of("y").unwrap().to_string(), "f32[n, 2]");
    let expanded = webnn_wg::wg! {
        webnn_graph "g" v2 {
            inputs { x: f32[dyn("n", 8), 4]; w: f32[4, 2]; }
            nodes { y = matmul(x, w); }
            outputs { y; }
        }
    };
    assert_eq!(checked.graph(), &expanded);

    let text = checked.specialize(&[("n", 3)]).unwrap().graph().to_wg_text().unwrap();
    let fixed = check_with(&text, &Options::new().target("portable")).unwrap();
    assert_eq!(fixed.type_of("y").unwrap().static_shape(), Some(vec![3, 2]));

    let shown = check(&TEXT.replace("[4, 2]", "[5, 2]")).unwrap_err().to_string();
    assert!(shown.contains("error[shape_mismatch]") && shown.contains("matmul(x, w)"));
    // 2^32 elements, which 32 bits would count as none.
    assert!(check(&TEXT.replace("[4, 2]", "[4, 1073741824]")).is_err());
    let deepest = format!("{}x{}", "relu(".repeat(64), ")".repeat(64));
    assert!(check(&TEXT.replace("matmul(x, w)", &deepest)).is_ok());
}
