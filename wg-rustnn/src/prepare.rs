//! Holds the inputs to the graph, and fixes its sizes. Nothing here calls rustnn.

use std::collections::BTreeMap;

use webnn_wg::{
    Checked, ConstDecl, ConstInit, DataType, Dimension, GraphJson, OperandDesc, Options, Tensor,
    Tensors,
};

use crate::error::{Cause, Error};

/// Each check copies the graph, so data of more bytes than this is left out until they are done.
pub(crate) const LARGEST_CHECKED: usize = 4096;

/// A checked graph with static sizes and all of its data.
pub(crate) struct Prepared {
    pub graph: GraphJson,
    pub outputs: BTreeMap<String, (DataType, Vec<usize>)>,
}

impl Prepared {
    pub(crate) fn new(original: &GraphJson, inputs: &Tensors) -> Result<Self, Error> {
        let sizes = dynamic_sizes(original, inputs)?;
        require_data(original)?;
        let mut checked = without_large_data(original).check_with(&lenient())?;
        if !sizes.is_empty() {
            checked = checked.specialize(&sizes)?;
        }
        let outputs = output_types(&checked)?;
        let mut graph = checked.into_graph();
        for (name, constant) in &original.consts {
            if let Some(bytes) = large_data(constant) {
                let shape = widen(&constant.shape);
                graph.set_const(
                    name,
                    Tensor::from_bytes(constant.data_type, &shape, bytes.into())?,
                )?;
            }
        }
        Ok(Self { graph, outputs })
    }
}

/// A `GraphJson` does not remember what its author allowed.
fn lenient() -> Options {
    Options::new().allow("unknown_op").allow("unknown_option").allow("fixed_dynamic_size")
}

/// The size that each input gives each `dyn` name. Whether they agree is for `specialize` to say.
fn dynamic_sizes<'a>(graph: &'a GraphJson, inputs: &Tensors) -> Result<Vec<(&'a str, u32)>, Cause> {
    if let Some(name) = inputs.keys().find(|name| !graph.inputs.contains_key(*name)) {
        let known = graph.inputs.keys().cloned().collect();
        return Err(Cause::UnknownInput { name: name.clone(), known });
    }
    let mut sizes = Vec::new();
    for (name, declared) in &graph.inputs {
        let Some(given) = inputs.get(name) else {
            return Err(Cause::MissingInput { name: name.clone(), declared: describe(declared) });
        };
        if !fits(given, declared) {
            let given = format!("{}{:?}", given.data_type(), given.shape());
            return Err(Cause::WrongInput {
                name: name.clone(),
                given,
                declared: describe(declared),
            });
        }
        for (dimension, &size) in declared.shape.iter().zip(given.shape()) {
            if let Dimension::Dynamic(dynamic) = dimension {
                sizes.push((dynamic.name.as_str(), size as u32));
            }
        }
    }
    Ok(sizes)
}

fn fits(given: &Tensor, declared: &OperandDesc) -> bool {
    given.data_type() == declared.data_type
        && given.shape().len() == declared.shape.len()
        && declared.shape.iter().zip(given.shape()).all(|(dimension, &size)| match dimension {
            Dimension::Static(fixed) => size == *fixed as usize,
            Dimension::Dynamic(dynamic) => size <= dynamic.max_size as usize,
        })
}

fn describe(input: &OperandDesc) -> String {
    let sizes = input.shape.iter().map(|dimension| match dimension {
        Dimension::Static(size) => size.to_string(),
        Dimension::Dynamic(dynamic) => format!("dyn({:?}, {})", dynamic.name, dynamic.max_size),
    });
    format!("{}[{}]", input.data_type, Vec::from_iter(sizes).join(", "))
}

fn require_data(graph: &GraphJson) -> Result<(), Cause> {
    let is_elsewhere = |constant: &ConstDecl| matches!(constant.init, ConstInit::Weights { .. });
    let mut empty = graph.consts.iter().filter(|(_, constant)| is_elsewhere(constant));
    match empty.next() {
        Some((name, _)) => Err(Cause::NoData { name: name.clone(), others: empty.count() }),
        None => Ok(()),
    }
}

fn large_data(constant: &ConstDecl) -> Option<&[u8]> {
    match &constant.init {
        ConstInit::InlineBytes { bytes } if bytes.len() > LARGEST_CHECKED => Some(bytes),
        _ => None,
    }
}

fn without_large_data(graph: &GraphJson) -> GraphJson {
    let consts = graph.consts.iter().map(|(name, constant)| {
        let init = match large_data(constant) {
            Some(_) => ConstInit::Weights { r#ref: name.clone() },
            None => constant.init.clone(),
        };
        (name.clone(), ConstDecl { init, shape: constant.shape.clone(), ..*constant })
    });
    GraphJson {
        format: graph.format.clone(),
        name: graph.name.clone(),
        inputs: graph.inputs.clone(),
        consts: consts.collect(),
        nodes: graph.nodes.clone(),
        outputs: graph.outputs.clone(),
        ..*graph
    }
}

fn output_types(checked: &Checked) -> Result<BTreeMap<String, (DataType, Vec<usize>)>, Cause> {
    let types = checked.graph().outputs.iter().map(|(name, value)| {
        let settled = checked.type_of(value).and_then(|ty| Some((ty, ty.static_shape()?)));
        let (ty, shape) = settled.ok_or_else(|| Cause::OpenOutput { name: name.clone() })?;
        Ok((name.clone(), (ty.data_type(), widen(&shape))))
    });
    types.collect()
}

fn widen(shape: &[u32]) -> Vec<usize> {
    shape.iter().map(|&size| size as usize).collect()
}
