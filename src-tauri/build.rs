//! Builds the UI into `OUT_DIR` for Tauri to embed, so that `cargo install` needs no other step.

use std::{
    env, fs, io,
    path::Path,
    process::{Command, ExitCode},
};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> ExitCode {
    if let Err(error) = build_ui() {
        println!("cargo::error=Tiller's window could not be built: {error}");
        return ExitCode::FAILURE;
    }
    tauri_build::build();
    ExitCode::SUCCESS
}

fn build_ui() -> io::Result<()> {
    for input in
        ["ui/src", "ui/index.html", "ui/vite.config.ts", "ui/tsconfig.json", "assets/icons", "package-lock.json"]
    {
        println!("cargo::rerun-if-changed={input}");
    }
    let changed = |path| fs::metadata(path).and_then(|file| file.modified());
    let locked = changed("package-lock.json")?;
    if !changed("node_modules/.package-lock.json").is_ok_and(|installed| installed >= locked) {
        run(Command::new(NPM).args(["ci", "--no-audit"]))?;
    }
    // On Windows this form also keeps Tauri from reading the drive letter as a URL's scheme.
    let out = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).canonicalize()?.join("ui");
    run(Command::new(NPM).args(["run", "build", "--", "--emptyOutDir", "--outDir"]).arg(&out))?;
    println!("cargo::rustc-env=TAURI_CONFIG={}", serde_json::json!({ "build": { "frontendDist": out } }));
    Ok(())
}

fn run(npm: &mut Command) -> io::Result<()> {
    // Cargo reads a build script's standard output as instructions.
    match npm.stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => {
            Err(io::Error::other(format!("{npm:?} failed. It needs Node.js 20.19 or newer, and the network once.")))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(io::Error::other("npm was not found. Install Node.js 20.19 or newer, or run scripts/start."))
        }
        Err(error) => Err(error),
    }
}
