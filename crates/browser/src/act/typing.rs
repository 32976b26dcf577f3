//! Types into whatever kind of field the target turns out to be.

use serde::Deserialize;
use serde_json::json;
use tiller_protocol::{Element, ReadBack, Ref, Role};

use super::{
    cell::Edit,
    field::{Field, Kind},
    keyboard::PRIMARY,
    read_back::Expected,
    unless_gone,
};
use crate::{ActError, Tab, tab::Spot};

/// Longer text goes in at once.
const MOST_KEYS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typing {
    Replace,
    Append,
}

/// What `approachField` in `page/isolated/fields.ts` gives.
#[derive(Deserialize)]
struct Approach {
    /// It was given the focus, with no click.
    focused: bool,
    /// The whole code, if this is the first of its boxes.
    code: Option<Ref>,
    field: Option<Field>,
}

impl Tab {
    pub(super) async fn fill(&self, target: &Element, text: &str, typing: Typing) -> Result<Expected, ActError> {
        let mut spot = self.locate(target)?;
        let Approach { focused, code, field } = self.approach(&spot).await?;
        let mut field = field.ok_or(ActError::Detached)?;
        if focused && field.focused {
            return self.write_at_caret(spot, field, text, typing).await;
        }
        if let Some(code) = code.filter(|_| text.chars().count() > 1) {
            spot.local = code;
            field = self.field(&spot).await?;
        }
        match (field.kind, typing) {
            (Kind::Line | Kind::Area | Kind::Editor, _) => self.write(spot, text, typing).await,
            (Kind::Picker, Typing::Replace) => self.set_picker(spot, &field, text).await,
            (Kind::Slider, Typing::Replace) => self.slide(spot, text).await,
            (Kind::Boxes, Typing::Replace) => self.fill_boxes(spot, &field, text).await,
            (Kind::Segments, Typing::Replace) => self.fill_segments(spot, &field, text).await,
            (Kind::List | Kind::Other, Typing::Replace)
                if matches!(target.node.role, Role::Combobox | Role::Listbox) =>
            {
                Box::pin(self.select(target, text)).await
            }
            (Kind::Other, _) if self.is_cell(target) => self.edit_cell(spot, text, Edit::Type(typing)).await,
            _ => Err(ActError::NotEditable),
        }
    }

    /// As the user's doing, since a page may ask "Leave?" only after that.
    async fn approach(&self, spot: &Spot) -> Result<Approach, ActError> {
        let approach = self.call_as_user(&spot.frame, "approachField", json!([spot.local])).await;
        // Leaving the last field may have set something off.
        self.state().traffic.sent |= !matches!(approach, Ok(Approach { focused: false, .. }));
        Ok(approach?)
    }

    pub(super) async fn select_all(&self) -> Result<(), ActError> {
        self.press(&format!("{PRIMARY}+A")).await
    }

    pub(super) async fn write(&self, spot: Spot, text: &str, typing: Typing) -> Result<Expected, ActError> {
        let earlier = self.caret().await?;
        self.click_into(&spot).await?;
        if let Some(field) = self.field_if_there(&spot).await?.filter(|field| field.focused) {
            return self.write_at_caret(spot, field, text, typing).await;
        }
        // A stand-in can hand over to the real field when it is clicked, as a search box that opens a palette does.
        self.settle().await?;
        let spot = self.caret_moved_from(earlier.as_ref()).await?.unwrap_or(spot);
        self.write_in_focus(spot, text, typing).await
    }

    pub(super) async fn write_in_focus(&self, spot: Spot, text: &str, typing: Typing) -> Result<Expected, ActError> {
        let mut field = self.field(&spot).await?;
        if !field.focused {
            self.ask::<bool>(&spot, "focus").await?.then_some(()).ok_or(ActError::NotEditable)?;
            field = self.field(&spot).await?;
        }
        self.write_at_caret(spot, field, text, typing).await
    }

    async fn write_at_caret(&self, spot: Spot, field: Field, text: &str, typing: Typing) -> Result<Expected, ActError> {
        if field.readonly {
            return Err(ActError::ReadOnly);
        }
        let text =
            if field.kind == Kind::Line { text.replace(['\n', '\t'], " ") } else { text.to_owned() }.replace('\r', "");
        self.place_caret(&spot, &field, typing).await?;
        if text.is_empty() && typing == Typing::Replace && !field.value.is_empty() {
            self.press("Backspace").await?;
        }
        // Going to the end of a long document draws other lines.
        let before = if field.partial { self.field(&spot).await?.value } else { field.value.clone() };
        self.enter_text(&spot, &field, &text).await?;
        if typing == Typing::Append {
            return Ok(Expected::Added { spot, text, before });
        }
        let expected = Expected::text(spot.clone(), &text);
        let may_be_masked = field.kind == Kind::Line && !field.unheard;
        if may_be_masked && matches!(self.read_back(expected.clone()).await?, ReadBack::Differs { .. }) {
            self.retype_slowly(&spot, &text).await?;
        }
        Ok(expected)
    }

    async fn place_caret(&self, spot: &Spot, field: &Field, typing: Typing) -> Result<(), ActError> {
        let editor = field.kind == Kind::Editor;
        // An editor learns of the caret from an event that comes later, and then may put it back.
        let catch_up = async || if editor { self.tell(&spot.frame, "nextFrame", json!([])).await } else { Ok(()) };
        catch_up().await?;
        let in_part =
            editor && self.call(&spot.frame, "selectPart", json!([spot.local, typing == Typing::Append])).await?;
        match typing {
            _ if in_part || field.value.is_empty() => {}
            Typing::Replace => self.select_all().await?,
            Typing::Append => self.press(&format!("{PRIMARY}+End")).await?,
        }
        Ok(catch_up().await?)
    }

    async fn enter_text(&self, spot: &Spot, field: &Field, text: &str) -> Result<(), ActError> {
        if text.is_empty() {
            return Ok(());
        }
        let on_keyboard =
            text.len() <= MOST_KEYS && text.chars().all(|character| character.is_ascii() && !character.is_control());
        if field.kind == Kind::Editor {
            return self.enter_in_editor(spot, field, text).await;
        }
        if field.unheard {
            return self.insert_text(text).await;
        }
        if !on_keyboard || self.is_confined() {
            self.insert_text(text).await?;
            // Some fields act only when a key comes up.
            return self.press("Shift").await;
        }
        self.key_mode(spot, Some("text")).await?;
        self.type_keys(text).await?;
        Ok(self.key_mode(spot, None).await?)
    }

    /// Line breaks are never the Enter key, which may send a message, indent, or carry on a list.
    async fn enter_in_editor(&self, spot: &Spot, field: &Field, text: &str) -> Result<(), ActError> {
        let breaks = text.matches('\n').count();
        // When the browser splits a line of a partly drawn document, its editor can misread the lines at a gap.
        if breaks > 0 && field.partial && self.call(&spot.frame, "offerPaste", json!([spot.local, text])).await? {
            return Ok(());
        }
        let after: usize = self.ask(spot, "textAfterCaret").await?;
        self.insert_text(text).await?;
        unless_gone(self.tell(&spot.frame, "catchUpCaret", json!([spot.local, after, breaks])).await)?;
        Ok(())
    }

    /// A mask moves the caret after each key, sometimes a moment later, and then needs a person's pace.
    async fn retype_slowly(&self, spot: &Spot, text: &str) -> Result<(), ActError> {
        self.settle().await?;
        let settled = self.read_back(Expected::text(spot.clone(), text)).await?;
        let still_focused =
            async || Ok::<_, ActError>(self.field_if_there(spot).await?.is_some_and(|field| field.focused));
        if !matches!(settled, ReadBack::Differs { .. }) || text.len() > MOST_KEYS || !still_focused().await? {
            return Ok(());
        }
        self.select_all().await?;
        self.press("Backspace").await?;
        for character in text.chars() {
            unless_gone(self.tell(&spot.frame, "nextFrame", json!([])).await)?;
            if !still_focused().await? {
                break;
            }
            self.type_keys(character.encode_utf8(&mut [0; 4])).await?;
        }
        Ok(())
    }

    /// The field that has the caret, in whichever frame.
    pub(super) async fn caret(&self) -> Result<Option<Spot>, ActError> {
        for frame in self.visible_frames() {
            if let Some(Some(local)) = unless_gone(self.call(&frame, "fieldAtCaret", json!([])).await)? {
                return Ok(Some(Spot { frame, local }));
            }
        }
        Ok(None)
    }

    /// A click that the page ignores leaves the caret in the previous field, which must not be written to.
    pub(super) async fn caret_moved_from(&self, earlier: Option<&Spot>) -> Result<Option<Spot>, ActError> {
        Ok(self.caret().await?.filter(|now| Some(now) != earlier))
    }

    pub(super) async fn type_at_caret(&self, text: &str) -> Result<Expected, ActError> {
        let spot = self.caret().await?.ok_or(ActError::NoCaret)?;
        if let Some(code) = self.ask::<Option<Ref>>(&spot, "wholeCode").await? {
            let spot = spot.beside(code);
            return self.fill_boxes(spot.clone(), &self.field(&spot).await?, text).await;
        }
        let field = self.field(&spot).await?;
        if field.kind == Kind::Picker {
            return self.set_picker(spot, &field, text).await;
        }
        let before = std::sync::Arc::clone(&self.state().last_snapshot);
        self.enter_text(&spot, &field, text).await?;
        // A terminal catches keys in a hidden field, and shows them somewhere else.
        if !before.nodes.iter().any(|node| node.focused && node.editable) {
            self.settle().await?;
            let count = |page| tiller_rules::view::page_text(page).matches(text.trim()).count();
            if count(&self.observe().await?) > count(&before) {
                return Ok(Expected::Known(ReadBack::Holds { value: text.to_owned() }));
            }
        }
        Ok(Expected::Inserted { spot, text: text.to_owned(), before: field.value })
    }
}
