// Checks a running server's OpenAPI document with a standard validator, and every route's real replies against it.
// tests/src/it/http starts the server (one task at a time, one in the queue) and the site.

import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

interface Operation {
  operationId: string;
  requestBody?: unknown;
  responses: Partial<Record<string, { content?: Record<string, unknown>; headers?: Record<string, unknown> }>>;
}
type Document = Record<string, unknown> & { paths: Record<string, Record<string, Operation>> };
interface Run {
  run: string;
  state: string;
  approval: { id: number } | null;
  question: { id: number } | null;
  result: { status: string } | null;
}
interface Sent {
  path?: Record<string, string | number>;
  query?: string;
  headers?: Record<string, string>;
  body?: unknown;
  /** A body that is sent as it is. */
  raw?: string;
}

const [server, token, url] = process.argv.slice(2);
const authorization = `Bearer ${token}`;
const document = (await (await fetch(`${server}/openapi.json`, { headers: { authorization } })).json()) as Document;

const validator = new Validator();
assert.deepEqual(await validator.validate(structuredClone(document)), { valid: true });
assert.equal(validator.version, "3.1");

// Number formats such as uint32 are only notes, as JSON Schema has them by default.
const ajv = new Ajv2020({ strict: false, validateFormats: false, allErrors: true });
ajv.addSchema(document, "api");
const operations = Object.entries(document.paths).flatMap(([template, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ template, method, ...operation })),
);
const succeeded = new Set<string>();
const failed = new Set<number>();

function misfit(pointer: string[], value: unknown): string | null {
  const escaped = pointer.map((part) => encodeURIComponent(part.replaceAll("/", "~1")));
  const fits = ajv.getSchema(`api#/${escaped.join("/")}`);
  assert.ok(fits, `the document has no ${pointer.join(" ")}`);
  return fits(value) ? null : `${ajv.errorsText(fits.errors)} in ${JSON.stringify(value)}`;
}

/** Gives the reply's JSON, its events or its text, once that has been found to be as the document says. */
async function call(name: string, status: number, sent: Sent = {}): Promise<unknown> {
  const operation = operations.find(({ operationId }) => operationId === name);
  assert.ok(operation, name);
  const { template, method } = operation;
  const at = ["paths", template, method];
  if (sent.body !== undefined && status < 400) {
    assert.equal(misfit([...at, "requestBody", "content", "application/json", "schema"], sent.body), null);
  }
  const path = template.replace(/\{(\w+)\}/g, (_, part: string) => String(sent.path?.[part] ?? 1));
  const reply = await fetch(`${server}${path}${sent.query ?? ""}`, {
    method,
    headers: { authorization, "content-type": "application/json", ...sent.headers },
    body: sent.raw ?? JSON.stringify(sent.body),
  });
  const text = await reply.text();
  assert.equal(reply.status, status, `${name}: ${text}`);
  const described = operation.responses[status];
  assert.ok(described, `${name} does not list ${status}`);
  for (const header of Object.keys(described.headers ?? {})) assert.ok(reply.headers.has(header), header);
  if (status < 400) succeeded.add(name);
  else failed.add(status);

  const type = reply.headers.get("content-type")?.split(";")[0];
  if (type === undefined) {
    assert.deepEqual([text, described.content], ["", undefined]);
    return null;
  }
  const parse = (json: string): unknown => JSON.parse(json);
  const isStream = type === "text/event-stream";
  const events = [...text.matchAll(/^data: (.*)$/gm)].map((line) => line[1]);
  const values = isStream ? events.map(parse) : [type === "application/json" ? parse(text) : text];
  const schema = [...at, "responses", String(status), "content", type, "schema"];
  for (const value of values) assert.equal(misfit(schema, value), null, name);
  assert.notEqual(misfit(schema, 7), null, `${name} would take anything`);
  return isStream ? values : values[0];
}

async function refused(name: string, status: number, code: string, sent: Sent = {}): Promise<string> {
  const { error } = (await call(name, status, sent)) as { error: { code: string; message: string } };
  assert.equal(error.code, code, error.message);
  return error.message;
}

async function waiting(run: string): Promise<Run> {
  for (;;) {
    const view = (await call("showRun", 200, { path: { run } })) as Run;
    assert.notEqual(view.state, "finished", JSON.stringify(view));
    if (view.state === "waiting") return view;
    await sleep(100);
  }
}

// A task that waits for an answer and then for an approval holds the one seat, and another fills the queue.
const asking = { task: 'click "Edit"; click "Send"', url, options: { approve: "ask" } };
const key = { "idempotency-key": "first" };
const { run } = (await call("startRun", 202, { body: asking, headers: key })) as Run;
const { question } = await waiting(run);
const queued = (await call("startRun", 202, { body: { task: "read the page", url } })) as Run;
assert.equal(queued.state, "queued");
await refused("runTask", 429, "queue_full", { body: asking });
await refused("startRun", 429, "queue_full", { body: asking });
await refused("runWorkflow", 429, "queue_full", { path: { name: "draft" }, body: {} });
assert.equal(((await call("startRun", 202, { body: asking, headers: key })) as Run).run, run);
await refused("startRun", 422, "key_reused", { body: { task: "read the page" }, headers: key });
assert.equal(((await call("stopRun", 200, { path: { run: queued.run } })) as Run).result?.status, "stopped");

assert.ok(question);
await refused("answerQuestion", 400, "unfit_answer", {
  path: { run, id: question.id },
  body: { kind: "choice", index: 9 },
});
await call("answerQuestion", 204, { path: { run, id: question.id }, body: { kind: "choice", index: 1 } });
const { approval } = await waiting(run);
assert.ok(approval);
assert.equal(((await call("listWaiting", 200)) as { runs: Run[] }).runs[0].run, run);
const approve = { path: { run, id: approval.id }, body: { decision: "approve" } };
await call("decideApproval", 204, approve);
await refused("decideApproval", 409, "not_asked", approve);
const events = (await call("followRun", 200, { path: { run } })) as { seq: number; status?: string }[];
assert.equal(events.at(-1)?.status, "succeeded");
await call("followRun", 204, { path: { run }, headers: { "last-event-id": String(events.length - 1) } });
await call("exportDataset", 200, { path: { run } });

await call("runTask", 200, { body: { task: 'type "Hi" into Message; click "Save draft"; read the page', url } });
await call("runTask", 200, { body: { task: "something in my own words", url }, query: "?dataset=false" });
await call("listWorkflows", 200);
await call("runWorkflow", 200, { path: { name: "draft" }, query: "?wait=true", body: { values: { words: "Yes" } } });
const replay = (await call("runWorkflow", 202, { path: { name: "draft" }, body: {} })) as Run;
await call("followRun", 200, { path: { run: replay.run } });
await call("showRun", 200, { path: { run: replay.run }, query: "?wait=true" });
assert.equal(((await call("listRuns", 200, { query: "?status=succeeded&limit=2" })) as { total: number }).total, 4);
await call("showMetrics", 200, { query: "?days=7" });
await call("showMetrics", 200, { query: "?format=prometheus" });
await call("showMetrics", 200, { headers: { accept: "application/openmetrics-text" } });
await call("topTransitions", 200, { query: "?k=3" });
await call("showOpenApi", 200);

for (const { operationId: name, template, requestBody } of operations) {
  await refused(name, 401, "unauthorized", { headers: { authorization: `${authorization}0` } });
  await refused(name, 403, "bad_origin", { headers: { origin: new URL(url).origin } });
  if (requestBody) {
    await refused(name, 400, "malformed_json", { raw: "{" });
    await refused(name, 415, "not_json", { raw: "task=go", headers: { "content-type": "text/plain" } });
    await refused(name, 413, "body_too_large", { raw: " ".repeat(2 ** 20 + 1) });
  } else if (template.includes("{run}")) {
    await refused(name, 404, "no_such_run", { path: { run: "none" } });
  }
}
assert.match(await refused("runTask", 400, "bad_request", { body: { url } }), /missing field `task`/);
const worded = { task: "go back", options: { max_steps: "ten" } };
assert.match(await refused("runTask", 400, "bad_request", { body: worded }), /options\.max_steps/);
await refused("runTask", 400, "empty_goal", { body: { task: " " } });
await refused("runTask", 400, "url_refused", { body: { task: "go back", url: "no address" } });
await refused("runTask", 400, "no_such_site", { body: { task: "go back", app: "Nowhere" } });
await refused("runTask", 400, "bad_schema", { body: { task: "go back", schema: { type: "thing" } } });
await refused("runTask", 400, "bad_request", { body: { task: "go back" }, headers: { "idempotency-key": "" } });
await refused("runTask", 403, "not_allowed", { body: { task: "go back", options: { approve: "all" } } });
await refused("runWorkflow", 404, "no_such_workflow", { path: { name: "none" }, body: {} });
await refused("runWorkflow", 400, "bad_parameter", { path: { name: "draft" }, body: { values: { other: "" } } });
await refused("decideApproval", 400, "bad_request", { ...approve, path: { run, id: "first" } });
await refused("followRun", 400, "bad_request", { path: { run }, headers: { "last-event-id": "last" } });
await refused("listRuns", 400, "bad_request", { query: "?limit=1000" });
await call("listRuns", 400, { query: "?site=no%20site" });
await refused("topTransitions", 400, "bad_request", { query: "?k=-1" });

// These two belong to no operation.
for (const [path, status] of [
  ["/none", 404],
  ["/api/agent/task", 405],
] as const) {
  const reply = await fetch(`${server}${path}`, { headers: { authorization } });
  assert.deepEqual([reply.status, reply.headers.get("allow")], [status, status === 405 ? "POST" : null]);
  assert.equal(misfit(["components", "schemas", "ErrorReply"], await reply.json()), null);
}

assert.deepEqual([...succeeded].sort(), operations.map(({ operationId }) => operationId).sort());
assert.deepEqual([...failed].sort(), [400, 401, 403, 404, 409, 413, 415, 422, 429]);
