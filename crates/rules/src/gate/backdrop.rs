//! What a person goes by besides the element and its form, and so what their approval is bound to as well.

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

    pub fn shift_to(&self, now: &Self) -> Option<Shift> {
        if self.address != now.address {
            Some(Shift::Address)
        } else if !self.headings.are_in(&now.headings) {
            Some(Shift::Heading)
        } else if self.chosen != now.chosen || !self.selection.are_in(&now.selection) {
            Some(Shift::Selection)
        } else {
            self.other_hidden_field(&now.hidden).map(|name| Shift::Hidden(clip(name, 80)))
        }
    }

    /// One that was changing by itself, as a timer does, could never be approved.
    fn other_hidden_field<'a>(&'a self, now: &'a [HiddenField]) -> Option<&'a str> {
        let ticking: Vec<_> = self.hidden.iter().filter(|field| field.ticking).map(|field| &field.name).collect();
        let steady = |fields: &'a [HiddenField]| {
            fields.iter().filter(|field| !ticking.contains(&&field.name)).map(|field| (&*field.name, &field.value))
        };
        let (mut then, mut now) = (steady(&self.hidden), steady(now));
        loop {
            match (then.next(), now.next()) {
                (None, None) => return None,
                (old, new) if old != new => return new.or(old).map(|(name, _)| name),
                _ => {}
            }
        }
    }
}
