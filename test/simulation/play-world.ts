import { createHash } from "node:crypto";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../src/words/common.js";
import { loadEverything } from "../../src/words/lazily.js";
import { DAYS, dailyOccurrences, planDays } from "./calendar.js";
import { Channel, PLATFORMS, type PlatformName } from "./channel.js";
import { type Breach, breachesIn } from "./checks/index.js";
import { Crowd } from "./crowd.js";
import { Dice } from "./dice.js";
import { planErrands, planMischief } from "./errands.js";
import type { Venue } from "./evidence.js";
import { type Counts, MISCHIEF } from "./faults.js";
import { planMishaps } from "./mishaps.js";
import { withNodeDoubles } from "./node-doubles.js";
import { type Fixture, programmeOf } from "./programme.js";
import { startByCommand, startFromMessage, tendSchedule } from "./starts.js";
import { type Setting, World } from "./world.js";

const CHANNELS = 10;
const STORM_MS = 15 * MINUTE_MS;
/** Longer than any deadline, a missed quorum's included. */
const PATIENCE_MS = 4 * DAY_MS;

/** Where people do little but meddle, inputs meet slow work far more often than they do by chance. */
const ROWDY: Setting["focus"] = { fixtures: /./, faults: MISCHIEF, channels: CHANNELS, errands: 9 };

export interface WorldReport {
  breaches: Breach[];
  counts: Counts;
  /** How many were opened and checked, matches and occurrences included. */
  arenas: number;
  /** Of all that was posted and logged, to tell whether two runs were the same. */
  digest: string;
}

function openChannel(world: World, fixture: Fixture): Venue {
  const { dice, timeline, channels } = world;
  const platform = dice.pick(Object.keys(PLATFORMS)) as PlatformName;
  const channel = new Channel(platform, `${platform}-${dice.below(2)}`, `c${channels.size}`, () => timeline.now());
  if (dice.chance(0.15) && !fixture.needsChannel) channel.startInThread();
  channel.scheduled = fixture.schedule !== undefined;
  channels.set(channel.id, channel);
  const crowd = new Crowd(world, channel);
  const venue: Venue = { fixture, channel, crowd };
  timeline.after(1000 + dice.below(MINUTE_MS), () => {
    venue.start = fixture.fromMessage ? startFromMessage(crowd) : startByCommand(crowd, fixture);
    if (fixture.schedule) tendSchedule(crowd);
    // A schedule's first arena comes some minutes later.
    timeline.after(fixture.schedule ? 4 * MINUTE_MS : 0, () => {
      planMishaps(crowd);
      planErrands(crowd, world.setting.focus?.errands);
      planMischief(crowd);
    });
  });
  return venue;
}

/** Each world takes up the programme where the one before it left off. */
function fixturesOf(number: number, { hasModel }: World, { catalog, focus }: Setting): Fixture[] {
  const programme = programmeOf(catalog).filter(
    ({ name, needsModel }) => (hasModel || !needsModel) && (focus?.fixtures.test(name) ?? true),
  );
  const length = focus ? (focus.channels ?? 3) : CHANNELS;
  return Array.from({ length }, (_, at) => programme[(number * length + at) % programme.length]);
}

/** Faults and people first, then people alone, and then nothing but time and any daily schedule. */
async function weather(world: World, isDaily: boolean): Promise<void> {
  const { timeline, faults, disk, season } = world;
  const unsettled = `SELECT 1 FROM arenas WHERE status IN ('lobby', 'running')
    UNION ALL SELECT 1 FROM outbox WHERE state = 'pending' OR (state = 'sent' AND retracted) OR awaits = 'permission'
    UNION ALL SELECT 1 FROM schedule_posts WHERE wake_at IS NOT NULL
    UNION ALL SELECT 1 FROM schedules WHERE wake_at IS NOT NULL AND (rule ->> 'kind' = 'once' OR next_at <= bot_time())
    UNION ALL SELECT 1 FROM stale_cards UNION ALL SELECT 1 FROM wipe_due LIMIT 1`;
  world.outages.plan();
  if (isDaily) planDays(world);
  await timeline.run(STORM_MS);
  faults.calm = true;
  await timeline.run(STORM_MS);
  world.deserted = true;
  const until = timeline.now() + PATIENCE_MS;
  if (isDaily) await timeline.run(dailyOccurrences(season)[DAYS - 1] + 3 * HOUR_MS - timeline.now());
  do await timeline.run(STORM_MS);
  while (timeline.now() < until && (world.life.dead || disk.query(unsettled).length > 0));
}

/** Plays one world to its end, and checks it. It depends on nothing but its seed and its number. */
export async function playWorld(seed: string, number: number, given: Setting): Promise<WorldReport> {
  // Loading a module takes real time, which a world knows nothing of.
  await loadEverything();
  const setting = number % 7 === 6 ? { focus: ROWDY, ...given } : given;
  const dice = new Dice(`${seed} ${number}`);
  const world = new World(dice, number % 8 !== 7 || setting.focus !== undefined, setting);
  return withNodeDoubles(dice, world.timeline, async () => {
    world.boot();
    const fixtures = fixturesOf(number, world, setting);
    const venues = fixtures.map((fixture) => openChannel(world, fixture));
    await weather(
      world,
      fixtures.some(({ schedule }) => schedule === "daily"),
    );

    const breaches = await breachesIn(world, venues);
    const [{ arenas }] = world.disk.query("SELECT count(*) AS arenas FROM arenas");
    const digest = createHash("sha1");
    for (const { text, at } of venues.flatMap(({ channel }) => channel.shown)) digest.update(`${at}${text}`);
    for (const { body, at } of world.disk.query("SELECT body, at FROM events")) digest.update(`${at}${body}`);
    await world.close();
    return { breaches, counts: world.counts, arenas, digest: digest.digest("hex") };
  });
}
