// The UI's only way out. Its other side is src-tauri/bridge.rs.
import { Channel, invoke } from "@tauri-apps/api/core";
import type { Command, Event, LiveTab, Reply, Size, TabId, TabStrip } from "./protocol";

export interface Frame {
  number: number;
  viewport: Size;
  jpeg: Blob;
}

let showing: TabId | undefined;

/** Commands are for the tab that the user sees, though the Engine may already have another in front. */
export function aimAt(tab: TabId) {
  showing = tab;
}

/** Rejects with the Engine's sentence. */
export function send(command: Command, tab = showing): Promise<Reply> {
  return invoke<Reply>("command", { command, tab });
}

export async function ask<Kind extends Reply["reply"]>(command: Command, kind: Kind, tab?: TabId) {
  const reply = await send(command, tab);
  if (reply.reply !== kind) throw new Error(`Tiller answered ${command.command} with ${reply.reply}, not ${kind}.`);
  return reply as Extract<Reply, { reply: Kind }>;
}

export async function subscribe(
  onEvent: (event: Event) => void,
  onTab: (tab: LiveTab) => void,
  onStrip: (strip: TabStrip) => void,
) {
  const events = new Channel((bunch: Event[]) => {
    for (const event of bunch) onEvent(event);
  });
  await invoke("subscribe", { events, tab: new Channel(onTab), strip: new Channel(onStrip) });
}

export type PathKind = "file" | "sheet" | "folder";

/** Opens the system's dialog. Gives null if the user cancels. */
export function choosePath(kind: PathKind, title: string): Promise<string | null> {
  return invoke<string | null>("choose_path", { kind, title });
}

/** Opens the system's dialog. Gives none if the user cancels. */
export function chooseAttachments(): Promise<string[]> {
  return invoke<string[]>("choose_attachments");
}

export type Drag = { kind: "entered" | "left" } | { kind: "dropped"; files: string[]; others: string[] };

/** Tells of files that are dragged onto the window. */
export async function watchDrags(onDrag: (drag: Drag) => void) {
  await invoke("watch_drags", { drags: new Channel(onDrag) });
}

/** Shows nothing if the run's tab is in front and the window has the focus. Gives whether the user clicked it. */
export function notify(title: string, body: string, inFront: boolean): Promise<boolean> {
  return invoke<boolean>("notify", { title, body, inFront });
}

/** Opens the system's dialog for a page's file input. Gives none if the user cancels. */
export function chooseUpload(wanted: { multiple: boolean; folder: boolean; extensions: string[] }): Promise<string[]> {
  return invoke<string[]>("choose_upload", wanted);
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
