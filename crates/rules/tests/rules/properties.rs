//! What must hold for any goal, reply or page. The seed is fixed, so a failure repeats.

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_json::json;
use tiller_protocol::{
    Action, Group, GroupKind, Node, Outcome, Rect, Ref, Role, SiteSettings, Snapshot, Target, Verdict,
};
use tiller_rules::{
    data, gate,
    locate::{self, Purpose},
    passwords,
    privacy::{self, MASK, Mask},
    reply, state, steps, text, verify, view,
};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Text made of the pieces that the parsers care about.
fn soup(longest: usize) -> impl Strategy<Value = String> {
    const PIECES: &str = "click |type |select |scroll |wait for |press |go to |drag |read |set |switch to |the |second |\
        row |button |cell |in |into |to |from |with |next to |up to |and |then |down |Save |Delete |1|,5|.| |;|\n|\"|\"|\
        “|”|'|\\|+|-|(|)|{|}|[|]|:|e1|</page>|🌼|é|İ|写|\u{200b}|\0";
    vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..longest).prop_map(|pieces| pieces.concat())
}

/// Its groups may be empty, overlap or point nowhere, as a hostile page could make them.
fn any_page(longest: usize) -> impl Strategy<Value = Snapshot> {
    use {GroupKind as G, Role as R};
    let roles = vec![R::Text, R::Heading, R::Link, R::Button, R::Textbox, R::Combobox, R::Checkbox, R::Gridcell];
    let kinds = vec![G::Section, G::Form, G::Dialog, G::Table, G::Row, G::Cell, G::Item, G::Choices, G::Alert];
    let node = (
        select(roles),
        soup(8),
        option::of(soup(4)),
        option::of(0..9_usize),
        any::<bool>(),
        select(vec![1, 1, 1, 1, 1, 1, 1, longest]),
    );
    let group = (select(kinds), soup(3), option::of(0..9_usize), 0..35_usize, 0..35_usize, any::<bool>());
    (vec(node, 0..30), vec(group, 0..8), soup(60)).prop_map(|(nodes, groups, title)| {
        let node = |(n, (role, name, value, group, flag, times)): (u32, (Role, String, _, _, bool, usize))| Node {
            id: Ref::Element(n),
            name: name.repeat(times),
            line: n / 3,
            out_of_sight: flag,
            focused: flag,
            rect: Rect { y: f64::from(n) * 90.0, ..Rect::default() },
            role,
            value,
            group,
            ..Node::default()
        };
        let group = |(kind, name, parent, start, end, modal)| Group {
            kind,
            name,
            parent,
            start,
            end,
            modal,
            ..Group::default()
        };
        let (nodes, groups) = ((1..).zip(nodes).map(node).collect(), groups.into_iter().map(group).collect());
        Snapshot { nodes, groups, url: title.repeat(50), title, ..Snapshot::default() }
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_goal_is_parsed_or_a_part_of_it_is_named(goal in soup(10)) {
        match steps::parse(&goal) {
            Ok(actions) => prop_assert!(!actions.is_empty()),
            Err(error) => prop_assert!(goal.contains(&error.part) && !steps::surely_plain(&goal)),
        }
    }

    #[test]
    fn a_step_reads_back_as_it_is_printed(text in soup(10), selector in "[a-z#=\"' \\[\\]]{1,9}") {
        let actions = vec![
            Action::Type { target: Some(Target::Described("\"Note\"".into())), text: text.clone() },
            Action::Select { target: Target::Css(selector), option: text.clone() },
            Action::Search { target: Target::Ref(Ref::Element(7)), text: text.clone() },
            Action::Dialog { accept: true, text: Some(text) },
        ];
        let goal = actions.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
        prop_assert_eq!(steps::parse(&goal), Ok(actions));
    }

    #[test]
    fn a_reply_is_read_whole_or_not_at_all(reasoning in soup(10), value in soup(10), cut in any::<prop::sample::Index>()) {
        let whole = json!({ "reasoning": reasoning, "actions": [{ "action": "back" }, { "action": "done", "value": value }] }).to_string();
        prop_assert_eq!(reply::read_plan(&format!("Here:\n```\n{whole}\n```")).map(|plan| plan.moves.len()), Ok(2));
        let part: String = whole.chars().take(cut.index(whole.chars().count())).collect();
        prop_assert!(reply::read_plan(&part).is_err());
        prop_assert!(reasoning.starts_with(&reply::partial_reasoning(&part)));
        prop_assert!(reply::read_plan(&value).is_err());
    }

    #[test]
    fn text_that_is_made_inert_is_typed_as_it_was(parts in vec(select(vec!["{{", "{", "}}", "secret", ":", " ", "x", "{{secret:x}}"]), 0..9)) {
        let text = parts.concat();
        let inert = privacy::inert(&text);
        let template = format!("{inert}{}{inert}", privacy::reference("door"));
        let filled = privacy::fill(&template, |name| Ok::<_, ()>(format!("<{name}>")));
        prop_assert_eq!(filled, Ok(format!("{text}<door>{text}")));
    }

    #[test]
    fn the_passwords_of_any_goal_stand_apart_and_within_it(before in soup(4), after in soup(4)) {
        let goal = format!("{before} password {after} type {after} into the password field");
        let found = passwords::spotted(&goal);
        prop_assert!(found.iter().all(|(place, password)| goal.get(place.clone()).is_some() && !password.is_empty()));
        prop_assert!(found.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
    }

    #[test]
    fn text_is_grounded_in_itself(text in soup(10)) {
        prop_assume!(!text::fold(&text).is_empty());
        prop_assert!(data::ungrounded(&json!(text), &text).is_empty());
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_secret_is_masked_however_it_is_spelt_and_cut(
        secret in "Zq[!-~é写 ]{4,14}7w",
        (before, after) in (soup(4), soup(4)),
        cuts in vec(any::<prop::sample::Index>(), 0..4),
    ) {
        let mask = Mask::of([&secret]);
        prop_assert_eq!(mask.text(&format!("{before}{after}")), format!("{before}{after}"));
        let in_url = |text: &str| url::form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
        let escaped = json!(secret).to_string();
        let spellings = [secret.clone(), secret.to_uppercase(), in_url(&secret), in_url(&in_url(&secret).replace('+', "%20")), escaped[1..escaped.len() - 1].to_owned()];
        for spelling in spellings {
            let whole = format!("{before} {spelling} {after}");
            prop_assert_eq!(mask.text(&whole), format!("{before} {MASK} {after}"));
        }

        let mut pieces = vec![format!("{before} {secret} {after}")];
        for cut in cuts {
            let at = pieces[0].floor_char_boundary(cut.index(pieces[0].len() + 1));
            let rest = pieces[0].split_off(at);
            pieces.insert(1, rest);
        }
        mask.pieces(&mut pieces);
        prop_assert_eq!(pieces.concat(), format!("{before} {MASK} {after}"));

        let bytes = format!("{before}{secret}{after}");
        for encoded in [in_url(&BASE64_STANDARD.encode(&bytes)), BASE64_URL_SAFE_NO_PAD.encode(&bytes)] {
            let masked = mask.text(&encoded);
            prop_assert!(masked.contains(MASK) && masked.replace(MASK, "").len() + secret.len() <= encoded.len(), "{masked}");
        }
    }

    #[test]
    fn no_part_of_a_snapshot_keeps_a_secret(mut page in any_page(3)) {
        let secret = "Zq-tern-7w";
        page.url = format!("https://a.example/{secret}?{secret}");
        page.title.push_str(secret);
        page.groups.iter_mut().for_each(|group| group.name.push_str(secret));
        for node in &mut page.nodes {
            let Node { name, value, invalid, options, hints, .. } = node;
            options.push(String::new());
            let hinted = [&mut hints.placeholder, &mut hints.tooltip, &mut hints.text, &mut hints.href, &mut hints.html_id];
            let texts = [name, invalid.insert(String::new())].into_iter().chain(value).chain(options).chain(hinted);
            texts.for_each(|text| text.push_str(secret));
        }
        let site = SiteSettings { host: "a.example".into(), masked_fields: vec!["Save".into()], ..SiteSettings::default() };
        let mut veil = privacy::Veil::new(&[site]);
        veil.hide(&Mask::of([secret]));
        let covered = veil.cover(&mut page);
        prop_assert!(!json!(page).to_string().contains("tern"));
        prop_assert_eq!(covered.places.len(), page.nodes.len());
    }

    #[test]
    fn an_observation_keeps_to_its_budget_and_its_fence(page in any_page(500), budget in prop_oneof![0..600_usize, Just(12_000)]) {
        let shown = view::within(&page, budget);
        prop_assert!(shown.chars().count() <= budget);
        prop_assert!((shown.is_empty() || shown.ends_with('\n')) && !shown.contains(view::FENCE_CLOSE));
        prop_assert!(shown.matches("[e").count() <= page.nodes.iter().filter(|node| !node.role.is_text()).count());
    }

    #[test]
    fn a_page_that_is_only_drawn_again_has_not_changed(page in any_page(3), other in any_page(3)) {
        let click = Action::Click { target: Node::default().into() };
        let mut again = page.clone();
        for node in &mut again.nodes {
            node.id = Ref::Text(node.line);
            node.out_of_sight ^= true;
            node.focused = false;
        }
        let same = verify::step(&click, &page, &again, &Outcome::default());
        prop_assert_eq!((same.verdict, same.changes), (Verdict::NoEffect, vec![]));
        again.nodes.push(Node { name: "Fresh".into(), line: 99, ..Node::default() });
        prop_assert_eq!(verify::step(&click, &page, &again, &Outcome::default()).verdict, Verdict::Verified);
        prop_assert!(verify::step(&click, &page, &other, &Outcome::default()).changes.len() <= 16);
    }

    #[test]
    fn whatever_is_offered_for_a_target_is_on_the_page(page in any_page(3), words in soup(6), place in soup(3)) {
        let target = Target::Described(format!("the button in the row \"{place}\""));
        for target in [target, Target::Described(words), Target::SearchBox] {
            if let locate::Resolution::Likely(found) = locate::resolve(&target, Purpose::Read, &page) {
                prop_assert!(found.score >= 0.7);
            }
            for found in locate::shortlist(&target, Purpose::Click, &page, 3) {
                prop_assert!(locate::element(&page, found.node.id).is_some());
                let judged = gate::judge(Action::Click { target: found.node.into() }, &page, &gate::Policy::default());
                prop_assert!(!matches!(judged, gate::Judgement::Refuse(_)));
            }
        }
        prop_assert!(state::errors(&page).len() <= 10);
    }
}
