import { expect, test } from "vitest";
import { Channel } from "./channel.js";
import { neverMet } from "./coverage.js";
import { Dice } from "./dice.js";
import { Counts, MISCHIEF } from "./faults.js";
import { playWorld } from "./play-world.js";
import { programmeOf, simulatedCatalog } from "./programme.js";
import { type Setting, World } from "./world.js";

const SEED = "rostra";
const WORLDS = 5;
/** Ordinary worlds take long to come by every button, so small and busy ones of these kinds follow until all is met. */
const BUSY = [
  /debate: (quick|oxford)/,
  /tournament|dilemma/,
  /voting: (ballot|floor|turns)/,
  /schedule/,
  /connect4|haggle/,
  /code_env|werewolf/,
];
/** What a busy world seldom comes by, and a world that is made for it. */
const RARE: Record<string, Setting["focus"]> = {
  "speech overtaken by a stop": { fixtures: /voting: floor/, faults: ["chat 429", "host steps in"], errands: 12 },
  "call waited behind another server's": { fixtures: /debate: quick/, faults: ["flood of starts"], channels: 6 },
  "refused: one arena too many": { fixtures: /voting: ballot/, faults: ["flood of starts"] },
  "refused: a playing host": { fixtures: /connect4/, faults: ["playing host referees"] },
  "pressed: topics": { fixtures: /schedule/, faults: ["flood of topics"] },
  "player who never came": { fixtures: /^dilemma/, faults: ["player never comes"], channels: 6 },
  "discussion kept": { fixtures: /from a message/ },
  "cap half spent": { fixtures: /werewolf/, faults: ["tight budget"] },
};
const MOST_WORLDS = 250;

const catalog = await simulatedCatalog();

test("every guarantee holds in every environment and amid every fault", async () => {
  const totals = new Counts();
  for (let world = 0; world < MOST_WORLDS; world++) {
    const wanted = neverMet(catalog, totals);
    if (world >= WORLDS && wanted.length === 0) break;
    const rare = world % 2 === 1 && wanted.findLast((name) => name in RARE);
    const unfinished = programmeOf(catalog).flatMap(({ name }) => (wanted.includes(name) ? name : []));
    const fixtures = unfinished.length > 0 ? new RegExp(unfinished.join("|")) : BUSY[(world >> 1) % BUSY.length];
    const busy = { wanted, focus: rare ? RARE[rare] : { fixtures, faults: [...MISCHIEF, ...wanted], errands: 12 } };
    const { breaches, counts } = await playWorld(SEED, world, { catalog, ...(world >= WORLDS && busy) });
    expect(breaches, `World ${world} of the seed ${SEED}`).toEqual([]);
    for (const [name, times] of counts) totals.add(name, times);
  }
  expect(neverMet(catalog, totals)).toEqual([]);
}, 300_000);

test("the same seed gives the same run, and another gives another", async () => {
  const { digest } = await playWorld(SEED, 0, { catalog });
  expect((await playWorld("another", 0, { catalog })).digest).not.toBe(digest);
  expect((await playWorld(SEED, 0, { catalog })).digest).toBe(digest);
});

test("nothing that a dead bot had under way, or tries later, takes effect", async () => {
  const world = new World(new Dice(SEED), false, { catalog });
  const channel = new Channel("history", "space", "channel", () => world.timeline.now());
  world.channels.set(channel.id, channel);
  world.faults.calm = true;
  world.boot();
  const { store, chats, clock } = world.services;
  const fired: string[] = [];
  const act = (name: string) => {
    clock.after(10, () => fired.push(name));
    const written = store.write(() => store.inputs.add("history", name, clock.now()));
    return Promise.allSettled([written, chats[1].post(channel.placeOf(null), { body: [] }, name)]);
  };

  act("alive");
  await world.timeline.run(1000);
  act("dying");
  world.life.end();
  act("dead");
  await world.timeline.run(1000);

  expect(fired).toEqual(["alive"]);
  expect(world.disk.query("SELECT id FROM inputs")).toEqual([{ id: "alive" }]);
  expect(channel.messages.map(({ key }) => key)).toEqual(["alive"]);
  await world.close();
});
