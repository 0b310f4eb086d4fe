import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { RegistryError } from "../../authoring/registry.js";
import { BatchError } from "../../batch/batch-error.js";
import { capRefusal } from "../../batch/budget.js";
import { castSeat } from "../../batch/play.js";
import type { GameSpec, Player } from "../../batch/run.js";
import { OptionError } from "../../core/fields.js";
import type { Cast } from "../../models/cast.js";
import type { Cap } from "../../models/ledger.js";
import { readFiles } from "../../sources/document.js";
import { PhrasedError } from "../../words/reader.js";
import { fold } from "../../words/text.js";
import type { Document } from "../config/document.js";
import type { CliSetup } from "../setup.js";

const name = z.string().trim().min(1);

/** A bare name is read as `{ name }`, so that a mistake in the longer form is reported by its key. */
const player = z.preprocess(
  (given) => (typeof given === "string" ? { name: given } : given),
  z
    .strictObject({ name: name.optional(), model: name.optional(), persona: name.optional() })
    .refine((given) => given.name ?? given.model ?? given.persona, "must name a model or a persona"),
);

const NAME_IT = 'must name an environment, as in "env: { name: code_env }". "rostra list" shows them all';

const env = z.strictObject(
  {
    name,
    max_turns: z.int().min(1).optional(),
    seats: z.int().min(1).max(100).optional(),
    options: z.record(z.string(), z.unknown()).default({}),
  },
  { error: ({ code }) => (code === "invalid_type" ? NAME_IT : undefined) },
);

/** The settings that a run file and a batch file share. */
export const matchFile = z.strictObject({
  env,
  multi_agent_interaction: z.strictObject({ turn_order: z.array(name).min(1).optional() }).optional(),
  file: z.union([name, z.array(name)], "must be a path, or a list of paths").optional(),
  players: z.array(player).min(1).max(100).optional(),
  seed: z.union([z.string(), z.number()]).optional(),
  budget: z.strictObject({ tokens: z.int().positive().optional(), cost: z.number().positive().optional() }).optional(),
});
type MatchFile = z.output<typeof matchFile>;

const KEYS = {
  maxRounds: ["env", "max_turns"],
  seats: ["env", "seats"],
  players: ["players"],
  turnOrder: ["multi_agent_interaction", "turn_order"],
};

/** Does `work`, and points any mistake that it finds at the line of `keys`. */
export function atSetting<T>(document: Document, keys: PropertyKey[], work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof BatchError || error instanceof RegistryError ? document.mistake(keys, error.message) : error;
  }
}

/** Like `at`, for work that checks a match, whose mistakes say which setting is to blame. */
export function atOptions<T>(document: Document, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof OptionError) {
      const advice = error.isMissing ? ' Add it to "options", under "env".' : "";
      throw document.mistake(["env", "options", error.option ?? ""], error.message + advice);
    }
    if (error instanceof BatchError && error.part) throw document.mistake(KEYS[error.part], error.message);
    throw error;
  }
}

/** A path in a file is relative to that file. */
export function beside(file: string, path: string): string {
  return isAbsolute(path) ? path : join(dirname(file), path);
}

async function sourcesIn(document: Document, { file = [] }: MatchFile): Promise<GameSpec["sources"]> {
  const paths = [file].flat().map((path) => beside(document.path, path));
  const sources = await readFiles(paths).catch((error: unknown) => {
    throw error instanceof PhrasedError ? document.mistake(["file"], error.message) : error;
  });
  return sources.length > 0 ? sources : undefined;
}

export async function matchIn(document: Document, file: MatchFile, { catalog }: CliSetup): Promise<GameSpec> {
  const { name, options, max_turns: maxRounds, seats } = file.env;
  const turnOrder = file.multi_agent_interaction?.turn_order;
  const { key: environment } = atSetting(document, ["env", "name"], () => catalog.environments.get(name));
  for (const [index, key] of turnOrder?.entries() ?? []) {
    atSetting(document, [...KEYS.turnOrder, index], () => catalog.agents.get(key));
  }
  return { environment, options, maxRounds, turnOrder, seats, sources: await sourcesIn(document, file) };
}

/** A bare name is a persona's if there is one, and otherwise a model's. Remote workers check names for themselves. */
export function playersIn(document: Document, file: MatchFile, cast: Cast, remote = false): Player[] | undefined {
  return file.players?.map(({ name, model, persona }, index) => {
    const isPersona = cast.personas.some((each) => fold(each.name) === fold(name ?? ""));
    const bare = isPersona ? { persona: name } : { model: name };
    const names = model || persona ? { model, persona } : bare;
    const player = { name: name ?? [persona, model].filter(Boolean).join(" on "), ...names };
    if (!remote) atSetting(document, ["players", index], () => castSeat(cast, player, { name: "" }, index));
    return player;
  });
}

export function capIn(document: Document, { budget }: MatchFile, cast: Cast): Cap | undefined {
  const refusal = budget && capRefusal(budget, cast);
  if (refusal) throw document.mistake(["budget", "cost"], refusal);
  return budget;
}
