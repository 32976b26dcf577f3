//! A plain step, aimed at the element that was picked.

use std::convert::Infallible;

use tiller_protocol::{Action, Aim, GroupKind, Node, Role, Snapshot, Target, quoted};

use super::{Picked, Unpickable, naming, suits};
use crate::{
    conditions, heal, layout,
    locate::{self, Purpose, Resolution},
    text::{one_line, says},
    view,
    workflow::{self, Line, Word, literal},
};

/// In characters. A shorter name of a row may stand in an element's name by chance.
const TELLING: usize = 3;

/// The words that name a row today, and the template that stands for them.
struct Varying {
    today: String,
    template: String,
}

pub(super) fn purpose(aim: &Aim) -> Purpose {
    let Aim::Step { line, nth, .. } = aim else { return Purpose::Point };
    workflow::line(line).map_or(Purpose::Point, |line| Purpose::of(&line.action, *nth))
}

pub(super) fn pick(
    text: &str,
    nth: usize,
    row: Option<&str>,
    node: &Node,
    page: &Snapshot,
) -> Result<Picked, Unpickable> {
    let Line { action, name } = workflow::line(text).unwrap_or_else(|_| Line { action: usual(node), name: None });
    let action = workflow::with_target(action);
    let purpose = Purpose::of(&action, nth);
    let old = action.targets().nth(nth).filter(|_| suits(node, purpose)).cloned();
    let old = old.ok_or_else(|| Unpickable::Unfit(node.to_string()))?;

    let varying = varying(&old, row, node, page);
    let rows = Vec::from_iter(varying.iter().map(|it| it.today.clone()));
    let (target, node) = match by_label(node, &rows, page).filter(|_| purpose == Purpose::Read) {
        Some(found) => found,
        None => (naming::describe(node, purpose, &rows, page).target, node.clone()),
    };
    let record = if purpose == Purpose::Read { heal::reading } else { heal::fingerprint };
    let mut print = record(&node, rows.first().map(String::as_str), page);
    print.texts_mut().into_iter().for_each(|text| *text = literal(text));
    let target = match (target, varying) {
        (Target::Described(words), Some(Varying { today, template })) => {
            let (label, today) = (literal(&naming::label(&node, page)), literal(&today));
            let is_telling = today.chars().count() >= TELLING;
            let vary =
                |text: &str| if is_telling || text == today { text.replace(&today, &template) } else { text.into() };
            (print.name, print.label) = (vary(&print.name), vary(&print.label));
            let words = literal(&words).replace(&quoted(&today), &format!("\"{template}\""));
            let words = words.replace(&quoted(&label), &quoted(&vary(&label)));
            print.row = Some(template);
            Target::Described(words)
        }
        (Target::Described(words), None) => Target::Described(literal(&words)),
        (Target::TestId(id), _) => Target::TestId(literal(&id)),
        (other, _) => other,
    };
    let mut at = 0..;
    let Ok(action) = action.try_map(|it| Ok::<_, Infallible>(if at.next() == Some(nth) { target.clone() } else { it }));

    // The user's own wording stays, if only the target need change.
    let in_place = text.rsplit_once(&old.to_string()).map(|(before, after)| format!("{before}{target}{after}"));
    let anew = name.as_ref().map_or_else(|| action.to_string(), |name| format!("{action} as {name}"));
    let wanted = Line { action, name };
    let mut lines = in_place.into_iter().chain([anew]);
    let words = lines.find(|line| workflow::line(line).as_ref() == Ok(&wanted)).ok_or(Unpickable::Nameless)?;
    Ok(Picked { words, fingerprint: Some(print) })
}

/// What is mostly done to such an element. The target is only a stand-in.
fn usual(node: &Node) -> Action {
    let target = Target::SearchBox;
    let chosen = node.value.as_ref().filter(|value| node.options.contains(value)).or(node.options.first());
    match (node.role, chosen) {
        (Role::File, _) => Action::Upload { target, file: "{{ file }}".into() },
        (_, Some(option)) => Action::Select { target, option: literal(option) },
        _ if layout::is_toggle(node) => Action::Check { target },
        (Role::Combobox | Role::Listbox, _) if !node.editable => Action::Click { target },
        _ if layout::is_field(node) => Action::Type { target: Some(target), text: String::new() },
        (Role::Text | Role::Heading, _) => Action::Read { target: Some(target) },
        _ => Action::Click { target },
    }
}

/// A row that a template named goes on being named by it. Failing that, in a loop over rows it is the loop's.
fn varying(old: &Target, looping: Option<&str>, node: &Node, page: &Snapshot) -> Option<Varying> {
    let row = naming::row_of(node, page)?;
    let fields = conditions::row(page, page.groups.iter().position(|group| group.id == row.id)?, row)?;
    let (fields, names) = (fields.as_object()?, naming::row_names(node, page));
    let holder = |name: &String| {
        let is_usable = |key: &str| workflow::is_name(key) && key.to_lowercase() == key;
        fields.iter().find(|(key, value)| value.as_str() == Some(name) && is_usable(key)).map(|(key, _)| key.as_str())
    };
    if let Some(template) = row_template(old) {
        let is_its_column = |name: &&String| holder(name).is_some_and(|key| says(&template.replace('.', " "), key));
        return Some(Varying { today: names.iter().find(is_its_column).or(names.first())?.clone(), template });
    }
    let first = || Some((fields.get("name")?.as_str()?.to_owned(), "name"));
    let (today, key) = names.iter().find_map(|name| Some((name.clone(), holder(name)?))).or_else(first)?;
    Some(Varying { today, template: format!("{{{{ {}.{key} }}}}", looping?) })
}

fn row_template(target: &Target) -> Option<String> {
    let Target::Described(description) = target else { return None };
    workflow::words(description).ok()?.windows(2).find_map(|pair| match pair {
        [Word::Fixed(before), Word::Filled(template)]
            if [" row", " card", " item"].iter().any(|noun| before.trim_end().ends_with(noun)) =>
        {
            Some(template.clone())
        }
        _ => None,
    })
}

/// A figure will be another next time, so it is read by its column or its label. Gives what those words find too.
fn by_label(node: &Node, rows: &[String], page: &Snapshot) -> Option<(Target, Node)> {
    let index = layout::index_of(page, node).filter(|_| node.role.is_text())?;
    let names = rows.iter().cloned().chain(naming::row_names(node, page));
    let column = layout::column_of(page, node);
    let cells = names.filter_map(|row| Some(format!("the {} cell in the row {}", quoted(column?), quoted(&row))));
    let figure = node.name.find(|c: char| c.is_ascii_digit());
    let is_listed = layout::around(page, node, &[GroupKind::Row]).is_some() && column.is_some();
    let previous = index.checked_sub(1).map(|at| &page.nodes[at]).filter(|it| it.role.is_text());
    let labels = [figure.map(|at| &node.name[..at]), figure.and(previous).map(|it| it.name.as_str())];
    let labels = labels.into_iter().flatten().map(|label| label.trim_matches(|c: char| !c.is_alphanumeric()));
    let labels = labels.filter(|label| !is_listed && !label.is_empty()).map(|label| quoted(&one_line(label)));
    let value = &node.name[figure.unwrap_or_default()..];
    cells.chain(labels).map(Target::Described).find_map(|target| match locate::resolve(&target, Purpose::Read, page) {
        Resolution::Exact(it) | Resolution::Likely(it) if says(&view::text_of(page, &it.node), value) => {
            Some((target, it.node))
        }
        _ => None,
    })
}
