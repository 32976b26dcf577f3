//! Saved workflows, through `tiller workflow`.

mod manual;
mod shop;

use serde_json::{Value, json};
use tiller_tests::Tiller;

fn keep_secret(tiller: &Tiller, name: &str, value: &str) {
    let mut set = tiller.start(&["secret", "set", name, "--site", "127.0.0.1"]);
    set.say(value);
    assert_eq!(set.finish().code, Some(0));
}

fn file(name: &str, step: &str) -> String {
    format!("# Mine.\nformat: 1\nname: {name}\nsteps:\n  - {step}\n")
}

/// Standard output, or else the complaint.
fn workflow(tiller: &Tiller, args: &[&str]) -> Result<String, String> {
    let output = tiller.command(&[&["workflow"], args].concat());
    if output.code == Some(0) { Ok(output.stdout) } else { Err(output.stderr) }
}

fn revisions(tiller: &Tiller, name: &str) -> Vec<u64> {
    let shown: Value = serde_json::from_str(&workflow(tiller, &["show", name, "--json"]).unwrap()).unwrap();
    shown["revisions"].as_array().unwrap().iter().map(|revision| revision["number"].as_u64().unwrap()).collect()
}

#[test]
fn imports_are_revisions_that_can_be_undone() {
    let tiller = Tiller::new();
    for step in ["go back", "reload", "reload"] {
        tiller.import(&file("chore", step));
    }
    assert_eq!(revisions(&tiller, "Chore"), [2, 1]);
    assert_eq!(workflow(&tiller, &["undo", "chore"]).unwrap(), "chore, revision 1: 1 step, 0 parameters\n");
    assert_eq!(workflow(&tiller, &["export", "chore"]), Ok(file("chore", "go back")));
    assert!(workflow(&tiller, &["undo", "chore"]).unwrap_err().contains("no earlier revision"));
    tiller.import(&file("chore", "close tab"));
    assert_eq!(revisions(&tiller, "chore"), [3, 1]);

    let flawed = tiller.write("flawed.yaml", file("chore", "polish the brass"));
    assert!(workflow(&tiller, &["import", &flawed]).unwrap_err().contains("Line 5: `polish the brass` is not"));
    let checked = tiller.command(&["workflow", "validate", &flawed, "--json"]);
    let verdict: Value = serde_json::from_str(&checked.stdout).unwrap();
    assert_eq!((checked.code, &verdict["valid"], &verdict["line"]), (Some(1), &json!(false), &json!(5)));
    assert_eq!(revisions(&tiller, "chore"), [3, 1]);

    assert!(workflow(&tiller, &["delete", "chores"]).unwrap_err().contains("Did you mean `chore`?"));
    workflow(&tiller, &["delete", "chore"]).unwrap();
    assert_eq!(workflow(&tiller, &["list"]).unwrap(), "");
}

#[test]
fn callers_and_sites_follow_a_new_name() {
    let tiller = Tiller::new();
    tiller.import(&file("enter", "go back"));
    tiller.import(&file("chore", "call: enter"));
    assert_eq!(tiller.command(&["site", "set", "example.com", "--sign-in", "enter"]).code, Some(0));
    assert!(workflow(&tiller, &["rename", "enter", "Chore"]).unwrap_err().contains("already"));
    assert!(workflow(&tiller, &["rename", "enter", "../up"]).unwrap_err().contains("cannot name a workflow"));

    workflow(&tiller, &["rename", "enter", "sign in"]).unwrap();
    assert_eq!(workflow(&tiller, &["export", "sign in"]), Ok(file("sign in", "go back")));
    assert!(workflow(&tiller, &["show", "chore"]).unwrap().contains("call sign in"));
    assert!(tiller.command(&["site", "list"]).stdout.contains("signs in with sign in"));

    tiller.write("settings.json", "{");
    assert!(workflow(&tiller, &["rename", "sign in", "enter"]).unwrap_err().contains("settings.json"));
    tiller.write("settings.json", "{}");
    assert!(workflow(&tiller, &["show", "sign in"]).is_ok());
}

#[test]
fn imports_at_the_same_moment_are_all_kept() {
    let tiller = Tiller::new();
    let paths = (1..=6).map(|n| tiller.write(&format!("{n}.yaml"), file("chore", &format!("press F{n}"))));
    let imports: Vec<_> = paths.map(|path| tiller.start(&["workflow", "import", &path])).collect();
    imports.into_iter().for_each(|import| assert_eq!(import.finish().code, Some(0)));
    assert_eq!(revisions(&tiller, "chore"), [6, 5, 4, 3, 2, 1]);
}
