import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { amountText } from "../../bot/view/usage.js";
import { moderationScreen } from "../../models/moderation.js";
import { StoreError } from "../../store/store-error.js";
import { damageTo, isNearlyFull } from "../../store/upkeep.js";
import { english } from "../../words/reader.js";
import { reasonOf } from "../../words/text.js";
import type { CliSetup } from "../setup.js";
import { type Diagnosis, fail, note, ok } from "./diagnosis.js";
import { checkModels } from "./models.js";
import { checkTools } from "./tools.js";

function settings({ config, warnings }: CliSetup): Diagnosis[] {
  const inTerminal = !config.discord && !config.slack;
  return [
    ok(config.file ? `${config.file} is valid.` : "There is no rostra.yaml, so the defaults apply."),
    ...warnings.map(note),
    ...(inTerminal ? [note("No token is set, so the bot runs in the terminal. See .env.example.")] : []),
  ];
}

function fromAdapter(diagnoses: { ok: boolean; text: string }[]): Diagnosis[] {
  return diagnoses.map((diagnosis) => (diagnosis.ok ? ok : fail)(diagnosis.text));
}

async function discord({ config }: CliSetup): Promise<Diagnosis[]> {
  if (!config.discord) return [];
  return fromAdapter(await (await import("../../../adapters/discord/index.js")).checkDiscord(config.discord));
}

async function slack({ config }: CliSetup): Promise<Diagnosis[]> {
  if (!config.slack) return [];
  return fromAdapter(await (await import("../../../adapters/slack/index.js")).checkSlack(config.slack));
}

/** Changes nothing, so it can be run beside a bot. */
function checkDatabase(path: string): Diagnosis[] {
  const folder = nearestFolder(path);
  if (!statSync(folder).isDirectory()) return [fail(`${folder} is not a folder. Check ROSTRA_DB.`)];
  const exists = existsSync(path);
  const diagnoses = exists ? checkDatabaseFile(path) : [ok(`${path} will be created at the first start.`)];
  const locked = (exists ? [folder, path] : [folder]).find((each) => !isWritable(each));
  if (locked) diagnoses.push(fail(`This user cannot write to ${locked}. Change its owner, or ROSTRA_DB.`));
  if (isNearlyFull(folder)) diagnoses.push(fail(`The disk of ${folder} is nearly full. Make room on it.`));
  return diagnoses;
}

function checkDatabaseFile(path: string): Diagnosis[] {
  const stats = statSync(path);
  if (!stats.isFile()) return [fail(`${path} is not a file. Set ROSTRA_DB to one, such as rostra.db in that folder.`)];
  try {
    const damage = damageTo(path);
    if (damage) return [fail(`${path} is damaged, or is no database (${damage}). Stop the bot and restore a backup.`)];
  } catch (error) {
    const reason = reasonOf(error);
    return [fail(error instanceof StoreError ? reason : `${path} cannot be read (${reason}). Check its owner.`)];
  }
  const exposed = process.platform !== "win32" && (stats.mode & constants.S_IROTH) !== 0;
  return [
    ok(`${path} passes its integrity check.`),
    ...(exposed ? [note(`Other users can read it, live games' secrets included. Run: chmod 600 ${path}`)] : []),
  ];
}

/** The bot makes whatever folders are missing below this one. */
function nearestFolder(path: string): string {
  const folder = dirname(resolve(path));
  return existsSync(folder) ? folder : nearestFolder(folder);
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function plugins({ config, catalog }: CliSetup): Diagnosis[] {
  const failed = catalog.environments.unavailable;
  const loaded = config.plugins.filter((name) => !failed.some(({ source }) => source === name));
  return [
    ...loaded.map((name) => ok(`${name} loads.`)),
    ...failed.map(({ key, source, reason }) =>
      config.plugins.includes(source)
        ? fail(`${source} does not load. Mend it, or take it out of "plugins". ${reason}`)
        : note(`${key} is unavailable: ${reason}`),
    ),
  ];
}

function spending({ config: { models, budgets, access, discord } }: CliSetup): Diagnosis[] {
  if (models.length === 0) return [];
  const [each, all] = [budgets.spaceDay, budgets.botDay].map((cap) => english(amountText(cap)));
  const daily = `Each server or workspace can use ${each} a day, and all together ${all}.`;
  if (!discord || access.spaces.length > 0) return [ok(daily)];
  return [note(`${daily} Any server that adds the bot can spend it: list yours under "access.spaces".`)];
}

async function moderation({ config }: CliSetup): Promise<Diagnosis[]> {
  if (!config.moderation) return [];
  const { url, whenDown } = config.moderation;
  try {
    await moderationScreen(config.moderation)("This is a test of the connection.");
    return [ok(`${new URL(url).host} screens text.`)];
  } catch (error) {
    const meanwhile = whenDown === "allow" ? "text is posted unscreened" : "all text is refused";
    return [fail(`${new URL(url).host}: ${reasonOf(error)} Until "moderation" is mended, ${meanwhile}.`)];
  }
}

/** By heading. One that has nothing to check finds nothing. */
export const CHECKS: Record<string, (setup: CliSetup) => Diagnosis[] | Promise<Diagnosis[]>> = {
  Config: settings,
  Discord: discord,
  Slack: slack,
  Database: ({ config }) => checkDatabase(config.database),
  Plugins: plugins,
  Models: checkModels,
  Tools: checkTools,
  Spending: spending,
  Moderation: moderation,
};
