use webnn_wg::{include_wg, wg};

fn main() {
    include_wg!("tiny.webnn", target = "portable", target = "chromium");
    include_wg!("tiny.webnn", target = "one_id.json");
    include_wg!("tiny.webnn", target = portable);
    include_wg!("tiny.webnn", target = "portable", unchecked);
    wg! {
        #[target = "portable"]
        webnn_graph "g" v2 { inputs { x: u64[dyn("n", 4)]; } nodes { y = add(x, x); } outputs { y; } }
    };
}
