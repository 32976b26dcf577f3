//! Schedules' times, with the clock passed in.

use jiff1::{SignedDuration, Timestamp, civil::DateTime};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use tiller_rules::schedule::{self, GRACE_MS, Lapse, MOST_COUNTED, Reckoning, TimeZone, Timetable};

const MINUTE: u64 = 60_000;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
/// Their clocks change at 02:00, at midnight, into the next day, by half an hour and by two, and for Ramadan.
const ZONES: [&str; 9] = [
    "America/New_York",
    "Europe/Berlin",
    "Europe/Dublin",
    "America/Santiago",
    "America/Havana",
    "America/Nuuk",
    "Australia/Lord_Howe",
    "Antarctica/Troll",
    "Africa/Casablanca",
];

fn table(pattern: &str, zone: &str) -> Timetable {
    Timetable::new(pattern, TimeZone::get(zone).unwrap()).unwrap()
}

fn ms(time: &str) -> u64 {
    time.parse::<Timestamp>().unwrap().as_millisecond().unsigned_abs()
}

fn on_clock(zone: &TimeZone, ms: u64) -> DateTime {
    zone.to_datetime(Timestamp::from_millisecond(ms.try_into().unwrap()).unwrap())
}

#[track_caller]
fn comes(pattern: &str, zone: &str, after: &str, times: &[&str]) {
    let found = Vec::from_iter(table(pattern, zone).all_after(ms(after)).take(times.len()));
    assert_eq!(found, Vec::from_iter(times.iter().map(|time| ms(time))), "{pattern} in {zone}");
}

#[test]
fn a_time_that_the_clocks_skip_comes_once_when_they_jump() {
    let days = ["2024-03-09T02:30-05", "2024-03-10T03:00-04", "2024-03-11T02:30-04"];
    comes("30 2 * * *", "America/New_York", "2024-03-09T00:00-05", &days);
    comes("0,30 2,3 * * *", "Europe/Berlin", "2024-03-31T00:00+01", &["2024-03-31T03:00+02", "2024-03-31T03:30+02"]);
    comes("@daily", "America/Santiago", "2024-09-07T12:00-04", &["2024-09-08T01:00-03", "2024-09-09T00:00-03"]);
    comes("30 23 * * SAT", "America/Nuuk", "2024-03-29T00:00-02", &["2024-03-31T00:00-01", "2024-04-06T23:30-01"]);
}

#[test]
fn a_time_that_the_clocks_repeat_comes_once() {
    comes("30 1 * * *", "America/New_York", "2024-11-03T00:00-04", &["2024-11-03T01:30-04", "2024-11-04T01:30-05"]);
    comes("30 1 * * *", "America/New_York", "2024-11-03T01:10-05", &["2024-11-04T01:30-05"]);
    let hours = ["2024-10-27T01:00+02", "2024-10-27T02:00+02", "2024-10-27T03:00+01"];
    comes("0 1-3 * * *", "Europe/Berlin", "2024-10-27T00:00+02", &hours);
}

#[test]
fn an_interval_goes_on_through_both() {
    let hours = ["2024-10-27T02:00+02", "2024-10-27T02:00+01", "2024-10-27T03:00+01"];
    comes("0 * * * *", "Europe/Berlin", "2024-10-27T01:30+02", &hours);
    comes("*/30 * * * *", "Europe/Berlin", "2024-03-31T01:15+01", &["2024-03-31T01:30+01", "2024-03-31T03:00+02"]);
}

#[test]
fn patterns_are_put_in_words_or_refused_with_an_example() {
    for (pattern, words) in [
        ("30  9 * * mon-FRI", "Every weekday at 09:30"),
        ("0 18 * * 7", "Every Sunday at 18:00"),
        ("0 18 * * wed", "Every Wednesday at 18:00"),
        ("5 0 31 * *", "On day 31 of every month that has one at 00:05"),
        ("0 8 L * *", "On the last day of every month at 08:00"),
        ("*/15 * * * *", "Every 15 minutes"),
        ("10 */6 * * *", "Every 6 hours, from 00:10"),
        ("0 12 * * TUE#3", "At 12:00, on the 3rd Tuesday of the month"),
    ] {
        assert_eq!(table(pattern, "UTC").times(0, 0).words, words);
    }
    let next = table("0 9 * * *", "Europe/Berlin").times(ms("2024-03-30T12:00Z"), 1).next;
    assert_eq!(next[0].text, "Sun 31 Mar 2024, 09:00 CEST");
    for pattern in ["", "daily", "61 * * * *", "* * * *", "*/0 * * * *", "@reboot", "0 9 * * é", &"1,".repeat(500)] {
        let refusal = Timetable::new(pattern, TimeZone::UTC).err().unwrap().to_string();
        assert!(refusal.contains("30 9 * * MON-FRI") && refusal.len() < 300, "{refusal}");
    }
    assert_eq!(table("0 0 30 2 *", "UTC").after(0), None);
}

#[test]
fn a_time_is_run_within_the_grace_and_missed_after_it() {
    let (daily, nine) = (table("0 9 * * *", "UTC"), ms("2024-05-01T09:00Z"));
    let settled = nine - HOUR;
    let nothing = Reckoning { settled, ..Reckoning::default() };
    assert_eq!(daily.reckon(settled, nine - 1, true), nothing);
    assert_eq!(daily.reckon(settled, nine + 1, false), nothing);
    for now in [nine, nine + GRACE_MS - 1] {
        assert_eq!(daily.reckon(settled, now, true), Reckoning { lapse: None, due: Some(nine), settled: nine });
    }
    let lapse = |until, count| Some(Lapse { first: nine, until, count, more: false });
    assert_eq!(
        daily.reckon(settled, nine + GRACE_MS, true),
        Reckoning { lapse: lapse(nine, 1), due: None, settled: nine }
    );
    let woken = nine + 3 * DAY;
    assert_eq!(
        daily.reckon(settled, woken + 5, true),
        Reckoning { lapse: lapse(woken - DAY, 3), due: Some(woken), settled: woken }
    );
}

#[test]
fn a_long_absence_is_counted_only_so_far_and_a_wrong_clock_can_be_undone() {
    let (often, now) = (table("* * * * * *", "Europe/Berlin"), ms("2044-01-01T00:00Z"));
    let Reckoning { lapse, settled, .. } = often.reckon(ms("2024-01-01T00:00Z"), now, false);
    assert!(matches!(lapse, Some(Lapse { count: MOST_COUNTED, more: true, .. })));
    assert_eq!(settled, now - GRACE_MS);
    assert_eq!([now - DAY, now + HOUR, now + 2 * DAY].map(|it| schedule::restart(it, now)), [now, now + HOUR, now]);
}

/// A zone, and a change of its clocks since 2019.
fn changes() -> impl Strategy<Value = (&'static str, u64)> {
    (select(&ZONES[..]), 0..8_usize).prop_map(|(name, nth)| {
        let zone = TimeZone::get(name).unwrap();
        let change = zone.following("2019-01-01T00:00Z".parse().unwrap()).nth(nth).unwrap().timestamp();
        (name, change.as_millisecond().unsigned_abs())
    })
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    /// The truth is found without cron: the first minute at which the clock on the wall has reached that time.
    #[test]
    fn a_daily_time_comes_once_a_day((name, change) in changes(), hour in select(&[22, 23, 0, 1, 2, 3, 9][..]), minute in 0..60_i8) {
        let (zone, from) = (TimeZone::get(name).unwrap(), change - 30 * HOUR);
        let start = on_clock(&zone, from);
        let mut wanted = start.date().at(hour, minute, 0, 0);
        if wanted <= start {
            wanted += SignedDuration::from_hours(24);
        }
        let mut truth = Vec::new();
        for time in (0..60 * 60).map(|minutes| from + minutes * MINUTE) {
            if on_clock(&zone, time) >= wanted {
                truth.push(time);
                wanted += SignedDuration::from_hours(24);
            }
        }
        let daily = table(&format!("{minute} {hour} * * *"), name);
        prop_assert_eq!(Vec::from_iter(daily.all_after(from).take(truth.len())), truth);
    }

    #[test]
    fn an_interval_keeps_its_pace((name, change) in changes(), step in select(&[5, 10, 15, 30][..]), early in 1..3 * HOUR) {
        let often = table(&format!("*/{step} * * * *"), name);
        let times = Vec::from_iter(often.all_after(change - early).take_while(|time| *time < change + 3 * HOUR));
        prop_assert!(times[0] - (change - early) <= step * MINUTE);
        prop_assert!(times.windows(2).all(|pair| pair[1] - pair[0] == step * MINUTE), "{times:?}");
    }

    #[test]
    fn whatever_the_clock_does_each_time_is_run_or_missed_once(
        (name, change) in changes(),
        pattern in select(&["*/20 * * * *", "30 0-3 * * *", "0 * * * *"][..]),
        looks in proptest::collection::vec((0..48_u64, 0..2 * GRACE_MS, any::<bool>()), 1..25),
    ) {
        let (table, start) = (table(pattern, name), change - 4 * HOUR);
        let (mut settled, mut run, mut missed) = (start, Vec::new(), 0);
        for (tens, late, can_run) in looks {
            let now = start + tens * 10 * MINUTE + late;
            let reckoning = table.reckon(settled, now, can_run);
            prop_assert!(reckoning.settled >= settled && reckoning.due.is_none_or(|due| now - due < GRACE_MS));
            run.extend(reckoning.due);
            missed += reckoning.lapse.map_or(0, |lapse| lapse.count as usize);
            settled = reckoning.settled;
        }
        prop_assert!(run.is_sorted_by(|one, next| one < next));
        prop_assert_eq!(run.len() + missed, table.all_after(start).take_while(|time| *time <= settled).count());
    }

    #[test]
    fn no_pattern_panics(pattern in r"([-*/,?#+LW0-9]{1,4} |MON |JAN ){4,6}[*0-7]") {
        if let Ok(table) = Timetable::new(&pattern, TimeZone::UTC) {
            prop_assert!(!table.times(ms("2024-01-01T00:00Z"), 1).words.is_empty());
        }
    }
}
