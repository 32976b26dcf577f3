//! A still page sends no more pictures, so the last one must be of the page as it stays.

use std::{sync::Arc, time::Duration};

use tiller_protocol::{Frame, Size, UserInput};
use tiller_tests::{BareTab, Site, Tiller, program};
use tokio::{sync::watch, time::timeout};

/// Text in the field shows noise for that many frames, which is slow to encode, and then the grey that the text names.
const FLICKERING: &str = r#"<body style="margin:0; background:#000"><input autofocus style="position:fixed; top:-50px">
    <canvas hidden width=1600 height=1200></canvas>
    <script>const [field, noise] = document.body.children, pixels = new ImageData(1600, 1200);
    pixels.data.forEach((_, at) => pixels.data[at] = at % 4 == 3 ? 255 : Math.random() * 256);
    field.oninput = async () => {
        const [frames, grey] = field.value.split(' '), shown = () => new Promise(done => requestAnimationFrame(() => setTimeout(done, 20)));
        field.value = '';
        for (let at = 0; at < frames; at++) { noise.hidden = false; noise.getContext('2d').putImageData(pixels, at, 0); await shown() }
        noise.hidden = true;
        document.body.style.background = `rgb(${grey} ${grey} ${grey})`;
        await shown();
        setTimeout(report, 500, grey);
    };
    field.focus()</script>"#;

async fn watched(tiller: &Tiller, site: &Site) -> (BareTab, watch::Receiver<Arc<Frame>>) {
    let bare = BareTab::open(&program("tiller"), tiller.home()).await;
    bare.tab.input(UserInput::Resize { size: Size { width: 1600, height: 1200 }, scale: 1.0 }).await.unwrap();
    bare.go_to(&site.url("/")).await;
    let mut frames = bare.tab.live().1;
    comes_to_show(&mut frames, 0).await;
    (bare, frames)
}

async fn comes_to_show(frames: &mut watch::Receiver<Arc<Frame>>, grey: u8) {
    let shows = |frame: &Arc<Frame>| {
        let picture = image::load_from_memory(&frame.jpeg).map(|picture| picture.to_luma8());
        picture.is_ok_and(|picture| picture.iter().take(100).all(|it| it.abs_diff(grey) < 5))
    };
    let shown = timeout(Duration::from_secs(90), frames.wait_for(shows)).await;
    assert!(matches!(shown, Ok(Ok(_))), "the picture never became grey {grey}");
}

#[tokio::test]
async fn the_last_picture_of_a_movement_comes_though_nobody_read_those_before_it() {
    let (tiller, site) = (Tiller::new(), Site::new(FLICKERING));
    let (bare, mut frames) = watched(&tiller, &site).await;
    bare.tab.input(UserInput::Text { text: "8 200".into() }).await.unwrap();
    tokio::time::sleep(Duration::from_millis(5)).await;
    // The text has gone out. This holds up the only thread, so no picture is acknowledged until the page is still.
    std::thread::sleep(Duration::from_secs(3));
    comes_to_show(&mut frames, 200).await;
    bare.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_picture_that_was_slow_to_encode_does_not_replace_a_newer_one() {
    let (tiller, site) = (Tiller::new(), Site::new(FLICKERING));
    let (bare, mut frames) = watched(&tiller, &site).await;
    for grey in [60, 120, 180, 240] {
        bare.tab.input(UserInput::Text { text: format!("2 {grey}") }).await.unwrap();
        site.saw(&[&grey.to_string()]);
        comes_to_show(&mut frames, grey).await;
    }
    bare.close().await;
}
