//! The things that Tiller can do to a page.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Target;

/// How long a step waits for what it names, unless it says.
pub const WAIT_SECONDS: u64 = 10;

/// A time for a message, such as "1 second".
pub fn in_seconds(seconds: u64) -> String {
    format!("{seconds} second{}", if seconds == 1 { "" } else { "s" })
}

/// `Action<Target>` is a proposal. `Action<Element>` is the same once its targets are resolved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action<T = Target> {
    Navigate {
        url: String,
    },
    Back,
    /// Asks for the page again by its address, so that a form is never sent a second time.
    Reload,
    SwitchTab {
        title: String,
    },
    CloseTab,
    Click {
        target: T,
    },
    DoubleClick {
        target: T,
    },
    RightClick {
        target: T,
    },
    Hover {
        target: T,
    },
    /// Replaces the field's text, or moves a slider. With no target it types at the caret and replaces nothing.
    Type {
        target: Option<T>,
        text: String,
    },
    Append {
        target: T,
        text: String,
    },
    Clear {
        target: T,
    },
    /// One key or chord, in the usual spelling: `Enter`, `Control+A`.
    Press {
        keys: String,
    },
    /// Types into the target and presses Enter.
    Search {
        target: T,
        text: String,
    },
    Select {
        target: T,
        option: String,
    },
    Check {
        target: T,
    },
    Uncheck {
        target: T,
    },
    Drag {
        target: T,
        to: T,
    },
    /// `file` is the file name of one of the run's files.
    Upload {
        target: T,
        file: String,
    },
    /// Scrolls the target, or the pane that holds it, by one screenful. With no target, the page's main pane.
    Scroll {
        target: Option<T>,
        direction: Direction,
    },
    ScrollTo {
        target: T,
    },
    /// Looks for text anywhere on the page, by scrolling if need be, and brings it into view.
    Find {
        text: String,
    },
    /// Answers the browser's own alert, confirm or prompt.
    Dialog {
        accept: bool,
        text: Option<String>,
    },
    WaitFor {
        text: String,
        seconds: Option<u64>,
    },
    WaitGone {
        text: String,
        seconds: Option<u64>,
    },
    WaitDownload {
        seconds: Option<u64>,
    },
    /// Prints the page to a file in the run's download folder. With no name, it is named after the page.
    SavePdf {
        name: Option<String>,
    },
    Expect {
        text: String,
    },
    /// With no target, the whole page.
    Read {
        target: Option<T>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    /// All the way up.
    Top,
    /// All the way down.
    Bottom,
}

impl<T> Action<T> {
    /// The same action on other targets. `change` is called for them in the order of [`Self::targets`].
    pub fn try_map<U, E>(self, mut change: impl FnMut(T) -> Result<U, E>) -> Result<Action<U>, E> {
        Ok(match self {
            Self::Navigate { url } => Action::Navigate { url },
            Self::Back => Action::Back,
            Self::Reload => Action::Reload,
            Self::SwitchTab { title } => Action::SwitchTab { title },
            Self::CloseTab => Action::CloseTab,
            Self::Click { target } => Action::Click { target: change(target)? },
            Self::DoubleClick { target } => Action::DoubleClick { target: change(target)? },
            Self::RightClick { target } => Action::RightClick { target: change(target)? },
            Self::Hover { target } => Action::Hover { target: change(target)? },
            Self::Type { target, text } => Action::Type { target: target.map(change).transpose()?, text },
            Self::Append { target, text } => Action::Append { target: change(target)?, text },
            Self::Clear { target } => Action::Clear { target: change(target)? },
            Self::Press { keys } => Action::Press { keys },
            Self::Search { target, text } => Action::Search { target: change(target)?, text },
            Self::Select { target, option } => Action::Select { target: change(target)?, option },
            Self::Check { target } => Action::Check { target: change(target)? },
            Self::Uncheck { target } => Action::Uncheck { target: change(target)? },
            Self::Drag { target, to } => Action::Drag { target: change(target)?, to: change(to)? },
            Self::Upload { target, file } => Action::Upload { target: change(target)?, file },
            Self::Scroll { target, direction } => Action::Scroll { target: target.map(change).transpose()?, direction },
            Self::ScrollTo { target } => Action::ScrollTo { target: change(target)? },
            Self::Find { text } => Action::Find { text },
            Self::Dialog { accept, text } => Action::Dialog { accept, text },
            Self::WaitFor { text, seconds } => Action::WaitFor { text, seconds },
            Self::WaitGone { text, seconds } => Action::WaitGone { text, seconds },
            Self::WaitDownload { seconds } => Action::WaitDownload { seconds },
            Self::SavePdf { name } => Action::SavePdf { name },
            Self::Expect { text } => Action::Expect { text },
            Self::Read { target } => Action::Read { target: target.map(change).transpose()? },
        })
    }

    /// Its own text, such as what it types or the address that it opens.
    pub fn text_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Navigate { url: text }
            | Self::SwitchTab { title: text }
            | Self::Type { text, .. }
            | Self::Append { text, .. }
            | Self::Search { text, .. }
            | Self::Select { option: text, .. }
            | Self::Upload { file: text, .. }
            | Self::Find { text }
            | Self::WaitFor { text, .. }
            | Self::WaitGone { text, .. }
            | Self::Expect { text } => Some(text),
            Self::Dialog { text, .. } | Self::SavePdf { name: text } => text.as_mut(),
            Self::Back
            | Self::Reload
            | Self::CloseTab
            | Self::Click { .. }
            | Self::DoubleClick { .. }
            | Self::RightClick { .. }
            | Self::Hover { .. }
            | Self::Clear { .. }
            | Self::Press { .. }
            | Self::Check { .. }
            | Self::Uncheck { .. }
            | Self::Drag { .. }
            | Self::Scroll { .. }
            | Self::ScrollTo { .. }
            | Self::WaitDownload { .. }
            | Self::Read { .. } => None,
        }
    }

    /// What it types into a field. Such a text may be a password, hold a secret, or come from another site.
    pub fn typed(&self) -> Option<&str> {
        match self {
            Self::Type { text, .. } | Self::Append { text, .. } | Self::Search { text, .. } => Some(text),
            _ => None,
        }
    }

    /// Whether its text may name a secret: a field or a prompt can be given one.
    pub fn takes_secrets(&self) -> bool {
        self.typed().is_some() || matches!(self, Self::Dialog { .. })
    }

    /// Whether it only reads the page or waits for it, and so needs no permit.
    pub fn only_looks(&self) -> bool {
        use Action::{Expect, Find, Read, WaitFor, WaitGone};
        matches!(self, WaitFor { .. } | WaitGone { .. } | Expect { .. } | Read { .. } | Find { .. })
    }

    /// The element that it acts on.
    pub fn target(&self) -> Option<&T> {
        match self {
            Self::Click { target }
            | Self::DoubleClick { target }
            | Self::RightClick { target }
            | Self::Hover { target }
            | Self::Append { target, .. }
            | Self::Clear { target }
            | Self::Search { target, .. }
            | Self::Select { target, .. }
            | Self::Check { target }
            | Self::Uncheck { target }
            | Self::Drag { target, .. }
            | Self::Upload { target, .. }
            | Self::ScrollTo { target } => Some(target),
            Self::Type { target, .. } | Self::Scroll { target, .. } | Self::Read { target } => target.as_ref(),
            Self::Navigate { .. }
            | Self::Back
            | Self::Reload
            | Self::SwitchTab { .. }
            | Self::CloseTab
            | Self::Press { .. }
            | Self::Find { .. }
            | Self::Dialog { .. }
            | Self::WaitFor { .. }
            | Self::WaitGone { .. }
            | Self::WaitDownload { .. }
            | Self::SavePdf { .. }
            | Self::Expect { .. } => None,
        }
    }

    /// [`Self::target`], and for a drag its destination.
    pub fn targets(&self) -> impl Iterator<Item = &T> {
        self.target().into_iter().chain(if let Self::Drag { to, .. } = self { Some(to) } else { None })
    }

    /// Its stable name, as in events.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Navigate { .. } => "navigate",
            Self::Back => "back",
            Self::Reload => "reload",
            Self::SwitchTab { .. } => "switch_tab",
            Self::CloseTab => "close_tab",
            Self::Click { .. } => "click",
            Self::DoubleClick { .. } => "double_click",
            Self::RightClick { .. } => "right_click",
            Self::Hover { .. } => "hover",
            Self::Type { .. } => "type",
            Self::Append { .. } => "append",
            Self::Clear { .. } => "clear",
            Self::Press { .. } => "press",
            Self::Search { .. } => "search",
            Self::Select { .. } => "select",
            Self::Check { .. } => "check",
            Self::Uncheck { .. } => "uncheck",
            Self::Drag { .. } => "drag",
            Self::Upload { .. } => "upload",
            Self::Scroll { .. } => "scroll",
            Self::ScrollTo { .. } => "scroll_to",
            Self::Find { .. } => "find",
            Self::Dialog { .. } => "dialog",
            Self::WaitFor { .. } => "wait_for",
            Self::WaitGone { .. } => "wait_gone",
            Self::WaitDownload { .. } => "wait_download",
            Self::SavePdf { .. } => "save_pdf",
            Self::Expect { .. } => "expect",
            Self::Read { .. } => "read",
        }
    }
}

/// As a plain step.
impl<T: fmt::Display> fmt::Display for Action<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = |seconds: &Option<u64>| seconds.map(|n| format!(" up to {n} seconds")).unwrap_or_default();
        match self {
            Self::Navigate { url } => write!(f, "go to {url}"),
            Self::Back => write!(f, "go back"),
            Self::Reload => write!(f, "reload"),
            Self::SwitchTab { title } => write!(f, "switch to tab {}", quoted(title)),
            Self::CloseTab => write!(f, "close tab"),
            Self::Click { target } => write!(f, "click {target}"),
            Self::DoubleClick { target } => write!(f, "double-click {target}"),
            Self::RightClick { target } => write!(f, "right-click {target}"),
            Self::Hover { target } => write!(f, "hover over {target}"),
            Self::Type { target: Some(target), text } => write!(f, "type {} into {target}", quoted(text)),
            Self::Type { target: None, text } => write!(f, "type {}", quoted(text)),
            Self::Append { target, text } => write!(f, "append {} to {target}", quoted(text)),
            Self::Clear { target } => write!(f, "clear {target}"),
            Self::Press { keys } => write!(f, "press {keys}"),
            Self::Search { target, text } if target.to_string() == Target::SearchBox.to_string() => {
                write!(f, "search for {}", quoted(text))
            }
            Self::Search { target, text } => write!(f, "search for {} in {target}", quoted(text)),
            Self::Select { target, option } => write!(f, "select {} from {target}", quoted(option)),
            Self::Check { target } => write!(f, "check {target}"),
            Self::Uncheck { target } => write!(f, "uncheck {target}"),
            Self::Drag { target, to } => write!(f, "drag {target} to {to}"),
            Self::Upload { target, file } => write!(f, "upload {} to {target}", quoted(file)),
            Self::Scroll { target: Some(target), direction } => write!(f, "scroll {direction} in {target}"),
            Self::Scroll { target: None, direction } => write!(f, "scroll {direction}"),
            Self::ScrollTo { target } => write!(f, "scroll to {target}"),
            Self::Find { text } => write!(f, "find {}", quoted(text)),
            Self::Dialog { accept: true, text: Some(text) } => write!(f, "accept the dialog with {}", quoted(text)),
            Self::Dialog { accept: true, text: None } => write!(f, "accept the dialog"),
            Self::Dialog { accept: false, .. } => write!(f, "dismiss the dialog"),
            Self::WaitFor { text, seconds } => write!(f, "wait for {}{}", quoted(text), limit(seconds)),
            Self::WaitGone { text, seconds } => write!(f, "wait until {} is gone{}", quoted(text), limit(seconds)),
            Self::WaitDownload { seconds } => write!(f, "wait for the download{}", limit(seconds)),
            Self::SavePdf { name: Some(name) } => write!(f, "save the page as PDF {}", quoted(name)),
            Self::SavePdf { name: None } => write!(f, "save the page as PDF"),
            Self::Expect { text } => write!(f, "expect {}", quoted(text)),
            Self::Read { target: Some(target) } => write!(f, "read {target}"),
            Self::Read { target: None } => write!(f, "read the page"),
        }
    }
}

/// In double quotes, escaped as the step parser reads it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Top => f.write_str("to the top"),
            Self::Bottom => f.write_str("to the bottom"),
            _ => self.serialize(f),
        }
    }
}
