use serde_json::Value;
use tiller_protocol::Detail;

use super::{fresh, id, on_disk, record};
use crate::StoreError;

fn exchange(reply: &str) -> Detail {
    Detail::Exchange { model: "m".into(), instructions: String::new(), messages: Vec::new(), reply: Some(reply.into()) }
}

#[test]
fn details_are_read_by_step_masked_without_trace_and_deleted_with_their_run() {
    let (home, store) = fresh();
    let run = id("a");
    record(&store, "a", "Sign in", Value::Null);
    for (step, reply) in [(Some(1), "plum-orchard-9"), (None, "aside"), (Some(1), "quince-jelly"), (Some(2), "later")] {
        store.add_detail(&run, step, &exchange(reply)).unwrap();
    }
    assert_eq!(store.details(&run, None).unwrap(), [exchange("aside")]);
    assert!(on_disk(&home, "plum-orchard-9"));

    let mask = |detail: &mut Detail| {
        if *detail == exchange("plum-orchard-9") {
            *detail = exchange("hidden");
        }
    };
    store.redact_details(&run, mask).unwrap();
    assert_eq!(store.details(&run, Some(1)).unwrap(), [exchange("hidden"), exchange("quince-jelly")]);
    assert!(!on_disk(&home, "plum-orchard-9"));

    store.delete_run(&run).unwrap();
    assert!(matches!(store.details(&run, Some(1)), Err(StoreError::NoSuchRun(_))));
    assert!(!on_disk(&home, "quince-jelly"));
}
