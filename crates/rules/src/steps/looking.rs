//! The steps that wait, look and scroll.

use tiller_protocol::{Action, Direction};

use super::{
    Step,
    forms::{Reader, number, quote, sure},
};
use crate::{
    locate::Clarity,
    tokens::{Sort, Token, after, around, before, is, skip},
};

const TOP: &str = "top|top of the page|start|beginning";
const BOTTOM: &str = "bottom|bottom of the page|end|end of the page";

/// Quoted text to look for, which cannot be empty.
fn sought(tokens: &[Token]) -> Option<String> {
    quote(skip(tokens, "the text|text|the message|the words|the")).filter(|text| !text.trim().is_empty())
}

impl Reader<'_> {
    pub(super) fn waiting(&self, tokens: &[Token]) -> Option<Step> {
        const LIMIT: &str = "up to|for up to|at most|for at most|within";
        let mut rest = after(tokens, "wait")?;
        let mut seconds = None;
        if let Some([count, unit, more @ ..]) = after(rest, LIMIT) {
            (rest, seconds) = (more, Some(duration(&[count.clone(), unit.clone()])?));
        } else if let Some((what, limit)) = around(rest, LIMIT) {
            (rest, seconds) = (before_pause(what), Some(duration(limit)?));
        }
        let rest = after(rest, "for|until|till|for the page to show|until the page shows|until you see")?;
        if let Some(more) = after(skip(rest, "the|a"), "download|downloads|file to download") {
            let ended = more.is_empty()
                || is(more, "to finish|to complete|finishes|completes|is done|is complete|has finished");
            return sure(Action::WaitDownload { seconds }).filter(|_| ended);
        }
        let gone = before(
            rest,
            "is gone|has gone|disappears|to disappear|goes away|to go away|vanishes|is hidden|to be gone|is no longer visible",
        );
        let shown =
            before(rest, "appears|to appear|is visible|to be visible|is shown|shows|to show|shows up|to show up");
        let what = gone.or(shown).unwrap_or(rest);
        let named = before(what, "button|link|heading|message|text|dialog|field|tab");
        let (text, literal) = sought(named.unwrap_or(what)).map(|text| (text, true)).or_else(|| {
            let bare = named.map_or(what, |name| skip(name, "the"));
            self.value(bare)
                .filter(|_| duration(what).is_none() && !bare[0].is_quoted())
                .map(|(text, _)| (text, named.is_some()))
        })?;
        let action =
            if gone.is_some() { Action::WaitGone { text, seconds } } else { Action::WaitFor { text, seconds } };
        Some(Step { actions: vec![action], sure: literal })
    }

    pub(super) fn looking(&self, tokens: &[Token]) -> Option<Step> {
        const SHOWN: &str =
            "is visible|is shown|is displayed|appears|is on the page|on the page|is there|to be visible|to appear";
        if let Some(rest) =
            after(tokens, "expect|expect to see|verify|assert|ensure|make sure|confirm|check|see|you should see")
        {
            let rest = skip(rest, "that");
            let claim = before(rest, SHOWN).or_else(|| after(rest, "the page shows|the page says|the page contains"));
            let text = sought(claim.or(Some(rest).filter(|_| !tokens[0].is("check confirm")))?)?;
            return sure(Action::Expect { text });
        }
        if let Some(rest) = after(tokens, "find|look for") {
            return sure(Action::Find { text: sought(before(rest, "on the page").unwrap_or(rest))? });
        }
        let rest = after(tokens, "read|read out|get the text of|read the text of|read the value of")?;
        if rest.is_empty() || is(skip(rest, "the|this|the whole|the entire"), "page|pdf|document|everything") {
            return sure(Action::Read { target: None });
        }
        self.on(rest, Clarity::Name, |target| Action::Read { target: Some(target) })
    }

    pub(super) fn scrolling(&self, tokens: &[Token]) -> Option<Step> {
        let rest = skip(after(tokens, "scroll")?, "the page");
        let way = |tokens| -> Option<(Direction, &[Token])> {
            let far = skip(skip(skip(tokens, "all the way"), "up|down|back"), "to|to the");
            let ends = [(Direction::Top, after(far, TOP)), (Direction::Bottom, after(far, BOTTOM))];
            let steps = [
                ("up", Direction::Up),
                ("down", Direction::Down),
                ("left", Direction::Left),
                ("right", Direction::Right),
            ];
            let all_the_way = [("all the way up", Direction::Top), ("all the way down", Direction::Bottom)];
            let near = all_the_way.into_iter().chain(steps).map(|(words, direction)| (direction, after(tokens, words)));
            ends.into_iter().chain(near).find_map(|(direction, rest)| Some((direction, rest?)))
        };
        let within = |place, direction| {
            self.on(place, Clarity::Short, |target| Action::Scroll { target: Some(target), direction })
        };
        let to = |tokens| self.on(after(tokens, "to|until")?, Clarity::Name, |target| Action::ScrollTo { target });
        match way(rest) {
            Some((direction, more)) if more.is_empty() || is(more, "the page|a page|one page|a bit|more") => {
                sure(Action::Scroll { target: None, direction })
            }
            Some((direction, more)) => match after(more, "in|inside|within|of|on") {
                Some(place) => within(place, direction),
                None => to(more).or_else(|| to(rest)),
            },
            None if rest.is_empty() => sure(Action::Scroll { target: None, direction: Direction::Down }),
            None => to(rest).or_else(|| {
                let in_view =
                    || self.on(before(rest, "into view")?, Clarity::Name, |target| Action::ScrollTo { target });
                let ended = (1..rest.len())
                    .find_map(|at| way(&rest[at..]).filter(|(_, more)| more.is_empty()).map(|(it, _)| (at, it)));
                ended.map_or_else(in_view, |(at, direction)| within(&rest[..at], direction))
            }),
        }
    }
}

fn before_pause(tokens: &[Token]) -> &[Token] {
    tokens.split_last().filter(|(last, _)| last.sort == Sort::Pause).map_or(tokens, |(_, rest)| rest)
}

/// In seconds: `5 minutes`, `30s`.
fn duration(tokens: &[Token]) -> Option<u64> {
    let (count, unit) = match tokens {
        [count, unit] => (number(count)?, unit.text.as_str()),
        [joined] => {
            let (count, unit) = joined.text.split_at(joined.text.find(|c: char| !c.is_ascii_digit())?);
            (count.parse().ok()?, unit)
        }
        _ => return None,
    };
    let seconds = match unit {
        "s" | "sec" | "secs" | "second" | "seconds" => 1,
        "m" | "min" | "mins" | "minute" | "minutes" => 60,
        "h" | "hour" | "hours" => 3600,
        _ => return None,
    };
    // A deadline further off than this would overflow a clock.
    count.checked_mul(seconds).filter(|total| *total <= 365 * 24 * 3600)
}
