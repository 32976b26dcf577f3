//! Noticing that a run goes round in circles, through clocks and tickers.

use std::{
    collections::{HashMap, HashSet},
    convert::Infallible,
    hash::{DefaultHasher, Hash, Hasher},
};

use tiller_protocol::{Action, Element, Snapshot};

use crate::{layout, text::clip};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Response {
    /// Tell the planner.
    Warn,
    /// Ask a higher rung. Given once for each loop.
    Climb,
    Stop,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loop {
    pub response: Response,
    /// One sentence that says what repeats.
    pub text: String,
}

/// One action, from one state of the page to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Transition {
    action: u64,
    from: u64,
    to: u64,
}

/// A run is in a loop while it makes only transitions that it has made before. Any new one is progress.
#[derive(Debug, Default)]
pub struct Watch {
    seen: HashSet<Transition>,
    /// How often each has come since the last new one.
    repeats: HashMap<Transition, u32>,
    /// The states left since the last new transition.
    left: HashSet<u64>,
    climbed: bool,
}

impl Watch {
    pub fn record(&mut self, action: &Action<Element>, before: &Snapshot, after: &Snapshot) -> Option<Loop> {
        // Refs change when a page loads again, but an element's place on the same page does not.
        let Ok(placed) = action.clone().try_map(|element| {
            let offset = element.offset.map(|point| (point.x as i64, point.y as i64));
            Ok::<_, Infallible>((layout::index_of(before, &element.node), element.node.name, offset))
        });
        let transition =
            Transition { action: hash(format!("{placed:?}")), from: fingerprint(before), to: fingerprint(after) };
        // The text of a typing action may be a password.
        let what = action
            .target()
            .map_or_else(|| action.kind().to_owned(), |target| format!("{} on the {target}", action.kind()));
        self.note(transition, &what.replace('_', " "))
    }

    /// For a move that never reached the page: its target was missing, or its `done` was turned down.
    pub fn record_miss(&mut self, what: &str, page: &Snapshot) -> Option<Loop> {
        let state = fingerprint(page);
        self.note(Transition { action: hash(what), from: state, to: state }, what)
    }

    fn note(&mut self, transition: Transition, what: &str) -> Option<Loop> {
        if self.seen.insert(transition) {
            self.repeats.clear();
            self.left.clear();
            self.climbed = false;
            return None;
        }
        self.left.insert(transition.from);
        let repeats = self.repeats.entry(transition).or_default();
        *repeats += 1;
        let response = match *repeats {
            // Going a known way is no loop until it comes back to where it began.
            1 if !self.left.contains(&transition.to) => return None,
            2 if !std::mem::replace(&mut self.climbed, true) => Response::Climb,
            1 | 2 => Response::Warn,
            _ => Response::Stop,
        };
        let (what, times) = (clip(what, 160), *repeats + 1);
        let text = if transition.from == transition.to {
            format!("The same step ({what}) has been tried {times} times and changes nothing.")
        } else {
            format!("The run is going in a circle: the same step ({what}) has led to the same page {times} times.")
        };
        Some(Loop { response, text })
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn fingerprint(page: &Snapshot) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&page.url, page.dialog.as_ref().map(|dialog| &dialog.message), page.overflow.above as i64).hash(&mut hasher);
    for overflow in page.groups.iter().filter_map(|group| group.overflow) {
        (overflow.above as i64, overflow.left as i64).hash(&mut hasher);
    }
    for node in page.nodes.iter().filter(|node| !node.restless) {
        let name = timeless(&node.name);
        // A clock is marked as restless only once it has ticked, so it is left out either way.
        if name == node.name || node.role.is_control() {
            (node.role, name, &node.value, node.checked, node.expanded, node.selected, node.disabled, node.focused)
                .hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// The text without the digits of a running clock or an age: `12:04:59`, `Time: 12:04`, `5 seconds ago`.
pub(crate) fn timeless(text: &str) -> String {
    let bytes = text.as_bytes();
    let colons =
        bytes.windows(4).filter(|it| it[1] == b':' && [it[0], it[2], it[3]].iter().all(u8::is_ascii_digit)).count();
    // A timetable is full of hours and minutes, and paging through it is progress.
    let says = |clues: &[&str]| clues.iter().any(|clue| text.to_ascii_lowercase().contains(clue));
    let is_clock = colons >= 2 || (colons == 1 && says(&["time", "now", "updated", "left", "remaining", "expires"]));
    let is_age = text.len() <= 60 && text.contains(" ago") && says(&["sec", "min", "s ago"]);
    if text.len() <= 80 && (is_clock || is_age) {
        text.chars().filter(|c| !c.is_ascii_digit()).collect()
    } else {
        text.to_owned()
    }
}
