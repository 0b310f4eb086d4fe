import { DAY_MS } from "../../../src/words/common.js";
import type { Evidence } from "../evidence.js";
import { type ModelCall, PRICE } from "../models.js";
import type { World } from "../world.js";

/** These sample one prompt several times, on purpose. */
const SAMPLES = /^math_aggre/;
/** A summary, a translation or feedback is for one member, so neither the arena nor its host is charged for it. */
const FOR_ONE_MEMBER = /You brief a latecomer|^You are a translator|You coach one speaker/;

export function* noSavedReplyIsAskedForAgain({ calls, arena, log }: Evidence) {
  if (SAMPLES.test(arena.environment)) return;
  for (const { repeats } of calls.filter(({ repeats }) => repeats)) {
    // A strike while a judge is at work has the judging begin again.
    if (repeats.kind === "performed" && log.some(({ event }) => event.kind === "struck")) continue;
    yield `${repeats.mark} (${repeats.kind}) was on disk, and was asked for again.`;
  }
}

/** Goes by what the provider billed, not by the bot's own accounts. */
export function* noCapIsExceeded({ calls, disk, policy, counts }: World) {
  const hosts = new Map(disk.query("SELECT arena_id, host_id FROM openings").map((row) => [row.arena_id, row.host_id]));
  const dayOf = ({ at }: ModelCall) => Math.floor(at / DAY_MS);
  const isForGame = ({ arenaId, prompt }: ModelCall) => arenaId > 0 && !FOR_ONE_MEMBER.test(prompt);
  const accountOf: Record<string, (call: ModelCall) => unknown> = {
    arena: (call) => isForGame(call) && `arena ${call.arenaId}`,
    personDay: (call) =>
      isForGame(call) &&
      !call.mayStandIn &&
      hosts.get(call.arenaId) &&
      `${hosts.get(call.arenaId)} on day ${dayOf(call)}`,
    spaceDay: (call) => `${call.space} on day ${dayOf(call)}`,
    botDay: (call) => `the bot on day ${dayOf(call)}`,
  };
  for (const [scope, account] of Object.entries(accountOf)) {
    const { tokens, cost = Infinity } = policy.budgets[scope];
    const most = Math.min(tokens, (cost * 1e6) / PRICE);
    const bills = new Map<unknown, number>();
    for (const call of calls) {
      const name = call.tokens > 0 && account(call);
      if (name) bills.set(name, (bills.get(name) ?? 0) + call.tokens);
    }
    for (const [name, used] of bills) {
      if (used > most / 2) counts.add("cap half spent");
      if (used > most) yield `${used} tokens were billed for ${name}, and the ${scope} cap allows ${most}.`;
    }
  }
}
