//! Mending a workflow: keeping what a step healed to, and asking the strategist for a new way.

use std::collections::BTreeMap;

use tiller_protocol::{Action, Deed, Fingerprint, Method, Step, Target, quoted};
use tiller_rules::workflow;

use super::{Frame, Hand};
use crate::{
    ladder,
    run::{Fault, Run},
};

/// Puts the elements that a verified step healed to in the place of the recorded ones.
pub(super) fn keep_heal(frame: &mut Frame, deed: &mut Deed, hand: &Hand) {
    let place = &hand.step.place;
    for (then, now) in [&mut deed.element, &mut deed.to].into_iter().zip(&hand.stored) {
        let Some((then, now)) = then.as_mut().zip(now.as_ref()).filter(|(then, now)| then != now) else { continue };
        let (old, new) = (quoted(&then.name), quoted(&now.name));
        frame.notes.push(if old == new {
            format!("Step {place}: the {} {new} has changed.", now.role)
        } else {
            format!("Step {place}: the {} {old} is now the {} {new}.", then.role, now.role)
        });
        deed.line = renamed(&deed.line, &old, &new).unwrap_or_else(|| deed.line.clone());
        then.clone_from(now);
    }
}

/// The line with a quoted name changed in its targets, and nowhere else.
fn renamed(line: &str, old: &str, new: &str) -> Option<String> {
    let workflow::Line { action, name } = workflow::line(line).ok()?;
    let rename = |target| match target {
        Target::Described(words) if old.len() > 2 && new.len() > 2 => {
            Ok(Target::Described(words.replacen(old, new, 1)))
        }
        _ => Err(()),
    };
    written(&action.try_map(rename).ok()?, name)
}

/// `None` if it would not be read back the same.
fn written(action: &Action, name: Option<String>) -> Option<String> {
    let line = name.as_ref().map_or_else(|| action.to_string(), |name| format!("{action} as {name}"));
    workflow::line(&line).is_ok_and(|read| read.action == *action && read.name == name).then_some(line)
}

impl Run {
    /// Has the strategist do the step in another way, which must end in the step's own effect. Gives the step as it was
    /// done, and that way as steps if it can be kept. `None` if there is none, and nothing was sent in trying.
    pub(super) async fn repair(
        &mut self,
        frame: &mut Frame,
        deed: &Deed,
        hand: &Hand,
        trouble: &str,
    ) -> Result<Option<(Hand, Option<Vec<Step>>)>, Fault> {
        self.refresh().await?;
        let Some((reasoning, actions)) =
            ladder::another_way(self, &hand.action, hand.effect.is_some(), trouble).await?
        else {
            return Ok(None);
        };
        let (mark, count, mut done) = (self.lessons.mark(), actions.len(), None);
        for (nth, action) in actions.into_iter().enumerate() {
            let mut next = Hand {
                action,
                reasoning: reasoning.clone(),
                prints: [None, None],
                stored: [None, None],
                ..hand.clone()
            };
            (next.step.healed, next.spare, next.ladder) = (true, hand.prints[0].clone(), None);
            next.is_last_of_repair = nth + 1 == count;
            if !next.is_last_of_repair {
                (next.effect, next.save_as, next.alarms) = (None, None, Vec::new());
            }
            self.count_step()?;
            match self.attempt(&next, Method::Strategist).await? {
                Ok(taken) => done = Some(taken),
                Err(mishap) if mishap.result.wrote => return Err(mishap.fault),
                Err(_) => return Ok(None),
            }
        }
        let mut fix = self.lessons.steps_since(mark, &values_in(deed, frame));
        let kept = match fix.pop() {
            Some(Step::Do(last)) => retargeted(deed, *last),
            _ => None,
        };
        let fix = kept.map(|last| {
            let place = &hand.step.place;
            frame.notes.push(format!("Step {place}: the strategist found a new way to {}.", deed.line));
            fix.into_iter().chain([Step::Do(Box::new(last))]).collect()
        });
        Ok(done.map(|done| (done, fix)))
    }
}

/// The recorded step with the targets of a newly learned one. `None` if that would freeze a value which varied.
fn retargeted(deed: &Deed, now: Deed) -> Option<Deed> {
    let (old, new) = (workflow::line(&deed.line).ok()?, workflow::line(&now.line).ok()?);
    let mut action = new.action;
    if let (Some(text), Some(template)) = (action.text_mut(), old.action.clone().text_mut()) {
        text.clone_from(template);
    }
    let healed = Deed { line: written(&action, old.name)?, element: now.element, to: now.to, ..deed.clone() };
    let kept = expressions(&healed);
    expressions(deed).iter().all(|expression| kept.contains(expression)).then_some(healed)
}

/// What each template in the step stands for at the moment.
fn values_in(deed: &Deed, frame: &Frame) -> BTreeMap<String, String> {
    let value = |expression: String| Some((frame.scope.text(&format!("{{{{ {expression} }}}}")).ok()?, expression));
    expressions(deed).into_iter().filter_map(value).map(|(value, expression)| (expression, value)).collect()
}

/// The insides of the templates in the step's line and fingerprints, but for secrets and escaped braces.
fn expressions(deed: &Deed) -> Vec<String> {
    let mut texts = Vec::new();
    if let Ok(mut line) = workflow::line(&deed.line) {
        texts.extend(line.action.text_mut().cloned());
        texts.extend(line.action.targets().map(ToString::to_string));
    }
    for mut print in [&deed.element, &deed.to].into_iter().flatten().cloned() {
        texts.extend(Fingerprint::texts_mut(&mut print).into_iter().map(std::mem::take));
    }
    let insides = texts.iter().flat_map(|text| text.split("{{").skip(1)).filter_map(|rest| rest.split_once("}}"));
    let named =
        |inside: &&str| !inside.starts_with("secret:") && !inside.starts_with(['"', '\'']) && !inside.is_empty();
    insides.map(|(inside, _)| inside.trim()).filter(named).map(str::to_owned).collect()
}
