//! `cargo wg pack`.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use indicatif::ProgressBar;
use safetensors::{Dtype, View};
use wg_core::command::weights::{Element, Extent, Files};
use wg_core::command::{Quoted, converting, count, f16_bits, round_to_f16, widen_f16};
use wg_core::{ConstDecl, ConstInit, DataType, GraphJson};

use crate::output::{self, Failure, faulty};
use crate::settings::{Settings, read};
use crate::{Status, tensor_file, write};

/// What is converted at a time: a whole number of elements of any type.
const CHUNK_BYTES: u64 = 1 << 20;

/// Write exactly the weights that a graph reads, under its names and in its types
#[derive(clap::Args)]
#[command(mut_arg("embed", |embed| embed.hide(true)))]
pub struct Pack {
    /// A `.webnn` or `.json` file; `-` is standard input
    #[arg(value_name = "GRAPH")]
    file: PathBuf,
    /// The safetensors file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

/// What the tensors share while they are written.
struct Packing<'a> {
    files: &'a Files,
    progress: ProgressBar,
    /// The writer cannot be told of one, so it is given empty tensors from then on.
    failure: RefCell<Option<Failure>>,
}

/// A tensor that is read when the writer comes to it.
struct Packed<'a> {
    name: &'a str,
    constant: &'a ConstDecl,
    stored_as: (Dtype, Vec<usize>),
    packing: &'a Packing<'a>,
}

impl Pack {
    pub fn run(&self) -> Result<Status, Failure> {
        let options = converting(self.settings.referring().options(&self.file));
        let input = read(&self.file)?;
        let (checked, read) = input.check(&options, &self.settings.sizes())?;
        output::diagnostics(checked.warnings());
        write::refuse_to_overwrite(&self.output, &self.file, &read)?;
        let lack = "there are no weights to pack: pass `--weights`, or name them in the graph's `settings`";
        let files = input.weights(options)?.ok_or_else(|| faulty(lack))?;

        let constants = stored_constants(checked.graph())?;
        let total = constants.values().map(|it| it.data_type.byte_length(&it.shape)).sum();
        let metadata =
            tensor_file::metadata(constants.iter().map(|(name, it)| (*name, it.data_type)))?;
        let packing =
            &Packing { files: &files, progress: output::progress(total), failure: None.into() };
        write::whole(&self.output, &|path| {
            let tensors = constants.iter().map(|(&name, &constant)| {
                let shape = Vec::from_iter(constant.shape.iter().map(|&size| size as usize));
                let stored_as = tensor_file::stored_as(constant.data_type, &shape);
                (name, Packed { name, constant, stored_as, packing })
            });
            let written = safetensors::serialize_to_file(tensors, metadata.clone(), path);
            let cannot = |error| faulty(format!("cannot write {}: {error}", self.output.display()));
            packing.failure.take().map_or_else(|| written.map_err(cannot), Err)
        })?;
        packing.progress.finish_and_clear();
        let (tensors, megabytes) = (count(constants.len(), "tensor"), total as f64 / 1e6);
        output::print(&format!("{}: {tensors}, {megabytes:.1} MB\n", self.output.display()))?;
        Ok(Status::Success)
    }
}

/// By the name in `@weights`.
fn stored_constants(graph: &GraphJson) -> Result<BTreeMap<&str, &ConstDecl>, Failure> {
    let mut stored = BTreeMap::new();
    for constant in graph.consts.values() {
        if let ConstInit::Weights { r#ref } = &constant.init
            && stored.insert(r#ref.as_str(), constant).is_some_and(|other| other != constant)
        {
            let message =
                format!("the graph reads {} in two types, and a file has one", Quoted(r#ref));
            return Err(Failure::Other(Status::FaultyGraph, message));
        }
    }
    Ok(stored)
}

impl Packed<'_> {
    fn load(&self) -> Result<Vec<u8>, Failure> {
        let (files, ConstDecl { data_type, shape, .. }) = (self.packing.files, self.constant);
        let extent = files.catalog.extent(self.name, *data_type, shape)?;
        let stored = files.catalog.find(self.name);
        let other = stored
            .as_ref()
            .and_then(|it| it.element())
            .filter(|it| **it != Element::Known(*data_type));
        let Some((from, width)) = other.and_then(|it| Some((it, it.float_width()? as usize)))
        else {
            return Ok(files.read(&extent)?);
        };
        let mut converted = Vec::with_capacity(self.data_len());
        for start in extent.bytes.clone().step_by(CHUNK_BYTES as usize) {
            let bytes = start..extent.bytes.end.min(start + CHUNK_BYTES);
            let chunk = files.read(&Extent { file: extent.file, bytes, is_bf16: false })?;
            for element in chunk.chunks_exact(width) {
                self.push(number(from, element), &mut converted)?;
            }
        }
        Ok(converted)
    }

    fn push(&self, number: f64, out: &mut Vec<u8>) -> Result<(), Failure> {
        let data_type = self.constant.data_type;
        let is_half = data_type == DataType::Float16;
        let rounded = if is_half { round_to_f16(number) } else { f64::from(number as f32) };
        if rounded.is_infinite() && number.is_finite() {
            let (name, index) = (Quoted(self.name), out.len() * 8 / data_type.bits() as usize);
            let message = format!(
                "element {index} of {name} is {number:e}, which is too large for {data_type}\nhelp: keep that tensor in a wider type"
            );
            return Err(Failure::Other(Status::FaultyGraph, message));
        }
        match is_half {
            true => out.extend_from_slice(&f16_bits(rounded).to_le_bytes()),
            false => out.extend_from_slice(&(rounded as f32).to_le_bytes()),
        }
        Ok(())
    }
}

fn number(element: &Element, bytes: &[u8]) -> f64 {
    let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
    match element {
        Element::Known(DataType::Float16) => widen_f16(bits as u16),
        Element::Known(_) => f32::from_bits(bits as u32).into(),
        Element::Bf16 => f32::from_bits((bits as u32) << 16).into(),
        Element::Other(_) => f64::from_bits(bits),
    }
}

impl View for Packed<'_> {
    fn dtype(&self) -> Dtype {
        self.stored_as.0
    }

    fn shape(&self) -> &[usize] {
        &self.stored_as.1
    }

    fn data(&self) -> Cow<'_, [u8]> {
        let Packing { progress, failure, .. } = self.packing;
        if failure.borrow().is_some() {
            return Cow::default();
        }
        let loaded = self.load().map_err(|error| failure.replace(Some(error)));
        progress.inc(self.data_len() as u64);
        loaded.unwrap_or_default().into()
    }

    fn data_len(&self) -> usize {
        self.constant.data_type.byte_length(&self.constant.shape) as usize
    }
}
