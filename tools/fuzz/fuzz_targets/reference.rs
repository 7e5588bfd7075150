//! No valid graph panics the reference, whatever its data. A zero byte parts the text from the data.
#![no_main]

use webnn_wg::run::Value;

/// More would only slow the fuzzer.
const MOST_WORK: u64 = 2_000_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, data) = bytes.split_at(bytes.iter().position(|&byte| byte == 0).unwrap_or(0));
    let Some(checked) = str::from_utf8(text).ok().and_then(|text| webnn_wg::check(text).ok())
    else {
        return;
    };
    let Ok(plan) = checked.plan() else { return };
    let length = |value: Value| {
        let shape = Vec::from_iter(value.shape().iter().map(|&size| size as u32));
        value.data_type().byte_length(&shape) as usize
    };
    let longest = plan.inputs().chain(plan.constants()).map(length).max().unwrap_or(0);
    if wg_reference::total_cost(&plan).max(longest as u64) > MOST_WORK {
        return;
    }
    // Each value starts at another byte, so that operands differ.
    let data = Vec::from_iter(data.iter().copied().cycle().take(longest + 64));
    let given = |value: Value| Some(&data[value.index() * 8 % 64..][..length(value)]);
    let outputs = wg_reference::run(&plan, &given).unwrap();
    for ((_, value), computed) in plan.outputs().zip(outputs) {
        assert_eq!(computed.tensor.bytes().len(), length(value));
    }
});
