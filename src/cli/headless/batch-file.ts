import { parse } from "node:path";
import { z } from "zod";
import type { WorkerDefinition } from "../../batch/index.js";
import { type Plan, planRuns } from "../../batch/plan.js";
import { castSeat } from "../../batch/play.js";
import { type ProblemRow, readProblems } from "../../batch/problems.js";
import type { GameSpec, OtherColumns, Run } from "../../batch/run.js";
import type { Design } from "../../batch/standings.js";
import { fieldsOf, OptionError } from "../../core/fields.js";
import { survey } from "../../models/cast.js";
import type { Cap } from "../../models/ledger.js";
import type { Model } from "../../models/model.js";
import { listed, plural } from "../../words/text.js";
import { type Document, openDocument } from "../config/document.js";
import { MEGABYTE, readText } from "../config/text-file.js";
import type { CliSetup } from "../setup.js";
import { countFlag, MAX_CONCURRENCY, usualConcurrency } from "./flags.js";
import { atOptions, atSetting, beside, capIn, matchFile, matchIn, playersIn } from "./match-file.js";
import { tallyOf } from "./report.js";

const MAX_PROBLEM_BYTES = 100 * MEGABYTE;
const REMOTE_CONCURRENCY = 16;

const batchFile = matchFile.extend({
  batch: z.string().default("samples"),
  problems: z.string().min(1).optional(),
  columns: z.record(z.string(), z.string()).optional(),
  decimal: z.enum(["point", "comma"]).optional(),
  samples: z.int().min(1).default(1),
  concurrency: z.int().min(1).max(MAX_CONCURRENCY).optional(),
  worker: z.string().optional(),
  output: z.string().min(1).optional(),
  trace: z.boolean().optional(),
});
type BatchFile = z.output<typeof batchFile>;

/** The settings that a batch has and a single run has not. */
export const BATCH_SETTINGS = Object.keys(batchFile.shape).filter((key) => !(key in matchFile.shape));

/** Each flag overrides the setting of the same name. */
export interface BatchFlags {
  problems?: string;
  output?: string;
  concurrency?: string;
  worker?: string;
  redis?: string;
  json?: boolean;
}

/** A batch file, checked from end to end before anything is played. */
export interface Batch extends Design {
  worker: WorkerDefinition;
  runs: (Run & OtherColumns)[];
  trace: boolean;
  cap?: Cap;
  concurrency: number;
  output: string;
}

function problemsIn(document: Document, file: BatchFile, name: string, match: GameSpec, setup: CliSetup): ProblemRow[] {
  const fields = fieldsOf(setup.catalog.environments.get(match.environment).options);
  const { columns, decimal } = file;
  function onUnanswered(lines: number[]): void {
    const first = `${name}, line ${lines[0]}${lines.length > 1 ? ` and ${lines.length - 1} more` : ""}`;
    setup.log.warn(
      `${first}: The answer says that none is known. Such problems are played, and left out of the marks.`,
    );
  }
  try {
    const text = readText(name, MAX_PROBLEM_BYTES);
    const problems = readProblems({ name, text, columns, decimal, onUnanswered }, fields);
    // Other columns set nothing, so this is where a misnamed one shows, before anything is spent.
    const counts = Object.entries(tallyOf(problems.flatMap(({ options }) => Object.keys(options))));
    const found = listed(counts.map(([option, count]) => `${count} with "${option}"`));
    setup.log.info(`Read ${plural(problems.length, "problem")} from ${name}: ${found}`);
    return problems;
  } catch (error) {
    throw error instanceof OptionError ? document.mistake(["columns", error.option ?? ""], error.message) : error;
  }
}

/** The settings that change how a player answers. An address, a key or a price can change without repeating a run. */
function identifier({ cast, config }: CliSetup): Plan["identify"] {
  const settingsOf = (model: Model | null) => {
    const { temperature, maxTokens, reasoningEffort, extraBody } =
      config.models.find((each) => each.name === model?.name) ?? {};
    // The newer settings are left out where they are not set, so that a batch begun before them resumes.
    const newer = reasoningEffort || extraBody ? [reasoningEffort, extraBody] : [];
    return [model?.id, temperature, maxTokens, ...newer];
  };
  return (player, seat, index) => {
    try {
      const { persona, model, agent } = castSeat(cast, player, seat, index);
      return [persona?.role, agent, settingsOf(model), settingsOf(cast.moderator)];
    } catch {
      // Only remote workers know this player.
      return null;
    }
  };
}

export async function readBatch(path: string, flags: BatchFlags, setup: CliSetup): Promise<Batch> {
  const { catalog, cast, config } = setup;
  const document = openDocument(path);
  const file = document.parse(batchFile);

  const kind = atSetting(document, ["batch"], () => catalog.batches.get(file.batch));
  const flagged = flags.worker ?? (flags.redis ? "bullmq" : undefined);
  const worker = flagged
    ? catalog.workers.get(flagged)
    : atSetting(document, ["worker"], () => catalog.workers.get(file.worker ?? "local"));

  const { remote } = worker;
  // Remote workers play with keys of their own.
  if (!remote) {
    setup.checkKeys();
    await survey(cast);
  }
  const [first] = cast.models.values();
  const model = remote && config.models[0]?.assumed?.model ? undefined : first?.name;
  const usual = { name: model ?? (remote ? "default" : "practice bots"), model };
  const players = playersIn(document, file, cast, remote) ?? [usual];
  const names = players.map(({ name }) => name);
  const twin = names.findIndex((name, index) => names.indexOf(name) < index);
  if (twin >= 0) {
    throw document.mistake(["players", twin], `Two players are called "${names[twin]}". Give one a "name".`);
  }

  const match = await matchIn(document, file, setup);
  const source = flags.problems ?? (file.problems && beside(path, file.problems));
  const problems = source ? problemsIn(document, file, source, match, setup) : undefined;
  const identify = identifier(setup);
  const { samples, trace = false } = file;
  const plan = { kind, match, problems, players, samples, trace, seed: String(file.seed ?? ""), identify };

  const concurrency = countFlag("--concurrency", flags.concurrency, MAX_CONCURRENCY) ?? file.concurrency;
  return {
    kind,
    worker,
    players: names,
    cluster: new Set(problems?.map(({ id }) => id)).size > 1 ? "problem" : "sample",
    trace,
    runs: atOptions(document, () => planRuns(plan, catalog)),
    cap: capIn(document, file, cast),
    concurrency: concurrency ?? (remote ? REMOTE_CONCURRENCY : usualConcurrency(config)),
    output: flags.output ?? beside(path, file.output ?? `${parse(path).name}.results`),
  };
}
