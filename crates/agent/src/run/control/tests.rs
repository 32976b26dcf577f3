use std::pin::pin;

use futures::{FutureExt, poll};
use tempfile::TempDir;
use tiller_protocol::{Risk, RunRequest};
use tiller_store::Store;

use super::*;

struct Stage {
    control: Control,
    store: Arc<Store>,
    _home: TempDir,
}

impl Stage {
    fn new() -> Self {
        let home = TempDir::new().unwrap();
        let store = Arc::new(Store::open(home.path()).unwrap());
        let journal =
            Journal::begin(Arc::clone(&store), Arc::default(), &RunRequest::default(), None, None, None).unwrap();
        Self { control: Control::new(journal), store, _home: home }
    }

    fn stored(&self) -> Vec<EventBody> {
        self.store.events(self.control.journal.run()).unwrap().into_iter().map(|event| event.body).collect()
    }
}

fn card() -> Approval {
    let (action, site, why) = (String::new(), String::new(), String::new());
    Approval { id: 0, action, element: None, site, values: Vec::new(), risk: Risk::Delete, why, allowable: false }
}

#[tokio::test]
async fn taking_the_tab_voids_the_approval_and_holds_the_run_until_resume() {
    let stage = Stage::new();
    let control = &stage.control;
    let mut asking = pin!(control.approve(card(), ApprovalPolicy::Ask));
    assert!(poll!(&mut asking).is_pending());

    control.take_over().unwrap();
    assert_eq!(asking.await.unwrap(), Ruling::Voided);
    assert!(matches!(control.rule(1, Ruling::Approved), Err(EngineError::NotAsked)));
    assert_eq!(control.resumed().now_or_never(), None);

    control.resume().unwrap();
    assert!(control.is_interrupted(), "what was seen before the pause is still stale");
    assert!(control.resumed().await && !control.is_interrupted());
    assert!(stage.stored().ends_with(&[EventBody::Paused, Ruling::Voided.event(1), EventBody::Resumed]));
}

#[tokio::test]
async fn an_old_cards_approval_does_not_count_for_the_next() {
    let Stage { control, .. } = &Stage::new();
    assert_eq!(control.approve(card(), ApprovalPolicy::All).await.unwrap(), Ruling::Approved);
    let mut asking = pin!(control.approve(card(), ApprovalPolicy::Ask));
    assert!(poll!(&mut asking).is_pending());
    assert!(control.rule(1, Ruling::Approved).is_err() && poll!(&mut asking).is_pending());

    control.correct("not that one".into()).unwrap();
    assert_eq!(asking.await.unwrap(), Ruling::Voided);
}

#[tokio::test]
async fn using_the_tab_when_asked_to_is_no_pause_and_an_unfit_answer_keeps_the_question_open() {
    let stage = Stage::new();
    let control = &stage.control;
    let question = UserQuestion { id: 0, kind: UserQuestionKind::HandOver, text: String::new(), choices: Vec::new() };
    let mut asking = pin!(control.ask(question, Duration::from_secs(3600)));
    assert!(poll!(&mut asking).is_pending());

    control.take_over().unwrap();
    assert!(matches!(control.answer(1, UserAnswer::Choice { index: 0 }), Err(EngineError::UnfitAnswer)));
    control.answer(1, UserAnswer::Done).unwrap();
    assert_eq!(asking.await.unwrap(), UserAnswer::Done);
    assert!(!stage.stored().contains(&EventBody::Paused));
}
