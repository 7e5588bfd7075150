use webnn_wg::{include_wg, wg};

fn main() {
    wg!(r#"webnn_graph "pasted" v1 {
        inputs { x: f32[2]; }  # a comment
        nodes { y = relu(x; }
        outputs { y; }"#);
    include_wg!("misspelt.webnn");
    include_wg!("misspelt.json");
    include_wg!("/missing.webnn");
    include_wg!(tiny.webnn);
}
