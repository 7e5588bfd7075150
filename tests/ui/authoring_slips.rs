use webnn_wg::wg;

const WIDTH: usize = 4;

fn main() {
    wg! {
        webnn_graph "rust_constant" v2 {
            inputs { x: f32[2, WIDTH]; }
            nodes { y = relu(x); }
            outputs { y; }
        }
    };
    wg! {
        webnn_graph "habits" v2 {
            inputs { x: f32[4, 4]; w: f32[4, 4]; }
            fn typed(v: f32[4, 4]) { v }
            fn early(v) { return v; }
            fn ended(v) { v * 2; }
            nodes {
                let mut h = x;
                while true { h = relu(h); }
                a = x @ w;
                b = x ** 2;
                h += x;
                c = rms!(x);
                y = ended(x);
            }
            outputs { y; }
        }
    };
    wg! {
        webnn_graph "misplaced" v2 {
            inputs { x: f32[2]; }
            consts { w: f32[2] = [1, 2]; }
            outputs { y = relu(x); z: f32[2]; }
        }
    };
    let _ = WIDTH;
}
