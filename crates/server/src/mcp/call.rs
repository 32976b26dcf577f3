//! One tool call: waiting its turn, following its run, and asking the user on the way.

use std::{future::pending, pin::pin, sync::Arc, time::Duration};

use parking_lot::Mutex;
use rmcp::{
    RoleServer,
    model::{
        CallToolResponse, CallToolResult, ContentBlock, ElicitResult, InputRequest, InputRequiredResult,
        InputResponses, ProgressNotificationParam,
    },
    service::RequestContext,
};
use tiller_agent::Engine;
use tiller_protocol::{
    ApprovalPolicy, Command, Event, EventBody, Reply, RunId, RunRequest, RunResult, SessionCall, SessionCommand,
    SessionId, SessionLook, SessionReply, Status,
};
use tokio::{
    sync::{OwnedMutexGuard, mpsc::UnboundedReceiver},
    time::timeout,
};

use super::{
    McpError,
    forms::{Form, Showing},
    report::{Report, line},
    tools::Wish,
};

/// Many clients give up on a call that tells of no progress.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A client that leaves a form unanswered does not say so.
const FOR_A_RETRY: Duration = Duration::from_secs(15 * 60);
/// The name of the one form in an `input_required` result.
const FORM: &str = "form";

type Context = RequestContext<RoleServer>;

/// Where calls are served, one at a time.
pub struct Desk {
    engine: Engine,
    session: SessionId,
    /// The user's options leave approvals to be asked for.
    asks: bool,
    turn: Arc<tokio::sync::Mutex<Turn>>,
    parked: Mutex<Option<Parked>>,
}

struct Turn {
    events: UnboundedReceiver<Event>,
    /// The last call's run, until its end has been read.
    going: Option<RunId>,
    /// That run opens the user's start page.
    is_opening: bool,
}

/// A call whose run has started. Dropping it stops the run, which is how a call is cancelled.
struct Call {
    engine: Engine,
    turn: OwnedMutexGuard<Turn>,
    run: RunId,
    look: SessionLook,
    attended: bool,
    report: Report,
}

/// From protocol 2026-07-28 on, a form is the call's result, and its answer comes with the same call made again.
struct Parked {
    ticket: String,
    call: Call,
    form: Form,
}

impl Desk {
    /// The browser starts at once, and goes to the user's start page before any call.
    pub async fn open(engine: Engine, options: RunRequest) -> Result<Arc<Self>, McpError> {
        let asks = matches!(options.approve, ApprovalPolicy::Ask | ApprovalPolicy::Standing);
        let start = options.url.clone();
        let opened = engine.send(Command::Session(SessionCommand::OpenSession { options: Box::new(options) })).await?;
        let Reply::Session(SessionReply::SessionOpened { session }) = opened else { return Err(McpError::Bug) };
        let turn = Arc::new(tokio::sync::Mutex::new(Turn {
            events: engine.events(),
            going: None,
            is_opening: start.is_some(),
        }));
        let desk = Self { engine, session, asks, turn, parked: Mutex::default() };
        if let Some(url) = start {
            let run = desk.start(SessionCall::Open { url }, false).await?;
            desk.turn.lock().await.going = Some(run);
        }
        Ok(Arc::new(desk))
    }

    pub async fn send(&self, command: SessionCommand) -> Result<Reply, McpError> {
        Ok(self.engine.send(Command::Session(command)).await?)
    }

    pub async fn grant(self: &Arc<Self>, wish: Wish, context: &Context) -> Result<CallToolResponse, McpError> {
        // The caller has moved on from a form that it was to bring back.
        drop(self.parked.lock().take());
        let mut progress = Progress { context, told: 0, doing: "Waiting for an earlier call".to_owned() };
        let mut waiting = pin!(self.wait_for_turn());
        let mut turn = loop {
            match timeout(HEARTBEAT, &mut waiting).await {
                Ok(turn) => break turn?,
                Err(_) => progress.tell().await,
            }
        };
        let Wish::Call(call) = wish else { return Ok(page(self.observe(SessionLook::Now).await?)) };
        let look =
            if matches!(call, SessionCall::Open { .. }) { SessionLook::AfterLoad } else { SessionLook::AfterRun };
        let elicitation = context.client_capabilities().and_then(|client| client.elicitation);
        let attended = elicitation.is_some_and(|modes| modes.form.is_some() || modes.url.is_none());
        let run = self.start(call, attended).await?;
        turn.going = Some(run.clone());
        let call = Call { engine: self.engine.clone(), turn, run, look, attended, report: Report::default() };
        self.follow(call, Progress { doing: "Starting".to_owned(), ..progress }).await
    }

    async fn wait_for_turn(&self) -> Result<OwnedMutexGuard<Turn>, McpError> {
        let mut turn = Arc::clone(&self.turn).lock_owned().await;
        while turn.going.is_some() {
            if let EventBody::RunFinished(result) = turn.next().await?
                && std::mem::take(&mut turn.is_opening)
                && let Some(reason) = result.reason
            {
                return Err(McpError::StartPage(line(&reason)));
            }
        }
        Ok(turn)
    }

    pub async fn resume(
        self: &Arc<Self>,
        ticket: &str,
        answers: Option<InputResponses>,
        context: &Context,
    ) -> Result<CallToolResponse, McpError> {
        let Parked { mut call, form, .. } = self.unpark(ticket).ok_or(McpError::AnswerTooLate)?;
        let answer = answers.and_then(|mut answers| serde_json::from_value(answers.remove(FORM)?).ok());
        call.answer(&form, answer).await;
        self.follow(call, Progress { context, told: 0, doing: "Going on".to_owned() }).await
    }

    async fn start(&self, call: SessionCall, attended: bool) -> Result<RunId, McpError> {
        match self.send(SessionCommand::CallSession { session: self.session, call, attended }).await? {
            Reply::Started { run } => Ok(run),
            _ => Err(McpError::Bug),
        }
    }

    async fn observe(&self, look: SessionLook) -> Result<String, McpError> {
        match self.send(SessionCommand::ObserveSession { session: self.session, look }).await? {
            Reply::Text { text } => Ok(text),
            _ => Err(McpError::Bug),
        }
    }

    async fn follow(
        self: &Arc<Self>,
        mut call: Call,
        mut progress: Progress<'_>,
    ) -> Result<CallToolResponse, McpError> {
        let context = progress.context;
        let mut showing: Option<Showing> = None;
        let result = loop {
            let answered = async {
                match &mut showing {
                    Some(showing) => showing.answer().await,
                    None => pending().await,
                }
            };
            let event = tokio::select! {
                biased;
                event = call.turn.next() => event?,
                answer = answered => {
                    if let Some(shown) = showing.take() {
                        call.answer(&shown.form, answer).await;
                    }
                    continue;
                }
                () = tokio::time::sleep(HEARTBEAT) => {
                    progress.tell().await;
                    continue;
                }
            };
            if let Some(doing) = call.report.hear(&event) {
                progress.doing = doing;
                progress.tell().await;
            }
            let form = match event {
                EventBody::RunFinished(result) => break result,
                EventBody::ApprovalRequested(card) if self.asks && call.attended => Form::Approval(card),
                EventBody::QuestionAsked(question) => Form::Question(question),
                EventBody::ApprovalResolved { .. } | EventBody::QuestionAnswered { .. } => {
                    call.report.could_not_ask = self.asks && !call.attended;
                    showing = None;
                    continue;
                }
                _ => continue,
            };
            if context.protocol_version().is_some_and(|version| !version.has_initialize()) {
                return Ok(self.park(call, form).into());
            }
            showing = Some(Showing::new(form, &context.peer).await);
        };
        drop(showing);
        Ok(self.conclude(&call, &result).await)
    }

    async fn conclude(&self, call: &Call, result: &RunResult) -> CallToolResponse {
        match self.observe(call.look).await {
            Ok(text) if call.look == SessionLook::AfterLoad && result.status == Status::Succeeded => page(text),
            Err(error) if call.look == SessionLook::AfterLoad && result.status == Status::Succeeded => {
                CallToolResult::error(vec![ContentBlock::text(error.to_string())]).into()
            }
            seen => call.report.conclude(&call.run, result, seen.map_err(|error| error.to_string())).into(),
        }
    }

    fn park(self: &Arc<Self>, call: Call, form: Form) -> InputRequiredResult {
        let ticket = uuid::Uuid::new_v4().to_string();
        let forms = [(FORM.to_owned(), InputRequest::Elicitation(form.request()))].into();
        *self.parked.lock() = Some(Parked { ticket: ticket.clone(), call, form });
        let (desk, expiring) = (Arc::downgrade(self), ticket.clone());
        tokio::spawn(async move {
            tokio::time::sleep(FOR_A_RETRY).await;
            drop(desk.upgrade().and_then(|desk| desk.unpark(&expiring)));
        });
        InputRequiredResult::new(Some(forms), Some(ticket))
    }

    fn unpark(&self, ticket: &str) -> Option<Parked> {
        self.parked.lock().take_if(|parked| parked.ticket == ticket)
    }
}

fn page(text: String) -> CallToolResponse {
    CallToolResult::success(vec![ContentBlock::text(text)]).into()
}

impl Turn {
    /// The next event of the run that is going. Safe to cancel.
    async fn next(&mut self) -> Result<EventBody, McpError> {
        loop {
            let event = self.events.recv().await.ok_or(McpError::Bug)?;
            if self.going.as_ref() == Some(&event.run) {
                self.going.take_if(|_| matches!(event.body, EventBody::RunFinished(_)));
                return Ok(event.body);
            }
        }
    }
}

impl Call {
    async fn answer(&mut self, form: &Form, answer: Option<ElicitResult>) {
        let command = form.command(self.run.clone(), answer);
        self.report.dismissed = command.is_none();
        if let Err(error) = self.engine.send(command.unwrap_or(Command::Stop { run: self.run.clone() })).await {
            tracing::debug!(%error, "the run no longer waited for the answer");
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        let (engine, Some(run)) = (self.engine.clone(), self.turn.going.clone()) else { return };
        tokio::spawn(async move {
            if let Err(error) = engine.send(Command::Stop { run }).await {
                tracing::debug!(%error, "the run of a cancelled call had ended by itself");
            }
        });
    }
}

struct Progress<'a> {
    context: &'a Context,
    told: u32,
    doing: String,
}

impl Progress<'_> {
    /// Only to a client that has asked for it.
    async fn tell(&mut self) {
        let Some(token) = self.context.meta.get_progress_token() else { return };
        self.told += 1;
        let news = ProgressNotificationParam::new(token, self.told.into()).with_message(self.doing.clone());
        self.context.peer.notify_progress(news).await.unwrap_or_else(|error| tracing::debug!(%error));
    }
}
