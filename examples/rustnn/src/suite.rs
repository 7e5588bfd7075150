//! The operator suite on rustnn. What the target refuses is ignored, with the reason.

webnn_wg::wg_module! {
    #[target = "rustnn-0.6"]
    #[runner(wg_rustnn::run)]
    #[skip(unsupported)]
    mod families = "../suite/";
}
