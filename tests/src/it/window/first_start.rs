//! What a new user meets: the sample goals, and the ways in which starting can go wrong.

use std::{fs, process::Command};

use tiller_tests::{Tiller, eventually, program};

use super::driver::{ENTER, Window};

#[test]
fn the_three_samples_succeed_with_no_key_in_any_order_and_again() {
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    for order in [[2, 1, 0], [0, 1, 2]] {
        for sample in order {
            let before = window.count(".run");
            let title = ["Sign in and total", "Write an invoice", "Order printer paper"][sample];
            window.click(&format!("//button[not(@disabled)][contains(., '{title}')]"));
            window.wait("the sample to start", || window.count(".run") > before);
            if sample == 2 {
                for text in ["may spend money", "Place order", "127.0.0.1", "Ada Lovelace", "12 Quay Street"] {
                    window.expect(".approval", text);
                }
                if before == 0 {
                    window.audit("window");
                }
                window.press("Approve");
            }
            let result = window.ended("succeeded");
            assert!(result.contains("no model calls · free"), "{result}");
            assert_eq!(result.contains("4 invoices for $"), sample == 0, "{result}");
        }
        window.press("New chat");
        window.expect("aside", "What should Tiller do?");
    }
    let records: serde_json::Value =
        serde_json::from_slice(&fs::read(tiller.home().join("practice.json")).unwrap()).unwrap();
    assert_eq!(records["orders"].as_array().unwrap().len(), 2);
    let mut invoices = records["invoices"].as_array().unwrap().iter().rev().take(2);
    assert!(invoices.all(|invoice| invoice["cents"] == 48_000 && invoice["note"].to_string().contains("spring order")));
}

#[test]
fn with_no_browser_the_window_says_so_and_the_run_is_kept() {
    let tiller = Tiller::new();
    let window = Window::open_with(&tiller, &[("TILLER_BROWSER", "/nowhere/chromium")]);
    window.expect("main", "The live tab is not available");
    window.expect("main", "/nowhere/chromium");
    window.start("click Save");
    assert!(window.ended("failed").contains("/nowhere/chromium"));
    window.press("History");
    window.expect("[aria-label='Past runs']", "click Save");
}

#[test]
fn ending_the_app_stops_its_run_and_leaves_no_browser() {
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.fill("Goal", &format!("wait for \"a unicorn\" up to 5 minutes{ENTER}"));
    window.expect(".step", "Wait for");
    let home = tiller.home().display().to_string();
    let browser_runs = || {
        let commands =
            fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join("cmdline")).ok());
        commands
            .into_iter()
            .any(|command| String::from_utf8_lossy(&command).contains(&format!("--user-data-dir={home}")))
    };
    assert!(browser_runs());

    drop(window);
    assert!(eventually(|| !browser_runs()), "Chromium outlives the app");
    let history = tiller.command(&["history", "list", "--json"]).stdout;
    assert!(history.contains(r#""status":"stopped""#), "{history}");
}

#[test]
fn with_no_display_it_gives_its_version_or_one_sentence() {
    let tiller = Tiller::new();
    let run = |args: &[&str]| {
        let mut command = Command::new(program("tiller-desktop"));
        command.args(args).env("TILLER_HOME", tiller.home()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    assert_eq!(run(&["--version"]), (Some(0), format!("tiller-desktop {}\n", env!("CARGO_PKG_VERSION"))));
    assert_eq!(run(&["--no-such-option"]).0, Some(2));
    let (code, said) = run(&[]);
    assert!(code == Some(1) && said.contains("no display") && said.lines().count() == 1, "{said}");
}
