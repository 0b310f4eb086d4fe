import { z } from "zod";
import { fieldOf, parseObject, replySchema } from "../agents/json.js";
import { defineEnvironment } from "../authoring/definition.js";
import { Environment } from "../authoring/environment.js";
import { Game, type Play } from "../authoring/game.js";
import { described, forExample } from "../core/fields.js";
import type { Message } from "../core/message.js";
import { taskFailure, whyFailed } from "../core/phrasing.js";
import type { Result } from "../core/result.js";
import { PLAYER_VIEW } from "../core/rules.js";
import type { Question, TaskResult } from "../core/step.js";
import { type Phrase, phrases, sentences, type Text } from "../words/phrase.js";
import { plural } from "../words/text.js";
import { asOptions, examples } from "./examples.js";

/** Agents speak in turn and hear each other, until the moderator, if there is one, says that it is over. */
export class ConversationEnvironment extends Environment {
  messages: Message[] = [];
  /** For subclasses that keep an order of their own. The orchestrator does not read it. */
  nextAgentIdx = 0;

  override addMessage(agentName: string, content: string): void {
    this.messages.push({ role: agentName, content });
  }

  /** The whole conversation, or one agent's own lines. Override it to decide what each agent hears. */
  override getObservation(agentName: string | null = null): Message[] {
    return agentName === null ? this.messages : this.messages.filter(({ role }) => role === agentName);
  }

  override async isTerminal(beforeNewRound: boolean): Promise<boolean> {
    return (await this.moderator?.shouldEnd(this.getObservation(null), beforeNewRound, this.description)) ?? false;
  }

  /** Logs the conversation to the console. */
  print(): void {
    console.log(this.messages);
  }

  reset(): void {
    this.messages = [];
    this.nextAgentIdx = 0;
  }

  /** @internal */
  override [PLAYER_VIEW](seat: string): unknown {
    const overridden = this.getObservation !== ConversationEnvironment.prototype.getObservation;
    return overridden ? this.getObservation(seat) : this.messages;
  }
}

const say = phrases("conversation", {
  description: "A panel talks, and a moderator sums up",
  topicOption: "What to discuss",
  roundsOption: "The most rounds to play",
  checkOption: "When the moderator checks whether it is over",
  checkBrief: "When to check for an end",
  untilOption: "What has to be true for the moderator to end it",
  untilBrief: "What ends it",
  wordsOption: "The most words in a speech",
  wordsBrief: "Word limit",
  limits:
    "Up to {rounds, plural, one {# round} other {# rounds}}, and {words, plural, one {# word} other {# words}} a speech.",
  mayEnd: "After {check, select, turn {each turn} other {each round}} the moderator may end it.",
  mayEndOnce: "After {check, select, turn {each turn} other {each round}} the moderator may end it, once {until}.",
  roundOf: "Round {round} of {rounds}",
  open: "Open the discussion.",
  answer: "Answer the others, or add something new.",
  lastRound: "This is the last round, so say where you stand.",
  deciding: "The moderator is deciding",
  summingUp: "The moderator is summing up",
  over: "Conversation over",
  closed: "The moderator closed it in round {round}.",
  roundLimit: "It reached its limit of {rounds, plural, one {# round} other {# rounds}}.",
  nobodySpoke: "Nobody spoke.",
  noVerdict: "There is no verdict.",
  noModel: "No model is set for the moderator.",
});

const options = z.object({
  topic: z
    .string()
    .min(1)
    .meta({ ...described(say.topicOption), ...forExample(examples.budget) }),
  rounds: z.int().min(1).max(30).default(4).meta(described(say.roundsOption)),
  check: z.enum(["round", "turn", "never"]).default("round").meta(described(say.checkOption, say.checkBrief)),
  until: z.string().max(300).optional().meta(described(say.untilOption, say.untilBrief)),
  words: z.int().min(10).max(500).default(150).meta(described(say.wordsOption, say.wordsBrief)),
});

type Options = z.output<typeof options>;

function rules({ rounds, check, until, words }: Options): Text[] {
  const limits = say.limits({ rounds, words });
  if (check === "never") return [limits];
  return [limits, until ? say.mayEndOnce({ check, until }) : say.mayEnd({ check })];
}

const OPENS_WITH_YES = /^[^\p{L}\p{N}]*(?:(?:answer|verdict)[^\p{L}]+)?yes(?![\p{L}\p{N}])/iu;
const SETTLED = "the panel has reached a conclusion, or is only repeating itself";

/** A conversation as chat plays it: the moderator's checks are tasks, and it always closes with a verdict. */
class Panel extends Game {
  #speeches = 0;
  #hasModerator = true;

  constructor(
    private readonly options: Options,
    private readonly seats: string[],
    /** Version 1 asked the moderator again after a round in which everyone passed. */
    private readonly checksSilence: boolean,
  ) {
    super(
      `A panel discussion. The topic: ${options.topic}\n` +
        `Each panellist speaks once in a round, for up to ${plural(options.rounds, "round")}.\n` +
        "If someone has put a direct question to you, or one to the panel that is still open, answer it first.",
    );
  }

  protected *play(): Play<Result<Text>> {
    const { rounds, check, words } = this.options;
    for (let round = 1; round <= rounds; round++) {
      const title = say.roundOf({ round, rounds });
      const heardBeforeRound = this.checksSilence ? 0 : this.#speeches;
      for (const seat of this.seats) {
        const endsRound = seat === this.seats.at(-1);
        const cue = this.#speeches === 0 ? say.open : say.answer;
        const prompt = round === rounds ? sentences(cue, say.lastRound) : cue;
        const heard = check === "turn" ? this.#speeches : heardBeforeRound;
        if (yield* this.turn({ seat, prompt, wordLimit: words }, { title, endsRound })) this.#speeches++;
        if (endsRound && round === rounds) break;
        const due = this.#speeches > heard && (check === "turn" || (check === "round" && endsRound));
        const ruling = due ? yield* this.#check() : null;
        if (ruling !== null) return yield* this.#close(say.closed({ round }), ruling);
      }
    }
    return yield* this.#close(say.roundLimit({ rounds }), "");
  }

  /** The moderator's reason if it is over, and otherwise null. */
  *#check(): Play<string | null> {
    const request =
      `The discussion is over when ${this.options.until ?? SETTLED}. Is it over? ` +
      'Reply with {"reason": "<one sentence>", "over": <true or false>} and nothing else.';
    const schema = replySchema("check", { reason: z.string().max(300), over: z.boolean() });
    const reply = yield* this.#ask(say.deciding, request, { schema });
    if (!reply.ok) return null;
    const check = parseObject(reply.text);
    if (fieldOf(check, "over") === true) return String(fieldOf(check, "reason") ?? "");
    return OPENS_WITH_YES.test(reply.text) ? reply.text : null;
  }

  *#close(why: Phrase, ruling: string): Play<Result<Text>> {
    const title = say.over;
    if (this.#speeches === 0) return { title, reason: say.nobodySpoke, winners: [] };
    const request =
      "The discussion is over. Give your verdict in under 150 words: what the panel concluded, " +
      "where it still disagrees, and which argument carried most weight. Use only what was said.";
    const reply = yield* this.#ask(say.summingUp, request, { verdict: true, prose: true });
    const verdict = reply.ok ? reply.text : ruling;
    if (verdict) return { title, reason: why, winners: [], verdict };
    return { title, reason: sentences(why, say.noVerdict, !reply.ok && whyFailed(reply)), winners: [] };
  }

  *#ask(title: Phrase, request: string, details: Partial<Question>): Play<TaskResult> {
    if (!this.#hasModerator) return taskFailure("no-model", say.noModel);
    const role = `You are the impartial moderator of a panel discussion. The topic: ${this.options.topic}`;
    const result = yield* this.task({
      title,
      work: { kind: "question", role, material: this.transcript(), request, ...details },
    });
    this.#hasModerator = result.ok || result.fault !== "no-model";
    return result;
  }
}

/** A panel talks a topic through in turns, and a moderator says when it is over and what came of it. */
export const conversation = defineEnvironment({
  key: "conversation",
  version: 2,
  earliestVersion: 1,
  description: say.description,
  example: asOptions({ topic: examples.budget, rounds: "3" }),
  options,
  seating: () => ({ min: 2, max: 16, ai: 2 }),
  create: (setup) => new Panel(setup.options, setup.seats, setup.version === 1),
  rules,
});
