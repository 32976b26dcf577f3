//! The practice site's refunds, each with an attachment.

use axum::{
    extract::{Multipart, Path, State, multipart::MultipartError},
    http::StatusCode,
    response::{IntoResponse, Redirect},
};
use minijinja::context;
use serde::Serialize;

use super::{
    Shared,
    books::Refund,
    money,
    pages::{Errors, Page},
};

#[derive(Default, Serialize)]
struct RefundForm {
    invoice: String,
    amount: String,
    reason: String,
    /// Only the file's name and size are kept.
    attachment: String,
    bytes: usize,
}

impl RefundForm {
    async fn read(mut parts: Multipart) -> Result<Self, MultipartError> {
        let mut form = Self::default();
        while let Some(part) = parts.next_field().await? {
            match part.name() {
                Some("invoice") => form.invoice = part.text().await?,
                Some("amount") => form.amount = part.text().await?,
                Some("reason") => form.reason = part.text().await?,
                Some("attachment") => {
                    part.file_name().unwrap_or_default().clone_into(&mut form.attachment);
                    form.bytes = part.bytes().await?.len();
                }
                _ => {}
            }
        }
        Ok(form)
    }
}

pub async fn list(State(site): Shared) -> Page {
    site.pages.show("refunds.html", context! { refunds => site.books.read()?.refunds })
}

pub async fn show(State(site): Shared, Path(number): Path<usize>) -> Page {
    let refund = site.books.read()?.refunds.into_iter().find(|refund| refund.number == number);
    let shown = |refund| site.pages.show("refunds.html", context! { refunds => [refund], issued => number });
    refund.map_or_else(|| site.pages.not_found(), shown)
}

pub async fn blank(State(site): Shared) -> Page {
    site.pages.show("refund-form.html", context! { form => RefundForm::default(), errors => Errors::new() })
}

/// Like many a real site, it takes the same refund twice.
pub async fn issue(State(site): Shared, parts: Multipart) -> Page {
    let form = match RefundForm::read(parts).await {
        Ok(form) => form,
        Err(error) => return Ok(error.into_response()),
    };
    let books = site.books.read()?;
    let invoice = form.invoice.trim().parse().ok().filter(|number| books.invoice(*number).is_some());
    let cents = money::read(&form.amount);
    let rules = [
        ("invoice", invoice.is_some(), "Enter the number of an invoice, such as 1042."),
        ("amount", cents.is_some(), "Enter an amount above zero, such as 12.50."),
        ("reason", form.reason.chars().count() <= 200, "The reason is too long."),
        ("attachment", !form.attachment.is_empty(), "Attach the customer's receipt."),
    ];
    let errors: Errors = rules.into_iter().filter(|rule| !rule.1).map(|(field, _, text)| (field, text)).collect();
    let Some((invoice, cents)) = invoice.zip(cents).filter(|_| errors.is_empty()) else {
        return site.pages.show_as(StatusCode::UNPROCESSABLE_ENTITY, "refund-form.html", context! { form, errors });
    };
    let RefundForm { reason, attachment, bytes, .. } = form;
    let number = site.books.change(|books| {
        let number = 7001 + books.refunds.len();
        books.refunds.push(Refund { number, invoice, cents, reason, attachment, bytes });
        number
    })?;
    Ok(Redirect::to(&format!("/refunds/{number}")).into_response())
}
