import { LRUCache } from "lru-cache";
import type { Post } from "../../store/outbox.js";
import { nextTurn } from "../../store/slices.js";
import { StoreError } from "../../store/store-error.js";
import { phrases } from "../../words/phrase.js";
import { wake } from "../arena/deadlines.js";
import type { Transition } from "../arena/effects.js";
import { halt, stop } from "../arena/lifecycle.js";
import { proceed } from "../arena/progress.js";
import { releaseForgotten } from "../arena/rulings.js";
import { type ArenaState, faultOf } from "../arena/state.js";
import { Refusal, refusals } from "../refusal.js";
import type { Services } from "../services.js";
import type { Background } from "./background.js";
import { Jobs, wakeupOf } from "./jobs.js";
import { KeyedQueue } from "./keyed-queue.js";
import { Outages } from "./outages.js";
import { CardEditor } from "./outbox/card-editor.js";
import { Outbox } from "./outbox/outbox.js";
import { Tidier } from "./outbox/tidier.js";
import { statusCard } from "./posts.js";
import { ballotsOf, readArena } from "./reading.js";
import { Scrubber } from "./scrubber.js";
import { Sweep } from "./sweep.js";
import { Unsaved } from "./unsaved.js";
import { Watchdog } from "./watchdog.js";

const say = phrases("runner", {
  placeGone: "Its channel or thread is gone.",
  environmentFailed: "Its environment failed: {reason}",
  halted: "The arena's environment failed on that, so it did not count. The arena has been halted.",
});

/** How many arenas are kept in memory. Any other is rebuilt from its log when it is next needed. */
const ARENAS_KEPT = 2000;

type Write = () => void;
type Ending = (arena: ArenaState, isRevision: boolean) => Write | Promise<Write> | undefined;

/** Gives each arena a queue, saves each transition with the posts that it causes, and sets going what comes next. */
export class Runner {
  readonly cards: CardEditor;
  readonly scrubber: Scrubber;
  readonly outages: Outages;
  readonly sweep: Sweep;
  readonly watchdog: Watchdog;
  readonly #queue = new KeyedQueue<number>();
  readonly #arenas = new LRUCache<number, Unsaved>({ max: ARENAS_KEPT });
  readonly #endings: Ending[] = [];
  readonly #listeners: ((arena: ArenaState) => void)[] = [];
  readonly #outbox: Outbox;
  readonly #tidier: Tidier;
  readonly #jobs: Jobs;

  constructor(
    private readonly services: Services,
    private readonly background: Background,
  ) {
    const cardGone = (id: number, post: Post): Promise<void> => this.#replaceStatusCard(id, post);
    const placeGone = (id: number): Promise<void> => this.placeGone(id);
    this.outages = new Outages(services, background, (platform) => this.#catchUp(platform));
    this.watchdog = new Watchdog(services.clock);
    this.scrubber = new Scrubber(services, background);
    this.cards = new CardEditor(services, background, this.outages, {
      draw: (id) => this.inspect(id, (arena) => statusCard(services, arena)),
      cardGone,
      placeGone,
    });
    this.#tidier = new Tidier(services, background, this.outages);
    this.#jobs = new Jobs(services, background, this);
    this.sweep = new Sweep(services, background, this.outages, (id) =>
      this.change(id, (arena, now) => {
        const { record } = arena;
        if (this.outages.isDown(record)) return [];
        const delays = { outages: this.outages.of(record), queuing: this.#jobs.isQueuing(id) };
        return wake(arena, now, ballotsOf(services.store, record), delays);
      }),
    );
    this.#outbox = new Outbox(services, background, this.outages, {
      drained: (id) => this.#drained(id),
      statusPosted: (id, card) => this.cards.posted(id, card),
      blocked: (id, reason) => this.change(id, (arena, now) => halt(arena, now, reason)),
      cardGone,
      placeGone,
    });
  }

  /** Picks up what a platform's arenas were doing. Call it when the platform connects. */
  resume(platform: string): void {
    this.outages.include(platform);
    // The last process may have died between erasing something and scrubbing it.
    this.scrubber.request();
    this.#catchUp(platform);
    for (const id of this.services.store.arenas.busy(platform)) this.nudge(id);
  }

  #catchUp(platform: string): void {
    this.sweep.include(platform);
    this.#outbox.resume(platform);
    this.cards.resume(platform);
    this.#tidier.resume(platform);
  }

  /** Calls off the model calls and programs that are under way. */
  abort(): void {
    this.#jobs.abortAll();
  }

  /**
   * Has `ending` give a write for the transaction that ends an arena, and for each revision after it, such as an
   * overrule. It can take its time, since the transaction has yet to begin. If the write throws, nothing is saved.
   */
  saveWithEnd(ending: Ending): void {
    this.#endings.push(ending);
  }

  /** Calls `listener` whenever an arena has had the chance to change, once all of that is on disk. */
  afterChange(listener: (arena: ArenaState) => void): void {
    this.#listeners.push(listener);
  }

  /** Saves a new arena. */
  add(unsaved: Unsaved): Promise<void> {
    this.#watch(unsaved.arena);
    return this.#queue.run(unsaved.arena.id, async () => {
      await this.#save(unsaved);
      this.#arenas.set(unsaved.arena.id, unsaved);
    });
  }

  /** Runs a job that changes nothing in an arena, between two changes. */
  inspect<T>(id: number, job: (arena: ArenaState) => T | Promise<T>): Promise<T> {
    return this.#inQueue(id, ({ arena }) => job(arena));
  }

  /**
   * Applies a transition, and resolves once it is on disk. If it throws, nothing of it remains. `alsoWrite` joins the
   * transaction, if the transition changed anything.
   */
  change(id: number, transition: Transition, alsoWrite?: Write): Promise<void> {
    return this.#inQueue(id, async (unsaved) => {
      unsaved.add(await transition(unsaved.arena, this.services.clock.now()));
      if (alsoWrite && unsaved.any) unsaved.write(alsoWrite);
      await this.#proceed(unsaved);
      await this.#save(unsaved);
    });
  }

  /** Lets an arena do whatever has become possible. */
  nudge(id: number): void {
    this.background.persist(() => this.change(id, () => []));
  }

  placeGone(id: number): Promise<void> {
    return this.change(id, (arena, now) => stop(arena, now, say.placeGone));
  }

  /** Runs a job that changes an arena's rows directly, and has the arena read afresh and what was erased scrubbed. */
  rewrite<T>(id: number, job: () => Promise<T>): Promise<T> {
    return this.#queue.run(id, async () => {
      this.#arenas.delete(id);
      const value = await job();
      this.scrubber.request();
      this.#outbox.deliver(id);
      this.cards.refresh(id);
      return value;
    });
  }

  #inQueue<T>(id: number, job: (unsaved: Unsaved) => T | Promise<T>): Promise<T> {
    return this.#queue.run(id, async () => {
      const unsaved = await this.#load(id);
      try {
        return await job(unsaved);
      } catch (error) {
        throw await this.#recover(unsaved, error);
      }
    });
  }

  /** The game goes on by itself only once all that it has said is delivered, so a turn's clock starts with its prompt. */
  async #proceed(unsaved: Unsaved): Promise<void> {
    const { store, clock } = this.services;
    const { arena } = unsaved;
    unsaved.add(await releaseForgotten(arena));
    while (arena.step && unsaved.delivered) {
      const effects = await proceed(arena, clock.now(), ballotsOf(store, arena.record));
      if (!effects) return;
      unsaved.add(effects);
    }
  }

  #drained(id: number): void {
    this.#tidier.tidy(id);
    this.background.persist(() =>
      this.change(id, (arena) => {
        // The posts that have just gone out may have been the last rows to hold something that was erased.
        if (!arena.live) this.scrubber.request();
        return [];
      }),
    );
  }

  /** The card can be the only ballot, so a deleted one is put back. Deleting it a second time is taken as meant. */
  #replaceStatusCard(id: number, deleted: Post): Promise<void> {
    const { outbox } = this.services.store;
    return this.#inQueue(id, (unsaved) => {
      unsaved.write(() => outbox.markDropped(deleted.id));
      if (unsaved.arena.live && outbox.countStatusCards(id) === 1) unsaved.addStatusCard();
      return this.#save(unsaved);
    });
  }

  async #load(id: number): Promise<Unsaved> {
    const kept = this.#arenas.get(id);
    if (kept) return kept;
    const arena = readArena(this.services, id);
    if (!arena) throw new Refusal(refusals.noSuchArena);
    this.#watch(arena);
    const unsaved = new Unsaved(this.services, arena);
    unsaved.markSaved();
    if (arena.live) await arena.rebuild();
    if (arena.fault) unsaved.add(halt(arena, this.services.clock.now(), arena.fault));
    if (unsaved.any) await this.#save(unsaved);
    this.#arenas.set(id, unsaved);
    return unsaved;
  }

  #watch({ id, setup }: ArenaState): void {
    setup.pause = nextTurn;
    setup.inTime = (work) => this.watchdog.watch(id, work);
  }

  async #save(unsaved: Unsaved): Promise<void> {
    if (unsaved.any) await this.#commit(unsaved);
    this.#jobs.reconcile(unsaved.arena, () => unsaved.delivered);
    for (const listener of this.#listeners) listener(unsaved.arena);
  }

  async #commit(unsaved: Unsaved): Promise<void> {
    const { store, log } = this.services;
    const { arena, statusChanged } = unsaved;
    const { id, environment, platform, space, status } = arena.record;
    const ended = statusChanged && !arena.live;
    const wakeup = wakeupOf(this.services, arena);
    const writes = arena.live ? [] : this.#endings.flatMap((ending) => ending(arena, !ended) ?? []);
    for (const write of writes) unsaved.write(await write);
    await store.write(unsaved.take(wakeup));
    if (statusChanged) log.info({ arena: id, environment, platform, space, status }, `Arena ${id}: ${status}.`);
    if (ended) {
      // What was saved with its end may have changed its rows.
      this.#arenas.delete(id);
      this.scrubber.request();
    }
    if (wakeup.wakeAt !== null) this.sweep.expect(wakeup.wakeAt);
    this.#outbox.deliver(id, { evenIfBlocked: status === "running" });
    this.cards.refresh(id);
    this.#tidier.tidy(id);
  }

  /** Forgets whatever a failed job did in memory, and gives the error to pass on. An unforeseen one pauses the arena. */
  async #recover(unsaved: Unsaved, error: unknown): Promise<unknown> {
    const { id } = unsaved.arena;
    if (error instanceof Refusal && !unsaved.any) return error;
    this.#arenas.delete(id);
    if (error instanceof Refusal || error instanceof StoreError) return error;
    this.services.log.error({ err: error }, `Arena ${id} failed.`);
    const saved = await this.#load(id);
    saved.add(halt(saved.arena, this.services.clock.now(), say.environmentFailed({ reason: faultOf(error) })));
    await this.#save(saved).catch((failure: unknown) => {
      this.#arenas.delete(id);
      throw failure;
    });
    return new Refusal(say.halted);
  }
}
