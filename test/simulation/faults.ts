import type { Dice } from "./dice.js";

/** How likely each fault is at each of its opportunities, in a world of middling luck. */
const RATES = {
  "crash before a commit": 0.001,
  "crash after a commit": 0.001,
  "crash before a send": 0.002,
  "crash after a send": 0.002,
  "crash after a model's reply": 0.003,
  "orderly restart": 0.05,
  "crash as a schedule opens": 0.25,
  "hours of downtime": 0.2,
  "clock set back": 0.25,
  "failed commit": 0.004,
  "full disk": 0.0004,
  "chat 429": 0.02,
  "chat 5xx before it took effect": 0.015,
  "chat 5xx after it took effect": 0.015,
  "dropped connection": 0.3,
  "silent cut": 0.3,
  "token refused": 0.2,
  "server unavailable": 0.3,
  "failed download": 0.15,
  "input delivered twice": 0.1,
  "double click": 0.05,
  "late click": 0.03,
  "click on the deadline": 0.05,
  "lost reply": 0.03,
  "model 429": 0.01,
  "model 5xx": 0.01,
  "model refuses the key": 0.003,
  "hung model": 0.01,
  "junk from a model": 0.05,
  "failed program": 0.1,
  "deleted channel": 0.04,
  "deleted thread": 0.03,
  "deleted status card": 0.06,
  "locked thread": 0.15,
  "permission withdrawn": 0.06,
  departure: 0.06,
  "host steps in": 0.25,
  "message edited": 0.15,
  "message deleted": 0.15,
  "member asks to be forgotten": 0.05,
  "member is banned": 0.25,
  "member is replaced": 0.2,
  "player never comes": 0.04,
  "latecomer takes a seat": 0.2,
  "member leaves and joins over and over": 0.1,
  "playing host referees": 0.25,
  "flood of starts": 0.025,
  "flood of topics": 0.1,
  "nested Markdown": 0.03,
  "tight budget": 0.25,
};

export type Fault = keyof typeof RATES;
export const FAULTS = Object.keys(RATES) as Fault[];

/** What people do to an arena and to each other. */
export const MISCHIEF: Fault[] = [
  "host steps in",
  "member is banned",
  "member is replaced",
  "player never comes",
  "latecomer takes a seat",
  "playing host referees",
  "member asks to be forgotten",
];

/** An error that the simulation caused. It has no stack, which would keep its whole world in memory. */
export class Injected extends Error {
  constructor(message: string) {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** How often each thing has happened. */
export class Counts extends Map<string, number> {
  add(name: string, times = 1): void {
    this.set(name, (this.get(name) ?? 0) + times);
  }
}

/** Decides when a fault strikes. Each world has its own mix, since a fault that is everywhere hides the others. */
export class Faults {
  /** Nothing goes wrong in a calm, so whatever does not come right then is the bot's own doing. */
  calm = false;
  readonly #rates: Map<Fault, number>;

  constructor(
    private readonly dice: Dice,
    only: Fault[] | undefined,
    private readonly onStrike: (fault: Fault) => void,
  ) {
    const share = (fault: Fault) => (only ? 10 * Number(only.includes(fault)) : dice.pick([0, 1, 1, 3]));
    this.#rates = new Map(FAULTS.map((fault) => [fault, RATES[fault] * share(fault)]));
  }

  strikes(fault: Fault): boolean {
    const struck = !this.calm && this.dice.chance(this.#rates.get(fault) ?? 0);
    if (struck) this.onStrike(fault);
    return struck;
  }
}
