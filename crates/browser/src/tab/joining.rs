//! Joins the views that frames have of themselves into one snapshot.

use std::collections::HashSet;

use serde::Deserialize;
use tiller_protocol::{Group, GroupKind, Node, Overflow, Rect, Ref, Role, Size, Snapshot};

use super::state::State;

/// `FrameView` in `page/isolated/wire.ts`.
#[derive(Clone, Default, Deserialize)]
pub struct View {
    pub title: String,
    pub viewport: Size,
    pub overflow: Overflow,
    pub loading: bool,
    pub nodes: Vec<Node>,
    pub groups: Vec<Group>,
    pub skips: Vec<usize>,
    pub truncated: bool,
    pub suspects: bool,
    pub drifted: Vec<Ref>,
    /// The views of its frames, by the index of their group.
    #[serde(skip)]
    pub inner: Vec<(usize, View)>,
    #[serde(skip)]
    pub frame: String,
    #[serde(skip)]
    pub document: u64,
}

/// How a frame's coordinates map to the main frame's.
#[derive(Clone, Copy)]
pub struct Placement {
    pub bounds: Rect,
    pub scale: f64,
}

impl Placement {
    pub fn carry(&self, rect: Rect) -> Rect {
        let Self { bounds, scale } = self;
        Rect {
            x: bounds.x + rect.x * scale,
            y: bounds.y + rect.y * scale,
            width: rect.width * scale,
            height: rect.height * scale,
        }
    }
}

impl State {
    pub fn join(&mut self, view: View) -> Snapshot {
        let alive: HashSet<_> = self.frames.values().map(|frame| frame.document).collect();
        if self.last_snapshot.document != view.document {
            self.refs.keep_documents(|document| alive.contains(&document));
        }
        self.shown_frames.clear();
        let mut snapshot = Snapshot {
            title: view.title.clone(),
            document: view.document,
            viewport: view.viewport,
            overflow: view.overflow,
            ..Snapshot::default()
        };
        let bounds = Rect { width: view.viewport.width.into(), height: view.viewport.height.into(), ..Rect::default() };
        self.splice(view, Placement { bounds, scale: 1.0 }, None, &mut snapshot);
        snapshot.drifted = self.traffic.drifted.iter().copied().collect();
        snapshot
    }

    /// Appends a frame's nodes and groups, with those of its own frames in their places.
    fn splice(&mut self, view: View, placement: Placement, holder: Option<usize>, into: &mut Snapshot) {
        let View { nodes, groups, inner, document, .. } = view;
        into.nodes.reserve(nodes.len());
        self.traffic.drifted.extend(view.drifted.iter().filter_map(|local| self.refs.find(document, *local)));
        into.truncated |= view.truncated;
        into.loading |= view.loading;
        let mut inner = inner.into_iter().peekable();
        let mut groups = groups.into_iter().enumerate().peekable();
        // Where each of the frame's own groups has gone, and after how many of its own nodes that ends.
        let mut moved: Vec<(usize, usize)> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        // A control can stand before its form, which has no place yet then.
        let mut owned: Vec<(usize, usize)> = Vec::new();
        let mut last_line = None;
        let mut skips = view.skips.into_iter().peekable();
        for (at, node) in nodes.into_iter().map(Some).chain([None]).enumerate() {
            into.skips.extend(skips.next_if_eq(&at).map(|_| into.nodes.len()));
            while let Some((index, mut group)) = groups.next_if(|(_, group)| group.start <= at) {
                close_groups(&mut open, &moved, into, |outer| Some(outer) == group.parent);
                moved.push((into.groups.len(), group.end));
                open.push(index);
                group.id = self.refs.assign(document, group.id, Role::Text, "");
                group.parent = group.parent.and_then(|parent| Some(moved.get(parent)?.0)).or(holder);
                group.rect = placement.carry(group.rect);
                group.start = into.nodes.len();
                if let Some(button) = &mut group.hidden_button {
                    button.group = Some(into.groups.len());
                }
                if group.kind == GroupKind::Frame {
                    group.url = self.frames.get(&group.url).map(|frame| frame.url.clone()).unwrap_or_default();
                }
                let frame = inner.next_if(|(holds, _)| *holds == index).map(|(_, frame)| frame);
                if let Some(frame) = &frame {
                    group.overflow = Some(frame.overflow).filter(|overflow| *overflow != Overflow::default());
                }
                let bounds = group.rect;
                into.groups.push(group);
                if let Some(frame) = frame {
                    let scale =
                        if frame.viewport.width > 0 { bounds.width / f64::from(frame.viewport.width) } else { 1.0 };
                    self.shown_frames.push((frame.frame.clone(), Placement { bounds, scale }));
                    self.splice(frame, Placement { bounds, scale }, Some(into.groups.len() - 1), into);
                    last_line = None;
                }
            }
            close_groups(&mut open, &moved, into, |group| moved[group].1 > at && node.is_some());
            let Some(mut node) = node else { break };
            let new_line = last_line.replace(node.line) != Some(node.line);
            node.line = into.nodes.last().map_or(0, |last| last.line + u32::from(new_line));
            node.id = self.refs.assign(document, node.id, node.role, &node.name);
            node.group = node.group.and_then(|group| Some(moved.get(group)?.0)).or(holder);
            owned.extend(node.hints.form.map(|form| (into.nodes.len(), form)));
            node.rect = placement.carry(node.rect);
            let middle = node.rect.center();
            node.out_of_sight |= holder.is_some() && !(0.0..f64::from(into.viewport.height)).contains(&middle.y);
            into.nodes.push(node);
        }
        for (node, form) in owned {
            into.nodes[node].hints.form = moved.get(form).map(|(place, _)| *place);
        }
    }
}

/// Ends the open groups, from the inside out, up to the first that `stays`.
fn close_groups(open: &mut Vec<usize>, moved: &[(usize, usize)], into: &mut Snapshot, stays: impl Fn(usize) -> bool) {
    while let Some(group) = open.pop_if(|group| !stays(*group)) {
        into.groups[moved[group].0].end = into.nodes.len();
    }
}
