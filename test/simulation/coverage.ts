import { COMMANDS } from "../../src/bot/commands/all.js";
import { buttons } from "../../src/bot/view/controls.js";
import type { Catalog } from "../../src/catalog.js";
import { english } from "../../src/words/reader.js";
import type { Deed } from "./courier.js";
import { type Counts, FAULTS } from "./faults.js";
import { programmeOf } from "./programme.js";

/** What the checks have to have seen, if their silence is to mean anything. */
const SIGHTS = [
  "receipted words",
  "receipted choice",
  "counted ballot",
  "message on the record",
  "private move",
  "private note",
  "private pass",
  "speech overtaken by a stop",
  "person rated first",
  "winner named",
  "player who never came",
  "cap half spent",
  "match heard",
  "occurrence opened",
  "occurrence explained",
  "deadline passed",
  "deadline put off by an outage",
  "call waited behind another server's",
  "file kept",
  "discussion kept",
  "words forgotten in mid-game",
  "export after forgetting",
  "file searched for a forgotten person",
  "refused: a host's power",
  "refused: an admin's power",
  "refused: a muted member",
  "refused: a banned member",
  "refused: a replaced player",
  "refused: a stranger to held seats",
  "refused: a playing host",
  "refused: one arena too many",
  "arena finished",
  "arena stopped",
  "arena paused",
];

const BUTTONS = new Set(Object.values(buttons).map((label) => english(label)));

/** Counts a deed that the bot did not refuse. */
export function noteUse(counts: Counts, { request, command, picks }: Deed): void {
  counts.add(`input: ${request.kind}`);
  if (request.kind === "text" || request.kind === "command") counts.add(`typed: ${command}`);
  if (request.kind !== "press") return;
  counts.add(`pressed: ${command}`);
  const { label, placeholder = label } = picks.at(-1);
  if (BUTTONS.has(placeholder)) counts.add(`button: ${placeholder}`);
}

/**
 * All that a run should meet at least once, under a heading for each sort. Commands and buttons come from the bot's own
 * tables and from the cards that the run was shown, so a new one that nobody here uses is missed.
 */
export function expectedOf(catalog: Catalog, counts: Counts): Record<string, string[]> {
  const offered = [...counts.keys()].flatMap((name) => /^offered: (.*)/.exec(name)?.[1] ?? []);
  const untypable = COMMANDS.flatMap(({ name, description }) => (description ? [] : name));
  return {
    Finished: programmeOf(catalog).map(({ name }) => name),
    Injected: FAULTS,
    Used: [
      ...["text", "command", "press", "submit", "message", "start-from", "translate"].map((kind) => `input: ${kind}`),
      ...COMMANDS.flatMap(({ name, description }) => (description ? `typed: ${name}` : [])),
      ...[...new Set([...untypable, ...offered])].sort().map((name) => `pressed: ${name}`),
      ...[...BUTTONS].map((label) => `button: ${label}`),
    ],
    Seen: SIGHTS,
  };
}

export function neverMet(catalog: Catalog, counts: Counts): string[] {
  return Object.values(expectedOf(catalog, counts))
    .flat()
    .filter((name) => !counts.get(name));
}
