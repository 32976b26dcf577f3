//! Which requests the network guard holds: a DELETE, or a write that carries a card, or whose path or GraphQL mutation
//! names a risk.

mod body;
mod graphql;
mod naming;

use tiller_protocol::{FieldValue, Risk};
use url::Url;

use self::body::Fields;
use crate::text::{clip, identifier_words};

const OVERRIDING_HEADERS: [&str; 3] = ["x-http-method-override", "x-http-method", "x-method-override"];
const READING_METHODS: [&str; 3] = ["GET", "HEAD", "OPTIONS"];

/// A request that a page is about to send.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outgoing {
    pub method: String,
    pub url: String,
    pub headers: Vec<(String, String)>,
    /// Without the content of files.
    pub body: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Risky {
    pub risk: Risk,
    /// As the server will take it: a form can say that its POST is a DELETE.
    pub method: String,
    /// The GraphQL mutation or remote procedure that names the risk, if the path does not.
    pub operation: Option<String>,
    /// What it carries, with passwords, tokens and card numbers masked.
    pub values: Vec<FieldValue>,
}

impl Outgoing {
    pub fn writes(&self) -> bool {
        !READING_METHODS.iter().any(|reading| self.method.eq_ignore_ascii_case(reading))
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// An override can make a request count for more, never for less: the server may ignore it.
    fn meant_method(&self, fields: &Fields) -> String {
        let overrides = OVERRIDING_HEADERS.iter().filter_map(|name| self.header(name)).chain(fields.all("_method"));
        let methods: Vec<_> = overrides.chain([self.method.as_str()]).map(|it| it.trim().to_uppercase()).collect();
        let gravest = ["DELETE", "PUT", "PATCH", "POST"].into_iter().find(|grave| methods.iter().any(|it| it == grave));
        gravest.map_or_else(|| self.method.to_uppercase(), str::to_owned)
    }
}

pub fn judge(request: &Outgoing) -> Option<Risky> {
    let url = Url::parse(&request.url).ok()?;
    let fields = Fields::of(request, &url);
    let method = request.meant_method(&fields);
    let writes = !READING_METHODS.contains(&method.as_str());
    let by_address = || writes.then(|| naming::address(&url, &method, &fields)).flatten();
    let (risk, operation) = match (method.as_str(), by_address()) {
        ("DELETE", Some(risk @ (Risk::SignOut | Risk::Account))) => (risk, None),
        ("DELETE", _) => (Risk::Delete, None),
        (_, Some(risk)) => (risk, None),
        (_, None) if writes && fields.hold_a_card() => (Risk::Spend, None),
        (_, None) => by_operation(request, &fields, writes).map(|(risk, name)| (risk, Some(clip(&name, 80))))?,
    };
    Some(Risky { risk, method, operation, values: fields.shown() })
}

/// A mutation counts even in a GET, which some servers take.
fn by_operation(request: &Outgoing, fields: &Fields, writes: bool) -> Option<(Risk, String)> {
    let named = |name: &str| Some((naming::operation(&identifier_words(name))?, name.to_owned()));
    let bare = request.header("content-type").is_some_and(|kind| kind.starts_with("application/graphql"));
    let documents: Vec<_> = fields.all("query").chain(bare.then_some(request.body.as_str())).collect();
    let mutations = documents.iter().flat_map(|document| graphql::mutations(document));
    // A persisted operation has only its name to go by.
    let persisted = fields.all("operationName").filter(|_| writes && documents.is_empty());
    let procedures = fields.all("method").filter(|_| writes && fields.all("jsonrpc").next().is_some());
    mutations.chain(persisted).chain(procedures).find_map(named)
}
