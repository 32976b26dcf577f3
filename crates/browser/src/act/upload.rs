//! Gives a file to a file input, to the chooser that a button opens, or to a drop zone.

use std::{path::Path, time::Duration};

use chromiumoxide::cdp::browser_protocol::dom::{BackendNodeId, SetFileInputFilesParams};
use serde_json::json;
use tiller_protocol::{Element, ReadBack};
use tokio::time::Instant;

use super::{field::Kind, pointer::Aiming, read_back::Expected};
use crate::{ActError, Tab};

const FOR_A_CHOOSER: Duration = Duration::from_secs(3);

impl Tab {
    pub(super) async fn upload(&self, target: &Element, file: Option<&Path>) -> Result<Expected, ActError> {
        let file = file.and_then(|file| std::path::absolute(file).ok()).ok_or(ActError::NoChooser)?;
        let value = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let path = file.to_string_lossy().into_owned();
        let spot = self.locate(target)?;
        let field = self.field(&spot).await?;

        if field.kind == Kind::File {
            let earlier = self.state().uploaded.take().filter(|(input, _)| *input == target.node.id);
            let mut files = earlier
                .filter(|_| field.multiple && !field.value.is_empty())
                .map(|(_, files)| files)
                .unwrap_or_default();
            files.push(path);
            self.state().uploaded = Some((target.node.id, files.clone()));
            self.aim(&spot, Aiming::PRESS).await?;
            let (session, object) = self.object(&spot).await?;
            self.input_sent(
                session
                    .call(SetFileInputFilesParams { object_id: Some(object), ..SetFileInputFilesParams::new(files) }),
            )
            .await?;
            // A page often empties the input once it has taken the file.
            let kept = self.field_if_there(&spot).await?.is_some_and(|field| field.value.contains(&value));
            return Ok(Expected::Known(if kept { ReadBack::Holds { value } } else { ReadBack::Gone }));
        }

        self.click(&spot).await?;
        if let Some((session, Some(input))) =
            self.until(Instant::now() + FOR_A_CHOOSER, |state| state.chooser.take()).await
        {
            let files = SetFileInputFilesParams {
                backend_node_id: Some(BackendNodeId::new(input)),
                ..SetFileInputFilesParams::new(vec![path])
            };
            self.input_sent(session.call(files)).await?;
            return Ok(Expected::Known(ReadBack::Holds { value }));
        }
        let at = self.aim(&spot, Aiming::PRESS).await.map_err(|_| ActError::NoChooser)?.point;
        // A file dropped where nothing takes it would be opened as a page.
        if !self.ask::<bool>(&spot, "takesDrops").await? {
            return Err(ActError::NoChooser);
        }
        self.drop_data(at, &json!({ "items": [], "files": [path], "dragOperationsMask": 1 })).await?;
        Ok(Expected::Known(ReadBack::Gone))
    }
}
