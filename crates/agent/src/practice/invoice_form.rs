//! The practice site's form for a new or changed invoice.

use axum::{
    Form,
    extract::{Path, State},
    http::StatusCode,
    response::{IntoResponse, Redirect},
};
use jiff::civil::Date;
use minijinja::context;
use serde::{Deserialize, Serialize};

use super::{
    Shared, Site,
    books::{Invoice, STATUSES},
    invoices::with_invoice,
    money,
    pages::{Errors, Page},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct InvoiceForm {
    customer: String,
    amount: String,
    due: String,
    status: String,
    recurring: Option<String>,
    note: String,
}

impl InvoiceForm {
    fn check(&self) -> Result<Invoice, Errors> {
        let customer = self.customer.trim();
        let cents = money::read(&self.amount);
        let due = self.due.parse::<Date>().ok();
        let rules = [
            ("customer", (1..=80).contains(&customer.chars().count()), "Enter a name of up to 80 characters."),
            ("amount", cents.is_some(), "Enter an amount above zero, such as 120.50."),
            ("due", due.is_some(), "Choose a due date."),
            ("status", STATUSES.contains(&self.status.as_str()), "Choose a status from the list."),
            ("note", self.note.len() <= 20_000, "The note is too long."),
        ];
        let errors: Errors = rules.into_iter().filter(|rule| !rule.1).map(|(field, _, text)| (field, text)).collect();
        match (cents, due) {
            (Some(cents), Some(due)) if errors.is_empty() => Ok(Invoice {
                number: 0,
                customer: customer.to_owned(),
                cents,
                due: due.to_string(),
                status: self.status.clone(),
                recurring: self.recurring.is_some(),
                note: self.note.clone(),
            }),
            _ => Err(errors),
        }
    }
}

pub async fn blank(State(site): Shared) -> Page {
    site.pages.show("invoice-form.html", context! { form => InvoiceForm::default(), errors => Errors::new() })
}

pub async fn filled(State(site): Shared, Path(number): Path<u32>) -> Page {
    with_invoice(&site, number, |invoice| {
        let form = InvoiceForm {
            customer: invoice.customer.clone(),
            amount: format!("{}.{:02}", invoice.cents / 100, invoice.cents % 100),
            due: invoice.due.clone(),
            status: invoice.status.clone(),
            recurring: invoice.recurring.then(|| "on".to_owned()),
            note: invoice.note.clone(),
        };
        site.pages.show("invoice-form.html", context! { number, form, errors => Errors::new() })
    })
}

pub async fn create(State(site): Shared, Form(form): Form<InvoiceForm>) -> Page {
    save(&site, None, &form)
}

pub async fn update(State(site): Shared, Path(number): Path<u32>, Form(form): Form<InvoiceForm>) -> Page {
    with_invoice(&site, number, |_| save(&site, Some(number), &form))
}

fn save(site: &Site, number: Option<u32>, form: &InvoiceForm) -> Page {
    let invoice = match form.check() {
        Ok(invoice) => invoice,
        Err(errors) => {
            let values = context! { number, form, errors };
            return site.pages.show_as(StatusCode::UNPROCESSABLE_ENTITY, "invoice-form.html", values);
        }
    };
    let number = site.books.change(|books| {
        let number = number.unwrap_or(books.next_invoice);
        books.next_invoice = books.next_invoice.max(number.saturating_add(1));
        books.invoices.retain(|other| other.number != number);
        books.invoices.push(Invoice { number, ..invoice });
        books.invoices.sort_by_key(|invoice| invoice.number);
        number
    })?;
    Ok(Redirect::to(&format!("/invoices/{number}?saved")).into_response())
}
