import { Archive } from "./archive.js";
import { Arenas } from "./arenas.js";
import { GroupCommit } from "./commits.js";
import { type Connection, openToRead, openToWrite } from "./database.js";
import { Erasure } from "./erasure.js";
import { Feedback } from "./feedback.js";
import { Inputs } from "./inputs.js";
import { Leavers } from "./leavers.js";
import { EventLog } from "./log.js";
import { Matches } from "./matches.js";
import { Members } from "./members.js";
import { OutboxRows } from "./outbox.js";
import { People } from "./people.js";
import { Placings } from "./placings.js";
import { SchedulePosts } from "./schedule-posts.js";
import { Schedules } from "./schedules.js";
import { Search } from "./search.js";
import { Sources } from "./sources.js";
import { SpaceSettings } from "./space-settings.js";
import { Spending } from "./spending.js";
import { Sql } from "./sql.js";
import { Topics } from "./topics.js";
import { TypedMessages } from "./typed-messages.js";
import { Votes } from "./votes.js";
import { Wiper } from "./wiper.js";

/** More than an ordinary input writes. A nearly full disk still takes a small write, and one that changes nothing. */
const BALLAST_BYTES = 256 * 1024;

/** The database. Read from its tables at any time; change them only inside `write`. */
export class Store {
  readonly arenas: Arenas;
  readonly people: People;
  readonly log: EventLog;
  readonly typed: TypedMessages;
  readonly votes: Votes;
  readonly outbox: OutboxRows;
  readonly inputs: Inputs;
  readonly spending: Spending;
  readonly settings: SpaceSettings;
  readonly placings: Placings;
  readonly feedback: Feedback;
  readonly archive: Archive;
  readonly search: Search;
  readonly erasure: Erasure;
  readonly leavers: Leavers;
  readonly matches: Matches;
  readonly members: Members;
  readonly sources: Sources;
  readonly schedules: Schedules;
  readonly schedulePosts: SchedulePosts;
  readonly topics: Topics;
  readonly wiper: Wiper;
  readonly #commits: GroupCommit;

  private constructor(readonly connection: Connection) {
    const sql = new Sql(connection.db);
    this.arenas = new Arenas(sql);
    this.people = new People(sql);
    this.log = new EventLog(sql);
    this.typed = new TypedMessages(sql);
    this.votes = new Votes(sql);
    this.outbox = new OutboxRows(sql);
    this.inputs = new Inputs(sql);
    this.spending = new Spending(sql);
    this.settings = new SpaceSettings(sql);
    this.placings = new Placings(sql);
    this.feedback = new Feedback(sql);
    this.erasure = new Erasure(sql);
    this.leavers = new Leavers(sql);
    this.matches = new Matches(sql);
    this.members = new Members(sql);
    this.schedules = new Schedules(sql);
    this.schedulePosts = new SchedulePosts(sql);
    this.topics = new Topics(sql);
    this.archive = new Archive(sql);
    this.#commits = new GroupCommit(connection.db);
    this.sources = new Sources(sql, this.#commits);
    this.search = new Search(sql, this.#commits);
    this.wiper = new Wiper(connection.db, this.#commits);
  }

  /** Throws a `StoreError` if another bot has the file, or if it is not one that this version may write. */
  static open(path: string): Store {
    return new Store(openToWrite(path));
  }

  static read(path: string): Store {
    return new Store(openToRead(path));
  }

  /** Runs `changes` whole or not at all, after every earlier write. Resolves once on disk, or rejects with a `StoreError`. */
  write<T>(changes: () => T): Promise<T> {
    return this.#commits.write(changes);
  }

  /** Repeats a write that changes a limited number of rows, and says how many, until it has changed none. */
  async writeInSlices(slice: () => number): Promise<void> {
    while ((await this.write(slice)) > 0);
  }

  /** Rejects as `write` does, unless ordinary writes would now be saved. It leaves nothing behind. */
  tryWriting(): Promise<void> {
    const fillAndEmpty = `INSERT INTO ballast VALUES (randomblob(${BALLAST_BYTES})); DELETE FROM ballast`;
    return this.write(() => void this.connection.db.exec(fillAndEmpty));
  }

  /** Why SQLite refused the latest write; null if it took it. */
  get writeFault(): string | null {
    return this.#commits.fault;
  }

  /** Has `listener` told of each write that is refused, in place of any earlier listener. */
  onRefusal(listener: () => void): void {
    this.#commits.onRefusal = listener;
  }

  /** Resolves once every write so far can be read, or has been refused. */
  settled(): Promise<void> {
    return this.#commits.settled();
  }

  /** Runs `reads` on the database as it is at one moment, though another process may be writing to it. */
  snapshot<T>(reads: () => T): T {
    return this.connection.db.transaction(reads)();
  }

  close(): void {
    this.connection.close();
  }
}
