//! What a reviewing model is told of a control in which the rules see no risk, and what the gate makes of its answer.
//!
//! An answer can only add a question. So a reviewer that a page has talked round leaves the gate as it is without one.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use tiller_protocol::{Action, DialogKind, Element, GroupKind, Node, Risk, Role, Snapshot};

use super::{Finding, address, form::Form, keys, markup::Markup, places};
use crate::{layout, reply, site, text::clip, view::defuse};

const NODES_BEFORE: usize = 24;
const NODES_AFTER: usize = 8;

/// All that a reviewer learns: nothing of the goal, the planner's words or what the text fields hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Referral {
    /// The control and its surroundings, safe to put inside a prompt's fence.
    pub scene: String,
    /// What a card calls the control.
    #[serde(skip)]
    pub(super) control: String,
    #[serde(skip)]
    pub(super) site: Option<String>,
    /// The title or question that it stands under.
    #[serde(skip)]
    pub(super) topic: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opinion {
    Harmless,
    Risky(Risk),
    /// A workflow's step says so, and no model is asked.
    Recorded(Risk),
    /// No answer could be had, which the user is told and asked about.
    Missing,
}

impl Opinion {
    /// What a reply's `risk` may be.
    pub const NAMES: [&str; 7] = ["none", "spend", "delete", "send", "account", "sign_out", "upload"];

    /// The error is worded so that the model can mend its reply.
    pub fn read(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Reply {
            risk: String,
        }
        let Reply { risk } = reply::read_json(text).map_err(|error| error.to_string())?;
        let name = risk.trim().to_lowercase();
        if !Self::NAMES.contains(&name.as_str()) {
            return Err(format!("\"risk\" must be one of: {}.", Self::NAMES.join(", ")));
        }
        Ok(serde_json::from_value(name.into()).map_or(Self::Harmless, Self::Risky))
    }

    pub(super) fn finding(self, referral: &Referral) -> Option<Finding> {
        let control = &referral.control;
        let found = match self {
            Self::Harmless => return None,
            Self::Risky(risk) => Finding::new(risk, format!("In the reviewer's opinion, the {control}")),
            Self::Recorded(risk @ (Risk::Form | Risk::Settings)) => {
                Finding::worded(risk, format!("As its workflow says, the {control} needs approval."))
            }
            Self::Recorded(risk) => Finding::new(risk, format!("As its workflow says, the {control}")),
            Self::Missing => Finding::worded(Risk::Form, format!("The reviewer gave no opinion of the {control}.")),
        };
        // An allowance for it must be no wider than this place, and never equal one for what the rules find.
        Some(found.given(format!("as reviewed under \"{}\"", referral.topic)))
    }
}

impl Referral {
    /// `None` for an action that presses nothing, or only what cannot act by itself.
    pub fn of(action: &Action<Element>, page: &Snapshot) -> Option<Self> {
        let url = places::scene(action, page);
        let mut scene = format!("Title: {}\nAddress: {}\n", safe(&page.title, 120), safe(&page.url, 200));
        let (control, topic) = if let Action::Dialog { accept: true, .. } = action {
            let dialog =
                page.dialog.as_ref().filter(|it| matches!(it.kind, DialogKind::Confirm | DialogKind::Prompt))?;
            scene += &format!("The browser asks: {}\nTo be pressed: its button \"OK\"\n", safe(&dialog.message, 600));
            (format!("answer \"OK\" to \"{}\"", clip(&dialog.message, 160)), dialog.message.as_str())
        } else {
            let node = pressed(action, page)?;
            // A form's hidden button has no place on the page, so the field that presses it stands in.
            let place = layout::index_of(page, node).or_else(|| layout::index_of(page, keys::reached(action, page)?));
            place.into_iter().for_each(|index| surroundings(&mut scene, index, page));
            facts(&mut scene, node, matches!(action, Action::Select { .. }), page);
            let control = if let Action::Select { option, .. } = action {
                scene += &format!("Then this is chosen in it: \"{}\"\n", safe(option, 200));
                format!("choice of \"{}\" in {node}", clip(option, 80))
            } else {
                node.to_string()
            };
            (control, place.map_or("", |index| topic(index, page)))
        };
        Some(Self { scene, control, site: site::of(url), topic: clip(topic, 160) })
    }
}

fn safe(text: &str, longest: usize) -> String {
    defuse(&clip(text, longest))
}

fn pressed<'a>(action: &'a Action<Element>, page: &'a Snapshot) -> Option<&'a Node> {
    let enters = match action {
        // Opening an address is the click on a link to it.
        Action::Navigate { url } if address::leads_away(url, &page.url) => {
            let leads_there = |node: &&Node| !node.hints.submits && address::same_page(&node.hints.href, url);
            return page.nodes.iter().filter(leads_there).find(|node| may_act(node, page));
        }
        Action::Select { target, .. } if layout::is_field(&target.node) => {
            return Some(&target.node).filter(|list| !waits_for_button(list, page));
        }
        Action::Press { keys } => keys::spelt(keys) == "Enter",
        Action::Type { text, .. } | Action::Append { text, .. } => text.contains(['\n', '\r']),
        _ => false,
    };
    let reached = keys::reached(action, page);
    if enters
        && let Some(button) = reached.is_none_or(|node| !node.role.is_control()).then(|| main_button(page)).flatten()
    {
        return Some(button);
    }
    // In the box of a chat, Enter sends.
    let lines = || reached.filter(|node| enters && node.hints.multiline);
    keys::activated(action, page).filter(|node| may_act(node, page)).or_else(lines)
}

/// What Enter is likeliest to press in the open dialog.
fn main_button(page: &Snapshot) -> Option<&Node> {
    let buttons = page.nodes_in(layout::top_dialog(page)?).iter().filter(|node| node.role == Role::Button);
    buttons.max_by_key(|node| node.hints.submits || Markup::of(node).is_main())
}

fn waits_for_button(node: &Node, page: &Snapshot) -> bool {
    let form = Form::around(node, page);
    form.is_marked() && form.buttons().next().is_some()
}

fn may_act(node: &Node, page: &Snapshot) -> bool {
    if layout::is_toggle(node) && node.role != Role::Switch {
        return !waits_for_button(node, page);
    }
    let is_link = node.role == Role::Link && !node.hints.submits && address::leads_away(&node.hints.href, &page.url);
    let markup = Markup::of(node);
    node.role != Role::Tab && (!is_link || markup.is_button() || markup.writes() || address::is_armed(&node.hints.href))
}

fn topic(index: usize, page: &Snapshot) -> &str {
    let dialog = layout::around(page, &page.nodes[index], &[GroupKind::Dialog, GroupKind::Overlay]);
    let said = dialog.and_then(|it| page.nodes_in(it).iter().find(|node| node.role.is_text() && !node.restless));
    said.or_else(|| layout::heading_over(page, index)).map_or(&page.title, |node| &node.name)
}

fn surroundings(scene: &mut String, index: usize, page: &Snapshot) {
    let dialog = layout::around(page, &page.nodes[index], &[GroupKind::Dialog, GroupKind::Overlay]);
    let bounds = dialog.map_or(0..page.nodes.len(), |dialog| layout::span(page, dialog));
    // Labels repeat their fields, and what changes by itself would make a new question of every look.
    let tells = |at: &usize| !page.nodes[*at].label && !page.nodes[*at].restless;
    let mut shown: Vec<_> = (bounds.start..index).rev().filter(tells).take(NODES_BEFORE).collect();
    let is_heading = |at: &usize| page.nodes[*at].role == Role::Heading;
    if !shown.iter().any(is_heading) {
        shown.extend((bounds.start..index).rev().filter(tells).find(is_heading));
    }
    shown.reverse();
    shown.push(index);
    shown.extend((index + 1..bounds.end).filter(tells).take(NODES_AFTER));
    match dialog {
        Some(dialog) => writeln!(scene, "In the dialog \"{}\":", safe(&dialog.name, 120)),
        None => writeln!(scene, "Around it, in reading order:"),
    }
    .ok();
    let form = layout::form_of(page, &page.nodes[index]).map(|form| layout::span(page, form)).unwrap_or_default();
    for at in shown {
        let mark = if at == index { "-> " } else { "   " };
        let within = if form.contains(&at) { " (in its form)" } else { "" };
        writeln!(scene, "{mark}{}{within}", line(at, page)).ok();
    }
}

fn line(index: usize, page: &Snapshot) -> String {
    let node = &page.nodes[index];
    let name = [layout::label_of(page, index), &node.hints.field].into_iter().find(|name| !name.is_empty());
    let mut line = format!("{} \"{}\"", node.role, safe(name.unwrap_or_default(), 200));
    if ["password", "email"].contains(&node.hints.input_type.as_str()) {
        write!(line, " of type {}", node.hints.input_type).ok();
    }
    if let Some(chosen) = node.value.as_deref().filter(|_| node.role == Role::Combobox && !node.editable) {
        write!(line, " set to \"{}\"", safe(chosen, 80)).ok();
    }
    line + node.checked.map_or("", |checked| if checked { " on" } else { " off" })
}

fn facts(scene: &mut String, node: &Node, chooses: bool, page: &Snapshot) {
    let (hints, enters) = (&node.hints, layout::is_field(node) && !chooses);
    let verb = if enters { "Enter is to be pressed in" } else { "To be pressed" };
    writeln!(scene, "{verb}: {} \"{}\"", node.role, safe(node.caption(), 200)).ok();
    let form = layout::form_of(page, node).filter(|_| hints.submits || enters);
    let sent = form.map(|it| format!("by {} to {}", it.method.to_uppercase(), Form::around(node, page).action(node)));
    let facts = [
        ("Shows", hints.text.as_str()),
        ("Tooltip", &hints.tooltip),
        ("Icon", &hints.icon),
        ("Markup", &[hints.html_id.as_str(), &hints.field, &hints.markup].join(" ")),
        ("Sends its form", sent.as_deref().unwrap_or_default()),
        ("Links to", if form.is_none() { &hints.href } else { "" }),
    ];
    for (what, text) in facts.into_iter().filter(|(_, text)| !text.trim().is_empty()) {
        writeln!(scene, "{what}: {}", safe(text, 240)).ok();
    }
}
