//! The practice site: a small back office on loopback, for trying Tiller with no key and no risk.

mod books;
mod invoice_form;
mod invoices;
mod money;
mod pages;
mod refunds;
mod reports;
mod session;
mod shop;
#[cfg(test)]
mod tests;

use std::{io, net::Ipv4Addr, path::Path, sync::Arc};

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use minijinja::context;
use tiller_protocol::SampleGoal;
use tokio::{net::TcpListener, task::JoinHandle};

use self::{
    books::{Books, BooksFile},
    pages::{Page, Pages},
};

/// Tried first, so that the addresses in past runs still lead somewhere.
const USUAL_PORT: u16 = 7450;

/// The running site. It stops when this is dropped.
pub struct Practice {
    port: u16,
    samples: Vec<SampleGoal>,
    server: JoinHandle<()>,
}

struct Site {
    port: u16,
    books: BooksFile,
    pages: Pages,
}

type Shared = State<Arc<Site>>;

impl Practice {
    /// Serves the site, which keeps its records in `home`.
    pub async fn serve(home: &Path) -> io::Result<Self> {
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, USUAL_PORT)).await {
            Ok(listener) => listener,
            Err(error) => {
                tracing::debug!(%error, "the practice site's usual port is taken");
                TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?
            }
        };
        let port = listener.local_addr()?.port();
        let samples = serde_json::from_str(include_str!("../../../../assets/practice/samples.json"))?;
        let site = Site { port, books: BooksFile::new(home)?, pages: Pages::new().map_err(io::Error::other)? };
        let server = tokio::spawn(async move {
            if let Err(error) = axum::serve(listener, routes(Arc::new(site))).await {
                tracing::error!(%error, "the practice site stopped");
            }
        });
        Ok(Self { port, samples, server })
    }

    /// With no closing slash.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// Goals in plain steps that succeed in any order, any number of times.
    pub fn samples(&self) -> Vec<SampleGoal> {
        let here = |sample: &SampleGoal| SampleGoal { url: format!("{}{}", self.url(), sample.url), ..sample.clone() };
        self.samples.iter().map(here).collect()
    }
}

impl Drop for Practice {
    fn drop(&mut self) {
        self.server.abort();
    }
}

fn routes(site: Arc<Site>) -> Router {
    const STYLE: &str = include_str!("../../../../assets/practice/site.css");
    const NOTE_SCRIPT: &str = include_str!("../../../../assets/practice/note.js");
    Router::new()
        .route("/", get(Redirect::to("/invoices")))
        .route("/invoices", get(invoices::list))
        .route("/invoices/new", get(invoice_form::blank).post(invoice_form::create))
        .route("/invoices/{number}", get(invoices::show))
        .route("/invoices/{number}/edit", get(invoice_form::filled).post(invoice_form::update))
        .route("/invoices/{number}/delete", get(invoices::confirm_delete).post(invoices::delete))
        .route("/supplies", get(shop::supplies))
        .route("/cart", get(shop::cart))
        .route("/cart/add", post(shop::add))
        .route("/cart/remove", post(shop::remove))
        .route("/checkout", get(shop::cart).post(shop::check_out))
        .route("/orders", get(shop::orders))
        .route("/reports", get(reports::show))
        .route("/reports/{day}", get(reports::download))
        .route("/refunds", get(refunds::list))
        .route("/refunds/new", get(refunds::blank).post(refunds::issue))
        .route("/refunds/{number}", get(refunds::show))
        .route("/reset", get(confirm_reset).post(reset))
        .fallback(async |State(site): Shared| site.pages.not_found())
        .layer(middleware::from_fn_with_state(site.clone(), session::require))
        .route("/sign-in", get(session::form).post(session::sign_in))
        .route("/sign-out", post(session::sign_out))
        .route("/expire", get(session::expiry_form).post(session::set_expiry))
        .route("/demo", get(session::demo))
        .route("/site.css", get(([(header::CONTENT_TYPE, "text/css; charset=utf-8")], STYLE)))
        .route("/note.js", get(([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], NOTE_SCRIPT)))
        .layer(middleware::from_fn_with_state(site.clone(), keep_local))
        .with_state(site)
}

/// Turns away other sites' pages, whether they post here or have pointed their own name at loopback.
async fn keep_local(State(site): Shared, request: Request, next: Next) -> Response {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        ["127.0.0.1", "localhost"].iter().any(|name| *value == format!("{scheme}{name}:{}", site.port))
    };
    let headers = request.headers();
    if !headers.get(header::HOST).is_some_and(|host| is_ours(host, ""))
        || headers.get(header::ORIGIN).is_some_and(|origin| !is_ours(origin, "http://"))
    {
        return (StatusCode::FORBIDDEN, "The practice site answers only its own pages, at 127.0.0.1.").into_response();
    }
    let mut response = next.run(request).await;
    let policy = HeaderValue::from_static("default-src 'self'; img-src data:; frame-ancestors 'none'");
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

async fn confirm_reset(State(site): Shared) -> Page {
    site.pages.show("reset.html", context! {})
}

async fn reset(State(site): Shared) -> Page {
    site.books.change(|books| *books = Books { sessions: std::mem::take(&mut books.sessions), ..Books::original() })?;
    Ok(Redirect::to("/invoices").into_response())
}
