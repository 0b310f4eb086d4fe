import { type Definition, engineFor, type NamedSeat, playsVersion, type Seating } from "../../authoring/definition.js";
import type { Engine } from "../../core/engine.js";
import type { ArenaEvent } from "../../core/events.js";
import { inEnglish } from "../../core/phrasing.js";
import { digestOf, replay } from "../../core/replay.js";
import type { Section } from "../../core/result.js";
import type { Step } from "../../core/step.js";
import { type Mask, Visibility } from "../../core/visibility.js";
import type { Persona } from "../../models/cast.js";
import type { Model } from "../../models/model.js";
import type { StoredSource } from "../../sources/source.js";
import type { ArenaRecord, Leaver } from "../../store/records.js";
import { languageAt } from "../../words/languages.js";
import { phrases, type Text } from "../../words/phrase.js";
import { type Language, PhrasedError, Reader } from "../../words/reader.js";
import { clip, reasonOf } from "../../words/text.js";
import { LIMITS } from "../limits.js";
import { notRunning, Refusal } from "../refusal.js";
import { ArenaNames } from "./names.js";
import { Redactor } from "./redaction/redactor.js";
import type { Roster } from "./roster.js";

const say = phrases("fault", {
  otherVersion:
    "It began on version {begun} of {environment}, and this bot now has version {now}. Stop it, or ask the operator to go back.",
  otherState:
    "The {environment} environment no longer replays to the game that was saved. Stop it, or ask the operator to undo the change.",
  cannotRebuild: "Its game could not be rebuilt: {reason} Stop it, or ask the operator to undo any change to it.",
  noEnvironment: "This bot no longer has the {environment} environment. Stop it, or ask the operator to put that back.",
});

/** What an environment threw, fit to show. */
export function faultOf(error: unknown): Text {
  return error instanceof PhrasedError ? error.text : clip(reasonOf(error), 300);
}

/** An arena as it was saved. */
export interface Saved {
  record: ArenaRecord;
  roster: Roster;
  log: ArenaEvent[];
  leavers: Leaver[];
  sources?: readonly StoredSource[];
}

/** What the operator has set up, as far as one arena needs to know. */
export interface OperatorSetup {
  /** Missing if the environment has been removed since. */
  definition?: Definition;
  personas: Persona[];
  models?: Model[];
  language?: Language;
  /** The context of the moderator's model. */
  contextTokens?: number;
  /** Lets other arenas have a turn, in the middle of long work. */
  pause?(): Promise<void>;
  /** Rejects if the environment's work never ends. */
  inTime?<T>(work: Promise<T>): Promise<T>;
}

/** An arena in memory. Transitions change it and views read it. It knows no card, database or clock. */
export class ArenaState {
  readonly record: ArenaRecord;
  readonly setup: OperatorSetup;
  readonly roster: Roster;
  readonly leavers: readonly Leaver[];
  sources: readonly StoredSource[];
  /** Null in the lobby, until `rebuild`, for an arena that had ended when it was read, and with a `fault`. */
  engine: Engine | null = null;
  /** Why it cannot be played on, if its game could not be rebuilt. */
  fault: Text | null = null;
  #log: ArenaEvent[];
  #visibility: Visibility | undefined;
  #reader: Reader | undefined;
  #namedSeats: NamedSeat[] | undefined;
  #masks: Mask[] | undefined;

  constructor(saved: Saved, setup: OperatorSetup) {
    this.setup = { ...setup, language: languageAt(saved.record.houseRules.locale) ?? setup.language };
    ({ record: this.record, roster: this.roster, leavers: this.leavers } = saved);
    this.#log = saved.log;
    this.sources = saved.sources ?? [];
  }

  get id(): number {
    return this.record.id;
  }

  get live(): boolean {
    return this.record.endedAt === null;
  }

  /** An arena that was opened before lobbies could lapse and players could forfeit ends as it would have then. */
  get fairPlay(): boolean {
    return this.record.houseRules.fairPlay === true;
  }

  /** Its seats are entrants, who meet in matches that are arenas of their own. */
  get asksForMatches(): boolean {
    return this.setup.definition?.series !== undefined;
  }

  /** Its seats are models', and nobody is to know which until it has finished. */
  get blind(): boolean {
    return this.record.attendance.contestants !== undefined;
  }

  get log(): readonly ArenaEvent[] {
    return this.#log;
  }

  get definition(): Definition {
    const { definition } = this.setup;
    if (!definition) throw new Refusal(say.noEnvironment({ environment: this.record.environment }));
    return definition;
  }

  get seating(): Seating {
    return this.definition.seating(this.record.options);
  }

  /** There are none where seats are numbered, or where the environment or its options are gone. */
  get namedSeats(): NamedSeat[] {
    try {
      this.#namedSeats ??= "named" in this.seating ? this.seating.named : [];
    } catch {
      this.#namedSeats = [];
    }
    return this.#namedSeats;
  }

  get visibility(): Visibility {
    this.#visibility ??= Object.assign(new Visibility(this.#log), { masks: this.#masksOfLeavers() });
    return this.#visibility;
  }

  /** Puts phrases into this arena's language, with its players' names. */
  get reader(): Reader {
    this.#reader ??= new Reader(this.setup.language, new ArenaNames(this));
    return this.#reader;
  }

  /** The step that takes answers now. */
  get step(): Step | null {
    return this.record.status === "running" ? (this.engine?.open ?? null) : null;
  }

  /** The engine, for what can be done only while the game runs. */
  get game(): Engine {
    if (this.step && this.engine) return this.engine;
    throw notRunning(this.record.status);
  }

  /** Puts on the record something that was done around the game, and gives its `ref`. A lobby has no record yet. */
  note(text: Text, sections: Section<Text>[] = []): number | undefined {
    const note = { kind: "noted", text, ...(sections.length > 0 && { sections }) };
    return this.#log.length > 0 ? this.#log.push(inEnglish(note, ["text", "sections"])) - 1 : undefined;
  }

  /** Strikes something, whether the game is running, paused or over. */
  async strike(strike: ArenaEvent & { kind: "struck" }): Promise<void> {
    if (this.engine && this.live) return void (await this.inTime(this.engine.apply(strike)));
    this.#log.push(strike);
    this.visibility.strike(strike);
  }

  /** Waits for something that runs the environment's code. */
  inTime<T>(work: Promise<T>): Promise<T> {
    return this.setup.inTime?.(work) ?? work;
  }

  /** Makes the environment and opens its first step. */
  beginGame(): void {
    const engine = this.#newEngine();
    engine.begin(this.#seatNames);
    this.#adopt(engine);
  }

  /** Replays a live arena's log, and sets `fault` if that does not arrive at the game that was saved. */
  async rebuild(): Promise<void> {
    this.fault = await this.#replay().catch((error: unknown) =>
      error instanceof Refusal ? error.text : say.cannotRebuild({ reason: faultOf(error) }),
    );
  }

  async #replay(): Promise<Text | null> {
    const { environment, version: begun, status, digest } = this.record;
    const now = this.definition.version;
    if (!playsVersion(this.definition, begun)) return say.otherVersion({ environment, begun, now });
    if (status === "lobby") return null;
    const engine = this.#newEngine();
    await this.inTime(replay(engine, this.#seatNames, this.#log, this.setup.pause));
    const replayed = digestOf(engine);
    if (replayed !== (digest ?? replayed)) return say.otherState({ environment });
    // A board that throws is a fault too.
    engine.board();
    this.record.digest = replayed;
    this.#adopt(engine);
    return null;
  }

  get #seatNames(): string[] {
    return this.roster.seats.map(({ name }) => name);
  }

  #newEngine(): Engine {
    const { options, seed, version } = this.record;
    const { contextTokens } = this.setup;
    return engineFor(this.definition, {
      options,
      seed,
      version,
      contextTokens,
      seats: this.#seatNames,
      maxTurns: LIMITS.turns,
    });
  }

  #adopt(engine: Engine): void {
    this.engine = engine;
    this.#log = engine.events;
    this.#visibility = Object.assign(engine.visibility, { masks: this.#masksOfLeavers() });
  }

  /** An arena that has ended needs none: its log has been erased by then. */
  #masksOfLeavers(): Mask[] {
    this.#masks ??= this.live ? this.leavers.map((leaver) => new Redactor(this, leaver)) : [];
    return this.#masks;
  }
}

/** Nothing public may tell who is asked in a hidden turn. */
export function isHiddenTurn(step: Step | null | undefined): boolean {
  return step?.kind === "turn" && step.hidden === true;
}
