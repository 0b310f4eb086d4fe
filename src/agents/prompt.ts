import { LRUCache } from "lru-cache";
import type { Message } from "../core/message.js";
import { phrases } from "../words/phrase.js";
import { defuse, displayNameOf, HOW_TO_READ, type Labels, speaker } from "./escaping.js";
import { type Evidence, HOW_TO_READ_SOURCES } from "./evidence.js";
import { ModelError } from "./model-error.js";
import { estimatePrompt, estimateTokens } from "./tokens.js";
import { viewOf } from "./window.js";

const say = phrases("model", { recordTooLong: "The record is too long for the model's context." });

const NAMING =
  "Each person is shown as their seat, then their name in quotation marks. Readers know only the names, " +
  "so unless the rules say otherwise, call people by their names alone, not by their numbers.";
const RECORD = "# Record\n";
const NOTHING_YET = "(Nothing yet.)\n";
const REQUEST = "\n# Request\n";
const FRAME_TOKENS = estimatePrompt([
  { role: "system", content: `\n\n${HOW_TO_READ}` },
  { role: "user", content: RECORD + NOTHING_YET + REQUEST },
]);

/** A request's length is rounded up to this, so that a change of wording does not move the window. */
const REQUEST_STEP_TOKENS = 128;
/** With less room than this for the record, a model would be playing blind. */
const LEAST_ROOM_TOKENS = 128;
/** The share of the context that a prompt still fills once it has been trimmed. */
const TRIMMED_SHARE = 0.55;
/** The share of the free context that passages may take, and the most, since every call pays for them again. */
const SOURCES_SHARE = 0.4;
const MOST_SOURCE_TOKENS = 4000;
const NO_EXCERPTS = { before: "", after: "", tokens: 0 };

/** What goes into a prompt. Only the observation is ever trimmed. */
export interface PromptParts {
  /** Who the model is, and the rules. */
  rules: string;
  observation: unknown;
  request: string;
  labels?: Labels;
  /** Fails rather than trim. */
  whole?: boolean;
  /** Where passages come from, once it has searched. */
  evidence?: Evidence;
}

export interface Prompt {
  messages: Message[];
  /** Everyone who has a line in the observation. */
  speakers: ReadonlySet<string>;
}

interface Measured {
  text: string;
  tokens: number;
}

/** The same rules and request come back turn after turn, and reading them was most of what a prompt cost. */
const measured = new LRUCache<string, Measured>({
  max: 64,
  memoMethod(given) {
    const text = defuse(given);
    return { text, tokens: estimateTokens(text) };
  },
});

/**
 * One system and one user message, which is the shape that every server takes. What changes least comes first.
 * Throws a "too-long" `ModelError` if it cannot leave `replyTokens` of the context free.
 */
export function buildPrompt(draft: PromptParts, contextTokens: number, replyTokens: number): Prompt {
  const { evidence, observation, labels } = draft;
  const { text: rules, tokens: ruleTokens } = measured.memo(draft.rules);
  const sourceRule = evidence ? ` ${HOW_TO_READ_SOURCES}` : "";
  const { text: request, tokens: asked } = measured.memo(draft.request);
  const fixed = FRAME_TOKENS + ruleTokens + estimateTokens(sourceRule);
  const free = contextTokens - replyTokens - fixed;
  if (free - asked < LEAST_ROOM_TOKENS) throw new ModelError("too-long");

  const rounded = draft.whole ? asked : Math.ceil(asked / REQUEST_STEP_TOKENS) * REQUEST_STEP_TOKENS;
  const excerptsBeside = (recordTokens: number) =>
    evidence?.excerptsWithin(
      Math.floor(Math.min(free * SOURCES_SHARE, MOST_SOURCE_TOKENS, free - rounded - recordTokens)),
    );
  // A record that must be whole comes first, and passages take what it leaves.
  const reserved = draft.whole ? undefined : excerptsBeside(LEAST_ROOM_TOKENS);
  const room = Math.max(LEAST_ROOM_TOKENS, free - rounded - (reserved?.tokens ?? 0));
  const trimTo = Math.max(room / 2, Math.min(room * 0.75, contextTokens * TRIMMED_SHARE - fixed));
  const { text, whole, speakers } = viewOf(observation, { room, trimTo }, labels);
  if (draft.whole && !whole) throw new ModelError("too-long", say.recordTooLong);
  const { before, after } = reserved ?? (evidence && excerptsBeside(estimateTokens(text))) ?? NO_EXCERPTS;
  const messages = [
    { role: "system", content: `${rules}\n\n${HOW_TO_READ}${sourceRule}` },
    { role: "user", content: before + RECORD + (text || NOTHING_YET) + after + REQUEST + request },
  ];
  return { messages, speakers };
}

/** Joins the parts of a prompt that are there. */
export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function languageRule(language: string | undefined): string | undefined {
  return (
    language && `Write in this language: ${language}. Leave names, options, keys and set phrases as they are given.`
  );
}

/** What a model writes is shown as it is, so it has to use the names that readers know. */
export function namingRule(labels: Labels = {}): string | undefined {
  const named = Object.keys(labels).some((seat) => displayNameOf(seat, labels));
  return named ? NAMING : undefined;
}

/** The narrator speaks of seats, and the record gives a seat's name only once it has spoken. */
export function rollCall(seats: readonly string[] = [], labels?: Labels): string | undefined {
  const named = seats.filter((seat) => displayNameOf(seat, labels)).map((seat) => speaker(seat, labels));
  return named.length > 0 ? `Taking part: ${named.join(", ")}.` : undefined;
}

/** A prompt that is already written, with as much evidence ahead of its last message's text as there is room for. */
export function withEvidence(messages: Message[], evidence: Evidence, contextTokens: number): Message[] {
  const spare = contextTokens - estimatePrompt(messages) - estimateTokens(`${HOW_TO_READ_SOURCES}\n\n\n\n`);
  const checks = evidence.checksWithin(spare / 2);
  const { before, after } = evidence.excerptsWithin(Math.min(spare - estimateTokens(checks), MOST_SOURCE_TOKENS));
  if (before + checks === "") return messages;
  return messages.map(({ role, content }, at) => ({
    role,
    content: paragraphs(
      at === messages.length - 1 && before + after + checks,
      content,
      at === 0 && HOW_TO_READ_SOURCES,
    ),
  }));
}
