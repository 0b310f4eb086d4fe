import { closeTools } from "../../models/cast.js";
import { checkToolUse } from "../../models/check.js";
import { toolsOf } from "../../models/researcher.js";
import type { ToolServer } from "../../models/tool-server.js";
import { clip, didYouMean, listed, reasonOf } from "../../words/text.js";
import type { CliSetup } from "../setup.js";
import { type Diagnosis, fail, note, ok } from "./diagnosis.js";

const LIST_LENGTH = 300;

/** Starts each server, and reads its list. It calls no tool, since a call may cost money or change something. */
export async function checkTools({ cast }: CliSetup): Promise<Diagnosis[]> {
  const { tools: servers = [], personas } = cast;
  try {
    const diagnoses = (await Promise.all(servers.map(diagnose))).flat();
    for (const server of servers) {
      if (personas.some(({ toolkit }) => toolkit?.servers.includes(server))) continue;
      diagnoses.push(note(`${server.settings.name}: No persona uses it. Name it under a persona's "tools".`));
    }
    for (const { name, model, toolkit } of personas) {
      if (!toolkit) continue;
      const lists = await Promise.all(toolkit.servers.map((server) => toolsOf(server).catch(() => [])));
      const tools = lists.flat().map(({ tool }) => tool);
      if (!model) diagnoses.push(note(`${name} has tools and no model, so calls none.`));
      if (!model || tools.length === 0) continue;
      const problem = await checkToolUse(model, tools);
      const who = `${name}'s model, ${model.name},`;
      diagnoses.push(problem ? fail(`${who} failed when offered tools. ${problem}`) : ok(`${who} accepts the tools.`));
    }
    return diagnoses;
  } finally {
    await closeTools(cast);
  }
}

async function diagnose(server: ToolServer): Promise<Diagnosis[]> {
  const { name, allow } = server.settings;
  const tools = await server.listed().catch((error: unknown) => reasonOf(error));
  if (typeof tools === "string") return [fail(`${name}: ${tools}`)];
  const names = tools.map((tool) => tool.name.replace(/\p{Cc}/gu, " "));
  const has = names.length > 0 ? `It has ${clip(listed(names), LIST_LENGTH)}.` : "It has none.";
  return allow.map((id) => {
    const tool = tools.find((each) => each.name === id);
    if (!tool) return fail(`${name} has no tool "${id}".${didYouMean(id, names)} ${has}`);
    const { readOnlyHint, destructiveHint } = tool.annotations ?? {};
    if (readOnlyHint ?? !destructiveHint) return ok(`${name} has "${id}".`);
    return note(
      `${name} says that "${id}" changes things. Members can talk a model into calling it: take it out of "allow".`,
    );
  });
}
