import type { Evidence } from "../evidence.js";
import { marksIn } from "../marks.js";

/** A shorter piece of a private note could be in public by chance. */
const TELLING_LENGTH = 20;

export function* noSecretIsPublic(evidence: Evidence) {
  const { channel, log, world } = evidence;
  const isShown = (secret: string, before = Infinity) =>
    channel.shown.some(({ text, at }) => at < before && text.includes(secret));

  for (const { event, ref } of log) {
    if (event.kind === "announced" && event.to !== "all") {
      world.counts.add("private note");
      // Cards put names in place of seats, so only what is between those can be looked for.
      const pieces = event.text.split(/Player \d+|\n/).filter(({ length }) => length >= TELLING_LENGTH);
      if (pieces.some((piece) => isShown(piece))) yield `The private note ${ref} is public.`;
    }
    const move = event.kind === "sealed" ? event.answer : event;
    if (move.kind !== "moved") continue;
    const [mark] = marksIn(move.text);
    if (!mark || ("to" in move && move.to === "all")) continue;
    world.counts.add("private move");
    const revealed = log.find(
      (each) => each.event.kind === "moved" && each.event.to === "all" && each.body.includes(mark),
    );
    if (isShown(mark, revealed?.at)) yield `The private move ${ref} is public.`;
  }
  yield* passesStaySecret(evidence);
  yield* ballotsStaySecret(evidence, isShown);
}

/** To know who passed in a private turn is to know who was asked, or who wrote what comes of it. */
function* passesStaySecret({ arena, log, outbox, world }: Evidence) {
  if (!["consensus", "werewolf"].includes(arena.environment)) return;
  for (const { event, ref, step } of log) {
    if (event.kind !== "passed" || event.to === "all") continue;
    world.counts.add("private pass");
    const isNoted = log.some(
      (each) => each.step === step && each.event.kind === "noted" && /passed/.test(each.event.text),
    );
    if (isNoted || outbox.some((row) => row.ref === ref)) yield `The private pass ${ref} is public.`;
  }
}

function* ballotsStaySecret({ crowd, arena, log, world }: Evidence, isShown: (secret: string) => boolean) {
  const isLogged = (text: string) => log.some(({ body }) => body.includes(text));
  // A vote whose options have gone with a forgotten host may have been a named one.
  const named = "SELECT 1 FROM arenas WHERE channel = ? AND (options ->> 'secret' = 0 OR host_id IS NULL)";
  const hasNamedVote = world.disk.query(named, crowd.channel.id).length > 0;
  for (const { id, name, part } of crowd.people) {
    if (isLogged(id)) yield `The id of ${name} is in the log.`;
    const askedForPing = world.deliveries.some(({ deed }) => deed.person.id === id && deed.command === "ping-me");
    const secret = part === "voter" && !askedForPing && !hasNamedVote;
    if (secret && (isShown(name) || isLogged(name))) yield `${name} only voted, in secret, and is named.`;
  }
  const remains = `SELECT 1 FROM arenas WHERE id = ? AND ended_at IS NOT NULL AND (ballot_key IS NOT NULL
    OR id IN (SELECT arena_id FROM votes UNION ALL SELECT arena_id FROM ballot_inputs))`;
  if (world.disk.query(remains, arena.id).length > 0) yield "The arena is over, and its ballots or their key remain.";
}
