//! Past runs: their events, pictures and data.

use std::path::PathBuf;

use base64::{Engine as _, prelude::BASE64_STANDARD};
use tiller_protocol::{DataFormat, Event, EventBody, HistoryCommand, HistoryReply, Reply, RunFilter, RunId};
use tiller_rules::{data, site::Site};

use super::{Engine, EngineError};
use crate::privacy::PrivacyError;

impl Engine {
    pub(super) fn list_runs(&self, mut filter: RunFilter, offset: u32, limit: u32) -> Result<Reply, EngineError> {
        if let Some(site) = &mut filter.site {
            *site = Site::parse(site).ok_or_else(|| PrivacyError::BadSite(site.clone()))?.to_string();
        }
        let (runs, total) = self.store.filtered_runs(&filter, offset, limit)?;
        Ok(Reply::Runs { runs, total })
    }

    pub(super) fn history(&self, command: HistoryCommand) -> Result<Reply, EngineError> {
        match command {
            HistoryCommand::ListRunSites => {
                Ok(Reply::History(HistoryReply::RunSites { sites: self.store.run_sites()? }))
            }
            HistoryCommand::ExportHowTo { run } => {
                Ok(Reply::Text { text: self.how_to(&self.store.find_run(&run.0)?)? })
            }
            HistoryCommand::DownloadHowTo { run } => {
                let run = self.store.find_run(&run.0)?;
                self.save_download(
                    self.store.downloads_folder().join(format!("tiller-{run}.html")),
                    &self.how_to(&run)?,
                )
            }
        }
    }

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
        self.save_download(self.store.data_file(&run, format), &self.export_data(&run, format)?)
    }

    fn save_download(&self, path: PathBuf, content: &str) -> Result<Reply, EngineError> {
        tiller_store::create_private_folder(&self.store.downloads_folder())?;
        std::fs::write(&path, content).map_err(EngineError::Save)?;
        Ok(Reply::Saved { path })
    }
}
