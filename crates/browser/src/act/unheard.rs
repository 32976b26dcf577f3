//! What can be done in one call, or side by side, on a page where no script would hear any of it.

use serde::Deserialize;
use serde_json::json;
use tiller_protocol::{Action, Element, Outcome};

use super::{field::Field, read_back::Expected, unless_gone};
use crate::{
    ActError, Tab,
    tab::{Spot, State, View},
};

/// What `typeUnheard` in `page/isolated/unheard.ts` gives.
#[derive(Deserialize)]
struct Typed {
    field: Option<Field>,
    view: Option<View>,
}

impl Tab {
    /// Whether the action need not wait for the picture that is being taken, since it can change the page only by
    /// asking for another. That document waits instead.
    pub(super) async fn spares_the_picture(&self, action: &Action<Element>) -> bool {
        let Action::Click { target } = action else { return false };
        let may = self.state().takes_input_while_shot() && !self.has_inner_frames();
        let Some(spot) = self.spot(target.node.id).filter(|_| may) else { return false };
        self.ask(&spot, "onlyLeaves").await.unwrap_or(false)
    }

    /// `None` if nothing was typed, and it must go the long way.
    pub(super) async fn type_unheard(&self, spot: &Spot, text: &str) -> Result<Option<Outcome>, ActError> {
        let document = self.state().last_snapshot.document;
        let is_plain = !text.is_empty() && !text.contains(char::is_control) && !self.is_confined();
        if !is_plain || self.has_inner_frames() || self.state().listening == Some(document) {
            return Ok(None);
        }
        let stirs = self.state().traffic.stirs;
        let typed = self.call::<Option<Typed>>(&spot.frame, "typeUnheard", json!([spot.local, text])).await;
        let Some(Typed { field, view }) = unless_gone(typed)?.flatten() else {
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
            traffic.unheard = traffic.stirs == stirs;
            traffic.view = Some(view).filter(|_| traffic.unheard);
        });
        let read_back = Some(self.judge(&expected, spot, field).await?);
        Ok(Some(Outcome { read_back, restyled: true, ..Outcome::default() }))
    }
}
