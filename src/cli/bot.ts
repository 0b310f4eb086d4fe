import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { Chat } from "../bot/chat/index.js";
import { systemClock } from "../bot/clock.js";
import { Bot } from "../bot/index.js";
import type { Policy, Services } from "../bot/services.js";
import { closeTools, survey } from "../models/cast.js";
import { moderationScreen } from "../models/moderation.js";
import { painter } from "../pictures/index.js";
import { Store } from "../store/index.js";
import { withLoginBackoff } from "./login-backoff.js";
import { type CliSetup, type Config, loadSetup } from "./setup.js";

/** How long a shutdown waits for posts and replies. Whatever is cut off is on disk. Docker kills after ten seconds. */
const DRAIN_MS = 8000;

function policyOf(
  { presets, access, budgets, absent, retentionDays, moderation }: Config,
  inTerminal: boolean,
): Policy {
  return {
    presets,
    spaces: inTerminal ? [] : access.spaces,
    budgets,
    absent,
    retentionDays,
    moderation: moderation && { screen: moderationScreen(moderation), whenDown: moderation.whenDown },
  };
}

/** A platform's SDK is loaded only if its token is set. */
async function platformChats({ config: { discord, slack }, log }: CliSetup): Promise<Chat[]> {
  const chats: Chat[] = [];
  if (discord) {
    const { discordChat } = await import("../../adapters/discord/index.js");
    chats.push(discordChat({ ...discord, log, paint: painter((message) => log.warn(message)) }));
  }
  if (slack) chats.push((await import("../../adapters/slack/index.js")).slackChat({ ...slack, log }));
  return chats;
}

async function terminal({ cast, log }: CliSetup, onEnd: () => void): Promise<Chat> {
  // The log shares the screen with the conversation.
  if (log.level === "info") log.level = "warn";
  const greeting = [
    "Rostra is running in this terminal, since no Discord or Slack token is set. Try:",
    '  /arena start voting topic:"Where do we eat?" options:"Pizza, Sushi, Tacos"',
  ];
  if (cast.models.size === 0) {
    greeting.push(
      "No model is connected, so AI seats are practice bots. To connect one, put OPENAI_API_KEY in .env, " +
        "or OPENAI_BASE_URL for a local one (see .env.example).",
    );
  }
  const { terminalChat } = await import("../../adapters/terminal/index.js");
  return terminalChat({ input: process.stdin, output: process.stdout, greeting, onEnd });
}

function logStart({ config, catalog, log }: CliSetup, version: string, healthUrl: string | undefined): void {
  const { database, models, budgets, access, discord } = config;
  // A plugin that failed has had its warning.
  const unavailable = catalog.environments.unavailable.filter(({ source }) => !config.plugins.includes(source));
  for (const { key, reason } of unavailable) log.warn(`${key} is unavailable: ${reason}`);
  const details = { database, models: models.map(({ name }) => name), budgets, health: healthUrl };
  log.info({ version, ...details, moderation: config.moderation?.whenDown ?? "off" }, "Rostra is running.");
  if (discord && models.length > 0 && access.spaces.length === 0) {
    log.warn('Any server that adds the bot gets a daily budget of its own. List yours under "access.spaces".');
  }
}

/** Runs the bot until a signal comes or, in the terminal, until the input ends. */
export async function runBot(version: string): Promise<void> {
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  // Under `npm start` one Ctrl-C arrives twice, so a second signal must not cut the shutdown short.
  process.on("SIGTERM", finish).on("SIGINT", finish);
  // A log that cannot be written, as on a full disk, is no reason to stop.
  process.stderr.on("error", () => {});

  // Where the machine has memory to spare, V8 would let the heap grow to four times what is in use before collecting.
  setFlagsFromString("--heap-growing-percent=25");

  const setup = await loadSetup();
  const { config, catalog, cast, log } = setup;
  // Node's own report would be neither JSON nor scrubbed of secrets.
  process.on("uncaughtException", (err) => {
    log.fatal({ err }, "Rostra has crashed. Its arenas will go on at the next start.");
    exit(1);
  });
  const store = Store.open(config.database);
  const platforms = await platformChats(setup);
  const chats = platforms.length > 0 ? platforms : [await terminal(setup, finish)];
  const policy = policyOf(config, platforms.length === 0);
  const services: Services = { store, chats, catalog, cast, log, policy, clock: systemClock };
  const health = config.health && (await (await import("./health.js")).serveHealth(config.health, services));

  // Nothing waits for this, so the bot starts while a model's server is down.
  void survey(cast);
  const bot = new Bot(services);
  const started = withLoginBackoff(config, Date.now, () => bot.start());
  await Promise.race([started.then(() => logStart(setup, version, health?.url)), finished]);
  await finished;

  log.info("Stopping.");
  health?.close();
  const stopped = Promise.all([bot.stop(), closeTools(cast)]);
  const drained = await Promise.race([stopped.then(() => true), sleep(DRAIN_MS, false)]);
  if (!drained) log.warn("Some work was cut off. It will be done at the next start.");
  store.close();
  exit(0);
}

/** Ends the process once its output is written, even if a plugin has left a timer or a socket open. */
function exit(code: number): void {
  process.stderr.write("", () => process.stdout.write("", () => process.exit(code)));
}
