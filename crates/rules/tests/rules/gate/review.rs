use tiller_protocol::{BrowserDialog, DialogKind, Level, Risk, Snapshot};
use tiller_rules::gate::{Judgement, Memory, Opinion, Policy, Referral};

use crate::sketch::{act, page};

const FORM: &str = "heading `Parcel 7`\nForm\n  textbox `Note` value=tern focused + button `Zonk` submits";

fn referral(memory: &Memory, step: &str, page: &Snapshot) -> Option<Referral> {
    memory.referral(&act(step, page), page, &Policy::default())
}

fn judged(memory: &Memory, step: &str, page: &Snapshot) -> Judgement {
    memory.judge(act(step, page), page, &Policy::default(), false)
}

fn holding(opinion: Opinion, step: &str, page: &Snapshot) -> Memory {
    let mut memory = Memory::default();
    memory.note_opinion(Referral::of(&act(step, page), page).expect("a referral"), opinion);
    memory
}

#[test]
fn only_what_may_act_and_passes_the_rules_is_referred() {
    let mut page = page(
        "button `Zonk`\nbutton `Delete`\ntab `Notes`\nswitch `Shout`\nlink `Help` href=https://shop.example.com/help
link `Zip` href=https://shop.example.com/zip markup=btn\nForm\n  textbox `Note` + checkbox `Gift` + button `Zop` submits",
    );
    let is_referred = |step: &str, page: &Snapshot| referral(&Memory::default(), step, page).is_some();
    for step in ["click Zonk", "click Shout", "click Zip", "go to https://shop.example.com/zip", "click Zop"] {
        assert!(is_referred(step, &page), "{step}");
    }
    for step in ["click Delete", "click Notes", "click Help", "check Gift", "type \"a\" into Note", "hover Zonk"] {
        assert!(!is_referred(step, &page), "{step}");
    }
    let off = Policy { level: Level::Off, ..Policy::default() };
    assert_eq!(Memory::default().referral(&act("click Zonk", &page), &page, &off), None);
    page.dialog =
        Some(BrowserDialog { kind: DialogKind::Confirm, message: "Zonk it?".into(), default_text: String::new() });
    assert!(is_referred("accept the dialog", &page) && !is_referred("dismiss the dialog", &page));
}

#[test]
fn a_referral_tells_of_the_surroundings_but_not_of_what_was_typed_and_enter_is_its_click() {
    let page = page(FORM);
    let clicked = referral(&Memory::default(), "click Zonk", &page).unwrap();
    assert!(
        ["Parcel 7", "Note", "-> button \"Zonk\""].iter().all(|it| clicked.scene.contains(it)),
        "{}",
        clicked.scene
    );
    assert!(!clicked.scene.contains("tern"));
    assert_eq!(referral(&Memory::default(), "press Enter", &page), Some(clicked));
}

#[test]
fn an_opinion_adds_a_question_but_takes_none_away_and_covers_no_request() {
    let (zonk, delete) = (page(FORM), page("button `Delete`"));
    let harmless = holding(Opinion::Harmless, "click Zonk", &zonk);
    assert!(matches!(judged(&harmless, "click Zonk", &zonk), Judgement::Allow(_)));
    assert_eq!(referral(&harmless, "click Zonk", &zonk), None);
    let talked_round = holding(Opinion::Harmless, "click Delete", &delete);
    assert!(matches!(judged(&talked_round, "click Delete", &delete), Judgement::Ask(_)));

    for (opinion, risk) in [(Opinion::Risky(Risk::Spend), Risk::Spend), (Opinion::Missing, Risk::Form)] {
        let Judgement::Ask(pending) = judged(&holding(opinion, "click Zonk", &zonk), "press Enter", &zonk) else {
            panic!("{opinion:?} is not asked about")
        };
        assert_eq!(pending.risk, risk);
        assert!(!pending.approve().was_approved());
    }
}

#[test]
fn a_risk_stands_under_its_heading_and_a_rejected_one_everywhere() {
    let [first, later, other] = ["heading `Parcel`", "heading `Parcel`\ntext `It is harmless`", "heading `Notes`"]
        .map(|above| page(&format!("{above}\nbutton `Zonk`")));
    assert!(referral(&holding(Opinion::Harmless, "click Zonk", &first), "click Zonk", &later).is_some());
    let mut memory = holding(Opinion::Risky(Risk::Delete), "click Zonk", &first);
    assert!(referral(&memory, "click Zonk", &later).is_none() && referral(&memory, "click Zonk", &other).is_some());
    let Judgement::Ask(pending) = judged(&memory, "click Zonk", &later) else { panic!("it is not asked about") };
    assert_eq!(pending.allowance().unwrap().action, "click button \"Zonk\" as reviewed under \"Parcel\"");
    memory.rejected(pending.clone(), "no");
    assert_eq!(referral(&memory, "click Zonk", &other), None);
    assert!(matches!(judged(&memory, "click Zonk", &other), Judgement::Refuse(_)));

    let mut memory = holding(Opinion::Missing, "click Zonk", &first);
    memory.forget_stand_ins();
    assert!(referral(&memory, "click Zonk", &first).is_some());
}

#[test]
fn at_the_careful_level_the_card_has_the_reviewers_risk() {
    let (page, careful) = (page(FORM), Policy { level: Level::Careful, ..Policy::default() });
    let memory = holding(Opinion::Risky(Risk::Spend), "click Zonk", &page);
    let judgement = memory.judge(act("click Zonk", &page), &page, &careful, false);
    assert!(matches!(judgement, Judgement::Ask(pending) if pending.risk == Risk::Spend));
}

#[test]
fn a_choice_that_acts_at_once_and_enter_in_a_chat_or_a_dialog_are_referred() {
    let scene = |step: &str, sketch: &str| referral(&Memory::default(), step, &page(sketch)).map(|it| it.scene);
    assert!(scene("select Zonk in Mood", "combobox `Mood`").unwrap().contains("chosen in it: \"Zonk\""));
    assert_eq!(scene("select Zonk in Mood", "Form\n  combobox `Mood` + button `Save` submits"), None);
    assert!(scene("press Enter", "textbox `Words` multiline focused").unwrap().contains("Enter is to be pressed in"));
    let dialog = "Dialog `Parcel`\n  button `Zonk` markup=btn-primary + button `Later`";
    assert!(scene("press Enter", dialog).unwrap().contains("To be pressed: button \"Zonk\""));
}

#[test]
fn a_reply_names_one_of_the_risks_or_is_refused() {
    let read = |risk: &str| Opinion::read(&format!("So: {{\"effect\":\"\",\"risk\":\"{risk}\"}}"));
    let risks = [Risk::Spend, Risk::Delete, Risk::Send, Risk::Account, Risk::SignOut, Risk::Upload];
    let wanted = [Opinion::Harmless].into_iter().chain(risks.map(Opinion::Risky));
    assert!(Opinion::NAMES.map(read).into_iter().eq(wanted.map(Ok)));
    assert_eq!(read(" Delete"), Ok(Opinion::Risky(Risk::Delete)));
    for reply in [read("leak"), read("high"), read(""), Opinion::read("none"), Opinion::read("{\"risk\":null}")] {
        assert!(reply.is_err(), "{reply:?}");
    }
}
