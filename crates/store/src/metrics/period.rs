//! Where a period begins, and how it is cut into intervals on the user's calendar.

use jiff::{Span, Timestamp, ToSpan, Zoned};
use tiller_protocol::Grain;

/// In milliseconds since 1970. `None` for all time, and for what reaches back before that.
pub(super) fn start(days: Option<u32>, now: &Zoned) -> Option<u64> {
    let start = match days? {
        0 | 1 => floor(now, Grain::Hour)?.checked_sub(23.hours()).ok()?,
        days => floor(&now.checked_sub(Span::new().try_days(days - 1).ok()?).ok()?, Grain::Day)?,
    };
    ms(&start)
}

/// The start of each interval up to now. All time, and a period of years, is drawn only from its first run on.
pub(super) fn intervals(days: Option<u32>, first_run_ms: Option<u64>, now: &Zoned) -> (Grain, Vec<u64>) {
    let from = match (start(days.filter(|days| *days <= 366), now), start(Some(1), now)) {
        (Some(from), _) => Some(from),
        (None, day) if first_run_ms.is_none_or(|first| Some(first) >= day) => day,
        (None, _) => first_run_ms.min(start(Some(7), now)),
    };
    let from = from.and_then(|from| Timestamp::from_millisecond(from.try_into().ok()?).ok());
    let from = from.unwrap_or(now.timestamp()).to_zoned(now.time_zone().clone());
    let (grain, length) = match now.duration_since(&from).as_hours() / 24 {
        0 if days != Some(2) => (Grain::Hour, 1.hour()),
        ..92 => (Grain::Day, 1.day()),
        92..732 => (Grain::Week, 1.week()),
        _ => (Grain::Month, 1.month()),
    };
    // Where the clocks change at midnight a day begins at one, and the next must not.
    let next = |start: &Zoned| floor(&start.checked_add(length).ok()?, grain).filter(|next| next > start);
    let starts = std::iter::successors(floor(&from, grain), next).take_while(|start| start <= now);
    (grain, starts.map(|start| ms(&start).unwrap_or(0)).collect())
}

fn floor(moment: &Zoned, grain: Grain) -> Option<Zoned> {
    let day = match grain {
        // By subtracting, since the hour that the clocks repeat has two starts of one name.
        Grain::Hour => {
            let past = moment.minute().minutes().seconds(moment.second()).nanoseconds(moment.subsec_nanosecond());
            return moment.checked_sub(past).ok();
        }
        Grain::Day => moment.date(),
        Grain::Week => moment.date().checked_sub(moment.weekday().to_monday_zero_offset().days()).ok()?,
        Grain::Month => moment.date().first_of_month(),
    };
    day.to_zoned(moment.time_zone().clone()).ok()
}

fn ms(moment: &Zoned) -> Option<u64> {
    moment.timestamp().as_millisecond().try_into().ok()
}
