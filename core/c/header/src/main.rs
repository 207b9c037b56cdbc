//! Prints `include/grelha_engine.h`, from the library's source and `sizes.h`.

use std::error::Error;
use std::io;
use std::path::Path;

use cbindgen::{Builder, Config};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut config = Config::from_file(folder.join("cbindgen.toml"))?;
    config.after_includes = Some(format!("\n{}", include_str!("../sizes.h").trim_end()));
    let builder = Builder::new().with_config(config);
    let bindings = builder.with_src(folder.join("../src/lib.rs")).generate()?;
    bindings.write(io::stdout().lock());
    Ok(())
}
