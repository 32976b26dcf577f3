//! What a person goes by besides the element and its form, and so what their approval is bound to as well.

use std::collections::BTreeMap;

use tiller_protocol::{Action, Element, GroupKind, HiddenField, Node, Role, Snapshot};

use super::keys;
use crate::{layout, text::clip};

/// Why an approval no longer holds.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Shift {
    #[error("what this would do or send")]
    Action,
    #[error("the page's address")]
    Address,
    #[error("a heading")]
    Heading,
    #[error("what is selected")]
    Selection,
    #[error("the form's hidden field \"{_0}\"")]
    Hidden(String),
}

impl Shift {
    /// Whether it is asked about only once for an action. A page may go on changing it with no sign that it does so by
    /// itself, and another card would tell the user nothing new.
    pub fn is_told_once(&self) -> bool {
        matches!(self, Self::Address | Self::Hidden(_))
    }
}

#[derive(Debug, Default)]
pub(super) struct Backdrop {
    address: String,
    headings: Texts,
    chosen: usize,
    /// What the chosen rows say.
    selection: Texts,
    pub hidden: Vec<HiddenField>,
}

#[derive(Debug, Default)]
struct Texts {
    all: Vec<String>,
    /// Those that were not changing by themselves.
    steady: Vec<String>,
}

impl Texts {
    fn of<'a>(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let mut texts = Self::default();
        for node in nodes {
            texts.all.push(node.name.clone());
            texts.steady.extend((!node.restless).then(|| node.name.clone()));
        }
        texts.all.sort_unstable();
        texts
    }

    fn are_in(&self, now: &Self) -> bool {
        self.steady.iter().all(|text| now.all.binary_search(text).is_ok())
    }
}

impl Backdrop {
    /// A row says what its own button is for. Any other button may be for what is selected, and one that is in no
    /// form for whatever the page is about.
    pub fn of(action: &Action<Element>, page: &Snapshot) -> Self {
        let node = keys::reached(action, page);
        let is_in_row = node.is_some_and(|node| layout::around(page, node, &[GroupKind::Row]).is_some());
        if is_in_row || matches!(action, Action::Navigate { .. }) {
            return Self::default();
        }
        let is_chosen = |node: &&Node| node.checked == Some(true) || node.selected;
        let row_of = |node| layout::around(page, node, &[GroupKind::Row, GroupKind::Item]);
        let mut rows: Vec<_> = page.nodes.iter().filter(is_chosen).filter_map(row_of).collect();
        rows.dedup_by_key(|row| row.id);
        let selection = Texts::of(rows.iter().flat_map(|row| page.nodes_in(row)).filter(|it| it.role != Role::Button));
        let mut backdrop = Self { chosen: rows.len(), selection, ..Self::default() };
        if node.is_none_or(|node| layout::form_of(page, node).is_none()) {
            backdrop.address.clone_from(&page.url);
            backdrop.headings = Texts::of(page.nodes.iter().filter(|node| node.role == Role::Heading));
        }
        backdrop
    }

    pub fn shifts_to(&self, now: &Self) -> Vec<Shift> {
        let shifts = [
            (self.address != now.address).then_some(Shift::Address),
            (!self.headings.are_in(&now.headings)).then_some(Shift::Heading),
            (self.chosen != now.chosen || !self.selection.are_in(&now.selection)).then_some(Shift::Selection),
        ];
        let hidden = other_fields(&self.hidden, &now.hidden).map(|name| Shift::Hidden(clip(name, 80)));
        shifts.into_iter().flatten().chain(hidden).collect()
    }
}

/// The names whose values differ. A field that keeps changing, as a timer does, could never be approved.
fn other_fields<'a>(then: &'a [HiddenField], now: &'a [HiddenField]) -> impl Iterator<Item = &'a str> {
    let mut values: BTreeMap<&str, [Vec<&str>; 2]> = BTreeMap::new();
    for (time, fields) in [then, now].into_iter().enumerate() {
        fields.iter().for_each(|field| values.entry(&field.name).or_default()[time].push(&field.value));
    }
    then.iter().chain(now).filter(|field| field.ticking).for_each(|field| drop(values.remove(&*field.name)));
    values.into_iter().filter(|(_, [then, now])| then != now).map(|(name, _)| name)
}
