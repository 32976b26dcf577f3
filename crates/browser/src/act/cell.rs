//! Edits one cell of a grid or table: opens its editor, puts the value in, and commits.

use tiller_protocol::{Element, GroupKind, ReadBack, Ref, Role};

use super::{
    field::Kind,
    pointer::{Aiming, Press},
    read_back::Expected,
    typing::Typing,
    unless_gone,
};
use crate::{ActError, Tab, tab::Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Type(Typing),
    Select,
}

impl Tab {
    pub(super) fn is_cell(&self, target: &Element) -> bool {
        let snapshot = &self.state().last_snapshot;
        let is_one = snapshot.groups.iter().any(|group| group.id == target.node.id && group.kind == GroupKind::Cell);
        let in_one = snapshot.ancestors(target.node.group).any(|(_, group)| group.kind == GroupKind::Cell);
        target.node.role == Role::Gridcell || is_one || in_one && target.node.role == Role::Text
    }

    /// What is read back is the cell, unless its editor stays open.
    pub(super) async fn edit_cell(&self, spot: Spot, text: &str, edit: Edit) -> Result<Expected, ActError> {
        let cell = spot.beside(self.ask::<Option<Ref>>(&spot, "cellAround").await?.ok_or(ActError::Detached)?);
        let before = self.field(&cell).await?.value;
        let editor = self.open_cell(&cell).await?;
        let field = self.field(&editor).await?;
        let page = self.observe().await?;
        let node = self.ref_of(&editor).and_then(|id| page.node(id));
        let list = node.filter(|node| node.role == Role::Combobox && (edit == Edit::Select || !node.editable));
        let entered = match (list, edit) {
            (Some(node), _) => Box::pin(self.select(&node.clone().into(), text)).await?,
            _ if field.kind == Kind::Picker => self.set_picker(editor, &field, text).await?,
            (None, Edit::Type(typing)) => self.write_in_focus(editor, text, typing).await?,
            (None, Edit::Select) => self.write_in_focus(editor, text, Typing::Replace).await?,
        };
        self.settle().await?;
        let shown = match self.read_back(entered.clone()).await? {
            ReadBack::Differs { .. } => return Ok(entered),
            ReadBack::Holds { value } if list.is_some() => value,
            _ => text.to_owned(),
        };
        // Inside a form Enter would send it, which is for the gate to allow. On a drop-down it would open the list.
        let keys: &[&str] = if field.in_form || list.is_some() { &["Tab"] } else { &["Enter", "Tab"] };
        let mut open = self.editor_in(&cell).await?.is_some() || list.is_none() && self.caret().await?.is_some();
        for key in keys {
            if open {
                self.press(key).await?;
                self.settle().await?;
                open = self.editor_in(&cell).await?.is_some();
            }
        }
        Ok(match edit {
            _ if open => entered,
            Edit::Type(Typing::Append) => Expected::Added { spot: cell, text: shown, before },
            _ => Expected::text(cell, &shown),
        })
    }

    async fn open_cell(&self, cell: &Spot) -> Result<Spot, ActError> {
        let earlier = self.caret().await?;
        for clicks in [2, 1] {
            self.press_on(cell, Aiming::PRESS, Press { clicks, ..Press::CLICK }).await?;
            self.settle().await?;
            self.observe().await?;
            if let Some(editor) = self.editor_in(cell).await?.or(self.caret_moved_from(earlier.as_ref()).await?) {
                return Ok(editor);
            }
        }
        Err(ActError::NotEditable)
    }

    async fn editor_in(&self, cell: &Spot) -> Result<Option<Spot>, ActError> {
        let local: Option<Ref> = unless_gone(self.ask(cell, "editorInCell").await)?.flatten();
        Ok(local.map(|local| cell.beside(local)))
    }
}
