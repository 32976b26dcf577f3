//! The OpenAPI document. An operation is read off its handler's signature, so the two cannot differ.

use axum::{Json, extract::State, http::StatusCode, response::NoContent};
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use super::{
    Api,
    error::{ApiError, ErrorReply},
    routes::{self, Route},
};

pub const JSON: &str = "application/json";

/// A type that a handler takes or gives.
pub trait Documented {
    fn document(operation: &mut Operation<'_>);
}

/// A handler, all of whose types are [`Documented`].
pub trait Signature<Inputs> {
    fn document(operation: &mut Operation<'_>);
}

macro_rules! signature {
    ($($input:ident),*) => {
        impl<Handler, Answer, $($input: Documented),*> Signature<($($input,)*)> for Handler
        where
            Handler: FnOnce($($input),*) -> Answer,
            Answer: Future<Output: Documented>,
        {
            fn document(operation: &mut Operation<'_>) {
                $($input::document(operation);)*
                <Answer::Output as Documented>::document(operation);
            }
        }
    };
}

signature!();
signature!(A);
signature!(A, B);
signature!(A, B, C);
signature!(A, B, C, D);
signature!(A, B, C, D, E);

pub struct Operation<'a> {
    /// What is sent is described in place, since a field that may be left out of a request is still in every reply.
    requests: SchemaGenerator,
    replies: &'a mut SchemaGenerator,
    parameters: Vec<Value>,
    body: Option<Value>,
    responses: Map<String, Value>,
}

impl Operation<'_> {
    pub fn body<T: JsonSchema>(&mut self) {
        self.body =
            Some(json!({ "required": true, "content": { JSON: { "schema": self.requests.subschema_for::<T>() } } }));
    }

    /// One for each of the type's fields.
    pub fn parameters<T: JsonSchema>(&mut self, place: &str) {
        let whole = self.requests.subschema_for::<T>().to_value();
        for (name, schema) in whole["properties"].as_object().into_iter().flatten() {
            let required = whole["required"].as_array().is_some_and(|names| names.contains(&name.as_str().into()));
            let description = schema["description"].as_str().unwrap_or_default();
            self.parameters.push(
                json!({ "name": name, "in": place, "required": required, "description": description, "schema": schema }),
            );
        }
    }

    pub fn header<T: JsonSchema>(&mut self, name: &str, description: &str) {
        let schema = self.requests.subschema_for::<T>();
        self.parameters.push(json!({ "name": name, "in": "header", "description": description, "schema": schema }));
    }

    pub fn reply<T: JsonSchema>(&mut self, status: u16, media_type: &str, description: &str) {
        let schema = self.replies.subschema_for::<T>();
        self.response(status, description)["content"][media_type] = json!({ "schema": schema });
    }

    pub fn response(&mut self, status: u16, description: &str) -> &mut Value {
        self.responses.entry(status.to_string()).or_insert_with(|| json!({ "description": description }))
    }

    pub fn reply_header<T: JsonSchema>(&mut self, status: u16, name: &str, description: &str) {
        let schema = self.replies.subschema_for::<T>();
        self.response(status, "")["headers"][name] = json!({ "description": description, "schema": schema });
    }

    pub fn errors(&mut self, statuses: &[u16]) {
        for &status in statuses {
            let name = StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason());
            self.reply::<ErrorReply>(status, JSON, name.unwrap_or_default());
            if status == StatusCode::TOO_MANY_REQUESTS {
                self.reply_header::<u32>(status, "Retry-After", "Seconds to wait.");
            }
        }
    }
}

impl Documented for State<Api> {
    fn document(_: &mut Operation<'_>) {}
}

impl<T: JsonSchema> Documented for Json<T> {
    fn document(operation: &mut Operation<'_>) {
        operation.reply::<T>(200, JSON, "OK");
    }
}

impl Documented for NoContent {
    fn document(operation: &mut Operation<'_>) {
        operation.response(204, "Done");
    }
}

impl<T: Documented> Documented for Result<T, ApiError> {
    fn document(operation: &mut Operation<'_>) {
        T::document(operation);
        operation.errors(&[500]);
    }
}

pub async fn show() -> Json<Map<String, Value>> {
    let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
    let mut replies = settings.for_serialize().into_generator();
    let mut paths = json!({});
    for route in routes::table() {
        paths[route.path][route.method.as_str().to_lowercase()] = describe(&route, &mut replies);
    }
    let info = json!({
        "title": "Tiller",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "Tasks for a browser agent, behind its gate. The server listens on this computer only.",
    });
    let components = json!({
        "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } },
        "schemas": replies.take_definitions(true),
    });
    let parts = [
        ("openapi", json!("3.1.0")),
        ("info", info),
        ("servers", json!([{ "url": "/" }])),
        ("security", json!([{ "token": [] }])),
        ("paths", paths),
        ("components", components),
    ];
    Json(parts.into_iter().map(|(name, part)| (name.to_owned(), part)).collect())
}

fn describe(route: &Route, replies: &mut SchemaGenerator) -> Value {
    let requests = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true).into_generator();
    let mut operation = Operation { requests, replies, parameters: Vec::new(), body: None, responses: Map::new() };
    (route.document)(&mut operation);
    operation.errors(&[401, 403]);
    operation.errors(route.errors);
    let Operation { parameters, body, mut responses, .. } = operation;
    responses.sort_keys();
    let mut described = json!({ "operationId": route.name, "summary": route.summary, "parameters": parameters, "responses": responses });
    if let Some(body) = body {
        described["requestBody"] = body;
    }
    described
}
