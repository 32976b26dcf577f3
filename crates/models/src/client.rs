//! One model on one server.

use std::time::Duration;

use parking_lot::Mutex;
use secrecy::SecretString;
use serde_json::Value;
use tiller_protocol::{ModelChoice, NetworkSettings, Provider};
use url::Url;

use crate::{
    Completion, ModelError, Prices, Progress, Prompt, Usage,
    address::Address,
    complaint::Complaint,
    frames::{Frame, Frames},
    http::{Fault, Server},
    prices::Price,
    quirks::Quirks,
    reply::{End, Reply},
    schema,
    wire::{self, Call, Wire, ollama},
};

/// Providers count thinking against the output limit, and a model that runs out while thinking says nothing.
const ROOM_TO_THINK: u32 = 4096;
/// In bytes of text and thinking: several times what the largest token limit allows.
const LONGEST_REPLY: usize = 256 << 10;
/// For what a server can say without running a model.
const QUICK_ANSWER: Duration = Duration::from_secs(20);

pub struct Client {
    choice: ModelChoice,
    wire: &'static dyn Wire,
    pub(crate) server: Server,
    price: Option<Price>,
    quirks: Mutex<Quirks>,
}

impl Client {
    /// Makes no request. A missing key is reported by the first call, before it sends anything.
    pub fn new(
        choice: ModelChoice,
        key: Option<SecretString>,
        prices: &Prices,
        network: &NetworkSettings,
    ) -> Result<Self, ModelError> {
        let address = Address::of(&choice)?;
        Ok(Self {
            wire: wire::of(choice.provider),
            price: prices.of(&choice, &address),
            server: Server::new(choice.provider, address, key, network.ca_file.clone()),
            quirks: Mutex::default(),
            choice,
        })
    }

    pub fn choice(&self) -> &ModelChoice {
        &self.choice
    }

    /// Whether the model runs on this computer.
    pub fn is_local(&self) -> bool {
        self.server.address.is_loopback() && !crate::choice::is_cloud(&self.choice)
    }

    /// Retries what may pass. Dropping the future cancels the request.
    pub async fn complete(
        &self,
        prompt: &Prompt,
        progress: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> Result<Completion, ModelError> {
        if self.choice.name.trim().is_empty() {
            return Err(ModelError::BadChoice(self.choice.to_string()));
        }
        // Kept only if the call succeeds, since a change that did not help teaches nothing.
        let mut quirks = self.quirks.lock().clone();
        let (mut usage, mut cost_usd) = (Usage::default(), self.price.as_ref().map(|_| 0.0));
        let mut retries = 0;
        loop {
            let schema = prompt.schema.as_ref().filter(|schema| quirks.takes(schema));
            let adapted = schema.and_then(|schema| schema::adapt(schema, self.choice.provider));
            let schema = schema.filter(|_| adapted.is_some());
            let room = self.room_to_think(&quirks);
            let (url, body) = self.request(prompt, adapted, room, &mut quirks);

            let mut reply = Reply::new(progress);
            let outcome = self.stream(url, &body, &mut reply).await;
            if outcome.is_ok() || reply.has_begun() {
                let (used, cache_written) = reply.usage(prompt);
                usage.input += used.input;
                usage.cached_input += used.cached_input;
                usage.output += used.output;
                cost_usd = cost_usd.zip(self.price.as_ref()).map(|(sum, price)| sum + price.cost(used, cache_written));
            }
            let fault = match outcome {
                Ok(End::Declined(said)) => return Err(ModelError::Declined { said: self.server.quote(&said) }),
                Ok(end) => {
                    quirks.took_a_schema |= schema.is_some();
                    quirks.thinks |= reply.thinking_tokens > 0;
                    *self.quirks.lock() = quirks;
                    return Ok(Completion { text: reply.text, usage, cost_usd, truncated: end == End::Truncated });
                }
                Err(fault) => fault,
            };

            let (mut asked, mut is_final) = (None, false);
            if let Fault::Complaint(complaint) = &fault {
                if prompt.has_images() && complaint.is_about_images() && !complaint.is_about_length() {
                    self.quirks.lock().sees_images = Some(false);
                    return Err(ModelError::NoImages { said: self.server.quote(&complaint.message) });
                }
                if let Some(change) = quirks.adapt(complaint, &body, schema, room > 0) {
                    tracing::info!(model = %self.choice, said = self.server.quote(&complaint.message), change);
                    progress(Progress::Retrying { why: change.to_owned(), wait: Duration::ZERO });
                    continue;
                }
                (asked, is_final) = (complaint.wait, complaint.is_final);
            }
            let error = self.server.explain(fault);
            let Some(wait) = self.server.patience.wait(&error, asked, retries).filter(|_| !is_final) else {
                return Err(error);
            };
            tracing::warn!(model = %self.choice, %error, ?wait, "trying again");
            progress(Progress::Retrying { why: error.cause(), wait });
            tokio::time::sleep(wait).await;
            retries += 1;
        }
    }

    /// The most that one try at this prompt should cost. `None` where the price is unknown.
    pub fn most_cost(&self, prompt: &Prompt) -> Option<f64> {
        let output = u64::from(prompt.max_output_tokens) + u64::from(self.room_to_think(&self.quirks.lock()));
        let usage = Usage { input: prompt.most_tokens(), cached_input: 0, output };
        self.price.as_ref().map(|price| price.cost(usage, 0).max(price.cost(usage, usage.input)))
    }

    /// Ollama is asked. Any other model is taken to see until it refuses an image.
    pub async fn sees_images(&self) -> bool {
        let known = self.quirks.lock().sees_images;
        if known.is_some() || self.choice.provider != Provider::Ollama {
            return known.unwrap_or(true);
        }
        let (url, body) = ollama::show(&self.server.address, &self.choice.name);
        match self.ask(url, Some(&body)).await {
            Ok(shown) => *self.quirks.lock().sees_images.insert(ollama::has_vision(&shown)),
            Err(error) => {
                tracing::warn!(%error, "could not ask whether the model takes images");
                false
            }
        }
    }

    /// The longest edge, in pixels, of a screenshot that the provider does not scale down.
    pub fn image_limit(&self) -> u32 {
        self.wire.image_limit()
    }

    /// The server's models that can chat, by name. The client's own model may be unnamed.
    pub async fn list_models(&self) -> Result<Vec<String>, ModelError> {
        let listing = self.ask(self.wire.models_url(&self.server.address), None).await?;
        let mut names = self.wire.model_names(listing).map_err(|error| self.server.unreadable(&error.to_string()))?;
        names.sort();
        names.dedup();
        Ok(names)
    }

    async fn ask(&self, url: Url, body: Option<&Value>) -> Result<Value, ModelError> {
        let answer = tokio::time::timeout(QUICK_ANSWER, self.server.json(url, body)).await;
        answer.map_err(|_| self.server.broke_off("it took too long"))?
    }

    /// A local model gets room only once it is seen to think, as a weak one would spend minutes filling it.
    fn room_to_think(&self, quirks: &Quirks) -> u32 {
        let wanted = quirks.thinks || !self.server.address.is_private();
        if wanted && !quirks.no_room_to_think { ROOM_TO_THINK } else { 0 }
    }

    fn request(&self, prompt: &Prompt, schema: Option<Value>, room: u32, quirks: &mut Quirks) -> (Url, Value) {
        let max_tokens = prompt.max_output_tokens.saturating_add(room);
        quirks.context_tokens = quirks.context_tokens.max(prompt.most_tokens() + u64::from(max_tokens));
        let bills_cache_writes = self.price.as_ref().is_some_and(|price| price.cache_write.is_some());
        let (address, model) = (&self.server.address, self.choice.name.trim());
        self.wire.request(Call { address, model, prompt, schema, max_tokens, bills_cache_writes, quirks })
    }

    async fn stream(&self, url: Url, body: &Value, reply: &mut Reply<'_>) -> Result<End, Fault> {
        let mut response = self.server.send(url, Some(body)).await?;
        let mut frames = Frames::default();
        let (mut understood, mut foreign, mut over) = (false, false, false);
        while !over {
            let next = match reply.end {
                None => response.chunk().await,
                Some(_) => {
                    tokio::time::timeout(self.server.patience.after_end, response.chunk()).await.unwrap_or(Ok(None))
                }
            };
            let batch = match next {
                Ok(Some(chunk)) => frames.push(chunk.as_ref()),
                // Once the reply has ended, only its token counts can be lost.
                Err(error) if reply.end.is_none() => return Err(error.into()),
                Ok(None) | Err(_) => {
                    over = true;
                    frames.finish()
                }
            };
            for frame in batch {
                match frame {
                    Frame::Done => {
                        over = true;
                        // After a piece that could not be read, the text is not whole.
                        if frames.leftover().is_empty() {
                            reply.end.get_or_insert(End::Complete);
                        }
                    }
                    Frame::Json(json) => {
                        if let Some(complaint) = Complaint::in_stream(&json) {
                            return Err(Fault::Complaint(complaint));
                        }
                        let known =
                            self.wire.read(json, reply).map_err(|error| self.server.unreadable(&error.to_string()))?;
                        (understood, foreign) = (understood || known, foreign || !known);
                        if reply.written > LONGEST_REPLY {
                            return Err(ModelError::Endless(LONGEST_REPLY >> 10).into());
                        }
                    }
                }
            }
        }
        reply.release();
        let not_json = frames.leftover().chars().next().is_some_and(|first| first != '{');
        match reply.end.clone() {
            Some(end) => Ok(end),
            _ if !understood && (foreign || not_json) => {
                Err(self.server.unreadable(&format!("its reply is not in the {} format", self.choice.provider)).into())
            }
            _ => Err(self.server.broke_off("the stream ended early").into()),
        }
    }
}
