//! `tiller serve`: tasks, runs and figures over HTTP, on this computer only.

mod error;
mod events;
mod figures;
mod guard;
mod inputs;
mod openapi;
mod prometheus;
mod routes;
mod runs;
mod starting;

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

pub use guard::Token;
use tiller_agent::{
    Engine,
    tasks::{TaskError, Tasks, Terms},
};
use tokio::{net::TcpListener, sync::Semaphore};
use tokio_util::sync::CancellationToken;

/// How long the last replies may take to leave, once the tasks have been told to stop.
const LAST_REPLIES: Duration = Duration::from_secs(10);
/// Each holds decoded pictures in memory.
const EXPORTS_AT_ONCE: usize = 2;

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("Port {port} could not be opened ({cause}); choose another with --port, or 0 for any that is free.")]
    Port { port: u16, cause: io::Error },
    #[error("TILLER_TOKEN cannot be sent in a header; use only ASCII letters, digits and punctuation, with no spaces.")]
    BadToken,
    #[error("The server could not go on: {0}.")]
    Serving(io::Error),
    #[error(transparent)]
    Terms(#[from] TaskError),
}

pub struct Options {
    /// 0 for any that is free.
    pub port: u16,
    pub token: Token,
    pub terms: Terms,
    /// The folder or bucket for datasets. With none, the data folder.
    pub datasets: Option<String>,
}

/// Listens from the moment it is made.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    api: Api,
}

/// What every route has at hand.
#[derive(Clone)]
struct Api {
    engine: Engine,
    tasks: Tasks,
    token: Token,
    datasets: Option<Arc<str>>,
    exports: Arc<Semaphore>,
    closing: CancellationToken,
}

impl Server {
    pub async fn bind(engine: &Engine, Options { port, token, terms, datasets }: Options) -> Result<Self, ServeError> {
        datasets.as_deref().map(Engine::check_dataset_place).transpose().map_err(TaskError::from)?;
        let tasks = Tasks::open(engine, terms)?;
        let closed = |cause| ServeError::Port { port, cause };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(closed)?;
        let address = listener.local_addr().map_err(closed)?;
        let (datasets, exports) = (datasets.map(Arc::from), Arc::new(Semaphore::new(EXPORTS_AT_ONCE)));
        let api = Api { engine: engine.clone(), tasks, token, datasets, exports, closing: CancellationToken::new() };
        Ok(Self { listener, address, api })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Serves until `stop`. Then it stops its tasks, and tells whoever waits for them or follows them how they ended.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), ServeError> {
        let (tasks, closing) = (self.api.tasks.clone(), self.api.closing.clone());
        let serving = axum::serve(self.listener, routes::router(self.api));
        let overdue = async {
            stop.await;
            tasks.close();
            closing.cancel();
            tokio::time::sleep(LAST_REPLIES).await;
        };
        tokio::select! {
            served = serving.with_graceful_shutdown(closing.clone().cancelled_owned()) => served.map_err(ServeError::Serving),
            () = overdue => Ok(()),
        }
    }
}
