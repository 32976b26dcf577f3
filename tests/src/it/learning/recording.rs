//! What only the window can ask for, through an Engine of the test's own: recording, saving later, and notes.

use tiller_agent::Engine;
use tiller_protocol::{
    ApprovalPolicy, Command, Event, EventBody, LearningCommand, LearningReply, LibraryReply, Modifiers, MouseButton,
    Offer, Point, Popup, PopupAnswer, Reply, RunId, RunRequest, Status, UserInput,
};
use tiller_tests::{Model, Response, Site, Tiller, act, done, plan};
use tokio::{runtime::Runtime, sync::mpsc::UnboundedReceiver};

use super::is_stored;

/// It joins the browser that its `Tiller` keeps open.
struct User {
    engine: Engine,
    events: UnboundedReceiver<Event>,
    runtime: Runtime,
}

impl User {
    fn of(tiller: &Tiller) -> Self {
        let engine = Engine::open(tiller.home().to_owned()).unwrap();
        Self { events: engine.events(), engine, runtime: Runtime::new().unwrap() }
    }

    #[track_caller]
    fn send(&self, command: Command) -> Reply {
        self.runtime.block_on(self.engine.send(command)).unwrap()
    }

    /// An error is given as its code.
    fn learning(&self, command: LearningCommand) -> Result<Reply, &'static str> {
        self.runtime.block_on(self.engine.send(Command::Learning(command))).map_err(|error| error.code())
    }

    fn input(&self, input: UserInput) {
        self.send(Command::Input { input });
    }

    /// Waits as a person does, until the list of steps has caught up with the page.
    #[track_caller]
    fn sees(&self, step: &str) {
        let listed = || match self.learning(LearningCommand::ShowRecording) {
            Ok(Reply::Learning(LearningReply::Recording { steps, .. })) => {
                steps.last().is_some_and(|last| last.contains(step))
            }
            other => panic!("{other:?}"),
        };
        assert!(
            tiller_tests::eventually(listed),
            "no step with {step}: {:?}",
            self.learning(LearningCommand::ShowRecording)
        );
    }

    /// The test's pages put each thing on a line of its own, 40 pixels high.
    fn click(&self, line: u32) {
        let (at, button, modifiers) =
            (Point { x: 30.0, y: f64::from(line) * 40.0 + 20.0 }, MouseButton::Left, Modifiers::default());
        self.input(UserInput::MouseMove { at, button: None, modifiers });
        self.input(UserInput::MouseDown { at, button, clicks: 1, modifiers });
        self.input(UserInput::MouseUp { at, button, clicks: 1, modifiers });
    }

    /// Clicks a line, and waits for what the window would draw there.
    #[track_caller]
    fn open(&self, line: u32) -> Popup {
        self.click(line);
        let shown = || self.engine.live_tab().borrow().natives.popup.clone();
        assert!(tiller_tests::eventually(|| shown().is_some()), "nothing opened on line {line}");
        shown().unwrap()
    }

    fn answer(&self, popup: &Popup, answer: PopupAnswer) {
        self.input(UserInput::AnswerPopup { popup: popup.id, answer });
        assert!(tiller_tests::eventually(|| self.engine.live_tab().borrow().natives.popup.is_none()));
    }

    /// Keys by name, with spaces between them.
    fn press(&self, keys: &str) {
        for key in keys.split(' ') {
            let (key, code, modifiers) =
                (key.to_owned(), if key.len() > 1 { key.to_owned() } else { String::new() }, Modifiers::default());
            self.input(UserInput::KeyDown { key: key.clone(), code: code.clone(), modifiers });
            self.input(UserInput::KeyUp { key, code, modifiers });
        }
    }

    /// Rejects whatever it is asked to approve, for this reason.
    fn run(&mut self, request: RunRequest, reason: &str) -> (RunId, Status) {
        self.send(Command::StartRun { request: Box::new(request) });
        loop {
            let Event { run, body, .. } = self.events.blocking_recv().unwrap();
            match body {
                EventBody::ApprovalRequested(card) => {
                    drop(self.send(Command::Reject { run, id: card.id, reason: Some(reason.into()) }))
                }
                EventBody::RunFinished(result) => return (run, result.status),
                _ => {}
            }
        }
    }
}

impl Drop for User {
    fn drop(&mut self) {
        self.runtime.block_on(self.engine.close());
    }
}

const LINES: &str = "<style>body, form, ul, p { margin: 0; padding: 0 } p, li { height: 40px; display: flex } p > * { min-width: 200px }</style>
    <script>onload = () => requestAnimationFrame(() => requestAnimationFrame(() => fetch('/drawn' + location.pathname)))</script>";

/// Until a page has been drawn, the browser drops its input.
#[track_caller]
fn await_drawing(site: &Site, path: &str) {
    assert!(tiller_tests::eventually(|| !site.requests(&format!("/drawn{path}")).is_empty()), "{path} is not drawn");
}

#[test]
fn a_chore_done_by_hand_becomes_plain_steps_that_replay_with_other_values() {
    let form = r#"<title>Join</title><form onsubmit="report([who.value, word.value, plan.value, news.checked, town.textContent].join('|')); location = '/' + 'guests'; return false">
        <p><input id=who aria-label="Full name"><p><input id=word type=password aria-label=Password>
        <p><select id=plan aria-label=Plan><option>Basic<option>Plus<option>Team</select>
        <p><label for=news>Newsletter</label><input id=news type=checkbox>
        <p><button type=button id=town role=combobox aria-label=Town aria-expanded=false aria-controls=towns onclick="towns.hidden = false; this.ariaExpanded = true">Choose</button></p>
        <ul id=towns role=listbox hidden onclick="town.textContent = event.target.textContent; this.hidden = true; town.ariaExpanded = false"><li role=option>Bath<li role=option>Leeds</ul>
        <p><button>Join</button></form>"#;
    let guests = r#"<title>Guests</title><ul onclick="if (confirm('Seat them?')) { report('seated ' + event.target.nextSibling.data); note.textContent = 'The guest was seated.' }">
        <li><button style="width:80px">Seat</button>Ann Roe<li><button style="width:80px">Seat</button>Tom Hale</ul><p id=note role=status>"#;
    let site = Site::new(&format!("{LINES}{form}")).page("/guests", &format!("{LINES}{guests}"));
    let tiller = Tiller::new().keeping_browser();
    let user = User::of(&tiller);
    let save = |name: &str| user.learning(LearningCommand::SaveRecording { name: name.into() });
    assert_eq!(save("join").err(), Some("not_recording"));
    user.learning(LearningCommand::StartRecording).unwrap();
    assert_eq!(user.learning(LearningCommand::StartRecording).err(), Some("already_recording"));
    user.input(UserInput::Open { address: site.url("/") });
    await_drawing(&site, "/");

    user.click(0);
    user.press("A d x Backspace a Tab s e s a m e Tab ArrowDown");
    user.click(3);
    user.sees("Newsletter");
    user.click(4);
    user.sees("Town");
    user.click(6);
    user.sees("select");
    user.click(0);
    user.press("End");
    user.input(UserInput::Text { text: " Moss".into() });
    user.press("Enter");
    user.sees("press Enter");
    await_drawing(&site, "/guests");
    user.click(1);
    user.sees("Seat");
    user.input(UserInput::AnswerDialog { accept: true, text: None });
    site.saw(&["Ada Moss|sesame|Plus|true|Leeds", "seated Tom Hale"]);

    assert!(save("").is_err());
    let Ok(Reply::Library(LibraryReply::Workflow { steps, text, .. })) = save("join") else { panic!("not saved") };
    let expected = [
        r#"type "{{secret:password}}" into the "Password" field"#,
        r#"select "{{plan}}" from the "Plan" dropdown"#,
        r#"check the "Newsletter" checkbox"#,
        r#"select "{{town}}" from the "Town" dropdown"#,
        r#"type "{{full_name}}" into the "Full name" field"#,
        "press Enter",
        r#"click the "Seat" button in the row "{{row}}""#,
        "accept the dialog",
    ];
    assert_eq!(steps, expected);
    assert!(
        text.contains("The guest was seated.") && !text.contains("sesame") && !is_stored(&tiller, "sesame"),
        "{text}"
    );
    let values = ["full_name=Bo Ek", "plan=Team", "town=Bath", "row=Ann Roe"].map(|value| ["--set", value]).concat();
    tiller.replay("join", &[&values[..], &["--approve", "all"]].concat()).succeeded();
    site.saw(&["Bo Ek|sesame|Team|true|Bath", "seated Ann Roe"]);
}

#[test]
fn choices_in_the_windows_own_pop_ups_are_recorded_and_a_run_never_waits_for_one() {
    let form = r#"<title>Kit</title><body onchange="report(event.target.value)">
        <p><iframe style="border: 0; height: 40px" src="{{other}}/inner"></iframe>
        <p><input type=color aria-label=Paint>
        <p><button onclick="file.click()">Attach</button>
        <input id=file type=file hidden oncancel="report('no file')" onchange="note.textContent = 'A file is attached.'">
        <p><button onclick="fetch('/private').then(it => report(note.textContent = it.status))">Load</button><p id=note>"#;
    let inner = r#"<p id=host style="cursor: cell"><script>
        const root = host.attachShadow({ mode: 'closed' });
        root.innerHTML = '<select aria-label=Size style="width: 200px"><option>Small<option>Large</select>';
        root.firstChild.onchange = event => report(event.target.value);
        report('ready')</script>"#;
    let site = Site::new(&format!("{LINES}{form}"))
        .page("/inner", &format!("{LINES}{inner}"))
        .route("/private", |_| Response::html("Who?").status(401).header("www-authenticate", "Basic realm=\"Staff\""));
    let tiller = Tiller::new().keeping_browser();
    let mut user = User::of(&tiller);
    user.input(UserInput::Open { address: site.url("/") });
    site.saw(&["ready"]);
    await_drawing(&site, "/");

    let chooser = user.open(2);
    user.answer(&chooser, PopupAnswer::Dismiss);
    site.saw(&["no file"]);
    // A frame of another site takes the pointer only once it has been drawn.
    assert!(tiller_tests::eventually(|| {
        user.input(UserInput::MouseMove {
            at: Point { x: 250.0, y: 20.0 },
            button: None,
            modifiers: Modifiers::default(),
        });
        user.engine.live_tab().borrow().natives.cursor == "cell"
    }));
    let list = user.open(0);
    assert!(matches!(&list.offer, Offer::List { options } if options.len() == 2), "{list:?}");
    assert_eq!((list.anchor.width, list.anchor.height), (200.0, 40.0));
    user.answer(&list, PopupAnswer::Dismiss);

    user.learning(LearningCommand::StartRecording).unwrap();
    user.answer(&user.open(0), PopupAnswer::Option { index: 1, label: "Large".into() });
    user.sees("Size");
    user.answer(&user.open(1), PopupAnswer::Value { value: "#ff8800".into() });
    user.sees("Paint");
    user.answer(&user.open(2), PopupAnswer::Files { paths: vec![tiller.write("plan.txt", "").into()] });
    site.saw(&["Large", "#ff8800", r"C:\fakepath\plan.txt"]);
    let saved = user.learning(LearningCommand::SaveRecording { name: "kit".into() });
    let Ok(Reply::Library(LibraryReply::Workflow { steps, .. })) = saved else { panic!("not saved") };
    let verbs = Vec::from_iter(steps.iter().filter_map(|step| step.split(' ').next()));
    assert_eq!(verbs, ["select", "type", "upload"], "{steps:?}");
    assert!(steps[2].contains("Attach"), "{steps:?}");

    let goal = format!("click \"Load\"; go to {}", site.url("/private"));
    let (_, status) = user.run(RunRequest { goal, live: true, ..RunRequest::default() }, "");
    site.saw(&["401"]);
    assert_eq!((status, user.engine.live_tab().borrow().natives.popup.clone()), (Status::Failed, None));
    let reason = tiller.run_with(&format!("go to {}", site.url("/private")), &[]).failed("load_failed");
    assert!(reason.contains("HTTP sign-in"), "{reason}");
    tiller.run("click \"Load\"; expect \"401\"", &site).result();
    site.saw(&["ready", "401"]);
}

#[test]
fn a_rejection_is_told_to_later_planners_until_it_is_forgotten_and_a_run_can_be_saved_later() {
    let site = Site::new(
        r#"<button onclick="report('deleted')">Delete the list</button>
        <button onclick="report('archived'); note.textContent = 'The list was archived.'">Archive</button><p id=note>"#,
    );
    let model = Model::scripted([
        plan([act("click", "\"Delete the list\"", "")]),
        plan([act("click", "\"Archive\"", "")]),
        done("The list was archived", ""),
        plan([act("fail", "", "Not today.")]),
    ]);
    let tiller = Tiller::new().keeping_browser();
    let mut user = User::of(&tiller);
    let request = RunRequest {
        goal: "Get rid of the list".into(),
        url: Some(site.url("/")),
        approve: ApprovalPolicy::Ask,
        model: Some(serde_json::from_value(serde_json::json!({"provider": "openai", "name": "scripted"})).unwrap()),
        base_url: Some(model.base_url()),
        ..RunRequest::default()
    };
    let (run, status) = user.run(request.clone(), "We archive lists here");
    assert_eq!(status, Status::Succeeded);
    user.learning(LearningCommand::SaveWorkflow { run, name: "shelve".into() }).unwrap();
    tiller.replay("shelve", &[]).succeeded();
    site.saw(&["archived", "archived"]);

    // The user steered that run, so its goal goes to the planner again.
    let (failed, _) = user.run(request.clone(), "");
    assert!(model.requests()[3].text().split("<page>").next().unwrap().contains("We archive lists here"));
    assert_eq!(
        user.learning(LearningCommand::SaveWorkflow { run: failed, name: "no".into() }).err(),
        Some("nothing_learned")
    );
    let Ok(Reply::Learning(LearningReply::Notes { notes })) = user.learning(LearningCommand::ListNotes) else {
        panic!("no notes")
    };
    user.learning(LearningCommand::ForgetNote { id: notes[0].id }).unwrap();
    user.run(request, "");
    assert!(notes.len() == 1 && !model.requests().last().unwrap().text().contains("We archive"));
}
