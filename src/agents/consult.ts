import { isMessage, type Message } from "../core/message.js";
import { type Provider, type QueryOptions, USUAL_CONTEXT_TOKENS } from "../core/provider.js";
import { type Profile, profileOf } from "./habits.js";
import { ModelError, type ModelFault } from "./model-error.js";
import { buildPrompt, type PromptParts } from "./prompt.js";
import { withoutReasoning } from "./reasoning.js";
import { reject } from "./rejections.js";
import { estimatePrompt, estimateTokens } from "./tokens.js";

/** Added to the length of an answer where a provider has no cap of its own, since thinking counts against it. */
const REASONING_TOKENS = 2048;
/** Room for thinking and the scale of estimates go up in these steps, so that a transcript's window seldom moves. */
const THINKING_STEP_TOKENS = 1024;
const SCALE_STEP = 1 / 8;
/** How many of the newest entries show what script a prompt will be in. */
const SAMPLED_ENTRIES = 30;
/** How many blocked entries one call may track down. */
const SEARCHES = 2;
/** The cap on a reply that is asked for only to see how the prompt is received. */
const PROBE_TOKENS = 16;
const MOST_REPLY_TOKENS = 4096;
/** How often, and by how much, a prompt is made smaller when the server finds it too long. */
const SHRINKS = 2;
const SHRINK_TO = 0.65;
const NUDGE =
  "\n\nYour last reply held no words of your own. Keep any thinking short, start with no name, and answer now.";

interface Reply {
  text: string;
  /** It ran into the cap on its length. */
  cut: boolean;
  blocked: boolean;
}

export interface ConsultOptions {
  signal?: AbortSignal;
  /** How long the answer may be, thinking aside. */
  answerTokens?: number;
  /** The shape of the reply, for a server that can hold a model to one. The request must still ask for it in words. */
  schema?: QueryOptions["schema"];
  /** Picks out the part of a reply that counts, knowing who has spoken. */
  keep?(text: string, speakers: ReadonlySet<string>): string;
}

/** Whether cutting a text short would break it. */
export function isCodeOrMaths(text: string): boolean {
  return /```|\\boxed|\\\[|\\\(|\$\$|^[{[]|\); *$|\) ?\{ *$/m.test(text);
}

/** Drops the half sentence at the end of a reply that was cut off. */
function rounded({ text, cut }: Reply): string {
  if (!cut || text === "" || isCodeOrMaths(text)) return text;
  const sentences = /^.*(?:[.!?](?=\s|$)|[。！？])/s.exec(text)?.[0];
  return sentences && sentences.length * 2 >= text.length ? sentences : `${text}…`;
}

async function query(provider: Provider, messages: Message[], options: QueryOptions): Promise<Reply> {
  options.signal?.throwIfAborted();
  const choice = (await provider.query(messages, undefined, options))?.choices?.[0];
  const content = choice?.message?.content;
  const cut = choice?.finish_reason === "length";
  return {
    text: typeof content === "string" ? withoutReasoning(content, cut) : "",
    cut,
    blocked: choice?.finish_reason === "content_filter",
  };
}

function isFault(error: unknown, fault: ModelFault): boolean {
  return error instanceof ModelError && error.fault === fault;
}

/** Gives "" for a reply that stayed empty. In chat its cause is thrown, if it has one that members can be told. */
function silence({ cut, blocked }: Reply, { chat }: Profile): "" {
  if (chat && (blocked || cut)) throw new ModelError(blocked ? "filtered" : "cut-off");
  return "";
}

function whyEmpty({ text, cut, blocked }: Reply): string {
  if (blocked) return "The provider blocked it.";
  if (text !== "") return "It has no words of the speaker's own.";
  return cut ? "It was cut off before any answer." : "It is empty.";
}

/** Sends a prompt that is already written, and once more if the reply is empty. */
export async function relay(provider: Provider, messages: Message[], signal?: AbortSignal): Promise<string> {
  const first = await query(provider, messages, { signal });
  if (first.text !== "") return rounded(first);
  reject(provider, whyEmpty(first));
  const reply = await query(provider, messages, { signal });
  if (reply.text === "") reject(provider, whyEmpty(reply));
  return rounded(reply) || silence(reply, await profileOf(provider));
}

/** A text like the prompt that a draft will make. */
function sampleOf({ rules, request, observation, whole, evidence }: PromptParts): string {
  const items = Array.isArray(observation) ? observation.slice(whole ? 0 : -SAMPLED_ENTRIES) : [observation];
  const texts = items.map((item) => (isMessage(item) ? item.content : typeof item === "string" ? item : ""));
  return rules + request + texts.join("") + (evidence?.sample ?? "");
}

function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

/** A draft's prompt within so many of the model's own tokens, and how many of those it is likely to take. */
function fitted(draft: PromptParts, { habits, leastScale = 0 }: Profile, contextTokens: number, replyTokens: number) {
  const scale = roundUp(Math.max(leastScale, habits?.scaleFor(sampleOf(draft)) ?? 1), SCALE_STEP);
  const { messages, speakers } = buildPrompt(draft, Math.floor(contextTokens / scale), Math.ceil(replyTokens / scale));
  return { messages, speakers, tokens: () => Math.ceil(estimatePrompt(messages) * scale) };
}

/** Makes the prompt smaller if the server finds it too long, and asks once more if the reply is empty. */
async function converse(provider: Provider, draft: PromptParts, terms: ConsultOptions): Promise<string> {
  const { signal, answerTokens, schema, keep = (text) => text } = terms;
  let limit = Infinity;
  let empty: Reply | undefined;
  for (let shrinks = 0; ; ) {
    const profile = await profileOf(provider);
    const context = Math.min(limit, provider.contextTokens ?? USUAL_CONTEXT_TOKENS);
    const share = Math.min(MOST_REPLY_TOKENS, context / (empty?.cut && !draft.whole ? 3 : 8));
    const thinking = roundUp(profile.habits?.mostThinking ?? 0, THINKING_STEP_TOKENS);
    const replyTokens = Math.floor(
      Math.min(context / 2, Math.max(share, thinking + (answerTokens ?? provider.max_tokens))),
    );
    const asked = empty && !draft.whole ? { ...draft, request: draft.request + NUDGE } : draft;
    const { messages, speakers, tokens } = fitted(asked, profile, context, replyTokens);
    const allowed = answerTokens && answerTokens + REASONING_TOKENS * (empty?.cut ? 2 : 1);
    // The provider's own cap stands, unless the server has found that it does not fit.
    const wanted = shrinks > 0 ? (profile.capped ? Infinity : replyTokens) : profile.capped ? undefined : allowed;
    const maxTokens = wanted && Math.min(wanted, context - tokens());
    try {
      const reply = await query(provider, messages, { signal, maxTokens, schema });
      const text = keep(rounded(reply), speakers);
      if (text !== "") return text;
      reject(provider, whyEmpty(reply));
      if (empty) return reply.text === "" ? silence(reply, profile) : "";
      empty = reply;
    } catch (error) {
      if (!isFault(error, "too-long") || ++shrinks > SHRINKS) throw error;
      // The server may have told the provider its true limit.
      const told = provider.contextTokens ?? context;
      limit = told < context ? told : Math.floor(Math.min(context, tokens() + replyTokens) * SHRINK_TO);
    }
  }
}

/** Sends entries by themselves, and gives whether the provider blocks them. */
async function probe(provider: Provider, entries: unknown, signal?: AbortSignal): Promise<boolean> {
  const draft = { rules: "You confirm that messages arrive.", observation: entries, request: "Reply with OK." };
  const context = provider.contextTokens ?? USUAL_CONTEXT_TOKENS;
  const { messages } = fitted(draft, await profileOf(provider), context, context / 8);
  try {
    return (await query(provider, messages, { signal, maxTokens: PROBE_TOKENS })).blocked;
  } catch (error) {
    if (isFault(error, "filtered")) return true;
    throw error;
  }
}

/** The estimate for a script can be four times too high, and a record that must be whole is not given up on a guess. */
async function measure(
  provider: Provider,
  draft: PromptParts,
  { habits }: Profile,
  signal?: AbortSignal,
): Promise<void> {
  if (!habits || !Array.isArray(draft.observation)) return;
  const sample = sampleOf(draft);
  const mayNotFit = estimateTokens(sample) > (provider.contextTokens ?? USUAL_CONTEXT_TOKENS) / 2;
  if (!mayNotFit || !habits.isUnmeasured(sample)) return;
  await probe(provider, draft.observation.slice(0, Math.ceil(draft.observation.length / 3)), signal);
}

/**
 * Fits a draft to a provider's context, and gives the reply without its reasoning. An empty reply is asked for once
 * more, and "" means that the second was empty too. In chat, an entry that the provider blocks is left out.
 */
export async function consult(provider: Provider, draft: PromptParts, terms: ConsultOptions): Promise<string> {
  if (draft.evidence) await draft.evidence.search();
  const profile = await profileOf(provider);
  if (draft.whole) await measure(provider, draft, profile, terms.signal);
  const { chat } = profile;
  if (!chat) return await converse(provider, draft, terms);
  for (let searches = 0; ; searches++) {
    const observation = chat.blocklist.appliedTo(draft.observation);
    if (observation !== draft.observation) chat.onWithheld();
    try {
      return await converse(provider, { ...draft, observation }, terms);
    } catch (error) {
      if (!isFault(error, "filtered") || searches === SEARCHES) throw error;
      if (await chat.blocklist.search(observation, (entries) => probe(provider, entries, terms.signal))) continue;
      // No entry is to blame, so a passage may be.
      if (!draft.evidence?.withhold()) throw error;
      chat.onWithheld();
    }
  }
}
