import { createHash } from "node:crypto";
import type { NamedSeat } from "../authoring/definition.js";
import { OptionError } from "../core/fields.js";
import { plural } from "../words/text.js";
import { BatchError } from "./batch-error.js";
import type { BatchDefinition } from "./kinds.js";
import type { ProblemRow } from "./problems.js";
import type { GameSpec, OtherColumns, Player, Run } from "./run.js";
import { type CheckedGame, checkGame, type Registries } from "./seating.js";

const MAX_RUNS = 200_000;

export interface Plan {
  kind: BatchDefinition;
  match: GameSpec;
  /** Without any, the match is played as it stands. */
  problems?: ProblemRow[];
  players: Player[];
  samples: number;
  seed: string;
  trace?: boolean;
  /** What lies behind a player's names, such as its model's settings. If that changes, its runs are new runs. */
  identify(player: Player, seat: NamedSeat, index: number): unknown;
}

/** The same for equal JSON values, in any order of keys. */
function digest(value: unknown): string {
  const json = JSON.stringify(value, (_, part: unknown) => {
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return createHash("sha256").update(json).digest("hex").slice(0, 16);
}

/** What a seat is called does not change how it plays, so rewording it must not make its runs new runs. */
function withoutLabels({ label: _label, sideLabel: _sideLabel, ...seat }: NamedSeat): NamedSeat {
  return seat;
}

function tableFor(match: GameSpec, problem: ProblemRow, registries: Registries): CheckedGame {
  try {
    return checkGame(match, registries);
  } catch (error) {
    if (!(error instanceof OptionError) || !problem.place) throw error;
    const hint =
      error.option && error.option in problem.options ? ' If that column means something else, set "columns".' : "";
    throw new BatchError(`${problem.place}: ${error.message}${hint}`);
  }
}

/**
 * Every run of a batch, problem by problem, so that one cut short has treated its players alike. A run's id and
 * seed come from its content rather than its place, so rows can be added or moved without repeating the others.
 */
export function planRuns(plan: Plan, registries: Registries): (Run & OtherColumns)[] {
  const { kind, players, samples, trace, problems = [{ id: "", place: "", options: {} }] } = plan;
  const runs: (Run & OtherColumns)[] = [];
  const repeats = new Map<string, number>();
  // A batch without documents keeps the ids that it had before there were any.
  const documents = plan.match.sources ? [digest(plan.match.sources)] : [];

  for (const problem of problems) {
    const match = { ...plan.match, options: { ...plan.match.options, ...problem.options } };
    const { definition, options, seats } = tableFor(match, problem, registries);
    const lineups = kind.lineups(players, seats);
    const total = problems.length * samples * lineups.length;
    if (total > MAX_RUNS) {
      throw new BatchError(
        `That is ${plural(total, "run")}, and the limit is ${plural(MAX_RUNS, "run")}. Split the batch.`,
      );
    }

    const content = digest([plan.seed, problem.options]);
    const repeat = repeats.get(content) ?? 0;
    repeats.set(content, repeat + 1);
    const game = digest([
      definition.key,
      definition.earliestVersion ?? definition.version,
      options,
      match.maxRounds,
      seats.map(withoutLabels),
      ...documents,
    ]);

    for (let sample = 1; sample <= samples; sample++) {
      // Every lineup gets the same seed, so that all are dealt the same luck.
      const seed = digest([content, repeat, sample]);
      for (const lineup of lineups) {
        const cast = lineup.map((player, index) => [player, plan.identify(player, seats[index] as NamedSeat, index)]);
        const id = digest([game, seed, cast]);
        runs.push({ id, problem: problem.id, sample, seed, match, lineup, trace, columns: problem.columns });
      }
    }
  }
  return runs;
}
