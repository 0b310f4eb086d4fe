import { oneLine, plural, reasonOf } from "../../words/text.js";
import { describeFailure } from "../failure.js";
import { type CliSetup, readSetup } from "../setup.js";
import { CHECKS } from "./checks.js";
import { type Diagnosis, fail } from "./diagnosis.js";

/** `rostra doctor`. */
export async function runDoctor(): Promise<void> {
  const failures = await diagnose(".", process.env, (line) => process.stdout.write(`${line}\n`));
  // A plugin may have left a timer or a socket open.
  process.stdout.write("", () => process.exit(failures > 0 ? 1 : 0));
}

/** Prints each heading's diagnoses as they come, since a model can be slow, and returns how many checks failed. */
export async function diagnose(folder: string, env: NodeJS.ProcessEnv, print: (line: string) => void): Promise<number> {
  let setup: CliSetup;
  try {
    setup = await readSetup(folder, env);
  } catch (error) {
    print(draw("Config", [fail(describeFailure(error, env))]));
    print("Nothing else can be checked until that is mended.");
    return 1;
  }

  let failures = 0;
  for (const [heading, check] of Object.entries(CHECKS)) {
    const diagnoses = await (async () => check(setup))().catch((error) => [fail(reasonOf(error))]);
    if (diagnoses.length > 0) print(setup.scrub(draw(heading, diagnoses)));
    failures += diagnoses.filter(({ mark }) => mark === "FAIL").length;
  }
  print(failures === 0 ? "Nothing failed." : `${plural(failures, "check")} failed.`);
  return failures;
}

function draw(heading: string, diagnoses: Diagnosis[]): string {
  return [heading, ...diagnoses.map(({ mark, text }) => `  ${mark.padEnd(4)}  ${oneLine(text)}`)].join("\n");
}
