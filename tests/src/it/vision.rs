//! The vision rung, with a scripted model that really looks: it answers from the pixels that it is sent.

use image::RgbImage;
use serde_json::{Value, json};
use tiller_protocol::{
    AttemptResult::{Answered, Failed},
    Method::{self, Dom, Locator, Vision},
    Question::{WhatNext, WhichElement, WhichState},
};
use tiller_tests::{Model, ModelRequest, Response, Site, Tiller, act, done, plan};

use crate::ladder::climbs;

const YELLOW: [u8; 3] = [255, 255, 0];
const CYAN: [u8; 3] = [0, 255, 255];

/// A page with nothing but a canvas, `top` pixels down. It reports which square the mouse went down and up on.
fn board(top: u32) -> Site {
    Site::new(&format!(
        r#"<body style="margin: {top}px 0 900px 130px"><canvas id="board" width="600" height="400"></canvas><script>
        const pen = board.getContext('2d'), squares = {{yellow: [420, 60], cyan: [90, 300]}};
        for (const [colour, [x, y]] of Object.entries(squares)) {{ pen.fillStyle = colour; pen.fillRect(x, y, 30, 30); }}
        const under = e => Object.keys(squares).find(colour =>
          Math.abs(e.offsetX - squares[colour][0] - 15) < 15 && Math.abs(e.offsetY - squares[colour][1] - 15) < 15);
        let from;
        board.onmousedown = e => from = under(e);
        board.onmouseup = e => report(`${{from}} to ${{under(e)}}`);
        </script>"#
    ))
}

/// The middle of the pixels of about this colour.
fn centre(image: &RgbImage, colour: [u8; 3]) -> Option<(u32, u32)> {
    let like =
        image.enumerate_pixels().filter(|(.., pixel)| pixel.0.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 30));
    let (count, x, y) = like.fold((0, 0, 0), |(count, xs, ys), (x, y, _)| (count + 1, xs + x, ys + y));
    (count > 0).then(|| (x / count, y / count))
}

/// Points at each target by its colour. Any other question gets "none".
fn point(request: &ModelRequest) -> Response {
    let (text, images) = (request.text(), request.images());
    let (Some(image), Some((_, targets))) = (images.first(), text.split_once("Targets:\n")) else {
        return Response::says(json!({"choice": null, "confidence": 1}));
    };
    let answer = |target: &str| {
        let at = centre(image, if target.contains("yellow") { YELLOW } else { CYAN });
        json!({"mark": null, "x": at.map(|at| at.0), "y": at.map(|at| at.1), "confidence": 0.9})
    };
    Response::says(json!({"answers": targets.lines().map(answer).collect::<Vec<Value>>()}))
}

fn tiller(model: &Model) -> Tiller {
    let tiller = Tiller::new().with_model(model);
    tiller.write("settings.json", r#"{"ladder": {"target_seconds": 0}}"#);
    tiller
}

fn pictures_sent(model: &Model) -> usize {
    model.requests().iter().filter(|request| request.body.to_string().contains("image_url")).count()
}

#[test]
fn a_canvas_is_clicked_by_coordinates_also_when_it_must_be_scrolled_to() {
    for top in [40, 2500] {
        let (site, model) = (board(top), Model::answering(point));
        let run = tiller(&model).run("click \"the yellow square\"", &site);
        run.succeeded();
        site.saw(&["yellow to yellow"]);
        let climbed = climbs(&run, WhichElement);
        assert!(climbed.starts_with(&[(Dom, Failed), (Locator, Failed)]) && climbed.ends_with(&[(Vision, Answered)]));
    }
}

#[test]
fn the_questions_about_one_screen_go_in_one_call() {
    let (site, model) = (board(40), Model::answering(point));
    tiller(&model)
        .run("drag \"the yellow square\" to \"the cyan square\"; click \"the cyan square\"", &site)
        .succeeded();
    site.saw(&["yellow to cyan", "cyan to cyan"]);
    assert_eq!(pictures_sent(&model), 1);
}

#[test]
fn a_control_is_picked_by_its_numbered_mark() {
    let site = Site::new(
        r#"<style>button { width: 60px; height: 60px; margin: 40px; border: 0 }</style>
        <button style="background: cyan" onclick="report('cyan')"></button>
        <button style="background: yellow" onclick="report('yellow')"></button>"#,
    );
    let observed = Tiller::new().command(&["observe", &site.url("/")]).stdout;
    let words = observed.split(|letter: char| !letter.is_alphanumeric());
    let last_ref: u32 = words.filter_map(|word| word.strip_prefix('e')?.parse().ok()).next_back().unwrap();
    let model = Model::answering(move |request| match request.images().first() {
        Some(_) => Response::says(json!({"answers": [{"mark": last_ref, "confidence": 0.9}]})),
        None => point(request),
    });
    tiller(&model).run("click \"sunshine\"", &site).succeeded();
    site.saw(&["yellow"]);

    // Just above the button's top right corner, where the page is white, is its tag.
    let image = model.requests().pop().unwrap().images().remove(0);
    let (x, y) = centre(&image, YELLOW).unwrap();
    assert!((x..x + 30).any(|x| image.get_pixel(x, y - 36).0.iter().any(|level| *level < 128)));
}

#[test]
fn password_fields_and_echoes_of_a_password_are_blacked_out() {
    let site = Site::new(
        r#"<input aria-label="Password" type="password" style="background: yellow; border: 0" oninput="echo.textContent = this.value">
        <p><span id="echo" style="background: yellow"></span></p><p style="background: cyan">Harmless</p>"#,
    );
    let model = Model::answering(point);
    tiller(&model)
        .run("type \"quince-jam-5\" into the Password field; click \"the yellow square\"", &site)
        .failed("target_missing");
    let image = model.requests().pop().unwrap().images().remove(0);
    assert!(centre(&image, CYAN).is_some() && centre(&image, YELLOW).is_none());
}

#[test]
fn a_model_that_takes_no_images_is_shown_no_more() {
    let refusal = json!({"error": {"message": "This model does not support image input."}});
    let model = Model::answering(move |request| match request.number {
        _ if !request.images().is_empty() => Response::json(&refusal).status(400),
        _ if request.system().contains("\"choice\"") => point(request),
        _ if request.text().contains("cyan") => plan([act("fail", "", "I cannot see.")]),
        _ if request.text().contains("yellow") => plan([act("click", "the cyan square", "")]),
        _ => plan([act("click", "the yellow square", "")]),
    });
    let site = board(40);
    tiller(&model).run("Play a move.", &site).failed("gave_up");
    assert_eq!(pictures_sent(&model), 1);
    site.saw(&[]);
}

#[test]
fn on_a_canvas_the_planner_and_the_verifier_both_climb_to_a_screenshot() {
    let model = Model::answering(|request| {
        let (system, sees) = (request.system(), !request.images().is_empty());
        match (system.contains("\"actions\""), system.contains("\"verdict\""), sees) {
            (true, _, false) => plan([act("fail", "", "I must see the canvas.")]),
            (true, _, true) if request.text().contains("1. click") => done("", "I chose yellow."),
            (true, _, true) => plan([act("click", "the yellow square", "")]),
            (_, true, _) => {
                Response::says(json!({"verdict": if sees { "done" } else { "unknown" }, "confidence": 0.9}))
            }
            _ => point(request),
        }
    });
    let site = board(40);
    let run = tiller(&model).run("Choose the warmer colour.", &site);
    assert_eq!(run.succeeded(), "I chose yellow.");
    site.saw(&["yellow to yellow"]);
    assert_eq!(climbs(&run, WhatNext), [(Method::Model, Failed), (Vision, Answered), (Vision, Answered)]);
    assert_eq!(climbs(&run, WhichState), [(Dom, Failed), (Method::Model, Failed), (Vision, Answered)]);
}
