//! Usage: `wg-web-harness MODULE.wasm FOLDER`. It does what the program `wasm-bindgen` would.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a module and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.input_path(module).out_name("program").web(true)?.generate(folder)?)
}
