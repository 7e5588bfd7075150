//! Holds the target `rustnn-0.6` to its promise on seeded graphs. `tools/differential/README.md`
//! has the method.

#[path = "../../tests/suite/drawn/mod.rs"]
mod drawn;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use drawn::{Data, Graph, Verdict};
use serde_json::{Map, Value, json};
use webnn_wg::{Options, Tensor, Tensors, check_with};
use wg_runtime::number::Number;

const USAGE: &str = "usage: differential SEED COUNT [--without-target] [--chromium] [OPERATOR...]";

type Outcome<T> = Result<T, Box<dyn Error>>;

/// What an engine did with a graph, and the particulars.
type Finding = (&'static str, String);

fn judged(graph: &Graph, outputs: &Tensors) -> Finding {
    match graph.judge(outputs) {
        Verdict::Agrees => ("agrees", String::new()),
        Verdict::AgreesWhereSteady => ("agrees where well-conditioned", String::new()),
        Verdict::Differs(how) => ("differs", how),
    }
}

fn on_rustnn(graph: &Graph, options: &Options) -> Finding {
    match check_with(&graph.text(), options).map(|it| wg_rustnn::run(it.graph(), &graph.feed())) {
        Err(errors) => ("does not compile", errors.to_string()),
        Ok(Err(error)) => ("fails", error.to_string()),
        Ok(Ok(outputs)) => judged(graph, &outputs),
    }
}

/// `browser` answers each line of JSON with one.
fn on_chromium(graph: &Graph, browser: &mut Child) -> Outcome<Finding> {
    let Ok(module) = graph.as_written()?.to_js() else { return Ok(("refuses", String::new())) };
    // JSON has no NaN, and JavaScript would round a long integer.
    let spelled = |tensor: &Tensor, index| match tensor.number(index) {
        Number::Integer(integer) => integer.to_string().into(),
        float => float.to_json(),
    };
    let inputs = Map::from_iter(graph.feed().into_iter().map(|(name, tensor)| {
        (name, (0..tensor.len()).map(|index| spelled(&tensor, index)).collect())
    }));
    let pipes = browser.stdin.as_mut().zip(browser.stdout.as_mut());
    let ((request, reply), mut line) = (pipes.ok_or("no pipes")?, String::new());
    writeln!(request, "{}", json!({"module": module, "inputs": inputs}))?;
    BufReader::new(reply).read_line(&mut line)?;
    let answer: Value = serde_json::from_str(&line)?;
    if let Some(error) = answer["error"].as_str() {
        return Ok(("refuses", error.into()));
    }
    let mut outputs = Tensors::new();
    for (name, like) in &graph.outputs {
        let elements = answer["outputs"][name].as_array().ok_or("an output is missing")?;
        let numbers: Option<Vec<_>> = elements.iter().map(Number::from_json_or_string).collect();
        let numbers = numbers.ok_or("an element is no number")?.into_iter();
        outputs.insert(name.clone(), drawn::tensor(like.data_type(), like.shape(), numbers));
    }
    Ok(judged(graph, &outputs))
}

fn main() -> Outcome<()> {
    let mut words = Vec::from_iter(std::env::args().skip(1));
    let [is_plain, with_browser] = ["--without-target", "--chromium"]
        .map(|flag| words.extract_if(.., |word| word == flag).count() > 0);
    let [first_seed, count, named @ ..] = &words[..] else { return Err(USAGE.into()) };
    let (first_seed, count): (u64, u64) = (first_seed.parse()?, count.parse()?);
    let mut firsts = drawn::operators();
    firsts.retain(|op| named.is_empty() || named.iter().any(|name| name == op));
    if firsts.len() < named.len() {
        return Err(USAGE.into());
    }
    let options = if is_plain { Options::new() } else { Options::new().target("rustnn-0.6") };
    let mut node = Command::new("node");
    node.arg("tools/chromium/modules.mjs").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut browser = with_browser.then(|| node.spawn()).transpose()?;

    let mut counts = BTreeMap::new();
    for seed in first_seed..first_seed + count {
        let graph = drawn::draw(seed, firsts[seed as usize % firsts.len()], 3, Data::Tame);
        let mut findings = vec![("rustnn", on_rustnn(&graph, &options))];
        if let Some(browser) = &mut browser {
            findings.push(("Chromium", on_chromium(&graph, browser)?));
        }
        for (engine, (verdict, how)) in findings {
            *counts.entry((engine, verdict)).or_insert(0) += 1;
            if matches!(verdict, "fails" | "differs") && !is_plain {
                println!("seed {seed}: {engine} {verdict}: {how}\n{}\n", graph.text());
            }
        }
    }
    browser.map(|mut browser| browser.wait()).transpose()?;

    counts.iter().for_each(|((engine, verdict), n)| println!("{n:6}  {engine} {verdict}"));
    let share = |engine, verdict| {
        counts.get(&(engine, verdict)).map_or(0.0, |&n| f64::from(n) / count as f64)
    };
    if share("rustnn", "fails") + share("rustnn", "differs") > 0.0 {
        Err("a graph that compiled went wrong on rustnn".into())
    } else if share("rustnn", "does not compile") > 0.1 {
        Err("fewer than 90% of the graphs compile".into())
    } else if with_browser
        && (share("Chromium", "agrees") < 0.5 || share("Chromium", "differs") > 0.03)
    {
        Err("Chromium does not bear the reference out".into())
    } else {
        Ok(())
    }
}
