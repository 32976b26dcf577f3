// Generated from crates/protocol. To refresh: UPDATE_TYPESCRIPT=1 cargo test --workspace --test typescript

/**
 * What an element is picked for.
 */
export type Aim = { "kind": "step", line: string, nth: number, row: string | null, } | { "kind": "element" } | { "kind": "rows" };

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

export type BatchEvent = { "type": "batch_planned", preview: BatchPreview, results: string, } | { "type": "row_started", row: number, row_run: RunId, } | { "type": "row_placed", row: number, browser: string, } | { "type": "row_finished", row: number, row_run: RunId, state: RowState, result: RunResult, done: number, total: number, left_ms: number, } | { "type": "batch_finished", status: Status, reason: string | null, reason_code: string | null, counts: RowCounts, ran: number, model_calls: number, cost_usd: number | null, duration_ms: number,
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
halt_after?: number,
/**
 * With none, one row after another.
 */
spread?: Spread, };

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
 * Each names its reply; the others give `Done`.
 */
export type BrowsingCommand = { "command": "zoom", change: ZoomChange, } | { "command": "find_in_page", text: string, index: number | null, } | { "command": "await_browsing", known: BrowsingState | null, } | { "command": "show_download", id: string, } | { "command": "cancel_download", id: string, } | { "command": "clear_downloads" } | { "command": "open_real_window" } | { "command": "close_real_window" };

export type BrowsingReply = { "reply": "found", index: number, total: number, } | { "reply": "browsing", state: BrowsingState, };

/**
 * What holds for all of the window's tabs.
 */
export type BrowsingState = {
/**
 * Newest first.
 */
downloads: Array<ListedDownload>, real_window: RealWindow, };

/**
 * The limits of a run that is given none of its own.
 */
export type BudgetSettings = {
/**
 * For a goal. A workflow has bounds of its own.
 */
max_steps: number, max_cost_usd: number,
/**
 * For the whole run, pauses and questions included.
 */
timeout_seconds: number | null,
/**
 * A run that costs more is pointed out, but not stopped.
 */
alert_usd: number | null, };

/**
 * One line of the difference that an action made.
 */
export type Change = { kind: ChangeKind,
/**
 * A whole phrase, fit to show as it is.
 */
text: string, };

export type ChangeKind = "navigated" | "tab" | "dialog" | "appeared" | "vanished" | "changed" | "toast" | "error" | "request" | "request_failed" | "download";

export type ChangedLine = { "change": "added", text: string, } | { "change": "removed", text: string, } | { "change": "same", text: string, } | { "change": "gap" };

/**
 * One finding of `doctor`.
 */
export type Check = { name: string, ok: boolean, detail: string, };

export type Choice = { label: string, element: Mark, };

/**
 * Each names its [`Reply`]; the others give `Done`.
 */
export type Command = { "command": "start_run", request: RunRequest, } | { "command": "stop", run: RunId, } | { "command": "pause", run: RunId, } | { "command": "resume", run: RunId, } | { "command": "approve", run: RunId, id: number, } | { "command": "always_allow", run: RunId, id: number, } | { "command": "reject", run: RunId, id: number, reason: string | null, } | { "command": "answer", run: RunId, id: number, answer: UserAnswer, } | { "command": "correct", run: RunId, text: string, } | { "command": "open_live_tab" } | { "command": "input", input: UserInput, } | { "command": "observe", url: string, connect: string | null, profile?: string, } | { "command": "list_runs", filter: RunFilter, offset: number, limit: number, } | { "command": "show_run", run: RunId, } | { "command": "delete_run", run: RunId, } | { "command": "screenshot", run: RunId, name: string, } | { "command": "save_data", run: RunId, format: DataFormat, } | { "command": "export_data", run: RunId, format: DataFormat, } | { "command": "get_settings" } | { "command": "save_settings", settings: Settings, } | { "command": "revoke_allowance", allowance: Allowance, } | { "command": "set_key", provider: Provider, key: Key | null, } | { "command": "test_model", model: ModelChoice, key: Key | null, } | { "command": "list_models", provider: Provider, base_url: string | null, key: Key | null, } | { "command": "doctor" } | LibraryCommand | EditorCommand | LearningCommand | PredictionCommand | BatchCommand | SecretCommand | TabCommand | BrowsingCommand | HistoryCommand | ConfigCommand | MetricsCommand | SteeringCommand | DatasetCommand | ScheduleCommand | SessionCommand;

/**
 * Each gives `Entries`: what the key now holds.
 */
export type ConfigCommand = { "command": "get_setting", key: string | null, } | { "command": "set_setting", key: string, value: string, } | { "command": "unset_setting", key: string, };

export type ConfigReply = { "reply": "entries", value: JsonValue, entries: Array<SettingEntry>, };

/**
 * Text on its way to the system's clipboard. Dismissing its `id` says that it has arrived.
 */
export type Copied = { id: number, text: Key, };

export type CostAlert = { above_usd: number,
/**
 * Dearest first.
 */
runs: Array<RunId>, };

/**
 * The sums are of the `priced` runs alone.
 */
export type Costs = { priced: number, unpriced: number, total_usd: number | null, mean_usd: number | null, highest_usd: number | null, };

export type DataFormat = "csv" | "json";

export type Dataset = {
/**
 * The folder or address that holds `meta.json`.
 */
location: string,
/**
 * The same on this computer. For a bucket, the copy that was uploaded.
 */
path: string, steps: number, pictures: number,
/**
 * What it lacks and why, a sentence each.
 */
missing: Array<string>, };

/**
 * Each names its reply.
 */
export type DatasetCommand = { "command": "export_dataset", run: RunId, to: string | null, } | { "command": "reveal_dataset", run: RunId, };

export type DatasetReply = { "reply": "dataset", dataset: Dataset, };

export type Decision = "approved" | "rejected" | "voided";

/**
 * What lay behind a step. It is masked like an event, but is too large to be one, so it is read only when asked for.
 */
export type Detail = { "kind": "exchange", model: string, instructions: string, messages: Array<PromptMessage>, reply: string | null, } | { "kind": "candidates", target: string, candidates: Array<ScoredElement>, };

export type DialogKind = "alert" | "confirm" | "prompt" | "beforeunload";

export type DownloadStage = { "kind": "running" } | { "kind": "saved", path: string, } | { "kind": "cancelled" } | { "kind": "failed", why: string, };

export type DraftFlaw = { line: number | null, cause: string, };

/**
 * The revision that a change was made to. The change is refused if that is no longer the current one.
 */
export type Edition = { name: string, revision: number,
/**
 * Tells it from the same revision of a workflow that has taken the name since.
 */
saved_ms: number, };

/**
 * Each names its reply.
 */
export type EditorCommand = { "command": "check_draft", text: string, } | { "command": "list_needs", text: string, } | { "command": "count_targets", line: string, } | { "command": "reword_step", before: string, after: string, } | { "command": "save_draft", text: string, over: Edition | null, } | { "command": "compare_revisions", name: string, from: number, to: number, } | { "command": "restore_revision", revision: number, over: Edition, } | { "command": "list_elements", aim: Aim, search: string, } | { "command": "element_at", aim: Aim, at: Point, } | { "command": "pick_element", aim: Aim, id: Ref, };

export type EditorReply = { "reply": "flaws", flaws: Array<DraftFlaw>, } | { "reply": "needs", needs: Array<ParameterSummary>, } | { "reply": "targets", count: number, } | { "reply": "stale", keys: Array<Remembered> | null, } | { "reply": "changes", lines: Array<ChangedLine>, } | { "reply": "elements", elements: Array<Pickable>, more: number, } | { "reply": "picked", words: string, fingerprint: JsonValue | null, };

export type Event = { run: RunId,
/**
 * Counted from 1. Absent outside a step.
 */
step?: number,
/**
 * Its place in the run, from 0. A run in a session skips some before its last event.
 */
seq: number,
/**
 * Milliseconds since 1970.
 */
at_ms: number, } & ({ "type": "run_started", goal: string, url: string | null, model: string | null, dry_run: boolean,
/**
 * The run before it in the same conversation.
 */
follows: RunId | null,
/**
 * The window's tab that it runs in.
 */
tab?: TabId,
/**
 * The order of the ladder that is in force.
 */
ladder?: Array<Method>,
/**
 * It only tries out a part of a workflow that is being edited.
 */
trial: boolean, } | { "type": "observation", url: string, title: string, states: Array<PageState>, text: string, } | { "type": "reasoning_delta", text: string, } | { "type": "reasoning", text: string, intent: string, method: Method, } | { "type": "attempt" } & Attempt | { "type": "approval_requested" } & Approval | { "type": "approval_resolved", id: number, decision: Decision, reason: string | null, } | { "type": "action", action: string, description: string, element: Mark | null, method: Method | null, } | { "type": "verification", verdict: Verdict, summary: string, changes: Array<Change>, duration_ms: number, cost_usd: number | null, } | { "type": "screenshot", name: string, moment: Moment, } | { "type": "question_asked" } & UserQuestion | { "type": "question_answered", id: number, answer: UserAnswer, } | { "type": "correction", text: string, } | { "type": "paused" } | { "type": "resumed" } | { "type": "took_over", steps: Array<string>, } | { "type": "notice", text: string, } | { "type": "extracted", data: JsonValue, flagged: Array<string>, } | { "type": "how_to", steps: Array<HowToStep>, } | { "type": "replaying", workflow: string, revision: number | null,
/**
 * What a saved workflow's parameters were given, but for passwords.
 */
values: { [key in string]: string },
/**
 * The run that the workflow was learned from, unless it has been edited since.
 */
taught_by?: RunId, } | { "type": "learned", name: string, revision: number | null, } | { "type": "revised", workflow: string, revision: number, note: string, } | { "type": "drift", difference: number, text: string, } | { "type": "run_finished" } & RunResult | BatchEvent);

export type FailureGroup = { name: string,
/**
 * Newest first.
 */
runs: Array<RunId>,
/**
 * That of the newest.
 */
reason: string | null, };

export type FailureKind = "no_such_host" | "refused" | "hung_up" | "timed_out" | "offline" | "certificate" | "proxy" | "redirects" | "status" | "crashed" | "other";

/**
 * The runs that neither succeeded nor were stopped. In each list the largest group is first.
 */
export type Failures = {
/**
 * By `reason_code`.
 */
by_cause: Array<FailureGroup>,
/**
 * By the site of the last step. A run that reached none is left out.
 */
by_site: Array<FailureGroup>, by_step: Array<FailureGroup>, };

export type FieldValue = { label: string, value: string, };

/**
 * What became of a time, or of several in a row that were missed alike.
 */
export type Firing = { due_ms: number,
/**
 * With neither this nor `missed`, it is about to start.
 */
run: RunId | null, result: RunResult | null, waiting: WaitingApproval | null, missed: Missed | null,
/**
 * It was missed or fell short, and the user has not looked since.
 */
unseen: boolean, };

export type GateSettings = {
/**
 * For every site that has no level of its own.
 */
level: Level, allowances: Array<Allowance>,
/**
 * `HOST[:PORT]`s that count as public although their addresses are private, such as a tunnel's near end.
 */
public_sites: Array<string>, };

/**
 * How long each interval of a timeline is, on the user's clock and calendar.
 */
export type Grain = "hour" | "day" | "week" | "month";

/**
 * Each names its reply.
 */
export type HistoryCommand = { "command": "list_run_sites" } | { "command": "export_how_to", run: RunId, } | { "command": "download_how_to", run: RunId, };

export type HistoryReply = { "reply": "run_sites", sites: Array<string>, };

export type HistorySettings = {
/**
 * How long a run's screenshots are kept. With none, for as long as the run.
 */
screenshot_days: number | null,
/**
 * How long a run is kept. With none, until it is deleted.
 */
run_days: number | null, };

export type HowToStep = { text: string, screenshot: string | null, element: Mark | null, };

export type Interval = { start_ms: number, runs: number,
/**
 * A run that was stopped neither succeeded nor failed.
 */
success: Rate, cost: Costs,
/**
 * Of the runs that succeeded, since failing early is not being quick.
 */
median_ms: number | null, steps: number,
/**
 * Each step is under the dearest method that it needed. Cheapest first, and only those that were used.
 */
methods: Array<MethodShare>, };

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

export type ListedDownload = { id: string, name: string, bytes: number,
/**
 * Not every site says.
 */
total_bytes: number | null, stage: DownloadStage, };

export type LiveTab = { url: string, title: string, loading: boolean, can_go_back: boolean, can_go_forward: boolean,
/**
 * The picture leaves it out, so the window draws it.
 */
dialog: BrowserDialog | null, natives: Natives, tabs: Array<TabPage>,
/**
 * Why there is no picture: no browser, or a crashed one.
 */
problem: string | null,
/**
 * The window shows an error page of its own for it.
 */
failure: LoadFailure | null,
/**
 * In per cent. With none, 100.
 */
zoom: number | null, };

/**
 * Why the live tab has no page to show.
 */
export type LoadFailure = { kind: FailureKind,
/**
 * Chromium's name for it, or the HTTP status.
 */
code: string, };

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

export type MethodShare = { method: Method, steps: number, share: number, };

export type Metrics = {
/**
 * Where the period begins. `None` for all time.
 */
since_ms: number | null,
/**
 * How many runs are older than that.
 */
earlier_runs: number, grain: Grain,
/**
 * Oldest first, with the empty ones.
 */
timeline: Array<Interval>,
/**
 * `None` while it is switched off.
 */
cost_alert: CostAlert | null, savings: Savings, step_time: StepTime | null,
/**
 * Of steps, the most first.
 */
by_action: Array<NamedRate>, by_site: Array<NamedRate>, predictions: PredictionRates, transitions: Array<TransitionCount>, failures: Failures,
/**
 * What there is to compare: each revision, each ladder, and each ladder within a workflow.
 */
variants: Array<VariantCount>, runs: number,
/**
 * A run that was stopped neither succeeded nor failed.
 */
success: Rate, cost: Costs,
/**
 * Of the runs that succeeded, since failing early is not being quick.
 */
median_ms: number | null, steps: number,
/**
 * Each step is under the dearest method that it needed. Cheapest first, and only those that were used.
 */
methods: Array<MethodShare>, };

/**
 * Each names its reply. `days` is 1 for the last 24 hours, more for that many days up to today, and none for all time.
 */
export type MetricsCommand = { "command": "show_metrics", days: number | null, } | { "command": "top_transitions", days: number | null, k: number, } | { "command": "compare_variants", days: number | null, variants: Array<Variant>, } | { "command": "summarize_runs", runs: Array<RunId>, };

export type MetricsReply = { "reply": "metrics", metrics: Metrics, } | { "reply": "transitions", transitions: Array<TransitionCount>, } | { "reply": "comparison", sides: Array<VariantFigures>, };

export type MissCause = "not_up" | "asleep" | "still_going" | "not_started";

export type Missed = { cause: MissCause,
/**
 * A sentence.
 */
why: string, count: number,
/**
 * There were more than were counted.
 */
more: boolean,
/**
 * None of them was later than this.
 */
until_ms: number, };

export type ModelChoice = { provider: Provider, name: string,
/**
 * With none, the provider's usual address.
 */
base_url: string | null, };

export type Modifiers = { alt: boolean, control: boolean, meta: boolean, shift: boolean, };

export type Moment = "before" | "after";

export type MouseButton = "left" | "middle" | "right";

export type NamedRate = { name: string, succeeded: number, of: number, share: number | null, };

export type Natives = {
/**
 * A CSS keyword, or nothing for the arrow.
 */
cursor: string, popup: Popup | null, copied: Copied | null, };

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

export type NotificationSettings = {
/**
 * The window notifies the desktop when a run that is out of sight waits or ends.
 */
enabled: boolean, };

export type Offer = { "kind": "list", options: Array<OfferedOption>, } | { "kind": "suggestions", options: Array<Suggested>, } | { "kind": "picker", input: PickerKind, value: string, min: string, max: string, seconds: boolean, required: boolean, } | { "kind": "files", multiple: boolean, folder: boolean, accept: Array<string>, } | { "kind": "menu", link: string | null, image: string | null, selection: string, editable: boolean, } | { "kind": "sign_in", origin: string, proxy: boolean, refused: boolean, };

export type OfferedOption = {
/**
 * Its place among all the list's options, hidden ones too.
 */
index: number, label: string, group: string | null, disabled: boolean, selected: boolean, };

/**
 * What kind of situation a page is in. Several can hold at once.
 */
export type PageState = "loading" | "error_page" | "sign_in_wall" | "captcha" | "dialog" | "cookie_banner";

export type ParameterSummary = { name: string, label: string, default: string | null, file: boolean, password: boolean, };

export type Pickable = { id: Ref, mark: Mark,
/**
 * `button`, `field`, `table`.
 */
kind: string,
/**
 * Its row or section.
 */
context: string, out_of_sight: boolean, };

/**
 * The `type` of an input.
 */
export type PickerKind = "date" | "time" | "datetime-local" | "month" | "week" | "color";

export type Point = { x: number, y: number, };

export type Popup = {
/**
 * A later one has a higher number, in whichever tab.
 */
id: number,
/**
 * What it opens from.
 */
anchor: Rect, offer: Offer, };

export type PopupAnswer = { "kind": "option", index: number, label: string, } | { "kind": "value", value: string, } | { "kind": "files", paths: Array<string>, } | { "kind": "sign_in", user: Key, password: Key, } | { "kind": "dismiss" };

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

export type PredictionRates = {
/**
 * How often the action that came next was the likeliest one, and among the three likeliest.
 */
first: Rate, top_three: Rate,
/**
 * How many of the predictions that were carried out were verified.
 */
executed: Rate, };

export type PredictionReply = { "reply": "suggestions", suggestions: Array<Suggestion>, } | { "reply": "prediction_figures", figures: PredictionFigures, };

export type PredictionSettings = {
/**
 * A next action of this probability or more is suggested.
 */
threshold: number, };

export type PromptMessage = {
/**
 * It repeats an earlier reply, which could not be read.
 */
from_model: boolean, text: string,
/**
 * How many went with it. They are not kept.
 */
pictures: number, };

export type Provider = "openai" | "anthropic" | "gemini" | "ollama";

export type Question = "what_next" | "which_element" | "which_state" | "what_data";

export type Rate = { succeeded: number, of: number, share: number | null, };

export type RealWindow = { "kind": "closed" } | { "kind": "open", url: string, } | { "kind": "closing" } | { "kind": "failed", why: string, };

export type Rect = { x: number, y: number, width: number, height: number, };

/**
 * Names one thing on the page for as long as its role and name hold. A number is never used twice in a tab.
 */
export type Ref = string;

/**
 * The keys of a step that tell of one action on one element.
 */
export type Remembered = "element" | "to" | "effect" | "risk" | "picture";

export type Reply = { "reply": "done" } | { "reply": "started", run: RunId, } | { "reply": "welcome", practice_url: string, samples: Array<SampleGoal>, notice: string | null, } | { "reply": "text", text: string, } | { "reply": "runs", runs: Array<RunSummary>, total: number, } | { "reply": "events", events: Array<Event>, } | { "reply": "image", jpeg_base64: string, } | { "reply": "saved", path: string, } | { "reply": "settings", settings: Settings, keys: Array<Provider>, key_place: string, } | { "reply": "models", names: Array<string>, } | { "reply": "checks", checks: Array<Check>, } | LibraryReply | EditorReply | LearningReply | PredictionReply | BatchReply | SecretReply | TabReply | BrowsingReply | HistoryReply | ConfigReply | MetricsReply | SteeringReply | DatasetReply | ScheduleReply | SessionReply;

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

/**
 * A run must fit all that is given.
 */
export type RunFilter = {
/**
 * Words, each of which is somewhere in the goal, the address, the steps or the answer.
 */
search?: string, status?: Status,
/**
 * `HOST[:PORT]`. It covers its subdomains, and with no port every port.
 */
site?: string,
/**
 * Started at this moment or later.
 */
since_ms?: number,
/**
 * Started before this moment.
 */
before_ms?: number, };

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
 * These six override the settings.
 */
model?: ModelChoice, base_url?: string, strategist?: ModelChoice, reviewer?: ModelChoice, identifier?: ModelChoice, identify?: boolean,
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
 * Stands in for the saved text of `workflow`.
 */
trial?: Trial,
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
device?: string,
/**
 * Runs in this session's tab, which stays open for the session's next run.
 */
session?: SessionId,
/**
 * The goal must be plain steps, and no model is called, whatever the settings name.
 */
plain?: boolean,
/**
 * Runs in a browser context of its own that starts from the user's sign-ins, as runs side by side must.
 */
apart?: boolean,
/**
 * With `connect` and `apart`: the sites (`HOST[:PORT]`) whose sign-ins in Tiller are sent to that browser.
 */
send_sign_ins?: Array<string>, };

export type RunResult = { status: Status,
/**
 * Text, or with a schema the extracted data.
 */
answer: JsonValue | null, reason: string | null, reason_code: string | null, may_have_submitted: boolean, steps: number, model_calls: number, cost_usd: number | null, duration_ms: number, input_tokens: number, output_tokens: number, downloads: Array<string>,
/**
 * A workflow's named outputs.
 */
outputs: Record<string, JsonValue>,
/**
 * Where in a workflow it fell short.
 */
workflow_step?: WorkflowStep,
/**
 * The cost alert's amount, if the run cost more.
 */
above_alert_usd?: number, };

export type RunSummary = { run: RunId, goal: string, url: string | null,
/**
 * Where most of its steps were, once it has ended.
 */
site: string | null, started_ms: number,
/**
 * `None` while it runs.
 */
result: RunResult | null, };

export type SampleGoal = { title: string, goal: string,
/**
 * Where it starts.
 */
url: string, };

/**
 * A replay that succeeds saves what the run that taught it took, less what it took itself. Any other only spends.
 * So the sums can be below zero.
 */
export type Savings = { replays: number,
/**
 * Those whose teaching run is in the history. `ms` is of these.
 */
measured: number,
/**
 * Those of them for which both prices are known. `usd` is of these.
 */
priced: number, usd: number | null, ms: number | null, };

export type Schedule = { id: number, plan: SchedulePlan,
/**
 * While it is paused there is no next time.
 */
times: ScheduleTimes, paused: boolean,
/**
 * Why it could not run as things stand.
 */
problem: string | null,
/**
 * What an allowance would cover now.
 */
stakes: ScheduleStakes | null, allowance: ScheduleAllowance | null,
/**
 * Newest first.
 */
log: Array<Firing>, };

export type ScheduleAllowance = { covers: ScheduleStakes, until_ms: number,
/**
 * Why it no longer holds, as words that can follow "since".
 */
void: string | null, };

/**
 * Those that name no reply give `Schedule`, as it is afterwards.
 */
export type ScheduleCommand = { "command": "list_schedules" } | { "command": "watch_schedules", turn: number | null, } | { "command": "show_schedule", id: number, } | { "command": "preview_times", cron: string, zone: string | null, } | { "command": "add_schedule", plan: SchedulePlan, } | { "command": "edit_schedule", id: number, plan: SchedulePlan, } | { "command": "pause_schedule", id: number, } | { "command": "resume_schedule", id: number, } | { "command": "remove_schedule", id: number, } | { "command": "allow_schedule", id: number, revision: number, seconds: number, } | { "command": "revoke_schedule", id: number, } | { "command": "answer_scheduled", run: RunId, id: number, approve: boolean, } | { "command": "stop_scheduled", run: RunId, };

/**
 * What the user sets.
 */
export type SchedulePlan = { workflow: string, cron: string,
/**
 * An IANA name. With none, the computer's zone is filled in, if it has a name.
 */
zone: string | null,
/**
 * A file's is its path. A password is given back as a mask, and that mask in an edit keeps it.
 */
values: { [key in string]: string },
/**
 * How long a risky step waits for approval. With none, 30 minutes.
 */
approval_seconds: number | null, download_dir: string | null, };

export type ScheduleReply = { "reply": "schedules", schedules: Array<Schedule>, kept: boolean, turn: number, } | { "reply": "schedule", schedule: Schedule, kept: boolean, } | { "reply": "times", times: ScheduleTimes, };

/**
 * A revision's risky steps, with those of the workflows that it calls, and the sites that they open.
 */
export type ScheduleStakes = { revision: number, steps: Array<RiskyStep>, sites: Array<string>, };

export type ScheduleTime = { at_ms: number,
/**
 * On the schedule's own clock: "Mon 29 Mar 2027, 09:00 CEST".
 */
text: string, };

export type ScheduleTimes = {
/**
 * "Every weekday at 09:00".
 */
words: string, zone: string, next: Array<ScheduleTime>, };

export type ScoredElement = { label: string,
/**
 * From 0 to 1.
 */
score: number, chosen: boolean, };

export type SearchSettings = {
/**
 * Where the address bar sends words that are no address, with `%s` in their place. With none, it refuses them.
 */
url: string | null, };

export type SecretCommand = { "command": "set_secret", name: string, site: string, value: Key, totp: boolean, } | { "command": "list_secrets" } | { "command": "delete_secret", name: string, site: string | null, } | { "command": "spot_passwords", goal: string, } | { "command": "make_secrets", goal: string, site: string, };

export type SecretReply = { "reply": "secrets", secrets: Array<SecretSummary>, } | { "reply": "goal_passwords", count: number, };

export type SecretSummary = { name: string, site: string, totp: boolean, };

/**
 * What the caller asks for. None of it counts as the user's words.
 */
export type SessionCall = { "kind": "open", url: string, } | { "kind": "act", steps: string, } | { "kind": "run", goal: string, url: string | null, } | { "kind": "workflow", workflow: WorkflowCall, };

/**
 * A session does one thing at a time, and lasts until the Engine closes.
 */
export type SessionCommand = { "command": "open_session", options: RunRequest, } | { "command": "call_session", session: SessionId, call: SessionCall, attended: boolean, } | { "command": "observe_session", session: SessionId, look: SessionLook, } | { "command": "offer_workflows" } | { "command": "stamp_offer" };

export type SessionId = number;

export type SessionLook = "now" | "after_run" | "after_load";

export type SessionReply = { "reply": "session_opened", session: SessionId, } | { "reply": "offer_stamp", stamp: string, };

export type SettingEntry = { key: string, value: JsonValue, };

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
strategist: ModelChoice | null,
/**
 * Gives the gate a second opinion of what a model is about to press. It can only make the gate ask more.
 */
reviewer: ModelChoice | null, ladder: LadderSettings, network: NetworkSettings, gate: GateSettings, sites: Array<SiteSettings>, prediction: PredictionSettings, history: HistorySettings, search: SearchSettings, budgets: BudgetSettings, theme: Theme, notifications: NotificationSettings, };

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
 * What a goal may call it, as in "in Linear".
 */
name: string | null,
/**
 * Where such a goal starts. With none, at the host's first page.
 */
url: string | null,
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

/**
 * How many runs go at once, and in which browsers.
 */
export type Spread = {
/**
 * In all browsers together. With none, one for each endpoint.
 */
parallel: number | null,
/**
 * The CDP endpoints of running browsers. With none, Tiller's own browser.
 */
endpoints: Array<string>,
/**
 * The sites (`HOST[:PORT]`) whose sign-ins in Tiller are sent to those browsers.
 */
send_sign_ins: Array<string>, };

export type Status = "succeeded" | "unverified" | "failed" | "needs_user" | "stopped";

/**
 * Each names its reply; the others give `Done`.
 */
export type SteeringCommand = { "command": "step_once", run: RunId, } | { "command": "show_details", run: RunId, step: number | null, };

export type SteeringReply = { "reply": "details", details: Array<Detail>, };

/**
 * By nearest rank, so each is a time that a step really took.
 */
export type StepTime = { p50_ms: number, p95_ms: number, p99_ms: number, };

export type StripTab = { id: TabId,
/**
 * Its own page, and then the pop-ups that share its conversation and its run.
 */
pages: Array<TabPage>,
/**
 * A page's dialog waits for an answer.
 */
asking: boolean, };

export type Suggested = { value: string, label: string, };

export type Suggestion = {
/**
 * A plain step.
 */
step: string, probability: number, element: Mark | null, };

/**
 * Each gives `Strip`, unless it names another reply.
 */
export type TabCommand = { "command": "new_tab", address: string | null, } | { "command": "show_tab", tab: TabId, } | { "command": "close_tab", tab: TabId, } | { "command": "reopen_tab", index: number, } | { "command": "move_tab", tab: TabId, to: number, } | { "command": "show_conversation", tab: TabId, } | { "command": "new_chat", tab: TabId, };

/**
 * Names a tab for as long as the program runs.
 */
export type TabId = number;

export type TabPage = { title: string, url: string,
/**
 * A small PNG in base64, which Tiller has written itself.
 */
icon: string | null, loading: boolean,
/**
 * Of its tab's pages, it is the one that shows.
 */
current: boolean, };

export type TabReply = { "reply": "strip", strip: TabStrip, } | { "reply": "conversation", runs: Array<RunId>, };

export type TabStrip = {
/**
 * Grows with every change.
 */
version: number,
/**
 * From left to right. There is always one.
 */
tabs: Array<StripTab>, front: TabId,
/**
 * Those that can be reopened, the last closed first.
 */
closed: Array<TabPage>, };

export type Theme = "system" | "light" | "dark";

export type TransitionCount = { site: string, from: string, to: string, count: number,
/**
 * Of all the actions that followed `from` on the site.
 */
share: number, };

/**
 * A file that is run in the place of the saved workflow. It starts on the page that is open, and teaches nothing.
 */
export type Trial = { text: string,
/**
 * So many of its outermost `for_each` loops take only their first item.
 */
first_items: number, };

export type UserAnswer = { "kind": "text", text: string, } | { "kind": "choice", index: number, } | { "kind": "done" } | { "kind": "decline" };

/**
 * What the user does to the tab by hand. It is never gated.
 */
export type UserInput = { "kind": "open", address: string, } | { "kind": "back" } | { "kind": "forward" } | { "kind": "reload" } | { "kind": "resize", size: Size, scale: number, } | { "kind": "mouse_move", at: Point, button: MouseButton | null, modifiers: Modifiers, } | { "kind": "mouse_down", at: Point, button: MouseButton, clicks: number, modifiers: Modifiers, } | { "kind": "mouse_up", at: Point, button: MouseButton, clicks: number, modifiers: Modifiers, } | { "kind": "wheel", at: Point, by: Point, modifiers: Modifiers, } | { "kind": "key_down", key: string, code: string, modifiers: Modifiers, } | { "kind": "key_up", key: string, code: string, modifiers: Modifiers, } | { "kind": "text", text: string, } | { "kind": "compose", text: string, } | { "kind": "paste", text: string, } | { "kind": "answer_popup", popup: number, answer: PopupAnswer, } | { "kind": "answer_dialog", accept: boolean, text: string | null, } | { "kind": "switch_tab", index: number, } | { "kind": "close_tab" };

export type UserQuestion = { id: number, kind: UserQuestionKind, text: string,
/**
 * Elements to choose between, when several fit.
 */
choices: Array<Choice>, };

export type UserQuestionKind = "ask" | "element" | "hand_over" | "confirm";

/**
 * The runs that fit all that is given.
 */
export type Variant = { workflow: string | null, revision: number | null,
/**
 * The order that was in force when the run began.
 */
ladder: Array<Method> | null, };

export type VariantCount = { variant: Variant, runs: number, };

export type VariantFigures = { variant: Variant, runs: number,
/**
 * A run that was stopped neither succeeded nor failed.
 */
success: Rate, cost: Costs,
/**
 * Of the runs that succeeded, since failing early is not being quick.
 */
median_ms: number | null, steps: number,
/**
 * Each step is under the dearest method that it needed. Cheapest first, and only those that were used.
 */
methods: Array<MethodShare>, };

export type Verdict = "verified" | "no_effect" | "failed" | "unverified" | "skipped";

export type WaitingApproval = { approval: Approval, deadline_ms: number, };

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

export type WorkflowStep = { workflow: string,
/**
 * With none, Tiller learned the workflow by itself.
 */
revision: number | null,
/**
 * `3`, or `3.then.1`.
 */
place: string, };

export type WorkflowSummary = { name: string, revision: number, goal: string | null, url: string | null, parameters: Array<ParameterSummary>, steps: number, saved_ms: number, };

export type ZoomChange = "in" | "out" | "reset";
