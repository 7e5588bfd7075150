//! Prints the tables of `docs/performance.md`, which has the method.

mod build_time;
mod engines;
mod first_build;
mod literals;
mod run_time;
mod runaway;
mod scratch;
mod server;
mod table;
mod transformer;
mod typed;
mod wasm;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

struct Section {
    name: &'static str,
    title: &'static str,
    measure: fn() -> Outcome,
}

const SECTIONS: &[Section] = &[
    Section { name: "flat", title: "Flat graphs", measure: build_time::flat },
    Section {
        name: "models",
        title: "Models with functions and loops",
        measure: build_time::models,
    },
    Section { name: "tests", title: "Tests", measure: build_time::tests },
    Section { name: "editor", title: "In the editor", measure: build_time::editor },
    Section { name: "server", title: "The language server", measure: server::while_editing },
    Section { name: "run", title: "At run time", measure: run_time::against_peers },
    Section { name: "sizes", title: "Dynamic sizes", measure: run_time::dynamic_sizes },
    Section {
        name: "runaway",
        title: "Runaway programs",
        measure: runaway::against_the_largest_graph,
    },
    Section { name: "reference", title: "The reference engine", measure: engines::reference },
    Section { name: "typed", title: "Typed models", measure: typed::on_each_engine },
    Section { name: "cold", title: "First build", measure: first_build::against_peers },
    Section { name: "profiles", title: "Profile settings", measure: first_build::profiles },
    Section { name: "wasm", title: "WebAssembly", measure: wasm::size },
];

fn main() -> Outcome {
    if let [_, flag, path] = &Vec::from_iter(std::env::args())[..]
        && flag == runaway::FLAG
    {
        runaway::print_verdict(path);
        return Ok(());
    }
    let find = |name: String| {
        let names = Vec::from_iter(SECTIONS.iter().map(|section| section.name)).join(", ");
        let found = SECTIONS.iter().find(|section| section.name == name);
        found.ok_or(format!("unknown section `{name}`; there are {names}"))
    };
    let mut asked = std::env::args().skip(1).map(find).collect::<Result<Vec<_>, _>>()?;
    if asked.is_empty() {
        asked.extend(SECTIONS);
    }
    for Section { name, title, measure } in asked {
        table::start(&format!("{title} (`{name}`)"));
        let start = std::time::Instant::now();
        measure()?;
        eprintln!("(`{name}` took {:.0?})", start.elapsed());
    }
    Ok(())
}
