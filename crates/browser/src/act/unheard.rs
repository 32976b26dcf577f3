//! What can be done in one call, or side by side, on a page where no script would hear any of it.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::json;
use tiller_protocol::{Action, Element, Node, Outcome};
use tiller_rules::gate::Permit;

use super::{field::Field, read_back::Expected, unless_gone};
use crate::{
    ActError, Tab,
    tab::{Spot, State, View},
};

/// `Typed` in `page/isolated/unheard.ts`.
#[derive(Deserialize)]
struct Typed {
    field: Option<Field>,
    view: Option<View>,
    retouches: Option<Vec<(usize, Node)>>,
    inert: bool,
}

/// Fields that were typed into in one call, each with how it read just then, until their own actions come for them.
#[derive(Default)]
pub struct Row {
    typed: VecDeque<((Spot, String), Typed)>,
    /// The page after the last one that was taken.
    view: View,
    /// The page was inert then.
    inert: bool,
}

impl Row {
    /// The next field and the page after it, if this is the text that went into it.
    fn take(&mut self, spot: &Spot, text: &str) -> Option<(Option<Field>, Option<View>)> {
        let (_, typed) = self.typed.pop_front_if(|((at, put), _)| at == spot && put == text)?;
        self.inert = typed.inert;
        let retouched = typed.retouches.map(|retouches| {
            for (at, node) in retouches {
                if let Some(old) = self.view.nodes.get_mut(at) {
                    *old = node;
                }
            }
            View { drifted: Vec::new(), ..std::mem::take(&mut self.view) }
        });
        let view = typed.view.or(retouched);
        self.view = view.as_ref().filter(|_| !self.typed.is_empty()).cloned().unwrap_or_default();
        Some((typed.field, view))
    }
}

fn is_plain(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_control)
}

impl Tab {
    /// Whether the last action typed into a page that has no script and has not stirred since, so that the next may
    /// take others along.
    pub fn takes_a_row(&self) -> bool {
        self.state().traffic.row.inert
    }

    /// Whether the action need not wait for the picture that is being taken, since it can change the page only by
    /// asking for another. That document waits instead.
    pub(super) async fn spares_the_picture(&self, action: &Action<Element>) -> bool {
        let Action::Click { target } = action else { return false };
        let may = self.state().takes_input_while_shot() && !self.has_inner_frames();
        let Some(spot) = self.spot(target.node.id).filter(|_| may) else { return false };
        self.ask(&spot, "onlyLeaves").await.unwrap_or(false)
    }

    /// `None` if nothing was typed, and it must go the long way.
    pub(super) async fn type_unheard(
        &self,
        spot: &Spot,
        text: &str,
        along: &[Permit],
    ) -> Result<Option<Outcome>, ActError> {
        let document = self.state().last_snapshot.document;
        if !is_plain(text) || self.is_confined() || self.has_inner_frames() || self.state().listening == Some(document)
        {
            return Ok(None);
        }
        let stirs = self.state().traffic.stirs;
        let mut row = std::mem::take(&mut self.state().traffic.row);
        let mut typed = row.take(spot, text);
        if typed.is_none() {
            row = self.type_row(spot, text, along).await?;
            typed = row.take(spot, text);
        }
        let Some((field, view)) = typed else {
            self.state().listening = Some(document);
            return Ok(None);
        };
        self.note_beginning(Some(spot));
        self.state().traffic.sent = true;
        let expected = Expected::text(spot.clone(), text);
        let is_still = self.state().traffic.stirs == stirs;
        let Some((field, view)) = field.zip(view).filter(|_| is_still) else {
            let outcome = self.settle().await?;
            return Ok(Some(Outcome { read_back: Some(self.read_back(expected).await?), ..outcome }));
        };
        self.update(|State { traffic, .. }| {
            if traffic.stirs == stirs {
                (traffic.unheard, traffic.view, traffic.row) = (true, Some(view), row);
            }
        });
        let read_back = Some(self.judge(&expected, spot, field).await?);
        Ok(Some(Outcome { read_back, restyled: true, ..Outcome::default() }))
    }

    async fn type_row(&self, spot: &Spot, text: &str, along: &[Permit]) -> Result<Row, ActError> {
        let entry = |permit: &Permit| match permit.action() {
            Action::Type { target: Some(Element { node, .. }), text }
                if is_plain(text) && permit.secret_sites().is_empty() && self.is_in_view(node) =>
            {
                Some((self.spot(node.id)?, text.clone()))
            }
            _ => None,
        };
        let entries: Vec<_> =
            [(spot.clone(), text.to_owned())].into_iter().chain(along.iter().map_while(entry)).collect();
        let local: Vec<_> = entries.iter().map(|(spot, text)| (spot.local, text)).collect();
        let typed = self.call::<Vec<Typed>>(&spot.frame, "typeUnheard", json!([local])).await;
        let typed = unless_gone(typed)?.unwrap_or_default();
        Ok(Row { typed: entries.into_iter().zip(typed).collect(), ..Row::default() })
    }
}
