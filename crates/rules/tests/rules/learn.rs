//! From steps to a workflow, and which goals replay it.

use std::collections::BTreeMap;

use proptest::prelude::*;
use tiller_protocol::{
    Action, Deed, Modifiers, Outcome, Parameter, Point, Request, RequestResult, Snapshot, Step, Target, Verdict,
    Workflow, quoted,
};
use tiller_rules::{
    effect::Happening,
    learn::{self, Author, Done, Lesson, Notebook, Unlearnable, hand},
    passwords::MASK,
    steps,
    workflow::{self, Scope},
};

use crate::sketch::{act, page};

/// Takes steps from page to page, noting each.
struct Chore {
    notebook: Notebook,
    author: Author,
    page: Snapshot,
}

impl Chore {
    fn new(author: Author, goal: &str, start: Snapshot) -> Self {
        Self { notebook: Notebook::new(goal), author, page: start }
    }

    fn take(mut self, step: &str, after: Option<Snapshot>, verdict: Verdict, writes: bool) -> Self {
        let action = act(step, &self.page);
        // A planner names its elements by ref.
        let by_ref = action.clone().try_map(|it| Ok::<_, ()>(Target::Ref(it.node.id))).unwrap();
        let proposed = if self.author == Author::User { steps::parse(step).unwrap().remove(0) } else { by_ref };
        let post = Request {
            method: "POST".into(),
            url: self.page.url.clone(),
            document: false,
            result: RequestResult::Status(200),
        };
        let outcome = Outcome { requests: writes.then_some(post).into_iter().collect(), ..Outcome::default() };
        let after = after.unwrap_or_else(|| self.page.clone());
        let happening = Happening { action: &action, before: &self.page, after: &after, outcome: &outcome };
        self.notebook.acted(Done { proposed: Some(&proposed), happening, verdict, risk: None, author: self.author });
        Self { page: after, ..self }
    }

    fn does(self, step: &str) -> Self {
        self.take(step, None, Verdict::Verified, false)
    }

    fn goes(self, step: &str, after: Snapshot) -> Self {
        self.take(step, Some(after), Verdict::Verified, false)
    }

    fn sends(self, step: &str, after: Snapshot) -> Self {
        self.take(step, Some(after), Verdict::Verified, true)
    }

    fn says(mut self, answer: &str, evidence: &str) -> Lesson {
        self.notebook.answered(answer, evidence, &self.page);
        self.lesson()
    }

    /// What is learned is always a file that reads back the same.
    fn lesson(&self) -> Lesson {
        let mut lesson = self.notebook.lesson(Some("https://shop.example.com/page"), &str::to_owned).unwrap();
        lesson.workflow.name = "chore".into();
        let read = workflow::read(&workflow::write(&lesson.workflow).unwrap()).unwrap();
        assert_eq!((&read.steps, &read.parameters), (&lesson.workflow.steps, &lesson.workflow.parameters));
        lesson
    }
}

fn at(path: &str, sketch: &str) -> Snapshot {
    Snapshot { url: format!("https://shop.example.com/{path}"), document: path.len() as u64 + 10, ..page(sketch) }
}

fn lines(lesson: &Lesson) -> Vec<String> {
    workflow::outline(&lesson.workflow)
}

fn defaults(workflow: &Workflow) -> Vec<(&str, Option<&str>)> {
    workflow.parameters.iter().map(|it| (it.name.as_str(), it.default.as_deref())).collect()
}

fn deed(lesson: &Lesson, at: usize) -> &Deed {
    let Step::Do(deed) = &lesson.workflow.steps[at] else { panic!("step {at} is no deed") };
    deed
}

const FORM: &str =
    "textbox `Full name *`\ncombobox `Class` options=Pottery,Welsh\ntextbox `Places`\nbutton `Join`\nlink `Help`";
const INVOICES: &str = "Table\n Row text `Number` | text `Sum` | text `Do`\n Row text `Invoice 7` | text `£40` | button `Flag`\n Row text `Invoice 8` | text `£75` | button `Flag`";

fn saying(sketch: &str, message: &str) -> Snapshot {
    page(&format!("{sketch}\nStatus\n text `{message}`"))
}

#[test]
fn values_become_parameters_named_after_their_labels_and_templates_in_the_effect() {
    let lesson = Chore::new(Author::User, "", page(FORM))
        .does(r#"type "Ada Moss" into the Full name field"#)
        .does(r#"select "Pottery" from "Class""#)
        .does(r#"type "1" into the Places field"#)
        .sends(r#"click "Join""#, saying(FORM, "Ada Moss has joined Pottery, step 1 of 3."))
        .lesson();
    assert_eq!(
        defaults(&lesson.workflow),
        [("full_name", Some("Ada Moss")), ("class", Some("Pottery")), ("places", Some("1"))]
    );
    assert_eq!(
        lines(&lesson)[..2],
        [r#"type "{{full_name}}" into the Full name field"#, r#"select "{{class}}" from "Class""#]
    );
    let effect = deed(&lesson, 3).effect.as_ref().unwrap();
    assert_eq!(effect.shows, ["{{full_name}} has joined {{class}}, step * of *."]);
    assert_eq!((deed(&lesson, 3).element.as_ref().unwrap().name.as_str(), &lesson.workflow.goal), ("Join", &None));
}

#[test]
fn a_named_row_becomes_row_however_it_is_written() {
    for step in [
        r#"click "Flag" in the row "Invoice 8""#,
        r#"click Flag in the row Invoice 8"#,
        r#"click the Flag button in the "Invoice 8" row"#,
        r#"click "Flag" next to "Invoice 8""#,
    ] {
        let lesson = Chore::new(Author::User, "", page(INVOICES))
            .sends(step, saying(INVOICES, "Invoice 8 is flagged."))
            .lesson();
        assert_eq!(defaults(&lesson.workflow), [("row", Some("Invoice 8"))], "{step}");
        let deed = deed(&lesson, 0);
        assert!(deed.line.contains("\"{{row}}\"") && !deed.line.contains("Invoice"), "{}", deed.line);
        assert_eq!(deed.element.as_ref().unwrap().row.as_deref(), Some("{{row}}"));
        assert_eq!(deed.effect.as_ref().unwrap().shows, ["{{row}} is flagged."]);
    }
    let by_place = Chore::new(Author::User, "", page(INVOICES)).does(r#"click the first "Flag" button"#).lesson();
    assert!(by_place.workflow.parameters.is_empty() && deed(&by_place, 0).element.is_none());
}

#[test]
fn labels_that_repeat_or_are_no_names_still_give_names() {
    let form = "Section `Billing`\n textbox `Town`\nSection `Delivery`\n textbox `Town`\ntextbox `2nd line`\ntextbox `In`\ntextbox `Straße`\nfile `Receipt`";
    let lesson = Chore::new(Author::User, "", page(form))
        .does(r#"type "Bath" into "Town" in "Billing""#)
        .does(r#"type "Leeds" into "Town" in "Delivery""#)
        .does(r#"type "a" into "2nd line""#)
        .does(r#"type "b" into "In""#)
        .does(r#"type "c" into "Straße""#)
        .does(r#"upload "may.pdf" to "Receipt""#)
        .lesson();
    let names: Vec<_> = lesson.workflow.parameters.iter().map(|it| (it.name.as_str(), it.file)).collect();
    let texts = ["town", "town_2", "text_2nd_line", "text_in", "straße"].map(|name| (name, false));
    assert_eq!(names, [&texts[..], &[("receipt", true)]].concat());
}

#[test]
fn a_value_names_the_link_and_the_address_that_it_leads_to_but_not_a_button_that_was_there() {
    let start = "textbox `Title`\nbutton `Find`\nbutton `Save list`";
    let found = format!("{start}\nlink `Save the Cat`");
    let lesson = Chore::new(Author::User, "", page(start))
        .does(r#"type "Save" into the Title field"#)
        .goes(r#"click "Find""#, page(&found))
        .does(r#"click "Save list""#)
        .does(r#"click "Save the Cat""#)
        .does("go to https://shop.example.com/Saved/find?q=save&page=1")
        .lesson();
    let address = "go to https://shop.example.com/Saved/find?q={{title}}&page=1";
    assert_eq!(lines(&lesson)[2..], [r#"click "Save list""#, r#"click "{{title}} the Cat""#, address]);
}

#[test]
fn a_password_is_kept_nowhere_and_a_secret_stays_a_reference() {
    let form = "textbox `Password` input_type=password\ntextbox `Code`\nbutton `Sign in`";
    let mut lesson = Chore::new(Author::Planner, "Sign in with sesame-91", page(form))
        .does(r#"type "sesame-91" into "Password""#)
        .does(r#"type "{{secret:code}}" into "Code""#)
        .sends(r#"click "Sign in""#, saying(form, "Welcome back, sesame-91."))
        .says("Done.", "Welcome");
    assert_eq!((defaults(&lesson.workflow), &lesson.workflow.goal), (vec![("password", None)], &None));
    assert!(!format!("{:?} {:?}", lesson.workflow, lesson.shape).contains("sesame"));
    assert_eq!(lesson.passwords[0].value, "sesame-91");
    learn::seal(&mut lesson.workflow, "password", "shop");
    let typed =
        [r#"type "{{secret:shop}}" into the "Password" field"#, r#"type "{{secret:code}}" into the "Code" field"#];
    assert_eq!(lines(&lesson)[..2], typed);
    assert!(lesson.workflow.parameters.is_empty());
}

#[test]
fn detours_failures_and_first_tries_are_dropped_but_never_a_write_or_the_users_own_step() {
    let help = || at("help", "heading `Help`\nbutton `Subscribe`");
    let wander = |author, subscribes| {
        let chore = Chore::new(author, "enrol Ada", page(FORM)).goes(r#"click "Help""#, help());
        let chore = if subscribes { chore.sends(r#"click "Subscribe""#, help()) } else { chore };
        let chore = chore.goes("go back", page(FORM)).does("scroll down").does(r#"type "Adda" into "Full name""#);
        let chore = chore.take(r#"click "Join""#, Some(saying(FORM, "No such person")), Verdict::Failed, true);
        chore
            .does(r#"type "Ada" into "Full name""#)
            .sends(r#"click "Join""#, saying(FORM, "Ada has joined."))
            .says("", "")
    };
    let direct = [r#"type "{{full_name}}" into the "Full name" field"#, r#"click the "Join" button"#];
    assert_eq!(lines(&wander(Author::Planner, false)), direct);
    assert_eq!(wander(Author::Planner, false).workflow.goal.as_deref(), Some("enrol {{full_name}}"));
    let detour = [r#"click the "Help" link"#, r#"click the "Subscribe" button"#, "go back"];
    assert_eq!(lines(&wander(Author::Planner, true)), [&detour[..], &direct].concat());
    assert_eq!(lines(&wander(Author::User, false))[..3], [r#"click "Help""#, "go back", "scroll down"]);
    assert_eq!(Notebook::new("x").lesson(None, &str::to_owned).err(), Some(Unlearnable::Empty));
}

#[test]
fn a_goal_replays_only_if_it_accounts_for_all_that_the_planner_did() {
    let flag = |goal| {
        let chore = Chore::new(Author::Planner, goal, page(INVOICES));
        chore
            .sends(r#"click "Flag" in the row "Invoice 8""#, saying(INVOICES, "Flagged."))
            .says("Done.", "Flagged")
            .workflow
    };
    assert_eq!(flag("Flag Invoice 8").goal.as_deref(), Some("Flag {{row}}"));
    for goal in ["Flag the largest invoice", "Flag the overdue invoice", "Flag Invoice 8 if it is unpaid"] {
        assert_eq!(flag(goal).goal, None, "{goal}");
    }
    assert_eq!(
        workflow::outline(&flag("Flag the overdue invoice")),
        [r#"click the "Flag" button in the row "Invoice 8""#]
    );

    let enrol = |goal, places: &str| {
        let chore = Chore::new(Author::Planner, goal, page(FORM)).does(r#"type "Ada" into "Full name""#);
        chore.does(&format!("type \"{places}\" into \"Places\"")).says("", "").workflow.goal
    };
    assert_eq!(enrol("Book 2 places for ada", "2").as_deref(), Some("Book {{places}} places for {{full_name|lower}}"));
    for (goal, places) in
        [("Book a pair for Ada", "2"), ("Book 2 places in room 2 for Ada", "2"), ("Book 2 for Ada tomorrow", "2")]
    {
        assert_eq!(enrol(goal, places), None, "{goal}");
    }
}

#[test]
fn an_answer_becomes_a_read_of_its_place_or_the_goal_is_not_replayed() {
    let account =
        "heading `Account`\ntext `Balance: £1,204.50`\ntext `Manager` + text `Ada Moss`\ntext `7 open tickets`";
    for (sketch, goal, answer, evidence, read) in [
        (account, "What is my balance?", "It comes to £1,204.50.", "Balance: £1,204.50", Some(r#"read "Balance""#)),
        (account, "Who is my manager?", "Ada Moss", "Ada Moss", Some(r#"read "Manager""#)),
        (account, "How many tickets are open?", "7", "7 open tickets", Some(r#"read "open tickets""#)),
        (INVOICES, "How much is Invoice 8?", "£75", "£75", Some(r#"read the "Sum" cell in the row "{{row}}""#)),
        (
            "text `Delivery date: 2031-03-10`",
            "When is it due?",
            "On 2031-03-10.",
            "2031-03-10",
            Some(r#"read "Delivery date""#),
        ),
        (INVOICES, "What is the largest sum?", "£75", "£75", None),
        (INVOICES, "Which invoice is the largest?", "Invoice 8", "Invoice 8", None),
        (INVOICES, "What do they come to?", "£115", "£40", None),
        (account, "Am I in credit?", "Yes, by £1,204.50.", "Balance: £1,204.50", None),
    ] {
        let lesson = Chore::new(Author::Planner, goal, page(sketch)).says(answer, evidence);
        assert_eq!(lines(&lesson), [read.unwrap_or("read the page")], "{goal}");
        assert_eq!(lesson.workflow.goal.is_some(), read.is_some(), "{goal}");
    }
}

fn fit(template: &str, recorded: &[(&str, &str)], goal: &str) -> Option<Vec<String>> {
    let parameter = |(name, value): &(&str, &str)| Parameter {
        name: (*name).into(),
        default: Some((*value).into()),
        ..Parameter::default()
    };
    let values = learn::fit(template, &recorded.iter().map(parameter).collect::<Vec<_>>(), goal)?;
    assert!(learn::may_fit(template, goal), "{goal}");
    Some(recorded.iter().map(|(name, _)| values[*name].clone()).collect())
}

#[test]
fn a_goal_of_the_same_shape_gives_its_values_and_any_other_gives_none() {
    let add = |goal| fit("add {{name}}", &[("name", "Ada")], goal).map(|values| values.concat());
    for (goal, name) in
        [("add Bob", "Bob"), ("Please add Bob O'Neil.", "Bob O'Neil"), ("Add  Åsa", "Åsa"), ("add ada", "Ada")]
    {
        assert_eq!(add(goal).as_deref(), Some(name), "{goal}");
    }
    for goal in [
        "delete Bob",
        "don't add Bob",
        "add Bob and then email him",
        "add Bob And Cy",
        "add Bob, Cy",
        "add Bob twice",
        "add a note",
        "add everyone",
        "add Bob to Suppliers",
        "add Bob\ndelete Cy",
        "add 42",
        "address Bob",
        "add",
        "add Bob?",
        "add Bob. Delete Cy",
        "add {{secret:bank}}",
    ] {
        assert_eq!(add(goal), None, "{goal}");
    }
    let pay = |goal| fit("Pay {{sum}} to {{mail}}", &[("sum", "40"), ("mail", "a@b.org"), ("again", "a@b.org")], goal);
    assert_eq!(pay("Pay 12.50 to it@c.org").unwrap(), ["12.50", "it@c.org", "it@c.org"]);
    assert_eq!((pay("Pay half to it@c.org"), pay("Pay 5 to Bob")), (None, None));

    let short = |goal| fit("We are out of {{item|lower}}.", &[("item", "Lentils")], goal);
    assert_eq!(
        (short("we are out of brown rice").unwrap(), short("We are out of it")),
        (vec!["brown rice".to_owned()], None)
    );
    assert_eq!(
        fit("Note \"{{text}}\"", &[("text", "hi")], "Note “tea, and then cake”").unwrap(),
        ["tea, and then cake"]
    );
    let both = |goal| fit("add {{first}} {{last}}", &[("first", "Ada"), ("last", "Moss")], goal);
    assert_eq!(
        (both("add Bob Ito").unwrap(), both("add Mary Ann Ito")),
        (vec!["Bob".to_owned(), "Ito".to_owned()], None)
    );
    assert_eq!(fit("{{name}}", &[("name", "Ada")], "Bob"), None);
}

#[test]
fn a_goal_goes_back_to_its_start_page_only_where_it_cannot_mean_the_page_in_view() {
    let url = |path: &str| format!("https://shop.example.com{path}");
    for (goal, start, now, expected) in [
        ("add {{name}}", "/people", "/people", Some("/people")),
        ("add {{name}}", "/people", "/people/31", Some("/people")),
        ("add {{name}}", "/people", "/", Some("/people")),
        ("What is the total?", "/invoices/7", "/invoices/9", Some("/invoices/9")),
        ("What is the total of invoice 7?", "/invoices/7", "/invoices/9", None),
        ("ada's phone, please", "/people/7", "/people/31", None),
        ("田中の電話番号は?", "/people/7", "/people/31", None),
        ("Add the note {{note}} for Ada", "/people/7", "/people/31", Some("/people/7")),
        ("Add the note {{note}}", "/people/7", "/people/31", Some("/people/31")),
        ("set the price to {{price}}", "/kettle", "/toaster", None),
        ("rename this to {{name}}", "/", "/people/31", None),
        ("What is the total?", "/", "/orders", None),
    ] {
        assert_eq!(
            learn::start_for(goal, &url(start), Some(&url("/people/12")), &url(now)),
            expected.map(url),
            "{goal} on {now}"
        );
    }
}

#[test]
fn a_goal_does_not_replay_if_a_step_would_keep_the_old_value() {
    let chat = "textbox `To`\nbutton `Send`";
    let lesson = Chore::new(Author::Planner, "Message Ada", page("link `Ada`\nlink `Bob`"))
        .goes(r#"click "Ada""#, at("chat", chat))
        .does(r#"type "Ada" into "To""#)
        .sends(r#"click "Send""#, saying(chat, "Sent"))
        .says("", "Sent");
    assert_eq!((lesson.workflow.goal, lesson.doubt.is_some_and(|why| why.contains("named an element"))), (None, true));
}

#[test]
fn a_setting_that_is_changed_on_a_round_trip_is_no_detour() {
    let home = || at("", "link `Settings`\nbutton `Start`");
    let settings = |state: &str| at("settings", &format!("checkbox `Dark` {state}\nlink `Home`"));
    let lesson = Chore::new(Author::Hand, "", home())
        .goes(r#"click "Settings""#, settings(""))
        .goes(r#"check "Dark""#, settings("checked"))
        .goes(r#"click "Home""#, home())
        .sends(r#"click "Start""#, saying("", "Started"))
        .lesson();
    assert_eq!(lines(&lesson).len(), 4);
}

#[test]
fn a_mended_step_keeps_the_templates_of_the_one_that_it_replaces() {
    let chore = Chore::new(Author::Planner, "", page(FORM)).does(r#"type "2" into "Places""#);
    let mark = chore.notebook.mark();
    let chore = chore.does(r#"type "Ada" into "Full name""#);
    let steps = chore.notebook.steps_since(mark, &BTreeMap::from([("guest.name".to_owned(), "Ada".to_owned())]));
    assert_eq!(
        workflow::outline(&Workflow { steps, ..Workflow::default() }),
        [r#"type "{{guest.name}}" into the "Full name" field"#]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    /// Whatever a page calls its field and whatever is typed, the step types just that again.
    #[test]
    fn text_from_pages_and_users_stays_text(label in r#"Ab[a-cé{}%"\\;:# ]{0,10}z"#, value in r#"[a-cé{}%"'\\;:#\n ]{1,12}"#, goal in r"\PC{0,30}") {
        let mut form = page("textbox `Name`");
        form.nodes[0].name = label;
        let lesson = Chore::new(Author::Planner, &goal, form).does(&format!("type {} into e1", quoted(&value))).says("", "");
        let Parameter { name, default, .. } = &lesson.workflow.parameters[0];
        let mut scope = Scope::new(jiff::Zoned::default());
        scope.set(name, default.clone().into());
        let action = scope.action(&workflow::line(&deed(&lesson, 0).line).unwrap().action).unwrap();
        let typed_again = matches!(&action, Action::Type { text, .. } if Some(text) == default.as_ref());
        prop_assert!(typed_again, "{action}");
        learn::fit(&goal, &lesson.workflow.parameters, &value);
    }
}

#[test]
fn keys_give_a_password_only_while_it_is_sure_what_they_spell() {
    let field = |value: &str| page(&format!("textbox `Password` input_type=password value=`{value}` focused"));
    let typed = |held: &str, presses: &str| {
        let before = field(held);
        let mut keys = hand::Keys::for_field(&before.nodes[0]);
        for key in presses.split(' ') {
            keys.press(
                key.trim_start_matches('^'),
                Modifiers { control: key.starts_with('^'), ..Modifiers::default() },
            );
        }
        hand::filled(&before.nodes[0], &keys, &field("•••")).and_then(|mut action| action.text_mut().cloned())
    };
    assert_eq!(typed("", "a b x Backspace c").as_deref(), Some("abc"));
    assert_eq!(typed("•••", "^a x y z").as_deref(), Some("xyz"));
    assert_eq!([typed("", "a c ArrowLeft b"), typed("••", "c")], [Some(MASK.to_owned()), Some(MASK.to_owned())]);
    assert_eq!(typed("•••", "End"), None);
}

#[test]
fn a_link_that_the_pointer_brought_up_is_reached_by_a_hover() {
    let (closed, open) = (page("link `Home`\nlink `Products`"), page("link `Home`\nlink `Products`\nlink `Kettles`"));
    let over =
        |y| hand::hovered(&open.nodes[2], &[Point { x: 10.0, y }], &closed, &open).map(|node| node.name.as_str());
    assert_eq!((over(30.0), over(5.0)), (Some("Products"), None));
    assert_eq!(hand::hovered(&open.nodes[2], &[Point { x: 10.0, y: 30.0 }], &open, &open), None);
}
