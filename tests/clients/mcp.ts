// The official SDK's client, connected to the command in its arguments and worked by tests/src/it/mcp:
// one order a line on standard input, and one outcome a line on standard output.

import { createInterface } from "node:readline";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import {
  CallToolResultSchema,
  ElicitRequestSchema,
  type ElicitResult,
  ToolListChangedNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";

interface Call {
  name: string;
  arguments: Record<string, unknown>;
  /** What the user does with a form. With "cancel the call", they leave it open and cancel the call. */
  answer?: ElicitResult | "cancel the call";
  /** Cancels the call at the first progress that holds this text. */
  cancelAt?: string;
}

type Order = { calls: Call[] } | { list: "now" | "once changed" };

const [elicits, command, ...args] = process.argv.slice(2);
const client = new Client(
  { name: "tiller-tests", version: "1" },
  { capabilities: elicits === "elicits" ? { elicitation: {} } : {} },
);
const faults: string[] = [];
client.onerror = (error) => faults.push(error.message);

let user: ((form: unknown) => Promise<ElicitResult>) | undefined;
if (elicits === "elicits") {
  client.setRequestHandler(ElicitRequestSchema, ({ params }) => user?.(params) ?? { action: "cancel" });
}

function nextChange(): Promise<void> {
  return new Promise((resolve) => {
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      resolve();
    });
  });
}
let change = nextChange();

async function call({ answer, cancelAt, ...request }: Call): Promise<object> {
  const forms: unknown[] = [];
  const progress: string[] = [];
  const cancel = new AbortController();
  user = (form) => {
    forms.push(form);
    if (answer !== "cancel the call") return Promise.resolve(answer ?? { action: "cancel" });
    cancel.abort();
    return new Promise(() => undefined);
  };
  const onprogress = ({ message = "" }: { message?: string }) => {
    progress.push(message);
    if (cancelAt !== undefined && message.includes(cancelAt)) cancel.abort();
  };
  try {
    const options = { onprogress, signal: cancel.signal, timeout: 170_000 };
    const result = CallToolResultSchema.parse(await client.callTool(request, CallToolResultSchema, options));
    const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
    return { text, failed: result.isError === true, forms, progress };
  } catch (error) {
    return { text: `Thrown: ${String(error)}`, failed: true, forms, progress };
  }
}

async function obey(order: Order): Promise<object> {
  if ("calls" in order) return Promise.all(order.calls.map(call));
  if (order.list === "once changed") {
    await change;
    change = nextChange();
  }
  return (await client.listTools()).tools;
}

const env = Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name, value ?? ""]));
const transport = new StdioClientTransport({ command, args, env });
await client.connect(transport);
// The SDK loses progress that it reads in one piece with its call's result, so each message gets a turn of its own.
const deliver = transport.onmessage;
transport.onmessage = (message) => setImmediate(() => deliver?.(message));
for await (const line of createInterface({ input: process.stdin })) {
  const outcome = await obey(JSON.parse(line) as Order);
  // Progress that crosses its call's end is no fault of the server's.
  const unreadable = faults.filter((fault) => !fault.includes("unknown token"));
  console.log(JSON.stringify({ outcome, unreadable }));
}
await client.close();
