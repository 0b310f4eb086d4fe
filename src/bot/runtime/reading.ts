import type { Section } from "../../core/result.js";
import type { Minutes } from "../../exports/minutes.js";
import type { Store } from "../../store/index.js";
import type { ArenaRecord } from "../../store/records.js";
import { atOnce, inSlices, type Sliced } from "../../store/slices.js";
import { pollKey } from "../../store/votes.js";
import type { Text } from "../../words/phrase.js";
import type { Ballots } from "../arena/electorate.js";
import { numberedNamesIn } from "../arena/names.js";
import { Roster } from "../arena/roster.js";
import { ArenaState, type OperatorSetup, type Saved } from "../arena/state.js";
import type { Services } from "../services.js";
import { ballotFileOf } from "../view/ballot-file.js";
import { type Listing, listingOf, minutesOf } from "../view/minutes.js";

/** What an arena is read with. To export one it takes only the store and the environments. */
export type ReadServices = Pick<Services, "store" | "language"> &
  Partial<Pick<Services, "cast">> & { catalog: Pick<Services["catalog"], "environments"> };

export function setupOf({ catalog, cast, language }: ReadServices, environment: string): OperatorSetup {
  return {
    definition: catalog.environments.find(environment),
    personas: cast?.personas ?? [],
    models: [...(cast?.models.values() ?? [])],
    contextTokens: cast?.moderator?.provider.contextTokens,
    language,
  };
}

function readSaved({ arenas, people, log, leavers, sources }: Store, id: number): Saved | undefined {
  const record = arenas.get(id);
  if (!record) return undefined;
  const roster = new Roster(people.seats(id), people.guests(id), people.speakers(id));
  return { record, roster, log: log.read(id), leavers: leavers.of(id), sources: sources.of(id) };
}

/** An arena as it is on disk. Its game is not rebuilt. */
export function readArena(services: ReadServices, id: number): ArenaState | undefined {
  const saved = readSaved(services.store, id);
  return saved && new ArenaState(saved, setupOf(services, saved.record.environment));
}

function* minutesWithMatches(services: ReadServices, id: number, board?: Section<Text>[]): Sliced<Minutes | undefined> {
  const arena = readArena(services, id);
  if (!arena) return undefined;
  const minutes = yield* minutesOf(arena, services.store.archive.eventTimes(id), board);
  const matches: Minutes[] = [];
  for (const matchId of services.store.matches.of(id)) {
    const match = yield* minutesWithMatches(services, matchId);
    if (match) matches.push(match);
  }
  return matches.length > 0 ? { ...minutes, matches } : minutes;
}

/** An arena's public record, with the `board` of a game that goes on. */
export function readMinutes(services: ReadServices, id: number, board?: Section<Text>[]): Minutes | undefined {
  return atOnce(minutesWithMatches(services, id, board));
}

/** The same, for a bot that has others to answer meanwhile. */
export async function readMinutesInSlices(
  services: ReadServices,
  id: number,
  board?: Section<Text>[],
): Promise<Minutes | undefined> {
  return inSlices(minutesWithMatches(services, id, board));
}

/** A ranked vote's ballots, or why the arena has none to give. */
export function readBallotFile(services: ReadServices, id: number): ReturnType<typeof ballotFileOf> | undefined {
  const arena = readArena(services, id);
  return arena && ballotFileOf(arena);
}

/** Whether it is worth offering them, which takes no reading of the log. */
export function hasBallotFile({ store, catalog }: ReadServices, id: number): boolean {
  const { environment = "", options = {}, status } = store.arenas.withoutResult(id) ?? {};
  return Boolean(status === "finished" && catalog.environments.find(environment)?.rankedBallots?.(options));
}

/** A line for each of these arenas. Few of their logs are read, since a list may hold them all. */
export function listingsOf(services: ReadServices, ids: number[]): Listing[] {
  const { arenas, people } = services.store;
  return ids.flatMap((id) => {
    const record = arenas.get(id);
    if (!record) return [];
    const { title = "", phrased } = record.result ?? {};
    // Only the log can tell whether "Player 1" in a plain title is a seat, or part of what someone proposed.
    const log = phrased?.title || numberedNamesIn(title).length === 0 ? [] : services.store.log.read(id);
    const saved = { record, roster: new Roster(people.seats(id), people.guests(id)), log, leavers: [] };
    return listingOf(new ArenaState(saved, setupOf(services, record.environment)));
  });
}

export function ballotsOf(store: Store, record: ArenaRecord): Ballots {
  const { votes } = store;
  return {
    has: (poll, voter) => votes.of(pollKey(record, poll), voter) !== undefined,
    all: (poll) => votes.all(pollKey(record, poll)),
    turnout: (poll) => votes.turnout(pollKey(record, poll)),
    settled: () => store.settled(),
  };
}
