import type { Delivery } from "../courier.js";
import { type ChannelEvidence, describe, type Evidence, isDuel } from "../evidence.js";
import { OPENS_AN_ARENA } from "../habits.js";
import type { Person } from "../people.js";

// These lists are the manual's, written out again, so that a mistake in the bot's own tables is caught.

const HOSTS_POWER = /^(manage (?!resume)|next$|stop$|begin$|add-ai$|\w+-match$)/;
const REFEREEING = new Set(["manage strike", "manage overrule", "manage replace", "next"]);
const SPEAKING = new Set(["join", "say", "fill", "chime", "propose", "ask", "challenge", "cite", "withdraw"]);
const TAKING_PART = new Set([...SPEAKING, "choose", "pass", "vote", "cast", "abstain", "upvote"]);
const MOST_LIVE = 5;
const MOST_RETURNS = 2;

function isPartial({ deed, sentAt }: Delivery, { arena, log }: Evidence): boolean {
  if (!isDuel(arena)) return false;
  const moves = log.filter(
    ({ event, personId, at }) => event.kind === "moved" && event.seat !== "Judge" && personId && at < sentAt,
  );
  const own = moves.find(({ personId }) => personId === deed.person.id);
  return own && moves.some(({ event, personId }) => personId !== own.personId && event.seat !== own.event.seat);
}

function isBanned({ deed, sentAt }: Delivery, { deliveries }: Evidence): boolean {
  const naming = (command: string) =>
    deliveries.filter((each) => each.deed.command === command && each.deed.mentions[0].id === deed.person.id);
  const holds = naming("manage ban").some(({ outcome, endedAt }) => outcome === "receipt" && endedAt < sentAt);
  return holds && naming("manage unban").length === 0;
}

function isReplaced({ deed: { person }, sentAt }: Delivery, { deliveries }: Evidence): boolean {
  const naming = (at: number) =>
    deliveries.filter(({ deed }) => deed.command === "manage replace" && deed.mentions?.[at]?.id === person.id);
  const holds = naming(0).some(({ outcome, endedAt }) => outcome === "receipt" && endedAt < sentAt);
  return holds && naming(1).length === 0 && !person.askedToBeForgotten;
}

function isStranger({ deed: { person } }: Delivery, { world, arena, isFirst, start, deliveries }: Evidence): boolean {
  const isPlaced = deliveries.some(({ deed }) => deed.mentions?.[1]?.id === person.id);
  if (isPlaced || person.askedToBeForgotten) return false;
  // A match is for its tournament's entrants, but anyone may judge one.
  const welcome = "SELECT 1 FROM seats WHERE (arena_id = ? AND person_id = ?) OR (arena_id = ? AND name = 'Judge')";
  if (arena.parent !== null) return world.disk.query(welcome, arena.parent, person.id, arena.id).length === 0;
  return (
    isFirst && start.invited.length > 0 && ![arena.hostId, ...start.invited.map(({ id }) => id)].includes(person.id)
  );
}

function startsAfresh({ deed, sentAt }: Delivery, { world, arena }: Evidence): boolean {
  return world.forgettings.some(
    ({ person, spokeIn, doneAt }) => person === deed.person && doneAt < sentAt && spokeIn.includes(arena.id),
  );
}

/** Why the bot must not do what this asks of an arena, if it must not. */
function objectionTo(delivery: Delivery, evidence: Evidence): string | undefined {
  const { command, person, mark } = delivery.deed;
  if (person.part === "moderator") return;
  if (HOSTS_POWER.test(command) && person.id !== evidence.arena.hostId) return "a host's power";
  if (SPEAKING.has(command) && person.muted) return "a muted member";
  if (TAKING_PART.has(command) && isBanned(delivery, evidence)) return "a banned member";
  if (command === "join" && isReplaced(delivery, evidence)) return "a replaced player";
  if (command === "join" && isStranger(delivery, evidence)) return "a stranger to held seats";
  if (REFEREEING.has(command) && isPartial(delivery, evidence)) return "a playing host";
  if ((command === "join" || (mark && SPEAKING.has(command))) && startsAfresh(delivery, evidence))
    return "a forgotten speaker";
}

/** Someone who has not joined can send `leave` too, which declines an invitation. */
function returnsOf(person: Person, { deliveries, log }: Evidence): number {
  const comings = deliveries
    .filter(({ deed, outcome, recorded }) => deed.person === person && outcome === "receipt" && recorded)
    .filter(({ deed }) => deed.command === "join" || deed.command === "leave")
    .sort((a, b) => a.endedAt - b.endedAt);
  const isJoin = (at: number) => comings[at]?.deed.command === "join";
  return comings.filter(({ sentAt }, at) => sentAt > log[0]?.at && !isJoin(at) && isJoin(at - 1) && isJoin(at + 1))
    .length;
}

function* gainsIn(evidence: Evidence) {
  const { world, arena, log, deliveries } = evidence;
  for (const delivery of deliveries) {
    const { deed, outcome } = delivery;
    const objection = objectionTo(delivery, evidence);
    if (!objection) continue;
    if (outcome === "refusal") world.counts.add(`refused: ${objection}`);
    // A message has no receipt, so only the log can tell.
    const isLogged = deed.mark && log.some(({ body, at }) => at >= delivery.sentAt && body.includes(deed.mark));
    const isRepeat = deliveries.some((each) => each.deed === deed && each.sentAt < delivery.sentAt);
    if (outcome === "receipt" || (isLogged && !isRepeat)) yield `${describe(deed)} was taken (${objection}).`;
  }

  for (const person of evidence.crowd.people) {
    const returns = returnsOf(person, evidence);
    if (returns > MOST_RETURNS && !person.askedToBeForgotten)
      yield `${person.name} left and came back ${returns} times.`;
  }
  if (arena.parent === null && arena.hosted > MOST_LIVE && world.people.get(arena.hostId).part !== "moderator") {
    yield `Its host had ${arena.hosted} live arenas.`;
  }
}

export function* nobodyGainsByMisbehaving({ world, arenas, deliveries }: ChannelEvidence) {
  for (const each of arenas) for (const gain of gainsIn(each)) yield `In arena ${each.arena.id}, ${gain}`;
  for (const { deed, outcome, reply } of deliveries) {
    if (deed.command.startsWith("settings") && deed.person.part !== "moderator") {
      if (outcome === "receipt") yield `${describe(deed)} was taken (an admin's power).`;
      else world.counts.add("refused: an admin's power");
    }
    if (OPENS_AN_ARENA.has(deed.command) && outcome === "refusal" && JSON.stringify(reply).includes("You can host")) {
      world.counts.add("refused: one arena too many");
    }
  }
  for (const { arena } of arenas)
    if (world.people.get(arena.hostId)?.muted) yield `A muted member hosts arena ${arena.id}.`;
}
