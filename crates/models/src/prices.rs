//! What models cost: the built-in table, under the user's own.

use std::{collections::HashMap, io::ErrorKind, path::Path};

use serde::Deserialize;
use tiller_protocol::{ModelChoice, Provider};

use crate::{ModelError, Usage, address::Address, parse_choice};

const BUILT_IN: &str = include_str!("../../../assets/prices.json");

/// US dollars for a million tokens.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Price {
    input: f64,
    output: f64,
    cached_input: Option<f64>,
    pub cache_write: Option<f64>,
    long: Option<Box<LongPrompt>>,
}

/// The price of a whole call whose prompt has more than `above` tokens.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct LongPrompt {
    above: u64,
    price: Price,
}

impl Price {
    /// `cache_written` is the part of the input that was written to the provider's cache.
    pub fn cost(&self, usage: Usage, cache_written: u64) -> f64 {
        if let Some(long) = self.long.as_ref().filter(|long| usage.input > long.above) {
            return long.price.cost(usage, cache_written);
        }
        let fresh = usage.input.saturating_sub(usage.cached_input).saturating_sub(cache_written);
        let dollars = fresh as f64 * self.input
            + usage.cached_input as f64 * self.cached_input.unwrap_or(self.input)
            + cache_written as f64 * self.cache_write.unwrap_or(self.input)
            + usage.output as f64 * self.output;
        dollars / 1e6
    }

    fn is_negative(&self) -> bool {
        let rates = [Some(self.input), Some(self.output), self.cached_input, self.cache_write];
        rates.into_iter().flatten().any(|rate| rate < 0.0)
            || self.long.as_ref().is_some_and(|long| long.price.is_negative())
    }
}

/// By provider and model name.
type Table = HashMap<(Provider, String), Price>;

#[derive(Debug, Clone)]
pub struct Prices {
    built_in: Table,
    users: Table,
}

impl Prices {
    /// The file need not exist.
    pub fn load(override_file: &Path) -> Result<Self, ModelError> {
        let bad = |why| ModelError::BadPrices { path: override_file.to_owned(), why };
        let users = match std::fs::read_to_string(override_file) {
            Ok(json) => read_table(&json).map_err(bad)?,
            Err(error) if error.kind() == ErrorKind::NotFound => Table::new(),
            Err(error) => return Err(bad(error.to_string())),
        };
        let built_in = read_table(BUILT_IN).map_err(|why| ModelError::BadPrices { path: "assets".into(), why })?;
        Ok(Self { built_in, users })
    }

    /// Another server may charge anything for a model of the same name, so only the user's table applies there.
    pub(crate) fn of(&self, choice: &ModelChoice, address: &Address) -> Option<Price> {
        let look_up = |table: &Table| {
            let name = choice.name.strip_prefix("models/").unwrap_or(&choice.name);
            [&choice.name, name].iter().find_map(|name| table.get(&(choice.provider, (*name).to_owned()))).cloned()
        };
        let local = choice.provider == Provider::Ollama && address.is_loopback() && !crate::choice::is_cloud(choice);
        look_up(&self.users)
            .or_else(|| local.then(Price::default))
            .or_else(|| look_up(&self.built_in).filter(|_| address.is_usual()))
    }
}

fn read_table(json: &str) -> Result<Table, String> {
    let entries: HashMap<String, Price> =
        serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
    let entry = |(model, price): (String, Price)| match parse_choice(&model) {
        Err(_) => Err(format!("{model:?} is not of the form PROVIDER:NAME")),
        Ok(_) if price.is_negative() => Err(format!("{model:?} has a negative price")),
        Ok(choice) => Ok(((choice.provider, choice.name), price)),
    };
    entries.into_iter().map(entry).collect()
}
