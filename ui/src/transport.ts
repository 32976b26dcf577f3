// The UI's only way out. Its other side is src-tauri/bridge.rs.
import { Channel, invoke } from "@tauri-apps/api/core";
import type { Command, Event, LiveTab, Reply, Size } from "./protocol";

export interface Frame {
  number: number;
  viewport: Size;
  jpeg: Blob;
}

/** Rejects with the Engine's sentence. */
export function send(command: Command): Promise<Reply> {
  return invoke<Reply>("command", { command });
}

export async function ask<Kind extends Reply["reply"]>(command: Command, kind: Kind) {
  const reply = await send(command);
  if (reply.reply !== kind) throw new Error(`Tiller answered ${command.command} with ${reply.reply}, not ${kind}.`);
  return reply as Extract<Reply, { reply: Kind }>;
}

export async function subscribe(onEvent: (event: Event) => void, onTab: (tab: LiveTab) => void) {
  await invoke("subscribe", { events: new Channel(onEvent), tab: new Channel(onTab) });
}

export type PathKind = "file" | "sheet" | "folder";

/** Opens the system's dialog. Gives null if the user cancels. */
export function choosePath(kind: PathKind, title: string): Promise<string | null> {
  return invoke<string | null>("choose_path", { kind, title });
}

/** Waits for a picture of the live tab other than number `shown`. */
export async function nextFrame(shown: number | null): Promise<Frame> {
  const bytes = await invoke<ArrayBuffer>("next_frame", { shown });
  const head = new DataView(bytes);
  return {
    number: Number(head.getBigUint64(0, true)),
    viewport: { width: head.getUint32(8, true), height: head.getUint32(12, true) },
    jpeg: new Blob([new Uint8Array(bytes, 16)], { type: "image/jpeg" }),
  };
}

export function sentence(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
