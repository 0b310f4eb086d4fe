import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LoginError } from "../../src/bot/chat/index.js";
import { systemClock } from "../../src/bot/clock.js";
import { backUp } from "../../src/cli/backup.js";
import { diagnose } from "../../src/cli/doctor/index.js";
import { serveHealth } from "../../src/cli/health.js";
import { withLoginBackoff } from "../../src/cli/login-backoff.js";
import { Store } from "../../src/store/index.js";
import { launchBot } from "../support/bot-process.js";
import { startDiscord } from "../support/discord/index.js";
import { startModelServer } from "../support/model-server.js";
import { startSlack } from "../support/slack/index.js";
import { startStage } from "../support/stage.js";
import { folderWith } from "./folder.js";

const KEY = "key-that-stays-on-this-machine";
const LUNCH = { topic: "Where do we eat?", options: "Pizza, Sushi", duration: "1 min" };
const HAS_PRLIMIT = !spawnSync("prlimit", ["--version"]).error;
const NOON = new Date("2030-01-02T12:00:00Z");

async function started<T extends { close(): unknown }>(starting: Promise<T>): Promise<T> {
  const service = await starting;
  onTestFinished(async () => void (await service.close()));
  return service;
}

function databaseIn(folder: string): string {
  const path = join(folder, "rostra.db");
  Store.open(path).close();
  return path;
}

describe("the process", () => {
  test("starts while its model's server is down, and logs which model it chose from one that is up", async () => {
    const model = await started(startModelServer(undefined, { models: [{ id: "only-one" }] }));
    const env = { ...(await started(startDiscord())).env, OPENAI_BASE_URL: model.url };
    const first = launchBot({ folder: folderWith({}), env });
    await first.prints("Using the model only-one");
    await Promise.all([first.kill(), model.close()]);
    await launchBot({ folder: folderWith({}), env }).prints("Rostra is running.");
  });

  test("warns once of a plugin that failed", async () => {
    const { env } = await started(startDiscord());
    const bot = launchBot({ folder: folderWith({ "rostra.yaml": "plugins: gone.js" }), env });
    await bot.prints("Rostra is running.");
    expect(bot.output().match(/plugin gone\.js/g)).toHaveLength(1);
  });

  test("runs every shard, reports its health, logs nothing private, and drains on SIGTERM", async () => {
    const discord = await started(startDiscord({ shards: 2 }));
    const model = await started(startModelServer());
    const folder = folderWith({ "rostra.yaml": "health: { port: 0 }\nlogLevel: debug\n" });
    const env = { ...discord.env, OPENAI_BASE_URL: model.url, OPENAI_MODEL: "test", OPENAI_API_KEY: KEY };
    const bot = launchBot({ folder, env });
    await bot.prints("Rostra is running.");
    const health = /"health":"(http:\/\/127\.0\.0\.1:\d+)"/.exec(bot.output())?.[1];
    expect((await fetch(`${health}/health`)).status).toBe(200);

    const hosts = [0n, 1n].map((shard) =>
      discord.member("Maria", { space: String((300_000_000_000n + shard) << 22n) }),
    );
    const [host, other] = hosts;
    await host.command("start voting", { ...LUNCH, ai: 0, reasons: true });
    await other.command("start voting", { ...LUNCH, ai: 1 });
    await host.command("join");
    await host.command("begin");
    await host.command("say", { text: "It is close by." });
    await host.command("vote", { choice: "Sushi", reason: "Fresh fish" });
    await host.command("next");
    await discord.sees(({ title }) => title === "Winner: Sushi");
    const metrics = await (await fetch(`${health}/metrics`)).text();
    expect(metrics).toContain('rostra_arenas{status="lobby"} 1');
    expect(metrics).toMatch(/^rostra_model_tokens_today [1-9]/m);

    const backup = await launchBot({ folder, args: ["backup", "copy.db"] }).exited;
    expect(backup).toMatchObject({ code: 0, stdout: "copy.db\n" });

    model.reply = { stall: true };
    await other.command("begin");
    await model.received(2);
    const { code, stderr } = await bot.kill("SIGTERM");
    expect(code).toBe(0);
    const lines = stderr
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines.filter(({ arena }) => arena === 1).map(({ status }) => status)).toEqual([
      "lobby",
      "running",
      "finished",
    ]);
    expect(lines.at(-1).msg).toBe("Stopping.");
    for (const text of [KEY, env.DISCORD_TOKEN, "Sushi", "close by", "Fresh fish", "Maria", host.id, LUNCH.topic]) {
      expect(stderr).not.toContain(text);
    }
    expect(existsSync(join(folder, "rostra.db-wal"))).toBe(false);
    expect(discord.violations).toEqual([]);
  });

  test.runIf(HAS_PRLIMIT).each([0, 9000])("has an outage while its files can grow by only %i bytes", async (room) => {
    const discord = await started(startDiscord());
    const folder = folderWith({ "rostra.yaml": "health: { port: 0 }" });
    const bot = launchBot({ folder, env: discord.env });
    await bot.prints("Rostra is running.");
    const health = `${/"health":"([^"]+)"/.exec(bot.output())?.[1]}/health`;
    const limitFiles = (size) => spawnSync("prlimit", [`--pid=${bot.pid}`, `--fsize=${size}:`]);
    const maria = discord.member("Maria");
    await maria.command("start voting", { ...LUNCH, rounds: 0, ai: 0 });
    await discord.sees(({ labels }) => labels.includes("Sushi"));

    limitFiles(statSync(join(folder, "rostra.db-wal")).size + room);
    expect((await maria.press("Sushi")).text).toContain("could not be saved");
    await bot.prints("No deadline passes until it can be.");
    await vi.waitFor(async () => expect((await fetch(health)).status).toBe(503), 5000);

    limitFiles("unlimited");
    await bot.prints("The database can be written again.");
    expect((await fetch(health)).status).toBe(200);
    expect((await maria.press("Sushi")).text).toContain("Your vote: Sushi");
  });

  test("stops with one line at a bad token, and remembers the failure", async () => {
    const discord = await started(startDiscord());
    const folder = folderWith({});
    const { code, stderr } = await launchBot({ folder, env: { ...discord.env, DISCORD_TOKEN: "a.wrong.token" } })
      .exited;
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Discord refused DISCORD_TOKEN\. [^\n]*\n$/);
    expect(readFileSync(join(folder, "rostra.db-logins"), "utf8")).toMatch(/^(?!.*wrong).*"count":1/);
  });
});

test("the health check fails while a platform is not connected, and a port that is taken is explained", async () => {
  const discord = await started(startDiscord());
  const store = Store.open(join(folderWith({}), "rostra.db"));
  onTestFinished(() => store.close());
  const watched = { store, chats: [discord.chat()], clock: systemClock };
  const { url } = await started(serveHealth({ host: "127.0.0.1", port: 0 }, watched));
  const response = await fetch(`${url}/health`);
  expect([response.status, await response.text()]).toEqual([503, "discord is not connected\n"]);
  const taken = { host: "127.0.0.1", port: Number(new URL(url).port) };
  await expect(serveHealth(taken, watched)).rejects.toThrow('Change "health"');
});

test("the health check fails from a write that the database refuses until one that it takes", async () => {
  const store = Store.open(join(folderWith({}), "rostra.db"));
  onTestFinished(() => store.close());
  const { url } = await started(serveHealth({ host: "127.0.0.1", port: 0 }, { store, chats: [], clock: systemClock }));
  async function healthAfterWrite(readOnly: number) {
    store.connection.db.pragma(`query_only = ${readOnly}`);
    await store.write(() => store.inputs.add("terminal", "1", 0)).catch(() => {});
    await store.settled();
    const response = await fetch(`${url}/health`);
    return `${response.status} ${await response.text()}`;
  }
  expect(await healthAfterWrite(1)).toMatch(/^503 the latest write to the database failed: .*readonly/);
  expect(await healthAfterWrite(0)).toBe("200 ok\n");
});

describe("repeated login failures", () => {
  function supervisor() {
    const database = join(folderWith({}), "rostra.db");
    const state = { now: 0, attempts: 0 };
    const start = (token: string) =>
      withLoginBackoff(
        { database, discord: { token } },
        () => state.now,
        async () => {
          state.attempts++;
          if (token !== "good") throw new LoginError("Refused.");
        },
      ).catch((error) => error.message);
    return { state, start, database };
  }

  test("cost a few hundred logins a day, however often the bot is restarted", async () => {
    const { state, start } = supervisor();
    for (; state.now < 86_400_000; state.now += 100_000) expect(await start("bad")).toMatch(/^Refused\./);
    expect(state.attempts).toBeGreaterThan(250);
    expect(state.attempts).toBeLessThan(300);
  });

  test("never hold up a corrected token, and are forgotten after a login", async () => {
    const { state, start } = supervisor();
    for (let n = 0; n < 3; n++) await start("bad");
    expect(await start("bad")).toMatch(/^Refused\. After 3 failures .* 10 seconds\. To try now, delete /);
    expect(await start("good")).toBeUndefined();
    expect(await start("bad")).toBe("Refused.");
    expect(state.attempts).toBe(5);
  });

  test("hold up nothing if their record is damaged or the clock has gone back", async () => {
    const { state, start, database } = supervisor();
    for (let n = 0; n < 3; n++) await start("bad");
    state.now = -1;
    expect(await start("bad")).toBe("Refused.");
    writeFileSync(`${database}-logins`, '{"cou');
    expect(await start("bad")).toBe("Refused.");
  });
});

describe("a backup", () => {
  test("of a live database restores an open vote as it stood", async () => {
    const live = await startStage("terminal");
    await live.platform.member("Maria").command("start voting", { ...LUNCH, rounds: 0, ai: 0 });
    await live.idle();
    await live.platform.member("Noor").command("vote", { choice: "Sushi" });
    const copy = backUp(live.database, `${folderWith({})}/nightly/`, NOON);
    for (const name of ["Ines", "Omar"]) await live.platform.member(name).command("vote", { choice: "Pizza" });
    expect(copy).toMatch(/nightly.rostra-2030-01-02T120000Z\.db$/);
    expect(statSync(copy).mode & 0o777).toBe(0o600);

    const restoring = live.restart();
    live.clock.after(0, () => {
      for (const suffix of ["-wal", "-shm"]) rmSync(live.database + suffix, { force: true });
      copyFileSync(copy, live.database);
    });
    await restoring;
    await live.advance(60_000);
    expect(live.platform.posts().map(({ title }) => title)).toContain("Winner: Sushi");
  });

  test("overwrites nothing, and leaves nothing behind when it fails", () => {
    const folder = folderWith({ "old.db": "precious", "junk.db": "no database ".repeat(100) });
    const database = databaseIn(folder);
    for (const taken of [join(folder, "old.db"), database])
      expect(() => backUp(database, taken, NOON)).toThrow("exists");
    expect(() => backUp(database, `${database}-wal`, NOON)).toThrow("itself uses");
    expect(() => backUp(join(folder, "none.db"), undefined, NOON)).toThrow("no database at");
    expect(() => backUp(join(folder, "junk.db"), undefined, NOON)).toThrow("was not written");
    expect(readFileSync(join(folder, "old.db"), "utf8")).toBe("precious");
    expect(readdirSync(folder).sort()).toEqual(["junk.db", "old.db", "rostra.db", "rostra.db.lock"]);
  });

  test("can be made of a database that has yet to be upgraded", () => {
    const database = databaseIn(folderWith({}));
    new Database(database).exec("PRAGMA user_version = 0").close();
    expect(existsSync(backUp(database, undefined, NOON))).toBe(true);
  });
});

describe("the doctor", () => {
  async function report(folder: string, env = {}) {
    const lines: string[] = [];
    const failures = await diagnose(folder, env, (line) => lines.push(line));
    const text = lines.join("\n");
    return { failures, text, failed: text.split("\n").filter((line) => line.includes("FAIL")) };
  }

  async function everything() {
    const [discord, slack, model] = [
      await started(startDiscord()),
      await started(startSlack()),
      await started(startModelServer()),
    ];
    const folder = folderWith({
      "rostra.yaml":
        "models: { big: { model: big-1, fallback: small }, small: { model: small-1 } }\nmoderation: {}\nplugins: ./extra.mjs",
      "extra.mjs": "export default () => {};",
    });
    const env = { ...discord.env, ...slack.env, OPENAI_BASE_URL: model.url, OPENAI_API_KEY: KEY };
    return { folder, env, model, discord };
  }

  test("passes a sound set-up beside a running bot, and warns of an open allowlist", async () => {
    const { folder, env } = await everything();
    const store = Store.open(join(folder, "rostra.db"));
    onTestFinished(() => store.close());
    const { failures, text } = await report(folder, env);
    expect(failures).toBe(0);
    const subjects = ["Message Content", "SLACK_APP_TOKEN", "integrity", "extra.mjs", "big at", "small at", "screens"];
    for (const subject of subjects) expect(text).toContain(subject);
    expect(text).toMatch(/note .*access\.spaces/);
  });

  test("finds every failure in one run, and names each fix and no secret", async () => {
    const { folder, env, model } = await everything();
    model.reply = (request) => (request.model === "big-1" ? { status: 401 } : "OK");
    const database = databaseIn(folder);
    writeFileSync(database, readFileSync(database).fill(0xff, 8192, 12_288));
    writeFileSync(join(folder, "extra.mjs"), `throw new Error("${KEY}");`);
    const wrong = { DISCORD_TOKEN: "a.wrong.token", SLACK_BOT_TOKEN: "xoxb-wrong" };
    const { failed, failures, text } = await report(folder, { ...env, ...wrong });
    const fixes = [
      /Reset Token/,
      /OAuth & Permissions/,
      /restore a backup/,
      /out of "plugins"/,
      /big at .*Check the key/,
    ];
    expect(failed).toEqual(fixes.map((fix) => expect.stringMatching(fix)));
    expect(failures).toBe(5);
    for (const secret of [KEY, ...Object.values(wrong)]) expect(text).not.toContain(secret);
  });

  test("says what becomes of text while the moderation endpoint fails", async () => {
    const { url } = await started(startModelServer(undefined, { moderate: () => ({ status: 503 }) }));
    const { failed } = await report(folderWith({ "rostra.yaml": `moderation: { url: "${url}" }` }));
    expect(failed).toEqual([expect.stringContaining("all text is refused")]);
  });

  test("creates no database, and exits with 1 at a mistake in the config", async () => {
    const folder = folderWith({});
    expect((await report(folder)).failures).toBe(0);
    expect(readdirSync(folder)).toEqual([]);
    writeFileSync(join(folder, "rostra.yaml"), "budget: {}");
    const { code, stdout } = await launchBot({ folder, args: ["doctor"] }).exited;
    expect(code).toBe(1);
    expect(stdout).toMatch(/FAIL .*line 1.*Did you mean "budgets"/);
  });
});
