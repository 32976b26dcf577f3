//! What is kept of each step for learning from. The pages are not, so a long run does not grow.

use tiller_protocol::{
    Action, Effect, Element, Extraction, Fingerprint, GroupKind, Node, Risk, Role, Snapshot, Target, Verdict,
};

use super::{
    answer, detours,
    field::{Field, field, given},
    goal,
    naming::{self, Naming},
    values,
};
use crate::{
    effect::{self, Happening},
    heal, layout,
    locate::Purpose,
    passwords,
    text::says,
    tokens,
    verify::Traffic,
    view,
};

/// A run of more steps than this is not learned.
pub(super) const MOST_STEPS: usize = 500;

/// Who chose a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Author {
    /// The user wrote it as a plain step.
    User,
    Planner,
    /// The user did it in the live tab.
    Hand,
}

/// An action that reached the page.
#[derive(Clone, Copy)]
pub struct Done<'a> {
    /// As it was written or planned.
    pub proposed: Option<&'a Action>,
    pub happening: Happening<'a>,
    pub verdict: Verdict,
    pub risk: Option<Risk>,
    pub author: Author,
}

#[derive(Default)]
pub struct Notebook {
    pub(super) goal: String,
    pub(super) entries: Vec<Entry>,
    /// How many earlier entries have made room.
    pub(super) forgotten: usize,
    /// Why the same steps may not meet the goal again.
    pub(super) doubt: Option<&'static str>,
    /// A planner has said that the goal is met.
    pub(super) planned: bool,
}

pub(super) struct Entry {
    /// With its values as they were.
    pub action: Action,
    /// Set in place of an action.
    pub extraction: Option<Extraction>,
    pub author: Author,
    pub element: Option<Fingerprint>,
    pub to: Option<Fingerprint>,
    pub effect: Option<Effect>,
    pub risk: Option<Risk>,
    pub field: Option<Field>,
    /// The row that it was told to take, which becomes a parameter.
    pub row: Option<String>,
    /// The planner chose it by something that the goal does not spell out.
    pub judged: bool,
    pub worked: bool,
    pub wrote: bool,
    /// Leaving it out loses nothing, if the page comes back to what it was.
    pub harmless: bool,
    /// The page before it and after it.
    pub states: (u64, u64),
}

impl Entry {
    pub fn new(action: Action, author: Author) -> Self {
        Self {
            action,
            author,
            extraction: None,
            element: None,
            to: None,
            effect: None,
            risk: None,
            field: None,
            row: None,
            judged: false,
            worked: true,
            wrote: false,
            harmless: false,
            states: (0, 0),
        }
    }

    /// What it typed, selected or uploaded, unless that is empty or names a secret.
    pub fn given(&self) -> Option<&str> {
        let text = given(&self.action).filter(|_| self.field.is_some());
        text.filter(|text| passwords::is_literal(text))
    }

    pub fn is_password(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.password)
    }
}

impl Notebook {
    pub fn new(goal: &str) -> Self {
        Self { goal: goal.to_owned(), ..Self::default() }
    }

    /// How many steps have been noted.
    pub fn mark(&self) -> usize {
        self.forgotten + self.entries.len()
    }

    /// Takes the last step back, as when it proves to be the start of the next.
    pub fn strike(&mut self) {
        self.entries.pop();
    }

    /// The goal alone does not account for the steps, so it is not replayed by itself.
    pub fn doubt(&mut self, why: &'static str) {
        self.doubt.get_or_insert(why);
    }

    pub fn acted(&mut self, done: Done<'_>) {
        let Done { happening, verdict, risk, author, .. } = done;
        let Happening { action, before, after, outcome } = happening;
        let wrote = Traffic::of(outcome, before, after).writes() || risk.is_some() || !outcome.downloads.is_empty();
        let mut entry = Entry {
            risk,
            wrote,
            worked: verdict == Verdict::Verified || (verdict == Verdict::Unverified && wrote),
            harmless: !wrote && detours::is_harmless(happening),
            states: (detours::state(before), detours::state(after)),
            field: field(done),
            ..Entry::new(Action::Back, author)
        };
        let by_place = self.name_targets(&mut entry, done);
        // What the first result leads to is not what it will lead to next time.
        if verdict == Verdict::Verified && (wrote || !by_place) {
            let all = self.entries.iter().chain([&entry]).filter(|it| it.worked && !it.is_password());
            let values: Vec<&str> = all.flat_map(|it| it.given().into_iter().chain(it.row.as_deref())).collect();
            let telling: Vec<&str> = values.into_iter().filter(|value| !values::is_slight(value)).collect();
            entry.effect = effect::learn(happening, &telling);
        }
        let chosen = action.target().map(|it| &it.node).filter(|node| matches!(node.role, Role::Radio | Role::Option));
        entry.judged |= chosen.is_some_and(|node| author == Author::Planner && !self.accounts_for(&node.name));
        self.add(entry);
    }

    /// A step that sent no input: a wait, a check, a `read` of `node`, or one that the user did for Tiller.
    pub fn looked(&mut self, action: &Action, node: Option<&Node>, page: &Snapshot, author: Author) {
        let mut entry = Entry::new(action.clone(), author);
        let named = action.clone().try_map(|target| match (target, node) {
            (Target::Described(words), _) => {
                entry.row = naming::named_row(&words, node, page).filter(|(_, quoted)| *quoted).map(|(row, _)| row);
                let named = node.filter(|_| !naming::counts(&words));
                entry.element = named.map(|node| heal::reading(node, entry.row.as_deref(), page));
                Ok(Target::Described(words))
            }
            (Target::Ref(_), Some(node)) => Ok(naming::describe(node, Purpose::Read, &[], page).target),
            (Target::Ref(id), None) => {
                page.node(id).map(|it| naming::describe(it, Purpose::of(action, 0), &[], page).target).ok_or(())
            }
            (other, _) => Ok(other),
        });
        let Ok(action) = named else { return self.doubt("a step cannot be put into words") };
        if let Some(node) = node {
            self.forget_data(&view::text_of(page, node));
        }
        let state = detours::state(page);
        let harmless = matches!(action, Action::Find { .. } | Action::WaitFor { .. } | Action::WaitGone { .. });
        self.add(Entry { action, harmless, states: (state, state), ..entry });
    }

    pub fn extracted(&mut self, extraction: Extraction) {
        self.add(Entry { extraction: Some(extraction), ..Entry::new(Action::Read { target: None }, Author::User) });
    }

    /// The planner's `done`. An answer is never kept: where it came from the page, its place is.
    pub fn answered(&mut self, answer: &str, evidence: &str, page: &Snapshot) {
        self.planned = true;
        if let Some(last) = self.entries.iter().rev().find_map(|entry| entry.extraction.as_ref()) {
            if last.schema.is_none() && !answer.trim().is_empty() {
                self.doubt("the planner worked its answer out from what it extracted");
            }
            return;
        }
        let idle = self.entries.iter().all(|entry| !entry.worked);
        let wanted = idle || goal::wants_answer(&self.goal);
        match answer::place(&self.goal, answer, evidence, wanted, page) {
            Some(Naming { target, row, .. }) => {
                self.forget_data(answer);
                self.add(Entry { row, ..Entry::new(Action::Read { target: Some(target) }, Author::User) });
            }
            None if wanted => {
                self.doubt("its answer was not read from one place on the page");
                self.add(Entry::new(Action::Read { target: None }, Author::User));
            }
            None => {}
        }
    }

    /// What is read is data, which may differ next time, and so no sign that the way to it worked.
    fn forget_data(&mut self, read: &str) {
        let last = self.entries.iter_mut().rfind(|entry| entry.effect.is_some()).filter(|entry| !entry.wrote);
        if let Some(effect) = last.and_then(|entry| entry.effect.as_mut()) {
            effect.shows.retain(|shown| !says(read, shown) && !says(shown, read));
            effect.naming.retain(|value| effect.shows.iter().any(|shown| says(shown, value)));
        }
    }

    fn add(&mut self, entry: Entry) {
        if self.entries.len() == MOST_STEPS {
            self.entries.remove(0);
            self.forgotten += 1;
        }
        self.entries.push(entry);
    }

    /// Gives the entry its action in words, and its fingerprints. True if the user picked the element by its place.
    fn name_targets(&self, entry: &mut Entry, done: Done<'_>) -> bool {
        let Happening { action, before: page, .. } = done.happening;
        let (mut nth, mut by_place) = (0, false);
        let named = action.clone().try_map(|element| {
            let written = done.proposed.and_then(|proposed| proposed.targets().nth(nth));
            let Naming { target, row, counted } = self.name(&element, written, Purpose::of(action, nth), done);
            let listed = naming::row_of(&element.node, page).is_some();
            let placed = done.author == Author::User && counted && listed;
            let print =
                (element.offset.is_none() && !placed).then(|| heal::fingerprint(&element.node, row.as_deref(), page));
            by_place |= placed;
            let is_given = |row: &String| done.author != Author::Planner || says(&self.goal, row);
            if done.author == Author::Planner && !row.as_ref().is_some_and(is_given) {
                entry.judged |= counted || (listed && self.is_a_pick(&element.node, row.as_deref(), page));
            }
            if nth == 0 {
                (entry.element, entry.row) = (print, row.filter(is_given));
            } else {
                entry.to = print;
            }
            nth += 1;
            Ok::<_, std::convert::Infallible>(target)
        });
        let Ok(named) = named;
        entry.action = named;
        by_place
    }

    /// The user's own words are kept where they will do.
    fn name(&self, element: &Element, written: Option<&Target>, purpose: Purpose, done: Done<'_>) -> Naming {
        let (node, page) = (&element.node, done.happening.before);
        let kept = |target: &Target, row, counted| Naming { target: target.clone(), row, counted };
        let mut rows = Vec::new();
        match written {
            Some(target @ Target::Described(words)) => {
                let row = naming::named_row(words, Some(node), page);
                let is_plain = done.author == Author::User
                    && row.as_ref().is_none_or(|(_, quoted)| *quoted)
                    && !self.has_bare_value(words)
                    && naming::finds(target, node, purpose, page);
                rows.extend(row.map(|(row, _)| row));
                if is_plain || (element.offset.is_some() && !node.role.is_control()) {
                    return kept(target, rows.pop(), naming::counts(words));
                }
            }
            Some(target @ (Target::Css(_) | Target::TestId(_) | Target::SearchBox)) => {
                return kept(target, None, false);
            }
            Some(Target::Ref(_)) | None => {}
        }
        match done.author {
            Author::Planner => rows.splice(0..0, naming::rows_in_goal(&self.goal, node, page)).for_each(drop),
            // A row that holds what was typed is that value's row, even while it is the only one.
            Author::Hand => {
                let names = naming::row_names(node, page);
                rows.extend(self.values().filter(|value| names.iter().any(|it| says(it, value))).map(str::to_owned));
                rows.extend(names.into_iter().filter(|name| node.role == Role::Link && *name == node.name));
            }
            Author::User => {}
        }
        let naming = naming::describe(node, purpose, &rows, page);
        // Where the user named no row, the one that tells twins apart is no parameter.
        let unasked = done.author == Author::User && rows.is_empty();
        Naming { row: naming.row.filter(|_| !unasked), ..naming }
    }

    fn values(&self) -> impl Iterator<Item = &str> {
        let open = self.entries.iter().filter(|entry| entry.worked && !entry.is_password());
        open.filter_map(Entry::given).filter(|value| !values::is_slight(value))
    }

    /// A value outside quotes cannot become a template.
    fn has_bare_value(&self, words: &str) -> bool {
        let bare: Vec<String> =
            tokens::read(words).into_iter().filter(|it| !it.is_quoted()).map(|it| it.text).collect();
        self.values().any(|value| says(&bare.join(" "), value))
    }

    /// Whether taking this element meant choosing among the rows by what they held.
    fn is_a_pick(&self, node: &Node, row: Option<&str>, page: &Snapshot) -> bool {
        let in_table = layout::around(page, node, &[GroupKind::Row]).is_some() && !layout::is_field(node);
        let chooses = row.is_some() || in_table || matches!(node.role, Role::Link | Role::Clickable | Role::Text);
        let named = naming::row_names(node, page).iter().any(|name| self.accounts_for(name));
        goal::compares(&self.goal) || (chooses && !named)
    }

    fn accounts_for(&self, text: &str) -> bool {
        let echoes = goal::echoes(&self.goal, text);
        (!echoes.is_empty() && !echoes.contains(&false)) || self.values().any(|value| says(text, value))
    }
}
