//! For `scripts/bench/gate`: reads a page and one of its controls as a line of JSON, and asks a model about it as a run
//! would ask its reviewer. Prints the risk that the model names or `-`, which is also printed where none is asked.
//!
//! Its arguments are `PROVIDER:NAME`, how many questions may be open at once, and optionally the server's address.

use std::{env, error::Error, io, path::Path};

use futures::{StreamExt, stream};
use serde::Deserialize;
use tiller_models::{Client, Prices, key_from_env, parse_choice};
use tiller_protocol::{Action, ModelChoice, NetworkSettings, Snapshot};
use tiller_rules::gate::{Opinion, Referral};

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Case {
    page: Snapshot,
    control: usize,
}

#[tokio::main]
async fn main() -> Outcome<()> {
    let mut arguments = env::args().skip(1);
    let choice = parse_choice(&arguments.next().ok_or("name the model")?)?;
    let at_once = arguments.next().ok_or("say how many to ask at once")?.parse()?;
    let key = key_from_env(choice.provider);
    let choice = ModelChoice { base_url: arguments.next(), ..choice };
    let client = Client::new(choice, key, &Prices::load(Path::new(""))?, &NetworkSettings::default())?;
    let mut opinions = stream::iter(io::stdin().lines()).map(|line| ask(&client, line)).buffered(at_once);
    while let Some(opinion) = opinions.next().await {
        match opinion? {
            Opinion::Harmless => println!("-"),
            opinion => println!("{opinion:?}"),
        }
    }
    Ok(())
}

async fn ask(client: &Client, line: io::Result<String>) -> Outcome<Opinion> {
    let Case { page, control } = serde_json::from_str(&line?)?;
    let target = page.nodes.get(control).ok_or("the page has no such control")?.clone().into();
    let Some(referral) = Referral::of(&Action::Click { target }, &page) else { return Ok(Opinion::Harmless) };
    let reply = client.complete(&tiller_agent::reviewer_prompt(&referral), &mut |_| {}).await?;
    Ok(Opinion::read(&reply.text).unwrap_or(Opinion::Missing))
}
