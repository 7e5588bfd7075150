//! What each of a user's builds pays for a graph.

use std::fs;
use std::path::Path;

use webnn_wg::{Options, check_file};

use crate::scratch::{Cost, Crate, RELEASED, TIME_FORMAT};
use crate::table::{self, RELEASE, as_fast, as_long};
use crate::{Outcome, literals, transformer};

const ROUNDS: usize = 5;

/// A `main.rs`, and how many checks of it are timed together, since GNU time counts in steps of
/// 10 ms.
type Program = (String, u32);

fn program(graph: &str, repeats: u32) -> Program {
    (format!("fn main() {{ drop({graph}); }}"), repeats)
}

fn check(user: &Crate, (main, repeats): &Program) -> Outcome<Cost> {
    user.write("src/main.rs", main)?;
    let once = "touch src/main.rs; cargo check -q --offline; ";
    let cost = user.run(&once.repeat(*repeats as usize))?;
    Ok(Cost { seconds: cost.seconds / f64::from(*repeats), ..cost })
}

/// The seconds by which each program takes longer to check than one with no graph.
fn added<const N: usize>(user: &Crate, programs: &[Program; N]) -> Outcome<[f64; N]> {
    let mut rounds = [[0.0; N]; ROUNDS];
    for round in &mut rounds {
        let empty = check(user, &program("None::<webnn_wg::GraphJson>", 8))?.seconds;
        for (seconds, program) in round.iter_mut().zip(programs) {
            *seconds = check(user, program)?.seconds - empty;
        }
    }
    Ok(table::medians(&rounds))
}

pub fn flat() -> Outcome {
    let user = Crate::user()?;
    let inline = |package, nodes| format!("{package}::wg! {{ {} }}", transformer::text(nodes));
    let file = |nodes| -> Outcome<String> {
        user.write(&format!("{nodes}.webnn"), &transformer::text(nodes))?;
        Ok(format!("webnn_wg::include_wg!(\"{nodes}.webnn\")"))
    };
    let by_hand = literals::expression(&webnn_wg::parse_wg_text(&transformer::text(1000))?);
    let largest = program(&file(100_000)?, 1);
    let programs = [
        program(&by_hand, 1),
        program(&inline("webnn_wg", 1000), 8),
        program(&inline("released", 1000), 8),
        program(&format!("webnn_wg::wg! {{ {} }}", transformer::with_empty_params(1000)), 8),
        program(&inline("webnn_wg", 10_000), 1),
        program(&inline("released", 10_000), 1),
        program(&file(10_000)?, 1),
        largest.clone(),
    ];
    let [by_hand, small, small_before, with_params, large, large_before, file_10k, file_100k] =
        added(&user, &programs)?;
    as_fast("`cargo check`, 1,000 nodes inline", small, "struct literals", by_hand);
    as_long("The same", small, RELEASE, small_before);
    as_long("With an empty `params {}`", with_params, "without", small);
    as_long("10,000 nodes inline", large, RELEASE, large_before);
    as_long("The same", large, "1,000 nodes", small);
    as_long("100,000 nodes from a file", file_100k, "10,000 nodes", file_10k);
    let memory = format!("{:.0} MB", check(&user, &largest)?.megabytes);
    table::row(["Peak memory, 100,000 nodes", &memory, "", ""]);
    Ok(())
}

/// A crate with the decoder's files, and the decoder's text. Both versions read the release's.
fn with_decoder() -> Outcome<(Crate, String)> {
    let (user, models) = (Crate::user()?, Path::new(RELEASED).join("examples/models"));
    fs::copy(models.join("layers.webnn"), user.path("layers.webnn"))?;
    let text = fs::read_to_string(models.join("smollm2.webnn"))?;
    user.write("decoder.webnn", &text)?;
    Ok((user, text))
}

pub fn models() -> Outcome {
    let (user, text) = with_decoder()?;
    let expanded = check_file(user.path("decoder.webnn"), &Options::new())?.into_graph();
    let programs = [
        program(&format!("webnn_wg::wg! {{ {text} }}"), 4),
        program(&format!("released::wg! {{ {text} }}"), 4),
        program(&format!("webnn_wg::wg! {{ {} }}", expanded.to_wg_text()?), 4),
        program(&format!("webnn_wg::wg! {{ #[set(LAYERS = 300)] {text} }}"), 1),
        program(
            &format!(
                "webnn_wg::wg! {{ {} }}",
                include_str!("../../../examples/models/smollm2.webnn")
            ),
            4,
        ),
    ];
    let [authored, before, flat, deep, with_library] = added(&user, &programs)?;
    let measure = format!("`cargo check`, SmolLM2: 30 layers, {} nodes", expanded.nodes.len());
    as_long(&measure, authored, "its flat text", flat);
    as_long("The same", authored, RELEASE, before);
    as_long(
        "SmolLM2 as it is written with `std::nn`",
        with_library,
        &format!("{RELEASE}, on its own"),
        before,
    );
    as_long("300 layers", deep, "30 layers", authored);
    Ok(())
}

pub fn tests() -> Outcome {
    let test = |i| {
        format!(
            "test \"case {i}\" @ulp(1) {{ inputs {{ x = [[{i}, 2], [3, 4]]; }} \
             outputs {{ y = [[{}, 4], [6, 8]]; }} }}\n",
            2 * i
        )
    };
    let doubling = |count: usize| {
        let graph = "inputs { x: f32[dyn(\"n\", 8), 2]; } nodes { y = x + x; } outputs { y; }";
        format!("webnn_graph \"g\" v2 {{ {graph} {} }}", String::from_iter((0..count).map(test)))
    };
    let product = "webnn_graph \"g\" v2 {
        inputs { x: f32[4096, 4096]; } nodes { y = matmul(x, x); } outputs { y; }
        test \"ones\" { inputs { x = 1; } outputs { y = 4096; } }
    }";
    let drawn = |i| {
        format!(
            "test \"case {i}\" {{ inputs {{ x = random(-1, 1, seed = {i}); }} outputs {{ y = reference(); }} }}\n"
        )
    };
    let drawn = format!(
        "webnn_graph \"g\" v2 {{ inputs {{ x: f32[100, 100]; }} nodes {{ y = x + x; }} outputs {{ y; }} {} }}",
        String::from_iter((0..500).map(drawn))
    );
    let module = |package: &str, graph: &str, repeats| {
        let module = format!("#[runner(crate::run)] pub mod net {{ {graph} }}");
        (format!("{package}::wg_module! {{ {module} }} fn main() {{}}"), repeats)
    };
    let programs = [
        module("webnn_wg", &doubling(50), 8),
        module("webnn_wg", &doubling(500), 2),
        module("released", &doubling(500), 2),
        module("webnn_wg", &transformer::text(1000), 8),
        module("released", &transformer::text(1000), 8),
        module("webnn_wg", product, 1),
        module("released", product, 1),
        module("webnn_wg", &drawn, 2),
    ];
    let [few, many, many_before, none, none_before, large, large_before, drawn] =
        added(&Crate::user()?, &programs)?;
    as_long("`cargo check`, a module of 500 tests", many, "50 tests", few);
    as_long("The same", many, RELEASE, many_before);
    as_long("500 drawn tests of 10,000 elements", drawn, "500 written tests", many);
    as_long("A module of 1,000 nodes and no test", none, RELEASE, none_before);
    as_long("One test of a 4096 x 4096 `matmul`", large, RELEASE, large_before);
    Ok(())
}

/// The time of the process in which rust-analyzer runs macros.
fn macro_server(user: &Crate, (main, _): &Program) -> Outcome<f64> {
    // rust-analyzer kills this shell. The server outlives it until its input ends.
    let server = format!(
        "#!/bin/sh\ncommand time -a -o {:?} -f '{TIME_FORMAT}' \
         \"$(rustc --print sysroot)/libexec/rust-analyzer-proc-macro-srv\" \"$@\"\nexit\n",
        user.path("server.log")
    );
    user.write("server", &server)?;
    user.write("server.log", "")?;
    user.write("src/main.rs", main)?;
    user.run(
        "chmod +x server
        \"${RUST_ANALYZER:-rust-analyzer}\" diagnostics . --proc-macro-srv \"$PWD/server\"
        sleep 1",
    )?;
    let log = fs::read_to_string(user.path("server.log"))?;
    let seconds = log.lines().filter_map(Cost::parse).map(|cost| cost.seconds).reduce(|a, b| a + b);
    Ok(seconds.ok_or("rust-analyzer ran no macro server")?)
}

pub fn editor() -> Outcome {
    const COPIES: u32 = 10;
    let (user, text) = with_decoder()?;
    // No two alike, or one expansion could serve for all.
    let copy =
        |i| format!("webnn_wg::wg! {{ {} }}, ", text.replace("\"smollm2\"", &format!("\"{i}\"")));
    let copies = |count| program(&format!("vec![{}]", String::from_iter((0..count).map(copy))), 1);
    let (one, all) = (copies(1), copies(1 + COPIES));
    let each = |seconds| seconds / f64::from(COPIES);
    let mut rounds = [[0.0; 2]; ROUNDS];
    for round in &mut rounds {
        *round = [
            each(macro_server(&user, &all)? - macro_server(&user, &one)?),
            each(check(&user, &all)?.seconds - check(&user, &one)?.seconds),
        ];
    }
    let [in_editor, in_build] = table::medians(&rounds);
    as_long("SmolLM2 inline, under rust-analyzer", in_editor, "under rustc", in_build);
    Ok(())
}
