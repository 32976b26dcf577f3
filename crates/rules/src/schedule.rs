//! When a schedule is due, and what it has missed. The clock is passed in, as milliseconds since 1970.

mod words;

use croner::{
    Cron, JobType,
    parser::{CronParser, FixedTimeRule},
};
pub use jiff1::tz::TimeZone;
use jiff1::{Timestamp, tz::AmbiguousOffset};
use tiller_protocol::{ScheduleTime, ScheduleTimes};

/// A time that is older than this is missed.
pub const GRACE_MS: u64 = 60_000;
/// Of one absence.
pub const MOST_COUNTED: u32 = 1000;
const LONGEST_PATTERN: usize = 200;
const DAY_MS: u64 = 86_400_000;

#[derive(Debug, thiserror::Error)]
#[error(
    "\"{pattern:.60}\" is not a cron pattern ({cause}). Write minute, hour, day, month and weekday, as in \"30 9 * * MON-FRI\"."
)]
pub struct BadPattern {
    pattern: String,
    cause: String,
}

/// A cron pattern on one zone's clock.
pub struct Timetable {
    pattern: String,
    cron: Cron,
    zone: TimeZone,
}

/// What has come due since a schedule was last looked at.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Reckoning {
    pub lapse: Option<Lapse>,
    /// The time to run for now.
    pub due: Option<u64>,
    /// Every time up to here is dealt with. It never goes back, whatever the clock does.
    pub settled: u64,
}

/// Times that went by.
#[derive(Debug, PartialEq, Eq)]
pub struct Lapse {
    pub first: u64,
    pub until: u64,
    pub count: u32,
    pub more: bool,
}

impl Timetable {
    pub fn new(pattern: &str, zone: TimeZone) -> Result<Self, BadPattern> {
        let pattern = Vec::from_iter(pattern.split_whitespace()).join(" ");
        let bad = |cause: &str| BadPattern { pattern: pattern.clone(), cause: cause.trim_end_matches('.').to_owned() };
        if pattern.len() > LONGEST_PATTERN || !pattern.is_ascii() {
            return Err(bad("it is too long, or has letters that cron does not use"));
        }
        let parser = CronParser::builder().fixed_time_rule(FixedTimeRule::NoWildcard).build();
        let cron = parser.parse(&pattern).map_err(|error| bad(&error.to_string()))?;
        Ok(Self { pattern, cron, zone })
    }

    /// With single spaces.
    pub fn pattern(&self) -> &str {
        &self.pattern
    }

    /// The first time that is later than `ms`.
    pub fn after(&self, ms: u64) -> Option<u64> {
        let from = Timestamp::from_second(i64::try_from(ms / 1000).ok()?).ok()?;
        let next = if self.cron.determine_job_type() == JobType::FixedTime {
            self.set_time_after(from)?
        } else {
            self.cron.find_next_occurrence(&from.to_zoned_datetime(self.zone.clone()), false).ok()?.timestamp()
        };
        u64::try_from(next.as_millisecond()).ok().filter(|next| *next > ms)
    }

    /// A time that the clocks skip comes when they jump, and one that they repeat comes the first time. croner would
    /// drop the skipped one where the jump is into the next day, as in Greenland.
    fn set_time_after(&self, from: Timestamp) -> Option<Timestamp> {
        let mut on_clock = self.zone.to_datetime(from);
        loop {
            on_clock = self.cron.find_next_occurrence(&on_clock, false).ok()?;
            let ambiguous = self.zone.to_ambiguous_timestamp(on_clock);
            let is_skipped = matches!(ambiguous.offset(), AmbiguousOffset::Gap { .. });
            let earlier = ambiguous.earlier().ok()?;
            let at = if is_skipped { self.zone.following(earlier).next()?.timestamp() } else { earlier };
            if at > from {
                return Some(at);
            }
        }
    }

    pub fn all_after(&self, ms: u64) -> impl Iterator<Item = u64> {
        std::iter::successors(self.after(ms), |time| self.after(*time))
    }

    /// One who `can_run` nothing leaves what is still in time to one who can.
    pub fn reckon(&self, settled: u64, now: u64, can_run: bool) -> Reckoning {
        let too_old = now.saturating_sub(GRACE_MS);
        let in_time = self.all_after(settled.max(too_old)).take_while(|time| can_run && *time <= now);
        let due = in_time.last();
        let horizon = due.map_or(too_old, |due| due - 1);
        let gone = self.all_after(settled).take_while(|time| *time <= horizon);
        let gone = Vec::from_iter(gone.take(MOST_COUNTED as usize + 1));
        let more = gone.len() > MOST_COUNTED as usize;
        let lapse = gone.first().zip(gone.last()).map(|(&first, &last)| Lapse {
            first,
            until: if more { horizon } else { last },
            count: u32::try_from(gone.len()).unwrap_or(u32::MAX).min(MOST_COUNTED),
            more,
        });
        Reckoning { settled: due.or(lapse.as_ref().map(|lapse| lapse.until)).unwrap_or(settled), lapse, due }
    }

    /// In words, with the next `count` times after `ms`.
    pub fn times(&self, ms: u64, count: usize) -> ScheduleTimes {
        let time = |at_ms: u64| {
            let at = Timestamp::from_millisecond(at_ms.try_into().ok()?).ok()?.to_zoned_datetime(self.zone.clone());
            let form = if at.second() == 0 { "%a %-d %b %Y, %H:%M %Z" } else { "%a %-d %b %Y, %H:%M:%S %Z" };
            Some(ScheduleTime { at_ms, text: at.strftime(form).to_string() })
        };
        ScheduleTimes {
            words: words::everyday(&self.pattern).unwrap_or_else(|| self.cron.describe().trim_end_matches('.').into()),
            zone: self.zone.iana_name().unwrap_or("local time").to_owned(),
            next: self.all_after(ms).take(count).filter_map(time).collect(),
        }
    }
}

/// Where a schedule counts from when the user resumes it or changes its times. What a clock settled while it was more
/// than a day ahead is let go, or that mistake would silence the schedule until the day came.
pub fn restart(settled: u64, now: u64) -> u64 {
    if settled > now.saturating_add(DAY_MS) { now } else { settled.max(now) }
}
