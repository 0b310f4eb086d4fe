import { COLOURS } from "../../../src/bot/view/layout.js";
import type { ChannelEvidence, Evidence } from "../evidence.js";
import { marksIn } from "../marks.js";

export function* noPostIsDoubled({ channel, arenas }: ChannelEvidence) {
  const keys = channel.messages
    .filter(({ removed, thread }) => !removed && !channel.isGone(thread))
    .map(({ key }) => key);
  for (const [index, key] of keys.entries()) if (keys.indexOf(key) < index) yield `The post ${key} is there twice.`;
  for (const each of arenas) yield* doubledSpeeches(each);
}

/** A speech that was queued twice has two keys. A long one has several posts too, but its mark is in one of them. */
function* doubledSpeeches({ world, channel, outbox, log }: Evidence) {
  for (const { event, ref } of log) {
    if (event.kind !== "contributed" && event.kind !== "moved") continue;
    const ids = outbox.flatMap((row) => (row.ref === ref && row.purpose === "speech" ? row.messageId : []));
    const [mark, ...others] = ids.length > 1 ? marksIn(event.text ?? "") : [];
    if (!world.authors.has(mark) || others.length > 0 || event.text.split(mark).length > 2) continue;
    const standing = channel.messages.filter(
      ({ id, removed, thread }) => ids.includes(id) && !removed && !channel.isGone(thread),
    );
    if (standing.filter(({ card }) => JSON.stringify(card).includes(mark)).length > 1)
      yield `Speech ${ref} is shown twice.`;
  }
}

export function* postsArriveInOrder(evidence: Evidence) {
  const { channel, outbox } = evidence;
  const arrivals = outbox.flatMap(({ messageId }) => {
    return messageId === null ? [] : channel.messages.findIndex(({ id }) => id === messageId);
  });
  if (arrivals.includes(-1)) yield "A post is marked as sent, and never arrived.";
  else if (arrivals.some((place, index) => place <= arrivals[index - 1])) yield "Posts arrived out of order.";

  for (const { id, purpose, state, retracted, messageId } of outbox) {
    if (state === "pending") yield `Post ${id} is still waiting.`;
    // A status card that was deleted is dropped for a new one.
    const cutShort = evidence.arena.status === "stopped" && ["speech", "notice"].includes(purpose);
    // A spent prompt can be deleted just before an edit of it.
    const wasTidied = channel.messages.some((each) => each.id === messageId && each.removed);
    const excused = retracted || wasTidied || channel.deleted.size > 0 || purpose === "status" || cutShort;
    if (state === "dropped" && !excused) yield `Post ${id} was dropped.`;
  }
  yield* stopComesFirst(evidence);
  if (channel.deleted.size === 0) yield* channelShowsTheLog(evidence);
}

/** One speech may be on its way already. */
function* stopComesFirst({ world, channel, outbox, arena }: Evidence) {
  const [stop] = world.disk.query("SELECT at FROM stops WHERE arena_id = ?", arena.id);
  if (!stop) return;
  const speeches = outbox.filter(({ purpose }) => purpose === "speech");
  if (speeches.some(({ state, retracted }) => state === "dropped" && !retracted))
    world.counts.add("speech overtaken by a stop");
  const late = channel.messages.filter(({ id, at }) => at > stop.at && speeches.some((row) => row.messageId === id));
  if (late.length > 1) yield `${late.length} speeches were posted after it was stopped.`;
}

/** Goes by the log rather than the outbox, so that a post which was never queued is missed too. */
function* channelShowsTheLog({ world, channel, outbox, log, arena }: Evidence) {
  const standing = channel.messages.filter(({ removed }) => !removed);
  const struck = log.flatMap(({ event }) => (event.kind === "struck" ? event.ref : []));
  for (const { event, ref } of log) {
    if (event.kind !== "contributed" && !(event.kind === "moved" && event.to === "all")) continue;
    const [mark] = marksIn(event.text);
    const givenUp = arena.status === "stopped" && outbox.some((row) => row.ref === ref && row.state === "dropped");
    // A person's own message needs no post, and what is shown of the forgotten has a check of its own.
    if (!mark || givenUp || event.typed || world.authors.get(mark)?.askedToBeForgotten) continue;
    const ids = outbox.filter((row) => row.ref === ref).map(({ messageId }) => messageId);
    const shown = standing.some(({ id, card }) => ids.includes(id) && JSON.stringify(card).includes(mark));
    if (shown === struck.includes(ref)) yield `Speech ${ref} ${shown ? "was struck, and is shown" : "is not shown"}.`;
  }
  if (arena.status === "finished" && !outbox.some(({ purpose }) => purpose === "result")) yield "No result was posted.";

  const status = standing.find(({ id }) => id === outbox.findLast(({ purpose }) => purpose === "status")?.messageId);
  if (status && status.card.colour !== COLOURS[arena.status]) yield `The status card does not show "${arena.status}".`;
}
