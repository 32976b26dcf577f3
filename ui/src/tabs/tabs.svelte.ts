import { Conversation } from "../chat/conversation.svelte";
import { Live } from "../live/live.svelte";
import { focusPart, focusPicture, partInFocus } from "../parts";
import type { Event, RunId, StripTab, TabCommand, TabId, TabStrip } from "../protocol";
import { Run } from "../run/run.svelte";
import { aimAt, ask, sentence } from "../transport";
import { isBlank } from "./page";

/** The tab that the Engine starts with. */
const FIRST = 1;

export type Activity = "working" | "waiting" | "recording";

/** The window's tabs, and the conversation of each. The Engine keeps their order and knows which is in front. */
export class Tabs {
  strip = $state.raw<TabStrip>({ version: 0, tabs: [], front: FIRST, closed: [] });
  /** Of the tab in front. */
  conversation: Conversation;
  /** The busy tab that the user is asked about closing. */
  closing = $state<TabId>();
  readonly front = $derived(this.strip.tabs.find(({ id }) => id === this.strip.front));
  readonly live = new Live(this.#hear.bind(this), this.#take.bind(this));
  /* eslint-disable svelte/prefer-svelte-reactivity -- they change only together with `strip`, or are never drawn */
  readonly #conversations = new Map<TabId, Conversation>();
  readonly #owners = new Map<RunId, TabId>();
  readonly #recalled = new Set<TabId>();
  /* eslint-enable svelte/prefer-svelte-reactivity */
  readonly #reveal: () => void;
  #turn: Promise<unknown> = Promise.resolve();

  /** `reveal` brings the chat to the front of the sidebar. */
  constructor(reveal: () => void) {
    this.#reveal = reveal;
    this.conversation = $state.raw(this.#conversationOf(FIRST));
  }

  async open() {
    await this.live.open();
    if (this.live.home !== undefined) await this.#recall(this.strip.front);
  }

  activity(tab: StripTab): Activity | undefined {
    const conversation = this.#conversations.get(tab.id);
    if (conversation?.recording.active) return "recording";
    if (conversation?.running) return conversation.acting?.waiting ? "waiting" : "working";
    return tab.asking ? "waiting" : undefined;
  }

  add(address: string | null = null) {
    // At once, so that what is typed next is not lost to the last tab's page.
    focusPicture();
    if (address === null) focusPart("toolbar");
    return this.#inTurn(() => this.#send({ command: "new_tab", address }));
  }

  /** `page` is one of its pop-ups, or its own page among them. */
  show(id: TabId, page?: number) {
    return this.#inTurn(() => this.#show(id, page));
  }

  /** Counted as the strip shows them. -1 is the last. */
  showAt(place: number) {
    return this.#inTurn(async () => {
      const stop = this.#stops().at(place);
      if (stop) await this.#show(stop.id, stop.page);
    });
  }

  step(by: 1 | -1) {
    return this.#inTurn(async () => {
      const stops = this.#stops();
      const here = stops.findIndex(({ id, current }) => current && id === this.strip.front);
      const stop = stops.at((here + by) % stops.length);
      if (stop) await this.#show(stop.id, stop.page);
    });
  }

  /** Where a tab has pop-ups, only the one page closes. With no arguments, what is showing. */
  close(id?: TabId, page?: number) {
    return this.#inTurn(async () => {
      const tab = id === undefined ? this.front : this.strip.tabs.find((tab) => tab.id === id);
      if (!tab) return;
      if (tab.pages.length > 1) {
        if (page !== undefined) await this.live.deliver({ kind: "switch_tab", index: page }, tab.id);
        await this.live.deliver({ kind: "close_tab" }, tab.id);
      } else if (this.#conversations.get(tab.id)?.busy) this.closing = tab.id;
      else await this.#send({ command: "close_tab", tab: tab.id });
    });
  }

  closeAnyway(tab: TabId) {
    this.closing = undefined;
    return this.#inTurn(() => this.#send({ command: "close_tab", tab }));
  }

  reopen(index = 0) {
    return this.#inTurn(async () => {
      await this.#send({ command: "reopen_tab", index });
      if (partInFocus() !== "sidebar") focusPicture();
    });
  }

  move(tab: TabId, to: number) {
    return this.#inTurn(() => this.#send({ command: "move_tab", tab, to }));
  }

  shift(by: 1 | -1) {
    return this.#inTurn(() => {
      const { tabs, front } = this.strip;
      return this.#send({
        command: "move_tab",
        tab: front,
        to: Math.max(0, tabs.findIndex(({ id }) => id === front) + by),
      });
    });
  }

  newChat() {
    const tab = this.strip.front;
    this.conversation.clear();
    return this.#inTurn(() => this.#send({ command: "new_chat", tab }));
  }

  /** The pages that the keys go through. Turning to another page of a run's would take the tab from it. */
  #stops() {
    return this.strip.tabs.flatMap(({ id, pages }) => {
      const stops = pages.map(({ current }, page) => ({ id, page, current }));
      return stops.filter(({ current }) => current || !this.#conversations.get(id)?.running);
    });
  }

  async #show(id: TabId, page?: number) {
    const arrives = id !== this.strip.front;
    if (arrives && document.activeElement?.id === "address") focusPicture();
    if (arrives) await this.#send({ command: "show_tab", tab: id });
    if (page === undefined || this.front?.pages[page]?.current) return;
    // A first look at a run's tab must not pause the run.
    if (!(arrives && this.conversation.running)) await this.live.deliver({ kind: "switch_tab", index: page }, id);
  }

  /** One at a time, so that keys pressed in a hurry each start from what the last has done. */
  #inTurn(work: () => Promise<void>): Promise<unknown> {
    return (this.#turn = this.#turn.then(work).catch((error: unknown) => (this.live.refusal = sentence(error))));
  }

  async #send(command: TabCommand) {
    this.#take((await ask(command, "strip")).strip);
  }

  // A reply and the subscription both bring it, in either order.
  #take(strip: TabStrip) {
    if (strip.version <= this.strip.version) return;
    for (const { id } of strip.tabs) this.#conversationOf(id);
    for (const id of this.#conversations.keys()) {
      if (strip.tabs.every((tab) => tab.id !== id)) this.#conversations.delete(id);
    }
    if (strip.front !== this.live.front) {
      aimAt(strip.front);
      this.conversation = this.#conversationOf(strip.front);
      [this.live.front, this.live.refusal] = [strip.front, null];
    }
    this.strip = strip;
    // The first tab is blank until the Engine has read what the last window left.
    if (strip.front !== FIRST || !isBlank(this.front?.pages[0]?.url)) void this.#recall(strip.front);
  }

  #conversationOf(tab: TabId): Conversation {
    const reveal = () => {
      this.#reveal();
      if (tab !== this.strip.front && this.#conversations.has(tab)) void this.show(tab);
    };
    const forget = (run: RunId) => {
      for (const each of this.#conversations.values()) each.clear(run);
    };
    const conversation = this.#conversations.get(tab) ?? new Conversation(tab, reveal, forget);
    this.#conversations.set(tab, conversation);
    return conversation;
  }

  #hear(event: Event) {
    if (event.type === "run_started" && event.tab !== undefined) this.#owners.set(event.run, event.tab);
    const tab = this.#owners.get(event.run);
    if (event.type === "run_finished") this.#owners.delete(event.run);
    if (tab !== undefined) this.#conversations.get(tab)?.hear(event);
  }

  /** A tab that was restored or reopened gets its conversation back when it is first shown. */
  async #recall(tab: TabId) {
    const conversation = this.#conversations.get(tab);
    if (!conversation || this.#recalled.has(tab)) return;
    this.#recalled.add(tab);
    try {
      const { runs } = await ask({ command: "show_conversation", tab }, "conversation");
      // One that has since been deleted from the history is left out.
      const read = await Promise.allSettled(runs.map((id) => Run.past(id)));
      const past = read.flatMap((it) => (it.status === "fulfilled" && it.value.result ? [it.value] : []));
      const known = conversation.runs;
      conversation.runs = [...past.filter(({ id }) => known.every((run) => run.id !== id)), ...known];
    } catch (error) {
      conversation.sending.problem = `The earlier conversation is only in History. ${sentence(error)}`;
    }
  }
}
