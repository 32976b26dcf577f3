//! Counts, times and costs, as a person reads them.

use jiff::{Timestamp, tz::TimeZone};

pub fn count(number: u32, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub fn time(ms: u64) -> String {
    if ms < 1000 { format!("{ms} ms") } else { format!("{:.1} s", ms as f64 / 1000.0) }
}

/// An unknown cost is never shown as zero, and nor is a tiny one.
pub fn cost(usd: Option<f64>) -> String {
    match usd {
        None => "cost unknown".to_owned(),
        Some(usd) if usd > 0.0 && usd < 0.0001 => "<$0.0001".to_owned(),
        Some(usd) => format!("${usd:.4}"),
    }
}

/// A moment, in milliseconds since 1970, on the user's clock.
pub fn local_time(ms: u64) -> String {
    let moment = i64::try_from(ms).ok().and_then(|ms| Timestamp::from_millisecond(ms).ok());
    moment.unwrap_or_default().to_zoned(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_cost_of_nothing_reads_as_nothing() {
        let shown = [None, Some(0.0), Some(0.000_02), Some(0.0123)].map(super::cost);
        assert_eq!(shown, ["cost unknown", "$0.0000", "<$0.0001", "$0.0123"]);
    }
}
