//! Everyday patterns as a person would say them.

const DAYS: [&str; 8] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// `None` for any other pattern.
pub fn everyday(pattern: &str) -> Option<String> {
    let pattern = pattern.to_ascii_lowercase();
    let [minute, hour, day, "*", weekday] = Vec::from_iter(pattern.split(' '))[..] else { return None };
    let number = |field: &str| field.parse::<u8>().ok();
    let Some(hour) = number(hour) else {
        // A step that does not divide its field leaves a shorter gap at the end, so it is not "every".
        let step =
            |field: &str, of: u8| number(field.strip_prefix("*/")?).filter(|it| *it > 1 && of.is_multiple_of(*it));
        return match (number(minute), hour) {
            _ if (day, weekday) != ("*", "*") => None,
            (None, "*") => Some(format!("Every {} minutes", step(minute, 60)?)),
            (Some(0), "*") => Some("Every hour, on the hour".to_owned()),
            (Some(minute), "*") => Some(format!("Every hour, at {minute} past")),
            (Some(minute), _) => Some(format!("Every {} hours, from 00:{minute:02}", step(hour, 24)?)),
            (None, _) => None,
        };
    };
    let days = match (day, weekday) {
        ("*", "*") => "Every day".to_owned(),
        ("*", "1-5" | "mon-fri") => "Every weekday".to_owned(),
        ("*", _) => {
            let named = || DAYS.iter().find(|name| name.get(..3).is_some_and(|it| it.eq_ignore_ascii_case(weekday)));
            format!("Every {}", number(weekday).and_then(|number| DAYS.get(usize::from(number))).or_else(named)?)
        }
        ("l", "*") => "On the last day of every month".to_owned(),
        (_, "*") => match number(day)? {
            day @ ..=28 => format!("On day {day} of every month"),
            day => format!("On day {day} of every month that has one"),
        },
        _ => return None,
    };
    Some(format!("{days} at {hour:02}:{:02}", number(minute)?))
}
