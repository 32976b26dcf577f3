//! Types, reads back and looks in one call, on a page where no script would hear any of it.

use serde::Deserialize;
use serde_json::json;
use tiller_protocol::Outcome;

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
    /// `None` if nothing was typed, and it must go the long way.
    pub(super) async fn type_unheard(&self, spot: &Spot, text: &str) -> Result<Option<Outcome>, ActError> {
        let document = self.state().last_snapshot.document;
        let is_plain = !text.is_empty() && !text.contains(char::is_control) && !self.is_confined();
        if !is_plain || self.has_inner_frames() || self.state().listening == Some(document) {
            return Ok(None);
        }
        let stirs = self.state().traffic.stirs;
        let typed = self.call_as_user::<Option<Typed>>(&spot.frame, "typeUnheard", json!([spot.local, text])).await;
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
