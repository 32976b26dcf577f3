//! Approvals and questions as elicitation forms, and the user's answers as commands.

use rmcp::{
    Peer, RoleServer,
    model::{
        CancelledNotificationParam, ClientResult, ElicitRequest, ElicitRequestParams, ElicitResult, ElicitationAction,
        ElicitationSchema, EnumSchema, ServerRequest,
    },
    service::{PeerRequestOptions, RequestHandle},
};
use serde_json::Value;
use tiller_protocol::{Approval, Command, RunId, UserAnswer, UserQuestion, UserQuestionKind, quoted};

use super::report::line;

const YES: &str = "approve";
const DONE: &str = "done";
const TEXT: &str = "answer";
const CHOICE: &str = "element";

pub enum Form {
    Approval(Approval),
    Question(UserQuestion),
}

impl Form {
    pub fn request(&self) -> ElicitRequest {
        let schema = ElicitationSchema::builder();
        let (message, schema) = match self {
            // Some clients accept a form by themselves, empty or with its defaults.
            Self::Approval(card) => (
                card_text(card),
                schema.required_bool_with(YES, |it| it.title("Approve this action").with_default(false)),
            ),
            Self::Question(question) => {
                let schema = match question.kind {
                    UserQuestionKind::Ask => schema.required_string_with(TEXT, |it| it.title("Your answer")),
                    UserQuestionKind::Element => {
                        let schema = schema.optional_string_with(TEXT, |it| it.title("Describe it"));
                        let choices = EnumSchema::builder(choices(question)).title("Choose it").build();
                        if question.choices.is_empty() { schema } else { schema.optional_enum_schema(CHOICE, choices) }
                    }
                    UserQuestionKind::HandOver | UserQuestionKind::Confirm => {
                        schema.required_bool_with(DONE, |it| it.title("It is done").with_default(true))
                    }
                };
                (format!("Tiller asks: {}", line(&question.text)), schema)
            }
        };
        let requested_schema = schema.build_unchecked();
        ElicitRequest::new(ElicitRequestParams::FormElicitationParams { meta: None, message, requested_schema })
    }

    /// `None` if the user chose nothing. That is no rejection, which would hold for the whole session.
    pub fn command(&self, run: RunId, answer: Option<ElicitResult>) -> Option<Command> {
        let answer = answer?;
        let accepted = match answer.action {
            ElicitationAction::Accept => true,
            ElicitationAction::Decline => false,
            _ => return None,
        };
        let content = answer.content.unwrap_or_default();
        let says_yes = |field: &str| accepted && content.get(field) == Some(&Value::Bool(true));
        let text = |field: &str| content.get(field)?.as_str().filter(|text| accepted && !text.trim().is_empty());
        Some(match self {
            Self::Approval(card) if says_yes(YES) => Command::Approve { run, id: card.id },
            Self::Approval(_) if accepted => return None,
            Self::Approval(card) => Command::Reject { run, id: card.id, reason: None },
            Self::Question(question) => {
                let index = text(CHOICE).and_then(|chosen| choices(question).iter().position(|it| it == chosen));
                let answer = match (question.kind, index, text(TEXT)) {
                    (UserQuestionKind::HandOver | UserQuestionKind::Confirm, ..) if says_yes(DONE) => UserAnswer::Done,
                    (UserQuestionKind::Element, Some(index), _) => UserAnswer::Choice { index },
                    (UserQuestionKind::Ask | UserQuestionKind::Element, _, Some(text)) => {
                        UserAnswer::Text { text: text.to_owned() }
                    }
                    _ => UserAnswer::Decline,
                };
                Command::Answer { run, id: question.id, answer }
            }
        })
    }
}

fn card_text(card: &Approval) -> String {
    let mut lines = vec![format!("Tiller needs your approval on {} to: {}", card.site, card.action), card.why.clone()];
    lines.extend(card.values.iter().map(|field| format!("- {}: {}", field.label, quoted(&field.value))));
    lines.iter().map(|it| line(it)).collect::<Vec<_>>().join("\n")
}

/// Numbered, since two elements may read the same.
fn choices(question: &UserQuestion) -> Vec<String> {
    question.choices.iter().zip(1..).map(|(choice, number)| format!("{number}. {}", line(&choice.label))).collect()
}

/// A form that the client is showing. Dropping it unanswered takes it back.
pub struct Showing {
    pub form: Form,
    /// `None` once it is answered, or if it could not be sent.
    request: Option<RequestHandle<RoleServer>>,
}

impl Showing {
    pub async fn new(form: Form, peer: &Peer<RoleServer>) -> Self {
        let request = ServerRequest::ElicitRequest(form.request());
        let sent = peer.send_cancellable_request(request, PeerRequestOptions::no_options()).await;
        Self { form, request: sent.inspect_err(|error| tracing::warn!(%error, "the user could not be asked")).ok() }
    }

    /// Safe to cancel.
    pub async fn answer(&mut self) -> Option<ElicitResult> {
        let reply = (&mut self.request.as_mut()?.rx).await;
        self.request = None;
        if let Ok(Ok(ClientResult::ElicitResult(answer))) = reply { Some(answer) } else { None }
    }
}

impl Drop for Showing {
    fn drop(&mut self) {
        let Some(request) = self.request.take() else { return };
        let (peer, why) = (request.peer.clone(), "Tiller no longer waits for this.".to_owned());
        let withdrawal = CancelledNotificationParam::new(Some(request.id.clone()), Some(why));
        tokio::spawn(async move {
            peer.notify_cancelled(withdrawal).await.unwrap_or_else(|error| tracing::debug!(%error));
        });
    }
}
