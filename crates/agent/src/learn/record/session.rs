//! One recording. The page is looked at where a gesture begins, never for each key, and never for long.

use std::{sync::Arc, time::Duration};

use tiller_browser::Tab;
use tiller_protocol::{
    Action, Element, Level, MouseButton, Node, Outcome, Point, PopupAnswer, Role, Snapshot, UserInput, Verdict,
};
use tiller_rules::{
    effect::Happening,
    gate,
    learn::{
        Author, ByHand, Done, Lesson, Notebook, Unlearnable,
        hand::{self, Key, Keys},
    },
    privacy, site, verify,
};
use tokio::time::timeout;

use super::gesture::{Doing, Gesture};
use crate::{Engine, EngineError};

/// How long input is held back for the last gesture to settle. The user has seen enough by then.
const FOR_THE_LAST: Duration = Duration::from_millis(100);
/// And for a look at a page that is slow to answer.
const FOR_A_LOOK: Duration = Duration::from_secs(1);
/// A step that is missed beside a run cannot be recorded again, so there a look may take longer.
const FOR_A_LOOK_BESIDE_A_RUN: Duration = Duration::from_secs(4);
/// At the end no input is waiting.
pub const FOR_THE_END: Duration = Duration::from_secs(10);
/// In pixels. A press that moves further is a drag.
const SLIP: f64 = 12.0;
const LONGEST_TRAIL: usize = 200;

pub struct Session {
    notebook: Notebook,
    start: Option<String>,
    /// As it was last seen.
    page: Arc<Snapshot>,
    gesture: Option<Gesture>,
    /// The last step noted and the page before it, which the next may join to make a `select`.
    last: Option<(Action<Element>, Arc<Snapshot>)>,
    pointer: Point,
    /// Where the pointer has been since the last gesture.
    trail: Vec<Point>,
    /// Beside a run, the steps go here and not to the notebook. The page is then only looked at: watching it settle
    /// would disturb the run's own watch.
    told: Option<Vec<ByHand>>,
}

impl Session {
    pub fn starting_on(page: Snapshot) -> Self {
        Self {
            notebook: Notebook::default(),
            start: site::of(&page.url).map(|_| page.url.clone()),
            page: Arc::new(page),
            gesture: None,
            last: None,
            pointer: Point::default(),
            trail: Vec::new(),
            told: None,
        }
    }

    pub fn beside_a_run() -> Self {
        Self { told: Some(Vec::new()), ..Self::starting_on(Snapshot::default()) }
    }

    pub fn into_told(self) -> Vec<ByHand> {
        self.told.unwrap_or_default()
    }

    pub fn lesson(&self, mask: &dyn Fn(&str) -> String) -> Result<Lesson, Unlearnable> {
        self.notebook.lesson(self.start.as_deref(), mask)
    }

    pub async fn pass(&mut self, engine: &Engine, tab: &Tab, input: UserInput) -> Result<(), EngineError> {
        let ends = self.hear(engine, tab, &input).await;
        tab.input(input).await?;
        if let Some(gesture) = self.gesture.as_mut().filter(|_| ends && self.told.is_none()) {
            gesture.watch(engine, tab, self.pointer);
        }
        Ok(())
    }

    /// Notes an action whose page has settled, so that the list of steps keeps up.
    pub async fn note_what_is_over(&mut self) {
        let Some(gesture) = self.gesture.as_mut().filter(|it| matches!(it.doing, Doing::Acting(_))) else { return };
        if let Some((outcome, after)) = gesture.result(Duration::ZERO).await {
            self.page = Arc::new(after);
            self.note_gesture(Some(outcome));
        }
    }

    /// Called before the input is sent. True if the page is to be watched after it.
    async fn hear(&mut self, engine: &Engine, tab: &Tab, input: &UserInput) -> bool {
        let filling = match &mut self.gesture {
            Some(Gesture { doing: Doing::Filling(field, keys, _), .. }) => Some((&**field, keys)),
            _ => None,
        };
        match (input, filling) {
            (UserInput::MouseMove { at, .. }, _) => {
                self.pointer = *at;
                self.trail.drain(..self.trail.len().saturating_sub(LONGEST_TRAIL));
                self.trail.push(*at);
            }
            (UserInput::MouseDown { at, button, clicks, .. }, _) => {
                self.press(engine, tab, *at, *button, *clicks).await
            }
            (UserInput::MouseUp { at, .. }, _) => return self.release(*at),
            (UserInput::KeyDown { key, .. }, _) if hand::is_modifier(key) => {}
            (UserInput::KeyDown { key, modifiers, .. }, Some((field, keys)))
                if hand::continues(key, *modifiers, field, keys) =>
            {
                keys.press(key, *modifiers);
            }
            (UserInput::Text { text } | UserInput::Paste { text }, Some((_, keys))) => keys.insert(text),
            (UserInput::Compose { .. }, Some(_))
            | (UserInput::AnswerPopup { answer: PopupAnswer::Dismiss | PopupAnswer::SignIn { .. }, .. }, _) => {}
            (UserInput::AnswerPopup { popup, answer }, _) => return self.choose(engine, tab, *popup, answer).await,
            (UserInput::KeyUp { .. }, None) => return self.gesture.as_ref().is_some_and(|it| it.held_at.is_none()),
            (UserInput::KeyUp { .. } | UserInput::Resize { .. } | UserInput::Wheel { .. }, _) => {}
            _ => {
                self.close(engine, tab, FOR_THE_LAST).await;
                if let Some(doing) = self.doing(input) {
                    let acts = matches!(doing, Doing::Acting(_));
                    self.begin(tab, doing).await;
                    return acts;
                }
            }
        }
        false
    }

    /// What input other than the pointer's begins, on the page as it is now.
    fn doing(&self, input: &UserInput) -> Option<Doing> {
        let page = &self.page;
        let filling = |key: &dyn Fn(&mut Keys)| {
            let field = hand::focused(page).filter(|node| hand::is_fillable(node))?;
            let mut keys = Keys::for_field(field);
            key(&mut keys);
            Some(Doing::Filling(Box::new(field.clone()), keys, false))
        };
        let action = match input {
            UserInput::Text { text } | UserInput::Paste { text } => return filling(&|keys| keys.insert(text)),
            UserInput::Compose { .. } => return filling(&|_| {}),
            UserInput::KeyDown { key, modifiers, .. } => match hand::key(key, *modifiers, page) {
                Key::Filling => return filling(&|keys| keys.press(key, *modifiers)),
                Key::Step(action) => *action,
                Key::Idle => return None,
            },
            UserInput::Open { address } => Action::Navigate { url: address.clone() },
            UserInput::Back => Action::Back,
            UserInput::Reload => Action::Reload,
            // Where it leads is known once it is there.
            UserInput::Forward => Action::Navigate { url: String::new() },
            UserInput::AnswerDialog { accept, text } => {
                let text = text.as_deref().filter(|text| *accept && !text.is_empty()).map(privacy::inert);
                page.dialog.as_ref().map(|_| Action::Dialog { accept: *accept, text })?
            }
            UserInput::SwitchTab { index } => {
                Action::SwitchTab { title: page.tabs.get(*index).filter(|tab| !tab.current)?.title.clone() }
            }
            UserInput::CloseTab if page.tabs.len() > 1 => Action::CloseTab,
            _ => return None,
        };
        Some(Doing::Acting(Box::new(action)))
    }

    async fn press(&mut self, engine: &Engine, tab: &Tab, at: Point, button: MouseButton, clicks: u8) {
        if let Some(gesture) = self.gesture.as_mut().filter(|_| clicks > 1) {
            match &mut gesture.doing {
                Doing::Filling(_, keys, _) => keys.press("Home", Default::default()),
                Doing::Acting(action) => **action = hand::doubled(action),
            }
            return;
        }
        // A press may have been noted since, and then this is the second half of a double-click.
        let first_half = self.last.clone().filter(|(action, _)| clicks == 2 && matches!(action, Action::Click { .. }));
        self.pointer = at;
        let earlier = self.close(engine, tab, FOR_THE_LAST).await;
        let page = Arc::clone(&self.page);
        let element = match timeout(FOR_A_LOOK, tab.element_at(at)).await {
            Ok(Ok(found)) => found.and_then(|it| page.node(it.node.id)).or_else(|| hand::at(at, &page)),
            _ => hand::at(at, &page),
        };
        let Some(node) = element.or_else(|| hand::text_near(at, &page)) else { return };
        let node = hand::pressed(node, &page).clone();
        if let Some(opener) = hand::hovered(&node, &std::mem::take(&mut self.trail), &earlier, &page) {
            let hover = Action::Hover { target: opener.clone().into() };
            self.note(hover, &earlier, Verdict::Verified, &Outcome::default());
        }
        let doing = match button {
            MouseButton::Left if hand::is_fillable(&node) => {
                let keys = Keys::for_field(&node);
                Doing::Filling(Box::new(node), keys, true)
            }
            MouseButton::Right => Doing::Acting(Box::new(Action::RightClick { target: node.into() })),
            _ if clicks > 1 => Doing::Acting(Box::new(hand::doubled(&Action::Click { target: node.into() }))),
            _ => Doing::Acting(Box::new(Action::Click { target: node.into() })),
        };
        if first_half.is_some() {
            self.strike();
        }
        self.begin(tab, doing).await.held_at = Some(at);
    }

    /// A choice in a list, a picker or the file chooser takes the place of the click or key that opened it.
    async fn choose(&mut self, engine: &Engine, tab: &Tab, popup: u32, answer: &PopupAnswer) -> bool {
        let (opening, noted) = match self.gesture.take().map(|gesture| gesture.doing) {
            Some(Doing::Acting(action)) => (Some(*action), false),
            Some(Doing::Filling(..)) => (None, false),
            None => (self.last.take().map(|(action, _)| action).filter(|it| matches!(it, Action::Click { .. })), true),
        };
        self.close(engine, tab, FOR_THE_LAST).await;
        let page = Arc::clone(&self.page);
        let own = timeout(FOR_A_LOOK, tab.popup_element(popup)).await.ok().flatten().and_then(|id| page.node(id));
        // A file input is often hidden behind a button.
        let opener = opening.as_ref().and_then(Action::target).filter(|_| matches!(answer, PopupAnswer::Files { .. }));
        let Some(target) = own.map(|node| node.clone().into()).or_else(|| opener.cloned()) else { return false };
        if noted && opening.is_some() {
            self.strike();
        }
        let mut steps = hand::chosen(answer, target);
        let Some(last) = steps.pop() else { return false };
        for step in steps {
            self.note(step, &page, Verdict::Verified, &Outcome::default());
        }
        self.begin(tab, Doing::Acting(Box::new(last))).await;
        true
    }

    fn release(&mut self, at: Point) -> bool {
        self.pointer = at;
        let Some(gesture) = &mut self.gesture else { return false };
        let moved = gesture.held_at.take().is_some_and(|from| (from.x - at.x).hypot(from.y - at.y) > SLIP);
        let Doing::Acting(action) = &mut gesture.doing else { return false };
        if let (Action::Click { target }, true) = (&**action, moved) {
            match hand::dropped_on(at, &target.node, &gesture.before) {
                Some(to) => **action = Action::Drag { target: target.clone(), to: to.into() },
                // The user has only selected some text.
                None if target.node.role.is_text() => self.gesture = None,
                None => {}
            }
        }
        true
    }

    async fn begin(&mut self, tab: &Tab, doing: Doing) -> &mut Gesture {
        if self.told.is_none() && !matches!(timeout(FOR_A_LOOK, tab.begin_by_hand()).await, Ok(Ok(()))) {
            tracing::debug!("the page was not told that a recorded step begins");
        }
        self.gesture.insert(Gesture::new(doing, Arc::clone(&self.page)))
    }

    /// Notes the open gesture and looks at the page. Gives the page as the last step left it.
    pub async fn close(&mut self, engine: &Engine, tab: &Tab, patience: Duration) -> Arc<Snapshot> {
        if let Some(gesture) = &mut self.gesture
            && let Some((outcome, after)) = gesture.result(patience).await
        {
            self.page = Arc::new(after);
            self.note_gesture(Some(outcome));
        }
        let (left, unsettled) = (Arc::clone(&self.page), self.gesture.is_some());
        let look = async {
            tab.catch_up(self.pointer).await?;
            engine.veil(tab.observe().await?).await
        };
        let limit = if self.told.is_some() { FOR_A_LOOK_BESIDE_A_RUN } else { FOR_A_LOOK };
        match timeout(limit.max(patience), look).await {
            Ok(Ok(page)) => self.page = Arc::new(page),
            _ => tracing::debug!("a recording goes on from the page as it was last seen"),
        }
        self.note_gesture(None);
        if unsettled { Arc::clone(&self.page) } else { left }
    }

    /// With no outcome, the page was not seen to settle.
    fn note_gesture(&mut self, outcome: Option<Outcome>) {
        let Some(Gesture { doing, before, .. }) = self.gesture.take() else { return };
        let after = Arc::clone(&self.page);
        let (action, verdict) = match doing {
            Doing::Filling(field, keys, clicked) => match hand::filled(&field, &keys, &after) {
                Some(action) => (action, Verdict::Verified),
                // A click into a field is a step only where it opens something, such as a calendar.
                None if clicked && opened_something(&field, &before, &after) => {
                    (Action::Click { target: (*field).into() }, Verdict::Verified)
                }
                None => return,
            },
            Doing::Acting(action) => {
                let action = match hand::settled(*action, &before, &after) {
                    Action::Navigate { url } if url.is_empty() => Action::Navigate { url: after.url.clone() },
                    action => action,
                };
                let verdict =
                    outcome.as_ref().map_or(Verdict::Verified, |outcome| judge(&action, &before, &after, outcome));
                (action, verdict)
            }
        };
        let outcome = outcome.unwrap_or_default();
        match self.last.take().and_then(|(last, page)| Some((hand::selected(&last, &action)?, page))) {
            Some((select, before)) => {
                self.strike();
                self.note(select, &before, Verdict::Verified, &outcome);
            }
            None => self.note(action, &before, verdict, &outcome),
        }
    }

    /// Takes the last step back.
    fn strike(&mut self) {
        match &mut self.told {
            Some(told) => drop(told.pop()),
            None => self.notebook.strike(),
        }
    }

    fn note(&mut self, action: Action<Element>, before: &Arc<Snapshot>, verdict: Verdict, outcome: &Outcome) {
        if let Some(told) = &mut self.told {
            told.push(ByHand { action: action.clone(), before: Arc::clone(before), after: Arc::clone(&self.page) });
            self.last = Some((action, Arc::clone(before)));
            return;
        }
        // An address that is opened before anything else is the start page.
        if let (Action::Navigate { url }, 0, Verdict::Verified) = (&action, self.notebook.mark(), verdict) {
            self.start = Some(url.clone());
            return;
        }
        let happening = Happening { action: &action, before, after: &self.page, outcome };
        let risk = gate::risk(&action, before, Level::Normal);
        self.notebook.acted(Done { proposed: None, happening, verdict, risk, author: Author::Hand });
        self.last = Some((action, Arc::clone(before)));
    }
}

fn opened_something(field: &Node, before: &Snapshot, after: &Snapshot) -> bool {
    let is_new = |node: &Node| node.role.is_control() && before.node(node.id).is_none();
    field.options.is_empty() && before.document == after.document && after.nodes.iter().any(is_new)
}

/// As a run would judge it. Nobody read a box back, so there the snapshot has told already.
fn judge(action: &Action<Element>, before: &Snapshot, after: &Snapshot, outcome: &Outcome) -> Verdict {
    let is_idle = |target: &Element| target.node.role.is_text() || target.node.role == Role::Image;
    match action {
        Action::Check { target } | Action::Uncheck { target } => {
            let is_unchanged = after.node(target.node.id).is_some_and(|now| now.checked == target.node.checked);
            if is_unchanged { Verdict::NoEffect } else { Verdict::Verified }
        }
        Action::Select { .. } | Action::Type { .. } | Action::Clear { .. } | Action::Upload { .. } => Verdict::Verified,
        // Moving the caret or the focus is no step.
        Action::Click { target } | Action::DoubleClick { target } if is_idle(target) => {
            verify::step(action, before, after, &Outcome { restyled: false, ..outcome.clone() }).verdict
        }
        _ => verify::step(action, before, after, outcome).verdict,
    }
}
