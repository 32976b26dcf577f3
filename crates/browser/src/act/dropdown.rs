//! Chooses from a scripted list: a drop-down, a menu, or an autocomplete's suggestions.

use std::collections::HashSet;

use serde::Deserialize;
use tiller_protocol::{GroupKind, Node, ReadBack, Ref, Role, Snapshot};
use tiller_rules::text::fold;
use tokio::time::Instant;

use super::{
    field::{Field, Kind},
    select::{FOR_OPTIONS, choose},
    typing::Typing,
    unless_gone,
};
use crate::{ActError, Tab, tab::Spot};

/// A custom list while it is being searched.
struct Dropdown<'a> {
    target: &'a Node,
    spot: Spot,
    /// What was on the page before it opened.
    before: HashSet<Ref>,
}

/// `shownChoices` in `page/isolated/dropdowns.ts`.
#[derive(Default, Deserialize)]
struct Shown {
    inside: Vec<String>,
    around: Vec<String>,
}

/// How often the name occurs as whole words: "Aliens" does not mention "Alien".
fn mentions(text: &str, name: &str) -> usize {
    let (text, name) = (fold(text), fold(name));
    // Chinese and Japanese put no spaces between words.
    let joins = |character: char| character.is_alphanumeric() && character < '\u{2e80}';
    let is_whole =
        |(at, _): &(usize, &str)| !text[..*at].ends_with(joins) && !text[at + name.len()..].starts_with(joins);
    text.match_indices(&name).filter(is_whole).count()
}

fn names(offers: &[Node]) -> impl Iterator<Item = &str> + Clone {
    offers.iter().map(|node| node.name.as_str())
}

/// What to type to have the option suggested. Many lists search by only the first part of what they show.
fn queries(option: &str) -> Vec<&str> {
    let first_part = option.split([',', '(', '<', ':', '·', '–', '—']).next();
    let first_word = option.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    let mut queries: Vec<_> = [Some(option), first_part, first_word].into_iter().flatten().map(str::trim).collect();
    queries.retain(|query| !query.is_empty());
    queries.dedup();
    queries
}

impl Tab {
    pub(super) async fn select_custom(
        &self,
        target: &Node,
        spot: Spot,
        field: &Field,
        option: &str,
    ) -> Result<ReadBack, ActError> {
        let page = std::sync::Arc::clone(&self.state().last_snapshot);
        let dropdown = Dropdown { target, spot, before: page.nodes.iter().map(|node| node.id).collect() };
        let laid_out =
            page.groups.iter().any(|group| group.id == target.id) && !dropdown.offers(&page, None).is_empty();
        let before: Shown = self.ask(&dropdown.spot, "shownChoices").await?;
        // A list that takes several may stop offering an option once it is a chip.
        if let (Kind::Line, Ok(chip)) = (field.kind, choose(option, before.inside.iter().map(String::as_str), false)) {
            return Ok(ReadBack::Holds { value: before.inside[chip].clone() });
        }
        if !laid_out && target.expanded != Some(true) {
            self.click(&dropdown.spot).await?;
            self.settle().await?;
        }
        let chosen = match self.find_option(&dropdown, field, option).await {
            Ok(chosen) => chosen,
            Err(error) => {
                self.close_list(&dropdown).await?;
                return Err(error);
            }
        };
        // In a list that takes several, a second click would take the option out again. The mark alone is not enough,
        // as some lists give it to the option that is merely highlighted.
        let taken = |node: &Node| node.selected || node.checked == Some(true);
        let shows = |text: &str| mentions(text, &chosen.name) > 0;
        let was_shown = shows(&before.around.join("\n")) || !target.editable && shows(&field.value);
        let held = chosen.checked == Some(true) || chosen.selected && (was_shown || laid_out);
        if !held {
            self.click(&self.spot(chosen.id).ok_or(ActError::Detached)?).await?;
            self.settle().await?;
        }
        let page = self.observe().await?;
        let marked = page.node(chosen.id).is_some_and(taken);
        let list_went = page.node(chosen.id).is_none();
        self.close_list(&dropdown).await?;

        let Some(now) = self.field_if_there(&dropdown.spot).await?.filter(|_| !self.state().has_moved_on()) else {
            return Ok(ReadBack::Gone);
        };
        let after: Shown = unless_gone(self.ask(&dropdown.spot, "shownChoices").await)?.unwrap_or_default();
        // The field may show a shorter form of the option. Text that we typed ourselves counts only once the list has gone.
        let renewed = !now.value.is_empty() && (now.value != field.value || target.editable);
        let abridged = renewed && list_went && mentions(&chosen.name, &now.value) > 0;
        let newly_shown = mentions(&after.around.join("\n"), &chosen.name)
            > mentions(&before.around.join("\n"), &chosen.name)
            || after.around.contains(&chosen.name) && !before.around.contains(&chosen.name);
        let holds = marked
            || shows(&now.value) && (list_went || field.kind != Kind::Line) && !laid_out
            || abridged
            || newly_shown && list_went;
        Ok(match chosen.role {
            _ if holds => ReadBack::Holds { value: chosen.name },
            // A menu's item is a command, and leaves no value behind.
            Role::Menuitem | Role::Link | Role::Button if list_went => ReadBack::Gone,
            _ if now.value.is_empty() => ReadBack::Differs { value: after.inside.join(", ") },
            _ => ReadBack::Differs { value: now.value },
        })
    }

    /// Looks at what is offered, then at what typing suggests, then further down the list.
    async fn find_option(&self, dropdown: &Dropdown<'_>, field: &Field, option: &str) -> Result<Node, ActError> {
        let mut offers = self.offers(dropdown).await?;
        if let Ok(index) = choose(option, names(&offers), false) {
            return Ok(offers.swap_remove(index));
        }
        let own = (field.kind == Kind::Line && !field.readonly).then(|| dropdown.spot.clone());
        let Some(filter) = self.search_box(dropdown).or(own) else { return self.search_list(dropdown, option).await };
        let mut offered: Vec<_> = names(&offers).map(str::to_owned).collect();
        for query in queries(option) {
            if !self.field(&filter).await?.focused {
                self.click(&filter).await?;
            }
            self.write_in_focus(filter.clone(), query, Typing::Replace).await?;
            self.settle().await?;
            match self.search_list(dropdown, option).await {
                Err(ActError::NoOption { offered: more, .. }) if offered.is_empty() => offered = more,
                Err(ActError::NoOption { .. }) => {}
                found => return found,
            }
        }
        Err(ActError::NoOption { option: option.to_owned(), offered })
    }

    /// Waits for the options to come, and scrolls through them.
    async fn search_list(&self, dropdown: &Dropdown<'_>, option: &str) -> Result<Node, ActError> {
        let deadline = Instant::now() + FOR_OPTIONS;
        let mut offers = self.offers(dropdown).await?;
        while matches!(choose(option, names(&offers), true), Err(ActError::NoOption { .. }))
            && self.list_around(&offers).is_none()
            && Instant::now() < deadline
        {
            self.changed(deadline.saturating_duration_since(Instant::now())).await;
            offers = self.offers(dropdown).await?;
        }
        if let (Err(_), Some(list)) = (choose(option, names(&offers), false), self.list_around(&offers)) {
            let mut seen: Vec<_> = names(&offers).map(str::to_owned).collect();
            if let Some(found) = self.scroll_to_option(dropdown, list, option, &mut seen).await? {
                return Ok(found);
            }
            // Only now is it known whether just one of all the options holds the words.
            let label = seen[choose(option, seen.iter().map(String::as_str), true)?].clone();
            if let Some(found) = self.scroll_to_option(dropdown, list, &label, &mut seen).await? {
                return Ok(found);
            }
        }
        Ok(offers.swap_remove(choose(option, names(&offers), true)?))
    }

    /// Adds the labels that it passes to `seen`.
    async fn scroll_to_option(
        &self,
        dropdown: &Dropdown<'_>,
        list: Ref,
        label: &str,
        seen: &mut Vec<String>,
    ) -> Result<Option<Node>, ActError> {
        let mut sweep = self.sweep_within(self.spot(list));
        loop {
            let mut offers = self.offers(dropdown).await?;
            if let Ok(index) = choose(label, names(&offers), false) {
                return Ok(Some(offers.swap_remove(index)));
            }
            offers.retain(|node| !seen.contains(&node.name));
            seen.extend(offers.into_iter().map(|node| node.name));
            if !sweep.advance().await? {
                sweep.restore().await;
                return Ok(None);
            }
        }
    }

    /// A search box that opened with the list.
    fn search_box(&self, dropdown: &Dropdown<'_>) -> Option<Spot> {
        let opened = |node: &&Node| node.editable && !node.readonly && !dropdown.before.contains(&node.id);
        let found =
            self.state().last_snapshot.nodes.iter().filter(opened).min_by_key(|node| !node.focused).map(|node| node.id);
        self.spot(found?)
    }

    /// The pane that scrolls these options.
    fn list_around(&self, offers: &[Node]) -> Option<Ref> {
        let page = &self.state().last_snapshot;
        page.ancestors(offers.first()?.group)
            .take(3)
            .find(|(_, group)| group.overflow.is_some())
            .map(|(_, group)| group.id)
    }

    async fn offers(&self, dropdown: &Dropdown<'_>) -> Result<Vec<Node>, ActError> {
        let page = self.observe().await?;
        let list: Option<Ref> = unless_gone(self.ask(&dropdown.spot, "controlledList").await)?.flatten();
        let list = list.and_then(|local| self.ref_of(&dropdown.spot.beside(local)));
        Ok(dropdown.offers(&page, list).into_iter().cloned().collect())
    }

    /// Escape is pressed only on a list that says it is open: otherwise it would close the dialog around it.
    async fn close_list(&self, dropdown: &Dropdown<'_>) -> Result<(), ActError> {
        let page = self.observe().await?;
        let says_open = page.node(dropdown.target.id).is_some_and(|node| node.expanded == Some(true));
        let new_list = page
            .groups
            .iter()
            .filter(|group| group.kind == GroupKind::Choices)
            .any(|group| page.nodes_in(group).iter().all(|node| !dropdown.before.contains(&node.id)));
        if says_open && new_list && page.dialog.is_none() {
            self.press("Escape").await?;
            self.settle().await?;
        }
        Ok(())
    }
}

impl Dropdown<'_> {
    /// What its own list holds, if it names one. Otherwise whatever has appeared, real options first.
    fn offers<'p>(&self, page: &'p Snapshot, list: Option<Ref>) -> Vec<&'p Node> {
        let own = page.groups.iter().find(|group| Some(group.id) == list || group.id == self.target.id);
        let usable = |node: &&Node| {
            !node.disabled && !node.label && !node.restless && !node.editable && node.id != self.target.id
        };
        let pool: Vec<_> = match own {
            Some(group) => page.nodes_in(group).iter().filter(usable).collect(),
            None => {
                let open = self.target.expanded == Some(true);
                let is_new = |node: &&Node| !self.before.contains(&node.id) || open && node.role == Role::Option;
                page.nodes.iter().filter(usable).filter(is_new).collect()
            }
        };
        let is_option =
            |node: &&Node| matches!(node.role, Role::Option | Role::Menuitem | Role::Treeitem | Role::Radio);
        if pool.iter().any(is_option) { pool.into_iter().filter(is_option).collect() } else { pool }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ever_less_of_an_option_is_typed() {
        assert_eq!(queries("New York, US"), ["New York, US", "New York", "New"]);
        assert_eq!(queries("Oslo"), ["Oslo"]);
        assert_eq!(queries("(none)"), ["(none)", "none"]);
    }
}
