//! The practice site's templates. Every value is escaped, and a rich-text note keeps only its formatting.

use std::{collections::BTreeMap, io};

use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Response},
};
use minijinja::{Environment, Value, context};

use super::{books::STATUSES, money, session::ACCOUNT};

pub type Page = Result<Response, PageError>;

/// What is wrong with a form, by field name.
pub type Errors = BTreeMap<&'static str, &'static str>;

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("The practice site could not read or write its records: {0}")]
    Records(#[from] io::Error),
    #[error("The practice site could not draw this page: {0}")]
    Template(#[from] minijinja::Error),
}

impl IntoResponse for PageError {
    fn into_response(self) -> Response {
        tracing::error!(error = %self, "a practice page failed");
        (StatusCode::INTERNAL_SERVER_ERROR, self.to_string()).into_response()
    }
}

pub struct Pages(Environment<'static>);

impl Pages {
    pub fn new() -> Result<Self, minijinja::Error> {
        let mut templates = Environment::new();
        macro_rules! add {
            ($($name:literal),*) => {
                $(templates.add_template($name, include_str!(concat!("../../../../assets/practice/", $name)))?;)*
            };
        }
        add!("layout.html", "field.html", "sign-in.html", "reset.html", "not-found.html");
        add!("invoices.html", "invoice.html", "invoice-form.html", "invoice-delete.html");
        add!("supplies.html", "cart.html", "orders.html");
        add!("reports.html", "refunds.html", "refund-form.html", "expire.html");
        templates.add_filter("money", money::show);
        templates.add_filter("rich_text", rich_text);
        templates.add_global(
            "account",
            context! { name => ACCOUNT.name, email => ACCOUNT.email, password => ACCOUNT.password },
        );
        templates.add_global("statuses", STATUSES.to_vec());
        // The pages that can be seen without signing in say so themselves.
        templates.add_global("signed_in", true);
        Ok(Self(templates))
    }

    pub fn show(&self, name: &str, values: Value) -> Page {
        self.show_as(StatusCode::OK, name, values)
    }

    pub fn show_as(&self, status: StatusCode, name: &str, values: Value) -> Page {
        Ok((status, Html(self.0.get_template(name)?.render(values)?)).into_response())
    }

    pub fn not_found(&self) -> Page {
        self.show_as(StatusCode::NOT_FOUND, "not-found.html", context! {})
    }
}

fn rich_text(html: &str) -> Value {
    let formatting = ["p", "div", "br", "b", "strong", "i", "em", "u", "ul", "ol", "li"];
    Value::from_safe_string(ammonia::Builder::empty().add_tags(formatting).clean(html).to_string())
}
