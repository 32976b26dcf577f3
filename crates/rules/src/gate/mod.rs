//! The one way from a proposed action to a [`Permit`], without which the browser does nothing.
//!
//! It judges the resolved element and what surrounds it, never the proposer's description of them.

mod address;
mod backdrop;
mod careful;
mod carried;
mod clues;
mod concern;
mod control;
mod decisions;
mod form;
mod keys;
mod languages;
mod markup;
mod memory;
mod object;
mod places;
mod posted;
mod rejection;
pub mod requests;
mod review;
mod terms;
mod titles;
mod totals;
mod unknown;
mod wording;

use std::{
    convert::Infallible,
    path::{Path, PathBuf},
};

use backdrop::Backdrop;
pub use backdrop::Shift;
pub use concern::Concern;
use concern::Finding;
pub use memory::{Heard, Memory};
pub use places::{Reachable, destination, is_private};
pub use review::{Opinion, Referral};
use tiller_protocol::{Action, DialogKind, Element, HiddenField, Level, Ref, Risk, Settings, SiteSettings, Snapshot};

use crate::{
    site::{self, Site},
    text::clip,
};

/// What the user has allowed this run.
#[derive(Debug, Clone, Default)]
pub struct Policy {
    /// The only files that may be uploaded.
    pub files: Vec<PathBuf>,
    /// For every site that has no level of its own.
    pub level: Level,
    pub sites: Vec<SiteSettings>,
}

impl Policy {
    pub fn level_at(&self, url: &str) -> Level {
        own_level(&self.sites, url).unwrap_or(self.level)
    }

    /// An action that leads from one site to another has the stricter of their levels.
    fn level_for(&self, action: &Action<Element>, page: &Snapshot) -> Level {
        let (here, there) = (places::scene(action, page), destination(action, page).unwrap_or_default());
        let levels = [self.level_at(here), self.level_at(if site::of(there).is_some() { there } else { here })];
        [Level::Careful, Level::Normal].into_iter().find(|level| levels.contains(level)).unwrap_or(Level::Off)
    }
}

/// The level in force at an address.
pub fn level(settings: &Settings, url: &str) -> Level {
    own_level(&settings.sites, url).unwrap_or(settings.gate.level)
}

fn own_level(sites: &[SiteSettings], url: &str) -> Option<Level> {
    site::saved(sites, url).into_iter().find_map(|saved| saved.level)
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
    secret_sites: Vec<Site>,
}

impl Permit {
    pub fn action(&self) -> &Action<Element> {
        &self.action
    }

    /// Whether it is risky, and so needed an approval.
    pub fn was_approved(&self) -> bool {
        self.approved
    }

    /// The same leave with what the gate saw only by its reference or masked.
    /// Only a frame of all of `sites` may take the keys.
    pub fn unsealed(mut self, text: String, sites: Vec<Site>) -> Self {
        if let Some(sealed) = self.action.text_mut() {
            *sealed = text;
        }
        self.secret_sites = sites;
        self
    }

    pub fn secret_sites(&self) -> &[Site] {
        &self.secret_sites
    }

    /// The file that an upload may send.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

/// A risky action that waits for the user.
#[derive(Debug)]
pub struct Pending {
    concern: Box<Concern>,
    permit: Permit,
    /// Whether the user is told that it acts on the site, and not only that it goes somewhere or types something.
    acts: bool,
    backdrop: Box<Backdrop>,
}

impl std::ops::Deref for Pending {
    type Target = Concern;

    fn deref(&self) -> &Concern {
        &self.concern
    }
}

impl Pending {
    pub fn action(&self) -> &Action<Element> {
        self.permit.action()
    }

    /// Leave to open a page, type a text or send an ordinary form does not cover a payment that it sets off, so that
    /// stays guarded.
    pub fn approve(self) -> Permit {
        Permit { approved: self.acts, ..self.permit }
    }

    /// The element that the pointer or the keys would reach.
    pub fn element(&self) -> Option<Ref> {
        self.subject.node
    }

    /// Binds it to the hidden fields of its element's form too, which no snapshot holds.
    pub fn bind(&mut self, hidden: Vec<HiddenField>) {
        self.backdrop.hidden = hidden;
    }

    /// Whether an approval of this one holds for a later one.
    pub fn same_as(&self, later: &Self) -> bool {
        self.shifts_to(later).is_empty()
    }

    /// What differs in a later one: the action, element, values or origin, or else what stands around them.
    pub fn shifts_to(&self, later: &Self) -> Vec<Shift> {
        let identity = |pending: &Self| {
            let Ok(action) = pending.action().clone().try_map(|Element { node, offset }| {
                Ok::<_, Infallible>((node.id, node.role, node.name, node.hints.href, offset))
            });
            action
        };
        let is_same = self.concern == later.concern && identity(self) == identity(later);
        if is_same { self.backdrop.shifts_to(&later.backdrop) } else { vec![Shift::Action] }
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
    #[error("It would do the same as '{step}', which was rejected, so it was not done; only a new run can ask again.")]
    Rejected { step: String },
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        match self {
            Self::FileNotGiven(_) => "file_not_given",
            Self::FileAmbiguous(_) => "file_ambiguous",
            Self::NotWeb(_) => "url_refused",
            Self::Rejected { .. } => "already_rejected",
        }
    }
}

/// Judges an action that has no run behind it. A run's actions go to [`Memory::judge`].
pub fn judge(action: Action<Element>, page: &Snapshot, policy: &Policy) -> Judgement {
    Memory::default().judge(action, page, policy, false)
}

/// What this level would ask about the action, going by the page alone.
pub fn risk(action: &Action<Element>, page: &Snapshot, level: Level) -> Option<Risk> {
    finding(action, page, level).map(|found| found.risk)
}

/// The risk of a control's words alone.
pub fn label_risk(label: &str) -> Option<Risk> {
    wording::command(label)
}

pub(crate) fn names_a_site(text: &str) -> bool {
    !places::named_in(text).is_empty()
}

fn finding(action: &Action<Element>, page: &Snapshot, level: Level) -> Option<Finding> {
    match level {
        Level::Off => None,
        Level::Normal => harm(action, page),
        Level::Careful => harm(action, page).or_else(|| careful::finding(action, page)),
    }
}

/// Holds the limits that no approval lifts, and gives the file of an upload.
fn allowed(action: &Action<Element>, page: &Snapshot, policy: &Policy) -> Result<Option<PathBuf>, Refusal> {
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
        _ => match destination(action, page) {
            Some(url) if address::is_browsers_own(url) => Err(Refusal::NotWeb(clip(url, 120))),
            _ => Ok(None),
        },
    }
}

/// What the normal level asks about.
fn harm(action: &Action<Element>, page: &Snapshot) -> Option<Finding> {
    let click = |element: &Element| {
        control::click(&element.node, page).or_else(|| control::click(control::under_pointer(element, page)?, page))
    };
    match action {
        Action::Navigate { url } => control::visit(url, page),
        Action::Reload => address::visit(&page.url, true).map(|risk| Finding::new(risk, "Opening this address again")),
        Action::Click { target } | Action::DoubleClick { target } => click(target),
        Action::Check { target } => (target.node.checked != Some(true)).then(|| click(target)).flatten(),
        Action::Uncheck { target } => (target.node.checked != Some(false)).then(|| click(target)).flatten(),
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
            Some(Finding::agreeing(wording::prose(&dialog.message)?, &dialog.message))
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
