import { isLocked } from "../../store/commits.js";
import type { SpaceKey } from "../../store/records.js";
import { inSlices } from "../../store/slices.js";
import { DAY_MS, MINUTE_MS } from "../../words/common.js";
import { reasonOf } from "../../words/text.js";
import type { ArenaState } from "../arena/state.js";
import { within } from "../clock.js";
import { type Background, slowBackoffMs } from "../runtime/background.js";
import type { Runner } from "../runtime/runner.js";
import type { Timetable } from "../schedule/timetable.js";
import type { Services } from "../services.js";
import { erasingAtEnd } from "./erase.js";
import { finishForgetting } from "./forget.js";
import { expirePlans } from "./schedules.js";

const ROUND_MS = DAY_MS / 4;
/** Platforms repeat an input within minutes, if at all. */
const INPUT_DAYS = 7;
/** Usage is shown for the last 30 days. */
const SPENDING_DAYS = 35;
/** Writes wait for a wipe and any member can cause one, so wipes get a hundredth of the time at most. */
const REST_AFTER_WIPE = 100;
/** So much rest may be owed, which lets a small database be wiped several times in a row. */
const REST_OWED_MS = 60_000;
const PROMPT_MS = 1000;

/** Clears away what is no longer to be kept. */
export class Housekeeper {
  readonly #platforms = new Set<string>();
  #restedAt = 0;
  #failedRebuilds = 0;
  /** Retention has deleted arenas since the search index was last written afresh. */
  #indexHasTraces = false;
  #latestWipe = Promise.resolve(true);
  #cancelRetry?: () => void;

  constructor(
    private readonly services: Services,
    private readonly background: Background,
    private readonly runner: Runner,
    private readonly timetable: Timetable,
  ) {
    runner.saveWithEnd((arena, isRevision) =>
      isRevision || arena.leavers.length === 0 ? undefined : this.#eraseAtEnd(arena),
    );
  }

  /** Finishes a wipe that the last process owed, and begins the rounds. */
  start(): void {
    void this.wipe();
    this.#round();
  }

  /** Begins to look after the arenas of a platform that has connected. */
  include(platform: string): void {
    this.#platforms.add(platform);
    this.background.persist(() => this.#finishForgetting(platform));
  }

  /** Deletes all that a space had. Stop its live arenas first. */
  async clearSpace(space: SpaceKey): Promise<void> {
    const { store } = this.services;
    await this.#deleteArenas(() => store.archive.anyIn(space));
    await store.writeInSlices(() => store.archive.deleteSpace(space, this.#today));
    await store.write(() => {
      store.members.clearSpace(space);
      store.erasure.oweWipe();
    });
    await this.wipe();
  }

  /** Rids the database's files of everything that has been erased. False if that must wait: it is then retried. */
  wipe(): Promise<boolean> {
    const wipe = (): Promise<boolean> => this.#wipe();
    this.#latestWipe = this.#latestWipe.then(wipe, wipe);
    this.background.watch(this.#latestWipe);
    return this.#latestWipe;
  }

  /** Wipes for someone who is waiting to hear. False also if it is taking long: it then goes on without them. */
  wipePromptly(): Promise<boolean> {
    return within(this.services.clock, PROMPT_MS, this.wipe(), false);
  }

  async #eraseAtEnd(arena: ArenaState): Promise<() => void> {
    const erase = await inSlices(erasingAtEnd(this.services, arena));
    return () => {
      erase();
      this.background.run(() => this.services.store.settled().then(() => this.wipe()));
    };
  }

  async #wipe(): Promise<boolean> {
    const { store, clock, log } = this.services;
    try {
      await store.sources.sweep();
    } catch (error) {
      log.warn(`Sources that are no longer kept could not be deleted: ${reasonOf(error)}`);
      return this.#retryIn(MINUTE_MS);
    }
    const began = clock.now();
    if (store.erasure.wipeDue()) {
      const waitMs = this.#restedAt - REST_OWED_MS - began;
      if (waitMs > 0) return this.#retryIn(waitMs);
      try {
        await store.wiper.rebuild();
        this.#failedRebuilds = 0;
      } catch (error) {
        log.warn(`Erased data may linger in the database, which could not be rebuilt: ${reasonOf(error)}`);
        return this.#retryIn(isLocked(error) ? MINUTE_MS : slowBackoffMs(++this.#failedRebuilds));
      } finally {
        this.#restedAt = Math.max(this.#restedAt, began) + (clock.now() - began) * REST_AFTER_WIPE;
      }
    }
    if (await store.wiper.scrub()) return true;
    this.runner.scrubber.request();
    return false;
  }

  get #today(): number {
    return Math.floor(this.services.clock.now() / DAY_MS);
  }

  #retryIn(delayMs: number): false {
    this.#cancelRetry?.();
    this.#cancelRetry = this.background.later(delayMs, () => this.wipe());
    return false;
  }

  #round(): void {
    this.background.later(ROUND_MS, () => this.#round());
    this.background.persist(() => this.#clearExpired());
  }

  async #clearExpired(): Promise<void> {
    const { store, clock, policy } = this.services;
    const { retentionDays } = policy;
    const daysAgo = (days: number): number => clock.now() - days * DAY_MS;
    await store.write(() => store.members.dropCooldownsBefore(clock.now()));
    await store.writeInSlices(
      () => store.inputs.dropBefore(daysAgo(INPUT_DAYS)) + store.archive.deleteOldSpending(this.#today, SPENDING_DAYS),
    );
    await expirePlans(this.services, this.timetable);
    for (const platform of this.#platforms) await this.#finishForgetting(platform);
    if (retentionDays !== null) {
      const before = daysAgo(retentionDays);
      const next = () => (this.background.stopped ? undefined : store.archive.firstEndedBefore(before));
      this.#indexHasTraces ||= next() !== undefined;
      await this.#deleteArenas(next);
      if (this.#indexHasTraces) await store.wiper.rebuildIndex();
      this.#indexHasTraces = false;
    }
    await store.sources.sweep();
    while (!this.background.stopped && (await store.search.catchUp()));
  }

  async #finishForgetting(platform: string): Promise<void> {
    const due = this.services.store.leavers.arenasDue(platform, this.services.clock.now());
    for (const id of due) await finishForgetting(this.services, this.runner, id);
    if (due.length > 0) await this.wipe();
  }

  /** One to a commit, since a single arena can hold thousands of people. */
  async #deleteArenas(next: () => number | undefined): Promise<void> {
    const { store } = this.services;
    const remove = (id: number) => this.runner.rewrite(id, () => store.write(() => store.archive.deleteArena(id)));
    for (let id = next(); id !== undefined; id = next()) await remove(id);
  }
}
