//! Conversions to and from the types of the crate webnn-graph. They move the data.

/// Defines `$name`, which converts the graph types of the module `$from` to those of `$to`.
macro_rules! conversion {
    ($name:ident: $from:ident => $to:ident) => {
        fn $name(graph: $from::GraphJson) -> $to::GraphJson {
            let data_type = |data_type| match data_type {
                $from::DataType::Float32 => $to::DataType::Float32,
                $from::DataType::Float16 => $to::DataType::Float16,
                $from::DataType::Int4 => $to::DataType::Int4,
                $from::DataType::Uint4 => $to::DataType::Uint4,
                $from::DataType::Int32 => $to::DataType::Int32,
                $from::DataType::Uint32 => $to::DataType::Uint32,
                $from::DataType::Int64 => $to::DataType::Int64,
                $from::DataType::Uint64 => $to::DataType::Uint64,
                $from::DataType::Int8 => $to::DataType::Int8,
                $from::DataType::Uint8 => $to::DataType::Uint8,
            };
            let dimension = |dimension| match dimension {
                $from::Dimension::Static(size) => $to::Dimension::Static(size),
                $from::Dimension::Dynamic($from::DynamicDimension { name, max_size }) => {
                    $to::Dimension::Dynamic($to::DynamicDimension { name, max_size })
                }
            };
            let input = |input: $from::OperandDesc| $to::OperandDesc {
                data_type: data_type(input.data_type),
                shape: input.shape.into_iter().map(dimension).collect(),
            };
            let constant = |constant: $from::ConstDecl| $to::ConstDecl {
                data_type: data_type(constant.data_type),
                shape: constant.shape,
                init: match constant.init {
                    $from::ConstInit::Weights { r#ref } => $to::ConstInit::Weights { r#ref },
                    $from::ConstInit::Scalar { value } => $to::ConstInit::Scalar { value },
                    $from::ConstInit::InlineBytes { bytes } => {
                        $to::ConstInit::InlineBytes { bytes }
                    }
                },
            };
            let node = |$from::Node { id, op, inputs, options, outputs }| $to::Node {
                id,
                op,
                inputs,
                options,
                outputs,
            };
            $to::GraphJson {
                format: graph.format,
                version: graph.version,
                name: graph.name,
                quantized: graph.quantized,
                inputs: graph.inputs.into_iter().map(|(key, old)| (key, input(old))).collect(),
                consts: graph.consts.into_iter().map(|(key, old)| (key, constant(old))).collect(),
                nodes: graph.nodes.into_iter().map(node).collect(),
                outputs: graph.outputs,
            }
        }
    };
}

macro_rules! both_ways {
    ($module:ident, $release:ident) => {
        mod $module {
            use $release::ast as theirs;

            use crate as ours;

            conversion!(import: theirs => ours);
            conversion!(export: ours => theirs);

            impl From<theirs::GraphJson> for ours::GraphJson {
                fn from(graph: theirs::GraphJson) -> Self {
                    import(graph)
                }
            }

            impl From<ours::GraphJson> for theirs::GraphJson {
                fn from(graph: ours::GraphJson) -> Self {
                    export(graph)
                }
            }
        }
    };
}

#[cfg(feature = "webnn-graph-03")]
both_ways!(release_03, webnn_graph_03);
#[cfg(feature = "webnn-graph-04")]
both_ways!(release_04, webnn_graph_04);
