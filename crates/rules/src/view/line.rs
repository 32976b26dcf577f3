//! Splitting a page into lines, and writing one line of an observation.

use std::ops::Range;

use tiller_protocol::{GroupKind, Look, Node, Role, Snapshot};

use super::{defuse, quote};
use crate::{layout, passwords, text::clip};

const LONGEST_NAME: usize = 150;
const LONGEST_VALUE: usize = 400;
const MOST_OPTIONS: usize = 15;
const MOST_COLUMNS: usize = 60;

/// The nodes of each line in `span`. A line of more than about `longest` bytes goes on in the next.
pub(super) fn lines(page: &Snapshot, span: Range<usize>, longest: usize) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut length = 0_usize;
    for index in span {
        let node = &page.nodes[index];
        let size =
            node.name.len() + if node.role.is_text() { 1 } else { 20 } + node.value.as_ref().map_or(0, String::len);
        length = length.saturating_add(size);
        match found.last_mut() {
            Some(line) if page.nodes[line.start].line == node.line && length <= longest => line.end = index + 1,
            _ => {
                found.push(index..index + 1);
                length = size;
            }
        }
    }
    found
}

/// Knows each cell's place in its row, so that an empty cell still takes up its column.
pub(super) struct Columns(Vec<usize>);

impl Columns {
    pub fn of(page: &Snapshot) -> Self {
        let mut cells = vec![0; page.groups.len()];
        let places = page.groups.iter().map(|group| {
            let count = group.parent.filter(|_| group.kind == GroupKind::Cell).and_then(|row| cells.get_mut(row));
            count.map_or(0, |count| {
                *count += 1;
                *count - 1
            })
        });
        Self(places.collect())
    }

    /// The line's pieces, with a bar between cells.
    pub fn join(&self, page: &Snapshot, line: Range<usize>, piece: impl Fn(usize) -> String) -> String {
        let mut text = String::new();
        let mut last_column = None;
        for index in line.clone() {
            let cell = page.ancestors(page.nodes[index].group).find(|(_, group)| group.kind == GroupKind::Cell);
            let column = cell.map(|(cell, _)| self.0[cell]);
            let begins_row = index == line.start && !continues(page, index);
            let bars = match (last_column, column) {
                (Some(last), Some(column)) if column != last => column.saturating_sub(last).max(1),
                (None, Some(column)) if begins_row => column,
                _ => 0,
            };
            last_column = column.or(last_column);
            text.push_str(&" |".repeat(bars.min(MOST_COLUMNS)));
            let piece = piece(index);
            if !piece.is_empty()
                && (bars > 0 || !piece.starts_with(['.', ',', ';', ':', '!', '?', ')']) || piece.starts_with("..."))
            {
                text.push(' ');
            }
            text.push_str(&piece);
        }
        text.trim_start().to_owned()
    }
}

fn continues(page: &Snapshot, index: usize) -> bool {
    index.checked_sub(1).is_some_and(|before| page.nodes[before].line == page.nodes[index].line)
}

/// One node as a model sees it. Text is cut at `longest` characters.
pub(super) fn piece(page: &Snapshot, index: usize, longest: usize) -> String {
    let node = &page.nodes[index];
    if node.label || is_icon_of_next(page, index) {
        return String::new();
    }
    if !node.role.is_text() {
        return control(page, index, longest);
    }
    let mut text = defuse(&clip(&node.name, longest));
    // Its end must not join the next node's beginning into a ref or the fence.
    if let Some(at) = text.rfind(['[', '<']).filter(|at| text.len() - at < 12 && !text[*at..].contains([']', '>'])) {
        let stand_in = if text[at..].starts_with('[') { "(" } else { "‹" };
        text.replace_range(at..=at, stand_in);
    }
    if node.name.chars().count() > longest && text.ends_with('…') {
        text.push_str(" [cut short: extract gives all of it]");
    }
    let mark = if node.role == Role::Heading { "# " } else { "" };
    match look(node) {
        Some(look) => format!("{mark}{text} [{}]", look.trim_end_matches(" out")),
        None => format!("{mark}{text}"),
    }
}

/// A picture that only repeats the name of the field beside it.
fn is_icon_of_next(page: &Snapshot, index: usize) -> bool {
    let node = &page.nodes[index];
    let repeats = |next: &Node| layout::is_field(next) && next.line == node.line && next.name == node.name;
    node.role == Role::Image && !node.name.is_empty() && page.nodes.get(index + 1).is_some_and(repeats)
}

/// What to call a control. A custom drop-down that is named after its choice goes by the label beside it.
pub(crate) fn label(page: &Snapshot, index: usize) -> &str {
    let echoes = |node: &&Node| {
        node.role == Role::Combobox && node.options.is_empty() && node.value.as_ref() == Some(&node.name)
    };
    let beside = page.nodes.get(index).filter(echoes).and_then(|_| layout::nearby_label(page, index));
    beside.unwrap_or_else(|| layout::label_of(page, index))
}

pub(super) fn look(node: &Node) -> Option<&'static str> {
    match node.look? {
        Look::Error if node.name.chars().any(char::is_alphabetic) => Some("error style"),
        Look::Error => None,
        Look::Greyed => (!node.disabled).then_some("greyed out"),
        Look::Struck => Some("struck out"),
    }
}

fn control(page: &Snapshot, index: usize, longest: usize) -> String {
    let node = &page.nodes[index];
    let hints = &node.hints;
    let mut parts = vec![node.id.to_string(), node.role.to_string()];
    let label = label(page, index);
    let longest_name = LONGEST_NAME.min(longest);
    if !label.is_empty() {
        parts.push(quote(label, longest_name));
    } else if !hints.href.is_empty() {
        parts.push(format!("to {}", quote(&hints.href, 80)));
    }
    if !hints.text.is_empty() && !label.contains(&hints.text) && node.value.as_ref() != Some(&hints.text) {
        parts.push(format!("showing {}", quote(&hints.text, 60)));
    }
    match passwords::shown_value(node) {
        "" if !hints.placeholder.is_empty() && hints.placeholder != label => {
            parts.push(format!("placeholder {}", quote(&hints.placeholder, 60)));
        }
        "" => {}
        value => parts.push(format!("= {}", quote(value, LONGEST_VALUE.min(longest)))),
    }
    let formats = ["password", "date", "time", "datetime-local", "month", "week", "color"];
    let flags = [
        (formats.contains(&hints.input_type.as_str()), hints.input_type.as_str()),
        (hints.multiline, "multiline"),
        (node.checked == Some(true), "checked"),
        (node.checked == Some(false), "unchecked"),
        (node.expanded == Some(true), "expanded"),
        (node.expanded == Some(false) && node.role != Role::Combobox, "collapsed"),
        (node.selected, "selected"),
        (node.disabled, "disabled"),
        (node.readonly, "readonly"),
        (node.required, "required"),
        (node.focused, "focused"),
    ];
    parts.extend(flags.into_iter().filter(|(set, _)| *set).map(|(_, word)| word).chain(look(node)).map(str::to_owned));
    match node.invalid.as_deref() {
        Some("") => parts.push("invalid".to_owned()),
        Some(message) => parts.push(format!("invalid: {}", quote(message, longest_name))),
        None => {}
    }
    if !node.options.is_empty() {
        let count = MOST_OPTIONS.min(longest / 40).max(1);
        let shown: Vec<String> = node.options.iter().take(count).map(|option| quote(option, 50)).collect();
        let more = node.options.len() - shown.len();
        parts.push(format!("options: {}", shown.join(", ")));
        parts.extend((more > 0).then(|| format!("and {more} more")));
    }
    format!("[{}]", parts.join(" "))
}
