//! Targets and fingerprints as Playwright locators. A "way" is a function from a frame to a locator, and the first
//! way that finds anything counts.

use tiller_protocol::{Attribute, Fingerprint, GroupKind, Role, Target};

use super::values::{selector, string, template};
use crate::{
    locate::{Kind, Ordinal, Phrase, Purpose, Reading, Relation, readings},
    workflow::{self, Flaw, Word},
};

/// A noncharacter, before the number of a name that is a template.
const MARK: char = '\u{fdd1}';

/// The ways for a condition's or a loop's target.
pub(super) fn written(target: &str) -> Result<String, Flaw> {
    ways(&workflow::target(target)?, None, Purpose::Point)
}

pub(super) fn ways(target: &Target, recorded: Option<&Fingerprint>, purpose: Purpose) -> Result<String, Flaw> {
    let locators = match (target, recorded) {
        (Target::Css(css), _) => vec![format!("page.locator({})", selector(css)?)],
        (Target::TestId(id), _) => vec![format!("testId(page, {})", template(id)?)],
        (_, Some(recorded)) if !remembered(recorded)?.is_empty() => remembered(recorded)?,
        (Target::Described(words), _) => described(words, purpose)?,
        (Target::SearchBox | Target::Ref(_), _) => {
            vec![r#"page.getByRole("searchbox")"#.to_owned(), "field(page, /search/i)".to_owned()]
        }
    };
    Ok(locators.iter().map(|locator| format!("(page) => {locator}")).collect::<Vec<_>>().join(", "))
}

/// The locator of the row that the element was recorded in.
pub(super) fn row_of(recorded: &Fingerprint) -> Result<Option<String>, Flaw> {
    let fit = if recorded.row_in_part { "saying" } else { "named" };
    recorded.row.as_ref().map(|row| Ok(format!("row(page, page, {fit}({}))", template(row)?))).transpose()
}

fn remembered(recorded: &Fingerprint) -> Result<Vec<String>, Flaw> {
    let area = row_of(recorded)?.unwrap_or_else(|| "page".to_owned());
    let (name, label) = (template(&recorded.name)?, template(&recorded.label)?);
    let marks = [
        (Attribute::Name, "name"),
        (Attribute::Id, "id"),
        (Attribute::Placeholder, "placeholder"),
        (Attribute::Title, "title"),
    ];
    let test_id = recorded.attributes.get(&Attribute::TestId).map(|id| format!("testId({area}, {})", string(id)));
    let mark = test_id.or_else(|| {
        let (html, value) = marks.iter().find_map(|(key, html)| Some((html, recorded.attributes.get(key)?)))?;
        Some(format!("{area}.locator({})", string(&format!("[{html}={}]", tiller_protocol::quoted(value)))))
    });
    let mut found = Vec::new();
    if let Some(kind) = recorded.container {
        let title = [(&recorded.label, &label), (&recorded.name, &name)].into_iter().find(|(text, _)| !text.is_empty());
        match kind {
            GroupKind::Cell if !recorded.column.is_empty() => {
                found.push(format!("cell({area}, {})", string(&recorded.column)))
            }
            GroupKind::Row | GroupKind::Item if recorded.row.is_some() => found.push(area.clone()),
            _ => found.extend(title.map(|(_, title)| format!("{area}.getByLabel(named({title}))"))),
        }
        found.extend(mark);
        if let Some(css) = container(kind).map(string) {
            found.extend(title.map(|(_, title)| format!("titled(page, {area}, {css}, named({title}))")));
            found.push(format!("{area}.locator({css})"));
        } else {
            found.extend(title.map(|(_, title)| format!("beside({area}, named({title}))")));
        }
        return Ok(found);
    }
    let is_text = matches!(recorded.role, Role::Text | Role::Clickable | Role::Canvas);
    if recorded.varies && recorded.row.is_some() && !recorded.column.is_empty() {
        found.push(format!("cell({area}, {})", string(&recorded.column)));
    } else if recorded.varies && !recorded.label.is_empty() {
        found.push(format!("beside({area}, named({label}))"));
    }
    if recorded.name.contains(|c| !matches!(c, '*' | ' ')) {
        let name = if recorded.varies { format!("saying({name}, true)") } else { format!("named({name})") };
        let place = recorded.place.filter(|_| recorded.row.is_none());
        let nth = place.map(|it| format!(".nth({})", it.nth.saturating_sub(1))).unwrap_or_default();
        found.push(match recorded.role {
            _ if is_text => format!("{area}.getByText({name}).filter({{ visible: true }}){nth}"),
            Role::Textbox | Role::File => format!("field({area}, {name}){nth}"),
            role => format!("{area}.getByRole({}, {{ name: {name} }}){nth}", string(&aria(role))),
        });
    }
    // Tiller names a field after the text beside it, where Playwright may see no name. A button's id may be reused
    // for another meaning, and a name from a value may mean another element.
    let is_field = matches!(recorded.role, Role::Textbox | Role::Combobox | Role::Spinbutton | Role::File);
    let takes_mark = recorded.name.is_empty() || recorded.varies || (is_field && !recorded.name.contains("{{"));
    found.extend(mark.filter(|_| takes_mark));
    if recorded.name.is_empty() && recorded.row.is_some() && !is_text {
        found.push(format!("{area}.getByRole({})", string(&aria(recorded.role))));
    }
    Ok(found)
}

fn aria(role: Role) -> String {
    match role {
        Role::Image => "img".to_owned(),
        Role::Progress => "progressbar".to_owned(),
        Role::File => "button".to_owned(),
        other => other.to_string(),
    }
}

fn container(kind: GroupKind) -> Option<&'static str> {
    Some(match kind {
        GroupKind::Table => "table, [role=table], [role=grid]",
        GroupKind::Dialog => "dialog, [role=dialog], [role=alertdialog]",
        GroupKind::Form => "form",
        GroupKind::Navigation => "nav, aside, [role=navigation]",
        GroupKind::Alert | GroupKind::Status => "[role=alert], [role=status], output",
        _ => return None,
    })
}

fn described(description: &str, purpose: Purpose) -> Result<Vec<String>, Flaw> {
    let (mut plain, mut names) = (String::new(), Vec::new());
    for word in workflow::words(description)? {
        match word {
            Word::Fixed(words) => plain.push_str(&words),
            Word::Filled(name) => {
                plain.push_str(&format!("\"{MARK}{}\"", names.len()));
                names.push(template(&name)?);
            }
        }
    }
    let mut all = readings(&plain);
    // "the Email field" may be called just that, but is far more likely a field called Email.
    let is_marked = |reading: &Reading| reading.head.quoted || reading.head.kind.is_some();
    if all.iter().any(is_marked) {
        all.retain(is_marked);
    }
    let words = Words { names, purpose };
    let mut found: Vec<String> = all.iter().filter_map(|reading| words.reading(reading)).flatten().collect();
    found.dedup();
    if found.is_empty() {
        return Err(Flaw::new(
            "Its target goes by where things are drawn. Name it by its label, its row or a css \"…\" selector.",
        ));
    }
    Ok(found)
}

struct Words {
    /// The expressions of the names that are templates.
    names: Vec<String>,
    purpose: Purpose,
}

impl Words {
    fn reading(&self, reading: &Reading) -> Option<Vec<String>> {
        let mut area = "page".to_owned();
        for (relation, scope) in reading.scopes.iter().rev() {
            area = self.phrase(&area, scope).filter(|_| *relation == Relation::In && scope.kind.is_some())?.pop()?;
        }
        self.phrase(&area, &reading.head)
    }

    fn phrase(&self, area: &str, phrase: &Phrase) -> Option<Vec<String>> {
        let filled = phrase.name.strip_prefix(MARK).and_then(|number| self.names.get(number.parse::<usize>().ok()?));
        let words = filled.cloned().unwrap_or_else(|| string(&phrase.name));
        let name = if phrase.name.is_empty() { None } else { Some(format!("named({words})")) };
        let any_name = name.as_deref().unwrap_or("/(?:)/");
        let role = |role: &str| match &name {
            Some(name) => format!("{area}.getByRole({}, {{ name: {name} }})", string(role)),
            None => format!("{area}.getByRole({})", string(role)),
        };
        let within = |function: &str, css: &str| match &name {
            Some(name) => format!("{function}(page, {area}, {}, {name})", string(css)),
            None => format!("{area}.locator({})", string(css)),
        };
        let (field, text) = (format!("field({area}, {any_name})"), format!("{area}.getByText({any_name})"));
        let found = match phrase.kind {
            None | Some(Kind::Anything | Kind::Icon) => match self.purpose {
                Purpose::Type | Purpose::Select | Purpose::Check => vec![field],
                Purpose::Read => vec![
                    format!("{area}.getByLabel({any_name})"),
                    format!("beside({area}, {any_name})"),
                    format!("{area}.getByText(saying({words}))"),
                ],
                _ => vec![format!("control({area}, {any_name})"), text],
            },
            Some(Kind::Field | Kind::TextField | Kind::Box | Kind::Editor | Kind::Dropdown | Kind::File) => vec![field],
            Some(Kind::List | Kind::Menu) if self.purpose == Purpose::Select => vec![field],
            Some(Kind::List) => vec![within("titled", "ul, ol, [role=list]")],
            Some(Kind::Menu) => vec![role("button"), role("menu")],
            Some(Kind::Button) => vec![role("button")],
            Some(Kind::Link) => vec![role("link")],
            Some(Kind::Checkbox) => vec![role("checkbox")],
            Some(Kind::Radio) => vec![role("radio")],
            Some(Kind::Switch) => vec![role("switch"), role("checkbox")],
            Some(Kind::Option) => vec![role("option"), role("menuitem"), role("treeitem"), role("radio")],
            Some(Kind::Tab) => vec![role("tab")],
            Some(Kind::Slider) => vec![role("slider")],
            Some(Kind::Heading) => vec![role("heading")],
            Some(Kind::Image) => vec![role("img")],
            Some(Kind::Text) => vec![text],
            Some(Kind::Cell | Kind::Column) if name.is_some() => vec![role("cell"), format!("cell({area}, {words})")],
            Some(Kind::Row | Kind::Item) if name.is_some() => vec![format!("row(page, {area}, {any_name})")],
            Some(Kind::Row) => vec![within("", "tr:has(> td)")],
            Some(Kind::Item) => vec![within("", "li, article")],
            Some(Kind::Table) => vec![within("titled", container(GroupKind::Table)?)],
            Some(Kind::Section) => vec![within("holding", "section, fieldset, [role=region], [role=group]")],
            Some(Kind::Dialog) => vec![within("holding", container(GroupKind::Dialog)?)],
            Some(Kind::Form) => vec![within("holding", container(GroupKind::Form)?)],
            Some(Kind::Navigation) => vec![within("titled", container(GroupKind::Navigation)?)],
            Some(Kind::Message) => vec![within("holding", container(GroupKind::Alert)?)],
            Some(Kind::Cell | Kind::Column | Kind::Canvas | Kind::Frame) => return None,
        };
        let nth = match phrase.ordinal {
            Some(Ordinal::FromStart(nth)) => format!(".filter({{ visible: true }}).nth({nth})"),
            Some(Ordinal::FromEnd(0)) => ".filter({ visible: true }).last()".to_owned(),
            Some(Ordinal::FromEnd(_)) => return None,
            None => String::new(),
        };
        Some(found.into_iter().map(|locator| locator + &nth).collect())
    }
}
