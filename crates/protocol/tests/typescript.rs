//! The UI's types are generated from this crate and committed, so that the UI builds without cargo.

use std::{collections::BTreeMap, env, fs, path::Path};

use tiller_protocol::{Command, Event, LiveTab, Reply};
use ts_rs::{Config, TS, TypeVisitor};

const UPDATE: &str = "UPDATE_TYPESCRIPT=1 cargo test --workspace --test typescript";

/// Collects, by name, the declarations of a type and of all that it refers to.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Built-in types have no path, and no declaration.
        if T::output_path().is_none() || self.found.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.found.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_committed_typescript_is_current() {
    let mut declarations = Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    declarations.visit::<Command>();
    declarations.visit::<Reply>();
    declarations.visit::<Event>();
    declarations.visit::<LiveTab>();
    let body = Vec::from_iter(declarations.found.into_values()).join("\n\n");
    let text = format!("// Generated from crates/protocol. To refresh: {UPDATE}\n\n{body}");
    let current: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/protocol.ts");
    if env::var_os("UPDATE_TYPESCRIPT").is_some() {
        fs::write(&path, &current).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap();
    assert!(committed.lines().eq(current.lines()), "ui/src/protocol.ts is stale. Run: {UPDATE}");
}
