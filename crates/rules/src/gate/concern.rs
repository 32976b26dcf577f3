//! What the user is asked about, and all that their answer is bound to.

use std::fmt::Display;

use tiller_protocol::{Action, Allowance, Element, FieldValue, GroupKind, Node, Ref, Risk, Role, Snapshot};
use url::Url;

use super::{address, careful, form, form::Form, keys, places, totals};
use crate::{layout, site, text::clip};

/// A risk, and the sentence that explains it.
pub(super) struct Finding {
    pub risk: Risk,
    pub why: String,
    /// What makes it risky, where the control's own words do not: `under "Delete these?"`.
    context: Option<String>,
    /// It says yes to a question that an earlier action raised.
    confirms: bool,
}

impl Finding {
    /// `cause` is the subject of the sentence: `The button "Pay"`.
    pub fn new(risk: Risk, cause: impl Display) -> Self {
        let effect = match risk {
            Risk::Spend => "may spend money",
            Risk::Delete => "may delete something",
            Risk::Send => "may send something to other people",
            Risk::Account => "may change account or security settings",
            Risk::SignOut => "may sign you out",
            Risk::Upload => "may send a file from this computer to the site",
            Risk::Form => "sends a form, which the careful level asks about",
            Risk::Settings => "an account or settings page, which the careful level asks about",
            Risk::Leak => "would reach a site that the goal does not name",
            Risk::PrivateAddress => "is on this computer or its network, and the run has been on a public site",
        };
        Self::worded(risk, format!("{cause} {effect}."))
    }

    pub fn worded(risk: Risk, why: String) -> Self {
        Self { risk, why, context: None, confirms: false }
    }

    pub fn agreeing(risk: Risk, question: &str) -> Self {
        let question = clip(question, 160);
        let found = Self::new(risk, format!("Agreeing to \"{question}\"")).given(format!("under \"{question}\""));
        Self { confirms: true, ..found }
    }

    pub fn under(risk: Risk, node: &Node, title: &str) -> Self {
        let title = clip(title, 80);
        Self::new(risk, format!("The {node} under \"{title}\"")).given(format!("under \"{title}\""))
    }

    pub fn given(self, context: String) -> Self {
        Self { context: Some(context), ..self }
    }

    /// The user cannot see the button, so the card says that it is there, and an allowance is for it alone.
    pub fn of_hidden(self, button: &Node) -> Self {
        let own = format!("by a hidden {button} for {}", address::pattern(&button.hints.href));
        let context = Vec::from_iter([own].into_iter().chain(self.context)).join(" ");
        Self { why: format!("Enter presses a hidden button. {}", self.why), context: Some(context), ..self }
    }
}

/// An action or a request that needs approval. Two that are equal can share one.
#[derive(Debug, Clone, PartialEq)]
pub struct Concern {
    pub risk: Risk,
    /// The action as a plain step, or the request's method and path.
    pub step: String,
    /// A sentence for each risk.
    pub why: String,
    /// The host, with its port, that it goes to.
    pub site: String,
    /// What it is about to send, with passwords and card numbers masked.
    pub values: Vec<FieldValue>,
    /// The address that it opens, or else the origin of the page or frame that it acts on.
    pub url: String,
    /// The rules did not find it: it rests on an [`Opinion`](super::Opinion).
    pub(super) opined: bool,
    /// What a standing allowance would be for. `None` where none can be narrow enough.
    habit: Option<String>,
    pub(super) subject: Subject,
}

/// What an action is done to, besides its element.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Subject {
    /// The element that the pointer or the keys reach.
    pub node: Option<Ref>,
    pub label: String,
    /// A recycled row keeps its buttons' refs, so the row's own words are part of what was approved.
    pub row: String,
    pub form: Option<Ref>,
    /// The page that it opens.
    pub link: Option<String>,
    /// The words of another site that it carries.
    pub carried: Vec<String>,
    pub confirms: bool,
    /// All that its form or dialog holds and says, unmasked and uncut, and where that is sent.
    contents: String,
}

impl Concern {
    /// A request that the network guard is holding.
    pub fn request(risk: Risk, method: &str, url: &str, values: Vec<FieldValue>) -> Self {
        let site = site::of(url).unwrap_or_else(|| clip(url, 80));
        let path = Url::parse(url).map_or_else(|_| clip(url, 120), |url| clip(url.path(), 120));
        let (step, private) = (format!("{method} {path}"), risk == Risk::PrivateAddress);
        let cause = if private { format!("The address {site}") } else { format!("The page's request {step}") };
        Self {
            risk,
            why: Finding::new(risk, cause).why,
            step,
            site,
            values,
            url: url.to_owned(),
            opined: false,
            habit: (!private).then(|| format!("{method} {}", address::pattern(url))),
            subject: Subject { link: (method == "GET").then(|| url.to_owned()), ..Subject::default() },
        }
    }

    /// Adds the name of the request's operation, such as a GraphQL mutation.
    pub fn named(self, operation: &str) -> Self {
        let add = |words: &str| format!("{words} ({})", clip(operation, 80));
        let step = add(&self.step);
        Self { why: self.why.replacen(&self.step, &step, 1), habit: self.habit.as_deref().map(add), step, ..self }
    }

    /// What "Always allow this on this site" would save. `None` if that is not on offer.
    pub fn allowance(&self) -> Option<Allowance> {
        Some(Allowance { site: self.site.clone(), risk: self.risk, action: self.habit.clone()? })
    }

    /// Whether it is about crossing from one site to another, which no standing leave covers.
    pub fn crosses_sites(&self) -> bool {
        matches!(self.risk, Risk::Leak | Risk::PrivateAddress)
    }

    pub(super) fn opined(self) -> Self {
        Self { opined: true, ..self }
    }

    pub(super) fn of(found: Finding, action: &Action<Element>, page: &Snapshot) -> Self {
        let node = keys::reached(action, page);
        let scene = places::scene(action, page);
        let origin = Url::parse(scene).map_or_else(|_| clip(scene, 80), |url| url.origin().ascii_serialization());
        let leads_to = places::destination(action, page);
        let url = match leads_to {
            Some(url) if found.risk == Risk::PrivateAddress || node.is_none() => url.to_owned(),
            _ => origin,
        };
        let opens = node.is_none_or(|node| node.role == Role::Link);
        let subject = Subject {
            link: leads_to.filter(|_| opens).map(str::to_owned),
            confirms: found.confirms,
            ..Subject::of(node, page)
        };
        let totals = node.filter(|_| found.risk == Risk::Spend).and_then(|node| totals::quoted(node, page));
        let mut concern = Self {
            risk: found.risk,
            step: action.to_string(),
            site: site::of(&url).unwrap_or_else(|| clip(scene, 80)),
            values: form::values(action, node, page),
            url,
            opined: false,
            habit: None,
            why: Vec::from_iter([found.why].into_iter().chain(totals)).join(" "),
            subject,
        };
        if !concern.crosses_sites() {
            // "Delete" on a note must not stand for "Delete" on the account.
            let is_graver = concern.risk == Risk::Delete && careful::is_in_settings(action, page);
            let habit =
                habit(action, node).map(|it| if is_graver { format!("{it} in the account's settings") } else { it });
            concern.habit = habit.map(|it| found.context.map_or(it.clone(), |context| format!("{it} {context}")));
        }
        concern
    }
}

impl Subject {
    fn of(node: Option<&Node>, page: &Snapshot) -> Self {
        let Some(node) = node else {
            let message = page.dialog.as_ref().map(|it| it.message.clone()).unwrap_or_default();
            return Self { label: message.clone(), contents: message, ..Self::default() };
        };
        let row = layout::around(page, node, &[GroupKind::Row, GroupKind::Item]).map(|row| page.nodes_in(row));
        let tells = |other: &&Node| !other.restless && other.id != node.id && other.role != Role::Button;
        let form = Form::around(node, page);
        Self {
            node: Some(node.id),
            label: node.caption().to_owned(),
            row: layout::gist(row.unwrap_or_default().iter().filter(tells), 200),
            form: layout::form_of(page, node).map(|group| group.id),
            contents: form.contents(),
            ..Self::default()
        }
    }
}

/// The action without what differs from one time to the next: the typed text, a record's number.
fn habit(action: &Action<Element>, node: Option<&Node>) -> Option<String> {
    if node.is_some_and(|node| node.caption().is_empty()) {
        return None;
    }
    Some(match (action, node) {
        (Action::Navigate { url }, _) => format!("go to {}", address::pattern(url)),
        (Action::Dialog { .. }, _) => "accept the dialog".to_owned(),
        (Action::Press { keys }, Some(node)) => format!("press {keys} in {node}"),
        (Action::Type { .. } | Action::Append { .. } | Action::Search { .. }, Some(node)) => {
            format!("type into {node}")
        }
        (_, Some(_)) => action.to_string(),
        (_, None) => return None,
    })
}
