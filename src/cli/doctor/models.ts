import { checkModel } from "../../models/check.js";
import { chooseFrom, entryFor, type Listed } from "../../models/listing.js";
import { connectModel, type Model, type ModelSettings } from "../../models/model.js";
import { didYouMean, listed, plural } from "../../words/text.js";
import type { CliSetup } from "../setup.js";
import { type Diagnosis, fail, note, ok } from "./diagnosis.js";

/** Below this, a debate is judged from notes and a long game is mostly forgotten. */
const SMALL_CONTEXT_TOKENS = 4096;
const NAMES_SHOWN = 8;
const NO_SCHEMA =
  "The server refuses or ignores a JSON schema, so ballots and rulings are asked for in words alone. A small model will spoil some.";

export async function checkModels({ config }: CliSetup): Promise<Diagnosis[]> {
  if (config.models.length === 0) return [note("None is set, so AI seats are practice bots. See .env.example.")];
  const diagnoses: Diagnosis[] = [];
  // One after another, since two on one machine may not both fit in its memory.
  for (const settings of config.models) diagnoses.push(...(await diagnose(settings)));
  return diagnoses;
}

async function diagnose(settings: ModelSettings): Promise<Diagnosis[]> {
  const model = connectModel(settings);
  await model.survey?.ready();
  const checkup = await checkModel(model);
  const problem = checkup.kind === "fails" && checkup.problem;
  const list = model.survey?.list;
  // The name that was tried for want of any other would mean nothing to the operator.
  const name = problem && settings.assumed?.model && !chooseFrom(list ?? []) ? "The default model" : model.name;
  const where = `${name} at ${new URL(settings.url).host}`;
  const warnings = [
    checkup.kind === "answers" && !checkup.holdsSchema && NO_SCHEMA,
    list && listWarning(settings, model, list),
    contextWarning(settings, model),
  ];
  return [
    problem ? fail(`${where}: ${problem}`) : ok(`${where} answers. ${contextText(settings, model)}`),
    ...warnings.flatMap((warning) => (warning ? note(`${name}: ${warning}`) : [])),
  ];
}

function contextText({ assumed }: ModelSettings, { provider, survey }: Model): string {
  const size = plural(provider.contextTokens, "token");
  if (survey?.servedContext !== undefined || !assumed?.context) return `Rostra uses ${size} of context.`;
  return `It does not state its context, so Rostra assumes ${size}.`;
}

function listWarning({ assumed }: ModelSettings, { id }: Model, list: Listed[]): string | undefined {
  const names = list.map((entry) => entry.id);
  const more = names.length > NAMES_SHOWN ? [`${names.length - NAMES_SHOWN} more`] : [];
  const offered = names.length > 0 ? `It has ${listed([...names.slice(0, NAMES_SHOWN), ...more])}.` : "It has none.";
  if (assumed?.model && !chooseFrom(list)) return `Set OPENAI_MODEL to one of the server's models. ${offered}`;
  const entry = entryFor(id, list);
  if (!entry) return `The server does not list "${id}".${didYouMean(id, names)} ${offered}`;
  if (!entry.shutdown) return undefined;
  const successor = chooseFrom(list.filter(({ shutdown }) => !shutdown))?.id;
  return `"${id}" has the shutdown date ${entry.shutdown}. Name another model${successor ? `, such as ${successor}` : ""}.`;
}

function contextWarning({ assumed, contextTokens, maxTokens = 0 }: ModelSettings, { survey }: Model) {
  const served = survey?.servedContext;
  if (served === undefined) return undefined;
  const raise = survey?.dialect === "ollama" ? "Raise OLLAMA_CONTEXT_LENGTH" : "Start the server with a larger one";
  const has = `The server gives it a context of ${plural(served, "token")}`;
  if (!assumed?.context && served < contextTokens) return `${has}, which is less than "contextTokens". ${raise}.`;
  if (served <= maxTokens) return `${has}, which leaves no room for "maxTokens". ${raise}.`;
  return served < SMALL_CONTEXT_TOKENS ? `${has}, so much of a long game will be left out. ${raise}.` : undefined;
}
