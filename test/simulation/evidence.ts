import type { ArenaEvent } from "../../src/core/events.js";
import type { Result } from "../../src/core/result.js";
import type { Channel } from "./channel.js";
import type { Deed, Delivery } from "./courier.js";
import type { Crowd } from "./crowd.js";
import type { ModelCall } from "./models.js";
import type { Fixture } from "./programme.js";
import type { Start } from "./starts.js";
import type { World } from "./world.js";

/** A channel, its people, and what its host set out to start. */
export interface Venue {
  fixture: Fixture;
  channel: Channel;
  crowd: Crowd;
  start?: Start;
}

export interface Entry {
  ref: number;
  event: ArenaEvent;
  /** The event as it is stored. */
  body: string;
  at: number;
  /** How many steps had opened by then. */
  step: number;
  personId: string | null;
  /** Who gave it, if it is an answer to a turn. */
  speaker: "person" | "stand-in" | "model" | "practice" | null;
}

export interface OutboxRow {
  id: number;
  purpose: string;
  ref: number | null;
  state: string;
  retracted: number;
  messageId: string | null;
}

export interface Arena {
  id: number;
  environment: string;
  topic: string;
  status: string;
  reason: string | null;
  options: Record<string, unknown>;
  result: Result | null;
  /** Of its cards. */
  locale: string | null;
  /** Even if they have been forgotten since. */
  hostId: string | null;
  /** How many live arenas its host had once it had opened. */
  hosted: number;
  /** The arena that it is a match of, if any. */
  parent: number | null;
  thread: string | null;
  /** By the bot's clock. */
  createdAt: number;
  endedAt: number | null;
}

/** What became of one arena: on disk, on the platform, and as its people and its models' provider saw it. */
export interface Evidence extends Venue {
  world: World;
  arena: Arena;
  /** It is the one that the channel's host set out to start. */
  isFirst: boolean;
  log: Entry[];
  outbox: OutboxRow[];
  deliveries: Delivery[];
  calls: ModelCall[];
}

export interface ChannelEvidence extends Venue {
  world: World;
  arenas: Evidence[];
  deliveries: Delivery[];
}

/** A guarantee. It yields a sentence for each breach. */
export type Check<Subject> = (subject: Subject) => Iterable<string> | AsyncIterable<string>;

const ARENAS = `SELECT id, environment, topic, status, status_reason AS reason, options, o.host_id AS hostId, hosted,
    result, house_rules ->> 'locale' AS locale,
    parent_id AS parent, coalesce(home_thread, own_thread) AS thread,
    created_at AS createdAt, ended_at AS endedAt
  FROM arenas JOIN openings o ON o.arena_id = id LEFT JOIN matches m ON m.arena_id = id WHERE channel = ? ORDER BY id`;
const POSTS = `SELECT id, purpose, ref, state, retracted, message_id AS messageId FROM outbox
  WHERE arena_id = ? ORDER BY id`;
const EVENTS = `SELECT e.ref, body, at, coalesce(s.person_id, g.person_id) AS personId, s.kind AS speaker FROM events e
  LEFT JOIN speakers s USING (arena_id, ref)
  LEFT JOIN guests g ON g.arena_id = e.arena_id AND g.name = body ->> 'author'
  WHERE e.arena_id = ? ORDER BY e.ref`;

function logOf({ disk }: World, arenaId: number): Entry[] {
  let step = 0;
  return disk.query(EVENTS, arenaId).map((row) => {
    const event = JSON.parse(row.body);
    if (event.kind === "opened") step++;
    return { ...row, event, step };
  });
}

/** A control or a command names its arena, and a message goes to those of its thread. */
function isAimedAt({ request, thread, arenaId }: Deed, arena: Arena): boolean {
  return request.kind === "message" ? thread === arena.thread : arenaId === arena.id;
}

/** Whether it is a contest of one seat against another. */
export function isDuel({ environment, options }: Arena): boolean {
  return ["dilemma", "connect4"].includes(environment) || options.format?.name === "quick";
}

export function describe({ id, command, person }: Deed): string {
  return `${person.name}'s "${command}" (${id})`;
}

export function gatherEvidence(world: World, venue: Venue): ChannelEvidence {
  const { disk } = world;
  const deliveries = world.deliveries.filter(({ deed }) => deed.channel === venue.channel);
  const arenas = disk.query(ARENAS, venue.channel.id).map((row, index) => ({
    ...venue,
    world,
    arena: { ...row, options: JSON.parse(row.options), result: JSON.parse(row.result) },
    isFirst: index === 0,
    log: logOf(world, row.id),
    outbox: disk.query(POSTS, row.id),
    deliveries: deliveries.filter(({ deed }) => isAimedAt(deed, row)),
    calls: world.calls.filter(({ arenaId }) => arenaId === row.id),
  }));
  return { ...venue, world, arenas, deliveries };
}
