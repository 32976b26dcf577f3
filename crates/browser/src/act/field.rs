//! Fields that take a value but not as plain text: dates, times, ranges, codes.

use serde::Deserialize;
use serde_json::json;
use tiller_protocol::Ref;

use super::{pointer::Aiming, read_back::Expected, unless_gone};
use crate::{ActError, BrowserError, Tab, tab::Spot};

/// `Field` in `page/isolated/fields.ts`.
#[derive(Deserialize)]
pub struct Field {
    pub kind: Kind,
    pub value: String,
    pub checked: Option<bool>,
    pub readonly: bool,
    pub focused: bool,
    pub in_form: bool,
    pub multiple: bool,
    pub styled_list: bool,
    pub partial: bool,
    pub unheard: bool,
    pub input: String,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Line,
    Area,
    Editor,
    Picker,
    Slider,
    List,
    Boxes,
    Segments,
    File,
    Other,
}

#[derive(Deserialize)]
pub struct Piece {
    pub id: Ref,
    pub name: String,
}

fn format_of(input: &str) -> &'static str {
    match input {
        "date" => "a date like 2031-03-09",
        "time" => "a time like 14:05",
        "datetime-local" => "a date and time like 2031-03-09T14:05",
        "month" => "a month like 2031-03",
        "week" => "a week like 2031-W10",
        "color" => "a colour like #336699",
        _ => "a number within its range, and on one of its steps",
    }
}

impl Tab {
    pub(super) async fn field(&self, spot: &Spot) -> Result<Field, ActError> {
        self.ask::<Option<Field>>(spot, "field").await?.ok_or(ActError::Detached)
    }

    pub(super) async fn field_if_there(&self, spot: &Spot) -> Result<Option<Field>, BrowserError> {
        Ok(unless_gone(self.ask(spot, "field").await)?.flatten())
    }

    /// Gives the focus without a click, where a click would open a pop-up or move a thumb. It must still be in reach.
    pub(super) async fn focus(&self, spot: &Spot) -> Result<(), ActError> {
        self.aim(spot, Aiming::PRESS).await?;
        self.ask::<bool>(spot, "focus").await?.then_some(()).ok_or(ActError::NotEditable)
    }

    pub(super) async fn key_mode(&self, spot: &Spot, mode: Option<&str>) -> Result<(), BrowserError> {
        unless_gone(self.tell(&spot.frame, "setKeyMode", json!([mode])).await).map(drop)
    }

    /// `page/isolated/natives.ts` says why it goes this way.
    pub(super) async fn set_picker(&self, spot: Spot, field: &Field, text: &str) -> Result<Expected, ActError> {
        let value = match field.input.as_str() {
            "datetime-local" => text.trim().replacen(' ', "T", 1),
            "time" if text.trim().find(':') == Some(1) => format!("0{}", text.trim()),
            _ => text.trim().to_owned(),
        };
        if field.readonly {
            return Err(ActError::ReadOnly);
        }
        self.focus(&spot).await?;
        if field.value == value {
            return Ok(Expected::text(spot, &value));
        }
        let is_moment = !matches!(field.input.as_str(), "range" | "color");
        // Emptying one part empties the value, and the page hears of that. The other parts follow below.
        if value.is_empty() && is_moment {
            self.press("Backspace").await?;
        }
        if !self.call::<bool>(&spot.frame, "presetValue", json!([spot.local, value])).await? {
            return Err(ActError::BadValue { value: text.to_owned(), wanted: format_of(&field.input) });
        }
        let last_key = match field.input.as_str() {
            "range" => self.ask::<Option<String>>(&spot, "stepAside").await?,
            "color" => None,
            _ if value.is_empty() => return Ok(Expected::text(spot, "")),
            _ => {
                self.key_mode(&spot, Some("unheard")).await?;
                self.press("ArrowDown").await?;
                self.key_mode(&spot, None).await?;
                let stepped = self.field(&spot).await?.value != value;
                stepped.then(|| "ArrowUp".to_owned())
            }
        };
        if let Some(key) = &last_key {
            self.press(key).await?;
        }
        let missed = self.field_if_there(&spot).await?.is_some_and(|field| field.value != value);
        // A scripted slider can take the keys of the range inside it, and step from its own idea of the value.
        if missed && last_key.is_some() && !is_moment {
            return self.slide(spot, &value).await;
        }
        if missed || last_key.is_none() {
            self.tell(&spot.frame, "forceValue", json!([spot.local, value])).await?;
        }
        Ok(Expected::text(spot, &value))
    }

    /// Each character goes to its own box, whether or not the page moves the focus along.
    pub(super) async fn fill_boxes(&self, spot: Spot, field: &Field, text: &str) -> Result<Expected, ActError> {
        let code: String = text.chars().filter(|character| !matches!(character, ' ' | '-')).collect();
        if code.chars().count() > field.pieces.len() {
            return Err(ActError::BadValue {
                value: "so long a code".to_owned(),
                wanted: "one character for each box",
            });
        }
        let boxes: Vec<_> = field.pieces.iter().map(|piece| spot.beside(piece.id)).collect();
        if !field.value.is_empty() {
            for part in boxes.iter().rev() {
                if !self.field(part).await?.value.is_empty() {
                    self.click(part).await?;
                    self.select_all().await?;
                    self.press("Backspace").await?;
                }
            }
        }
        for (part, character) in boxes.iter().zip(code.chars()) {
            if !self.field(part).await?.focused {
                self.click(part).await?;
            }
            self.type_keys(character.encode_utf8(&mut [0; 4])).await?;
            unless_gone(self.tell(&spot.frame, "nextFrame", json!([])).await)?;
        }
        Ok(Expected::text(spot, &code))
    }

    /// An ISO date or time goes to the segments by their names, and any other in the order written.
    pub(super) async fn fill_segments(&self, spot: Spot, field: &Field, text: &str) -> Result<Expected, ActError> {
        let names: Vec<_> = field.pieces.iter().map(|piece| piece.name.to_lowercase()).collect();
        let values = segment_values(text, &names).ok_or(ActError::BadValue {
            value: text.to_owned(),
            wanted: "an ISO date or time, or a value for each of its parts",
        })?;
        let mut typed = Vec::new();
        for (piece, value) in field.pieces.iter().zip(values) {
            let part = spot.beside(piece.id);
            self.click(&part).await?;
            // An empty field puts the caret in its first segment, wherever it is clicked.
            self.tell(&spot.frame, "nextFrame", json!([])).await?;
            self.ask::<bool>(&part, "focus").await?;
            if value.is_empty() {
                self.press("Delete").await?;
            }
            for character in value.chars() {
                self.type_keys(character.encode_utf8(&mut [0; 4])).await?;
                self.tell(&spot.frame, "nextFrame", json!([])).await?;
            }
            typed.push((part, value));
        }
        Ok(Expected::Segments { spot, typed })
    }
}

fn segment_values(text: &str, names: &[String]) -> Option<Vec<String>> {
    let parts: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric() || c == 'T').filter(|part| !part.is_empty()).collect();
    let half_day = |name: &String| ["meridiem", "am/pm", "dayperiod"].iter().any(|word| name.contains(word));
    let twelve_hours = names.iter().any(half_day);
    let iso_date = parts.first().is_some_and(|first| first.len() == 4) && text.contains('-');
    if parts.is_empty() {
        return Some(vec![String::new(); names.len()]);
    }
    if !iso_date && parts.len() == names.len() {
        let first_letter =
            |(part, name): (&&str, _)| if half_day(name) { part.chars().take(1).collect() } else { (*part).to_owned() };
        return Some(parts.iter().zip(names).map(first_letter).collect());
    }
    let units = ["year", "month", "day", "hour", "minute", "second"];
    let given = |unit: &str| {
        units[if iso_date { 0 } else { 3 }..].iter().zip(&parts).find(|(name, _)| **name == unit).map(|(_, part)| *part)
    };
    let hour = given("hour").and_then(|hour| hour.parse::<u8>().ok());
    let value = |name: &String| match *units.iter().find(|unit| name.contains(**unit)).unwrap_or(&"") {
        _ if half_day(name) => Some(if hour? < 12 { "A" } else { "P" }.to_owned()),
        "hour" if twelve_hours => Some(format!("{:02}", (hour? % 12 + 11) % 12 + 1)),
        unit => given(unit).map(str::to_owned),
    };
    names.iter().map(value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str, names: &str) -> Option<String> {
        segment_values(text, &names.split(' ').map(str::to_owned).collect::<Vec<_>>()).map(|values| values.join(" "))
    }

    #[test]
    fn an_iso_value_follows_the_order_of_the_segments() {
        assert_eq!(values("2031-03-09", "day month year").unwrap(), "09 03 2031");
        assert_eq!(values("2031-03-09T14:05", "month day year hours minutes meridiem").unwrap(), "03 09 2031 02 05 P");
        assert_eq!(values("00:30", "hours minutes meridiem").unwrap(), "12 30 A");
    }

    #[test]
    fn any_other_value_goes_in_as_written_if_it_has_every_part() {
        assert_eq!(values("03/09/2031", "month day year").unwrap(), "03 09 2031");
        assert_eq!(values("03/09", "month day year"), None);
    }
}
