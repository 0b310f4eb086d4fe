import type { Evidence } from "../evidence.js";

export function* everyMatchIsOpenedAndHeardOnce({ world, arena, log }: Evidence) {
  const matches = world.disk.query(
    `SELECT id, match, status, report FROM matches JOIN arenas ON id = arena_id WHERE parent_id = ?`,
    arena.id,
  );
  const reports = log.flatMap(({ event }) => (event.kind === "reported" ? event.report : []));
  // An arena is saved as a match of this one, with or without the row that ties the two.
  const sql = "SELECT id, attendance ->> '$.match.id' AS match FROM arenas WHERE attendance ->> '$.match.parent' = ?";
  const opened = arena.environment === "tournament" ? world.disk.query(sql, arena.id) : [];
  for (const { id, match } of opened) {
    if (opened.some((other) => other.match === match && other.id < id)) yield `Its match ${match} opened twice.`;
    if (!matches.some((row) => row.id === id)) yield `Its match ${id} opened, and it was never told.`;
  }
  for (const { id, status, report } of matches) {
    const isLive = !["finished", "stopped"].includes(status);
    if (isLive && ["finished", "stopped"].includes(arena.status)) yield `Its match ${id} has outlived it.`;
    if (!isLive && JSON.parse(report).kind === "opened") yield `Its match ${id} ended with no report.`;
    const endings = reports.filter((each) => "arena" in each && each.arena === id && each.kind !== "opened");
    const heard = endings.filter(({ kind }) => kind === "overruled").length;
    const overrules = world.deliveries.filter(
      ({ deed, outcome }) => deed.command === "manage overrule" && deed.arenaId === id && outcome !== "refusal",
    );
    if (endings.length - heard > 1) yield `The end of its match ${id} was heard ${endings.length - heard} times.`;
    if (heard > overrules.length)
      yield `Its match ${id} was overruled ${overrules.length} times, and it heard of ${heard}.`;
    if (endings.length > 0) world.counts.add("match heard");
    if (arena.status === "running" && !isLive && endings.length === 0)
      yield `The end of its match ${id} was not heard.`;
  }
}
