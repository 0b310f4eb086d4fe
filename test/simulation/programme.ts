import type { Values } from "../../src/bot/pairs.js";
import { builtInCatalog, type Catalog } from "../../src/catalog.js";
import { METHODS } from "../../src/core/poll.js";
import { BUILT_IN_FORMATS } from "../../src/environments/debate/built-in-formats.js";
import { BRACKETS } from "../../src/environments/tournament/pairing.js";
import type { Dice } from "./dice.js";
import { haggle } from "./haggle.js";

/** A kind of arena, and the options that a host might start one with. */
export interface Fixture {
  name: string;
  environment: string;
  needsModel: boolean;
  /** It cannot be started in a thread. */
  needsChannel: boolean;
  takesGuests: boolean;
  /** It is started from a message, with the options that the bot suggests. */
  fromMessage: boolean;
  /** How it is scheduled, if it is. */
  schedule?: "once" | "daily";
  options(dice: Dice): Values;
}

/** Picks one value for each option. Null leaves the option out. */
function anyOf(choices: Record<string, readonly unknown[]>): Fixture["options"] {
  return (dice) =>
    Object.fromEntries(
      Object.entries(choices)
        .map(([name, values]) => [name, dice.pick(values)])
        .flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]])),
    );
}

const topic = ["Cities should plant more trees"];
const either = ["yes", "no"];

const ballot = {
  topic,
  options: ["Oak, Lime", "Oak, Lime, Plane", "Oak, Lime, Plane, Birch, Rowan, Hazel"],
  method: ["plurality", ...METHODS],
  duration: ["40s", "3 min"],
  quorum: [null, null, null, 3],
  abstain: either,
  secret: ["yes", ...either],
  reasons: either,
  ties: ["report", "runoff", "lot"],
};

const briefBallot = { options: ["Oak, Lime"], rounds: [0], duration: ["40s", "3 min"] };
const briefRounds = { bracket: BRACKETS, window: ["90s"], break: ["10s"] };
const judges = ["model", "model", "person", "audience"];

/** By environment, then by the fixture's name. Any other environment is played with its own example. */
const VARIANTS: Record<string, Record<string, Fixture["options"]>> = {
  voting: {
    "voting: ballot": anyOf({ ...ballot, rounds: [0] }),
    "voting: turns": anyOf({ ...ballot, rounds: [1, 2], voters: [null, "seats"] }),
    "voting: floor": anyOf({ ...ballot, discuss: ["2 min"] }),
    "voting: committee": anyOf({
      ...ballot,
      options: ballot.options.slice(1),
      method: METHODS.filter((method) => method !== "star"),
      rounds: [0],
      winners: [2],
      picks: [null, 2],
    }),
    "voting: from a message": anyOf({}),
    "schedule: daily": anyOf({ ...briefBallot, topic }),
    "schedule: daily, from the queue": anyOf(briefBallot),
  },
  debate: Object.fromEntries(
    Object.keys(BUILT_IN_FORMATS).map((format) => [
      `debate: ${format}`,
      anyOf({
        topic,
        format: [format],
        judge: judges,
        ai: format === "quick" ? [null, null, 0] : [null],
        vote: ["40s"],
        questions: [null, "approve"],
      }),
    ]),
  ),
  consensus: { consensus: anyOf({ topic, drafts: [2], revisions: [0, 1], duration: ["2 min"], ai: [1, 2] }) },
  conversation: { conversation: anyOf({ topic, rounds: [1, 2], check: ["round", "turn", "never"] }) },
  dilemma: { dilemma: anyOf({ rounds: [1, 3], talk: either }), "schedule: once": anyOf({ rounds: [1] }) },
  battle: { battle: anyOf({ topic, personas: ["Ada, Bram", "Ada, Bram, Cleo"], vote: ["40s"] }) },
  werewolf: { werewolf: anyOf({ words: [40] }) },
  tournament: {
    "tournament: dilemma": anyOf({ ...briefRounds, game: ["dilemma"], rounds: [1] }),
    "tournament: debate": anyOf({
      ...briefRounds,
      game: ["debate"],
      topic,
      format: ["quick"],
      judge: judges,
      vote: ["40s"],
    }),
  },
};

const houseOptions = anyOf({ turn: ["45s", "90s"], absent: ["stand-in", "pass"] });

/** What comes with Rostra, and a game whose moves are forms. */
export async function simulatedCatalog(): Promise<Catalog> {
  const catalog = await builtInCatalog();
  catalog.environments.register(haggle.key, haggle, "the simulation");
  return catalog;
}

/** Every environment in the catalog, and every debate format. */
export function programmeOf({ environments }: Catalog): Fixture[] {
  return environments.entries.flatMap(({ key, entry }) =>
    Object.entries(VARIANTS[key] ?? { [key]: () => ({ more: entry.example ?? "" }) }).map(([name, options]) => ({
      name,
      environment: key,
      needsModel: entry.model === "required" || entry.blind === true,
      needsChannel: entry.series !== undefined,
      takesGuests: ["debate", "dilemma", "connect4", "werewolf"].includes(key) && !name.startsWith("schedule"),
      fromMessage: name.endsWith("from a message"),
      schedule: /^schedule: (once|daily)/.exec(name)?.[1] as Fixture["schedule"],
      options: (dice) => ({ ...options(dice), ...(!entry.blind && houseOptions(dice)) }),
    })),
  );
}
