//! Choosing the lines that fit the budget, and saying what was left out.

use std::ops::Range;

use tiller_protocol::{GroupKind, Node, Snapshot};

use super::{
    line::{self, Columns},
    outline,
};
use crate::layout;

struct Line {
    nodes: Range<usize>,
    /// In the dialog on top, and so printed first.
    on_top: bool,
    /// Set once it has a chance of being shown.
    text: Option<String>,
}

pub(super) fn body(page: &Snapshot, room: usize) -> String {
    let dialog = layout::top_dialog(page);
    let top = dialog.map_or(0..0, |dialog| layout::span(page, dialog));
    let modal = dialog.is_some_and(|dialog| dialog.modal);
    let spans = [(top.clone(), true), (0..top.start, false), (top.end..page.nodes.len(), false)];
    let split = |(span, on_top)| {
        line::lines(page, span, room / 10).into_iter().map(move |nodes| Line { nodes, on_top, text: None })
    };
    let mut lines: Vec<Line> = spans.into_iter().flat_map(split).collect();
    lines.retain(|line| page.nodes[line.nodes.clone()].iter().any(|node| !node.label));

    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by_cached_key(|at| urgency(page, &lines[*at], modal));
    let (columns, longest) = (Columns::of(page), (room / 4).max(20));
    let (mut used, mut written) = (0, 0);
    for at in &order {
        let line = &mut lines[*at];
        let text = columns.join(page, line.nodes.clone(), |index| line::piece(page, index, longest));
        used += text.chars().count() + 1;
        if used > room {
            break;
        }
        (line.text, written) = (Some(text), written + 1);
    }

    // Markers and notes take room too, and how much depends on which lines are shown.
    let print = |count: usize| {
        let mut shown = order[..count].to_vec();
        shown.sort_unstable();
        print(page, &lines, &shown, modal)
    };
    let fits = |text: &String| text.chars().count() <= room;
    Some(print(written)).filter(fits).unwrap_or_else(|| {
        let counts: Vec<usize> = (1..written).collect();
        print(counts.partition_point(|count| fits(&print(*count))))
    })
}

/// Lower comes first.
fn urgency(page: &Snapshot, line: &Line, modal: bool) -> (u8, u64) {
    let nodes = &page.nodes[line.nodes.clone()];
    let distance = nodes.iter().map(|node| distance(page, node)).min().unwrap_or_default();
    let within = |kinds: &[GroupKind]| layout::around(page, &nodes[0], kinds).is_some();
    let tells = nodes.iter().any(|node| node.invalid.is_some() || node.focused) || within(&[GroupKind::Alert]);
    let rank = if line.on_top && distance == 0 {
        0
    } else if tells || (distance == 0 && within(&[GroupKind::Choices, GroupKind::Status])) {
        1
    } else if modal && !line.on_top {
        3
    } else {
        2
    };
    (rank, distance)
}

/// In pixels from the viewport. What lies behind counts double, as a reader goes on downwards.
fn distance(page: &Snapshot, node: &Node) -> u64 {
    if !node.out_of_sight {
        return 0;
    }
    let (rect, size) = (node.rect, page.viewport);
    let down = (rect.y - f64::from(size.height)).max(-2.0 * (rect.y + rect.height)).max(0.0);
    let across = (rect.x - f64::from(size.width)).max(-(rect.x + rect.width)).max(0.0);
    (down + across + 1.0) as u64
}

fn print(page: &Snapshot, lines: &[Line], shown: &[usize], modal: bool) -> String {
    let mut text = String::new();
    let mut open: Vec<usize> = Vec::new();
    let (mut next, mut was_on_top) = (0, false);
    let mut skips = page.skips.iter().peekable();
    for at in shown {
        let line = &lines[*at];
        if std::mem::replace(&mut was_on_top, line.on_top) && !line.on_top {
            text += if modal {
                "[behind the dialog, out of reach until it closes:]\n"
            } else {
                "[the rest of the page:]\n"
            };
        }
        let passed = std::iter::from_fn(|| skips.next_if(|skip| !line.on_top && **skip < line.nodes.end)).count();
        gap(&mut text, at - next, passed > 0);
        next = at + 1;
        let holders = outline::holders(page, &line.nodes);
        let kept = holders.iter().zip(&open).take_while(|(one, other)| one == other).count();
        let mut lead = String::new();
        for (depth, index) in holders.iter().enumerate() {
            match outline::marker(page, &page.groups[*index], line.nodes.start) {
                Some(marker) if depth >= kept => {
                    text += &format!("{lead}{marker}\n");
                    lead = " ".repeat(lead.len() + 1);
                }
                Some(_) => lead.push(' '),
                None => lead += if depth >= kept { "- " } else { "  " },
            }
        }
        open = holders;
        text += &format!("{lead}{}\n", line.text.as_deref().unwrap_or_default());
    }
    gap(&mut text, lines.len() - next, skips.peek().is_some());
    if shown.len() < lines.len() || page.truncated || !page.skips.is_empty() {
        text += "[Part of the page is left out. To reach it, find some of its text, or scroll.]\n";
    } else if lines.is_empty() {
        text += "[The page shows nothing.]\n";
    } else if page.overflow.below > f64::from(page.viewport.height) {
        text += "[That is all that has loaded. Scrolling down may load more.]\n";
    }
    text
}

/// What a glance has skipped was never counted.
fn gap(text: &mut String, lines: usize, skipped: bool) {
    match lines {
        _ if skipped => *text += "[more lines left out]\n",
        0 => {}
        1 => *text += "[1 line left out]\n",
        _ => *text += &format!("[{lines} lines left out]\n"),
    }
}
