//! Finding things in a screenshot: by a numbered mark, or on a canvas by bare coordinates.

mod camera;
mod drawing;
mod picture;

use std::{collections::HashMap, sync::Arc};

pub use camera::{Camera, Shot};
pub use picture::{Marks, Picture};
use serde::Deserialize;
use tiller_models::Client;
use tiller_protocol::{Element, Node, Ref, Role, Snapshot};
use tiller_rules::locate;

use crate::{
    ladder::{self, Confidence},
    prompts,
    run::{Fault, Run},
};

/// An image smaller than this each way is an icon.
const PICTURE_SIDE: f64 = 100.0;

/// The answers that a run has had, by picture and question.
#[derive(Default)]
pub struct Sightings(HashMap<([u8; 32], String), Sighting>);

impl Sightings {
    /// Whether this target was found in some picture.
    pub fn has_seen(&self, question: &str) -> bool {
        self.0.iter().any(|((_, asked), it)| asked == question && (it.mark.is_some() || it.x.is_some()))
    }
}

#[derive(Clone, Copy, Deserialize)]
struct Sighting {
    mark: Option<u32>,
    x: Option<f64>,
    y: Option<f64>,
    confidence: Confidence,
}

#[derive(Deserialize)]
struct Answers {
    answers: Vec<Sighting>,
}

/// The model to show a screenshot to, if there is one and a screenshot can be had.
pub async fn eyes(run: &Run) -> Option<Arc<Client>> {
    let planner = run.models.planner.clone().filter(|_| run.page.dialog.is_none() && run.album.may_shoot())?;
    planner.sees_images().await.then_some(planner)
}

pub fn has_canvas(page: &Snapshot) -> bool {
    page.nodes.iter().any(|node| node.role == Role::Canvas)
}

/// Whether the page may show something that its text does not tell.
pub fn has_pictures(page: &Snapshot) -> bool {
    page.nodes.iter().any(is_picture)
}

fn is_picture(node: &Node) -> bool {
    node.role == Role::Canvas || (node.role == Role::Image && node.rect.width.min(node.rect.height) >= PICTURE_SIDE)
}

/// Answers the first question. The others ride along, so that their answers are ready if the screen stays the same.
pub async fn find(
    run: &mut Run,
    eyes: &Client,
    mut questions: Vec<String>,
) -> Result<Result<(Element, Confidence), String>, Fault> {
    let picture = match Picture::take(run, Marks::Controls).await? {
        Ok(picture) => picture,
        Err(why) => return Ok(Err(why)),
    };
    let digest = picture.digest();
    let wanted = (digest, questions.first().cloned().unwrap_or_default());
    if !run.sightings.0.contains_key(&wanted) {
        questions.retain(|question| !run.sightings.0.contains_key(&(digest, question.clone())));
        run.pace_climb().await?;
        let read = |text: &str| {
            let Answers { answers } = ladder::read(text)?;
            let count = questions.len();
            (answers.len() == count)
                .then_some(answers)
                .ok_or(format!("There must be {count} answers, one for each target."))
        };
        let answers = match run.consult(eyes, prompts::pointer(&questions, &picture), read).await? {
            Ok(answers) => answers,
            Err(why) => return Ok(Err(why)),
        };
        run.sightings.0.extend(questions.into_iter().map(|question| (digest, question)).zip(answers));
    }

    let shown = Arc::clone(&run.page);
    run.refresh().await?;
    let Some(&Sighting { mark, x, y, confidence }) = run.sightings.0.get(&wanted) else {
        return Ok(Err(UNSEEN.into()));
    };
    let element = match (mark, x.zip(y).and_then(|(x, y)| picture.on_page(x, y))) {
        (Some(number), _) if picture.has_mark(number) => {
            locate::element(&run.page, Ref::Element(number)).map(Element::from)
        }
        (_, Some(_))
            if (shown.document, shown.overflow, shown.viewport)
                != (run.page.document, run.page.overflow, run.page.viewport) =>
        {
            return Ok(Err("The page moved while the model looked at it.".into()));
        }
        (_, Some(point)) => run.tab.element_at(point).await?.map(|it| Element { node: run.veil_node(it.node), ..it }),
        (_, None) => None,
    };
    Ok(element.map(|element| (element, confidence)).ok_or_else(|| UNSEEN.into()))
}

const UNSEEN: &str = "It is not in the screenshot.";
