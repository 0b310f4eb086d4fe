import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const MAIN = fileURLToPath(new URL("../../dist/src/main.js", import.meta.url));

/** An empty folder that is removed when the test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "rostra-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export interface Launch {
  /** Where it looks for `.env`, `rostra.yaml` and the database. A restart uses the same one. */
  folder: string;
  /** Its whole environment, so that no real token reaches it. A loopback platform has its own as `env`. */
  env?: Record<string, string>;
  args?: string[];
  /** The script to run, if not this build of `rostra`. */
  main?: string;
}

/** Runs the built `rostra` in a process of its own, which is killed when the test ends. */
export function launchBot({ folder, env = {}, args = [], main = MAIN }: Launch) {
  const child = spawn(process.execPath, [main, ...args], { cwd: folder, env });
  const printed = { stdout: "", stderr: "" };
  const news = new EventEmitter();
  let ended = false;
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
      news.emit("news");
    });
  }
  const exited = once(child, "close").then(([code, signal]) => {
    ended = true;
    news.emit("news");
    return { code: code as number | null, signal: signal as NodeJS.Signals | null, ...printed };
  });
  const output = () => printed.stdout + printed.stderr;
  const kill = (signal: NodeJS.Signals = "SIGKILL") => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(async () => void (await kill()));

  return {
    pid: child.pid,
    stdin: child.stdin,
    /** All that it has printed, on both streams. */
    output,
    /** Resolves once it has gone, with its exit code and what it printed. */
    exited,
    /** Sends a signal, and resolves as `exited` does. */
    kill,
    /** Resolves once it has printed this, and rejects if it exits first. */
    async prints(wanted: string | RegExp): Promise<void> {
      while (!(typeof wanted === "string" ? output().includes(wanted) : wanted.test(output()))) {
        if (ended) throw new Error(`It exited without printing ${wanted}:\n${output()}`);
        await once(news, "news");
      }
    },
  };
}

export type BotProcess = ReturnType<typeof launchBot>;
