import type { Play } from "../../authoring/game.js";
import { sum } from "../../core/collections.js";
import type { Section } from "../../core/result.js";
import type { Question, TaskFault, TaskResult } from "../../core/step.js";
import { joined, type Phrase, phrases, sentences, type Text } from "../../words/phrase.js";
import { asFirstReleased, clip, clipWords, countWords } from "../../words/text.js";
import { type DebateRecord, notesQuestion, rulingQuestion } from "./judge-prompts.js";
import { type Ruling, readRuling } from "./ruling.js";
import { namesOf, type Side } from "./script.js";
import type { Speech } from "./speech.js";
import { type DebateFinding, rankSides, type SidePlaces } from "./verdict.js";

const say = phrases("debate.judge", {
  takingNotes: "The judge is taking notes ({speech} of {speeches})",
  ruling: "The judge is ruling ({ruling} of 2)",
  noSpeech: "There was no speech to judge.",
  noModel: "There is no model to judge.",
  tooLong: "The debate is too long for the judge's model, even as notes.",
  failed: "The judge gave no usable ruling.",
  decided: "The judge decided, and ruled the same way with the sides' labels and order swapped.",
  split: "The judge ruled for {first}, but for {second} with the sides' labels and order swapped.",
  fromNotes: "The debate was too long to read whole, so it used notes on every speech.",
  firstRuling: "**First ruling:** {reasons}",
  secondRuling: "**Second ruling:** {reasons}",
  scores: "Judge's scores out of 10, averaged over both rulings",
  quoted: "Quoted by the judge, and found in the speeches",
});

/** Puts a question to the judge's model, under a public title. */
type Consult = (title: Phrase, question: Question) => Play<TaskResult>;

/** Why the judge's model gave nothing that can be used. */
interface NoRuling {
  fault: TaskFault;
}

/** The words of notes kept on each speech, at each attempt to fit the judge's context. */
const NOTE_WORDS = [60, 30, 15] as const;
const MAX_QUOTES = 4;

const EXCUSES: Record<TaskFault, Phrase> = { "no-model": say.noModel, "too-long": say.tooLong, failed: say.failed };

/** Has a model judge the whole debate, or notes on all of it if it is too long. */
export function* judge(debate: DebateRecord, consult: Consult): Play<DebateFinding> {
  if (debate.speeches.length === 0) return { reason: say.noSpeech };
  const whole = yield* ruleTwice(debate, spokenIn(debate), consult);
  const outcome = "fault" in whole && whole.fault === "too-long" ? yield* ruleFromNotes(debate, consult) : whole;
  return "fault" in outcome ? { reason: EXCUSES[outcome.fault] } : outcome;
}

/** All the debaters' own words, which is where a quotation is looked for, and where a ruling may have been planted. */
function spokenIn({ speeches, challenges }: DebateRecord): Speech[] {
  const answers = challenges.flatMap(({ kind, speech, reply }) =>
    kind === "sourced" ? { ...speech, seat: reply.author, text: reply.text, ref: reply.ref } : [],
  );
  return [...speeches, ...answers];
}

function* ruleFromNotes(debate: DebateRecord, consult: Consult): Play<SidePlaces | NoRuling> {
  const notes: Speech[] = [];
  for (const speech of debate.speeches) {
    const title = say.takingNotes({ speech: notes.length + 1, speeches: debate.speeches.length });
    const noted = yield* takeNotes(debate, speech, (question) => consult(title, question));
    if (!noted.ok) return noted;
    notes.push({ ...speech, text: noted.text });
  }
  for (const words of NOTE_WORDS) {
    // Every speech is cut alike, so that no side loses more than another.
    const cut = <Said extends { text: string }>(said: Said) => ({
      ...said,
      text: clip(clipWords(said.text, words), words * 10),
    });
    const challenges = debate.challenges.map((each) => (each.reply ? { ...each, reply: cut(each.reply) } : each));
    const noted = { ...debate, speeches: notes.map(cut), challenges, fromNotes: true };
    const outcome = yield* ruleTwice(noted, spokenIn(debate), consult);
    if (!("fault" in outcome) || outcome.fault !== "too-long") return outcome;
  }
  return { fault: "too-long" };
}

function* takeNotes(
  { motion, version }: DebateRecord,
  speech: Speech,
  ask: (question: Question) => Play<TaskResult>,
): Play<TaskResult> {
  const words = countWords(speech.text, version === 1 ? asFirstReleased : undefined);
  if (words <= NOTE_WORDS[0]) return { ok: true, text: speech.text };
  const question = notesQuestion(motion, speech, NOTE_WORDS[0]);
  const first = yield* ask(question);
  return first.ok || first.fault !== "failed" ? first : yield* ask(question);
}

/** Reversing the order changes every side's label, and which of any two sides is read first, be there two or four. */
function* ruleTwice(debate: DebateRecord, spoken: Speech[], consult: Consult): Play<SidePlaces | NoRuling> {
  const { sides } = debate;
  const first = yield* rule(debate, sides, spoken, (question) => consult(say.ruling({ ruling: 1 }), question));
  if ("fault" in first) return first;
  const swapped = sides.toReversed();
  const second = yield* rule(debate, swapped, spoken, (question) => consult(say.ruling({ ruling: 2 }), question));
  return "fault" in second ? second : reconcile(debate, first, second);
}

function* rule(
  debate: DebateRecord,
  order: Side[],
  spoken: Speech[],
  ask: (question: Question) => Play<TaskResult>,
): Play<Ruling | NoRuling> {
  const key = { order, criteria: namesOf(debate.rubric), speeches: spoken, version: debate.version };
  const flawIn = (reply: string) => {
    const ruling = readRuling(reply, key);
    return "flaw" in ruling ? `It is no ruling: ${ruling.flaw}.` : null;
  };
  let flaw: string | undefined;
  for (let tries = 0; tries < 2; tries++) {
    const reply = yield* ask({ ...rulingQuestion(debate, order, flaw), flawIn });
    if (!reply.ok && reply.fault !== "failed") return reply;
    const ruling = readRuling(reply.ok ? reply.text : "", key);
    if (!("flaw" in ruling)) return ruling;
    flaw = ruling.flaw;
  }
  return { fault: "failed" };
}

function prefers({ winner, scores }: Ruling, side: string, other: string): boolean {
  return side === winner.name || sum(scores.get(side) ?? []) > sum(scores.get(other) ?? []);
}

/** Keeps only what survived the swap: one side is placed above another if both rulings put it there. */
function reconcile(debate: DebateRecord, first: Ruling, second: Ruling): SidePlaces {
  const split = first.winner !== second.winner;
  const how = split ? say.split({ first: first.winner.label, second: second.winner.label }) : say.decided;
  return {
    places: rankSides(debate.sides, (side, other) => prefers(first, side, other) && prefers(second, side, other)),
    split,
    reason: sentences(how, debate.fromNotes && say.fromNotes),
    sections: [scoreTable(debate, first, second), ...quotations(first, second)],
    verdict: split ? bothReasons(first, second) : first.reasons,
  };
}

function bothReasons(first: Ruling, second: Ruling): Phrase {
  return joined([say.firstRuling({ reasons: first.reasons }), say.secondRuling({ reasons: second.reasons })], "\n\n");
}

function scoreTable({ sides, rubric }: DebateRecord, first: Ruling, second: Ruling): Section<Text> {
  const mean = (side: string, index: number) =>
    Number((sum([first, second].map(({ scores }) => scores.get(side)?.[index] ?? 0)) / 2).toFixed(1));
  return {
    kind: "table",
    heading: say.scores,
    columns: rubric.map(({ label }) => label),
    rows: sides.map(({ name, label }) => [label, ...rubric.map((_, index) => mean(name, index))]),
  };
}

function quotations(first: Ruling, second: Ruling): Section<Text>[] {
  const quotes = [...first.quotes, ...second.quotes]
    .filter(({ ref }, index, all) => all.findIndex((other) => other.ref === ref) === index)
    .slice(0, MAX_QUOTES)
    .sort((a, b) => a.ref - b.ref);
  return quotes.length > 0 ? [{ kind: "quotes", heading: say.quoted, quotes }] : [];
}
