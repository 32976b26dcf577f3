//! Predicting the next action: for the sidebar, for a goal of a known shape, and for `tiller predict`.

mod counting;
mod following;

use std::time::Instant;

pub use counting::Foresight;
pub use following::Predicted;
use parking_lot::Mutex;
use tiller_protocol::{Action, Element, Mark, PredictionCommand, PredictionReply, Reply, Snapshot, Suggestion};
use tiller_rules::predict::{self, Context, History, Order, Prediction, Tally};
use tiller_store::{Store, StoreError, predictions::Figure};

use crate::{Engine, EngineError};

/// How many predictions are considered.
const TOP: usize = 5;

/// A live tab's memory of what was last done in it.
#[derive(Default)]
pub struct Habits(Mutex<LiveHabits>);

#[derive(Default)]
struct LiveHabits {
    history: History,
    /// Where the last action left the tab.
    url: String,
    /// The steps that were last suggested.
    offered: Vec<String>,
}

impl Habits {
    /// If the user has moved on by hand since, what Tiller last did says nothing about this page.
    fn history_at(&self, url: &str) -> History {
        let live = self.0.lock();
        if live.url == url { live.history.clone() } else { History::default() }
    }
}

/// The likeliest next actions, and how long it took to know them.
struct Decision {
    ranked: Vec<Prediction>,
    figures: [(Figure, f64); 2],
}

/// A prediction that can be carried out on the page.
struct Doable {
    step: Action,
    action: Action<Element>,
    probability: f64,
}

/// What the counts give in a context, likeliest first.
pub fn likeliest(store: &Store, context: &Context, order: Order) -> Result<Vec<Prediction>, StoreError> {
    let mut tallies: [Tally; 5] = Default::default();
    for (tally, key) in tallies.iter_mut().zip(context.keys()) {
        (tally.total, tally.next) = store.followers(&key)?;
    }
    Ok(predict::rank(context, &tallies, order, TOP))
}

fn decide(store: &Store, context: &Context) -> Result<Decision, StoreError> {
    let started = Instant::now();
    let ranked = likeliest(store, context, Order::SecondWithUrl)?;
    let ms = started.elapsed().as_secs_f64() * 1000.0;
    Ok(Decision { ranked, figures: [(Figure::Decisions, 1.0), (Figure::DecisionMs, ms)] })
}

/// The habits at or above the threshold whose element is on the page, likeliest first.
fn doable(store: &Store, history: &History, page: &Snapshot, threshold: f64) -> Result<Vec<Doable>, StoreError> {
    let Some(context) = history.at(&page.url) else { return Ok(Vec::new()) };
    let Decision { ranked, figures } = decide(store, &context)?;
    store.add_prediction_figures(&figures)?;
    let mut found = Vec::new();
    for Prediction { signature, probability } in ranked.into_iter().filter(|it| it.probability >= threshold) {
        let Some((step, share)) = predict::habit(&store.latest_steps(context.site(), &signature)?) else { continue };
        let probability = probability * share;
        let action = predict::resolve(&step, &signature, page).filter(|_| probability >= threshold);
        found.extend(action.map(|action| Doable { step, action, probability }));
    }
    found.sort_by(|one, other| other.probability.total_cmp(&one.probability));
    Ok(found)
}

impl Engine {
    pub(crate) async fn prediction(&self, command: PredictionCommand) -> Result<Reply, EngineError> {
        Ok(Reply::Prediction(match command {
            PredictionCommand::Suggest => PredictionReply::Suggestions { suggestions: self.suggest().await? },
            PredictionCommand::ShowPredictionFigures => {
                PredictionReply::PredictionFigures { figures: self.store.prediction_figures()? }
            }
            PredictionCommand::ForgetPredictions => {
                return Ok(self.store.forget_predictions().map(|()| Reply::Done)?);
            }
        }))
    }

    async fn suggest(&self) -> Result<Vec<Suggestion>, EngineError> {
        let tab = self.open_live_tab().await.filter(|_| self.run_in_tab().is_none());
        let Some(tab) = tab else { return Ok(Vec::new()) };
        let page = self.veil(tab.observe().await?).await?;
        let threshold = self.settings()?.prediction.threshold;
        let suggestion = |Doable { step, action, probability }| {
            let mark = |Element { node, .. }: &Element| Mark {
                role: node.role,
                name: node.caption().to_owned(),
                rect: node.rect,
                viewport: page.viewport,
            };
            Suggestion { step: step.to_string(), probability, element: action.target().map(mark) }
        };
        let found = doable(&self.store, &self.habits.history_at(&page.url), &page, threshold)?;
        let suggestions: Vec<Suggestion> = found.into_iter().map(suggestion).collect();
        self.habits.0.lock().offered = suggestions.iter().map(|it| it.step.clone()).collect();
        Ok(suggestions)
    }
}
