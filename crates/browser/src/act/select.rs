//! Chooses an option from whatever kind of list the target turns out to be, and works the native ones.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tiller_protocol::{Element, Ref, Role};
use tiller_rules::{
    locate::option::{is_named_by, is_spelt_as},
    text::fold,
};
use tokio::time::Instant;

use super::{
    cell::Edit,
    field::{Field, Kind},
    keyboard::PRIMARY_BIT,
    pointer::{Aiming, Press},
    read_back::Expected,
    typing::Typing,
    unless_gone,
};
use crate::{ActError, BrowserError, Tab, tab::Spot};

/// For options that come by ways that settling cannot follow.
pub const FOR_OPTIONS: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
pub struct ListOption {
    pub label: String,
    value: String,
    pub disabled: bool,
    pub selected: bool,
}

/// The label that is the option in full, or else the only one that it names.
pub fn choose<'a>(
    option: &str,
    labels: impl Iterator<Item = &'a str> + Clone,
    loosely: bool,
) -> Result<usize, ActError> {
    let folded = fold(option);
    let tests: [&dyn Fn(&str) -> bool; 4] = [
        &|label| label == option,
        &|label| fold(label) == folded,
        &|label| loosely && is_spelt_as(label, option),
        &|label| loosely && is_named_by(label, option, labels.clone()),
    ];
    for (rank, fits) in tests.into_iter().enumerate() {
        let fitting: Vec<_> = labels.clone().enumerate().filter(|(_, label)| fits(label)).collect();
        match fitting.as_slice() {
            [] => {}
            // A list often repeats its favourites at the top.
            [(first, _), others @ ..] if others.is_empty() || rank == 0 => return Ok(*first),
            _ => {
                let fitting = fitting.iter().map(|(_, label)| (*label).to_owned()).collect();
                return Err(ActError::SeveralOptions { option: option.to_owned(), fitting });
            }
        }
    }
    Err(ActError::NoOption {
        option: option.to_owned(),
        offered: labels.filter(|label| !label.is_empty()).map(str::to_owned).collect(),
    })
}

impl Tab {
    pub(super) async fn select(&self, target: &Element, option: &str) -> Result<Expected, ActError> {
        let spot = self.locate(target)?;
        let field = self.field(&spot).await?;
        match field.kind {
            Kind::List => self.select_native(spot, &field, target.node.role, option).await,
            Kind::Picker | Kind::Slider | Kind::Segments => self.fill(target, option, Typing::Replace).await,
            // A datalist only suggests, in a pop-up that is not part of the page.
            Kind::Line if !target.node.options.is_empty() => {
                let options = &target.node.options;
                self.write(spot, &options[choose(option, options.iter().map(String::as_str), true)?], Typing::Replace)
                    .await
            }
            Kind::Other if self.is_cell(target) => self.edit_cell(spot, option, Edit::Select).await,
            _ => self.select_custom(&target.node, spot, &field, option).await.map(Expected::Known),
        }
    }

    pub(super) async fn list_options(&self, spot: &Spot) -> Result<Vec<ListOption>, BrowserError> {
        Ok(unless_gone(self.ask(spot, "listOptions").await)?.unwrap_or_default())
    }

    async fn select_native(&self, spot: Spot, field: &Field, role: Role, option: &str) -> Result<Expected, ActError> {
        let deadline = Instant::now() + FOR_OPTIONS;
        let (index, chosen) = loop {
            let mut options = self.list_options(&spot).await?;
            let by_value = options.iter().position(|known| known.value == option);
            match choose(option, options.iter().map(|known| known.label.as_str()), true)
                .or_else(|none| by_value.ok_or(none))
            {
                Ok(index) => break (index, options.swap_remove(index)),
                Err(ActError::NoOption { .. }) if Instant::now() < deadline => self.changed(FOR_OPTIONS).await,
                Err(error) => return Err(error),
            }
        };
        if chosen.disabled {
            return Err(ActError::BadValue { value: chosen.label, wanted: "an option that is not disabled" });
        }
        if chosen.selected {
            self.aim(&spot, Aiming::PRESS).await?;
        } else if role == Role::Listbox || field.styled_list {
            if role != Role::Listbox {
                self.click(&spot).await?;
            }
            let row = self
                .call::<Option<Ref>>(&spot.frame, "option", json!([spot.local, index]))
                .await?
                .ok_or(ActError::Detached)?;
            let modifiers = if field.multiple { PRIMARY_BIT } else { 0 };
            self.press_on(&spot.beside(row), Aiming::PRESS, Press { modifiers, ..Press::CLICK }).await?;
        } else {
            self.focus(&spot).await?;
            // `page/isolated/natives.ts` says why it goes this way. On macOS the key would open the system's menu.
            if cfg!(target_os = "macos") {
                self.tell(&spot.frame, "forceValue", json!([spot.local, index])).await?;
            } else {
                self.tell(&spot.frame, "approachOption", json!([spot.local, index])).await?;
                self.press("ArrowDown").await?;
            }
        }
        Ok(Expected::Listed { spot, label: chosen.label })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_label_beats_a_longer_one_and_a_part_must_be_whole_words() {
        let labels = ["Black walnut", "walnut", "Walnut", "Paris, France", "York, UK", "New York, US"];
        let chosen = |option| choose(option, labels.iter().copied(), true).map(|index| labels[index]);
        assert_eq!(chosen("Walnut").unwrap(), "Walnut");
        assert_eq!(chosen("paris").unwrap(), "Paris, France");
        assert!(matches!(chosen("Par"), Err(ActError::NoOption { .. })));
        assert_eq!(chosen("York").unwrap(), "York, UK");
        let twice = ["York, UK", "York, US"];
        assert!(matches!(choose("York", twice.into_iter(), true), Err(ActError::SeveralOptions { .. })));
    }

    #[test]
    fn a_label_may_describe_its_option_but_not_be_another() {
        let among = |option, label| choose(option, ["Choose", label, "Standard delivery"].into_iter(), true).is_ok();
        for (option, label) in [
            ("Germany", "🇩🇪 Germany (+49)"),
            ("Germany", "DE – Germany"),
            ("Express", "Express delivery"),
            ("Courier", "Courier £5.00"),
            ("Ann Lee", "Ann Lee ann@example.com"),
            ("Pro", "Pro For teams that need more"),
            ("Acme Ltd", "1042 Acme Ltd"),
            ("12", "12 months"),
            ("e mail", "E-mail"),
        ] {
            assert!(among(option, label), "{option} as {label}");
        }
        for (option, label) in [
            ("Approved", "Not approved"),
            ("Guinea", "Guinea-Bissau"),
            ("Virginia", "West Virginia"),
            ("Ann Lee", "Ann Lee Jr"),
            ("A-", "A+"),
            ("A", "A+"),
            ("C#", "C++"),
            ("5", "-5"),
            ("1", "1.5"),
            ("Floor", "Floor 7"),
        ] {
            assert!(!among(option, label), "{option} as {label}");
        }
    }
}
