#![deny(warnings)]

use webnn_wg::wg;

fn main() {
    wg! {
        webnn_graph "stack" v2 {
            params { WIDTH = 8; LAYERS = 12; }
            inputs { x: f32[2, WIDTH]; }
            fn dense(v, name, out) {
                const w: v.dtype[WIDTH, out] @weights("{name}.weight");
                matmul(v, w)
            }
            fn block(v, name) { dense(relu(v), name, 2 * WIDTH) }
            nodes {
                let h = x;
                for i in 0..LAYERS { h = block(h, "layer.{i}"); }
                y = h;
            }
            outputs { y; }
        }
    };
    wg! {
        webnn_graph "kinds" v2 {
            params { WIDTH = 8; }
            inputs { x: f32[dyn("n", 4), WIDHT]; z: f32[dyn("n", 4), WIDTH]; }
            fn scale(v, by) { v * by }
            fn forever(v) { forever(v) }
            nodes {
                a = z > 0;
                b = reshape(z, newShape = [z.shape[2], WIDTH / 0]);
                for i in 0..z.shape[0] { }
                c = scale(z);
                d = forever(z);
                e = where(greater(z, 0), 1, 0);
                y = z * (1 / 2);
            }
            outputs { y; }
        }
    };
    wg! {
        webnn_graph "heads" v2 {
            params { WIDTH = 8; HEADS = 3; }
            inputs { x: f32[2, WIDTH]; }
            nodes {
                assert(WIDTH % HEADS == 0, "{HEADS} heads do not divide a width of {WIDTH}");
                y = reshape(x, newShape = [2, HEADS, WIDTH / HEADS]);
            }
            outputs { y; }
        }
    };
}
