//! Why a command could not be carried out.

use std::io;

use tiller_browser::{ActError, BrowserError};
use tiller_models::ModelError;
use tiller_protocol::{RunId, in_seconds};
use tiller_rules::{data::CsvError, gate::Refusal};
use tiller_store::StoreError;
use tokio::task::JoinError;

use super::browsing::BrowsingError;
use super::config::ConfigError;
use crate::{
    batch::BatchError, dataset::DatasetError, fleet::FleetError, learn::LearnError, library::LibraryError,
    privacy::PrivacyError, schedule::ScheduleError, session::SessionError,
};

/// Each is one sentence, fit to show as it is.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Browser(#[from] BrowserError),
    #[error(transparent)]
    Act(#[from] ActError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Csv(#[from] CsvError),
    #[error(transparent)]
    Library(#[from] LibraryError),
    #[error(transparent)]
    Learn(#[from] LearnError),
    #[error(transparent)]
    Batch(#[from] BatchError),
    #[error(transparent)]
    Privacy(#[from] PrivacyError),
    #[error(transparent)]
    Browsing(#[from] BrowsingError),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Dataset(#[from] DatasetError),
    #[error(transparent)]
    Fleet(#[from] FleetError),
    #[error(transparent)]
    Schedule(#[from] ScheduleError),
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error("{0} Open it with `tiller run`, which can ask for approval.")]
    RiskyAddress(String),
    #[error("The model did not answer within {}; try again, or choose a quicker one.", in_seconds(*.0))]
    ModelSilent(u64),
    #[error("\"{0}\" is not a web address; write one like example.com/page.")]
    NotAnAddress(String),
    #[error("Run {0} is not running here.")]
    NotRunning(RunId),
    #[error("The run is no longer waiting for that answer.")]
    NotAsked,
    #[error("That answer does not fit the question.")]
    UnfitAnswer,
    #[error("A run is already using the tab, so stop it or wait for it to end.")]
    TabBusy,
    #[error("That tab has been closed.")]
    NoTab,
    #[error("Run {0} extracted no data; give it a schema, or ask it for a list.")]
    NoData(RunId),
    #[error("Run {0} took no step on a page, so there is nothing to show; choose another.")]
    NoSteps(RunId),
    #[error("The page could not be made, which is a bug in Tiller: {0}.")]
    Template(minijinja::Error),
    #[error("The setting {name} must be {wanted}.")]
    BadSetting { name: &'static str, wanted: &'static str },
    #[error("The data could not be saved in the downloads folder: {0}.")]
    Save(io::Error),
    #[error("The practice site could not be served: {0}.")]
    Practice(io::Error),
    #[error("Tiller could not find its own program, which it needs to start the browser: {0}.")]
    OwnProgram(io::Error),
    #[error("Tiller met a bug of its own ({0}); the log in its data folder has more.")]
    Bug(#[from] JoinError),
}

impl EngineError {
    /// A stable name for the cause.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Store(error) => error.code(),
            Self::Browser(error) => error.code(),
            Self::Act(error) => error.code(),
            Self::Model(error) => error.code(),
            Self::Refused(refusal) => refusal.code(),
            Self::Library(error) => error.code(),
            Self::Learn(error) => error.code(),
            Self::Batch(error) => error.code(),
            Self::Privacy(error) => error.code(),
            Self::Browsing(error) => error.code(),
            Self::Dataset(error) => error.code(),
            Self::Fleet(error) => error.code(),
            Self::Schedule(error) => error.code(),
            Self::Session(error) => error.code(),
            Self::Csv(_) | Self::Save(_) => "not_saved",
            Self::RiskyAddress(_) => "approval_denied",
            Self::ModelSilent(_) => "model_timeout",
            Self::NotAnAddress(_) => "url_refused",
            Self::NotRunning(_) => "not_running",
            Self::NotAsked => "not_asked",
            Self::UnfitAnswer => "unfit_answer",
            Self::TabBusy => "tab_busy",
            Self::NoTab => "tab_closed",
            Self::NoData(_) => "no_data",
            Self::NoSteps(_) => "no_steps",
            Self::Template(_) => "internal",
            Self::BadSetting { .. } | Self::Config(_) => "bad_setting",
            Self::Practice(_) => "practice_site",
            Self::OwnProgram(_) | Self::Bug(_) => "internal",
        }
    }
}
