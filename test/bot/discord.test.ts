import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inFull } from "../support/playing.js";
import { startStage } from "../support/stage.js";
import { hang, LUNCH, MINUTE, openBallot, openLobby, postsWith, resultCard, statusCard } from "./lunch.js";

const sent = ({ platform }, method = "POST") =>
  platform.requests.filter((request) => request.method === method && /^\/channels\/\d+\/messages/.test(request.path));

/** Maria has the only seat, and has been called on in the arena's thread. */
async function callOnHost(stage, values = {}) {
  const host = await openLobby(stage, values);
  await host.command("begin");
  await stage.idle();
  return { host, thread: stage.platform.posts().at(-1).place };
}

test("a vote goes from its lobby to its verdict in one card, one thread and one result", async () => {
  const stage = await startStage("discord", { model: true });
  const { platform } = stage;
  const [host, voter] = [platform.member("Maria"), platform.member("Noor")];
  await host.command("start voting", { ...LUNCH, propose: false });
  await stage.idle();
  expect(statusCard(platform).labels).toEqual(expect.arrayContaining(["Join", "Leave", "Add AI", "Start"]));
  expect(statusCard(platform).text).toMatch(/Lobby\nStarts <t:\d+:R>/);

  await host.press("Join");
  expect((await voter.press("Start")).text).toContain("Only the host");
  await stage.advance(2 * MINUTE);
  await (await host.press("Speak")).submit({ text: "Sushi is close by." });
  await stage.idle();
  expect((await voter.press("Sushi")).text).toContain("Your vote: Sushi");
  await stage.idle();
  expect(statusCard(platform).text).toContain("1 person has voted");
  expect(statusCard(platform).text).not.toMatch(/Sushi:? 1/);
  await (await host.press("Sushi")).press("Close vote");
  await stage.idle();

  const card = statusCard(platform);
  const inThread = platform.posts().filter(({ place }) => place.thread === card.id);
  expect(platform.posts().filter(({ place }) => place.thread === null)).toEqual([card, resultCard(platform)]);
  expect(inThread.slice(0, 4).map(({ text, pinged }) => [text.split("\n")[0], pinged])).toEqual([
    ["Discussion · Ada · AI", []],
    ["Discussion · Bram · AI", []],
    ["@Maria", [host.id]],
    ["Discussion · Maria", []],
  ]);
  expect(resultCard(platform).title).toBe("Winner: Sushi");
  expect(await inFull(stage)).toMatch(/█{10} Sushi 2 \(100%\).*AI ballots.*Pizza: 2/s);
  expect(resultCard(platform).text).toContain("Verdict");

  const embeds = [...sent(stage), ...sent(stage, "PATCH")].flatMap(({ body }) => body.embeds ?? []);
  expect(embeds.filter(({ title, url }) => title && url)).toEqual([]);
  expect(JSON.stringify(stage.store.log.read(1))).not.toMatch(/\d{17}/);
  const said = stage.store.connection.db.prepare("SELECT speaker, speaker_kind, content FROM messages ORDER BY ref");
  expect(said.raw().all()).toEqual([
    ["Ada", "model", expect.stringContaining("I have weighed")],
    ["Bram", "model", expect.stringContaining("I have weighed")],
    ["Maria", "person", "Sushi is close by."],
  ]);
  expect(stage.logged).toEqual({ warnings: [], errors: [] });
});

describe("inputs", () => {
  test("a speech that arrives three times, and again after a restart, is one speech", async () => {
    const stage = await startStage("discord");
    const { host } = await callOnHost(stage, { rounds: 5 });
    await host.command("say", { text: "Sushi is close by." });
    for (const between of [stage.idle, stage.idle, stage.restart]) {
      await between();
      await stage.platform.redeliver();
    }
    await stage.idle();
    expect(postsWith(stage.platform, "Sushi is close by.")).toHaveLength(1);
    expect(statusCard(stage.platform).text).toContain("round 2 of 5");
  });

  test("a click is answered while a model thinks, and one whose answer fails still counts", async () => {
    const stage = await startStage("discord", { model: hang });
    const { platform } = stage;
    await platform.member("Maria").command("start voting", { ...LUNCH, rounds: 0, ai: 1 });
    await stage.model.received(1);
    platform.fail({ on: /callback/, status: 500 });
    const unanswered = platform.member("Ann").press("Pizza");
    unanswered.catch(() => {});
    await platform.sees("1 person has voted");
    expect((await platform.member("Bo").press("Sushi")).text).toContain("Your vote: Sushi");
    await platform.sees("2 people have voted");
  });

  test("a bot's message on a person's turn is not their speech", async () => {
    const stage = await startStage("discord", { platform: { messageContent: true } });
    const { host, thread } = await callOnHost(stage);
    await host.type("Beep.", thread, { author: { id: host.id, username: "maria", bot: true } });
    await host.type("Boop.", thread, { webhook_id: "1" });
    await host.type("Sushi is close by.", thread);
    await stage.idle();
    const moves = stage.store.log.read(1).filter(({ kind }) => kind === "moved");
    expect(moves).toMatchObject([{ text: "Sushi is close by." }]);
  });

  test("the buttons of two open arenas outlive a restart, and each closes at its stored time", async () => {
    const stage = await startStage("discord");
    const host = await openBallot(stage);
    await openBallot(stage, { options: "Tea, Coffee", duration: "8h" });
    const [lunch, drinks] = stage.platform.posts();
    await host.press("Sushi", lunch);
    await stage.restart({ downMs: 9 * MINUTE });
    await host.press("Tea", drinks);

    await stage.advance(MINUTE - 1);
    expect(resultCard(stage.platform)).toBeUndefined();
    await stage.advance(1);
    expect(resultCard(stage.platform).title).toBe("Winner: Sushi");
    expect((await host.press("Pizza", lunch)).text).toContain("closed");

    await stage.advance(8 * 60 * MINUTE);
    expect(statusCard(stage.platform, 2)).toMatchObject({ id: drinks.id, labels: [] });
    expect(statusCard(stage.platform, 2).text).toContain("Winner: Tea");
  });

  test("two starts at once get a thread each", async () => {
    const stage = await startStage("discord");
    const hosts = [stage.platform.member("Ann"), stage.platform.member("Bo")];
    await Promise.all(hosts.map((host) => host.command("start voting", { ...LUNCH, ai: 1, propose: false })));
    await stage.advance(2 * MINUTE);
    const threads = postsWith(stage.platform, "Ada · ").map(({ place }) => place.thread);
    expect(threads.toSorted()).toEqual([1, 2].map((id) => statusCard(stage.platform, id).id).toSorted());
  });

  test("500 ballots in ten seconds and a 429 are all saved, in few edits that end right", async () => {
    const stage = await startStage("discord", { pacedEdits: true, platform: { followUps: false } });
    await openBallot(stage);
    stage.platform.fail({ on: /^PATCH/, status: 429, retryAfterMs: 20 });
    for (let second = 0; second < 10; second++) {
      await Promise.all(Array.from({ length: 50 }, () => stage.platform.member("Voter").press("Tacos")));
      await stage.advance(1000);
    }
    await stage.advance(MINUTE);
    expect(statusCard(stage.platform).text).toContain("500 people have voted");
    expect(sent(stage, "PATCH").length).toBeLessThanOrEqual(8);
    await stage.advance(10 * MINUTE);
    expect(resultCard(stage.platform).text).toContain("Tacos 500");
  });

  test("no byte of the database names a secret voter or their click", async () => {
    const stage = await startStage("discord");
    const host = await openBallot(stage);
    const voter = stage.platform.member("Wilhelmina");
    await voter.press("Tacos");
    await stage.idle();
    const click = stage.platform.requests.findLast(({ path }) => path.startsWith("/interactions")).path.split("/")[2];
    const bytes = Buffer.concat(["", "-wal"].map((suffix) => readFileSync(stage.database + suffix)));
    expect([host.id, voter.id, "Wilhelmina", click].filter((text) => bytes.includes(text))).toEqual([host.id]);
  });
});

describe("delivery", () => {
  test.each([
    ["inside the nonce's window", 0],
    ["after the nonce has expired", 10 * MINUTE],
  ])("a post whose reply was lost is neither doubled nor overtaken %s", async (_, downMs) => {
    const stage = await startStage("discord");
    const { host } = await callOnHost(stage, { rounds: 2 });
    const before = stage.platform.posts().map(({ id }) => id);
    stage.platform.loseReply();
    await host.command("say", { text: "Sushi is close by." });
    await stage.idle();
    // The second to be lost has buttons, and so carries its key in another place.
    stage.platform.loseReply();
    for (let lost = 0; lost < 2; lost++) {
      if (downMs > 0) stage.platform.expireNonces();
      await (downMs > 0 ? stage.restart({ downMs }) : stage.advance(5000));
      await stage.idle();
    }
    await host.command("say", { text: "And cheap." });
    await stage.idle();
    expect(
      stage.platform
        .posts()
        .filter(({ id }) => !before.includes(id))
        .slice(0, 3),
    ).toMatchObject(
      ["Sushi is close by.", "your turn", "And cheap."].map((text) => ({ text: expect.stringContaining(text) })),
    );
  });

  test("a post in doubt is not doubled by a removal that gets in ahead of it", async () => {
    const stage = await startStage("discord");
    const { host } = await callOnHost(stage, { rounds: 3 });
    await host.command("say", { text: "Struck." });
    await stage.idle();
    stage.platform.loseReply();
    await host.command("say", { text: "Kept." });
    await stage.idle();
    const ref = stage.store.log.read(1).findIndex(({ kind }) => kind === "moved");
    await stage.store.write(() => stage.store.outbox.retract(1, ref));
    stage.platform.expireNonces();
    await stage.restart({ downMs: 10 * MINUTE });
    await stage.idle();
    expect(["Struck.", "Kept."].map((text) => postsWith(stage.platform, text).length)).toEqual([0, 1]);
  });

  test("a post in doubt can still be taken down after a stop, though a removal got in ahead of it", async () => {
    const stage = await startStage("discord");
    const { host } = await callOnHost(stage, { rounds: 3 });
    await host.command("say", { text: "Struck." });
    await stage.idle();
    stage.platform.loseReply();
    await host.command("say", { text: "In doubt." });
    await stage.idle();
    await host.command("manage strike", { speech: 2 });
    await (await host.command("stop")).press("Confirm");
    await stage.advance(MINUTE);
    expect(postsWith(stage.platform, "In doubt.")).toHaveLength(1);
    await (await host.command("forget")).press("Confirm");
    await stage.advance(MINUTE);
    expect(postsWith(stage.platform, "In doubt.")).toEqual([]);
  });

  test.each([1, 10 * MINUTE])("a post that was revised while in doubt is edited, %i ms later", async (downMs) => {
    const stage = await startStage("discord");
    const { host } = await callOnHost(stage, { rounds: 3 });
    stage.platform.loseReply();
    await host.command("say", { text: "As it was." });
    await stage.idle();
    const { outbox } = stage.store;
    await stage.store.write(() => outbox.revise(outbox.next(1).id, { body: [{ kind: "line", spans: ["As it is."] }] }));
    await stage.restart({ downMs });
    await stage.idle();
    expect(["As it was.", "As it is."].map((text) => postsWith(stage.platform, text).length)).toEqual([0, 1]);
  });

  test("a post in doubt is looked for where it may have gone, and not only where it would go now", async () => {
    const stage = await startStage("discord");
    const { host, thread } = await callOnHost(stage);
    stage.platform.fail({ status: 403, code: 160005 });
    stage.platform.loseReply();
    await host.command("say", { text: "Sushi is close by." });
    await stage.idle();
    stage.platform.expireNonces();
    await stage.restart({ downMs: 10 * MINUTE });
    await stage.idle();
    expect(postsWith(stage.platform, "Sushi is close by.")).toMatchObject([{ place: { thread: null } }]);
    expect(stage.platform.posts().at(-1).place).toEqual(thread);
  });

  test("the next model is not called until the last speech has been delivered", async () => {
    const stage = await startStage("discord", { model: true });
    const host = await openLobby(stage, { ai: 2 });
    stage.platform.fail({ status: 500, times: 3 });
    await host.command("begin");
    await stage.advance(5000);
    expect(stage.model.requests).toHaveLength(1);
    await stage.advance(5000);
    expect(stage.model.requests).toHaveLength(2);
    expect(postsWith(stage.platform, "I have weighed")).toHaveLength(2);
  });

  test("a turn's clock starts when its prompt is delivered", async () => {
    const stage = await startStage("discord");
    const host = await openLobby(stage, { turn: "10s" });
    // Five failures take 1 + 2 + 4 + 8 + 16 seconds.
    stage.platform.fail({ status: 502, times: 5 });
    await host.command("begin");
    await stage.advance(31_000 + 9999);
    expect(postsWith(stage.platform, "your turn")).toHaveLength(1);
    expect(postsWith(stage.platform, "ran out of time")).toHaveLength(0);
    await stage.advance(1);
    expect(postsWith(stage.platform, "ran out of time")).toHaveLength(1);
  });

  test("a verdict too long for one message comes in ordered parts, and is one record", async () => {
    const lines = Array.from({ length: 50 }, (_, index) => `part${index}-${"x".repeat(95)}`);
    const stage = await startStage("discord", { model: lines.join("\n") });
    const { host } = await callOnHost(stage);
    await host.command("say", { text: "Sushi is close by." });
    await stage.advance(10 * MINUTE);
    const { messages: parts } = await host.press("Details");
    expect(parts.map(({ title, labels }) => [title, labels.includes("Export")])).toEqual([
      ["No votes", false],
      ["", true],
    ]);
    expect(parts.flatMap(({ text }) => text.match(/part\d+-x+/g))).toEqual(lines);
    expect(stage.store.arenas.get(1).result.verdict).toBe(lines.join("\n"));
  });
});

describe("text", () => {
  test("no topic, option, name, speech or verdict pings, and a turn pings only its speaker", async () => {
    const noise = "@everyone @here <@&123456789012345678> <!channel>";
    const stage = await startStage("discord", { model: noise });
    const [host, other] = [stage.platform.member("@everyone"), stage.platform.member("Noor")];
    await host.command("start voting", { topic: `${noise} ${other.mention}`, options: "@everyone, @here", ai: 1 });
    await host.press("Join");
    await host.command("begin");
    await stage.idle();
    await host.command("say", { text: `${noise} ${other.mention}` });
    await stage.idle();
    const early = stage.platform.posts();
    await stage.advance(11 * MINUTE);
    expect(resultCard(stage.platform).text).toContain("@everyone @here");
    expect([...early, ...stage.platform.posts()].flatMap(({ pinged }) => pinged)).toEqual([host.id]);
  });

  test("an option reads the same on the ballot and in the result", async () => {
    const options = [":star:", "👨‍👩‍👧", "寿司", "*a_b*"];
    const stage = await startStage("discord");
    await openBallot(stage, { options: options.join(", ") });
    for (const option of options) await stage.platform.member("Voter").press(option);
    await stage.advance(10 * MINUTE);
    expect(resultCard(stage.platform).title).toBe(`Tie: ${options.join(", ")}`);
    for (const option of options) expect(resultCard(stage.platform).text).toContain(` ${option} 1 (25%)`);
  });
});

describe("places and permissions", () => {
  test("missing permissions are named in private, and leave no arena", async () => {
    const stage = await startStage("discord");
    stage.platform.revoke("CreatePublicThreads");
    stage.platform.revoke("EmbedLinks");
    const { text } = await stage.platform.member("Maria").command("start voting", LUNCH);
    await stage.idle();
    expect(text).toContain('"Create Public Threads" and "Embed Links"');
    expect(stage.platform.posts()).toEqual([]);
    expect(stage.store.arenas.get(1)).toBeUndefined();
  });

  test("an arena that has ended stops asking for a lost permission after a week", async () => {
    const stage = await startStage("discord");
    const { host } = await callOnHost(stage);
    const confirmation = await host.command("stop");
    stage.platform.revoke("ViewChannel");
    await confirmation.press("Confirm");
    const { outbox } = stage.store;
    const behind = () => [outbox.arenasDue("discord"), outbox.arenasStale("discord")];
    const letDaysPass = async (days: number) => {
      stage.clock.jump(days * 24 * 60 * MINUTE);
      await stage.advance(120 * MINUTE);
    };
    await letDaysPass(0);
    await letDaysPass(6);
    expect(behind()).toEqual([[1], [1]]);

    await letDaysPass(1);
    expect(behind()).toEqual([[], []]);
  });

  test("a permission revoked in mid-run pauses the arena without a loop, and nothing is lost", async () => {
    const stage = await startStage("discord");
    const { host } = await callOnHost(stage);
    const before = sent(stage).length;
    stage.platform.revoke("SendMessagesInThreads");
    await host.command("say", { text: "Sushi is close by." });
    await stage.advance(180 * MINUTE);
    expect(statusCard(stage.platform).text).toMatch(/Paused.*"Send Messages in Threads"/);
    expect(stage.logged.warnings[0]).toContain("forbidden");
    expect(sent(stage).length - before).toBeLessThan(10);

    stage.platform.grant("SendMessagesInThreads");
    await host.press("Resume");
    await stage.idle();
    expect(postsWith(stage.platform, "Sushi is close by.")).toHaveLength(1);
    expect((await host.press("Sushi")).text).toContain("Your vote");
  });

  test("a card that could not be edited catches up once it can be", async () => {
    const stage = await startStage("discord");
    await openBallot(stage);
    stage.platform.revoke("ViewChannel");
    await stage.advance(15 * MINUTE);
    expect(statusCard(stage.platform).labels).toContain("Sushi");
    stage.platform.grant("ViewChannel");
    await stage.advance(60 * MINUTE);
    expect(statusCard(stage.platform)).toMatchObject({ labels: [], text: expect.stringContaining("Finished") });
    expect(resultCard(stage.platform).title).toBe("No votes");
  });

  test("a deleted thread stops its arena and its spending, and no other arena", async () => {
    const stage = await startStage("discord", { model: [undefined, hang] });
    const { platform } = stage;
    await openBallot(stage, { options: "Tea, Coffee" });
    const host = platform.member("Noor");
    await host.command("start voting", { ...LUNCH, ai: 3, propose: false });
    await host.press("Start");
    await stage.model.received(2);
    platform.deletePlace(platform.posts().at(-1).place);
    await stage.model.requests[1].closed;
    await host.press("Tea");
    await stage.advance(10 * MINUTE);
    expect(statusCard(platform, 2).text).toMatch(/Stopped.*thread is gone/);
    expect(stage.model.requests).toHaveLength(2);
    expect(resultCard(platform).title).toBe("Winner: Tea");
  });

  test("an arena can be stopped by its number from another channel", async () => {
    const stage = await startStage("discord");
    const host = await openBallot(stage);
    await (await host.command("stop", { arena: 1 }, stage.platform.addChannel())).press("Confirm");
    await stage.idle();
    expect(statusCard(stage.platform).text).toContain("Stopped");
  });

  test("a locked thread keeps neither a speech nor the result from the channel", async () => {
    const stage = await startStage("discord");
    const { host, thread } = await callOnHost(stage);
    stage.platform.lock(thread);
    await host.command("say", { text: "Sushi is close by." });
    await stage.advance(10 * MINUTE);
    expect(postsWith(stage.platform, "Sushi is close by.")).toMatchObject([{ place: { thread: null } }]);
    expect(resultCard(stage.platform).place.thread).toBeNull();
  });

  test("a struck speech that cannot be deleted holds nothing up, and goes once it can, even after a restart", async () => {
    const stage = await startStage("discord");
    const { host } = await callOnHost(stage);
    await host.command("say", { text: "Sushi is close by." });
    await stage.idle();
    stage.platform.fail({ on: /^DELETE /, status: 403, code: 50001 });
    await host.command("manage strike", { speech: 1 });
    await stage.advance(10 * MINUTE);
    expect(resultCard(stage.platform)).toBeDefined();
    expect(postsWith(stage.platform, "Sushi is close by.")).toHaveLength(1);
    await stage.restart();
    await stage.advance(60 * MINUTE);
    expect(postsWith(stage.platform, "Sushi is close by.")).toEqual([]);
  });

  test("a topic that AutoMod refuses as a thread's name costs no post", async () => {
    const stage = await startStage("discord");
    stage.platform.fail({ on: /threads$/, status: 400, code: 200001 });
    const { thread } = await callOnHost(stage);
    expect(postsWith(stage.platform, "your turn")).toMatchObject([{ place: thread }]);
    expect(thread.thread).not.toBeNull();
  });

  test("a post that AutoMod refuses gives way to a notice with its buttons", async () => {
    const stage = await startStage("discord");
    stage.platform.fail({ status: 400, code: 200000 });
    const host = await openBallot(stage);
    await host.press("Sushi");
    await stage.advance(10 * MINUTE);
    expect(sent(stage)[1].body.embeds[0].description).toContain("AutoMod");
    expect(resultCard(stage.platform).title).toBe("Winner: Sushi");
  });

  test("a deleted status card is put back once, and the vote ends all the same", async () => {
    const stage = await startStage("discord");
    await openBallot(stage);
    async function deleteCardAndVote(name: string) {
      stage.platform.deleteMessage(statusCard(stage.platform).id);
      await stage.platform.member(name).command("vote", { choice: "Sushi" });
      await stage.idle();
    }
    await deleteCardAndVote("Ann");
    expect(statusCard(stage.platform).text).toContain("1 person has voted");
    await stage.platform.member("Bo").press("Sushi");
    await stage.idle();
    expect(statusCard(stage.platform).text).toContain("2 people have voted");

    await deleteCardAndVote("Cy");
    expect(stage.platform.posts()).toEqual([]);
    await stage.advance(10 * MINUTE);
    expect(resultCard(stage.platform).text).toContain("Sushi 3");
  });
});
