import { setMaxListeners } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Presets, SingleBar } from "cli-progress";
import { drive, type Progress } from "../batch/drive.js";
import { Output } from "../batch/output.js";
import { breakdowns, comparisons, standings } from "../batch/standings.js";
import { runsCsv } from "../batch/write-csv.js";
import { closeTools } from "../models/cast.js";
import { reasonOf } from "../words/text.js";
import { type Batch, type BatchFlags, readBatch } from "./headless/batch-file.js";
import { onInterrupt } from "./headless/interrupt.js";
import { type BatchReport, describeCharge, drawReport, groupFailures, tallyOf } from "./headless/report.js";
import { type CliSetup, loadSetup } from "./setup.js";

/** `rostra batch FILE`. It exits with 1 while any run is left to play. */
export async function runBatch(file: string, flags: BatchFlags = {}): Promise<void> {
  const setup = await loadSetup(".", process.env, []);
  const interrupt = new AbortController();
  const forget = onInterrupt(() => interrupt.abort());
  const report = await playBatch(file, flags, setup, interrupt.signal).finally(forget);
  process.stdout.write(`${flags.json ? JSON.stringify(report, null, 2) : drawReport(report)}\n`);
  if (report.finished < report.planned) process.exitCode = 1;
}

/** Plays what is left of a batch, and reports on all of it. */
export async function playBatch(
  file: string,
  flags: BatchFlags,
  setup: CliSetup,
  signal: AbortSignal,
): Promise<BatchReport> {
  const batch = await readBatch(file, flags, setup);
  const output = await Output.open(batch.output, batch.kind, batch.cap);
  try {
    const saved = () =>
      batch.runs.flatMap(({ id, problem, columns }) => {
        const record = output.records.get(id);
        return record ? { ...record, problem, columns } : [];
      });
    const resumed = saved().length;
    const redis = flags.redis ?? process.env.REDIS_URL;
    const { halted, failures } = await playRest(batch, output, resumed, { stage: setup, signal, redis });

    const records = saved();
    try {
      await writeFile(join(output.folder, "runs.csv"), runsCsv(records, batch.kind));
    } catch (error) {
      setup.log.warn(`runs.csv was not updated (${reasonOf(error)}). Close it, and run the same command again.`);
    }
    const ranked = standings(records, batch);
    const design = { ...batch, players: ranked.map(({ player }) => player) };
    const seats = records.flatMap((record) => record.seats);
    return {
      planned: batch.runs.length,
      finished: records.length,
      resumed,
      outdated: output.records.size - records.length,
      halted,
      failures: groupFailures(failures),
      measure: batch.kind.measure,
      cluster: batch.cluster,
      standings: ranked,
      comparisons: comparisons(records, design),
      breakdowns: breakdowns(records, design),
      results: tallyOf(records.map(({ result }) => result.title)),
      practice: seats.some(({ model, agent }) => model === null && !agent),
      unaided: [...new Set(seats.flatMap(({ model, agent, player }) => (model === null && agent ? player : [])))],
      uncounted: records.filter((record) => record.seats.some(({ invalid }) => invalid === undefined)).length,
      untraced: batch.trace
        ? records.filter(({ id, tokens }) => tokens > 0 && !output.calls.runs.has(id)).length
        : null,
      spent: output.budget.spent,
      output: output.folder,
    };
  } finally {
    output.close();
    await closeTools(setup.cast);
  }
}

async function playRest(
  { runs, worker: definition, concurrency }: Batch,
  output: Output,
  resumed: number,
  context: { stage: CliSetup; signal: AbortSignal; redis?: string },
): Promise<Progress> {
  if (resumed === runs.length) return { failures: [] };
  const { signal } = context;
  // Every run in hand listens for the abort.
  setMaxListeners(0, signal);
  const worker = await definition.open({ ...context, batchId: output.id, budget: output.budget });
  if (definition.remote) context.stage.log.info('The runs go to the queue, and wait there for a "rostra worker"');

  // It draws on stderr, and only if that is a terminal.
  const format = "{bar} {value}/{total}  {eta_formatted} left  {status}";
  const bar = new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
  bar.start(runs.length, resumed, { status: definition.remote ? "waiting for a worker" : "" });
  const onPlayed = ({ failures: { length } }: Progress) =>
    bar.increment({ status: `${describeCharge(output.budget.spent)}${length > 0 ? `, ${length} failed` : ""}` });
  try {
    return await drive(runs, worker, output, { concurrency, signal, onPlayed });
  } finally {
    bar.stop();
    await worker.close?.();
  }
}
