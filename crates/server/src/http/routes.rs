//! The one table of routes, from which both the router and the OpenAPI document are made.

use axum::{
    Router,
    extract::DefaultBodyLimit,
    handler::Handler,
    http::Method,
    middleware,
    routing::{self, MethodRouter},
};

use super::{
    Api,
    error::ApiError,
    events, figures,
    guard::guard,
    inputs::LARGEST_BODY,
    openapi::{self, Operation, Signature},
    runs, starting,
};

pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    /// Those beyond what the handler's types can give.
    pub errors: &'static [u16],
    pub document: fn(&mut Operation<'_>),
    handler: MethodRouter<Api>,
}

pub fn table() -> Vec<Route> {
    vec![
        post("/api/agent/task", starting::task)
            .named("runTask", "Run a task, and answer when it ends")
            .failing(&[429, 503]),
        post("/api/runs", starting::run).named("startRun", "Start a task without waiting").failing(&[429, 503]),
        get("/api/runs", runs::list).named("listRuns", "List runs, newest first"),
        get("/api/runs/{run}", runs::show).named("showRun", "Show a run as it stands").failing(&[503]),
        get("/api/runs/{run}/events", events::follow)
            .named("followRun", "Follow a run, as server-sent events")
            .failing(&[429]),
        post("/api/runs/{run}/stop", runs::stop)
            .named("stopRun", "Stop a run, and answer once it has ended")
            .failing(&[409, 503]),
        post("/api/runs/{run}/approvals/{id}", runs::decide)
            .named("decideApproval", "Approve or reject a risky action")
            .failing(&[409]),
        post("/api/runs/{run}/questions/{id}", runs::answer)
            .named("answerQuestion", "Answer a run's question")
            .failing(&[409]),
        post("/api/runs/{run}/dataset", runs::dataset)
            .named("exportDataset", "Write a run out as a dataset")
            .failing(&[503]),
        get("/api/approvals", runs::waiting)
            .named("listWaiting", "List the runs that wait for an approval or an answer"),
        get("/api/workflows", starting::workflows).named("listWorkflows", "List the saved workflows"),
        post("/api/workflows/{name}/runs", starting::workflow)
            .named("runWorkflow", "Start a saved workflow")
            .failing(&[429, 503]),
        get("/metrics", figures::metrics).named("showMetrics", "The figures of past runs, as JSON or for Prometheus"),
        get("/transitions/top", figures::transitions).named("topTransitions", "The most frequent action transitions"),
        get("/openapi.json", openapi::show).named("showOpenApi", "This document"),
    ]
}

pub fn router(api: Api) -> Router {
    let routes = table().into_iter().fold(Router::new(), |router, route| router.route(route.path, route.handler));
    routes
        .fallback(async || ApiError::NoRoute)
        .method_not_allowed_fallback(async || ApiError::Method)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(api.clone(), guard))
        .with_state(api)
}

fn get<H: Handler<T, Api> + Signature<Inputs>, T: 'static, Inputs>(path: &'static str, handler: H) -> Route {
    Route::new(Method::GET, path, H::document, routing::get(handler))
}

fn post<H: Handler<T, Api> + Signature<Inputs>, T: 'static, Inputs>(path: &'static str, handler: H) -> Route {
    Route::new(Method::POST, path, H::document, routing::post(handler))
}

impl Route {
    fn new(method: Method, path: &'static str, document: fn(&mut Operation<'_>), handler: MethodRouter<Api>) -> Self {
        Self { method, path, name: "", summary: "", errors: &[], document, handler }
    }

    fn named(self, name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, ..self }
    }

    fn failing(self, errors: &'static [u16]) -> Self {
        Self { errors, ..self }
    }
}
