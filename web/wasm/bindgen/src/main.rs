//! Usage: mazewright-bindgen MODULE.wasm FOLDER NAME [--reorder]

mod order;
mod panics;

use std::error::Error;
use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (module, folder, name, reorders) = match &arguments[..] {
        [module, folder, name] => (module, folder, name, false),
        [module, folder, name, flag] if flag == "--reorder" => (module, folder, name, true),
        _ => return Err("give the module, the folder and the name".into()),
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    // Each entry of the package loads the module in its own way.
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    let mut output = bindgen.generate_output()?;
    panics::silence(output.wasm_mut());
    output.emit(folder)?;
    if reorders {
        let path = Path::new(folder).join(format!("{name}_bg.wasm"));
        fs::write(&path, order::reordered(&fs::read(&path)?)?)?;
    }
    Ok(())
}
