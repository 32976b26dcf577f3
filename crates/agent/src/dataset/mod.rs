//! A stored run as a dataset: a folder with `meta.json`, and a picture and a record of each step.

mod bucket;
mod credentials;
mod error;
mod folder;
mod picture;
mod records;
mod story;

use std::path::{Path, PathBuf};

pub use error::DatasetError;
use tiller_protocol::{Dataset, DatasetCommand, DatasetReply, Reply, RunId, Snapshot};
use tiller_rules::privacy::Mask;

use self::{bucket::Bucket, folder::Writer, story::Story};
use crate::{Engine, EngineError};

impl Engine {
    /// Refuses what is neither a folder's name nor a bucket's address. It touches neither.
    pub fn check_dataset_place(to: &str) -> Result<(), EngineError> {
        Ok(Bucket::parse(to).map(drop)?)
    }

    pub(crate) async fn dataset(&self, command: DatasetCommand) -> Result<Reply, EngineError> {
        match command {
            DatasetCommand::ExportDataset { run, to } => {
                let dataset = self.export_dataset(self.store.find_run(&run.0)?, to.as_deref()).await?;
                Ok(Reply::Dataset(DatasetReply::Dataset { dataset }))
            }
            DatasetCommand::RevealDataset { run } => {
                self.blocking(move |engine| engine.reveal_dataset(&run)).await.map(|()| Reply::Done)
            }
        }
    }

    async fn export_dataset(&self, run: RunId, to: Option<&str>) -> Result<Dataset, EngineError> {
        let bucket = to.map(Bucket::parse).transpose()?.flatten();
        let parent = match to.filter(|_| bucket.is_none()) {
            Some(folder) => std::path::absolute(folder).map_err(DatasetError::writing(Path::new(folder)))?,
            None => {
                tiller_store::create_private_folder(&self.store.datasets_folder())?;
                self.store.datasets_folder()
            }
        };
        let (settings, mask) = (self.settings()?, self.todays_mask(&run).await?);
        let sites = settings.sites;
        let write = move |engine: &Self| Writer::new(&engine.store, &parent, &mask, &sites).write(&run);
        let (mut dataset, files) = self.blocking(write).await?;
        if let Some(bucket) = bucket {
            let uploaded = bucket.upload(&files, settings.network.ca_file.as_deref()).await;
            let (address, kept) = (bucket.address_of(&dataset.path), dataset.path.clone());
            uploaded.map_err(|cause| DatasetError::Upload { address: address.clone(), cause, kept })?;
            dataset.location = address;
        }
        Ok(dataset)
    }

    /// What is stored was masked as the run went. This is for the secrets and patterns that have been saved since.
    async fn todays_mask(&self, run: &RunId) -> Result<Mask, EngineError> {
        let run = run.clone();
        let visited = self.blocking(move |engine| {
            let mut urls = engine.store.visits(&run)?;
            for row in Story::of(&engine.store.events(&run)?).rows.values() {
                urls.extend(engine.store.visits(row)?);
            }
            urls.sort();
            urls.dedup();
            Ok(urls)
        });
        // The blank page brings the secrets that are masked everywhere.
        let urls = visited.await?.into_iter().chain([String::new()]);
        let mask = self.mask_for(urls.map(|url| Snapshot { url, ..Snapshot::default() }).collect()).await?;
        Ok(mask.ok_or(DatasetError::SecretsUnread)?)
    }

    fn reveal_dataset(&self, run: &RunId) -> Result<(), EngineError> {
        let run = self.store.find_run(&run.0)?;
        let path: PathBuf = self.store.dataset_of(&run)?.ok_or(DatasetError::NotExported(run))?;
        Ok(opener::reveal(&path).map_err(|why| DatasetError::NoFileManager { path, why })?)
    }
}
