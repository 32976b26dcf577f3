//! Where the elements were at each step, for datasets. A step only picks them out: they are masked and stored a moment
//! later, several at once, and a failure to store them stops nothing.

use std::{sync::Arc, time::Duration};

use tiller_protocol::{EventBody, Moment, Node, Rect, Role, Snapshot};
use tiller_rules::privacy::MASK;
use tiller_store::datasets::{Layout, Placed};

use super::{Journal, State, masking};

const DELAY: Duration = Duration::from_millis(500);
const MOST_ELEMENTS: usize = 400;
/// In characters.
const LONGEST_TEXT: usize = 120;

#[derive(Default)]
pub(super) struct Sketchbook {
    /// The run's latest snapshot, until it is sketched.
    page: Option<Arc<Snapshot>>,
    latest: Option<Arc<Layout>>,
    unstored: Vec<(u32, Moment, Arc<Layout>)>,
    last_stored: Option<Arc<Layout>>,
    is_due: bool,
}

impl Sketchbook {
    pub fn hear(&mut self, step: Option<u32>, body: &EventBody) {
        let (step, moment) = match (step, body) {
            (Some(step), EventBody::Action { .. }) => (step, Moment::Before),
            (Some(step), EventBody::Verification { .. }) => (step, Moment::After),
            _ => return,
        };
        if let Some(page) = self.page.take() {
            self.latest = Some(Arc::new(sketch(&page)));
        }
        self.unstored.extend(self.latest.clone().map(|layout| (step, moment, layout)));
    }
}

impl Journal {
    /// Called with every new snapshot, once it is veiled.
    pub fn see(self: &Arc<Self>, page: &Arc<Snapshot>) {
        let book = &mut self.state.lock().sketchbook;
        book.page = Some(Arc::clone(page));
        if !std::mem::replace(&mut book.is_due, true) {
            let journal = Arc::downgrade(self);
            tokio::spawn(async move {
                tokio::time::sleep(DELAY).await;
                if let Some(journal) = journal.upgrade() {
                    journal.store_layouts(&mut journal.state.lock());
                }
            });
        }
    }

    pub(super) fn store_layouts(&self, State { sketchbook: book, mask, .. }: &mut State) {
        book.is_due = false;
        let (mut rows, mut last) = (Vec::new(), book.last_stored.clone());
        for (step, moment, layout) in book.unstored.drain(..) {
            let mut new = (last.as_ref() != Some(&layout)).then(|| Layout::clone(&layout));
            new.iter_mut().for_each(|layout| masking::mask_layout(layout, mask));
            rows.push((step, moment, new));
            last = Some(layout);
        }
        if rows.is_empty() {
            return;
        }
        match self.store.add_layouts(&self.run, &rows) {
            Ok(()) => book.last_stored = last,
            Err(error) => tracing::warn!(%error, "the places of some steps' elements were not stored"),
        }
    }
}

/// Plain text is left out: the observation has it.
fn sketch(page: &Snapshot) -> Layout {
    let (width, height) = (f64::from(page.viewport.width), f64::from(page.viewport.height));
    let is_in_view = |it: Rect| it.x < width && it.y < height && it.x + it.width > 0.0 && it.y + it.height > 0.0;
    let mut seen = page.nodes.iter().filter(|it| it.role != Role::Text && !it.out_of_sight && is_in_view(it.rect));
    let elements = seen.by_ref().take(MOST_ELEMENTS).map(place).collect();
    Layout { viewport: page.viewport, elements, omitted: seen.count() }
}

fn place(node: &Node) -> Placed {
    // A password's dots would tell its length.
    let is_password = |value: &str| node.is_password() && !value.is_empty();
    let Rect { x, y, width, height } = node.rect;
    Placed {
        id: node.id,
        role: node.role,
        name: shortened(node.caption()),
        value: node.value.as_deref().map(|value| if is_password(value) { MASK.to_owned() } else { shortened(value) }),
        checked: node.checked,
        disabled: node.disabled,
        rect: [x, y, width, height].map(|length| length.round() as i32),
    }
}

/// It is never cut inside a word, which may yet prove to be a password and could then not be found.
fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT).and_then(|(end, _)| text.get(..end)) {
        Some(head) => format!("{}…", head.trim_end_matches(|letter: char| letter.is_ascii_graphic()).trim_end()),
        None => text.to_owned(),
    }
}
