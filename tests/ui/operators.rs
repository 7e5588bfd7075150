use webnn_wg::wg;

fn main() {
    wg! {
        webnn_graph "operators" v2 {
            inputs { x: f32[2, 4]; ids: i64[2, 4]; batch: f32[dyn("n", 8), 4]; image: f32[1, 8, 5, 5]; }
            consts { filter: f32[8, 2, 3, 3]; }
            nodes {
                a = Conv(image, filter);
                b = conv2d(image, filter);
                c = reduceSum(x, axes = [1], keepdims = true);
                d = softmax(x, axis = -1);
                e = softmax(x);
                f = add(x, ids);
                g = add(x);
                h = maxPool2d(x, layout = "NHWC");
                i = reshape(x, newShape = [3, 3]);
                j = reshape(batch, newShape = [8, 4]);
                k = split(x, splits = 2);
                l: f32[2, _] = transpose(x);
                quiet = matmul(relu(f), l);
            }
            outputs { quiet; }
        }
    };
    wg! {
        #[allow(unknown_op)]
        webnn_graph "opaque" v1 {
            inputs { x: f32[1, 4]; }
            nodes { y = reshape(mine(x), axes = [0]); }
            outputs { y; }
        }
    };
}
