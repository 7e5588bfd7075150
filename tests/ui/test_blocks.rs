use webnn_wg::{wg, wg_module};

wg_module! {
    mod scale {
        webnn_graph "scale" v2 {
            params { T = f32; K = 2; }
            inputs { x: T[dyn("n", 8), K]; }
            nodes { y = x / 2; }
            outputs { y; }

            test "too few" {
                inputs { x = [[1, 2], [3, 4]]; }
                outputs { y = [0.5, 1, 1.5]; }
            }
            test "misspelt" { inputs { x = [[1, 2]]; } outputs { yy = 0; } }
            test "no input" { outputs { y = [[1, 2]]; } }
            test "any size" { inputs { x = 1; } outputs { y = 0.5; } }
            test "too long" { inputs { x: f32[9, 2] = 1; } outputs { y = 0.5; } }
            for t in [f32, f16] {
                test "large {t}" { params { T = t; } inputs { x = [[1, 1e6]]; } outputs { y = 0; } }
                test "same" { params { T = t; } }
            }
            test "no columns" { params { K = 0; } }
            test "fails" @error(invalid_shape) { params { K = 1; } }
            test "unknown" { params { J = 1; } }
            test "stored" @tensors("tiny.safetensors") {}
        }
    }

    #[runner(run)]
    mod clash {
        webnn_graph "clash" v1 {
            inputs { x: f32[1]; }
            nodes { y = -x; }
            outputs { y; }
            test "a b" { inputs { x = 1; } outputs { y = -1; } }
            test "a-b" { inputs { x = 2; } outputs { y = -2; } }
        }
    }

    #[runner(run)]
    mod untested = "tiny.webnn";

    #[runner(run)]
    #[unchecked]
    mod unchecked = "tiny.webnn";

    #[runner = "run"]
    mod quoted = "tiny.webnn";
}

fn main() {
    let _ = (scale::cases(), scale::checked());
    let _ = wg! {
        #[runner(run)]
        webnn_graph "g" v1 { inputs { x: f32[1]; } nodes { y = -x; } outputs { y; } }
    };
}
