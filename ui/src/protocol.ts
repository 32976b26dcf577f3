// Generated from crates/protocol. To refresh: UPDATE_TYPESCRIPT=1 cargo test --workspace --test typescript

/**
 * "Always allow this on this site".
 */
export type Allowance = {
/**
 * The host, with its port.
 */
site: string, risk: Risk,
/**
 * What is allowed, in words: `click button "Send"`.
 */
action: string, };

export type Approval = { id: number, action: string, element: Mark | null, site: string,
/**
 * What is about to be sent. Passwords are masked.
 */
values: Array<FieldValue>, risk: Risk, why: string,
/**
 * Whether "Always allow this on this site" is on offer.
 */
allowable: boolean, };

/**
 * What a risky action gets.
 */
export type ApprovalPolicy = "ask" | "deny" | "all" | "standing";

/**
 * One method's try at one question.
 */
export type Attempt = { question: Question, method: Method, result: AttemptResult, confidence: number | null,
/**
 * What it answered, or why it could not.
 */
note: string, duration_ms: number, cost_usd: number | null, input_tokens: number, output_tokens: number, };

export type AttemptResult = "answered" | "unsure" | "failed";

export type BatchCommand = { "command": "preview_batch", request: BatchRequest, } | { "command": "start_batch", request: BatchRequest, };

export type BatchEvent = { "type": "batch_planned", preview: BatchPreview, results: string, } | { "type": "row_started", row: number, row_run: RunId, } | { "type": "row_finished", row: number, row_run: RunId, state: RowState, result: RunResult, done: number, total: number, left_ms: number, } | { "type": "batch_finished", status: Status, reason: string | null, reason_code: string | null, counts: RowCounts, ran: number, model_calls: number, cost_usd: number | null, duration_ms: number,
/**
 * With none, no row was begun and no file written.
 */
results: string | null, };

export type BatchPreview = { workflow: string, revision: number,
/**
 * A workbook's sheets, and the one that was read. None for CSV.
 */
worksheets: Array<string>, worksheet: string | null, headers: Array<string>,
/**
 * One for each parameter.
 */
mapping: Array<Mapping>, rows: Array<BatchRow>,
/**
 * The steps that the batch's approval covers.
 */
risks: Array<RiskyStep>,
/**
 * How the rows stand after an earlier batch of this sheet, if there was one.
 */
earlier: RowCounts | null,
/**
 * Why it cannot start, in sentences. With none, it can.
 */
problems: Array<string>, };

export type BatchReply = { "reply": "batch_preview", preview: BatchPreview, };

export type BatchRequest = {
/**
 * What each row's run starts from. Its `workflow` names the workflow, and the values that are the same in every row.
 */
run: RunRequest,
/**
 * The file's path. With `content_base64`, only its name.
 */
sheet: string, content_base64?: string,
/**
 * Which of a workbook's sheets. With none, the first that has the columns.
 */
worksheet?: string,
/**
 * A parameter's column, where its header is not the parameter's name or label.
 */
columns: { [key in string]: string },
/**
 * The folder in which the rows' attachments are.
 */
attachments?: string,
/**
 * Where the results are written. With none, in the downloads folder.
 */
results?: string, rows: RowChoice,
/**
 * The numbers of rows to run although they may have been sent: the user has checked the site.
 */
again: Array<number>,
/**
 * Runs no more rows than this. To try the first row is 1, and then `Resume` for the others.
 */
limit?: number,
/**
 * Halts after this many failures in a row. With none, 3.
 */
halt_after?: number, };

export type BatchRow = {
/**
 * As a spreadsheet numbers it.
 */
number: number,
/**
 * In the order of the mapping. Passwords are masked.
 */
values: Array<string>, state: RowState,
/**
 * Whether this batch runs it.
 */
runs: boolean, };

/**
 * An alert, confirm, prompt or "leave this page?" of the browser's own.
 */
export type BrowserDialog = { kind: DialogKind, message: string,
/**
 * What a prompt's box holds at first.
 */
default_text: string, };

/**
 * One line of the difference that an action made.
 */
export type Change = { kind: ChangeKind,
/**
 * A whole phrase, fit to show as it is.
 */
text: string, };

export type ChangeKind = "navigated" | "tab" | "dialog" | "appeared" | "vanished" | "changed" | "toast" | "error" | "request" | "request_failed" | "download";

/**
 * One finding of `doctor`.
 */
export type Check = { name: string, ok: boolean, detail: string, };

export type Choice = { label: string, element: Mark, };

/**
 * Each names its [`Reply`]; the others give `Done`.
 */
export type Command = { "command": "start_run", request: RunRequest, } | { "command": "stop", run: RunId, } | { "command": "pause", run: RunId, } | { "command": "resume", run: RunId, } | { "command": "approve", run: RunId, id: number, } | { "command": "always_allow", run: RunId, id: number, } | { "command": "reject", run: RunId, id: number, reason: string | null, } | { "command": "answer", run: RunId, id: number, answer: UserAnswer, } | { "command": "correct", run: RunId, text: string, } | { "command": "open_live_tab" } | { "command": "input", input: UserInput, } | { "command": "observe", url: string, connect: string | null, profile?: string, } | { "command": "list_runs", search: string | null, offset: number, limit: number, } | { "command": "show_run", run: RunId, } | { "command": "delete_run", run: RunId, } | { "command": "screenshot", run: RunId, name: string, } | { "command": "save_data", run: RunId, format: DataFormat, } | { "command": "export_data", run: RunId, format: DataFormat, } | { "command": "get_settings" } | { "command": "save_settings", settings: Settings, } | { "command": "revoke_allowance", allowance: Allowance, } | { "command": "set_key", provider: Provider, key: Key | null, } | { "command": "test_model", model: ModelChoice, key: Key | null, } | { "command": "list_models", provider: Provider, base_url: string | null, key: Key | null, } | { "command": "doctor" } | LibraryCommand | LearningCommand | PredictionCommand | BatchCommand | SecretCommand;

export type DataFormat = "csv" | "json";

export type Decision = "approved" | "rejected" | "voided";

export type DialogKind = "alert" | "confirm" | "prompt" | "beforeunload";

export type Event = { run: RunId,
/**
 * Counted from 1. Absent outside a step.
 */
step?: number,
/**
 * Its place in the run, from 0.
 */
seq: number,
/**
 * Milliseconds since 1970.
 */
at_ms: number, } & ({ "type": "run_started", goal: string, url: string | null, model: string | null, dry_run: boolean,
/**
 * The run before it in the same conversation.
 */
follows: RunId | null, } | { "type": "observation", url: string, title: string, states: Array<PageState>, text: string, } | { "type": "reasoning_delta", text: string, } | { "type": "reasoning", text: string, intent: string, method: Method, } | { "type": "attempt" } & Attempt | { "type": "approval_requested" } & Approval | { "type": "approval_resolved", id: number, decision: Decision, reason: string | null, } | { "type": "action", action: string, description: string, element: Mark | null, method: Method | null, } | { "type": "verification", verdict: Verdict, summary: string, changes: Array<Change>, duration_ms: number, cost_usd: number | null, } | { "type": "screenshot", name: string, moment: Moment, } | { "type": "question_asked" } & UserQuestion | { "type": "question_answered", id: number, answer: UserAnswer, } | { "type": "correction", text: string, } | { "type": "paused" } | { "type": "resumed" } | { "type": "notice", text: string, } | { "type": "extracted", data: JsonValue, flagged: Array<string>, } | { "type": "how_to", steps: Array<HowToStep>, } | { "type": "replaying", workflow: string, revision: number | null, } | { "type": "learned", name: string, revision: number | null, } | { "type": "revised", workflow: string, revision: number, note: string, } | { "type": "drift", difference: number, text: string, } | { "type": "run_finished" } & RunResult | BatchEvent);

export type FieldValue = { label: string, value: string, };

export type GateSettings = {
/**
 * For every site that has no level of its own.
 */
level: Level, allowances: Array<Allowance>,
/**
 * `HOST[:PORT]`s that count as public although their addresses are private, such as a tunnel's near end.
 */
public_sites: Array<string>, };

export type HistorySettings = {
/**
 * How long a run's screenshots are kept. With none, for as long as the run.
 */
screenshot_days: number | null, };

export type HowToStep = { text: string, screenshot: string | null, element: Mark | null, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * A model key or a secret on its way to the keychain. It never prints.
 */
export type Key = string;

export type LadderSettings = {
/**
 * The methods to try, in order. One that is left out is never used.
 */
order: Array<Method>,
/**
 * An answer with less confidence than this makes the question climb.
 */
threshold: number,
/**
 * Whether a model may pick an element that scoring cannot settle.
 */
identify: boolean,
/**
 * How long a target that is not there yet is waited for.
 */
target_seconds: number,
/**
 * How long one call to a model may take, retries included.
 */
model_seconds: number,
/**
 * How long a question waits for the user.
 */
human_seconds: number,
/**
 * How many times a minute a run may climb to the identifier, vision or the strategist.
 */
paid_climbs_a_minute: number, };

/**
 * Each names its reply; the others give `Done`.
 */
export type LearningCommand = { "command": "save_workflow", run: RunId, name: string, } | { "command": "start_recording" } | { "command": "show_recording" } | { "command": "save_recording", name: string, } | { "command": "discard_recording" } | { "command": "list_notes" } | { "command": "forget_note", id: number, };

export type LearningReply = { "reply": "recording", active: boolean, steps: Array<string>, } | { "reply": "notes", notes: Array<SiteNote>, };

/**
 * How much the gate asks.
 */
export type Level = "careful" | "normal" | "off";

/**
 * Each names its reply; the others give `Done`.
 */
export type LibraryCommand = { "command": "list_workflows" } | { "command": "show_workflow", name: string, } | { "command": "validate_workflow", text: string, } | { "command": "import_workflow", text: string, name: string | null, replace: boolean, } | { "command": "export_workflow", name: string, format: WorkflowFormat, } | { "command": "download_workflow", name: string, format: WorkflowFormat, } | { "command": "rename_workflow", name: string, to: string, } | { "command": "delete_workflow", name: string, } | { "command": "undo_revision", name: string, } | { "command": "workflow_schema" };

export type LibraryReply = { "reply": "workflows", workflows: Array<WorkflowSummary>, } | { "reply": "workflow", workflow: WorkflowSummary, steps: Array<string>, revisions: Array<Revision>, text: string, };

export type LiveTab = { url: string, title: string, loading: boolean, can_go_back: boolean, can_go_forward: boolean,
/**
 * The picture leaves it out, so the window draws it.
 */
dialog: BrowserDialog | null, tabs: Array<TabSummary>,
/**
 * Why there is no picture: no browser, or a crashed one.
 */
problem: string | null, };

/**
 * Where a parameter's values come from. With neither a `column` nor a `value`, the batch cannot start.
 */
export type Mapping = { parameter: string, column: string | null,
/**
 * The same in every row.
 */
value: string | null,
/**
 * With neither, the header that is most like it.
 */
nearest: string | null,
/**
 * Its values name attachments.
 */
file: boolean, };

/**
 * An element, for drawing an outline over a picture of the page.
 */
export type Mark = { role: Role, name: string, rect: Rect, viewport: Size, };

/**
 * A rung of the ladder.
 */
export type Method = "memory" | "dom" | "locator" | "model" | "vision" | "strategist" | "human";

export type ModelChoice = { provider: Provider, name: string,
/**
 * With none, the provider's usual address.
 */
base_url: string | null, };

export type Modifiers = { alt: boolean, control: boolean, meta: boolean, shift: boolean, };

export type Moment = "before" | "after";

export type MouseButton = "left" | "middle" | "right";

export type NetworkSettings = {
/**
 * A proxy for the browser: `http://host:port` or `socks5://host:port`.
 */
proxy: string | null,
/**
 * Hosts that skip the proxy, separated by commas.
 */
proxy_bypass: string | null,
/**
 * A PEM file of private certificate authorities to trust besides the system's.
 */
ca_file: string | null,
/**
 * How long a page load, or a write that an action sent, is waited for.
 */
load_seconds: number, };

/**
 * What kind of situation a page is in. Several can hold at once.
 */
export type PageState = "loading" | "error_page" | "sign_in_wall" | "captcha" | "dialog" | "cookie_banner";

export type ParameterSummary = { name: string, label: string, default: string | null, file: boolean, password: boolean, };

export type Point = { x: number, y: number, };

/**
 * Each names its reply; the others give `Done`.
 */
export type PredictionCommand = { "command": "suggest" } | { "command": "show_prediction_figures" } | { "command": "forget_predictions" };

/**
 * A share or a mean of nothing is `None`.
 */
export type PredictionFigures = {
/**
 * How many actions have been counted.
 */
transitions: number,
/**
 * Verified actions, chosen in another way, for which there was a prediction.
 */
predictions: number,
/**
 * The share of those that were the likeliest one, and that were among the three likeliest.
 */
accuracy: number | null, top_three_accuracy: number | null,
/**
 * The likeliest one's mean probability.
 */
mean_confidence: number | null,
/**
 * Predictions that were carried out, and the share of them that was verified.
 */
executed: number, execution_success: number | null,
/**
 * Predictions that were passed over as risky.
 */
unsafe_filtered: number, mean_decision_ms: number | null, };

export type PredictionReply = { "reply": "suggestions", suggestions: Array<Suggestion>, } | { "reply": "prediction_figures", figures: PredictionFigures, };

export type PredictionSettings = {
/**
 * A next action of this probability or more is suggested.
 */
threshold: number, };

export type Provider = "openai" | "anthropic" | "gemini" | "ollama";

export type Question = "what_next" | "which_element" | "which_state" | "what_data";

export type Rect = { x: number, y: number, width: number, height: number, };

export type Reply = { "reply": "done" } | { "reply": "started", run: RunId, } | { "reply": "welcome", practice_url: string, samples: Array<SampleGoal>, notice: string | null, } | { "reply": "text", text: string, } | { "reply": "runs", runs: Array<RunSummary>, } | { "reply": "events", events: Array<Event>, } | { "reply": "image", jpeg_base64: string, } | { "reply": "saved", path: string, } | { "reply": "settings", settings: Settings, keys: Array<Provider>, key_place: string, } | { "reply": "models", names: Array<string>, } | { "reply": "checks", checks: Array<Check>, } | LibraryReply | LearningReply | PredictionReply | BatchReply | SecretReply;

export type Revision = { number: number, saved_ms: number,
/**
 * What changed.
 */
note: string, };

export type Risk = "spend" | "delete" | "send" | "account" | "sign_out" | "upload" | "form" | "settings" | "leak" | "private_address";

export type RiskyStep = {
/**
 * A plain step, with its templates.
 */
step: string, risk: Risk, };

export type Role = "text" | "heading" | "image" | "canvas" | "progress" | "link" | "button" | "clickable" | "textbox" | "searchbox" | "spinbutton" | "combobox" | "listbox" | "option" | "checkbox" | "radio" | "switch" | "slider" | "tab" | "menuitem" | "treeitem" | "gridcell" | "file";

export type RowChoice = "all" | "resume" | "failed" | "restart";

export type RowCounts = { succeeded: number, failed: number, maybe_sent: number, not_run: number, };

export type RowState = "not_run" | "succeeded" | "failed" | "maybe_sent";

export type RunId = string;

export type RunRequest = { goal: string, url?: string,
/**
 * Runs in the live tab. Otherwise the run has a tab of its own, which closes with it.
 */
live: boolean,
/**
 * The run before this one in the same conversation, for goals like "now the same for Bob".
 */
follows?: RunId, approve: ApprovalPolicy,
/**
 * Someone is there to answer questions.
 */
attended: boolean,
/**
 * These five override the settings.
 */
model?: ModelChoice, base_url?: string, strategist?: ModelChoice, identifier?: ModelChoice, identify?: boolean,
/**
 * The only files that the run may upload.
 */
files: Array<string>,
/**
 * A JSON schema for the answer.
 */
schema?: JsonValue, max_steps?: number, max_cost_usd?: number, timeout_seconds?: number, dry_run: boolean, no_learn: boolean,
/**
 * A running browser's CDP endpoint.
 */
connect?: string,
/**
 * Runs a saved workflow. The goal is then only its title in the history, and may be empty.
 */
workflow?: WorkflowCall,
/**
 * Follows predictions alone, for at most this many steps.
 */
predict?: number,
/**
 * If the run succeeds, it is saved as the workflow of this name.
 */
save_as?: string,
/**
 * `HOST[:PORT]`. Given any, every other site is closed to the run.
 */
allow_sites: Array<string>,
/**
 * A browser profile with sign-ins of its own.
 */
profile?: string, download_dir?: string,
/**
 * A phone or tablet to emulate, by name.
 */
device?: string, };

export type RunResult = { status: Status,
/**
 * Text, or with a schema the extracted data.
 */
answer: JsonValue | null, reason: string | null, reason_code: string | null, may_have_submitted: boolean, steps: number, model_calls: number, cost_usd: number | null, duration_ms: number, input_tokens: number, output_tokens: number, downloads: Array<string>,
/**
 * A workflow's named outputs.
 */
outputs: Record<string, JsonValue>, };

export type RunSummary = { run: RunId, goal: string, url: string | null, started_ms: number,
/**
 * `None` while it runs.
 */
result: RunResult | null, };

export type SampleGoal = { title: string, goal: string,
/**
 * Where it starts.
 */
url: string, };

export type SecretCommand = { "command": "set_secret", name: string, site: string, value: Key, totp: boolean, } | { "command": "list_secrets" } | { "command": "delete_secret", name: string, site: string | null, } | { "command": "spot_passwords", goal: string, } | { "command": "make_secrets", goal: string, site: string, };

export type SecretReply = { "reply": "secrets", secrets: Array<SecretSummary>, } | { "reply": "goal_passwords", count: number, };

export type SecretSummary = { name: string, site: string, totp: boolean, };

export type Settings = {
/**
 * The planner. With none, only plain steps run.
 */
model: ModelChoice | null,
/**
 * A cheaper model for picking an element from a shortlist. With none, the planner's.
 */
identifier: ModelChoice | null,
/**
 * A stronger model for when a run is stuck.
 */
strategist: ModelChoice | null, ladder: LadderSettings, network: NetworkSettings, gate: GateSettings, sites: Array<SiteSettings>, prediction: PredictionSettings, history: HistorySettings, };

/**
 * Something that the user said on a site, which its planner is told.
 */
export type SiteNote = { id: number, site: string, text: string, };

/**
 * A saved site, and what holds there.
 */
export type SiteSettings = {
/**
 * `HOST[:PORT]`. It covers its subdomains, and with no port every port.
 */
host: string,
/**
 * With none, the overall level.
 */
level: Level | null,
/**
 * The workflow that signs in, when a run meets the site's sign-in wall.
 */
sign_in: string | null,
/**
 * The same for each named profile. A profile never signs in with another's workflow.
 */
profile_sign_ins: { [key in string]: string },
/**
 * Labels of fields and headers of columns whose values are masked.
 */
masked_fields: Array<string>,
/**
 * Regular expressions whose matches are masked.
 */
masked_patterns: Array<string>,
/**
 * No picture of the site is stored, or shown to a model.
 */
no_screenshots: boolean,
/**
 * Only a model on this computer may see the site.
 */
local_model_only: boolean, };

export type Size = { width: number, height: number, };

export type Status = "succeeded" | "unverified" | "failed" | "needs_user" | "stopped";

export type Suggestion = {
/**
 * A plain step.
 */
step: string, probability: number, element: Mark | null, };

export type TabSummary = { title: string, url: string, current: boolean, };

export type UserAnswer = { "kind": "text", text: string, } | { "kind": "choice", index: number, } | { "kind": "done" } | { "kind": "decline" };

/**
 * What the user does to the tab by hand. It is never gated.
 */
export type UserInput = { "kind": "open", address: string, } | { "kind": "back" } | { "kind": "forward" } | { "kind": "reload" } | { "kind": "resize", size: Size, scale: number, } | { "kind": "mouse_move", at: Point, button: MouseButton | null, modifiers: Modifiers, } | { "kind": "mouse_down", at: Point, button: MouseButton, clicks: number, modifiers: Modifiers, } | { "kind": "mouse_up", at: Point, button: MouseButton, clicks: number, modifiers: Modifiers, } | { "kind": "wheel", at: Point, by: Point, modifiers: Modifiers, } | { "kind": "key_down", key: string, code: string, modifiers: Modifiers, } | { "kind": "key_up", key: string, code: string, modifiers: Modifiers, } | { "kind": "text", text: string, } | { "kind": "answer_dialog", accept: boolean, text: string | null, } | { "kind": "switch_tab", index: number, } | { "kind": "close_tab" };

export type UserQuestion = { id: number, kind: UserQuestionKind, text: string,
/**
 * Elements to choose between, when several fit.
 */
choices: Array<Choice>, };

export type UserQuestionKind = "ask" | "element" | "hand_over" | "confirm";

export type Verdict = "verified" | "no_effect" | "failed" | "unverified" | "skipped";

export type WorkflowCall = { name: string,
/**
 * With none, the current one.
 */
revision: number | null,
/**
 * A parameter that is left out has its default.
 */
values: { [key in string]: string }, };

export type WorkflowFormat = "file" | "playwright";

export type WorkflowSummary = { name: string, revision: number, goal: string | null, url: string | null, parameters: Array<ParameterSummary>, steps: number, saved_ms: number, };
