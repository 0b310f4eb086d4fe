import type { Database } from "better-sqlite3";

// What the database has held, where the bot keeps only the latest. Triggers write it, so it has exactly what was
// committed, and it is in temporary tables, which are no part of the bot's file. Its times are the true ones.

const JOURNAL = `
  CREATE TEMP TABLE openings (arena_id, host_id, hosted, at);
  CREATE TEMP TRIGGER opening AFTER INSERT ON arenas BEGIN
    INSERT INTO openings SELECT new.id, new.host_id, count(*), true_time() FROM arenas
    WHERE host_mark = new.host_mark AND ended_at IS NULL AND id NOT IN (SELECT arena_id FROM matches);
  END;

  CREATE TEMP TABLE stops (arena_id, at);
  CREATE TEMP TRIGGER stop AFTER UPDATE OF status ON arenas WHEN new.status = 'stopped' AND old.status != 'stopped' BEGIN
    INSERT INTO stops VALUES (new.id, true_time());
  END;

  CREATE TEMP TABLE schedulings (id, channel, first_at, at);
  CREATE TEMP TRIGGER scheduling AFTER INSERT ON schedules BEGIN
    INSERT INTO schedulings VALUES (new.id, new.channel, new.next_at, true_time());
  END;

  -- A lobby or a step has ended, or a vote has stopped taking ballots, when its time was up.
  CREATE TEMP TABLE expiries (arena_id, subject, due_at, at, last_ref, reason);
  CREATE TEMP TRIGGER expiry AFTER UPDATE OF timer ON arenas
  WHEN old.timer IS NOT new.timer AND old.status != 'paused' AND old.timer ->> 'endsAt' <= bot_time()
    AND NOT coalesce(old.timer ->> 'closed', 0)
    AND (old.timer ->> 'subject' IS NOT new.timer ->> 'subject' OR new.timer ->> 'closed'
      OR new.timer ->> 'lapsed' IS NOT old.timer ->> 'lapsed')
  BEGIN
    INSERT INTO expiries VALUES (new.id, old.timer ->> 'subject', (old.timer ->> 'endsAt') + true_time() - bot_time(),
      true_time(), (SELECT max(ref) FROM events WHERE arena_id = new.id), new.status_reason);
  END;

  -- A deadline that had come was moved.
  CREATE TEMP TABLE delays (arena_id, due_at);
  CREATE TEMP TRIGGER delay AFTER UPDATE OF timer ON arenas
  WHEN old.timer IS NOT new.timer AND old.timer ->> 'endsAt' <= bot_time()
    AND new.timer ->> 'subject' = old.timer ->> 'subject' AND new.timer ->> 'startedAt' > old.timer ->> 'startedAt'
  BEGIN
    INSERT INTO delays VALUES (new.id, (old.timer ->> 'endsAt') + true_time() - bot_time());
  END;
`;

export function keepJournal(db: Database, clocks: Record<"true_time" | "bot_time", () => number>): void {
  for (const [name, now] of Object.entries(clocks)) db.function(name, now);
  db.pragma("temp_store = MEMORY");
  db.exec(JOURNAL);
}
