import { setImmediate } from "node:timers/promises";
import type { Services } from "../services.js";
import { type Background, backoffMs } from "./background.js";

/** Sees to it that what was erased from the database also leaves its write-ahead log. */
export class Scrubber {
  #due = false;

  constructor(
    private readonly services: Pick<Services, "store" | "log">,
    private readonly background: Background,
  ) {}

  /** Call after a write that erased something. Writes that were committed together share one scrub. */
  request(): void {
    if (this.#due) return;
    this.#due = true;
    this.background.watch(setImmediate().then(() => this.#scrub(0)));
  }

  async #scrub(failures: number): Promise<void> {
    const { store, log } = this.services;
    this.#due = !(await store.wiper.scrub());
    if (!this.#due) return;
    if (failures === 0)
      log.warn("Erased data stays in the database's log while another program uses it or its disk is full.");
    this.background.later(backoffMs(failures + 1), () => this.#scrub(failures + 1));
  }
}
