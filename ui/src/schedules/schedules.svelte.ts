import { createContext } from "svelte";
import type { Schedule, ScheduleCommand } from "../protocol";
import { ask, notify, sentence } from "../transport";
import { alerts, isGoing, type Alert } from "./wording";

const AFTER_FAILURE_MS = 10_000;

/** The schedules, kept current whichever program changes or runs them. */
export class Schedules {
  all = $state.raw<Schedule[]>([]);
  problem = $state<string | null>(null);
  opened = $state<number>();
  /** Grows at each opening, so that the page starts afresh. */
  visit = $state(0);
  readonly alerts = $derived(this.all.flatMap(alerts));
  readonly going = $derived(this.all.filter(({ log }) => log.some(isGoing)).length);
  readonly #reveal: () => void;

  /** `reveal` brings the opened schedule to the front. */
  constructor(reveal: () => void) {
    this.#reveal = reveal;
  }

  /** For as long as the window is open. The Engine answers only when something has changed. */
  async watch() {
    for (let turn: number | null = null; ;) {
      try {
        const reply: { schedules: Schedule[]; turn: number } = await ask(
          { command: "watch_schedules", turn },
          "schedules",
        );
        const known = this.alerts.map(({ key }) => key);
        [this.all, this.problem, turn] = [reply.schedules, null, reply.turn];
        for (const alert of this.alerts) if (!known.includes(alert.key)) void this.#notify(alert);
      } catch (error) {
        this.problem = `The schedules could not be read. ${sentence(error)}`;
        await new Promise((resolve) => setTimeout(resolve, AFTER_FAILURE_MS));
      }
    }
  }

  of(workflow: string): Schedule[] {
    return this.all.filter(({ plan }) => plan.workflow === workflow);
  }

  open(id: number) {
    this.opened = id;
    this.visit += 1;
    this.#reveal();
  }

  /** For the commands that answer with the schedule. */
  async change(command: ScheduleCommand): Promise<Schedule> {
    const { schedule } = await ask(command, "schedule");
    // What is there already is replaced by the watch, which cannot bring an older state after a newer one.
    if (this.all.every(({ id }) => id !== schedule.id)) this.all = [...this.all, schedule];
    return schedule;
  }

  async #notify({ id, title, body }: Alert) {
    try {
      if (await notify(title, body, true)) this.open(id);
    } catch (error) {
      console.warn(`No notification: ${sentence(error)}`);
    }
  }
}

export const [getSchedules, setSchedules] = createContext<Schedules>();
