import { OptionError, parseOptions } from "../../core/fields.js";
import type { Match, Matches } from "../../core/matches.js";
import type { ArenaRecord, Leaver } from "../../store/records.js";
import { joined, phrases, type Text } from "../../words/phrase.js";
import { clip, oneLine } from "../../words/text.js";
import type { Transition } from "../arena/effects.js";
import { laddersOf } from "../arena/ladder.js";
import { announce, pause, stop } from "../arena/lifecycle.js";
import { bookingOf, logReports, matchesAsked, reportOf, withdrawalsOf } from "../arena/matches.js";
import { playerOf } from "../arena/placings.js";
import { speakerOf } from "../arena/roster.js";
import type { ArenaState } from "../arena/state.js";
import { LIMITS } from "../limits.js";
import { Refusal } from "../refusal.js";
import type { Cap, Services } from "../services.js";
import type { Background } from "./background.js";
import { spentAccount } from "./budget.js";
import { KeyedQueue } from "./keyed-queue.js";
import type { Opener, Plan } from "./opener.js";
import { setupOf } from "./reading.js";
import type { Runner } from "./runner.js";

const say = phrases("matchmaker", {
  cannotOpen: "{match} could not be opened. {reason}",
  noEnvironment: "This bot no longer has the {environment} environment. Ask the operator to put it back.",
  noTopic:
    "It needs a topic, and this channel's queue has none that is approved. Add one with /arena topics, and press Resume.",
  spent: "Today's budget for models is nearly used up. Press Resume after midnight UTC.",
  calledOff: "Arena {id} no longer needs this match.",
  tooLate: "Arena {id} has ended, so its own result stands.",
  parentEnded: "It was a match of arena {id}, which has ended.",
});

/** Matches leave the rest of a space's live arenas to its members. */
const SHARE_OF_SPACE = 0.8;

/** Has the options that a forgotten host typed erased when a match ends, as they are from its parent. */
const FORGOTTEN_HOST: Leaver = { upTo: 0, authored: [], reasons: [], names: [], hosted: true, mark: null };

/** Of an arena's budget. With less than this left for the day, its models would fall silent almost at once. */
const LEAST_WORTH_STARTING = 0.1;

/** Whether too little is left of today's budgets for an arena's host to have another game with models. */
function dayIsSpent(services: Services, record: ArenaRecord): boolean {
  const { arena } = services.policy.budgets;
  const least = (unit: keyof Cap, cap: number): number => LEAST_WORTH_STARTING * Math.min(cap, arena[unit] ?? cap);
  return spentAccount(services, record, record.hostMark ?? "", least) !== undefined;
}

function hasLeaver({ roster }: ArenaState, { seats }: Match): boolean {
  return seats.some((seat) => roster.seat(seat)?.away);
}

/**
 * Opens the matches that arenas ask for, calls off those that they no longer do, and hands back the results. It keeps
 * nothing in memory: each time it compares what a step lists with what is on disk, so a crash can come at any point.
 */
export class Matchmaker {
  readonly #queue = new KeyedQueue<number>();
  readonly #waiting = new Set<number>();

  constructor(
    private readonly services: Services,
    private readonly background: Background,
    private readonly runner: Runner,
    private readonly opener: Opener,
  ) {
    runner.saveWithEnd((arena, isRevision) => {
      const { match } = arena.record.attendance;
      if (!match || (isRevision && !match.overruled)) return undefined;
      return () => services.store.matches.file(reportOf(arena, match));
    });
    runner.afterChange(({ id, live, record, asksForMatches }) => {
      const { match } = record.attendance;
      if (asksForMatches) this.#tendSoon(id);
      else if (match && !live) this.#tendSoon(match.parent);
    });
  }

  /** Call it when a platform connects. */
  resume(platform: string): void {
    for (const id of this.services.store.matches.parentsToTend(platform)) this.#tendSoon(id);
  }

  #tendSoon(id: number): void {
    if (this.#waiting.has(id)) return;
    this.#waiting.add(id);
    this.background.persist(() =>
      this.#queue.run(id, async () => {
        this.#waiting.delete(id);
        await this.#seed(id);
        await this.#handBack(id);
        await this.#callOff(id);
        await this.#turnAwayOverrules(id);
        while (!this.background.stopped && (await this.#openNext(id)));
        // So that its card has the numbers of the arenas that have just opened.
        await this.#handBack(id);
      }),
    );
  }

  async #seed(id: number): Promise<void> {
    const { services, runner } = this;
    const { step, record } = await runner.inspect(id, (arena) => ({ step: matchesAsked(arena), record: arena.record }));
    if (!step?.unseeded) return;
    // Practice comes second, or wins against novice models would earn a bye.
    const { people, practice } = await laddersOf(services.store.placings.of(record, step.environment));
    const game = { setup: setupOf(services, step.environment), record };
    await runner.change(id, (arena, now) => {
      const entrants = arena.roster.seats.map((seat) => ({
        seat,
        rates: playerOf(game, speakerOf(seat) ?? undefined),
      }));
      const rated = [...people, ...practice].flatMap(({ kind, player }) =>
        entrants
          // An agent that asks no model is rated under its persona's name alone.
          .filter(
            ({ rates, seat }) =>
              rates?.kind === kind && (rates.player === player || (kind === "model" && seat.ai?.persona === player)),
          )
          .map(({ seat }) => seat.name),
      );
      return logReports(arena, now, [{ kind: "seeded", rated }]);
    });
  }

  /** A report is marked as heard in the transaction that logs it. */
  async #handBack(id: number): Promise<void> {
    const { matches } = this.services.store;
    const hasNews = (arena: ArenaState) =>
      matchesAsked(arena) && matches.unheard(id).length + withdrawalsOf(arena).length;
    // Any change has the arena tended again, so one is made only when there is something to tell.
    if (!(await this.runner.inspect(id, hasNews))) return;
    let reports: ReturnType<typeof matches.unheard> = [];
    await this.runner.change(
      id,
      (arena, now) => {
        reports = matchesAsked(arena) ? matches.unheard(id) : [];
        // A match that was stopped because someone withdrew is not to be played again.
        const stopped = reports.filter(({ kind }) => kind === "stopped");
        return logReports(arena, now, [
          ...reports.filter((each) => !stopped.includes(each)),
          ...withdrawalsOf(arena),
          ...stopped,
        ]);
      },
      () => {
        for (const report of reports) matches.markHeard(report);
      },
    );
  }

  async #callOff(id: number): Promise<void> {
    const { services, runner } = this;
    const { unwanted, reason } = await runner.inspect(id, (arena) => {
      // While it is paused its matches play on, unless one of their entrants withdraws.
      const { open } = arena.engine ?? {};
      const due = open?.kind === "matches" ? open.due.filter((match) => !hasLeaver(arena, match)) : undefined;
      const isWanted = (match: string): boolean => arena.live && (due?.some((each) => each.id === match) ?? true);
      return {
        unwanted: services.store.matches.live(id).filter(({ match }) => !isWanted(match)),
        reason: (arena.live ? say.calledOff : say.parentEnded)({ id }),
      };
    });
    for (const { arena } of unwanted) await runner.change(arena, (match, now) => stop(match, now, reason));
  }

  /** Whoever overrules a match after its parent has ended would otherwise think that the parent had changed too. */
  async #turnAwayOverrules(id: number): Promise<void> {
    const { matches } = this.services.store;
    if (await this.runner.inspect(id, ({ live }) => live)) return;
    for (const report of matches.unheard(id).filter(({ kind }) => kind === "overruled")) {
      const tell: Transition = (match) => announce(match, say.tooLate({ id }));
      await this.runner.change(report.arena, tell, () => matches.markHeard(report));
    }
  }

  /** False if no more can be opened for now. It is done in the parent's queue, so nobody can be forgotten halfway. */
  async #openNext(id: number): Promise<boolean> {
    const { runner, opener, services } = this;
    const outcome = await runner.inspect(id, async (parent): Promise<boolean | Text> => {
      const step = matchesAsked(parent);
      const isDelivered = services.store.outbox.next(id) === undefined;
      const match = step && isDelivered && this.#nextWithRoom(parent, step);
      if (!match) return false;
      const { platform, space, channel, host, seed } = parent.record;
      try {
        const plan = this.#planOf(parent, step, match);
        const room = { platform, space, channel, thread: null };
        await opener.open(plan, room, host, `match ${id} ${seed} ${match.id}`);
        return true;
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof OptionError)) throw error;
        return say.cannotOpen({ match: match.title, reason: error.text });
      }
    });
    if (typeof outcome === "boolean") return outcome;
    await runner.change(id, (arena, now) => pause(arena, now, outcome));
    return false;
  }

  /**
   * One match may always be under way, or a full space would hold the arena up for good. People entered of their own
   * accord, so only matches between models are held to the host's limit.
   */
  #nextWithRoom(parent: ArenaState, { due }: Matches): Match | undefined {
    const { id, record, roster } = parent;
    const { matches, arenas, settings } = this.services.store;
    const { maxLive, maxLiveEach } = settings.get(record);
    const live = matches.live(id).map(({ match }) => match);
    if (live.length > 0 && arenas.countLive(record) >= maxLive * SHARE_OF_SPACE) return undefined;
    const ofModels = ({ seats }: Match): boolean => seats.every((seat) => !roster.seat(seat)?.person);
    const modelsWait = due.filter((match) => ofModels(match) && live.includes(match.id)).length >= maxLiveEach;
    return due.find(
      (match) => !(modelsWait && ofModels(match)) && !hasLeaver(parent, match) && !matches.has(id, match.id),
    );
  }

  /** Throws what keeps the match from being played. */
  #planOf(parent: ArenaState, { environment, windowMs }: Matches, match: Match): Plan {
    const { store, catalog } = this.services;
    const { record, id, reader } = parent;
    const definition = catalog.environments.find(environment);
    if (!definition) throw new Refusal(say.noEnvironment({ environment }));
    const booking = bookingOf(parent, match);
    const hasModel = booking.entrants.some(({ ai }) => ai && !ai.practice);
    if (hasModel && dayIsSpent(this.services, record)) throw new Refusal(say.spent);

    const queued = match.queuedTopic === undefined ? undefined : this.#queuedTopic(record, match.queuedTopic);
    const options = parseOptions(definition.options, { ...match.options, ...(queued && { topic: queued.text }) });
    const subject = typeof options.topic === "string" && oneLine(options.topic);
    const leavers = record.host.id === null ? [FORGOTTEN_HOST] : [];
    return {
      environment,
      definition,
      topic: clip(reader.plain(joined([match.title, subject || environment], " · ")), LIMITS.topic),
      options: JSON.parse(JSON.stringify(options)),
      houseRules: { ...record.houseRules, ai: 0, personas: [], lobbyMs: windowMs, late: false },
      sources: store.sources.of(id),
      match: { booking, hostMark: record.hostMark, leavers },
      alsoWrite({ id: arena }) {
        store.matches.add(id, { kind: "opened", match: match.id, arena }, match.queuedTopic ?? null);
        if (queued?.id !== undefined) store.topics.remove(queued.id);
        for (const leaver of leavers) store.leavers.add(arena, leaver, null);
      },
    };
  }

  /** It has an `id` if it is still in the queue. */
  #queuedTopic(parent: ArenaRecord, name: string): { text: string; id?: number } {
    const { matches, topics } = this.services.store;
    const shared = matches.sharedTopic(parent.id, name);
    const topic = shared === undefined ? topics.top(parent) : { text: shared };
    if (!topic) throw new Refusal(say.noTopic);
    return topic;
  }
}
