import type { Evidence } from "../evidence.js";
import { covers } from "../outages.js";

/** An outage that is not announced takes a request to find out, and a request takes time. */
const UNNOTICED_MS = 2000;
const LEAST_GIVEN_BACK_MS = 30_000;
const SAVING_MS = 100;

interface Expiry {
  subject: string;
  dueAt: number;
  at: number;
  lastRef: number | null;
  reason: string | null;
}

/** Whether nothing but the clock can have ended it. A last answer or a host can come after the time is up, too. */
function isByTheClock({ subject, at, lastRef, reason }: Expiry, { world, channel, log, calls }: Evidence): boolean {
  if (subject === "lobby" && lastRef !== null) return false;
  // A timer stays on disk until the next step's prompt has been delivered, though its own step is over.
  if (subject.startsWith("step") && subject !== `step ${log[lastRef].step}`) return false;
  const next = log[(lastRef ?? -1) + 1]?.event;
  const answer = next?.kind === "sealed" ? next.answer : next;
  if (answer?.kind === "passed" && answer.cause === "timeout") return true;
  if (world.deliveries.some((each) => each.deed.channel === channel && each.sentAt <= at && at <= each.endedAt))
    return false;
  if (subject === "lobby") return reason === null || reason.startsWith("Its lobby closed");
  const { step } = log.findLast(({ ref, event }) => ref <= lastRef && event.kind === "opened").event;
  if (reason !== null) return false;
  if (subject.startsWith("floor")) return step === "floor" && next?.kind === "floor-closed";
  // A poll also closes once its last voter has voted, who may be a model.
  return step === "poll" && !calls.some(({ endedAt }) => endedAt <= at && at - endedAt < SAVING_MS);
}

export function* noDeadlinePassesInAnOutage(evidence: Evidence) {
  const { world, channel, arena } = evidence;
  const outages = world.outages.all.filter((outage) => covers(outage, channel.platform, channel.space));
  const outageAt = (time: number) =>
    outages.find(({ from, to }) => from + UNNOTICED_MS < time && time < to - UNNOTICED_MS);
  const sql = "SELECT subject, due_at AS dueAt, at, last_ref AS lastRef, reason FROM expiries WHERE arena_id = ?";
  for (const expiry of world.disk.query(sql, arena.id).filter((each) => isByTheClock(each, evidence))) {
    world.counts.add("deadline passed");
    const outage = outageAt(expiry.dueAt);
    // If the bot is slow to get round to it, people have had their time again by then.
    if (outage && expiry.at < outage.to + LEAST_GIVEN_BACK_MS - UNNOTICED_MS)
      yield `The deadline of ${expiry.subject} fell in an outage (${outage.cause}), and was enforced.`;
  }
  const delays = world.disk.query("SELECT due_at AS dueAt FROM delays WHERE arena_id = ?", arena.id);
  world.counts.add("deadline put off by an outage", delays.filter(({ dueAt }) => outageAt(dueAt)).length);
}
