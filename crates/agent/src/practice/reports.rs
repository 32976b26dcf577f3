//! The practice site's daily sales reports. Any past day has one, and it never changes.

use axum::{
    extract::{Path, Query, State},
    http::header,
    response::IntoResponse,
};
use jiff::{Zoned, civil::Date};
use minijinja::context;
use serde::{Deserialize, Serialize};

use super::{Shared, pages::Page};

const TILLS: [&str; 3] = ["Counter", "Web shop", "Wholesale"];

#[derive(Deserialize)]
pub struct Wanted {
    day: Option<String>,
}

#[derive(Serialize)]
struct Report {
    day: String,
    /// Each till, with its takings in cents.
    lines: Vec<(&'static str, u64)>,
    cents: u64,
}

impl Report {
    fn of(day: &str) -> Option<Self> {
        let day: Date = day.parse().ok().filter(|day| *day < Zoned::now().date())?;
        let seed = u64::from(day.year().unsigned_abs()) * 366 + u64::from(day.day_of_year().unsigned_abs());
        let takings = |(till, number): (&&'static str, u64)| (*till, 20_000 + seed * number * 7_919 % 90_001);
        let lines: Vec<_> = TILLS.iter().zip(1..).map(takings).collect();
        Some(Self { day: day.to_string(), cents: lines.iter().map(|(_, cents)| cents).sum(), lines })
    }
}

pub async fn show(State(site): Shared, Query(Wanted { day }): Query<Wanted>) -> Page {
    site.pages.show("reports.html", context! { report => day.as_deref().and_then(Report::of), day })
}

pub async fn download(State(site): Shared, Path(day): Path<String>) -> Page {
    let Some(Report { day, lines, cents }) = Report::of(&day) else { return site.pages.not_found() };
    let line = |(till, cents): (&str, u64)| format!("{day},{till},{}.{:02}\r\n", cents / 100, cents % 100);
    let lines: String = lines.into_iter().chain([("Total", cents)]).map(line).collect();
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"report.csv\"".to_owned()),
    ];
    Ok((headers, format!("Day,Till,Takings\r\n{lines}")).into_response())
}
