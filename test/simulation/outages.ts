import { PLATFORMS, type PlatformName } from "./channel.js";
import type { World } from "./world.js";

/** The bot is told of the first two. Only its own requests can find out the others. */
const CAUSES = ["dropped connection", "server unavailable", "silent cut", "token refused"] as const;

/** A time in which nobody could answer: anywhere, on one platform, or in one of its servers. */
export interface Outage {
  cause: (typeof CAUSES)[number] | "bot down" | "full disk";
  platform?: PlatformName;
  space?: string;
  from: number;
  to: number;
}

export function covers(outage: Outage, platform: PlatformName, space?: string): boolean {
  return (outage.platform ?? platform) === platform && (outage.space ?? space) === space;
}

/** All of a world's outages. */
export class Outages {
  readonly all: Outage[] = [];
  readonly #current = new Set<Outage>();

  constructor(private readonly world: World) {}

  /** What keeps a platform, or one server on it, out of reach now. */
  at(platform: PlatformName, space?: string): Outage | undefined {
    for (const outage of this.#current) if (covers(outage, platform, space)) return outage;
  }

  unavailableOn(platform: PlatformName): string[] {
    return [...this.#current].flatMap((outage) => (outage.platform === platform && outage.space) || []);
  }

  /** Lays down those of the next few minutes. */
  plan(): void {
    const { dice, faults, timeline } = this.world;
    for (const cause of CAUSES) {
      const platform = dice.pick(Object.keys(PLATFORMS)) as PlatformName;
      const space = cause === "server unavailable" ? `${platform}-${dice.below(2)}` : undefined;
      timeline.after(20_000 + dice.below(400_000), () => {
        if (this.at(platform) || !faults.strikes(cause)) return;
        const from = timeline.now();
        this.#begin({ cause, platform, space, from, to: from + dice.lapse(5000, 300_000) });
      });
    }
  }

  #begin(outage: Outage): void {
    const { cause, platform, space, from, to } = outage;
    const tell = (kind: "disconnected" | "reconnected") => {
      this.world.trace("OUTAGE", kind, outage);
      if (CAUSES.indexOf(cause) < 2) this.world.listenerOn(platform)?.notice({ kind, space });
    };
    this.all.push(outage);
    this.#current.add(outage);
    tell("disconnected");
    this.world.timeline.after(to - from, () => {
      this.#current.delete(outage);
      tell("reconnected");
    });
  }
}
