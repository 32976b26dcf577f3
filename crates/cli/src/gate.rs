//! `tiller gate`

use clap::{Subcommand, ValueEnum};
use serde_json::json;
use tiller_agent::Engine;
use tiller_protocol::{Command, Level};

use crate::{
    CliError,
    output::{inline, print, print_json, print_list},
    sites::settings,
};

#[derive(Subcommand)]
pub enum Gate {
    /// Print or set the level of every site that has none of its own
    Level { level: Option<LevelName> },
    /// List what is always allowed
    List,
    /// Ask again about something that is always allowed
    Revoke {
        /// Its number in `tiller gate list`
        number: usize,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LevelName {
    /// Also ask before every form and every account or settings page
    Careful,
    /// Ask before spending, deleting, sending, uploading, signing out and changing security
    Normal,
    /// Never ask
    Off,
}

impl From<LevelName> for Level {
    fn from(name: LevelName) -> Self {
        match name {
            LevelName::Careful => Self::Careful,
            LevelName::Normal => Self::Normal,
            LevelName::Off => Self::Off,
        }
    }
}

pub fn level_name(level: Level) -> &'static str {
    match level {
        Level::Careful => "careful",
        Level::Normal => "normal",
        Level::Off => "off",
    }
}

pub async fn gate(engine: &Engine, verb: Gate, json: bool) -> Result<(), CliError> {
    let settings = settings(engine).await?;
    let allowances = &settings.gate.allowances;
    match verb {
        Gate::Level { level } => {
            let level = level.map(Level::from);
            if let Some(level) = level {
                engine.change_settings(|settings| {
                    settings.gate.level = level;
                    Ok::<_, CliError>(())
                })?;
            }
            let level = level.unwrap_or(settings.gate.level);
            if json { print_json(&json!({ "level": level })) } else { print(level_name(level)) }
        }
        Gate::List => print_list(allowances, json, "Nothing is always allowed.", |allowance| {
            let number = allowances.iter().take_while(|other| *other != allowance).count() + 1;
            format!("{number:>3}  {}  {}", inline(&allowance.site), inline(&allowance.action))
        }),
        Gate::Revoke { number } => {
            let allowance = number.checked_sub(1).and_then(|index| allowances.get(index)).cloned();
            let allowance = allowance.ok_or(CliError::NoSuchAllowance(number))?;
            engine.send(Command::RevokeAllowance { allowance }).await?;
            Ok(())
        }
    }
}
