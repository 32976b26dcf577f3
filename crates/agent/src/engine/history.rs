//! Past runs: their events, pictures and data.

use base64::{Engine as _, prelude::BASE64_STANDARD};
use tiller_protocol::{DataFormat, Event, EventBody, Reply, RunId};
use tiller_rules::data;

use super::{Engine, EngineError};

impl Engine {
    /// `run` may be only the start of an id.
    pub(super) fn events_of(&self, run: &RunId) -> Result<Vec<Event>, EngineError> {
        Ok(self.store.events(&self.store.find_run(&run.0)?)?)
    }

    pub(super) fn screenshot(&self, run: &RunId, name: &str) -> Result<Reply, EngineError> {
        Ok(Reply::Image { jpeg_base64: BASE64_STANDARD.encode(self.store.screenshot(run, name)?) })
    }

    pub(super) fn export_data(&self, run: &RunId, format: DataFormat) -> Result<String, EngineError> {
        let data = self.events_of(run)?.into_iter().rev().find_map(|event| match event.body {
            EventBody::Extracted { data, .. } => Some(data),
            _ => None,
        });
        let data = data.ok_or_else(|| EngineError::NoData(run.clone()))?;
        Ok(match format {
            DataFormat::Csv => data::csv(&data)?,
            DataFormat::Json => format!("{data:#}\n"),
        })
    }

    pub(super) fn save_data(&self, run: &RunId, format: DataFormat) -> Result<Reply, EngineError> {
        let run = self.store.find_run(&run.0)?;
        let content = self.export_data(&run, format)?;
        tiller_store::create_private_folder(&self.store.downloads_folder())?;
        let path = self.store.data_file(&run, format);
        std::fs::write(&path, content).map_err(EngineError::Save)?;
        Ok(Reply::Saved { path })
    }
}
