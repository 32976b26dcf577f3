//! `tiller config`

use clap::Subcommand;
use serde_json::Value;
use tiller_agent::Engine;
use tiller_protocol::{Command, ConfigCommand, ConfigReply, Reply, SettingEntry};

use crate::{
    CliError,
    output::{inert, print, print_json, print_list},
};

#[derive(Subcommand)]
pub enum Config {
    /// List every setting with its value
    List,
    /// Print a setting, or all those of a group
    Get {
        /// Such as ladder.threshold, or ladder
        key: String,
    },
    /// Change a setting
    Set {
        /// Such as budgets.max_steps
        key: String,
        /// Text, a number, true or false, a list with commas, a model's PROVIDER:NAME, or JSON
        #[arg(allow_negative_numbers = true)]
        value: String,
    },
    /// Put a setting, or a group, back to its default
    Unset {
        /// Such as network.proxy, or network
        key: String,
    },
}

pub async fn config(engine: &Engine, verb: Config, json: bool) -> Result<(), CliError> {
    let is_get = matches!(verb, Config::Get { .. });
    let command = match verb {
        Config::List => ConfigCommand::GetSetting { key: None },
        Config::Get { key } => ConfigCommand::GetSetting { key: Some(key) },
        Config::Set { key, value } => ConfigCommand::SetSetting { key, value },
        Config::Unset { key } => ConfigCommand::UnsetSetting { key },
    };
    let Reply::Config(ConfigReply::Entries { value, entries }) = engine.send(Command::Config(command)).await? else {
        return Err(CliError::WrongReply);
    };
    match entries.as_slice() {
        _ if is_get && json => print_json(&value),
        [only] if is_get && only.value == value => print(&shown(&value)),
        _ => print_list(&entries, json, "", |SettingEntry { key, value }| format!("{} = {}", inert(key), shown(value))),
    }
}

/// As `set` takes it.
fn shown(value: &Value) -> String {
    inert(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}
