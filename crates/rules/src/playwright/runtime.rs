//! The functions that an exported test calls. It gets a copy of those that it uses.

use std::collections::HashSet;

const SOURCES: [&str; 3] = [
    include_str!("../../../../assets/playwright/running.ts"),
    include_str!("../../../../assets/playwright/finding.ts"),
    include_str!("../../../../assets/playwright/values.ts"),
];
const HEAD: &str = include_str!("../../../../assets/playwright/head.txt");

/// The whole file.
pub(super) fn around(test: &str) -> String {
    // A checkout on Windows may have other line ends.
    let sources = SOURCES.join("\n").replace('\r', "");
    let mut unused: Vec<(&str, &str)> =
        sources.split("\n\n").filter_map(|text| Some((declared(text)?, text))).collect();
    let (mut wanted, mut copied): (HashSet<&str>, _) = (identifiers(test).collect(), String::new());
    while let Some(at) = unused.iter().position(|(name, _)| wanted.contains(name)) {
        let (_, text) = unused.remove(at);
        wanted.extend(identifiers(text));
        copied.extend(["\n", &text.replacen("export ", "", 1), "\n"]);
    }
    format!("{HEAD}\n{test}\n{copied}")
}

fn declared(text: &str) -> Option<&str> {
    let line = text.lines().find_map(|line| line.strip_prefix("export "))?;
    identifiers(line).find(|word| !["async", "function", "type", "interface"].contains(word))
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("/*"));
    lines.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric())).filter(|word| !word.is_empty())
}
