import { z } from "zod";
import { approves, type Ballot, MAX_SCORE, type Method, type Vote } from "../core/poll.js";
import type { Poll, ReplySchema } from "../core/step.js";
import { clip, oneLine, plural } from "../words/text.js";
import { type Labels, optionList } from "./escaping.js";
import { fieldOf, isJsonObject, type JsonObject, objectsIn, oneEach, replySchema } from "./json.js";
import { paragraphs } from "./prompt.js";
import { exactChoice, readChoice, spelledForSchema } from "./read-choice.js";
import { answerIn } from "./reasoning.js";

const REASON_LENGTH = 300;
const ABSTAIN = "(abstain)";
const ABSTAINS = /^\W*(?:(?:vote\W+|i (?:will |choose to )?)?abstain)\b/i;

/** How a model fills in a ballot. Whatever fits `marks` is a valid one. */
interface BallotForm {
  key: string;
  instruction: string;
  /** It holds no real option, since models lean towards examples. */
  example: string;
  marks(options: string[]): z.ZodType;
}

const PLACES: BallotForm = {
  key: "ranking",
  instruction: "Rank all the options, by giving each its place: 1 for the best, 2 for the next, and so on.",
  example: '{"<option>": <place>, ...}',
  marks: (options) => oneEach(options, z.int().min(1).max(options.length)),
};

const APPROVALS: BallotForm = {
  key: "approve",
  instruction: "Mark each option true if you can accept it, and false if not.",
  example: '{"<option>": <true or false>, ...}',
  marks: (options) => oneEach(options, z.boolean()),
};

function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, at) => String(at + 1));
}

// A count by transfers stops reading a ballot at a shared place, so here each place takes one option.
const ORDER: BallotForm = {
  key: "ranking",
  instruction: "Rank all the options, best first, naming each once.",
  example: '{"1": "<best option>", "2": "<next option>", ...}',
  marks: (options) => oneEach(numbered(options.length), z.enum(options)),
};

const FORMS: Record<Method, BallotForm> = {
  plurality: { key: "vote", instruction: "Vote for one option.", example: '"<option>"', marks: z.enum },
  approval: APPROVALS,
  pav: APPROVALS,
  irv: ORDER,
  stv: ORDER,
  schulze: PLACES,
  borda: PLACES,
  star: {
    key: "scores",
    instruction: `Give each option a whole number from 0 (worst) to ${MAX_SCORE} (best).`,
    example: '{"<option>": <score>, ...}',
    marks: (options) => oneEach(options, z.int().min(0).max(MAX_SCORE)),
  },
};

/** A schema cannot count the options that are marked, so a ballot with a limit has that many slots to fill. */
function formOf({ method, picks }: Poll): BallotForm {
  if (!picks || method === "plurality" || method === "star") return FORMS[method];
  const slots = numbered(picks);
  const exampleOf = (first: string, next: string) =>
    `{${slots.map((slot, at) => `"${slot}": "<${at === 0 ? first : next}>"`).join(", ")}}`;
  if (!approves(method)) {
    return {
      key: "ranking",
      instruction: `Rank only your best ${plural(picks, "option")}, best first, naming each once.`,
      example: exampleOf("best option", "next option"),
      marks: (options) => oneEach(slots, z.enum(options)),
    };
  }
  return {
    key: "approve",
    instruction: `Pick at most ${plural(picks, "option")} that you can accept, naming each once.${picks > 1 ? ' Put "" in any slot that you do not need.' : ""}`,
    example: exampleOf("option", "another option"),
    marks: (options) =>
      z.strictObject(
        Object.fromEntries(slots.map((slot, at) => [slot, z.enum(at === 0 ? options : [...options, ""])])),
      ),
  };
}

/** Tells a model exactly how to vote. */
export function ballotRequest(poll: Poll, labels?: Labels): string {
  const { key, instruction, example } = formOf(poll);
  const reason = poll.reasons ? ', "reason": "<one short sentence>"' : "";
  return paragraphs(
    `It is time to vote: ${oneLine(poll.question)}`,
    (poll.seats ?? 1) > 1 && `The vote fills ${poll.seats} places.`,
    `${instruction} The options:\n${optionList(poll.candidates, labels)}`,
    `Reply with this JSON and nothing else:\n{"${key}": ${example}${reason}}`,
    poll.abstain && `To abstain, reply {"${key}": "${ABSTAIN}"${reason}}`,
  );
}

/** The form that `ballotRequest` asks for. */
export function ballotSchema(poll: Poll): ReplySchema {
  const { candidates, abstain, reasons } = poll;
  const form = formOf(poll);
  const marks = form.marks(spelledForSchema(candidates));
  return replySchema("ballot", {
    [form.key]: abstain ? z.union([marks, z.enum([ABSTAIN])]) : marks,
    ...(reasons && { reason: z.string().max(REASON_LENGTH) }),
  });
}

/** The items of a list that was written as text: one to a line, or parted by commas or ">". */
function itemsIn(text: string): string[] {
  const list = text
    .replace(/^\W*(?:my )?(?:vote|ballot|ranking|approve|scores)\W*?:\**/i, "")
    .replace(/^\W{0,9}reason\W{0,9}:.*/im, "");
  const items = list.trim().split(list.trim().includes("\n") ? "\n" : /[,;>]/);
  // Lines that are numbered out of order do not stand in the order that was meant.
  const numbers = items.flatMap((item) => /^\s*(\d+)[.)]\s/.exec(item)?.[1] ?? []);
  if (numbers.some((number, at) => Number(number) !== at + 1)) return [];
  return items.map((item) => item.replace(/^\s*(?:\d+[.)]|[-*•])\s+/, "").trim()).filter(Boolean);
}

/** Gives the options that were named, or null if any name is unknown or comes twice. */
type Resolve = (names: unknown[]) => string[] | null;

function scoresIn(marks: unknown, candidates: string[], resolve: Resolve): Ballot | null {
  const written = typeof marks === "string" && itemsIn(marks).map((item) => item.split(/ ?[:=] ?(?=[^:=]*$)/));
  const pairs = written || Object.entries(isJsonObject(marks) ? marks : {});
  const scored = resolve(pairs.map(([name]) => name));
  const scores = pairs.map(([, score]) => Number(/^(\d)(?:\/5)?$/.exec(String(score).trim())?.[1]));
  if (!scored || !scores.every((score) => score <= MAX_SCORE)) return null;
  return { scores: Object.fromEntries(candidates.map((option) => [option, scores[scored.indexOf(option)] ?? 0])) };
}

function approvalsIn(marks: JsonObject, candidates: string[], resolve: Resolve): Ballot | null {
  const named = resolve(Object.keys(marks));
  const answers = Object.values(marks).map((mark) => String(mark).toLowerCase());
  if (!named || !answers.every((answer) => answer === "true" || answer === "false")) return null;
  return { approve: candidates.filter((option) => answers[named.indexOf(option)] === "true") };
}

/** From each slot to the option that it approves, if any. */
function slotsIn(marks: JsonObject, candidates: string[], resolve: Resolve): Ballot | null {
  const numbers = Object.keys(marks).every((slot) => /^\d+$/.test(slot));
  const filled = Object.values(marks).filter((name) => name !== "" && name !== null);
  const named = numbers && filled.every((name) => typeof name === "string") ? resolve([...new Set(filled)]) : null;
  return named && { approve: candidates.filter((option) => named.includes(option)) };
}

/** From each option to its place. Options may share one. */
function placesIn(marks: JsonObject, resolve: Resolve): Ballot | null {
  const named = resolve(Object.keys(marks));
  const places = Object.values(marks).map((place) => (/^[1-9]\d*$/.test(String(place)) ? Number(place) : 0));
  if (!named || places.includes(0)) return null;
  const taken = [...new Set(places)].sort((a, b) => a - b);
  return { ranking: taken.map((place) => named.filter((_, at) => places[at] === place)) };
}

/** From each place to its option. As on a paper ballot, one that is named again keeps its better place. */
function orderIn(marks: JsonObject, resolve: Resolve): Ballot | null {
  const inOrder = Object.entries(marks).every(
    ([place, name], at) => Number(place) === at + 1 && typeof name === "string",
  );
  const named = inOrder ? resolve([...new Set(Object.values(marks))]) : null;
  return named && { ranking: named.map((option) => [option]) };
}

function ballotIn(marks: unknown, { method, candidates }: Poll, labels?: Labels): Ballot | null {
  if (method === "plurality") {
    const [only, ...more] = [marks].flat();
    const readable = more.length === 0 && (typeof only === "string" || typeof only === "number");
    const text = readable ? String(only) : "";
    const choice = exactChoice(text, candidates, labels) ?? readChoice(text, candidates, labels);
    return choice === null ? null : { ranking: [[choice]] };
  }
  const resolve: Resolve = (names) => {
    const found = new Set(names.flatMap((name) => exactChoice(String(name), candidates, labels) ?? []));
    return found.size > 0 && found.size === names.length ? [...found] : null;
  };
  if (method === "star") return scoresIn(marks, candidates, resolve);
  if (isJsonObject(marks) && approves(method)) {
    return approvalsIn(marks, candidates, resolve) ?? slotsIn(marks, candidates, resolve);
  }
  if (isJsonObject(marks)) return orderIn(marks, resolve) ?? placesIn(marks, resolve);
  const items = typeof marks === "string" ? itemsIn(marks) : marks;
  if (!Array.isArray(items)) return null;
  const chosen = resolve(items.flat());
  if (!chosen) return null;
  if (approves(method)) return { approve: candidates.filter((option) => chosen.includes(option)) };
  return { ranking: items.map((tier) => chosen.splice(0, [tier].flat().length)).filter((tier) => tier.length > 0) };
}

/** A ranking that runs past the limit says which options come first. Too many approvals do not. */
function within(picks: number | undefined, ballot: Ballot | null): Ballot | null {
  if (!picks || !ballot || "scores" in ballot) return ballot;
  if ("approve" in ballot) return ballot.approve.length <= picks ? ballot : null;
  const ranking = ballot.ranking.filter((_, at) => ballot.ranking.slice(0, at + 1).flat().length <= picks);
  return ranking.length > 0 ? { ranking } : null;
}

/** The vote in a reply, or null if there is none that the poll allows. No part of a ballot is guessed. */
export function readVote(reply: string, poll: Poll, labels?: Labels): Vote | null {
  const json = objectsIn(reply).at(-1);
  const { key } = FORMS[poll.method];
  // Whatever the method, a model may file its answer under "vote".
  const filed = [fieldOf(json, key), fieldOf(json, "vote") ?? undefined].find((field) => field !== undefined);
  const marks = filed === undefined ? (key !== "vote" && json) || answerIn(reply) : filed;
  const given = fieldOf(json, "reason") ?? /^\W{0,9}reason\W{0,9}:\**(.+)/im.exec(reply)?.[1];
  const reason = poll.reasons && typeof given === "string" ? clip(oneLine(given), REASON_LENGTH) : "";
  const isOption = typeof marks === "string" && exactChoice(marks, poll.candidates, labels) !== null;
  const abstains =
    fieldOf(json, "abstain") === true || (typeof marks === "string" && !isOption && ABSTAINS.test(marks));
  const ballot = abstains ? null : within(poll.picks, ballotIn(marks, poll, labels));
  if (!ballot && !(abstains && poll.abstain)) return null;
  return reason ? { ballot, reason } : { ballot };
}
