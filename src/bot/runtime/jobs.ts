import type { Seat } from "../../store/records.js";
import { StoreError } from "../../store/store-error.js";
import type { Queues, Transition } from "../arena/effects.js";
import { modelsToVote } from "../arena/electorate.js";
import { vacate } from "../arena/handover.js";
import { pass } from "../arena/play.js";
import type { ArenaState } from "../arena/state.js";
import { isHiddenTurn } from "../arena/state.js";
import { timerOf, wakeTimeOf } from "../arena/timers.js";
import { chatOf, type Services } from "../services.js";
import type { Background } from "./background.js";
import { type ChallengeJob, challengeJobs, replyToChallenge } from "./challenged.js";
import { callModel, type ModelCall } from "./model-calls.js";
import { Patience } from "./patience.js";
import { ballotsOf } from "./reading.js";
import type { Wakeup } from "./unsaved.js";

/** Asks the platform whether the person whose turn it is has left. */
type RollCall = { kind: "roll-call"; seat: Seat; personId: string };

/** Slow work that an arena needs. Its `key` is the same for as long as that work is wanted. */
type Job = { key: string } & (ModelCall | RollCall | ChallengeJob);

/** A seat's work is begun afresh when the seat changes hands. */
function keyOf(occasion: string | number, { name, ai, person }: Seat): string {
  return JSON.stringify([occasion, name, ai?.persona, person?.id]);
}

function jobsOf(services: Services, arena: ArenaState): Job[] {
  const replies = challengeJobs(arena).map((job) => ({
    ...job,
    key: keyOf(`challenge ${job.challenge.ref}`, job.seat),
  }));
  return [...replies, ...stepJobs(services, arena)];
}

function stepJobs({ store }: Services, arena: ArenaState): Job[] {
  const { step } = arena;
  if (!step || step.kind === "floor" || step.kind === "matches") return [];
  const { stepNumber, waiting } = arena.game;
  if (step.kind === "task") return [{ key: `${stepNumber}`, kind: "task", task: step }];
  if (step.kind === "poll") {
    const seats = modelsToVote(arena, step, ballotsOf(store, arena.record));
    return seats.map((seat) => ({ key: keyOf(stepNumber, seat), kind: "vote", seat, poll: step }));
  }
  return waiting.flatMap((ask): Job[] => {
    const seat = arena.roster.seat(ask.seat);
    if (seat?.ai) return [{ key: keyOf(stepNumber, seat), kind: "move", seat, ask }];
    return seat?.person?.id
      ? [{ key: keyOf(stepNumber, seat), kind: "roll-call", seat, personId: seat.person.id }]
      : [];
  });
}

export function wakeupOf(services: Services, arena: ArenaState): Wakeup {
  const owesWork = (): boolean => !timerOf(arena) || jobsOf(services, arena).some(({ kind }) => kind !== "roll-call");
  return { wakeAt: wakeTimeOf(arena), busy: arena.step !== null && owesWork() };
}

async function callRoll(services: Services, { record }: ArenaState, job: RollCall): Promise<Transition | null> {
  if (await chatOf(services, record.platform).isMember(record.space, job.personId)) return null;
  return (arena, now) => {
    const seat = arena.roster.seat(job.seat.name);
    // A notice in a hidden turn would tell everyone that this seat had been asked.
    if (isHiddenTurn(arena.step)) return pass(arena, now, [job.seat.name], "absent");
    return seat ? vacate(arena, seat) : [];
  };
}

/** Keeps the slow work under way that arenas need, outside their queues, and calls off what they no longer do. */
export class Jobs {
  /** By arena, then by the job's key. A finished job stays until it is no longer wanted, so it is not done twice. */
  readonly #begun = new Map<number, Map<string, AbortController>>();
  /** The ballots that are under way, by their jobs' signals. */
  readonly #ballots = new Map<AbortSignal, Patience>();

  constructor(
    private readonly services: Services,
    private readonly background: Background,
    private readonly queues: Queues,
  ) {}

  /** Call with an arena as it was just saved. No job begins before the arena's last post has been delivered. */
  reconcile(arena: ArenaState, isDelivered: () => boolean): void {
    const wanted = jobsOf(this.services, arena);
    const begun = this.#begun.get(arena.id) ?? new Map<string, AbortController>();
    for (const [key, controller] of begun) {
      if (wanted.some((job) => job.key === key)) continue;
      controller.abort();
      begun.delete(key);
    }
    for (const job of wanted.filter(({ key }) => !begun.has(key) && isDelivered())) {
      const controller = new AbortController();
      begun.set(job.key, controller);
      this.#begin(arena, job, controller.signal);
    }
    if (begun.size > 0) this.#begun.set(arena.id, begun);
    else this.#begun.delete(arena.id);
  }

  /** Whether an arena waits for ballots that no model has yet been free to write. */
  isQueuing(arenaId: number): boolean {
    const ballots = [...(this.#begun.get(arenaId)?.values() ?? [])].flatMap(
      ({ signal }) => this.#ballots.get(signal) ?? [],
    );
    return ballots.length > 0 && !ballots.some(({ atWork }) => atWork);
  }

  abortAll(): void {
    for (const begun of this.#begun.values()) for (const controller of begun.values()) controller.abort();
  }

  #begin(arena: ArenaState, job: Job, signal: AbortSignal): void {
    const { id } = arena;
    let tries = 0;
    this.background.persist(() => (tries++ === 0 ? this.#do(arena, job, signal) : this.#doAfresh(id, job.key, signal)));
  }

  /** It reads `arena`, and changes it only through its queue. */
  async #do(arena: ArenaState, job: Job, signal: AbortSignal): Promise<void> {
    const { services } = this;
    if (signal.aborted) return;
    const patience = job.kind === "vote" ? new Patience(services.clock, Infinity) : undefined;
    if (patience) this.#ballots.set(signal, patience);
    const meanwhile = (transition: Transition) => this.#apply(arena.id, transition, signal);
    try {
      const work =
        job.kind === "roll-call"
          ? callRoll(services, arena, job)
          : job.kind === "challenge"
            ? replyToChallenge(services, arena, job, signal)
            : callModel(services, arena, job, { signal, patience, meanwhile, queues: this.queues });
      const transition = await work.finally(() => this.#ballots.delete(signal));
      if (transition) this.#apply(arena.id, transition, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof StoreError) throw error;
      // Thrown inside the queue, it pauses the arena like any other fault of its environment.
      this.#apply(arena.id, () => Promise.reject(error), signal);
    }
  }

  /** While writes fail, the arena that a job began with may be left holding a change that was never saved. */
  async #doAfresh(arenaId: number, key: string, signal: AbortSignal): Promise<void> {
    // The work is wrapped, so that the queue does not wait for it.
    const { work } = await this.queues.inspect(arenaId, (arena) => {
      const job = jobsOf(this.services, arena).find((each) => each.key === key);
      return { work: job && this.#do(arena, job, signal) };
    });
    await work;
  }

  /** An answer that cannot be saved is kept and offered again, since it has been paid for. */
  #apply(arenaId: number, transition: Transition, signal: AbortSignal): void {
    const ifWanted: Transition = (arena, now) => (signal.aborted ? [] : transition(arena, now));
    this.background.persist(() => this.queues.change(arenaId, ifWanted));
  }
}
