use tiller_rules::loops::{
    Response::{self, Climb, Stop, Warn},
    Watch,
};

use crate::sketch::{act, page};

/// Clicks the first element of each page, which leads to the next.
fn responses(pages: impl Iterator<Item = String>) -> Vec<Option<Response>> {
    let pages: Vec<_> = pages.map(|sketch| page(&sketch)).collect();
    let mut watch = Watch::default();
    pages
        .windows(2)
        .map(|pair| watch.record(&act("click e1", &pair[0]), &pair[0], &pair[1]).map(|it| it.response))
        .collect()
}

#[test]
fn the_same_action_with_no_effect_is_seen_through_a_ticker() {
    let pages = (0..5).map(|n| format!("button `Renew`\ntext `{n} online` restless"));
    assert_eq!(responses(pages), [None, Some(Warn), Some(Climb), Some(Stop)]);
}

#[test]
fn going_back_and_forth_is_seen_through_a_clock() {
    let pages = (0..8).map(|n| {
        format!(
            "link `Page {}`\ntext `Time: 10:00:0{n}.250` {}",
            n % 2,
            if n % 3 == 0 { "restless" } else { "focused" }
        )
    });
    assert_eq!(responses(pages), [None, None, None, Some(Warn), Some(Climb), Some(Warn), Some(Stop)]);
}

#[test]
fn paging_and_counting_are_progress() {
    assert!(responses((10..30).map(|n| format!("button `Later`\ntext `Bus at 10:{n}`"))).iter().all(Option::is_none));
}

#[test]
fn a_known_way_between_new_work_is_no_loop() {
    let pages = (0..6).flat_map(|n| ["link `Home`".to_owned(), "link `Add`".to_owned(), format!("link `Saved {n}`")]);
    assert!(responses(pages).iter().all(Option::is_none));
}

#[test]
fn a_move_that_never_reaches_the_page_loops_too() {
    let (mut watch, page) = (Watch::default(), page("text `Hi`"));
    assert_eq!(watch.record_miss("click \"Publish\"", &page), None);
    let text = watch.record_miss("click \"Publish\"", &page).unwrap().text;
    assert_eq!(text, "The same step (click \"Publish\") has been tried 2 times and changes nothing.");
}
