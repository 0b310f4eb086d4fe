import { inspect } from "node:util";
import { type ChannelEvidence, type Check, type Evidence, gatherEvidence, type Venue } from "../evidence.js";
import { Injected } from "../faults.js";
import type { World } from "../world.js";
import { everyBallotCountsOnce } from "./ballots.js";
import { noDeadlinePassesInAnOutage } from "./deadlines.js";
import { everyArenaEndsOrSaysWhy } from "./endings.js";
import { noServerStarvesAnother } from "./fairness.js";
import { theForgottenLeaveNoTrace } from "./forgotten.js";
import { noInputCountsTwice, noInputIsLost } from "./inputs.js";
import { everyMatchIsOpenedAndHeardOnce } from "./matches.js";
import { nobodyGainsByMisbehaving } from "./misbehaviour.js";
import { everyOccurrenceOpensOnce } from "./occurrences.js";
import { noPostIsDoubled, postsArriveInOrder } from "./posts.js";
import { nobodyWinsByAnothersPlay } from "./results.js";
import { noSecretIsPublic } from "./secrets.js";
import { noCapIsExceeded, noSavedReplyIsAskedForAgain } from "./spending.js";
import { everySourceIsKept, everyStartOpensOneArena } from "./starts.js";

function isInjected(error: unknown): boolean {
  return error instanceof Injected || (error instanceof Error && isInjected(error.cause));
}

// What must hold of every arena, every channel and every world, whatever went wrong around it.

const OF_ARENAS = {
  "no receipted input is lost": noInputIsLost,
  "no input counts twice": noInputCountsTwice,
  "every ballot counts once": everyBallotCountsOnce,
  "posts arrive in order": postsArriveInOrder,
  "no saved reply is asked for again": noSavedReplyIsAskedForAgain,
  "no secret is public": noSecretIsPublic,
  "every match is opened and heard once": everyMatchIsOpenedAndHeardOnce,
  "no deadline passes during an outage": noDeadlinePassesInAnOutage,
  "nobody wins by another's play": nobodyWinsByAnothersPlay,
  "every source is kept": everySourceIsKept,
  "every arena ends or says why not": everyArenaEndsOrSaysWhy,
} satisfies Record<string, Check<Evidence>>;

const OF_CHANNELS = {
  "no post is doubled": noPostIsDoubled,
  "every start opens one arena": everyStartOpensOneArena,
  "every occurrence opens once": everyOccurrenceOpensOnce,
  "nobody gains by misbehaving": nobodyGainsByMisbehaving,
  "the forgotten leave no trace": theForgottenLeaveNoTrace,
} satisfies Record<string, Check<ChannelEvidence>>;

const OF_WORLDS = {
  "no cap is exceeded": noCapIsExceeded,
  "no server starves another": noServerStarvesAnother,
  "only injected errors are logged": ({ errors }) =>
    new Set(errors.flatMap((each) => (isInjected(each) ? [] : inspect(each)))),
} satisfies Record<string, Check<World>>;

export interface Breach {
  check: keyof typeof OF_ARENAS | keyof typeof OF_CHANNELS | keyof typeof OF_WORLDS;
  detail: string;
}

export async function breachesIn(world: World, venues: Venue[]): Promise<Breach[]> {
  const breaches: Breach[] = [];
  async function apply<Subject>(checks: Record<string, Check<Subject>>, subject: Subject, where: string) {
    for (const [check, breachesOf] of Object.entries(checks)) {
      for await (const detail of breachesOf(subject)) breaches.push({ check, detail: where + detail } as Breach);
    }
  }
  for (const venue of venues) {
    const evidence = gatherEvidence(world, venue);
    const where = `${venue.fixture.name} in ${venue.channel.id}`;
    if (evidence.arenas[0]?.arena.status === "finished") world.counts.add(venue.fixture.name);
    await apply(OF_CHANNELS, evidence, `${where}: `);
    for (const each of evidence.arenas) await apply(OF_ARENAS, each, `${where}, arena ${each.arena.id}: `);
  }
  await apply(OF_WORLDS, world, "");
  return breaches;
}
