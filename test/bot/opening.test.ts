import { expect, test } from "vitest";
import { planOf } from "../../src/bot/commands/start/plan.js";
import { startableNamed } from "../../src/bot/startables.js";
import { startStage } from "../support/stage.js";
import { MINUTE, openBallot, resultCard, statusCard } from "./lunch.js";

function open({ bot, services, platform }, key: string) {
  const plan = planOf(
    services,
    { platform: "", space: "" },
    startableNamed(services, "debate"),
    { topic: "Ban cars" },
    [],
  );
  const venue = { ...platform.place, platform: services.chats[0].platform };
  return bot.opener.open(plan, venue, { id: "host", name: "Maria" }, key);
}

test.each(["terminal", "discord", "slack"] as const)(
  "on %s, an arena opens with no command behind it",
  async (name) => {
    const stage = await startStage(name);
    const noor = stage.platform.member("Noor");
    await open(stage, "monday");
    await stage.idle();
    await noor.command("join", { side: "For" });
    await stage.advance(2 * MINUTE);
    expect(statusCard(stage.platform).text).toMatch(/Proposer \(For\): Noor.*hosted by Maria/s);
    expect(stage.platform.posts().at(-1).pinged).toEqual([noor.id]);
  },
);

test("a key opens one arena, also when it is given twice at once or again after a restart", async () => {
  const stage = await startStage("terminal");
  await Promise.allSettled([open(stage, "monday"), open(stage, "monday")]);
  await stage.restart();
  await expect(open(stage, "monday")).rejects.toMatchObject({ text: { key: "refusal.repeated" } });
  expect(stage.store.archive.all()).toEqual([1]);
});

test("what an arena's end sets going is saved with it, or else it has not ended", async () => {
  const stage = await startStage("terminal");
  const seen = [];
  stage.bot.runner.saveWithEnd(({ id }) => () => {
    seen.push([stage.store.connection.db.inTransaction, stage.store.arenas.get(id).status]);
    if (seen.length === 1) throw new Error("Not now.");
  });
  const host = await openBallot(stage);
  await host.press("Sushi");

  expect((await host.command("next")).text).toContain("could not be saved");
  expect(stage.store.arenas.get(1).status).toBe("running");
  await host.command("next");
  await stage.idle();
  expect(resultCard(stage.platform).title).toBe("Winner: Sushi");
  expect(seen).toEqual(Array(2).fill([true, "finished"]));
});
