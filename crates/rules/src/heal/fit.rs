//! How well a node's role and name fit the recorded ones.

use std::{cell::RefCell, collections::HashMap};

use tiller_protocol::{Attribute, Fingerprint, Node, Role, Snapshot};

use super::{
    marks,
    meaning::{Likeness, Meaning},
};
use crate::{layout, text::fold};

/// The attributes that may say in words what an element is.
const WORDED: [Attribute; 4] = [Attribute::Placeholder, Attribute::Title, Attribute::Text, Attribute::Icon];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Equal,
    Reworded,
    /// Its name says more or less than it did, or only its tooltip or placeholder is as it was.
    Partial,
    /// It had no name, or has none now.
    Unnamed,
    /// A link of another name that leads to the recorded address.
    Address,
}

impl Fit {
    pub fn points(self) -> f64 {
        match self {
            Self::Equal => 4.0,
            Self::Reworded => 3.25,
            Self::Partial => 2.0,
            Self::Unnamed | Self::Address => 1.0,
        }
    }

    pub fn confidence(self) -> f64 {
        0.7 + self.points() / 16.0
    }
}

/// A fingerprint, prepared for being held against many nodes.
pub(super) struct Sought<'a> {
    pub wanted: &'a Fingerprint,
    meaning: Meaning,
    aliases: Vec<Meaning>,
    unlike: Vec<String>,
    /// A long list repeats a few captions many times.
    compared: RefCell<HashMap<String, Option<Likeness>>>,
}

impl<'a> Sought<'a> {
    pub fn new(wanted: &'a Fingerprint) -> Self {
        let aliases = WORDED.iter().filter_map(|key| wanted.attributes.get(key)).map(|text| Meaning::of(text));
        Self {
            wanted,
            meaning: Meaning::of(super::caption(wanted)),
            aliases: aliases.collect(),
            unlike: wanted.unlike.iter().map(|title| fold(title)).collect(),
            compared: RefCell::default(),
        }
    }

    pub fn is_risky(&self) -> bool {
        self.meaning.is_risky()
    }

    pub fn is_long(&self) -> bool {
        self.meaning.terms().len() >= 4
    }

    pub fn is_order(&self) -> bool {
        self.meaning.is_order()
    }

    /// A node as `unlike` lists it: by its caption, with its role if the caption alone does not set it apart.
    pub fn title(&self, index: usize, page: &Snapshot) -> String {
        let caption = self.caption(index, page);
        if caption.is_empty() || fold(&caption) == fold(super::caption(self.wanted)) {
            return format!("{} {caption}", page.nodes[index].role).trim_end().to_owned();
        }
        caption
    }

    fn caption(&self, index: usize, page: &Snapshot) -> String {
        marks::caption(page, index, self.wanted.row.as_deref())
    }

    /// The words that the node's name has over the recorded one.
    pub fn added(&self, index: usize, page: &Snapshot) -> Vec<String> {
        match self.likeness(&self.caption(index, page)) {
            Some(Likeness::Partial { added }) => added,
            _ => Vec::new(),
        }
    }

    /// `None` if the caption is like the recorded one and yet contradicts it.
    fn likeness(&self, caption: &str) -> Option<Likeness> {
        if let Some(known) = self.compared.borrow().get(caption) {
            return known.clone();
        }
        let theirs = Meaning::of(caption);
        let likeness = self.meaning.likeness(&theirs, family(self.wanted.role) == Family::Pressed);
        let found = Some(likeness).filter(|it| *it == Likeness::Unlike || self.meaning.conflict(&theirs).is_none());
        self.compared.borrow_mut().insert(caption.to_owned(), found.clone());
        found
    }

    pub fn fit(&self, index: usize, page: &Snapshot) -> Option<Fit> {
        let (wanted, node) = (self.wanted, &page.nodes[index]);
        if !may_become(wanted.role, node) {
            return None;
        }
        let caption = self.caption(index, page);
        let fit = match self.likeness(&caption)? {
            Likeness::Equal if caption.is_empty() && node.role != wanted.role => Fit::Unnamed,
            Likeness::Equal => Fit::Equal,
            _ if wanted.exact => return None,
            Likeness::Reworded => Fit::Reworded,
            Likeness::Partial { .. } => Fit::Partial,
            Likeness::Unlike => self.otherwise(node, &caption, page)?,
        };
        // A secret must not go into a field that shows it.
        let was_hidden = wanted.attributes.get(&Attribute::Type).is_some_and(|kind| kind == "password");
        let bared = fit != Fit::Equal && wanted.place.is_none() && was_hidden != node.is_password();
        (!bared && !self.is_known_other(index, page)).then_some(fit)
    }

    pub fn is_known_other(&self, index: usize, page: &Snapshot) -> bool {
        !self.unlike.is_empty() && self.unlike.contains(&fold(&self.title(index, page)))
    }

    /// The captions have nothing to do with each other, but one may be only a stand-in.
    fn otherwise(&self, node: &Node, caption: &str, page: &Snapshot) -> Option<Fit> {
        let (wanted, hints) = (self.wanted, &node.hints);
        let href = wanted.attributes.get(&Attribute::Href);
        let leads_there = href.is_some_and(|href| {
            let tail = href.rsplit(['?', '#']).next().unwrap_or_default();
            hints.href.ends_with(tail) && marks::link(node, page).as_ref() == Some(href)
        });
        let worded = [&hints.placeholder, &hints.tooltip, &hints.text, &hints.icon];
        let worded: Vec<Meaning> = worded.iter().filter(|it| !it.is_empty()).map(|it| Meaning::of(it)).collect();
        let unnamed = self.meaning.is_empty() || caption.is_empty();
        if !leads_there && !unnamed && worded.is_empty() && self.aliases.is_empty() {
            return None;
        }
        let theirs = Meaning::of(caption);
        let same =
            |old: &Meaning, new: &Meaning| matches!(old.likeness(new, true), Likeness::Equal | Likeness::Reworded);
        let crosses =
            self.aliases.iter().any(|old| same(old, &theirs)) || worded.iter().any(|new| same(&self.meaning, new));
        let shares = || self.aliases.iter().any(|old| worded.iter().any(|new| same(old, new)));
        let has_stand_in = wanted.name.is_empty() || marks::name(node).is_empty();
        let both_orders = self.meaning.is_order() && theirs.is_order() && self.meaning.does_otherwise(&theirs);
        let fit = match () {
            () if both_orders => return None,
            () if crosses && has_stand_in => Fit::Reworded,
            // Two fields often share a placeholder, but two buttons no tooltip.
            () if crosses || (!layout::is_field(node) && shares()) => Fit::Partial,
            // "Go", with the tooltip "Run the action", has become "Run".
            () if self.aliases.iter().any(|old| theirs.is_gist_of(old))
                && !layout::is_field(node)
                && !self.meaning.is_order() =>
            {
                Fit::Partial
            }
            () if leads_there => Fit::Address,
            () if unnamed && node.role.is_control() => Fit::Unnamed,
            () => return None,
        };
        let by_alias = self.aliases.iter().any(|old| same(old, &theirs)) && wanted.name.is_empty();
        (by_alias || self.meaning.conflict(&theirs).is_none()).then_some(fit)
    }
}

#[derive(PartialEq)]
enum Family {
    Pressed,
    Filled,
    Ticked,
    Text,
    Other(Role),
}

fn family(role: Role) -> Family {
    use Role as R;
    match role {
        R::Link | R::Button | R::Clickable | R::Menuitem | R::Tab | R::Treeitem | R::Option | R::Gridcell => {
            Family::Pressed
        }
        R::Textbox | R::Searchbox | R::Spinbutton | R::Combobox | R::Listbox | R::Slider => Family::Filled,
        R::Checkbox | R::Switch | R::Radio => Family::Ticked,
        R::Text | R::Heading => Family::Text,
        R::Image | R::Canvas | R::Progress | R::File => Family::Other(role),
    }
}

/// Whether a redesign may have made the node out of something of this role.
fn may_become(role: Role, node: &Node) -> bool {
    match (family(role), family(node.role)) {
        (Family::Text, Family::Pressed) => node.role == Role::Clickable,
        (Family::Pressed, Family::Text) => role == Role::Clickable && !node.label,
        (Family::Ticked, Family::Pressed) => node.checked.is_some(),
        (old, new) => old == new,
    }
}
