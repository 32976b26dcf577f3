//! The rotating JSON log in the data folder.

use std::{error::Error, io::Write, path::Path};

use tracing_appender::{
    non_blocking::WorkerGuard,
    rolling::{RollingFileAppender, Rotation},
};
use tracing_subscriber::{EnvFilter, filter::filter_fn, layer::SubscriberExt, util::SubscriberInitExt};

const DAYS_KEPT: usize = 7;

/// Dropping it writes out what is still buffered.
#[must_use]
pub struct Logging {
    _writer: Option<WorkerGuard>,
}

/// Logs to `logs/tiller.DATE.log`, at the level of `$TILLER_LOG`. Tiller works without a log, so this only warns.
pub fn start_logging(home: &Path) -> Logging {
    let writer = start(home).inspect_err(|error| {
        // With standard error closed too, there is nowhere left to say it.
        writeln!(std::io::stderr(), "warning: Tiller keeps no log this time: {error}").ok();
    });
    Logging { _writer: writer.ok() }
}

fn start(home: &Path) -> Result<WorkerGuard, Box<dyn Error + Send + Sync>> {
    let folder = home.join("logs");
    tiller_store::create_private_folder(home)?;
    tiller_store::create_private_folder(&folder)?;
    let files = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(DAYS_KEPT);
    let (writer, guard) =
        tracing_appender::non_blocking(files.filename_prefix("tiller").filename_suffix("log").build(folder)?);
    let level = EnvFilter::try_from_env("TILLER_LOG").unwrap_or_else(|_| EnvFilter::new("info"));
    // Libraries log what crosses the wire at their finer levels, and secrets do cross it.
    let is_safe = filter_fn(|it| it.target().starts_with("tiller") || *it.level() <= tracing::Level::WARN);
    tracing_subscriber::fmt().json().with_env_filter(level).with_writer(writer).finish().with(is_safe).try_init()?;
    Ok(guard)
}
