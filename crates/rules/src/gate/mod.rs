//! The one way from a proposed action to a [`Permit`], without which the browser does nothing.
//!
//! It judges the resolved element and what surrounds it, never the proposer's description of them.

mod address;
mod control;
mod english;
mod form;
mod keys;
pub mod requests;
mod wording;

use std::{
    convert::Infallible,
    path::{Path, PathBuf},
};

use tiller_protocol::{Action, DialogKind, Element, FieldValue, GroupKind, Node, Risk, Snapshot};
use url::Url;

use crate::{layout, text::clip};

/// What the user has allowed this run.
#[derive(Debug, Clone, Default)]
pub struct Policy {
    /// The only files that may be uploaded.
    pub files: Vec<PathBuf>,
}

#[derive(Debug)]
pub enum Judgement {
    Allow(Permit),
    Ask(Pending),
    Refuse(Refusal),
}

/// Leave to do one action, once.
#[derive(Debug)]
pub struct Permit {
    action: Box<Action<Element>>,
    file: Option<PathBuf>,
    approved: bool,
}

impl Permit {
    pub fn action(&self) -> &Action<Element> {
        &self.action
    }

    /// Whether it is risky, and so needed an approval.
    pub fn was_approved(&self) -> bool {
        self.approved
    }

    /// The same leave with a secret put into its text, which the gate has judged by its reference.
    pub fn unsealed(mut self, text: String) -> Self {
        if let Action::Type { text: sealed, .. }
        | Action::Append { text: sealed, .. }
        | Action::Search { text: sealed, .. }
        | Action::Dialog { text: Some(sealed), .. } = &mut *self.action
        {
            *sealed = text;
        }
        self
    }

    /// The file that an upload may send.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

/// A risky action that waits for the user.
#[derive(Debug)]
pub struct Pending {
    pub risk: Risk,
    /// One sentence.
    pub why: String,
    /// The host, with its port, that the action goes to.
    pub site: String,
    /// The form's filled fields, with passwords and card numbers masked.
    pub values: Vec<FieldValue>,
    permit: Permit,
    origin: String,
    /// What the approval is for besides the element: its row, the focused node, the dialog's question.
    subject: String,
}

impl Pending {
    pub fn action(&self) -> &Action<Element> {
        self.permit.action()
    }

    pub fn approve(self) -> Permit {
        Permit { approved: true, ..self.permit }
    }

    /// Whether an approval of one holds for the other: the same action, element, values and origin.
    pub fn same_as(&self, other: &Self) -> bool {
        let identity = |pending: &Self| {
            let Ok(action) = pending
                .action()
                .clone()
                .try_map(|Element { node, .. }| Ok::<_, Infallible>((node.id, node.role, node.name, node.hints.href)));
            action
        };
        (self.risk, &self.origin, &self.subject, &self.values)
            == (other.risk, &other.origin, &other.subject, &other.values)
            && identity(self) == identity(other)
    }
}

/// What no approval can allow.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The file \"{0}\" was not given to this run, so it cannot be uploaded; pass it with --file.")]
    FileNotGiven(String),
    #[error("Several of this run's files are called \"{0}\"; name the one to upload by its whole path.")]
    FileAmbiguous(String),
    #[error("Tiller opens only http and https addresses, and \"{0}\" is not one.")]
    NotWeb(String),
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        match self {
            Self::FileNotGiven(_) => "file_not_given",
            Self::FileAmbiguous(_) => "file_ambiguous",
            Self::NotWeb(_) => "url_refused",
        }
    }
}

/// A risk, and the sentence that explains it.
struct Finding {
    risk: Risk,
    why: String,
}

impl Finding {
    /// `cause` is the subject of the sentence: `The button "Pay"`.
    fn new(risk: Risk, cause: impl std::fmt::Display) -> Self {
        let effect = match risk {
            Risk::Spend => "spend money",
            Risk::Delete => "delete something",
            Risk::Send => "send something to other people",
            Risk::Account => "change account or security settings",
            Risk::SignOut => "sign you out",
            Risk::Upload => "send a file from this computer to the site",
        };
        Self { risk, why: format!("{cause} may {effect}.") }
    }
}

pub fn judge(action: Action<Element>, page: &Snapshot, policy: &Policy) -> Judgement {
    let file = match allowed(&action, policy) {
        Ok(file) => file,
        Err(refusal) => return Judgement::Refuse(refusal),
    };
    let Some(Finding { risk, why }) = risk_of(&action, page) else {
        return Judgement::Allow(Permit { action: Box::new(action), file, approved: false });
    };
    let node = match &action {
        Action::Navigate { .. } | Action::Dialog { .. } => None,
        _ => action.target().map(|element| &element.node).or_else(|| keys::focused(page)),
    };
    let frame = node.and_then(|node| layout::around(page, node, &[GroupKind::Frame])).map(|frame| frame.url.as_str());
    let address = if let Action::Navigate { url } = &action { Some(url.as_str()) } else { frame };
    let web = |url: &str| Url::parse(url).ok().filter(Url::has_host);
    let origin = address.and_then(web).or_else(|| web(&page.url)).map(|url| url.origin().ascii_serialization());
    let origin = origin.unwrap_or_else(|| clip(&page.url, 80));
    let site = origin.split_once("://").map_or(origin.as_str(), |(_, host)| host).to_owned();
    let (values, subject) = (form::values(&action, node, page), subject(node, page));
    Judgement::Ask(Pending {
        risk,
        why,
        site,
        values,
        origin,
        subject,
        permit: Permit { action: Box::new(action), file, approved: false },
    })
}

/// Holds the limits that no approval lifts, and gives the file of an upload.
fn allowed(action: &Action<Element>, policy: &Policy) -> Result<Option<PathBuf>, Refusal> {
    match action {
        Action::Navigate { url } if !address::is_web(url) => Err(Refusal::NotWeb(clip(url, 120))),
        Action::Upload { file, .. } => {
            let named =
                |path: &&PathBuf| *path == Path::new(file) || path.file_name().is_some_and(|name| name == &**file);
            let mut given = policy.files.iter().filter(named);
            let first = given.next().ok_or_else(|| Refusal::FileNotGiven(clip(file, 200)))?;
            if given.any(|other| other != first) {
                return Err(Refusal::FileAmbiguous(clip(file, 200)));
            }
            Ok(Some(first.clone()))
        }
        _ => Ok(None),
    }
}

fn risk_of(action: &Action<Element>, page: &Snapshot) -> Option<Finding> {
    match action {
        Action::Navigate { url } => address::visit(url, false).map(|risk| Finding::new(risk, "Opening this address")),
        Action::Click { target }
        | Action::DoubleClick { target }
        | Action::Check { target }
        | Action::Uncheck { target } => {
            let wanted = matches!(action, Action::Check { .. });
            let is_click = matches!(action, Action::Click { .. } | Action::DoubleClick { .. });
            (is_click || target.node.checked != Some(wanted)).then(|| control::click(&target.node, page)).flatten()
        }
        Action::Select { target, option } => control::select(&target.node, option, page),
        Action::Drag { target, to } => control::drop_on(&target.node, &to.node, page),
        Action::Upload { file, .. } => Some(Finding::new(Risk::Upload, format!("Uploading \"{}\"", clip(file, 80)))),
        Action::Press { keys } => keys::press(keys, page),
        Action::Search { target, .. } => keys::enter(&target.node, page),
        Action::Type { target, text } => keys::typing(target.as_ref().map(|element| &element.node), text, page),
        Action::Append { target, text } => keys::typing(Some(&target.node), text, page),
        Action::Clear { target } => keys::typing(Some(&target.node), "", page),
        Action::Dialog { accept: true, .. } => {
            let dialog =
                page.dialog.as_ref().filter(|it| matches!(it.kind, DialogKind::Confirm | DialogKind::Prompt))?;
            let risk = wording::prose(&dialog.message)?;
            Some(Finding::new(risk, format!("Agreeing to \"{}\"", clip(&dialog.message, 160))))
        }
        Action::Dialog { accept: false, .. }
        | Action::Back
        | Action::SwitchTab { .. }
        | Action::CloseTab
        | Action::RightClick { .. }
        | Action::Hover { .. }
        | Action::Scroll { .. }
        | Action::ScrollTo { .. }
        | Action::Find { .. }
        | Action::WaitFor { .. }
        | Action::WaitGone { .. }
        | Action::WaitDownload { .. }
        | Action::SavePdf { .. }
        | Action::Expect { .. }
        | Action::Read { .. } => None,
    }
}

/// A recycled row keeps its buttons' refs, so the row's own words are part of what was approved.
fn subject(node: Option<&Node>, page: &Snapshot) -> String {
    let Some(node) = node else { return page.dialog.as_ref().map(|it| it.message.clone()).unwrap_or_default() };
    let row = layout::around(page, node, &[GroupKind::Row, GroupKind::Item]).map(|row| page.nodes_in(row));
    format!("{} {}", node.id, layout::gist(row.unwrap_or_default().iter().filter(|node| !node.restless), 200))
}
