//! A web site made by the test, which records what it saw. That record, not Tiller's word, is the truth.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;

use crate::server::{Request, Response, Server, eventually};

type Route = Arc<dyn Fn(&Request) -> Response + Send + Sync>;

/// Served twice: on `127.0.0.1`, and as a second site on `localhost`.
///
/// Besides the test's routes it has `/_report` (for `report(text)` in a page), `/_slow?ms=&body=` and `/_status?code=`.
pub struct Site {
    content: Arc<Mutex<Content>>,
    first: Server,
    second: Server,
}

#[derive(Default)]
struct Content {
    routes: HashMap<String, Route>,
    folders: Vec<(String, PathBuf)>,
    requests: Vec<Request>,
    reports: Vec<String>,
}

impl Site {
    /// A site with this page at `/`.
    pub fn new(index: &str) -> Self {
        Self::empty().page("/", index)
    }

    pub fn empty() -> Self {
        let content = Arc::new(Mutex::new(Content::default()));
        let serve = || {
            let content = Arc::clone(&content);
            Server::start(move |request| answer(&content, request))
        };
        Self { first: serve(), second: serve(), content }
    }

    /// In the page, `{{site}}` and `{{other}}` stand for the two sites' origins.
    pub fn page(self, path: &str, html: &str) -> Self {
        let page = Response::html(&html.replace("{{site}}", &self.url("")).replace("{{other}}", &self.other("")));
        self.route(path, move |_| page.clone())
    }

    /// A page with no script at all, and so with no `report`.
    pub fn plain_page(self, path: &str, html: &str) -> Self {
        let page = Response::new("text/html; charset=utf-8", format!("<!doctype html>{html}"));
        self.route(path, move |_| page.clone())
    }

    pub fn route(self, path: &str, route: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        self.content.lock().routes.insert(path.to_owned(), Arc::new(route));
        self
    }

    /// Serves a folder's files under `prefix`, such as `/lib/`.
    pub fn folder(self, prefix: &str, folder: impl Into<PathBuf>) -> Self {
        self.content.lock().folders.push((prefix.to_owned(), folder.into()));
        self
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.first.port)
    }

    pub fn other(&self, path: &str) -> String {
        format!("http://localhost:{}{path}", self.second.port)
    }

    /// The requests for one path, oldest first.
    pub fn requests(&self, path: &str) -> Vec<Request> {
        self.content.lock().requests.iter().filter(|request| request.path == path).cloned().collect()
    }

    /// What pages have reported so far, in order of arrival.
    pub fn reports(&self) -> Vec<String> {
        self.content.lock().reports.clone()
    }

    /// Asserts that the pages reported just these since the last call. Beacons race, so their order does not count.
    #[track_caller]
    pub fn saw(&self, expected: &[&str]) {
        eventually(|| self.content.lock().reports.len() >= expected.len());
        let mut reports = std::mem::take(&mut self.content.lock().reports);
        let mut expected = expected.to_vec();
        reports.sort_unstable();
        expected.sort_unstable();
        assert_eq!(reports, expected, "what the site saw");
    }
}

fn answer(content: &Mutex<Content>, request: Request) -> Response {
    let (route, file) = {
        let mut content = content.lock();
        if request.path == "/_report" {
            content.reports.push(request.body);
            return Response::html("");
        }
        content.requests.push(request.clone());
        let inside = |(prefix, folder): &(String, PathBuf)| Some(folder.join(request.path.strip_prefix(prefix)?));
        (content.routes.get(&request.path).cloned(), content.folders.iter().filter_map(inside).find(|f| f.is_file()))
    };
    let query = |name: &str| request.query.get(name).map_or("", String::as_str);
    match (route, file, request.path.as_str()) {
        (Some(route), _, _) => route(&request),
        (_, Some(file), _) => serve_file(&file),
        (_, _, "/_slow") => Response::new("text/html; charset=utf-8", query("body"))
            .after(Duration::from_millis(query("ms").parse().expect("?ms="))),
        (_, _, "/_status") => Response::html("<h1>Trouble</h1>").status(query("code").parse().expect("?code=")),
        _ => Response::html("<h1>Not found</h1>").status(404),
    }
}

fn serve_file(file: &Path) -> Response {
    let bytes = std::fs::read(file).expect("a readable file");
    let content_type = match file.extension().and_then(|extension| extension.to_str()) {
        Some("html") => return Response::html(&String::from_utf8_lossy(&bytes)),
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("pdf") => "application/pdf",
        _ => "application/octet-stream",
    };
    Response::new(content_type, bytes)
}
