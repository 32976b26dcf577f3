//! What a dataset needs besides a run's events and pictures, and the datasets in the data folder.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use tiller_protocol::{Moment, Ref, Role, RunId, Size};

use crate::{Result, Store, StoreError, disk, history::wipe_log};

/// The elements in view at one moment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub viewport: Size,
    pub elements: Vec<Placed>,
    /// How many more were in view.
    pub omitted: usize,
}

/// Its keys are short, since a run stores thousands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    #[serde(rename = "i")]
    pub id: Ref,
    #[serde(rename = "r")]
    pub role: Role,
    #[serde(rename = "n")]
    pub name: String,
    #[serde(rename = "v", default, skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(rename = "c", default, skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    #[serde(rename = "d", default, skip_serializing_if = "std::ops::Not::not")]
    pub disabled: bool,
    /// Left, top, width and height, in CSS pixels.
    #[serde(rename = "b")]
    pub rect: [i32; 4],
}

/// A run's layouts, by step.
#[derive(Default)]
pub struct Layouts(HashMap<(u32, bool), Arc<Layout>>);

impl Layouts {
    pub fn at(&self, step: u32, moment: Moment) -> Option<&Layout> {
        self.0.get(&(step, moment == Moment::After)).map(Arc::as_ref)
    }

    pub fn all(&self) -> impl Iterator<Item = &Layout> {
        self.0.values().map(Arc::as_ref)
    }
}

impl Store {
    /// In the run's order. `None` stands for the layout before it.
    pub fn add_layouts(&self, run: &RunId, layouts: &[(u32, Moment, Option<Layout>)]) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        for (step, moment, layout) in layouts {
            let json = layout.as_ref().map(serde_json::to_string).transpose()?;
            let row = params![run.0, step, *moment == Moment::After, json];
            change.prepare_cached("INSERT INTO layouts VALUES (?, ?, ?, ?)")?.execute(row)?;
        }
        Ok(change.commit()?)
    }

    /// One that cannot be read is left out.
    pub fn layouts(&self, run: &RunId) -> Result<Layouts> {
        let (mut layouts, mut latest) = (Layouts::default(), None);
        for (step, after, json) in rows(&self.database.lock(), run)? {
            latest = json.map_or(latest, |json| read(&json).map(Arc::new));
            layouts.0.extend(latest.clone().map(|layout| ((step, after), layout)));
        }
        Ok(layouts)
    }

    /// Lets `mask` take a secret out of each of the run's layouts, and wipes the old text from the files.
    pub fn redact_layouts(&self, run: &RunId, mask: impl Fn(&mut Layout)) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let mut changed = 0;
        for (step, after, json) in rows(&change, run)? {
            let Some(old) = json.as_deref().and_then(read) else { continue };
            let mut new = old.clone();
            mask(&mut new);
            if new != old {
                let row = params![serde_json::to_string(&new)?, run.0, step, after];
                changed +=
                    change.execute("UPDATE layouts SET json = ? WHERE run = ? AND step = ? AND after = ?", row)?;
            }
        }
        change.commit()?;
        if changed > 0 { wipe_log(&database) } else { Ok(()) }
    }

    /// Each dataset in it is a folder whose name ends in a dash and its run's id.
    pub fn datasets_folder(&self) -> PathBuf {
        self.home.join("datasets")
    }

    pub fn dataset_of(&self, run: &RunId) -> Result<Option<PathBuf>> {
        Ok(datasets_in(&self.datasets_folder(), &[run])?.pop())
    }

    pub(crate) fn delete_datasets(&self, runs: &[&RunId]) -> Result<()> {
        for folder in datasets_in(&self.datasets_folder(), runs)? {
            disk::unless_missing(fs::remove_dir_all(&folder)).map_err(StoreError::file("delete", &folder))?;
        }
        Ok(())
    }
}

fn datasets_in(folder: &Path, runs: &[&RunId]) -> Result<Vec<PathBuf>> {
    let listed = disk::unless_missing(fs::read_dir(folder)).map_err(StoreError::file("read", folder))?;
    let is_theirs = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        runs.iter().any(|run| name.strip_suffix(&run.0).is_some_and(|slug| slug.ends_with('-')))
            && entry.file_type().is_ok_and(|it| it.is_dir())
    };
    Ok(listed.into_iter().flatten().flatten().filter(is_theirs).map(|entry| entry.path()).collect())
}

fn rows(database: &Connection, run: &RunId) -> Result<Vec<(u32, bool, Option<String>)>> {
    let mut query =
        database.prepare_cached("SELECT step, after, json FROM layouts WHERE run = ? ORDER BY step, after")?;
    let rows = query.query_map([&run.0], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

fn read(json: &str) -> Option<Layout> {
    serde_json::from_str(json).inspect_err(|error| tracing::warn!(%error, "a stored layout cannot be read")).ok()
}
