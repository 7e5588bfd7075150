fn run(_: &webnn_wg::GraphJson, _: &webnn_wg::Tensors) -> Result<webnn_wg::Tensors, ()> {
    Err(())
}

webnn_wg::wg_module! {
    #[runner(run)]
    #[skip("a*", "lstm*")]
    mod unmatched {
        webnn_graph "g" v1 {
            inputs { x: f32[2]; } nodes { y = neg(x); } outputs { y; }
            test "a" { inputs { x = random(0, 1); } outputs { y = reference(); } }
        }
    }

    #[skip("a")]
    mod no_runner = "tiny.webnn";

    #[skip(unsupported)]
    mod no_target = "tiny.webnn";

    mod no_folder = "missing/";

    mod filled {
        webnn_graph "g" v1 {
            inputs { x: u8[2]; } consts { w: u8[2]; } nodes { y = x + w; } outputs { y; }
            test "ends" { inputs { x = random(-1, 1); } consts { w = random(2, 1); } outputs { y = random(0, 1); } }
            test "no data" { inputs { x = 1; } outputs { y = reference(); } }
        }
    }
}

fn main() {}
