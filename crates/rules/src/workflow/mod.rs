//! The workflow file: reading, checking and writing it, and filling in its templates.
//!
//! - `file` is the YAML's shape, `reader` checks it and gives a [`Workflow`], and `writer` goes the other way.
//! - `line` parses one step, `template` finds the `{{ … }}` in a text, and `term` parses what stands in them.
//! - `scope` fills templates in, with the filters of `filters`.

mod conditions;
mod editing;
mod file;
mod filters;
mod line;
mod naming;
mod outline;
mod reader;
mod scope;
mod steps;
pub(crate) mod template;
pub(crate) mod term;
mod writer;
mod yaml;

pub(crate) use editing::with_target;
pub use editing::{changes, open_targets, stale};
pub use line::{Line, line};
pub(crate) use line::{Word, target, words};
pub use naming::{is_password, names_of};
pub(crate) use outline::heading;
pub use outline::{acts_alike, calls, outline, walk};
pub use reader::{check_name, flaws, needs, read};
pub use scope::Scope;
pub use template::literal;
pub use term::is_name;
pub use writer::{schema, write};
pub use yaml::decode;

/// What is wrong with a file, or with a template.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("Line {line}: ")).unwrap_or_default())]
pub struct Flaw {
    /// Counted from 1.
    pub line: Option<u32>,
    pub cause: String,
}

impl Flaw {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    /// On this line, unless it has one already. Line 0 is an unknown one.
    fn at(self, line: u32) -> Self {
        Self { line: self.line.or((line > 0).then_some(line)), ..self }
    }
}

/// The newest format that can be read, and the one that is written.
pub const FORMAT: u32 = 1;
/// The largest file.
pub const MOST_BYTES: usize = 4 << 20;
/// The most steps that one run may take, its loops and calls included.
pub const MOST_STEPS: u32 = 10_000;
/// How deep workflows may call each other.
pub const DEEPEST_CALL: usize = 5;

/// "Did you mean …?" if one of the known names is close, or else a list of them.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let unknown = crate::text::head(unknown, 100).to_lowercase();
    let scored = known.iter().map(|name| (strsim::jaro_winkler(&unknown, &name.to_lowercase()), name));
    match scored.filter(|(score, _)| *score >= 0.85).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, nearest)) => format!("Did you mean `{nearest}`?"),
        None if known.is_empty() => "There are none.".to_owned(),
        None => format!("There are: {}.", crate::text::clip(&known.join(", "), 300)),
    }
}
