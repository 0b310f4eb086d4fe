import Database from "better-sqlite3";
import { reasonOf } from "../words/text.js";
import { StoreError } from "./store-error.js";

interface Write {
  run(): unknown;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** A group that is still growing is held for a few more turns of the event loop, until it is worth a commit. */
const MOST_TURNS = 5;
const AMPLE_GROUP = 48;

/** Another program's lock is tried this often, and waited out for 2 s: a platform allows 3 s for an answer. */
const LOCK_RETRY_MS = 25;
const LOCK_RETRIES = 80;

/** Whether another connection has the lock that was needed. */
export function isLocked(error: unknown): boolean {
  return error instanceof Error && "code" in error && String(error.code).startsWith("SQLITE_BUSY");
}

/**
 * Commits the writes that arrive together as one, since a commit costs far more than a write. SQLite would wait for a
 * lock by putting the whole process to sleep, so the waiting is done here.
 */
export class GroupCommit {
  /** Why SQLite refused the latest write; null if it took it. */
  fault: string | null = null;
  onRefusal?: () => void;
  readonly #waiting: Write[] = [];
  readonly #atomically: Database.Transaction<(run: () => unknown) => unknown>;
  #latest: Promise<unknown> = Promise.resolve();
  #scheduled = false;
  #suspended = false;
  /** Counted for the lock and not for each write, or inputs that queue for one arena would each wait afresh. */
  #lockRetries = 0;

  constructor(private readonly db: Database.Database) {
    this.#atomically = db.transaction((run: () => unknown) => run());
  }

  /** Runs `run` once at most, whole or not at all, after every earlier write. Resolves once it is on disk. */
  write<T>(run: () => T): Promise<T> {
    const written = new Promise<T>((resolve, reject) => this.#waiting.push({ run, resolve, reject }));
    this.#latest = written;
    this.#schedule();
    return written;
  }

  /** Resolves once every write so far has been saved or refused. */
  async settled(): Promise<void> {
    await this.#latest.catch(() => {});
  }

  /** Keeps all writes waiting, for however long it takes, while another connection of ours does `work`. */
  async suspendFor<T>(work: () => Promise<T>): Promise<T> {
    this.#suspended = true;
    try {
      return await work();
    } finally {
      this.#suspended = false;
      if (this.#waiting.length > 0 || this.#lockRetries > 0) this.#schedule();
    }
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => this.#gather(1, 1));
  }

  #gather(sizeBefore: number, turns: number): void {
    const size = this.#waiting.length;
    if (size > sizeBefore && size < AMPLE_GROUP && turns < MOST_TURNS)
      setImmediate(() => this.#gather(size, turns + 1));
    else this.#commit();
  }

  #commit(): void {
    this.#scheduled = false;
    if (this.#suspended) return;
    let group: Write[] | undefined;
    try {
      // The lock is taken before any write runs, since a write may also change what is in memory.
      const settlements = this.#atomically.immediate(() => {
        group = this.#waiting.splice(0);
        this.fault = null;
        return group.map((write) => this.#attempt(write));
      }) as (() => void)[];
      for (const settle of settlements) settle();
    } catch (error) {
      if (!group && isLocked(error)) {
        this.#awaitLock(error);
        return;
      }
      for (const write of group ?? this.#waiting.splice(0)) this.#refuse(write, error);
    }
    this.#lockRetries = 0;
  }

  /** It goes on trying with nothing to write, to learn when the lock has gone. */
  #awaitLock(error: unknown): void {
    const outwaited = ++this.#lockRetries > LOCK_RETRIES;
    if (outwaited) for (const write of this.#waiting.splice(0)) this.#refuse(write, error);
    this.#scheduled = true;
    setTimeout(() => this.#commit(), LOCK_RETRY_MS);
  }

  #attempt(write: Write): () => void {
    try {
      const value = this.#atomically(write.run);
      return () => write.resolve(value);
    } catch (error) {
      // A full disk can roll back the whole transaction, and the rest of the group with it.
      if (!this.db.inTransaction) throw error;
      return () => this.#refuse(write, error);
    }
  }

  #refuse({ reject }: Write, cause: unknown): void {
    const reason = isLocked(cause) ? "another program has locked it" : reasonOf(cause);
    if (cause instanceof Database.SqliteError) this.fault = reason;
    reject(new StoreError(`The database could not be written: ${reason}`, { cause }));
    this.onRefusal?.();
  }
}
