import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Stage } from "../support/stage.js";
import { startStage } from "../support/stage.js";
import { wordsOf } from "../support/wording.js";
import { BALLOT, community, MARKER, NAME } from "./records/community.js";

/** Takes the write lock as another program would, and gives what lets go of it. */
function lock({ database }: Stage): () => void {
  const other = new Database(database).exec("BEGIN IMMEDIATE");
  onTestFinished(() => void other.close());
  return () => void other.close();
}

/** The store waits for a lock in real time. This lets that time run as fast as the event loop turns. */
function hurry(): void {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  void (async () => {
    while (vi.isFakeTimers()) await vi.advanceTimersByTimeAsync(25);
  })();
}

const ballots = ({ store }: Stage) => store.connection.db.prepare("SELECT count(*) FROM votes").pluck().get();

test.each(["discord", "slack"] as const)(
  "on %s, a short lock is waited out while others are answered",
  async (name) => {
    const { stage, her, maria, settled } = await community({}, name);
    await settled(maria.command("start voting", BALLOT));
    const write = vi.spyOn(stage.store, "write");
    const unlock = lock(stage);
    const voted = her.press("Sushi");
    await expect.poll(() => write.mock.calls.length, { interval: 5 }).toBe(1);

    expect((await maria.command("history")).text).toContain(BALLOT.topic);
    expect(ballots(stage)).toBe(0);
    unlock();
    expect((await voted).text).toContain("Your vote: Sushi");
    expect(ballots(stage)).toBe(1);
  },
);

test("on Discord, a ballot that a long lock keeps out is acknowledged and then refused", async () => {
  const stage = await startStage("discord");
  const maria = stage.platform.member("Maria");
  await maria.command("start voting", BALLOT);
  await stage.idle();
  lock(stage);
  expect((await maria.press("Sushi")).text).toContain(wordsOf("dispatch.notSaved"));
  expect(ballots(stage)).toBe(0);
});

test("under a long lock every input that writes is refused, and counts once when it is sent again", async () => {
  const stage = await startStage("terminal");
  const maria = stage.platform.member("Maria", { admin: true });
  const [noor, omar] = ["Noor", "Omar"].map((name) => stage.platform.member(name));
  await maria.command("start voting", BALLOT);
  await maria.command("start voting", { ...BALLOT, discuss: "1h" });
  await stage.idle();
  const inputs = [
    () => noor.command("vote", { choice: "Sushi", arena: 1 }),
    () => noor.command("say", { text: "Sushi is nearest.", arena: 2 }),
    () => noor.command("start voting", BALLOT),
    () => maria.command("settings cooldown", { to: "1 min" }),
    () => maria.command("manage pause", { arena: 1 }),
    async () => (await omar.command("forget")).press("Confirm"),
  ];
  hurry();
  const unlock = lock(stage);
  for (const send of inputs) expect((await send()).text).toContain(wordsOf("dispatch.notSaved"));
  expect(stage.store.writeFault).toContain("another program");

  unlock();
  while (stage.store.writeFault) await new Promise(setImmediate);
  for (const send of inputs) expect((await send()).text).not.toContain(wordsOf("dispatch.notSaved"));
  await stage.advance(1000);
  expect([ballots(stage), stage.store.archive.all().length]).toEqual([1, 3]);
  expect(stage.platform.posts().filter(({ text }) => text.includes("Sushi is nearest."))).toHaveLength(1);
});

test("a model's speech and a deadline that met a long lock go on by themselves, once each", async () => {
  let unlock = () => {};
  const speak = () => {
    hurry();
    unlock = lock(stage);
    return "Sushi is nearest.";
  };
  const stage = await startStage("terminal", { model: [speak] });
  const maria = stage.platform.member("Maria");
  const posted = (words: string) => stage.platform.posts().filter(({ text }) => text.includes(words));
  await maria.command("start voting", { ...BALLOT, duration: "10s" });
  await stage.idle();
  await maria.press("Sushi");
  await maria.command("start voting", { ...BALLOT, rounds: 1, ai: 1 });
  await maria.command("begin", { arena: 2 });
  await stage.advance(30_000);
  expect([...posted("Sushi is nearest."), ...posted("Sushi has 1 of 1")]).toEqual([]);

  unlock();
  while (stage.store.writeFault) await new Promise(setImmediate);
  vi.useRealTimers();
  await stage.advance(120_000);
  expect(posted("Sushi is nearest.")).toHaveLength(1);
  expect(stage.store.arenas.get(1).result.winners).toEqual(["Sushi"]);
});

test("a wipe that a lock kept out is done within a minute of its going", async () => {
  const { stage, her, settled, onDisk, forget } = await community();
  await settled(her.command("start voting", { ...BALLOT, topic: MARKER }));
  await stage.advance(600_000);
  const { wiper } = stage.store;
  const rebuild = wiper.rebuild.bind(wiper);
  vi.spyOn(wiper, "rebuild").mockImplementationOnce(async () => {
    await stage.store.settled();
    return rebuild().finally(lock(stage));
  });

  expect(await forget()).toContain("will be wiped");
  await stage.advance(60_000);
  expect(stage.store.erasure.wipeDue()).toBe(false);
  expect(onDisk(MARKER, NAME)).toEqual([]);
});
