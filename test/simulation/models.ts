import { BUILT_IN_PERSONAS } from "../../src/agents/characters.js";
import { ModelError } from "../../src/agents/model-error.js";
import type { Message } from "../../src/core/message.js";
import type { Cast } from "../../src/models/cast.js";
import { OpenAIGenericProvider } from "../../src/models/openai-provider.js";
import type { Life } from "./life.js";
import { junkReply, soundReply } from "./model-replies.js";
import type { World } from "./world.js";

const TIMEOUT_MS = 120_000;
/** For a million tokens, in or out. */
export const PRICE = 2;

/** A request, from when the bot wanted it to what the model's provider billed for it. */
export interface ModelCall {
  life: Life;
  /** The platform and the server. */
  space: string;
  /** 0 if it is for none. */
  arenaId: number;
  prompt: string;
  /** It may be a stand-in's, which its person pays for. */
  mayStandIn: boolean;
  /** How many turns the model had given in this life when it joined the queue, when it left, and if that was for its own. */
  queue: { joined: number; left?: number; served?: true };
  /** By the bot's clock. */
  at?: number;
  /** When the bot had its reply, or gave up, by the true time. */
  endedAt?: number;
  tokens: number;
  /** In the reply, if that was sound and has room for one. */
  mark?: string;
  /** An earlier reply to the same prompt that was on disk when this one was asked for, and the kind of its event. */
  repeats?: { mark: string; kind: string };
}

/** The real provider and its queue. Each request is replaced before it is made, so nothing reaches the network. */
class SimulatedProvider extends OpenAIGenericProvider {
  override contextTokens = 8192;
  override timeoutMs = 0;
  #turns = 0;
  /** The calls that joined the queue last, all at one moment. */
  #latest = { at: 0, queues: [] as ModelCall["queue"][] };

  constructor(
    private readonly world: World,
    private readonly life: Life,
  ) {
    super("simulated", "http://127.0.0.1:1/never-asked");
    this.concurrency = world.dice.pick([2, 4, 8]);
  }

  override async query(messages: Message[], temperature?: number, options = {}) {
    const { caller, billing } = options;
    const { life } = this;
    life.requireAlive();
    const prompt = messages.map(({ content }) => content).join("\n");
    const { space, arena } = caller.lane;
    const queue: ModelCall["queue"] = { joined: this.#turns };
    const now = this.world.timeline.now();
    this.#latest = { at: now, queues: [...(this.#latest.at === now ? this.#latest.queues : []), queue] };
    const standIns = "SELECT 1 FROM seats WHERE arena_id = ? AND person_id IS NOT NULL AND persona IS NOT NULL";
    const mayStandIn = this.world.disk.query(standIns, Number(arena)).length > 0;
    const call = { life, space, arenaId: Number(arena), mayStandIn, prompt, queue, tokens: 0 };
    call.repeats = this.#savedReplyTo(call);
    this.world.calls.push(call);
    this.world.trace(space, "asks the model for arena", arena);
    const during = (turn) => {
      this.world.trace(space, "has a turn at the model for arena", arena);
      Object.assign(queue, { left: this.#turns++, served: true });
      // A turn begins a little after it is handed out, so this one was not taken from a call that has only just come.
      for (const late of this.#latest.at === this.world.timeline.now() ? this.#latest.queues : []) {
        if (late.left === undefined) late.joined = this.#turns;
      }
      return caller.during?.(turn) ?? turn();
    };
    const request = () => billing(() => this.#reply(call, messages, options));
    try {
      return await super.query(messages, temperature, { ...options, caller: { ...caller, during }, billing: request });
    } finally {
      queue.left ??= this.#turns;
      call.endedAt = this.world.timeline.now();
    }
  }

  async #reply(call: ModelCall, messages: Message[], { signal, maxTokens = Infinity }) {
    const { world, life } = this;
    const { dice, faults } = world;
    life.requireAlive();
    if (faults.strikes("model refuses the key")) throw new ModelError("key");
    if (faults.strikes("model 429")) throw new ModelError("busy");
    if (faults.strikes("model 5xx")) throw new ModelError("down");

    // The provider bills a reply whether or not anyone waits for it, and some models think up to the cap.
    const usage = {
      prompt_tokens: Math.ceil(call.prompt.length / 4),
      completion_tokens: Math.min(maxTokens, dice.pick([40, 200, this.contextTokens])),
    };
    Object.assign(call, { at: life.now(), tokens: usage.prompt_tokens + usage.completion_tokens });
    const hangs = faults.strikes("hung model");
    await life.wait(hangs ? TIMEOUT_MS : dice.lapse(200, 8000), signal);
    if (hangs) throw new ModelError("timeout");
    life.risk("crash after a model's reply");

    call.mark = faults.strikes("junk from a model") ? undefined : world.mark();
    const content = call.mark ? soundReply(messages, call.mark, dice) : junkReply(dice);
    return { choices: [{ message: { content } }], usage };
  }

  #savedReplyTo({ arenaId, prompt }: ModelCall): ModelCall["repeats"] {
    const { calls, disk } = this.world;
    const sql = `SELECT :mark AS mark, kind FROM events WHERE arena_id = :arenaId AND instr(body, :mark)
      UNION ALL SELECT :mark, 'ballot' FROM votes WHERE arena_id = :arenaId AND instr(reason, :mark)`;
    const earlier = calls.filter((each) => each.arenaId === arenaId && each.prompt === prompt && each.mark);
    return earlier.flatMap(({ mark }) => disk.query(sql, { arenaId, mark }))[0];
  }
}

/** The built-in personas and the moderator. All servers share one simulated model or, without one, have practice bots. */
export function simulatedCast(world: World, life: Life): Cast {
  const provider = new SimulatedProvider(world, life);
  const model = world.hasModel
    ? { name: "simulated", id: "simulated", provider, price: { input: PRICE, output: PRICE } }
    : null;
  return {
    models: new Map(model ? [[model.name, model]] : []),
    personas: BUILT_IN_PERSONAS.map((persona) => ({ ...persona, model })),
    moderator: model,
  };
}
