import { namesItself } from "../../agents/self-naming.js";
import { englishResult, phrasedResult } from "../../core/phrasing.js";
import { Random } from "../../core/random.js";
import type { Result, Section } from "../../core/result.js";
import type { Persona } from "../../models/cast.js";
import type { Model } from "../../models/model.js";
import type { Contestant } from "../../store/records.js";
import { joined, phrases, player, sentences, type Text } from "../../words/phrase.js";
import { Refusal } from "../refusal.js";
import { withPart } from "./roster.js";
import { capacityOf } from "./seating.js";
import type { ArenaState, OperatorSetup } from "./state.js";

// A blind arena's roster holds each seat's own name in place of its player's, so no card, prompt, export or query can
// tell who that is. The contestants are kept beside it, and are written in when the game finishes.

const say = phrases("blind", {
  tooFewSeats: '"ai" must be at least {seats}.',
  tooManySeats: "There are seats for at most {seats} contestants.",
  tooFew:
    'That needs {needed} contestants, and this bot has {count, plural, =0 {none} other {only #}}. Its operator can add one under "models" or "personas" in rostra.yaml.',
  nameSome: 'Or name built-in personas, as in personas:"{names}".',
  seatsCannotVote: 'Only models have seats here, so "voters" cannot be seats.',
  modelsOnly: "Only models have seats here, and they keep them to the end. You need no seat to vote.",
  awaitAll: "The answers are shown together once all are in, since who is slow would give a name away.",
  whoWasWho: "Who was who",
  notRated: "Not rated",
  namedItself: "{name} named itself in what it wrote.",
  struck: "What {name} wrote was struck, so not every voter saw it.",
  changed: "{name} was changed or removed by the operator in mid-game.",
});

export const { modelsOnly: MODELS_ONLY, awaitAll: AWAIT_ALL } = say;

type ModelPlayer = Persona & { model: Model; bare?: true };

/** Whom a blind arena can seat: each persona that has a model, and each model as itself. */
function contestantsOf({ personas, models = [] }: Pick<OperatorSetup, "personas" | "models">): ModelPlayer[] {
  const played = personas.flatMap(({ model, ...persona }) => (model ? { ...persona, model } : []));
  const bare = models.map((model): ModelPlayer => ({ name: model.name, role: "", model, bare: true }));
  return [...played, ...bare.filter(({ name }) => !played.some((persona) => persona.name === name))];
}

/** What a contestant is called once that may be said, and on the leaderboard. */
export function fullName({ name, modelId }: Contestant): string {
  return name === modelId ? name : `${name} (${modelId})`;
}

/** Fills the seats by lot: with those whom the host named, and then with the operator's own. */
export function drawContestants(arena: ArenaState): void {
  const { seating, record, roster } = arena;
  const { ai, personas: named, voters } = record.houseRules;
  const most = capacityOf(arena);
  const [least, usual] = "named" in seating ? [most, most] : [seating.min, seating.ai ?? seating.min];
  const needed = Math.max(ai ?? (named.length > 0 ? least : usual), named.length);
  if (voters.kind === "seats") throw new Refusal(say.seatsCannotVote);
  if (needed < least) throw new Refusal(say.tooFewSeats({ seats: least }));
  if (needed > most) throw new Refusal(say.tooManySeats({ seats: most }));

  const all = contestantsOf(arena.setup);
  const random = new Random(`${record.seed} contestants`);
  const others = random.shuffle(all.filter(({ name, builtIn }) => !builtIn && !named.includes(name)));
  const drawn = [...all.filter(({ name }) => named.includes(name)), ...others].slice(0, needed);
  if (drawn.length < needed) {
    const names = all.flatMap(({ name, builtIn }) => (builtIn ? name : [])).slice(0, needed);
    const tooFew = say.tooFew({ needed, count: drawn.length });
    throw new Refusal(sentences(tooFew, names.length === needed && say.nameSome({ names: names.join(", ") })));
  }
  record.attendance.contestants = random.shuffle(drawn).map(({ name, model }, at) => {
    const seat = arena.namedSeats[at]?.name ?? String.fromCharCode("A".charCodeAt(0) + at);
    roster.seats.push({ name: seat, person: null, ai: { persona: seat, practice: false }, away: false });
    return { seat, name, modelId: model.id };
  });
}

function contestantIn({ record }: ArenaState, seat: string): Contestant | undefined {
  return record.attendance.contestants?.find((each) => each.seat === seat);
}

/** Who plays a blind seat. A fallback's answer would be credited to it, and its research would show on the card. */
export function blindPersona(arena: ArenaState, seat: string): ModelPlayer | undefined {
  const persona = contestantsOf(arena.setup).find(({ name }) => name === contestantIn(arena, seat)?.name);
  return persona && { ...persona, model: { ...persona.model, fallback: undefined }, toolkit: undefined };
}

/** Keeps why a seat's model failed until the end, since each server fails in ways of its own. */
export function keepTrouble(arena: ArenaState, seat: string, reason: Text): void {
  const contestant = contestantIn(arena, seat);
  if (contestant) contestant.trouble = reason;
}

function objectionTo(arena: ArenaState, contestant: Contestant): Text | undefined {
  const { seat, name, modelId } = contestant;
  const persona = blindPersona(arena, seat);
  if (persona?.model.id !== modelId) return say.changed({ name });
  const moves = arena.log.flatMap((event, ref) =>
    event.kind === "moved" && event.seat === seat ? { ref, text: event.text } : [],
  );
  const who = { name: withPart(name, player(seat)) };
  if (moves.some(({ ref }) => arena.visibility.isStruck(ref))) return say.struck(who);
  const said = moves.map(({ text }) => text).join("\n");
  // A model is never told what the operator calls it.
  const named = namesItself(said, { persona: persona.bare ? undefined : name, modelId });
  return named ? say.namedItself(who) : undefined;
}

/** Writes the contestants' names into the roster, and has the result say who was who. */
export function reveal(arena: ArenaState, result: Result): Result {
  const { roster, record } = arena;
  const { contestants } = record.attendance;
  if (!contestants) return result;
  for (const seat of roster.seats) seat.ai = { persona: contestantIn(arena, seat.name)?.name ?? "", practice: false };
  for (const [ref, speaker] of roster.speakers) {
    const name = speaker.kind === "model" && contestantIn(arena, speaker.name)?.name;
    if (name) roster.attribute(ref, { ...speaker, name });
  }

  const names = contestants.map((each) =>
    joined([joined([player(each.seat), fullName(each)], ": "), each.trouble], " · "),
  );
  const sections: Section<Text>[] = [{ kind: "list", heading: say.whoWasWho, items: names }];
  const objections = result.ranking ? contestants.flatMap((each) => objectionTo(arena, each) ?? []) : [];
  if (objections.length > 0) {
    record.attendance.unrated = true;
    sections.unshift({ kind: "list", heading: say.notRated, items: objections });
  }
  const phrased = phrasedResult(result);
  return englishResult({ ...phrased, sections: [...sections, ...(phrased.sections ?? [])] });
}
