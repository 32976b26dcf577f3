//! Reads an element after an action, and judges whether it holds what was put in.

use tiller_protocol::ReadBack;
use tiller_rules::{data, text::fold};

use super::{
    field::{Field, Kind},
    slider::{Gauge, same},
    unless_gone,
};
use crate::{BrowserError, Tab, tab::Spot};

/// What an element should hold.
#[derive(Clone)]
pub enum Expected {
    Text {
        spot: Spot,
        text: String,
    },
    /// At its end, after all that was there.
    Added {
        spot: Spot,
        text: String,
        before: String,
    },
    /// Anywhere in it.
    Inserted {
        spot: Spot,
        text: String,
        before: String,
    },
    Segments {
        spot: Spot,
        typed: Vec<(Spot, String)>,
    },
    Slid {
        spot: Spot,
        goal: f64,
    },
    Checked {
        spot: Spot,
        wanted: bool,
    },
    /// Among the chosen options of a native list.
    Listed {
        spot: Spot,
        label: String,
    },
    /// It had to be read earlier, before the page moved on.
    Known(ReadBack),
}

impl Expected {
    pub fn text(spot: Spot, text: &str) -> Self {
        Self::Text { spot, text: text.to_owned() }
    }
}

impl Tab {
    pub(super) async fn read_back(&self, expected: Expected) -> Result<ReadBack, BrowserError> {
        let spot = match &expected {
            Expected::Known(read) => return Ok(read.clone()),
            Expected::Text { spot, .. }
            | Expected::Added { spot, .. }
            | Expected::Inserted { spot, .. }
            | Expected::Segments { spot, .. }
            | Expected::Slid { spot, .. }
            | Expected::Checked { spot, .. }
            | Expected::Listed { spot, .. } => spot,
        };
        let replaced = self.state().has_moved_on();
        let field = if replaced { None } else { self.field_if_there(spot).await? };
        let Some(field) = field else { return Ok(ReadBack::Gone) };
        self.judge(&expected, spot, field).await
    }

    pub(super) async fn judge(&self, expected: &Expected, spot: &Spot, field: Field) -> Result<ReadBack, BrowserError> {
        let mut value = field.value;
        let keeps_breaks = |text: &str, before: &str| {
            !matches!(field.kind, Kind::Area | Kind::Editor)
                || lines(&value).len() >= lines(&format!("{before}{text}")).len()
        };
        let holds = match expected {
            Expected::Text { text, .. } if field.input == "password" => value == *text,
            Expected::Text { text, .. } if field.partial => ends_alike(text, &value),
            Expected::Added { text, before, .. } if field.partial => ends_alike(&format!("{before}{text}"), &value),
            Expected::Text { text, .. } => is_reformatted(text, &value) && keeps_breaks(text, ""),
            Expected::Added { text, before, .. } => {
                is_reformatted(&format!("{before}{text}"), &value) && keeps_breaks(text, before)
            }
            Expected::Inserted { text, before, .. } => {
                let count = |within: &str| squeezed(within).matches(&squeezed(text)).count();
                count(&value) > count(before) || is_reformatted(text, &value)
            }
            Expected::Segments { typed, .. } => self.segments_hold(typed).await?,
            Expected::Slid { goal, .. } => {
                self.gauge(spot).await?.and_then(|gauge| gauge.now).is_some_and(|now| same(now, *goal))
            }
            Expected::Checked { wanted, .. } => {
                value = if field.checked == Some(true) { "checked" } else { "unchecked" }.to_owned();
                field.checked == Some(*wanted)
            }
            Expected::Listed { label, .. } => {
                self.list_options(spot).await?.iter().any(|option| option.selected && option.label == *label)
            }
            Expected::Known(_) => true,
        };
        if field.input == "password" {
            value = "•".repeat(value.chars().count());
        }
        Ok(if holds { ReadBack::Holds { value } } else { ReadBack::Differs { value } })
    }

    async fn gauge(&self, spot: &Spot) -> Result<Option<Gauge>, BrowserError> {
        unless_gone(self.ask(spot, "gauge").await)
    }

    async fn segments_hold(&self, typed: &[(Spot, String)]) -> Result<bool, BrowserError> {
        for (part, value) in typed {
            let Some(Gauge { now, text: shown, .. }) = self.gauge(part).await? else { return Ok(false) };
            let holds = match number(value) {
                Some(wanted) => now == Some(wanted) || number(&shown) == Some(wanted),
                None if value.is_empty() => now.is_none(),
                None => fold(&shown).starts_with(&fold(value)),
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn squeezed(text: &str) -> String {
    fold(text).chars().filter(|character| !character.is_whitespace()).collect()
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(squeezed).filter(|line| !line.is_empty()).collect()
}

/// For an editor that draws only the lines around the caret: they agree for as far back as both are known.
fn ends_alike(known: &str, drawn: &str) -> bool {
    let (known, drawn) = (lines(known), lines(drawn));
    !known.is_empty() && !drawn.is_empty() && (known.ends_with(&drawn) || drawn.ends_with(&known))
}

/// The number in `1,200.50`, `£40` or `12,5 %`.
pub fn number(text: &str) -> Option<f64> {
    let bare = text.replace(|character: char| character.is_alphabetic() || character.is_whitespace(), "");
    data::number(&bare).filter(|_| text.chars().filter(|character| character.is_alphabetic()).count() <= 3)
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Day and month may come in either order before the year, as a page's locale is not known, but never after it.
fn shows_date(shown: &str, year: usize, month: usize, day: usize) -> bool {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let named = fold(shown).split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(MONTHS[month - 1]));
    let is_year = |number: usize| number == year || number == year % 100;
    match *numbers(shown).as_slice() {
        [first, second, third] if first == year => [second, third] == [month, day],
        [first, second, third] => is_year(third) && [[day, month], [month, day]].contains(&[first, second]),
        [first, second] => named && (first == day && is_year(second) || [first, second] == [year, day]),
        _ => false,
    }
}

/// Whether a field that shows `shown` has taken `typed`: it may dress the text up, but not lose or change any of it.
fn is_reformatted(typed: &str, shown: &str) -> bool {
    if squeezed(typed) == squeezed(shown) {
        return true;
    }
    let iso = typed.split('-').map(str::len).eq([4, 2, 2]);
    if let ([year, month @ 1..=12, day], true) = (numbers(typed).as_slice(), iso) {
        return shows_date(shown, *year, *month, *day);
    }
    let with_comma = || number(typed).filter(|_| typed.contains(',') && !typed.contains(char::is_alphabetic));
    let amount = typed.trim().parse::<f64>().ok().filter(|amount| amount.is_finite()).or_else(with_comma);
    if amount.is_some()
        && number(shown) == amount
        && !(typed.starts_with('0') && !typed.contains('.') && typed.len() > 1)
    {
        return true;
    }
    // An amount whose point or sign has moved or gone is another amount, and so is one that has gained either.
    let is_amount = |text: &str| number(text).is_some_and(|amount| amount.fract() != 0.0 || amount < 0.0);
    let has_gained = is_amount(shown) && (shown.matches(['.', ',']).count() == 1 || number(shown) < Some(0.0));
    if amount.is_some() && (is_amount(typed) || has_gained) {
        return false;
    }
    let has_letters = typed.chars().any(char::is_alphabetic);
    let separators = if has_letters { "-" } else { "-()/.,:+" };
    let core = |text: &str, dropped: &str| squeezed(text).replace(|c| dropped.contains(c), "");
    let wanted = core(typed, separators);
    // A mask's own characters stay when it is empty, and may include a country code.
    let got = core(shown, &format!("{separators}_()/:"));
    let prefixed = shown.trim_start().starts_with('+')
        && !wanted.is_empty()
        && got.ends_with(&wanted)
        && got.len() <= wanted.len() + 3;
    got == wanted || prefixed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_may_dress_the_text_up() {
        let pairs = [
            ("5551234567", "(555) 123-4567"),
            ("5551234567", "+1 (555) 123-4567"),
            ("555-1234", "5551234"),
            ("4242424242424242", "4242 4242 4242 4242"),
            ("1200", "£1,200.00"),
            ("1200.5", "1.200,50 €"),
            ("0.125", "0,125"),
            ("12,50", "12.50"),
            ("1,250", "1250"),
            ("-5", "−5"),
            ("-5", "-CHF 5.00"),
            ("12", "12 m"),
            ("ab12cd", "AB12 CD"),
            ("2031-03-09", "09/03/2031"),
            ("2031-03-09", "09/03/31"),
            ("2031-03-09", "Mar 9, 2031"),
            ("2031-03-09", "2031年3月9日"),
            ("03092031", "03/09/2031"),
            ("one\ntwo", "one\n\ntwo"),
            ("", "(___) ___-____"),
        ];
        for (typed, shown) in pairs {
            assert!(is_reformatted(typed, shown), "{typed:?} as {shown:?}");
        }
    }

    #[test]
    fn a_partly_drawn_document_must_agree_in_every_line_that_is_known() {
        assert!(ends_alike("b\nc\nnew", "c\nnew") && ends_alike("c\nnew", "b\nc\nnew"));
        assert!(!ends_alike("b\nc\nnew", "ab\nc\nnew") && !ends_alike("b\nc\nnew", "b\nc") && !ends_alike("new", ""));
    }

    #[test]
    fn a_field_may_not_lose_or_change_any_of_it() {
        let pairs = [
            ("abc", ""),
            ("12a4", "124"),
            ("123456", "1234"),
            ("12.5", "125"),
            ("12,50", "1250"),
            ("1.250,50", "1.25050"),
            ("-5", "5"),
            ("5", "−5"),
            ("125", "0,125"),
            ("1250", "12.50"),
            ("007", "7"),
            ("a@b.example", "abexample"),
            ("2031-03-09", "20/31/0309"),
            ("2031-03-09", "2031-09-03"),
            ("2031-03-09", "Sep 9, 2031"),
            ("hi 🌻", "hi"),
            ("new", "oldnew"),
            ("", "0"),
        ];
        for (typed, shown) in pairs {
            assert!(!is_reformatted(typed, shown), "{typed:?} as {shown:?}");
        }
    }
}
