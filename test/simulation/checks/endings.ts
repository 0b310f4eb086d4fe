import { readArena } from "../../../src/bot/runtime/reading.js";
import { english } from "../../../src/words/reader.js";
import { UNREACHABLE } from "../chat.js";
import type { Evidence } from "../evidence.js";

export async function* everyArenaEndsOrSaysWhy({ arena: { id, status, reason }, log, world }: Evidence) {
  world.counts.add(`arena ${status}`);
  if (log.some(({ body }) => body.includes(UNREACHABLE)))
    yield "It was halted for an outage, which it should wait out.";
  const pausedMatches = "SELECT 1 FROM matches JOIN arenas ON id = arena_id WHERE parent_id = ? AND status = 'paused'";
  // Such a match says why.
  if (status === "running" && world.disk.query(pausedMatches, id).length > 0) return;
  if (status === "lobby" || status === "running") yield `It is stuck (${status}) after ${log.at(-1)?.body}.`;
  else if (status !== "finished" && !reason) yield `It is ${status}, with no reason.`;
  else if (status === "paused") {
    // The rules never change in a world, so a game that cannot be rebuilt was saved wrongly.
    const arena = readArena(world.services, id);
    await arena.rebuild();
    if (arena.fault) yield `It cannot be resumed: ${english(arena.fault)}`;
  }
}
