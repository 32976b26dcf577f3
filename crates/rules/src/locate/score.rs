//! Scoring every element of a page against one phrase.

use tiller_protocol::{Group, GroupKind, Node, Role, Snapshot};

use super::{
    description::Phrase,
    kind::{Kind, Purpose},
    likeness::{Bearer, Wanted},
};
use crate::{
    layout::{self, is_field, is_toggle},
    text::{Phrases, identifier_words, words},
};

/// The score of an element that is named by its kind alone.
const BY_KIND: f64 = 0.92;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Thing {
    Node(usize),
    Group(usize),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Hit {
    pub thing: Thing,
    pub score: f64,
}

impl Hit {
    /// Its place in reading order.
    pub fn place(&self, page: &Snapshot) -> usize {
        match self.thing {
            Thing::Node(index) => index,
            Thing::Group(index) => page.groups[index].start,
        }
    }

    /// The indices of the groups that it is or lies in, from the inside out.
    pub fn holders(self, page: &Snapshot) -> impl Iterator<Item = (usize, &Group)> {
        page.ancestors(match self.thing {
            Thing::Node(index) => page.nodes[index].group,
            Thing::Group(index) => Some(index),
        })
    }

    pub fn node<'a>(&self, page: &'a Snapshot) -> Option<&'a Node> {
        if let Thing::Node(index) = self.thing { page.nodes.get(index) } else { None }
    }
}

/// All that fit at all, in reading order.
pub(super) fn hits(phrase: &Phrase, purpose: Purpose, page: &Snapshot) -> Vec<Hit> {
    let wanted = Wanted::new(&phrase.name);
    let doubt = if phrase.stray.is_empty() { 1.0 } else { 0.9 };
    let nodes = (0..page.nodes.len())
        .map(|index| Hit { thing: Thing::Node(index), score: node_score(phrase, &wanted, purpose, page, index) });
    let groups = (0..page.groups.len()).filter_map(|index| group_hit(phrase, &wanted, purpose, page, index));
    let mut found: Vec<Hit> =
        groups.chain(nodes).filter(|hit| hit.score > 0.05).map(|hit| Hit { score: hit.score * doubt, ..hit }).collect();
    found.sort_by(|one, other| one.place(page).cmp(&other.place(page)).then(other.score.total_cmp(&one.score)));
    found.dedup_by_key(|hit| hit.thing);
    found
}

fn node_score(phrase: &Phrase, wanted: &Wanted, purpose: Purpose, page: &Snapshot, index: usize) -> f64 {
    let node = &page.nodes[index];
    let kind_fit = phrase.kind.map_or(1.0, |kind| kind.fit(node));
    // `the "Total" heading` asks for text, so text is not second best.
    let asks_for_it = kind_fit == 1.0 && phrase.kind.is_some_and(|kind| kind != Kind::Anything);
    let fit = if asks_for_it && matches!(purpose, Purpose::Click | Purpose::Point) { 1.0 } else { purpose.fit(node) };
    let fit = fit.min(kind_fit) * if node.label { 0.87 } else { 1.0 };
    if !phrase.name.is_empty() {
        return fit * name_score(wanted, purpose, page, index);
    }
    let by_kind = match (phrase.kind, node.role) {
        (Some(Kind::Item | Kind::Cell), role) if !matches!(role, Role::Gridcell | Role::Option) => 0.0,
        (Some(Kind::Icon), role)
            if role != Role::Image && node.hints.icon.is_empty() && node.name.chars().any(char::is_alphabetic) =>
        {
            0.0
        }
        _ if asks_for_it => BY_KIND,
        (Some(Kind::Editor), _) if node.editable => 0.85,
        (Some(Kind::Button | Kind::Link), Role::Clickable) => 0.85,
        _ => 0.0,
    };
    by_kind * fit
}

fn name_score(wanted: &Wanted, purpose: Purpose, page: &Snapshot, index: usize) -> f64 {
    let node = &page.nodes[index];
    let hints = &node.hints;
    let takes_value = is_field(node) || is_toggle(node);
    let bearer = match node.role {
        _ if takes_value && node.role != Role::Radio => Bearer::Field,
        Role::Button | Role::Menuitem => Bearer::Button,
        Role::Text | Role::Heading if !matches!(purpose, Purpose::Click) => Bearer::Prose,
        _ => Bearer::Entry,
    };
    let context = || surroundings(page, index, takes_value);
    let like = |label: &str, weight: f64| weight * wanted.likeness(label, bearer, &context);
    let mut best = like(&node.name, 1.0);
    if node.role.is_text() || best == 1.0 {
        return best;
    }
    let spelled = |name: &str| if name.is_empty() { String::new() } else { identifier_words(name).join(" ") };
    let unnamed = node.name.is_empty() || node.name == hints.placeholder;
    // The icon beside a word such as "Archive" is decoration.
    let icons = hints.icon.split(' ').chain([hints.icon.as_str()]).filter(|_| hints.text.is_empty());
    let icon = icons.map(|word| like(word, 0.9)).fold(0.0, f64::max);
    let markup = if takes_value || unnamed { 0.8 } else { 0.0 };
    let own = [like(&hints.text, 0.99), like(&hints.placeholder, 0.96), like(&hints.tooltip, 0.94), icon];
    best = own.into_iter().fold(best, f64::max);
    if markup > 0.0 {
        let input_type = if hints.input_type == "text" { "" } else { &hints.input_type };
        let names = [spelled(&hints.field), spelled(&hints.html_id), spelled(&hints.test_id), input_type.to_owned()];
        best = names.iter().map(|name| like(name, markup)).fold(best, f64::max);
    }
    if matches!(node.role, Role::Combobox | Role::Gridcell) || (node.editable && purpose == Purpose::Click) {
        best = best.max(0.82 * wanted.likeness(node.value.as_deref().unwrap_or_default(), Bearer::Button, &context));
    }
    // A button that opens a list is named after its choice, and the first box of a code after its digit.
    let opens = purpose == Purpose::Select && !takes_value || purpose == Purpose::Upload && node.role == Role::Button;
    let starts_code = node.editable && starts_code(page, index);
    let as_field = |label: &str, weight: f64| weight * wanted.likeness(label, Bearer::Field, &context);
    if (unnamed && (takes_value || node.role == Role::Canvas)) || opens || starts_code {
        best = best
            .max(as_field(layout::nearby_label(page, index).unwrap_or_default(), if unnamed { 0.93 } else { 0.88 }));
    }
    if node.role == Role::Gridcell || is_field(node) {
        best = best.max(as_field(layout::column_of(page, node).unwrap_or_default(), 0.9));
    }
    let holder = page.ancestors(node.group).map(|(_, group)| group).find(|group| !group.name.is_empty());
    if let Some(group) = holder.filter(|group| is_field(node) && group.kind != GroupKind::Cell) {
        let alone = || page.nodes_in(group).iter().filter(|other| is_field(other)).nth(1).is_none();
        let score = as_field(&group.name, 0.84);
        best = if score > best && (starts_code || alone()) { score } else { best };
    }
    best
}

/// The first of several narrow boxes in a row, which take a character each.
fn starts_code(page: &Snapshot, index: usize) -> bool {
    let narrow =
        |at: usize| page.nodes.get(at).is_some_and(|node| node.editable && (1.0..=80.0).contains(&node.rect.width));
    (index..index + 3).all(narrow) && !index.checked_sub(1).is_some_and(narrow)
}

/// The words of the node's row; for a field, also those of its sections and heading.
fn surroundings(page: &Snapshot, index: usize, widely: bool) -> Vec<String> {
    let node = &page.nodes[index];
    let row = layout::around(page, node, &[GroupKind::Row, GroupKind::Item]);
    let near = row.map_or_else(|| layout::line_of(page, index), |row| layout::span(page, row));
    let others = near
        .take(40)
        .map(|at| &page.nodes[at])
        .filter(|other| other.role.is_text() || (other.role == Role::Link && other.id != node.id));
    let mut found: Vec<String> =
        others.filter(|_| row.is_some() || widely).flat_map(|other| words(&other.name)).collect();
    if widely {
        found.extend(page.ancestors(node.group).flat_map(|(_, group)| words(&group.name)));
        found.extend(layout::heading_over(page, index).into_iter().flat_map(|heading| words(&heading.name)));
    }
    found
}

fn group_hit(phrase: &Phrase, wanted: &Wanted, purpose: Purpose, page: &Snapshot, index: usize) -> Option<Hit> {
    let group = &page.groups[index];
    let nodes = page.nodes_in(group);
    let is_part = matches!(group.kind, GroupKind::Row | GroupKind::Item | GroupKind::Cell);
    let fit = match phrase.kind {
        Some(kind) if !kind.groups().contains(&group.kind) => return None,
        Some(Kind::Cell) => 1.0,
        Some(_) if matches!(purpose, Purpose::Type | Purpose::Check) => return None,
        // These words name controls first.
        Some(Kind::List | Kind::Menu | Kind::Box | Kind::Item) if purpose.group_fit() < 0.9 => 0.78,
        Some(_) => 1.0,
        None if is_part => return None,
        None => purpose.group_fit(),
    };
    let like = |label: &str, bearer| wanted.likeness(label, bearer, &Vec::new);
    let named = if phrase.name.is_empty() {
        let scrolls = purpose != Purpose::Scroll || group.overflow.is_some();
        let is_vague = phrase.kind == Some(Kind::List) && group.kind == GroupKind::Section && group.overflow.is_none();
        if layout::is_header(page, index) || is_vague {
            0.0
        } else if scrolls {
            BY_KIND
        } else {
            0.75
        }
    } else if group.kind == GroupKind::Cell {
        like(&group.name, Bearer::Field)
    } else if is_part || phrase.kind == Some(Kind::Message) {
        let best = nodes.iter().take(40).map(|node| like(&node.name, Bearer::Prose)).fold(0.0, f64::max);
        // An item that is one link is that link.
        if nodes.len() == 1 && nodes[0].role.is_control() && is_part {
            0.0
        } else {
            best.max(like(&group.name, Bearer::Field))
        }
    } else {
        let title =
            nodes.first().filter(|node| node.role.is_text() && (phrase.kind.is_some() || purpose == Purpose::Scroll));
        like(&group.name, Bearer::Field).max(title.map_or(0.0, |node| 0.97 * like(&node.name, Bearer::Button)))
    };
    let thing = if group.kind == GroupKind::Cell && purpose != Purpose::Read {
        in_cell(page, index)
    } else {
        Thing::Group(index)
    };
    Some(Hit { thing, score: named * fit })
}

/// A cell's only control or only node stands for it.
fn in_cell(page: &Snapshot, cell: usize) -> Thing {
    let all = layout::span(page, &page.groups[cell]);
    let mut controls = all.clone().filter(|at| page.nodes[*at].role.is_control());
    match (controls.next(), controls.next()) {
        (Some(only), None) => Thing::Node(only),
        _ if all.len() == 1 => Thing::Node(all.start),
        _ => all.clone().find(|at| page.nodes[*at].editable).map_or(Thing::Group(cell), Thing::Node),
    }
}

/// How surely each field is the page's search box.
pub(super) fn search_boxes(page: &Snapshot) -> Vec<Hit> {
    const SEARCH: Phrases = Phrases("search, q, query, keyword, keywords, suche, suchen, rechercher, buscar");
    const FILTER: Phrases = Phrases("find, filter, look up, lookup");
    let typed = |node: &Node| node.editable || matches!(node.role, Role::Searchbox | Role::Textbox);
    let fields: Vec<usize> =
        (0..page.nodes.len()).filter(|at| typed(&page.nodes[*at]) && !page.nodes[*at].is_password()).collect();
    let score = |index: usize| {
        let node = &page.nodes[index];
        let button = page.nodes.get(index + 1).filter(|next| next.role == Role::Button).map_or("", Node::caption);
        let names =
            [layout::label_of(page, index), &node.hints.placeholder, &node.hints.field, &node.hints.html_id, button];
        let says = |phrases: Phrases| names.iter().any(|name| phrases.within(&identifier_words(name)));
        if node.role == Role::Searchbox || layout::around(page, node, &[GroupKind::Search]).is_some() {
            if says(SEARCH) { 1.0 } else { 0.97 }
        } else if says(SEARCH) {
            0.88
        } else if says(FILTER) {
            0.78
        } else if fields.len() == 1 && node.name.is_empty() && !node.hints.multiline {
            0.7
        } else {
            0.3
        }
    };
    fields.iter().map(|index| Hit { thing: Thing::Node(*index), score: score(*index) }).collect()
}
