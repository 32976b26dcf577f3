//! One entry of a plan's `actions`.

use serde_json::Value;
use tiller_protocol::{Action, Direction, Target};

use super::{Move, ReplyError};
use crate::{
    steps,
    text::{clip, words},
};

const TARGET: &str = "a \"target\": a ref such as e12, or a description of the element";

pub(super) fn read(entry: &Value, number: usize) -> Result<Move, ReplyError> {
    let Some(written) = entry["action"].as_str() else {
        return Err(ReplyError::Shape(format!("action {number} must be an object with an \"action\" name")));
    };
    let name = crate::text::identifier_words(written).join("_");
    let field = |names: &[&str]| {
        names.iter().find_map(|name| match &entry[*name] {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        })
    };
    // A bare number is a ref that has lost its letter.
    let target = entry["target"]
        .as_u64()
        .filter(|_| name != "done")
        .map(|id| format!("e{id}"))
        .or_else(|| field(&["target", "ref"]));
    let entry = Entry { target: target.unwrap_or_default().trim().to_owned(), value: field(&["value", "text", "url"]) };
    match entry.to_move(&name) {
        Ok(Some(found)) => Ok(found),
        Ok(None) => Err(ReplyError::UnknownAction { number, name: clip(written, 40) }),
        Err(needs) => Err(ReplyError::Incomplete { number, name, needs }),
    }
}

struct Entry {
    target: String,
    value: Option<String>,
}

/// What is missing, in words that follow "needs".
type Needs = &'static str;

impl Entry {
    fn optional_target(&self) -> Option<Target> {
        (!self.target.is_empty()).then(|| steps::target(&self.target))
    }

    fn target(&self) -> Result<Target, Needs> {
        self.optional_target().ok_or(TARGET)
    }

    fn value(&self, needs: Needs) -> Result<String, Needs> {
        self.value.clone().filter(|value| !value.trim().is_empty()).ok_or(needs)
    }

    /// For actions with one argument, which models put in either field.
    fn either(&self, needs: Needs) -> Result<String, Needs> {
        let unquoted = self.target.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(&self.target);
        self.value(needs).or_else(|_| if unquoted.trim().is_empty() { Err(needs) } else { Ok(unquoted.to_owned()) })
    }

    fn to_move(&self, name: &str) -> Result<Option<Move>, Needs> {
        Ok(Some(match name {
            "extract" => Move::Extract { what: self.either("").unwrap_or_default() },
            "ask" => Move::Ask { question: self.either("the question as its \"value\"")? },
            "done" => Move::Done { answer: self.value.clone().unwrap_or_default(), evidence: self.target.clone() },
            "fail" => Move::Fail { reason: self.either("the reason as its \"value\"")? },
            _ => return Ok(self.to_action(name)?.map(Move::Act)),
        }))
    }

    fn to_action(&self, name: &str) -> Result<Option<Action>, Needs> {
        const URL: &str = "a whole URL, such as https://example.com/page, as its \"value\"";
        const KEY: &str = "one key or chord, such as Enter or Control+A, as its \"value\"";
        const TEXT: &str = "the text as its \"value\"";
        Ok(Some(match name {
            "navigate" | "goto" | "go_to" => Action::Navigate { url: steps::url(&self.either(URL)?).ok_or(URL)? },
            "back" | "go_back" => Action::Back,
            "click" => Action::Click { target: self.target()? },
            "double_click" => Action::DoubleClick { target: self.target()? },
            "right_click" => Action::RightClick { target: self.target()? },
            "hover" => Action::Hover { target: self.target()? },
            "type" | "fill" => match (self.optional_target(), self.value.clone().ok_or(TEXT)?) {
                (Some(target), text) if text.is_empty() => Action::Clear { target },
                (None, text) if text.is_empty() => return Err(TEXT),
                (target, text) => Action::Type { target, text },
            },
            "append" => Action::Append {
                target: self.target()?,
                text: self.value.clone().filter(|text| !text.is_empty()).ok_or(TEXT)?,
            },
            "clear" => Action::Clear { target: self.target()? },
            "search" => {
                Action::Search { target: self.optional_target().unwrap_or(Target::SearchBox), text: self.value(TEXT)? }
            }
            "press" => Action::Press { keys: steps::keys(&self.either(KEY)?).ok_or(KEY)? },
            "select" => Action::Select { target: self.target()?, option: self.value("the option as its \"value\"")? },
            "check" => Action::Check { target: self.target()? },
            "uncheck" => Action::Uncheck { target: self.target()? },
            "drag" => Action::Drag {
                target: self.target()?,
                to: steps::target(&self.value("the destination as its \"value\"")?),
            },
            "upload" => {
                Action::Upload { target: self.target()?, file: self.value("the file's name as its \"value\"")? }
            }
            "scroll" | "scroll_to" => self.scroll()?,
            "find" => Action::Find { text: self.either(TEXT)? },
            "wait_for" => {
                Action::WaitFor { text: self.either("the text to wait for as its \"value\"")?, seconds: None }
            }
            "dialog" => self.dialog()?,
            "switch_tab" => Action::SwitchTab { title: self.either("the tab's title as its \"value\"")? },
            "close_tab" => Action::CloseTab,
            _ => return Ok(None),
        }))
    }

    fn scroll(&self) -> Result<Action, Needs> {
        let direction = |text: &str| {
            let all = words(text);
            let mut telling = all.iter().filter(|word| !["to", "the", "page", "of"].contains(&word.as_str()));
            telling
                .next()
                .and_then(|word| serde_json::from_value::<Direction>(word.as_str().into()).ok())
                .filter(|_| telling.next().is_none())
        };
        let whole_page = ["page", "the page", "window", "body"].contains(&self.target.to_lowercase().as_str());
        let target = self.optional_target().filter(|_| !whole_page);
        Ok(match (self.value("").ok(), direction(&self.target), target) {
            (Some(value), _, target) => Action::Scroll {
                target,
                direction: direction(&value).ok_or("up, down, left, right, top or bottom as its \"value\"")?,
            },
            (None, Some(direction), _) => Action::Scroll { target: None, direction },
            (None, None, Some(target)) => Action::ScrollTo { target },
            (None, None, None) => Action::Scroll { target: None, direction: Direction::Down },
        })
    }

    /// `accept` or `dismiss` in either field, with a prompt's answer in the other, after a colon or alone.
    fn dialog(&self) -> Result<Action, Needs> {
        let choice = |word: &str| match word.trim().to_lowercase().as_str() {
            "accept" | "ok" | "yes" | "confirm" | "true" => Some(true),
            "dismiss" | "cancel" | "no" | "false" | "decline" | "reject" | "close" => Some(false),
            _ => None,
        };
        let value = self.value.as_deref().unwrap_or_default();
        let (word, text) = value.split_once(':').unwrap_or((value, &self.target));
        let in_target =
            choice(&self.target).map(|accept| (accept, if choice(value) == Some(accept) { "" } else { value }));
        let answer = (!value.is_empty()).then_some((true, value));
        let (accept, text) = in_target
            .or_else(|| Some((choice(word)?, text.trim())))
            .or(answer)
            .ok_or("\"accept\", \"dismiss\" or a prompt's answer as its \"value\"")?;
        let names_it = ["dialog", "the dialog", "alert", "prompt"].contains(&text);
        Ok(Action::Dialog { accept, text: (accept && !text.is_empty() && !names_it).then(|| text.to_owned()) })
    }
}
