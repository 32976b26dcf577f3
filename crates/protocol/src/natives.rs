//! What a browser draws outside the page, and so outside the picture. The window draws it instead.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Key, Rect};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Natives {
    /// A CSS keyword, or nothing for the arrow.
    pub cursor: String,
    pub popup: Option<Popup>,
    pub copied: Option<Copied>,
}

/// Text on its way to the system's clipboard. Dismissing its `id` says that it has arrived.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Copied {
    pub id: u32,
    pub text: Key,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Popup {
    /// A later one has a higher number, in whichever tab.
    pub id: u32,
    /// What it opens from.
    pub anchor: Rect,
    pub offer: Offer,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Offer {
    List {
        options: Vec<OfferedOption>,
    },
    /// A datalist's values that fit what has been typed.
    Suggestions {
        options: Vec<Suggested>,
    },
    /// The values are as the input has them. An empty limit is none.
    Picker {
        input: PickerKind,
        value: String,
        min: String,
        max: String,
        seconds: bool,
        required: bool,
    },
    /// `accept` holds extensions, with their dots, and media types.
    Files {
        multiple: bool,
        folder: bool,
        accept: Vec<String>,
    },
    /// `selection` is only the start of a long one.
    Menu {
        link: Option<String>,
        image: Option<String>,
        selection: String,
        editable: bool,
    },
    /// `refused` when the last name and password were.
    SignIn {
        origin: String,
        proxy: bool,
        refused: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct OfferedOption {
    /// Its place among all the list's options, hidden ones too.
    pub index: usize,
    pub label: String,
    pub group: Option<String>,
    pub disabled: bool,
    pub selected: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Suggested {
    pub value: String,
    pub label: String,
}

/// The `type` of an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum PickerKind {
    Date,
    Time,
    DatetimeLocal,
    Month,
    Week,
    Color,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PopupAnswer {
    Option { index: usize, label: String },
    Value { value: String },
    Files { paths: Vec<PathBuf> },
    SignIn { user: Key, password: Key },
    Dismiss,
}
