//! `cargo wg run`.

mod against;
mod inputs;
mod places;
mod summary;

use std::path::PathBuf;

use wg_core::Tensor;
use wg_core::command::{self, Quoted, Step, TensorFile};

use self::against::Against;
use self::places::Places;
use crate::output::{self, Failure};
use crate::settings::{Settings, name_of, read};
use crate::{Status, tensor_file, write};

/// Compute a graph once on the reference engine, and print its outputs
#[derive(clap::Args)]
pub struct Run {
    /// A `.webnn` or `.json` file; `-` is standard input
    file: PathBuf,
    /// Take inputs, by name, from a safetensors file
    #[arg(long, value_name = "PATH")]
    inputs: Option<PathBuf>,
    /// Give an input as a test would, as in 'x=random(-1, 1)'
    #[arg(long, value_name = "NAME=VALUE")]
    input: Vec<String>,
    /// Save what is printed to a safetensors file
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Also print a value inside the graph, or those that FILE:LINE makes
    #[arg(long, value_name = "NAME")]
    show: Vec<String>,
    /// Find the values that match the tensors of a safetensors file, whatever their names
    #[arg(long, value_name = "PATH")]
    against: Option<PathBuf>,
    /// How far an element may be off in a match, as a share of the tensor's largest magnitude
    #[arg(long, value_name = "SHARE", default_value = "1e-3", requires = "against", value_parser = share)]
    tolerance: f64,
    #[command(flatten)]
    settings: Settings,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share: &f64| share.is_finite() && *share >= 0.0)
        .ok_or("it is a number from 0")
}

/// Steps of the progress bar.
const STEPS: f64 = 1000.0;

impl Run {
    pub fn run(&self) -> Result<Status, Failure> {
        let (text, mut sizes) = (read(&self.file)?, self.settings.sizes());
        // The inputs' types come first, and for those no weights need be read.
        let (declared, ..) =
            text.locate(&command::first_look(self.settings.options(&self.file)), &sizes)?;
        let file = self.inputs.as_deref().map(TensorFile::open).transpose()?;
        let (inputs, fixed) = inputs::gather(&declared, &self.input, file.as_ref())?;
        sizes.extend(fixed.iter().map(|(name, size)| (name.as_str(), *size)));
        let (checked, mut read, places) =
            text.locate(&self.settings.embedding().options(&self.file), &sizes)?;
        output::diagnostics(checked.warnings());

        let places = Places::new(places, name_of(&self.file));
        let mut shown = Vec::new();
        for wanted in &self.show {
            shown.extend(places.select(wanted, checked.graph())?);
        }
        if let Some(path) = &self.output {
            read.extend(self.inputs.iter().chain(&self.against).cloned());
            write::refuse_to_overwrite(path, &self.file, &read)?;
        }
        let mut against =
            self.against.as_deref().map(|path| Against::open(path, self.tolerance)).transpose()?;
        let mut offer =
            |name: &str, tensor: &Tensor| against.iter_mut().for_each(|it| it.offer(name, tensor));
        inputs.iter().for_each(|(name, tensor)| offer(name, tensor));

        let (bar, mut overflow) = (output::progress(STEPS as u64), None);
        let results = command::compute(&checked, &shown, &inputs, &mut |step| {
            bar.set_position((step.progress * STEPS) as u64);
            overflow = overflow.take().or_else(|| non_finite(&step));
            step.call
                .results()
                .zip(step.results)
                .for_each(|(value, result)| offer(value.name(), &result.tensor));
        });
        drop(bar);
        let results = results.map_err(|error| output::faulty(output::run_error(&error)))?;
        if let Some((name, message)) =
            overflow.filter(|_| command::allowed(&checked).all(|code| code != "suspect_value"))
        {
            output::diagnostics([&places.warning(&name, message)]);
        }
        if let Some(path) = &self.output {
            write::file(path, &tensor_file::bytes(&results)?)?;
        }

        let outputs = &checked.graph().outputs;
        for name in shown.into_iter().filter(|name| !outputs.contains_key(*name)) {
            output::print(&summary::of(name, &results[name], &places.describe(name)))?;
        }
        for name in outputs.keys() {
            output::print(&summary::of(name, &results[name], ""))?;
        }
        against.map_or(Ok(Status::Success), |against| against.report(&places))
    }
}

/// The name of a result that is not finite though the operands are, and what to say of it.
fn non_finite(Step { call, operands, results, .. }: &Step) -> Option<(String, String)> {
    let mut results = call.results().zip(*results);
    let (value, result, index) = results.find_map(|(value, result)| {
        Some((value, &result.tensor, first_non_finite(&result.tensor)?))
    })?;
    let mut largest = 0.0_f64;
    for ((_, operand), bytes) in call.operands().zip(*operands) {
        let elements =
            Tensor::from_parts(operand.data_type(), operand.shape().to_vec(), bytes.to_vec())
                .to_f64();
        largest = elements
            .iter()
            .try_fold(largest, |largest, it| it.is_finite().then(|| largest.max(it.abs())))?;
    }
    let message = format!(
        "{}: this is the first node to make {} from finite numbers: {} is {}, and its operands reach {}",
        call.operator(),
        result.show(index),
        Quoted(value.name()),
        result.type_name(),
        largest as f32,
    );
    Some((value.name().to_owned(), message))
}

fn first_non_finite(tensor: &Tensor) -> Option<usize> {
    (0..tensor.len()).find(|&index| !tensor.number(index).is_finite())
}
