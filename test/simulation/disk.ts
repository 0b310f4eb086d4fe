import Database from "better-sqlite3";
import { openToWrite } from "../../src/store/database.js";
import { Store } from "../../src/store/index.js";
import { Injected } from "./faults.js";
import { keepJournal } from "./journal.js";
import type { Life } from "./life.js";
import type { World } from "./world.js";

/** Migrating afresh for every world would take a fiftieth of a run. */
const EMPTY = openToWrite(":memory:").db.serialize();

/** A real SQLite database, in memory. It outlives each process, and keeps exactly what was committed. */
export class Disk {
  readonly #db = new Database(EMPTY);
  readonly #statements = new Map<string, Database.Statement>();
  // The bot's caches keep a store for a while. Stores reach the world only through these, which `close` lets go of.
  #world: World;
  #lives: Life[] = [];
  #fullUntil = 0;

  constructor(world: World) {
    this.#world = world;
    this.#db.pragma("secure_delete = ON");
    keepJournal(this.#db, { true_time: () => this.#world.timeline.now(), bot_time: () => this.#world.life.now() });
  }

  /** A new store for a new process. */
  mount(life: Life): Store {
    const db = this.#db;
    const number = this.#lives.push(life) - 1;
    const transaction = (work) => {
      const nested = db.transaction(work);
      const outermost = db.transaction((...parameters) => {
        this.#lives[number].requireAlive();
        const value = work(...parameters);
        this.#riskCommit(this.#lives[number]);
        return value;
      });
      const run = (...parameters) => {
        if (db.inTransaction) return nested(...parameters);
        const value = outermost(...parameters);
        this.#lives[number].risk("crash after a commit");
        return value;
      };
      return Object.assign(run, { immediate: run });
    };
    // Each process would otherwise compile the same hundred statements again.
    const prepare = (sql: string) => this.#prepared(sql);
    const connection = { db: Object.assign(Object.create(db), { transaction, prepare }), close() {} };
    const store: Store = Reflect.construct(Store, [connection]);
    const write = store.write.bind(store);
    store.write = (changes) => {
      const written = write(changes);
      this.#world?.timeline.waitFor(written);
      // A promise of its own, so that a failure which the bot leaves unhandled is still seen as that.
      return written.then();
    };
    return store;
  }

  #riskCommit(life: Life): void {
    const { faults, dice, timeline, outages } = this.#world;
    life.risk("crash before a commit");
    if (timeline.now() >= this.#fullUntil && faults.strikes("full disk")) {
      this.#fullUntil = timeline.now() + dice.lapse(1000, 120_000);
      outages.all.push({ cause: "full disk", from: timeline.now(), to: this.#fullUntil });
    }
    if (timeline.now() < this.#fullUntil || faults.strikes("failed commit")) throw new Injected("The disk is full.");
  }

  #prepared(sql: string): Database.Statement {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#db.prepare(sql));
    return this.#statements.get(sql);
  }

  /** Reads what is on disk, without the store's help. */
  // biome-ignore lint/suspicious/noExplicitAny: a row's shape is that of its query
  query(sql: string, ...parameters: unknown[]): any[] {
    return this.#prepared(sql).all(...parameters);
  }

  /** Every byte of the file. */
  bytes(): Buffer {
    return this.#db.serialize();
  }

  close(): void {
    this.#db.close();
    this.#world = undefined;
    this.#lives = [];
  }
}
