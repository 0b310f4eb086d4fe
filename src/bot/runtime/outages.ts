import type { SpaceKey } from "../../store/records.js";
import { MINUTE_MS, SECOND_MS } from "../../words/common.js";
import { reasonOf } from "../../words/text.js";
import type { Outage } from "../arena/deadlines.js";
import { chatOf, type Services } from "../services.js";
import { type Background, backoffMs } from "./background.js";

/** For how long one probe's answer stands. */
const PROBED_MS = SECOND_MS;
/** Whatever people were doing, such as filling in a form, a restart has interrupted it. */
const LEAST_RESTART_MS = 10 * SECOND_MS;
const OUTAGES_KEPT = 100;
const WHAT_TO_CHECK = "Check that its disk has room, and that no other program is writing to it.";

/** What is known of one platform. */
interface Watch {
  /** The last time at which people could be heard. */
  heardAt: number;
  savedAt: number;
  down: boolean;
  past: (Outage & { space?: string })[];
  probe?: { at: number; answered: Promise<boolean>; done: boolean };
  cancelRetry?(): void;
}

/** A refused write casts doubt on the database. It is `down` once a trial write has failed too. */
interface Doubt {
  since: number;
  down: boolean;
}

/**
 * Knows when nobody could answer: while the bot was not running, a platform or one of its spaces was out of reach, or
 * nothing could be saved.
 */
export class Outages {
  readonly #watches = new Map<string, Watch>();
  /** The spaces that are down by themselves, and since when. One can be reported while its platform is away too. */
  readonly #darkSince = new Map<string, number>();
  #doubt?: Doubt;

  constructor(
    private readonly services: Services,
    private readonly background: Background,
    private readonly onBack: (platform: string) => void,
  ) {
    services.store.onRefusal(() => {
      if (this.#doubt) return;
      const doubt = { since: services.clock.now(), down: false };
      this.#doubt = doubt;
      background.run(() => this.#settle(doubt));
    });
  }

  /** Call when a platform first connects. All the time since an earlier process was last heard is an outage. */
  include(platform: string): void {
    const now = this.services.clock.now();
    const from = Math.min(this.services.store.arenas.heardAt(platform) ?? now, now - LEAST_RESTART_MS);
    const past = [{ from, to: now }];
    this.#watches.set(platform, { heardAt: now, savedAt: -Infinity, down: false, past });
  }

  isDown({ platform, space }: SpaceKey): boolean {
    if (this.#doubt?.down) return true;
    return this.#watches.get(platform)?.down === true || this.#darkSince.has(`${platform} ${space}`);
  }

  /** The outages that a space has been through, oldest first. */
  of({ platform, space }: SpaceKey): Outage[] {
    return this.#watches.get(platform)?.past.filter((outage) => (outage.space ?? space) === space) ?? [];
  }

  /**
   * Notes that people can still be heard. After a crash that note says how much time they lost, so it is saved more
   * often as the next deadline comes near.
   */
  tick(platform: string, nextWakeAt: number | undefined): void {
    const watch = this.#watches.get(platform);
    if (watch && !chatOf(this.services, platform).isOnline()) this.#goDown(platform, watch);
    if (!watch || watch.down) return;
    const now = this.services.clock.now();
    watch.heardAt = now;
    const unsavedMs = Math.abs(now - watch.savedAt);
    if (nextWakeAt !== undefined && unsavedMs >= Math.max(MINUTE_MS, (nextWakeAt - now) / 100))
      this.#save(platform, watch);
  }

  /** Nobody has been heard since the last tick, though no platform was down. */
  overslept(): void {
    const now = this.services.clock.now();
    for (const watch of this.#watches.values()) if (!watch.down) remember(watch, { from: watch.heardAt, to: now });
  }

  /** Call before the bot stops. */
  hangUp(): void {
    for (const [platform, watch] of this.#watches) {
      if (!watch.down) watch.heardAt = this.services.clock.now();
      this.#save(platform, watch);
    }
  }

  /** The platform has dropped the connection, or says that one space is unavailable. */
  lost(platform: string, space?: string): void {
    const watch = this.#watches.get(platform);
    const now = this.services.clock.now();
    const key = `${platform} ${space}`;
    if (space !== undefined) this.#darkSince.set(key, this.#darkSince.get(key) ?? now);
    else if (watch && !watch.down) this.#goDown(platform, Object.assign(watch, { heardAt: now }));
  }

  regained(platform: string, space?: string): void {
    const watch = this.#watches.get(platform);
    if (watch && space === undefined) this.#retry(platform, watch, 0);
    const key = `${platform} ${space}`;
    const from = this.#darkSince.get(key);
    this.#darkSince.delete(key);
    if (!watch || from === undefined) return;
    remember(watch, { from, to: this.services.clock.now(), space });
    this.onBack(platform);
  }

  /** Asks the platform whether it is there, since a cut line can look connected for a minute or more. */
  async check(platform: string): Promise<boolean> {
    const watch = this.#watches.get(platform);
    if (!watch || watch.down) return false;
    const now = this.services.clock.now();
    if (!watch.probe || (watch.probe.done && Math.abs(now - watch.probe.at) >= PROBED_MS)) {
      const probe = { at: now, answered: this.#answers(platform), done: false };
      watch.probe = probe;
      probe.done = await probe.answered.then(() => true);
    }
    if (!(await watch.probe.answered)) this.#goDown(platform, watch);
    return !watch.down;
  }

  async #answers(platform: string): Promise<boolean> {
    const chat = chatOf(this.services, platform);
    return (await chat.probe()) && chat.isOnline();
  }

  #goDown(platform: string, watch: Watch): void {
    if (watch.down) return;
    watch.down = true;
    watch.cancelRetry = this.background.later(backoffMs(1), () => this.#retry(platform, watch, 1));
  }

  #retry(platform: string, watch: Watch, failures: number): void {
    if (!watch.down) return;
    this.background.run(async () => {
      const answered = await this.#answers(platform);
      if (!watch.down) return;
      watch.cancelRetry?.();
      if (answered) return this.#comeBack(platform, watch);
      if (failures === 1) this.services.log.warn(`${platform} is out of reach. No deadline passes until it is back.`);
      const next = failures + 1;
      watch.cancelRetry = this.background.later(backoffMs(next), () => this.#retry(platform, watch, next));
    });
  }

  #comeBack(platform: string, watch: Watch): void {
    const now = this.services.clock.now();
    remember(watch, { from: watch.heardAt, to: now });
    const probe = { at: now, answered: Promise.resolve(true), done: true };
    Object.assign(watch, { down: false, heardAt: now, probe });
    this.onBack(platform);
  }

  /** Tries until a write is saved. If the first is, the refusal was no outage. */
  async #settle(doubt: Doubt): Promise<void> {
    const { store, clock, log } = this.services;
    try {
      await store.tryWriting();
    } catch (error) {
      if (!doubt.down) log.warn(`${reasonOf(error)}. No deadline passes until it can be. ${WHAT_TO_CHECK}`);
      doubt.down = true;
      this.background.later(SECOND_MS, () => this.#settle(doubt));
      return;
    }
    this.#doubt = undefined;
    if (!doubt.down) return;
    log.info("The database can be written again.");
    for (const [platform, watch] of this.#watches) {
      remember(watch, { from: doubt.since, to: clock.now() });
      this.onBack(platform);
    }
  }

  #save(platform: string, watch: Watch): void {
    const { store } = this.services;
    // This write is so small that it may be saved while nobody's answer is.
    const heardAt = Math.min(watch.heardAt, this.#doubt?.since ?? Infinity);
    watch.savedAt = watch.heardAt;
    // Without it, a crash only gives people back more time than they lost.
    this.background.watch(store.write(() => store.arenas.saveHeardAt(platform, heardAt)).catch(() => {}));
  }
}

function remember({ past }: Watch, outage: Watch["past"][number]): void {
  if (past.push(outage) > OUTAGES_KEPT) past.shift();
}
