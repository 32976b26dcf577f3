//! Turns the TypeScript in `page/` into the two scripts that run in pages, so that the crate builds with cargo alone.
//!
//! The modules of a script are joined into one scope in the order of their imports. So imports are not renamed, and
//! no two modules may use one top-level name: the joined script is checked for that.

use std::{
    collections::HashSet,
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use oxc::{
    allocator::Allocator,
    ast::ast::Statement,
    codegen::{Codegen, CodegenOptions},
    parser::Parser,
    semantic::SemanticBuilder,
    span::SourceType,
    transformer::{TransformOptions, Transformer},
};

type Built<T> = Result<T, Box<dyn Error>>;

fn main() -> Built<()> {
    println!("cargo::rerun-if-changed=page");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for world in ["main", "isolated"] {
        let mut script = String::new();
        append_module(&Path::new("page").join(world).join("index.ts"), &mut HashSet::new(), &mut script)?;
        check_names(&script)?;
        fs::write(out.join(format!("{world}.js")), format!("(() => {{\n'use strict';\n{script}}})();\n"))?;
    }
    Ok(())
}

fn append_module(path: &Path, joined: &mut HashSet<PathBuf>, script: &mut String) -> Built<()> {
    if !joined.insert(path.canonicalize()?) {
        return Ok(());
    }
    let source = fs::read_to_string(path)?;
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, &source, SourceType::ts()).parse();
    if let Some(error) = parsed.diagnostics.first() {
        return Err(format!("{}: {error}", path.display()).into());
    }
    let mut program = parsed.program;
    let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
    Transformer::new(&allocator, path, &TransformOptions::default()).build_with_scoping(scoping, &mut program);

    for statement in &program.body {
        if let Statement::ImportDeclaration(import) = statement {
            append_module(&path.with_file_name(format!("{}.ts", import.source.value)), joined, script)?;
        }
    }
    program.body.retain(|statement| !matches!(statement, Statement::ImportDeclaration(_)));
    program.comments.clear();
    // Top-level statements are printed unindented, which is what tells an export from a word inside a function.
    for line in Codegen::new().with_options(CodegenOptions::default()).build(&program).code.lines() {
        script.push_str(line.strip_prefix("export ").unwrap_or(line));
        script.push('\n');
    }
    Ok(())
}

fn check_names(script: &str) -> Built<()> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, script, SourceType::mjs()).parse();
    let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    match parsed.diagnostics.first().or(checked.diagnostics.first()) {
        Some(error) => Err(format!("the page's modules do not join: {error}").into()),
        None => Ok(()),
    }
}
