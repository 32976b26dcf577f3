// Generated from crates/protocol. To refresh: UPDATE_TYPESCRIPT=1 cargo test --workspace --test typescript

export type Approval = { id: number, action: string, element: Mark | null, site: string,
/**
 * What is about to be sent. Passwords are masked.
 */
values: Array<FieldValue>, risk: Risk, why: string, };

/**
 * What a risky action gets.
 */
export type ApprovalPolicy = "ask" | "deny" | "all";

/**
 * One method's try at one question.
 */
export type Attempt = { question: Question, method: Method, result: AttemptResult, confidence: number | null,
/**
 * What it answered, or why it could not.
 */
note: string, duration_ms: number, cost_usd: number | null, input_tokens: number, output_tokens: number, };

export type AttemptResult = "answered" | "unsure" | "failed";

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
export type Command = { "command": "start_run", request: RunRequest, } | { "command": "stop", run: RunId, } | { "command": "pause", run: RunId, } | { "command": "resume", run: RunId, } | { "command": "approve", run: RunId, id: number, } | { "command": "reject", run: RunId, id: number, reason: string | null, } | { "command": "answer", run: RunId, id: number, answer: UserAnswer, } | { "command": "correct", run: RunId, text: string, } | { "command": "open_live_tab" } | { "command": "input", input: UserInput, } | { "command": "observe", url: string, connect: string | null, } | { "command": "list_runs", search: string | null, offset: number, limit: number, } | { "command": "show_run", run: RunId, } | { "command": "delete_run", run: RunId, } | { "command": "screenshot", run: RunId, name: string, } | { "command": "save_data", run: RunId, format: DataFormat, } | { "command": "export_data", run: RunId, format: DataFormat, } | { "command": "get_settings" } | { "command": "save_settings", settings: Settings, } | { "command": "set_key", provider: Provider, key: Key | null, } | { "command": "test_model", model: ModelChoice, key: Key | null, } | { "command": "list_models", provider: Provider, base_url: string | null, key: Key | null, } | { "command": "doctor" };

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
follows: RunId | null, } | { "type": "observation", url: string, title: string, states: Array<PageState>, text: string, } | { "type": "reasoning_delta", text: string, } | { "type": "reasoning", text: string, intent: string, method: Method, } | { "type": "attempt" } & Attempt | { "type": "approval_requested" } & Approval | { "type": "approval_resolved", id: number, decision: Decision, reason: string | null, } | { "type": "action", action: string, description: string, element: Mark | null, method: Method | null, } | { "type": "verification", verdict: Verdict, summary: string, changes: Array<Change>, duration_ms: number, cost_usd: number | null, } | { "type": "screenshot", name: string, moment: Moment, } | { "type": "question_asked" } & UserQuestion | { "type": "question_answered", id: number, answer: UserAnswer, } | { "type": "correction", text: string, } | { "type": "paused" } | { "type": "resumed" } | { "type": "notice", text: string, } | { "type": "extracted", data: JsonValue, flagged: Array<string>, } | { "type": "how_to", steps: Array<HowToStep>, } | { "type": "run_finished" } & RunResult);

export type FieldValue = { label: string, value: string, };

export type HowToStep = { text: string, screenshot: string | null, element: Mark | null, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * A model key on its way to the keychain. It never prints.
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

export type Point = { x: number, y: number, };

export type Provider = "openai" | "anthropic" | "gemini" | "ollama";

export type Question = "what_next" | "which_element" | "which_state" | "what_data";

export type Rect = { x: number, y: number, width: number, height: number, };

export type Reply = { "reply": "done" } | { "reply": "started", run: RunId, } | { "reply": "welcome", practice_url: string, samples: Array<SampleGoal>, } | { "reply": "text", text: string, } | { "reply": "runs", runs: Array<RunSummary>, } | { "reply": "events", events: Array<Event>, } | { "reply": "image", jpeg_base64: string, } | { "reply": "saved", path: string, } | { "reply": "settings", settings: Settings, keys: Array<Provider>, key_place: string, } | { "reply": "models", names: Array<string>, } | { "reply": "checks", checks: Array<Check>, };

export type Risk = "spend" | "delete" | "send" | "account" | "sign_out" | "upload";

export type Role = "text" | "heading" | "image" | "canvas" | "progress" | "link" | "button" | "clickable" | "textbox" | "searchbox" | "spinbutton" | "combobox" | "listbox" | "option" | "checkbox" | "radio" | "switch" | "slider" | "tab" | "menuitem" | "treeitem" | "gridcell" | "file";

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
connect?: string, };

export type RunResult = { status: Status,
/**
 * Text, or with a schema the extracted data.
 */
answer: JsonValue | null, reason: string | null, reason_code: string | null, may_have_submitted: boolean, steps: number, model_calls: number, cost_usd: number | null, duration_ms: number, input_tokens: number, output_tokens: number, downloads: Array<string>, };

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
strategist: ModelChoice | null, ladder: LadderSettings, network: NetworkSettings, };

export type Size = { width: number, height: number, };

export type Status = "succeeded" | "unverified" | "failed" | "needs_user" | "stopped";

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
