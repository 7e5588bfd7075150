//! What rustnn's exporter writes is read back, and gives the same numbers.

use rustnn::mlcontext::MLOperandDescriptor;
use rustnn::mlgraphbuilder::MLGraphBuilder;
use rustnn::operator_enums::MLOperandDataType;
use rustnn::operator_options::MLConv2dOptions;
use rustnn::webnn_json::{from_graph_json, to_graph_json};
use webnn_graph::serialize::{SerializeOptions, serialize_graph_to_wg_text};
use webnn_wg::{Options, check, check_file};

use crate::dialect::{case, spellings};

#[test]
fn each_operator_and_spelling_comes_back() {
    let failures = spellings::all().filter_map(|spelling| {
        let name = spelling.name;
        let loaded = from_graph_json(&check(&spelling.text).unwrap().into_graph().into()).unwrap();
        let exported = to_graph_json(&loaded, false).unwrap();
        let text = serialize_graph_to_wg_text(&exported, SerializeOptions::default()).unwrap();
        let compared = case(&spelling, &text).map_err(Box::from).and_then(|case| crate::run(&case));
        compared.err().map(|error| format!("{name}: {error}\n{text}"))
    });
    let failures = Vec::from_iter(failures);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_model_that_the_builder_saved_fits_its_weights() -> Result<(), Box<dyn std::error::Error>> {
    let floats = |shape: &[u64]| MLOperandDescriptor::new(MLOperandDataType::Float32, shape.into());
    let mut builder = MLGraphBuilder::new_uncompiled();
    let x = builder.input("x", &floats(&[1, 1, 2, 2]))?;
    let filter = builder.constant_from_slice(&floats(&[2, 1, 1, 1]), &[1_f32, -1.0])?;
    let bias = builder.constant_from_slice(&floats(&[2]), &[10_f32, 20.0])?;
    let options = MLConv2dOptions { bias: Some(bias.rustnn_index()), ..Default::default() };
    let features = builder.conv2d_with_options(x, filter, options)?;
    let y = builder.global_average_pool(features)?;

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("model.webnn");
    builder.rustnn_save_webnn(&[("y", y)].into(), &path)?;
    let checked = check_file(&path, &Options::new().weights(path.with_extension("safetensors")))?;
    assert_eq!(checked.warnings().count(), 0);
    assert_eq!(checked.type_of("y").ok_or("no type")?.to_string(), "f32[1, 2, 1, 1]");
    Ok(())
}
