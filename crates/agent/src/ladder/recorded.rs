//! What a workflow's fingerprint has to say on the question "which element?".

use tiller_protocol::{Element, Fingerprint, Method, Node, Role, Snapshot, Target};
use tiller_rules::{
    heal::{self, Match},
    locate::{self, Purpose, Resolution},
    text::fold,
};

use crate::run::{Fault, Run, Sought};

pub(super) struct Recorded {
    print: Fingerprint,
    nth: usize,
    part: Part,
    /// Set once it has been looked for.
    is_same: Option<bool>,
    /// Why it was not found, or why what was found is not it.
    why_not: String,
}

#[derive(PartialEq)]
enum Part {
    /// It finds the element.
    Finds,
    /// The step has a selector, or a spot on a canvas. It can only object to what those find.
    Checks,
    /// The step is one of a strategist's. It objects only to its own namesakes.
    Spares,
}

impl Recorded {
    pub fn of(run: &Run, target: &Target, nth: usize) -> Option<Self> {
        let hand = run.replay.hand.as_ref()?;
        let (mut print, part) = match (hand.prints.get(nth)?.clone(), target) {
            (Some(print), Target::Css(_) | Target::TestId(_)) => (print, Part::Checks),
            (Some(print), _) if print.role == Role::Canvas => (print, Part::Checks),
            (Some(print), _) => (print, Part::Finds),
            (None, _) if hand.is_last_of_repair => (hand.spare.clone()?, Part::Checks),
            (None, _) => (hand.spare.clone()?, Part::Spares),
        };
        for text in print.texts_mut() {
            *text = run.veil_text(text);
        }
        Some(Self { print, nth, part, is_same: None, why_not: String::new() })
    }

    pub fn is_findable(&self) -> bool {
        self.part == Part::Finds
    }

    pub fn is_there(&self, purpose: Purpose, page: &Snapshot) -> bool {
        !matches!(heal::find(&self.print, purpose, page), Match::Missing { .. })
    }

    pub fn has_declined(&self) -> bool {
        self.is_same.is_some()
    }

    pub fn why_not(&self) -> &str {
        &self.why_not
    }

    /// `Exact` for the element as it was recorded, and `Likely` for one that has changed.
    pub async fn find(&mut self, words: &Target, purpose: Purpose, run: &mut Run) -> Result<Resolution, Fault> {
        let found = run.seek(Sought::Recorded(&self.print), purpose).await?;
        self.is_same = Some(matches!(found, Resolution::Exact(_)));
        match &found {
            Resolution::Missing { .. } => {
                if let Match::Missing { why, .. } = heal::find(&self.print, purpose, &run.page) {
                    self.why_not = why;
                }
            }
            // Someone has edited the step's words and left its fingerprint, or a look-alike has taken the old name.
            Resolution::Exact(remembered) | Resolution::Likely(remembered) if purpose != Purpose::Read => {
                if let Resolution::Exact(named) = locate::resolve(words, purpose, &run.page)
                    && named.node.role.is_control()
                    && fold(named.node.caption()) != fold(remembered.node.caption())
                    && heal::contradiction(&self.print, &named.node, &run.page)
                        .is_none_or(|_| self.is_same == Some(true))
                {
                    return Ok(Resolution::Ambiguous(vec![named, remembered.clone()]));
                }
            }
            _ => {}
        }
        Ok(found)
    }

    /// Why an element that another method picked must not be touched.
    pub fn objection(&mut self, node: &Node, page: &Snapshot) -> Option<String> {
        let is_namesake = node.role == self.print.role && fold(node.caption()) == fold(&self.print.name);
        let why = heal::contradiction(&self.print, node, page).filter(|_| self.part != Part::Spares || is_namesake)?;
        self.why_not.clone_from(&why);
        Some(why)
    }

    /// Tells the step in hand if its element is not the one that was recorded.
    pub fn settle_on(&self, element: &Element, method: Method, run: &mut Run) {
        let is_same = match self.is_same {
            Some(is_same) => is_same && method == Method::Memory,
            None => self.part != Part::Finds || fold(element.node.caption()) == fold(&self.print.name),
        };
        match run.replay.hand.as_mut().filter(|_| !is_same) {
            Some(hand) if element.offset.is_some() => hand.step.healed = true,
            Some(hand) => hand.heal(self.nth, &element.node, &run.page),
            None => {}
        }
    }
}
