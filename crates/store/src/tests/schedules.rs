use std::{fs, sync::Barrier, thread};

use tiller_protocol::{MissCause, Missed, SchedulePlan, ScheduleStakes};

use super::*;
use crate::{
    schedules::{Claim, Word},
    workflows::{NewRevision, Replacing, WorkflowHead},
};

fn save(store: &Store, name: &str, text: &str) {
    let head = WorkflowHead { name: name.to_owned(), goal: None, url: None };
    store.save_workflow(&NewRevision { head, text, note: "", saved_ms: 1 }, Replacing::Anything).unwrap();
}

/// With schedule 1, of the workflow `pay`.
fn scheduled() -> (TempDir, Store) {
    let (home, store) = fresh();
    save(&store, "pay", "first");
    let plan = SchedulePlan { workflow: "pay".into(), cron: "0 9 * * *".into(), ..SchedulePlan::default() };
    assert_eq!(store.add_schedule(&plan, None, 100).unwrap(), 1);
    (home, store)
}

fn due(at: u64) -> Claim {
    let missed = Missed { cause: MissCause::StillGoing, why: "Busy.".into(), count: 1, more: false, until_ms: at };
    Claim { settled_ms: at, missed: None, due: Some((at, missed)) }
}

fn claim(store: &Store, at: u64) -> Option<i64> {
    store.claim(&store.schedules().unwrap()[0], due(at)).unwrap()
}

fn allow(store: &Store, revisions: &[(&str, u32)]) -> bool {
    let revisions = Vec::from_iter(revisions.iter().map(|(name, number)| ((*name).to_owned(), *number)));
    let covers = ScheduleStakes { revision: 1, steps: Vec::new(), sites: Vec::new() };
    store.allow(&store.schedules().unwrap()[0], &revisions, &covers, 5000).unwrap()
}

fn void(store: &Store) -> Option<String> {
    store.allowance(1).unwrap().unwrap().void
}

#[test]
fn of_many_that_claim_a_time_one_wins_and_the_log_stays_short() {
    let (home, store) = scheduled();
    let (read, start) = (store.schedules().unwrap().remove(0), Barrier::new(8));
    let won = thread::scope(|scope| {
        let claiming = || {
            let store = Store::open(home.path()).unwrap();
            start.wait();
            store.claim(&read, due(200)).unwrap()
        };
        let threads = Vec::from_iter((0..8).map(|_| scope.spawn(claiming)));
        Vec::from_iter(threads.into_iter().filter_map(|thread| thread.join().unwrap()))
    });
    assert_eq!((won.len(), store.firings(1).unwrap().len()), (1, 1));
    assert_eq!(store.unstarted_firings().unwrap(), [(won[0], 200)]);

    assert_eq!([claim(&store, 300), claim(&store, 400)], [None, None]);
    let missed = store.firings(1).unwrap().remove(0);
    assert_eq!((missed.due_ms, missed.missed.map(|it| (it.count, it.until_ms))), (300, Some((2, 400))));
    for at in 500..560 {
        store.see_firings(1).unwrap();
        claim(&store, at);
    }
    let log = store.firings(1).unwrap();
    assert_eq!((log.len(), log[50].due_ms), (51, 200), "the one that is going is never dropped");
}

#[test]
fn an_answer_is_taken_once_for_its_own_card_and_in_time() {
    let (_home, store) = scheduled();
    let (firing, run) = (claim(&store, 200).unwrap(), id("a"));
    let lock = store.begin_run(&run, "pay", None, 200, true).unwrap();
    assert!(store.start_firing(firing, &run).unwrap());
    let card = json!({
        "type": "approval_requested", "id": 7, "action": "pay", "site": "shop", "values": [], "risk": "spend", "why": "",
    });
    store.append(&event("a", 0, card)).unwrap();
    store.ask_anyone(&run, 0, 900).unwrap();
    assert_eq!(store.firings(1).unwrap()[0].waiting.as_ref().unwrap().approval.id, 7);
    let answers = [(6, true, 500), (7, true, 900), (7, true, 500), (7, false, 500)];
    assert_eq!(
        answers.map(|(id, yes, now)| store.answer_firing(&run, id, yes, now).unwrap()),
        [false, false, true, false]
    );
    store.stop_asking(&run).unwrap();
    assert_eq!(store.word_for(&run).unwrap(), Some(Word::Approve));

    store.ask_anyone(&run, 0, 900).unwrap();
    assert_eq!(store.word_for(&run).unwrap(), None);
    drop(lock);
    assert!(claim(&store, 300).is_some(), "a run whose process has died holds up nothing");
    assert!(!store.answer_firing(&run, 7, true, 500).unwrap());
}

#[test]
fn an_allowance_outlives_a_renaming_but_no_revision_even_if_undone() {
    let (_home, store) = scheduled();
    save(&store, "called", "first");
    save(&store, "other", "first");
    assert!(!allow(&store, &[("pay", 2)]) && allow(&store, &[("pay", 1), ("called", 1)]));
    assert!(store.rename_workflow("pay", "settle").unwrap());
    save(&store, "other", "second");
    assert_eq!((store.schedules().unwrap()[0].plan.workflow.as_str(), void(&store)), ("settle", None));

    save(&store, "called", "second");
    assert!(store.undo_workflow("called").unwrap());
    assert_eq!(void(&store).unwrap(), "the workflow called has changed");

    assert!(allow(&store, &[("settle", 1)]) && store.delete_workflow("settle").unwrap());
    save(&store, "settle", "another");
    let left = store.schedules().unwrap().remove(0);
    assert_eq!((left.plan.workflow.as_str(), left.has_workflow, left.paused), ("settle", false, true));
    assert_eq!(void(&store).unwrap(), "the workflow settle was deleted");
}

#[test]
fn a_salvage_keeps_schedules_and_what_they_have_settled_but_no_allowance() {
    let (home, store) = scheduled();
    let firing = claim(&store, 200).unwrap();
    record(&store, "a", "pay", json!(null));
    assert!(store.start_firing(firing, &id("a")).unwrap() && allow(&store, &[("pay", 1)]));
    store.task_keys().unwrap().keep(b"key", b"request", &id("a")).unwrap();
    let before = (store.schedules().unwrap(), store.firings(1).unwrap());
    const ROOT: &str = "SELECT rootpage FROM sqlite_schema WHERE name = 'runs_unfinished'";
    let page: u32 = store.database.lock().query_row(ROOT, [], |row| row.get(0)).unwrap();
    drop(store);
    let path = home.path().join("tiller.db");
    let mut bytes = fs::read(&path).unwrap();
    bytes.chunks_mut(4096).nth(page as usize - 1).unwrap().fill(0xAA);
    fs::write(&path, bytes).unwrap();

    let store = Store::open(home.path()).unwrap();
    assert!(store.set_aside().is_some());
    assert_eq!((store.schedules().unwrap(), store.firings(1).unwrap()), before);
    assert_eq!(void(&store).unwrap(), "the history was damaged");
    assert!(store.task_keys().unwrap().find(b"key").unwrap().is_some());
    let stamp = store.schedule_stamp().unwrap();
    store.pause_schedule(1).unwrap();
    assert_ne!(store.schedule_stamp().unwrap(), stamp);
}

#[test]
fn a_miss_stays_in_the_log_until_it_is_seen_however_many_runs_succeed_after_it() {
    let (_home, store) = scheduled();
    store.miss_firing(claim(&store, 200).unwrap(), &due(200).due.unwrap().1).unwrap();
    let succeed = |at: u64| {
        let firing = claim(&store, at).unwrap();
        record(&store, &format!("run{at}"), "pay", json!(null));
        assert!(store.start_firing(firing, &id(&format!("run{at}"))).unwrap());
    };
    (300..360).for_each(succeed);
    let log = store.firings(1).unwrap();
    assert_eq!((log.len(), log[50].due_ms, log[50].unseen), (51, 200, true));
    store.see_firings(1).unwrap();
    succeed(400);
    assert_eq!(store.firings(1).unwrap().len(), 50);
}

#[test]
fn an_edit_keeps_a_pause_that_came_after_it_read_the_schedule() {
    let (_home, store) = scheduled();
    let read = store.schedules().unwrap().remove(0);
    store.pause_schedule(1).unwrap();
    for resumes in [false, true] {
        store.change_schedule(&read, resumes, |settled| settled, None).unwrap();
        assert_eq!(store.schedules().unwrap()[0].paused, !resumes);
    }
}

#[test]
fn a_schedule_that_cannot_be_read_is_listed_and_paused() {
    let (_home, store) = scheduled();
    store.database.lock().execute("UPDATE schedules SET plan = substr(plan, 2)", []).unwrap();
    let left = store.schedules().unwrap().remove(0);
    assert_eq!((left.plan.workflow.as_str(), left.plan.cron.as_str(), left.paused), ("pay", "", true));
}
