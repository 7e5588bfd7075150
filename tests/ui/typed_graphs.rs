webnn_wg::wg_module! {
    #[model]
    #[allow(unknown_op)]
    mod unknown {
        webnn_graph "g" v2 { inputs { x: f32[2]; } nodes { y: f32[2] = mine(x); } outputs { y; } }
    }

    #[model]
    mod no_formula {
        webnn_graph "g" v2 {
            inputs { x: f32[dyn("n", 8), 4]; }
            nodes { y = reshape(x, newShape = [dyn("m", 16), 2]); }
            outputs { y; }
        }
    }

    #[model]
    mod open_rank {
        webnn_graph "g" v2 { inputs { x: f32[dyn("n", 8), 1]; } nodes { y = squeeze(x); } outputs { y; } }
    }

    #[model]
    mod growing {
        webnn_graph "g" v2 {
            inputs { x: f32[1]; cache: f32[dyn("past", 8)] @state(grown); }
            nodes { grown = concat([cache, x], axis = 0); }
            outputs { grown; }
        }
    }

    #[model]
    #[unchecked]
    mod unchecked {
        webnn_graph "g" v2 { inputs { x: f32[2]; } nodes { y = relu(x); } outputs { y; } }
    }
}

// A module with an error causes no more.
async fn run(engine: &webnn_wg::reference::Engine) {
    let weights = webnn_wg::run::Weights::none();
    let _ = growing::Model::build(engine, &weights, growing::Sizes { past: 1 }).await;
}

fn main() {
    webnn_wg::include_wg!("tiny.webnn", model);
}
