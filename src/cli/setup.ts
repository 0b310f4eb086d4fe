import type { Logger } from "pino";
import { builtInCatalog, type Catalog } from "../catalog.js";
import { type Cast, castOf } from "../models/cast.js";
import { type Config, loadConfig, type Need, type Settings } from "./config/index.js";
import { resolveReferences } from "./config/references.js";
import { createLog } from "./log.js";
import { scrubber } from "./scrub.js";

export type { Config };

/** What a subcommand that plays starts from. */
export interface CliSetup {
  config: Config;
  catalog: Catalog;
  cast: Cast;
  log: Logger;
  /** What looks like a slip, or was left out because it needs something that failed to load. */
  warnings: string[];
  /** Every value that must never be shown. */
  secrets: string[];
  /** Hides each of them in a text. */
  scrub(text: string): string;
  /** Throws unless every model has its key. */
  checkKeys(): void;
}

/** Loads the plugins, and keeps the presets and personas that can be used with them. A mistake is thrown. */
export async function loadCatalog(
  settings: Settings,
): Promise<Pick<CliSetup, "catalog" | "log" | "warnings"> & Pick<Config, "personas" | "presets">> {
  const { config, secrets } = settings;
  const { formats, plugins, file, logLevel } = config;
  const log = await createLog(logLevel, secrets);
  const catalog = await builtInCatalog({ formats });
  if (file && plugins.length > 0) {
    const { loadPlugins } = await import("./plugins/index.js");
    await loadPlugins(catalog, { plugins, configFile: file, secrets });
  }
  const { personas, presets, warnings } = resolveReferences(settings, catalog);
  return { catalog, log, personas, presets, warnings: [...settings.warnings, ...warnings] };
}

/** Reads .env and rostra.yaml, and loads the plugins. A mistake is thrown. */
export async function readSetup(folder = ".", env = process.env, needs?: Need[]): Promise<CliSetup> {
  const loaded = await loadConfig(folder, env, needs);
  const { secrets, checkKeys } = loaded;
  const { catalog, log, warnings, personas, presets } = await loadCatalog(loaded);
  const config = { ...loaded.config, personas, presets };
  return { config, catalog, cast: castOf(config, log), log, warnings, secrets, scrub: scrubber(secrets), checkKeys };
}

/** Like `readSetup`, and logs the warnings. */
export async function loadSetup(folder = ".", env = process.env, needs?: Need[]): Promise<CliSetup> {
  const setup = await readSetup(folder, env, needs);
  for (const warning of setup.warnings) setup.log.warn(warning);
  return setup;
}
