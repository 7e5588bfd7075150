//! One decoding step whose cache grows by a token, checked once for every length.

use webnn_wg::{Diagnostics, wg_module};

wg_module! {
    mod step {
        webnn_graph "step" v2 {
            inputs {
                query: f32[1, 64];
                key: f32[1, 64];
                past_keys: f32[dyn("past", 511), 64];
            }
            nodes {
                keys = concat([past_keys, key], axis = 0);
                attention: f32[1, _] = softmax(matmul(query, transpose(keys)), axis = 1);
            }
            outputs { attention; keys; }
        }
    }
}

fn main() -> Result<(), Diagnostics> {
    println!("the cache needs room for {:?}", step::outputs::keys::MAX_SHAPE);
    let any_length = step::graph().check()?;
    for checked in [&any_length, &any_length.specialize(&[("past", 15)])?] {
        if let Some(keys) = checked.type_of("keys") {
            println!("keys: {keys}");
        }
    }
    Ok(())
}
