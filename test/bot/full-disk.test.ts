import { expect, test, vi } from "vitest";
import { damageTo } from "../../src/store/upkeep.js";
import { type Stage, startStage } from "../support/stage.js";
import { wordsOf } from "../support/wording.js";
import { openBallot, openLobby, postsWith, resultCard } from "./lunch.js";
import { hearing, openFloor, record } from "./thread/scene.js";

const LUNCH = { topic: "Where do we eat?", options: "Pizza, Sushi", duration: "1 min" };
/** At three bytes a letter, it cannot be saved without a new page. */
const LONG_SPEECH = `Well${"ḁ".repeat(1500)}`;

/** SQLite then fails as it does on a full disk, with SQLITE_FULL, at any write that needs a new page. */
function fillDisk({ store }: Stage): () => void {
  const { db } = store.connection;
  db.exec("VACUUM");
  db.pragma("max_page_count = 1");
  return () => db.pragma("max_page_count = 1000000");
}

test("on a full disk exactly the ballots with a receipt count, and the rest can be cast once there is room", async () => {
  const stage = await startStage("discord");
  await stage.platform.member("Maria").command("start voting", { ...LUNCH, rounds: 0, ai: 0 });
  await stage.idle();
  const makeRoom = fillDisk(stage);
  const voters = Array.from({ length: 120 }, (_, n) => stage.platform.member(`Voter ${n}`));
  const answers = [];
  for (let from = 0; from < voters.length; from += 10) {
    answers.push(...(await Promise.all(voters.slice(from, from + 10).map((voter) => voter.press("Sushi")))));
  }

  const refused = voters.filter((_, n) => answers[n].text.includes(wordsOf("dispatch.notSaved")));
  const receipts = answers.filter(({ text }) => text.includes("Your vote"));
  const saved = () => stage.store.connection.db.prepare("SELECT count(*) FROM votes").pluck().get();
  expect(Math.min(refused.length, receipts.length)).toBeGreaterThan(0);
  expect(refused.length + receipts.length).toBe(120);
  expect(saved()).toBe(receipts.length);
  expect(damageTo(stage.database)).toBeNull();

  makeRoom();
  await Promise.all(refused.map((voter) => voter.press("Sushi")));
  expect(saved()).toBe(120);
  await stage.advance(60_000);
  expect((await stage.platform.sees(({ title }) => title === "Winner: Sushi")).text).toContain("120");
});

test.each(["discord", "slack", "terminal"] as const)(
  "on %s, a vote gets back the time in which no ballot could be saved",
  async (name) => {
    const stage = await startStage(name);
    const { db } = stage.store.connection;
    const host = await openBallot(stage, LUNCH);
    await stage.advance(10_000);
    db.pragma("query_only = ON");
    expect((await host.press("Sushi")).text).toContain(wordsOf("dispatch.notSaved"));
    await stage.advance(300_000);
    db.pragma("query_only = OFF");

    await stage.advance(45_000);
    expect(postsWith(stage.platform, "Nobody could answer for a while")).toHaveLength(1);
    await host.press("Sushi");
    await stage.advance(10_000);
    expect(resultCard(stage.platform).title).toBe("Winner: Sushi");
  },
);

test.each([false, true])(
  "a speaker loses no time to a disk that takes only small writes (restart: %s)",
  async (restart) => {
    const stage = await startStage("discord");
    const host = await openLobby(stage, { rounds: 2, turn: "10 min" });
    await host.command("begin");
    await stage.idle();
    const makeRoom = fillDisk(stage);
    expect((await host.command("say", { text: LONG_SPEECH })).text).toContain(wordsOf("dispatch.notSaved"));
    for (let minute = 0; minute < (restart ? 5 : 15); minute++) await stage.advance(60_000);
    expect(stage.store.writeFault).toContain("full");
    expect(stage.logged.warnings.filter((warning) => warning.includes("No deadline passes"))).toHaveLength(1);

    await (restart ? stage.restart() : makeRoom());
    await stage.advance(9 * 60_000);
    expect(postsWith(stage.platform, "ran out of time")).toEqual([]);
    await host.command("say", { text: LONG_SPEECH });
    await stage.idle();
    expect(postsWith(stage.platform, "Wellḁ")).toHaveLength(1);
  },
);

test("a rebuild that failed for want of room is soon tried again", async () => {
  const stage = await startStage("terminal");
  const host = await openBallot(stage, LUNCH);
  await stage.advance(60_000);
  vi.spyOn(stage.store.wiper, "rebuild").mockRejectedValueOnce(new Error("database or disk is full"));
  await (await host.command("forget")).press("Confirm");
  await stage.idle();
  expect(stage.store.erasure.wipeDue()).toBe(true);
  await stage.advance(60_000);
  expect(stage.store.erasure.wipeDue()).toBe(false);
});

test("one write that fails is no outage", async () => {
  const stage = await startStage("terminal");
  await openBallot(stage, LUNCH);
  await expect(stage.store.write(() => stage.store.connection.db.exec("DELETE FROM nowhere"))).rejects.toThrow();
  await stage.idle();
  await stage.advance(60_000);
  expect(resultCard(stage.platform).title).toBe("No votes");
});

test("a model's speech that cannot be saved is not posted, and goes on without a second call once there is room", async () => {
  let makeRoom = () => {};
  const stage = await startStage("terminal", {
    model: [
      () => {
        makeRoom = fillDisk(stage);
        return LONG_SPEECH;
      },
    ],
  });
  const host = stage.platform.member("Maria");
  const posted = () => stage.platform.posts().filter(({ text }) => text.includes("Wellḁ"));
  await host.command("start voting", { ...LUNCH, ai: 1 });
  await host.command("begin");
  await stage.advance(30_000);
  expect(posted()).toEqual([]);
  expect(stage.logged.errors.join()).toContain("disk is full");

  makeRoom();
  await stage.advance(180_000);
  expect(posted()).toHaveLength(1);
  expect(stage.model.requests).toHaveLength(3);
  expect(stage.store.arenas.get(1)?.status).toBe("finished");
  expect(damageTo(stage.database)).toBeNull();
});

test("a model's turn that waits for room goes on, though a pause meanwhile could not be saved", async () => {
  const stage = await startStage("terminal", { model: true });
  const { db } = stage.store.connection;
  const host = stage.platform.member("Maria");
  await host.command("start voting", { ...LUNCH, ai: 1 });
  db.exec("CREATE TRIGGER full BEFORE INSERT ON spending BEGIN SELECT raise(FAIL, 'disk is full'); END");
  await host.command("begin");
  await stage.idle();

  db.pragma("query_only = ON");
  expect((await host.command("manage pause")).text).toContain("could not be saved");
  db.pragma("query_only = OFF");
  db.exec("DROP TRIGGER full");
  await stage.advance(180_000);
  expect(stage.store.arenas.get(1)?.status).toBe("finished");
});

test("a model's speech stands, though the host's ending of its turn could not be saved", async () => {
  let answer = (_: string) => {};
  const held = new Promise<string>((resolve) => {
    answer = resolve;
  });
  const stage = await startStage("terminal", { model: [() => held] });
  const { db } = stage.store.connection;
  const host = stage.platform.member("Maria");
  await host.command("start voting", { ...LUNCH, ai: 1 });
  await host.command("begin");
  await stage.model.received(1);

  db.pragma("query_only = ON");
  expect((await host.command("next")).text).toContain("could not be saved");
  db.pragma("query_only = OFF");
  answer("Sushi is nearest.");
  await stage.idle();
  expect(stage.platform.posts().filter(({ text }) => text.includes("Sushi is nearest."))).toHaveLength(1);
});

test("a typed message that cannot be saved is not promised to be void, since a restart reads it again", async () => {
  const stage = await hearing("discord");
  const { place } = await openFloor(stage);
  const noor = stage.platform.member("Noor");
  const { db } = stage.store.connection;
  db.pragma("query_only = ON");
  await noor.post("Sushi.", place);
  await vi.waitFor(() => expect(noor.answers().join()).toContain(wordsOf("dispatch.messageNotSaved")), 10_000);
  db.pragma("query_only = OFF");
  await stage.restart();
  expect(await record(stage)).toEqual(["Noor: Sushi."]);
});
