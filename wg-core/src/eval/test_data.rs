//! What a test with data says: its tolerance, its file, and a value for each port.

use super::test_blocks::{Test, Tests, invalid};
use super::value::Value;
use super::{Data, Eval, Evaluator, Failed, Flow, repeated};
use crate::diagnostic::{Code, Diagnostic, Quoted, nearest};
use crate::graph::Assertion;
use crate::model::{DataType, Number, Tolerance, pack};
use crate::source::Span;
use crate::syntax::tree::{Annotation, Call, Entry, Section};

/// Each annotation with an example of its argument.
const ANNOTATIONS: [(&str, &str); 5] = [
    ("@ulp", "2"),
    ("@atol", "1e-5"),
    ("@rtol", "1e-3"),
    ("@tensors", "\"case.safetensors\""),
    ("@error", "shape_mismatch"),
];

#[derive(Default)]
pub(crate) struct TestData<'t> {
    pub tolerance: Tolerance,
    /// The path in `@tensors`.
    pub file: Option<(String, Span)>,
    pub inputs: Vec<Given<'t>>,
    pub consts: Vec<Given<'t>>,
    pub outputs: Vec<Given<'t>>,
}

/// `name: type = value;`
pub(crate) struct Given<'t> {
    pub name: String,
    pub name_span: Span,
    pub ty: Option<(Assertion, Span)>,
    pub data: Data<'t>,
}

impl<'t> Tests<'t> {
    /// For a test whose graph has no errors. `None` if its data has.
    pub(crate) fn data(&mut self, test: &Test<'t>) -> Option<TestData<'t>> {
        self.begin(test);
        let this = &mut self.evaluator;
        // So that a value can ask for `x.shape`. The test's graph has had the warnings.
        this.sections(Section::Inputs);
        if !this.report().has_errors() {
            *this.report() = this.report().alike();
        }
        this.scope.restore(&test.variables);
        let (mut data, mut seen) = (TestData::default(), Vec::<&Call>::new());
        for annotation in &test.block.annotations {
            let Annotation::Call(call) = annotation else {
                this.add(misused("@bytes", annotation.span()));
                continue;
            };
            if let Some(first) = seen.iter().find(|first| first.name.text == call.name.text) {
                this.add(repeated(
                    Code::InvalidTest,
                    "given",
                    &call.name.text,
                    call.span,
                    first.span,
                ));
            } else if this.annotate(call, &mut data).is_ok() {
                seen.push(call);
            }
        }
        for (section, given) in [
            (Section::Inputs, &mut data.inputs),
            (Section::Consts, &mut data.consts),
            (Section::Outputs, &mut data.outputs),
        ] {
            let opened = this.scope.open();
            test.items(section).into_iter().for_each(|item| this.item(item, &mut Vec::new()));
            this.scope.close(opened);
            *given = std::mem::take(&mut this.given);
        }
        (this.flow == Flow::Running && !this.report().has_errors()).then_some(data)
    }

    /// The bytes of `length` elements. `data` has a number for each, or one for all.
    pub(crate) fn bytes(
        &mut self,
        data: &Data,
        data_type: DataType,
        length: usize,
    ) -> Option<Vec<u8>> {
        let this = &mut self.evaluator;
        if let Some(truncation) =
            data.truncation.as_ref().filter(|_| data_type.integer_range().is_none())
        {
            this.suspect(truncation);
        }
        let bits = this.ok(data.bits(data_type)).ok()?;
        let [only] = bits[..] else {
            return Some(pack(&bits, data_type));
        };
        let size = (length as u64 * u64::from(data_type.bits())).div_ceil(8);
        this.spend_bytes(usize::try_from(size).unwrap_or(usize::MAX), data.span()).ok()?;
        // Two elements are a whole number of bytes in every type.
        let mut bytes = pack(&[only; 2], data_type).repeat(length / 2);
        bytes.extend(pack(&bits[..length % 2], data_type));
        Some(bytes)
    }
}

impl<'t> Evaluator<'t> {
    /// An entry of a test's `inputs`, `consts` or `outputs`.
    pub(super) fn give(&mut self, Entry { target, value }: &'t Entry<'t>) -> Eval<()> {
        let (name, name_span) = (self.string(&target.name)?.0.into_owned(), target.name.span);
        self.spend_steps(super::constants::STEPS_PER_DECLARATION, name_span)?;
        let ty =
            target.assertion.as_ref().map(|ty| Ok::<_, Failed>((self.asserted_type(ty)?, ty.span)));
        let (ty, data) = (ty.transpose()?, self.data(value, Code::InvalidTest)?);
        self.given.push(Given { name, name_span, ty, data });
        Ok(())
    }

    fn annotate(&mut self, call: &'t Call<'t>, data: &mut TestData) -> Eval<()> {
        let name = &*call.name.text;
        let is_known = ANNOTATIONS.iter().any(|(known, _)| *known == name);
        let ([argument], [], true) = (&call.positional[..], &call.named[..], is_known) else {
            return Err(self.fail(misused(name, call.span)));
        };
        let tolerance = &mut data.tolerance;
        let is_distance = |number: Number| number.is_finite() && number.to_f64() >= 0.0;
        match (name, self.eval(argument)?) {
            ("@ulp", Value::Number(Number::Integer(steps @ 0..), _)) => {
                // No two elements are further apart.
                tolerance.ulp = u64::try_from(steps).unwrap_or(u64::MAX);
            }
            ("@atol" | "@rtol", Value::Number(number, truncation)) if is_distance(number) => {
                truncation.iter().for_each(|truncation| self.suspect(truncation));
                let field = if name == "@atol" { &mut tolerance.atol } else { &mut tolerance.rtol };
                *field = number.to_f64();
            }
            ("@tensors", Value::Text(path, _)) => {
                data.file = Some((path.to_string(), argument.span()))
            }
            (_, other) => {
                let wanted = match name {
                    "@ulp" => "a whole number from 0",
                    "@tensors" => "a path",
                    _ => "a finite number from 0",
                };
                let message = format!("`{name}` takes {wanted}, but this is {}", other.described());
                return Err(self.fail(invalid(message, argument.span())));
            }
        }
        Ok(())
    }
}

fn misused(name: &str, span: Span) -> Diagnostic {
    if let Some((_, example)) = ANNOTATIONS.iter().find(|(known, _)| *known == name) {
        return invalid(format!("`{name}` takes one argument, as in `{name}({example})`"), span);
    }
    let error = invalid(format!("a test has no annotation {}", Quoted(name)), span);
    match nearest(name, ANNOTATIONS.map(|(known, _)| known)) {
        None => error.advise("use `@ulp`, `@atol`, `@rtol`, `@tensors` or `@error`"),
        meant => error.suggest(meant),
    }
}
