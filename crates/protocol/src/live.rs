//! The live tab: what the window shows of it, and the user's own input to it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BrowserDialog, LoadFailure, Natives, Point, PopupAnswer, Size, TabPage};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct LiveTab {
    pub url: String,
    pub title: String,
    pub loading: bool,
    pub can_go_back: bool,
    pub can_go_forward: bool,
    /// The picture leaves it out, so the window draws it.
    pub dialog: Option<BrowserDialog>,
    pub natives: Natives,
    pub tabs: Vec<TabPage>,
    /// Why there is no picture: no browser, or a crashed one.
    pub problem: Option<String>,
    /// The window shows an error page of its own for it.
    pub failure: Option<LoadFailure>,
    /// In per cent. With none, 100.
    pub zoom: Option<u16>,
}

/// One picture of the live tab.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Frame {
    /// Grows with every picture.
    pub number: u64,
    /// The viewport that it shows, in CSS pixels.
    pub viewport: Size,
    pub jpeg: Vec<u8>,
}

/// What the user does to the tab by hand. It is never gated.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum UserInput {
    /// What was typed in the address bar. Words that are no address are searched for.
    Open {
        address: String,
    },
    Back,
    Forward,
    Reload,
    Resize {
        size: Size,
        scale: f64,
    },
    /// `button` is the one that is held, if any.
    MouseMove {
        at: Point,
        button: Option<MouseButton>,
        modifiers: Modifiers,
    },
    MouseDown {
        at: Point,
        button: MouseButton,
        clicks: u8,
        modifiers: Modifiers,
    },
    MouseUp {
        at: Point,
        button: MouseButton,
        clicks: u8,
        modifiers: Modifiers,
    },
    Wheel {
        at: Point,
        by: Point,
        modifiers: Modifiers,
    },
    /// `key` and `code` as in a DOM keyboard event.
    KeyDown {
        key: String,
        code: String,
        modifiers: Modifiers,
    },
    KeyUp {
        key: String,
        code: String,
        modifiers: Modifiers,
    },
    /// What an input method has settled on.
    Text {
        text: String,
    },
    /// What an input method has so far. With none, it has given up.
    Compose {
        text: String,
    },
    /// From the system's clipboard.
    Paste {
        text: String,
    },
    AnswerPopup {
        popup: u32,
        answer: PopupAnswer,
    },
    AnswerDialog {
        accept: bool,
        text: Option<String>,
    },
    /// By its place in [`LiveTab::tabs`].
    SwitchTab {
        index: usize,
    },
    CloseTab,
}

impl UserInput {
    /// Whether the user is taking the tab over, as opposed to resizing it or passing the pointer across it.
    pub fn takes_over(&self) -> bool {
        // A modifier may only be the start of one of the window's own shortcuts.
        if matches!(self, Self::KeyDown { key, .. } if ["Control", "Meta", "Alt", "Shift"].contains(&key.as_str())) {
            return false;
        }
        if matches!(self, Self::AnswerPopup { answer: PopupAnswer::Dismiss, .. }) {
            return false;
        }
        !matches!(self, Self::Resize { .. } | Self::MouseMove { .. } | Self::MouseUp { .. } | Self::KeyUp { .. })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Modifiers {
    pub alt: bool,
    pub control: bool,
    pub meta: bool,
    pub shift: bool,
}
