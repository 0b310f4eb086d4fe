import { type Entry, type Evidence, isDuel } from "../evidence.js";

function isInPerson({ event, speaker }: Entry): boolean {
  return speaker === "person" && (event.kind === "moved" || event.cause === "chose");
}

function* ratingsAreEarned({ world, arena }: Evidence, moves: Entry[]) {
  const firsts =
    "SELECT player, name FROM placings WHERE arena_id = ? AND place = 1 AND kind = 'person' AND player IS NOT NULL";
  for (const { player, name } of world.disk.query(firsts, arena.id)) {
    world.counts.add("person rated first");
    const seat = moves.find(({ personId }) => personId === player)?.event.seat;
    const isOwn = (move: Entry) => move.personId === player && isInPerson(move);
    if (!seat || !moves.filter(({ event }) => event.seat === seat).every(isOwn))
      yield `${name} is rated first, and did not make all of a seat's moves.`;
  }
}

function* winnersHavePlayed({ world, channel, outbox, crowd, arena }: Evidence, moves: Entry[]) {
  const ids = outbox.flatMap(({ purpose, messageId }) => (purpose === "result" ? messageId : []));
  const titles = channel.messages.flatMap(({ id, card }) => (ids.includes(id) ? card.title : [])).join("\n");
  for (const { id, name } of crowd.people.filter(({ name }) => titles.includes(name))) {
    world.counts.add("winner named");
    const [seat] = world.disk.query("SELECT name FROM seats WHERE arena_id = ? AND person_id = ?", arena.id, id);
    const isPlayed = moves.some(({ event }) => event.seat === seat?.name);
    if (isPlayed && !moves.some(({ personId }) => personId === id)) yield `${name} is named for the moves of another.`;
  }
}

/** It looks only at the plain case: a seat that one person had throughout, against one that was played in every turn. */
function* absenceLoses({ world, arena, deliveries, log }: Evidence, answers: Entry[]) {
  const changesHands = ({ deed, outcome, endedAt }) =>
    outcome !== "refusal" &&
    (/^manage (replace|overrule)/.test(deed.command) || (deed.command === "join" && endedAt >= log[0].at));
  if (deliveries.some(changesHands)) return;
  for (const { seats, place } of arena.result.ranking ?? []) {
    const own = answers.filter(({ event }) => seats.includes(event.seat));
    const others = answers.filter((each) => !own.includes(each) && each.event.seat !== "Judge");
    const isMissed = (each: Entry) => each.personId && !isInPerson(each) && each.event.cause !== "skipped";
    const isPlayed = ({ event, speaker }: Entry) => event.kind === "moved" && speaker !== "stand-in";
    if (own.length === 0 || !own.every(isMissed) || others.length === 0 || !others.every(isPlayed)) continue;
    world.counts.add("player who never came");
    if (place === 1) yield `${seats} came first, though its person never came.`;
  }
}

export function* nobodyWinsByAnothersPlay(evidence: Evidence) {
  const { arena, log } = evidence;
  if (arena.status !== "finished") return;
  const answers = log.filter(({ event }) => event.kind === "moved" || event.kind === "passed");
  const moves = answers.filter(({ event }) => event.kind === "moved");
  yield* ratingsAreEarned(evidence, moves);
  if (!isDuel(arena)) return;
  yield* winnersHavePlayed(evidence, moves);
  yield* absenceLoses(evidence, answers);
}
