import type { Message } from "../core/message.js";
import { taskFailure } from "../core/phrasing.js";
import type { Vote } from "../core/poll.js";
import { type Provider, USUAL_CONTEXT_TOKENS } from "../core/provider.js";
import type { Ask, Poll, Question, Relayed, TaskResult } from "../core/step.js";
import { phrases, type Text } from "../words/phrase.js";
import { english } from "../words/reader.js";
import { clip, clipWords } from "../words/text.js";
import { type Agent, type Brief, callOn } from "./agent.js";
import { ballotRequest, ballotSchema, readVote } from "./ballots.js";
import { consult, isCodeOrMaths, relay } from "./consult.js";
import { indent, type Labels, optionList } from "./escaping.js";
import { type Evidence, HOW_TO_CITE } from "./evidence.js";
import { formRequest, formSchema, readForm } from "./forms.js";
import { fieldOf, ownObject } from "./json.js";
import { EVERYDAY, replaceMentions } from "./mentions.js";
import { ModelError } from "./model-error.js";
import { languageRule, namingRule, paragraphs, withEvidence } from "./prompt.js";
import { isRefusal, withoutPreamble } from "./prose.js";
import { choiceSchema, readChoice } from "./read-choice.js";
import { unwrapped } from "./reasoning.js";
import { onRejected, reject } from "./rejections.js";

const say = phrases("task", {
  emptyReply: "The model gave an empty reply.",
  declined: "The model declined to write it.",
});

/** How much of a refused reply the model is shown again. */
const ECHO_LENGTH = 300;
/** How much of the context a prompt that is already written may fill once it has its evidence. */
const RELAYED_SHARE = 0.8;
const CHOOSE = 'Reply with exactly one of these, as {"choice": "<option>"} and nothing else:';
const NO_BALLOT = "It is not a ballot in that form, with the options as listed.";
const BRIEFLY = "Reply with your own words or move only, in under 100 words unless more is asked for.";

/** What a seat's player is told, besides what it is asked. */
export interface Briefing {
  /** The environment's. */
  description: string;
  /** Already filtered for this seat. */
  observation: unknown;
  labels?: Labels;
  seats?: readonly string[];
  language?: string;
  /** The most characters in a speech. */
  maxLength?: number;
  signal?: AbortSignal;
  evidence?: Evidence;
}

type Expected = Pick<Brief, "options" | "schema" | "partisan">;

function put(agent: Agent, request: string | undefined, briefing: Briefing, form: Expected): Promise<string> {
  const { observation, description, labels, seats, language, signal, evidence } = briefing;
  return callOn(agent, observation, description, { request, labels, seats, language, signal, evidence, ...form });
}

function sentBack(reply: string, reason: string): string {
  return `You replied:\n| ${indent(clip(reply, ECHO_LENGTH))}\nThat was not accepted. ${indent(reason)} Reply again.`;
}

/** Adds only the form of a reply to an ask's own prompt: what to say is for the environment to ask. */
function requestFor(ask: Ask, labels?: Labels): string | undefined {
  const { prompt, choices, form, wordLimit, example } = ask;
  const cue = prompt || "It is your turn.";
  if (form)
    return paragraphs(cue, formRequest({ ...ask, form }, labels), !!wordLimit && `Write at most ${wordLimit} words.`);
  if (choices) return `${cue}\n\n${CHOOSE}\n${optionList(choices, labels)}`;
  const freeForm = example === undefined;
  if (wordLimit === undefined) return prompt ? paragraphs(prompt, freeForm && BRIEFLY) : undefined;
  const manner = `${freeForm ? "Write plainly, as in a chat. " : ""}Reply with your own words only: at most ${wordLimit} words.`;
  return paragraphs(prompt || `${cue} If others have spoken, answer their points and add your own.`, manner);
}

/**
 * An agent's move. One that is refused goes back once with the reason. If it is then still too long it is clipped,
 * unless it is code or maths. Null is a pass, and a provider's error is thrown.
 */
export async function answerAsk(
  agent: Agent,
  ask: Ask,
  refusal: (move: string) => Text | null,
  briefing: Briefing,
): Promise<string | null> {
  const { labels, maxLength = Infinity } = briefing;
  const { choices, wordLimit, partisan } = ask;
  const request = requestFor(ask, labels);
  const structured = ask.form && { ...ask, form: ask.form };
  const schema = structured ? formSchema(structured) : choices && choiceSchema(choices);
  const form = { partisan, ...(choices && { options: choices }), ...(schema && { schema }) };
  const read = (reply: string): string | null => {
    if (structured) return readForm(reply, structured, briefing.observation, labels);
    return choices ? readChoice(reply, choices, labels) : reply;
  };
  const unreadable = structured
    ? "It is not a JSON object with those keys."
    : "It does not name exactly one of the choices.";
  const judge = (reply: string): { move: string } | { reason: string } => {
    const move = read(reply);
    if (move === null) return { reason: unreadable };
    const overlong = !choices?.includes(move) && move.length > maxLength;
    const reason =
      refusal(move) ?? (overlong ? `That is ${move.length} characters, and the limit is ${maxLength}.` : null);
    return reason === null ? { move } : { reason: english(reason) };
  };

  const first = await put(agent, request, briefing, form);
  if (first === "") return null;
  const verdict = judge(first);
  if ("move" in verdict) return verdict.move;
  reject(agent, verdict.reason);

  const example = ask.example !== undefined && `A reply in the right form:\n${ask.example}`;
  const second = await put(agent, paragraphs(request, example, sentBack(first, verdict.reason)), briefing, form);
  const speech = second || first;
  const clippable = !schema && !isCodeOrMaths(speech);
  const last = judge(clippable ? clip(wordLimit ? clipWords(speech, wordLimit) : speech, maxLength) : speech);
  if (second && "reason" in last) reject(agent, last.reason);
  return "move" in last ? last.move : null;
}

/** An agent's vote. One that cannot be read is asked for once more, and then counts as an abstention. */
export async function castVote(agent: Agent, poll: Poll, briefing: Briefing): Promise<Vote> {
  const request = ballotRequest(poll, briefing.labels);
  const form = { options: poll.candidates, schema: ballotSchema(poll) };
  const first = await put(agent, request, briefing, form);
  const vote = readVote(first, poll, briefing.labels);
  if (vote || first === "") return vote ?? { ballot: null };
  reject(agent, NO_BALLOT);
  const second = await put(agent, paragraphs(request, sentBack(first, NO_BALLOT)), briefing, form);
  const last = readVote(second, poll, briefing.labels);
  if (second && !last) reject(agent, NO_BALLOT);
  return last ?? { ballot: null };
}

export interface TaskBriefing extends Pick<Briefing, "labels" | "language" | "signal" | "evidence"> {
  /** Those of the `labels` that are personas' names, which the operator chose and no member can. */
  personas?: string[];
}

/**
 * Puts a seat's name in place of each mention of its player, and of its persona's name. A person's name is otherwise
 * left alone, since anyone can take "is not" as theirs.
 */
function anonymised(material: Message[], { labels = {}, personas = [] }: TaskBriefing): Message[] {
  const seatOf = new Map(
    Object.entries(labels).flatMap(([seat, label]): [string, string][] => {
      const isPersona = personas.includes(label) && !EVERYDAY.test(label);
      return isPersona
        ? [
            [`@${label}`, seat],
            [label, seat],
          ]
        : [[`@${label}`, seat]];
    }),
  );
  return material.map(({ role, content }) => ({
    role,
    content: replaceMentions(content, [...seatOf.keys()], ({ name, start, end }) => {
      const written = content.slice(start, end);
      const inAddress = name.startsWith("@") && /[\p{L}\p{N}]/u.test(content.charAt(start - 1));
      if (inAddress) return written;
      // A persona called Will is not the word "will".
      return (written === name || written === name.toUpperCase() ? seatOf.get(name) : undefined) ?? written;
    }),
  }));
}

async function replyTo(provider: Provider, work: Question | Relayed, briefing: TaskBriefing): Promise<string> {
  const { labels = {}, signal, evidence } = briefing;
  const language = languageRule(briefing.language);
  if (work.kind === "relayed") {
    const messages = work.messages.map(({ role, content }, at) => ({
      role,
      content: paragraphs(content, at === 0 && language),
    }));
    if (!evidence) return relay(provider, messages, signal);
    await evidence.search();
    const room = (provider.contextTokens ?? USUAL_CONTEXT_TOKENS) * RELAYED_SHARE;
    return relay(provider, withEvidence(messages, evidence, room), signal);
  }
  const { role, request, whole, anonymous, schema, maxTokens } = work;
  const material = evidence ? evidence.annotated(work.material) : work.material;
  const shown = anonymous ? { observation: anonymised(material, briefing) } : { observation: material, labels };
  const rules = paragraphs(role, !anonymous && namingRule(labels), language, evidence && !whole && HOW_TO_CITE);
  const draft = { ...shown, rules, request, whole, evidence };
  return consult(provider, draft, { signal, schema, answerTokens: maxTokens });
}

/** A reply is tidied before it is saved, so that a better way of reading never changes how a saved game replays. */
function resultOf(reply: string, { role, material, request, schema, prose }: Question): TaskResult {
  const read = material.map(({ content }) => content);
  const json = schema && ownObject(reply, read);
  const bare = unwrapped(reply, role + request);
  if (!prose) return { ok: true, text: json ? JSON.stringify(json) : bare };
  const field = prose === true ? undefined : fieldOf(json, prose.field.toLowerCase());
  const words = typeof field === "string" ? field.trim() : bare;
  const text = withoutPreamble(words);
  return text === "" || isRefusal(words) || isRefusal(text) ? taskFailure("failed", say.declined) : { ok: true, text };
}

/** Puts a task to the moderator's model. Too much material and an empty reply are results; other errors are thrown. */
export async function answerTask(
  provider: Provider,
  work: Question | Relayed,
  briefing: TaskBriefing,
): Promise<TaskResult> {
  try {
    const text = await replyTo(provider, work, briefing);
    if (text === "") return taskFailure("failed", say.emptyReply);
    if (work.kind === "relayed") return { ok: true, text };
    const result = resultOf(text, work);
    const flaw = onRejected.has(provider) && (result.ok ? work.flawIn?.(result.text) : english(say.declined));
    if (flaw) reject(provider, flaw);
    return result;
  } catch (error) {
    if (!(error instanceof ModelError && error.fault === "too-long")) throw error;
    return taskFailure("too-long", error.text);
  }
}
