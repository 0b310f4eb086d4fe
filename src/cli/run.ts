import { randomInt } from "node:crypto";
import { z } from "zod";
import { colourInk, harmlessLine, plainInk } from "../../adapters/terminal/ink.js";
import { BudgetError } from "../agents/model-error.js";
import { Budget } from "../batch/budget.js";
import { castSeat, playGame } from "../batch/play.js";
import type { Player, RunRecord } from "../batch/run.js";
import { checkGame } from "../batch/seating.js";
import type { ArenaEvent } from "../core/events.js";
import type { Result } from "../core/result.js";
import { Arena } from "../library/arena.js";
import { closeTools, survey } from "../models/cast.js";
import { notesOnSkipped } from "../sources/document.js";
import { english } from "../words/reader.js";
import { plural, reasonOf } from "../words/text.js";
import { type Document, openDocument } from "./config/document.js";
import { firstIssue } from "./config/issues.js";
import { Variables } from "./config/variables.js";
import { BATCH_SETTINGS } from "./headless/batch-file.js";
import { onInterrupt } from "./headless/interrupt.js";
import { atOptions, atSetting, capIn, matchFile, matchIn, playersIn } from "./headless/match-file.js";
import { narrator } from "./headless/narrate.js";
import { describeCharge } from "./headless/report.js";
import { drawTable } from "./headless/sections.js";
import { type CliSetup, loadSetup } from "./setup.js";
import { UsageError } from "./usage-error.js";

/** Such a conversation may have no moderator to end it. */
const EKLESIA_MAX_TURNS = 100;

interface RunFlags {
  json?: boolean;
  seed?: string;
}

/** What `--json` prints, before the events. Eklesia's files have no seed and are not metered. */
interface Summary extends Partial<Pick<RunRecord, "seed" | "seats" | "tokens" | "cost">> {
  environment: string;
  ending: string;
  result: Result | null;
}

/** Where a game is shown as it goes. */
interface Screen {
  say(paragraph: string): void;
  onEvent(event: ArenaEvent): void;
}

/** `rostra run FILE`: plays one arena without chat. */
export async function runFile(
  file: string,
  flags: RunFlags = {},
  setup: () => Promise<CliSetup> = () => loadSetup(".", process.env, ["keys"]),
  out: { write(text: string): unknown; hasColors?(): boolean } = process.stdout,
): Promise<void> {
  const document = openDocument(file);
  const events: ArenaEvent[] = [];
  const narrate = narrator(out.hasColors?.() ? colourInk : plainInk);
  const screen: Screen = {
    say: (paragraph) => flags.json || out.write(`${paragraph}\n\n`),
    onEvent(event) {
      events.push(event);
      const paragraph = narrate(event);
      if (paragraph !== null) screen.say(paragraph);
    },
  };

  const keys = Object.keys(document.value as object);
  const batchSetting = keys.find((key) => BATCH_SETTINGS.includes(key));
  if (batchSetting && keys.includes("env")) {
    throw document.mistake([batchSetting], `"${batchSetting}" makes this a batch. Play it with "rostra batch".`);
  }
  const isEklesia = !keys.includes("env") && keys.includes("agents");
  const summary = isEklesia
    ? await playEklesia(document, screen)
    : await playMatch(document, flags, await setup(), screen);
  if (flags.json) out.write(`${JSON.stringify({ ...summary, events }, null, 2)}\n`);
}

async function playMatch(document: Document, flags: RunFlags, setup: CliSetup, screen: Screen): Promise<Summary> {
  const { cast, catalog, config } = setup;
  const file = document.parse(matchFile);
  await survey(cast);
  const players = playersIn(document, file, cast) ?? [{ name: "" }];
  const given = await matchIn(document, file, setup);
  atOptions(document, () => checkGame(given, catalog));
  const match = { ...given, seats: given.seats ?? (players.length > 1 ? players.length : undefined) };
  const { seats } = atSetting(document, ["players"], () => checkGame(match, catalog));
  if (players.length > 1 && players.length !== seats.length) {
    throw document.mistake(["players"], `Name one player for all ${seats.length} seats, or one for each.`);
  }
  const budget = new Budget(capIn(document, file, cast) ?? config.budgets.arena);
  const lineup = seats.map((_, index) => players[index % players.length] as Player);
  const seed = String(flags.seed ?? file.seed ?? randomInt(1e9));

  const roster = seats.map((seat, index) => {
    const { persona, model } = castSeat(cast, lineup[index] as Player, seat, index);
    return [seat.name, model ? [persona?.name, model.name].filter(Boolean).join(" on ") : "practice bot"];
  });
  screen.say(`${harmlessLine(`${match.environment}, seed ${seed}`)}\n${drawTable(roster)}`);
  if (match.sources) screen.say(harmlessLine(`Sources: ${match.sources.map(({ name }) => name).join(", ")}`));
  for (const note of notesOnSkipped(match.sources ?? [])) screen.say(harmlessLine(english(note)));

  // Dying of the signal would leave a tool's process behind, and exiting does not.
  const forget = cast.tools?.length ? onInterrupt(() => process.exit(130)) : undefined;
  try {
    const run = { id: "", problem: "", sample: 1, seed, match, lineup };
    const { result, tokens, cost, seats } = await playGame(run, setup, budget, {
      fallbacks: true,
      onEvent: screen.onEvent,
    });
    if (tokens > 0) screen.say(`Spent: ${describeCharge({ tokens, cost })}.`);
    return { environment: match.environment, seed, ending: "finished", result, seats, tokens, cost };
  } catch (error) {
    if (!(error instanceof BudgetError)) throw error;
    await budget.idle();
    const spent = describeCharge(budget.spent);
    throw new UsageError(`After ${spent}, the budget does not cover another request. Raise "budget" in the file.`);
  } finally {
    await closeTools(cast);
    forget?.();
  }
}

/** Eklesia's files carry their own models, so of the operator's settings they need only API_KEY. */
async function playEklesia(document: Document, screen: Screen): Promise<Summary> {
  // This adds the variables of .env to the process's, where the library looks for the key.
  await Variables.load(process.env, ".env");
  const arena = await Arena.loadConfig(document.value as object).catch((error) => {
    if (!(error.cause instanceof z.ZodError)) throw document.mistake([], reasonOf(error));
    const { keys, message } = firstIssue(error.cause);
    throw document.mistake(keys, message);
  });
  const { ending, result } = await arena.run(EKLESIA_MAX_TURNS, { onEvent: screen.onEvent });
  if (!result) screen.say(`It had not ended after ${plural(EKLESIA_MAX_TURNS, "turn")}, and was stopped.`);
  return { environment: "conversation", ending, result };
}
