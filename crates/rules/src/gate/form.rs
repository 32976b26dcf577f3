//! What a form is for, told by its fields and its address, and what it is about to send.

use std::ops::Range;

use tiller_protocol::{Action, Element, FieldValue, Group, GroupKind, Node, Risk, Role, Snapshot};

use super::{
    Finding, address,
    markup::Markup,
    wording::{self, List, begins, mentions, words},
};
use crate::{
    layout, overlay, passwords,
    text::{clip, identifier_words},
};

/// How many nodes before a button are taken for its form, on a page that marks none.
const LOOSE_FORM: usize = 40;
const MOST_VALUES: usize = 40;

pub(super) struct Form<'a> {
    page: &'a Snapshot,
    group: Option<&'a Group>,
    nodes: Range<usize>,
}

impl<'a> Form<'a> {
    /// The node's form; or its dialog or row; or what stands between it and the form before.
    pub fn around(node: &Node, page: &'a Snapshot) -> Self {
        let group = layout::form_of(page, node);
        let holder = group.or_else(|| layout::around(page, node, &[GroupKind::Dialog, GroupKind::Row]));
        let loose = || {
            let end = layout::index_of(page, node).map_or(0, |index| index + 1);
            let formless = |other: &&Node| layout::form_of(page, other).is_none();
            end - page.nodes[..end].iter().rev().take(LOOSE_FORM).take_while(formless).count()..end
        };
        Self { page, group, nodes: holder.map_or_else(loose, |holder| layout::span(page, holder)) }
    }

    pub fn is_marked(&self) -> bool {
        self.group.is_some()
    }

    pub fn posts(&self) -> bool {
        self.group.is_some_and(|group| group.method == "post")
    }

    /// It posts and has no button, so changing a box or a list in it sends it.
    pub fn sends_itself(&self) -> bool {
        self.posts() && self.buttons().next().is_none()
    }

    /// It names no other address and no method of its own, so most likely a script sends it.
    pub fn is_scripted(&self) -> bool {
        self.group.is_some_and(|group| group.method == "get" && group.url == self.page.url)
    }

    /// Where a control sends the form, or a link its request.
    pub fn action<'b>(&'b self, node: &'b Node) -> &'b str {
        self.group.filter(|_| node.hints.href.is_empty()).map_or(&node.hints.href, |group| &group.url)
    }

    pub fn field_count(&self) -> usize {
        self.fields().count()
    }

    pub fn submit_count(&self) -> usize {
        self.page.nodes[self.nodes.clone()].iter().filter(|node| node.hints.submits).count()
    }

    /// Whether the risk in the form's address is this button's. "Publish" and "Hide" may share an address, and be told
    /// apart by their names. An address that deletes or pays counts for every button.
    pub fn is_meant(&self, risk: Risk, node: &Node) -> bool {
        let label = words(node.caption());
        let goes_on = wording::is(&label, |it| it.submitting) || begins(&label, |it| it.agreeing);
        let is_forms = self.group.is_some_and(|group| group.url == self.action(node));
        risk != Risk::Send || goes_on || !is_forms || node.hints.field.is_empty() || self.submit_count() == 1
    }

    pub fn takes_password(&self) -> bool {
        self.fields().any(|(_, node)| node.is_password())
    }

    pub fn takes_address_or_prose(&self) -> bool {
        self.fields().any(|(_, node)| node.hints.input_type == "email" || node.hints.multiline)
    }

    pub fn takes_file(&self) -> bool {
        self.is_marked() && self.page.nodes[self.nodes.clone()].iter().any(|node| node.role == Role::File)
    }

    /// The button that Enter stands for.
    pub fn default_button(&self) -> Option<&'a Node> {
        self.hidden_button().or_else(|| self.buttons().next())
    }

    pub fn hidden_button(&self) -> Option<&'a Node> {
        self.group?.hidden_button.as_deref()
    }

    /// The submit buttons that show.
    pub fn buttons(&self) -> impl Iterator<Item = &'a Node> {
        let owned = |node: &&Node| {
            self.group.zip(layout::form_of(self.page, node)).is_some_and(|(group, form)| std::ptr::eq(group, form))
        };
        self.page.nodes.iter().filter(|node| node.hints.submits).filter(owned)
    }

    fn fields(&self) -> impl Iterator<Item = (usize, &'a Node)> {
        let page = self.page;
        self.nodes.clone().map(move |index| (index, &page.nodes[index])).filter(|(_, node)| layout::is_field(node))
    }

    pub fn has_fields(&self) -> bool {
        self.fields().next().is_some()
    }

    /// All that an approval is bound to: where it is sent, its values, and its words, such as the amount to pay.
    pub fn contents(&self) -> String {
        let prices = |node: &Node| node.name.contains(wording::CURRENCIES);
        // Where no form is marked, the text before a button may be about anything.
        let tells = |node: &Node| !node.restless && (self.is_marked() || prices(node));
        let nodes = self.page.nodes[self.nodes.clone()].iter();
        let steady = nodes.filter(|node| layout::is_field(node) || layout::is_toggle(node) || tells(node));
        let parts = steady.map(|node| format!("{} {:?} {:?}", node.name, node.value, node.checked));
        let hidden = self.hidden_button().map(|button| format!("{} {}", button.name, button.hints.href));
        self.group.map(|group| group.url.clone()).into_iter().chain(hidden).chain(parts).collect::<Vec<_>>().join("\n")
    }

    pub fn has_field(&self, list: List) -> bool {
        self.fields().any(|(index, _)| is_called(self.page, index, list))
    }

    /// A search or a filter.
    pub fn searches(&self) -> bool {
        let searches = |(index, node): (usize, &Node)| {
            node.role == Role::Searchbox || is_called(self.page, index, |it| it.search_fields)
        };
        self.group.is_some_and(|group| group.kind == GroupKind::Search)
            || (self.fields().count() <= 3 && self.fields().any(searches))
    }

    /// A search, a filter or a sign-in.
    pub fn only_looks(&self) -> bool {
        let signs_in = |(index, node): (usize, &Node)| {
            node.is_password()
                || node.hints.autocomplete.contains("one-time-code")
                || is_called(self.page, index, |it| it.sign_in_fields)
        };
        self.searches() || (self.fields().count() <= 3 && self.fields().any(signs_in))
    }

    /// The risk of sending the form by a control with this label. For Enter with no button, the label is empty.
    pub fn sent_by(&self, node: &Node, label: &[String]) -> Option<Finding> {
        let submits = node.hints.submits || layout::is_field(node);
        let action = self.group.filter(|_| submits).map(|_| (self.action(node), self.posts()));
        let by_address = |risk| by_address(risk, self.action(node));
        let named =
            action.and_then(|(url, posts)| if posts { address::write(url) } else { address::visit(url, false) });
        // The server reads the button's name, and does nothing. The network guard still holds the request.
        let declines = wording::is(label, |it| it.leaving) && node.hints.field == "cancel";
        if let Some(risk) = named.filter(|risk| !declines && self.is_meant(*risk, node)) {
            return Some(by_address(risk));
        }
        let saves = begins(label, |it| it.saving);
        let goes_on = begins(label, |it| it.agreeing) || begins(label, |it| it.proceeding);
        let stays = wording::is_harmless(label) || (begins(label, |it| it.leaving) && !saves);
        // "Anmelden" and "登録" sign up when that is where their form goes.
        let last_step = !stays && !begins(label, |it| it.stepping) && !begins(label, |it| it.everyday);
        let elsewhere = action.filter(|(url, posts)| *posts && last_step && *url != self.page.url);
        let named = elsewhere.and_then(|(url, _)| address::named(url, false)).filter(|it| self.is_meant(*it, node));
        if let Some(risk) = named.filter(|risk| !mentions(label, |it| it.ordinary) || wording::may_mean(*risk, label)) {
            return Some(by_address(risk));
        }
        if !(submits || saves || goes_on) || stays || mentions(label, |it| it.ordinary) {
            return None;
        }
        let found = |risk, what| Some(by_contents(risk, what));
        if self.fields().any(|(index, _)| is_card(self.page, index)) {
            return found(Risk::Spend, "takes payment details");
        }
        if self.repeats_password() || self.fields().any(|(index, _)| self.is_new_password(index)) {
            return found(Risk::Account, "sets a password");
        }
        if self.ticks_a_deletion() {
            return found(Risk::Delete, "has a box ticked that deletes");
        }
        if (saves || !self.only_looks()) && self.guards_account() && !self.is_cookie_choice(node) {
            return found(Risk::Account, "holds account or security settings");
        }
        if saves || begins(label, |it| it.stepping) {
            return None;
        }
        if self.page.nodes[self.nodes.clone()].iter().any(|it| mentions(&words(&it.name), |it| it.bills)) && goes_on {
            return found(Risk::Spend, "shows an amount to pay");
        }
        let markup = Markup::of(node);
        if markup.is_everyday() || (markup.unfolds() && !goes_on) || mentions(label, |it| it.previews) {
            return None;
        }
        let is_letter = || self.has_field(|it| it.letter_fields) && self.has_field(|it| it.address_fields);
        if (self.has_field(|it| it.message_fields) || is_letter()) && !self.only_looks() {
            return found(Risk::Send, "holds a message");
        }
        action
            .filter(|(url, posts)| *posts && *url != self.page.url)
            .and_then(|(url, _)| address::collection(url))
            .map(by_address)
    }

    /// Only a new password is typed twice in a row.
    fn repeats_password(&self) -> bool {
        let mut pairs = self.fields().zip(self.fields().skip(1));
        self.is_marked() && pairs.any(|((_, first), (_, second))| first.is_password() && second.is_password())
    }

    /// A field whose password is being shown is one for text.
    fn is_new_password(&self, index: usize) -> bool {
        let node = &self.page.nodes[index];
        (node.is_password() && node.hints.autocomplete.contains("new-password"))
            || (node.role == Role::Textbox && is_called(self.page, index, |it| it.new_password_fields))
    }

    /// A cookie banner is headed "Privacy" too.
    pub fn is_cookie_choice(&self, node: &Node) -> bool {
        overlay::cookie_banner(self.page)
            .is_some_and(|banner| self.page.nodes_in(banner).iter().any(|it| it.id == node.id))
    }

    fn ticks_a_deletion(&self) -> bool {
        let ticked = self.nodes.clone().filter(|index| self.page.nodes[*index].checked == Some(true));
        self.is_marked()
            && ticked.take(200).any(|index| wording::command(layout::label_of(self.page, index)) == Some(Risk::Delete))
    }

    fn guards_account(&self) -> bool {
        let nodes = &self.page.nodes[self.nodes.clone()];
        let first_control = self.nodes.clone().find(|index| self.page.nodes[*index].role.is_control());
        let heading = if self.is_marked() { first_control } else { self.nodes.clone().last() }
            .and_then(|index| layout::heading_over(self.page, index));
        let mut titles = self.group.map(|group| &group.name).into_iter().chain(heading.map(|node| &node.name));
        let setting = |node: &Node| node.role.is_control() && mentions(&words(&node.name), |it| it.security_settings);
        titles.any(|title| wording::length(&words(title)) <= 5 && mentions(&words(title), |it| it.security_areas))
            || nodes.iter().filter(|node| layout::is_field(node) || layout::is_toggle(node)).any(setting)
    }
}

pub(super) fn by_address(risk: Risk, url: &str) -> Finding {
    let found = Finding::new(risk, "The address that this form is sent to shows that it");
    found.given(format!("to send {}", address::pattern(url)))
}

pub(super) fn by_contents(risk: Risk, what: &str) -> Finding {
    Finding::new(risk, format!("This form {what}, so sending it")).given(format!("in a form that {what}"))
}

/// Whether the field at `index` goes by one of these names.
pub(super) fn is_called(page: &Snapshot, index: usize, list: List) -> bool {
    let hints = &page.nodes[index].hints;
    [layout::label_of(page, index), &hints.placeholder, &hints.field]
        .into_iter()
        .any(|name| mentions(&identifier_words(name), list))
}

fn is_card(page: &Snapshot, index: usize) -> bool {
    page.nodes[index].hints.autocomplete.contains("cc-") || is_called(page, index, |it| it.card_fields)
}

/// What the action is about to send, as the approval card shows it.
pub(super) fn values(action: &Action<Element>, node: Option<&Node>, page: &Snapshot) -> Vec<FieldValue> {
    let field = |label: &str, value: &str| FieldValue { label: clip(label, 80), value: clip(value, 2000) };
    let node = match (action, node) {
        (Action::Upload { file, .. }, _) => return vec![field("File", file)],
        (Action::Dialog { text: Some(text), .. }, _) => return vec![field("Answer", text)],
        (_, Some(node)) if node.role != Role::Link => node,
        _ => return Vec::new(),
    };
    let typed = match action {
        Action::Type { target: None, text } | Action::Append { text, .. } => {
            Some(format!("{}{text}", node.value.as_deref().unwrap_or_default()))
        }
        Action::Type { text, .. } | Action::Search { text, .. } => Some(text.clone()),
        _ => None,
    };
    let filled = Form::around(node, page).nodes.filter_map(|index| {
        let other = &page.nodes[index];
        let label = layout::label_of(page, index);
        if layout::is_toggle(other) {
            return (other.checked == Some(true)).then(|| field(label, "checked"));
        }
        let value = typed.as_deref().filter(|_| other.id == node.id).or(other.value.as_deref());
        let value = value.filter(|value| layout::is_field(other) && !value.trim().is_empty())?;
        Some(field(label, &masked(page, index, value)))
    });
    filled.take(MOST_VALUES).collect()
}

fn masked(page: &Snapshot, index: usize, value: &str) -> String {
    let digits: Vec<char> = value.chars().filter(char::is_ascii_digit).collect();
    let numeric = value.chars().all(|c| c.is_ascii_digit() || matches!(c, ' ' | '-'));
    let card = is_card(page, index);
    if page.nodes[index].is_password() || (card && numeric && digits.len() <= 4) {
        passwords::MASK.to_owned()
    } else if digits.len() >= 12 && (card || (numeric && digits.len() <= 19)) {
        "•••• ".chars().chain(digits[digits.len() - 4..].iter().copied()).collect()
    } else {
        value.to_owned()
    }
}
