import type { Sql } from "./sql.js";

/** A "speech" is a person's or a model's words. It and a "notice" go to the arena's thread, the rest to its channel. */
export type Purpose = "status" | "speech" | "notice" | "bulletin" | "result";

export interface Post {
  id: number;
  purpose: Purpose;
  ref: number | null;
  /** JSON, until the post has been dealt with. */
  card: string | null;
  state: "pending" | "sent" | "dropped";

  /** Where it went. */
  thread: string | null;
  messageId: string | null;
  createdAt: number;
}

const POST = `SELECT id, purpose, ref, card, state, thread, message_id AS messageId, created_at AS createdAt
  FROM outbox`;
const STANDING = "state != 'dropped' AND retracted = 0";
const DUE = "(state = 'pending' OR (state = 'sent' AND retracted = 1))";
const SPENT = "awaits IS NOT NULL AND spent = 1 AND state = 'sent' AND retracted = 0";
const UNSENT = `arena_id = ? AND ${DUE} AND message_id IS NULL AND retracted = 0`;
/** What an edit or a removal `awaits` once it has been put off. A removal's `retracted` is then 2, so that it is not due. */
const PERMISSION = "'permission'";

export class OutboxRows {
  constructor(private readonly sql: Sql) {}

  add(arenaId: number, post: { purpose: Purpose; ref?: number; awaits?: string; card: object }, now: number): void {
    this.sql.run(
      "INSERT INTO outbox (arena_id, purpose, ref, awaits, card, state, created_at) VALUES (?, ?, ?, ?, ?, 'pending', ?)",
      ...[arenaId, post.purpose, post.ref, post.awaits, JSON.stringify(post.card), now],
    );
  }

  /** The oldest post that has yet to be sent, or taken down. */
  next(arenaId: number): Post | undefined {
    return this.sql.get(`${POST} INDEXED BY outbox_due WHERE arena_id = ? AND ${DUE} ORDER BY id LIMIT 1`, arenaId);
  }

  arenasDue(platform: string): number[] {
    return this.sql.column(
      `SELECT DISTINCT arena_id FROM outbox INDEXED BY outbox_due CROSS JOIN arenas ON arenas.id = arena_id
      WHERE ${DUE} AND platform = ?`,
      platform,
    );
  }

  /** Records that `post` arrived. If its card was replaced on the way, it stays pending, to be sent as an edit. */
  markSent({ id, card }: Post, thread: string | null, messageId: string): void {
    this.sql.run(
      `UPDATE outbox SET state = iif(card IS NULL OR card = @card, 'sent', 'pending'), card = nullif(card, @card),
        thread = @thread, message_id = @messageId
      WHERE id = @id`,
      { id, card, thread, messageId },
    );
  }

  markDropped(id: number): void {
    this.sql.run("UPDATE outbox SET state = 'dropped', card = NULL WHERE id = ?", id);
  }

  /** Sets aside an edit or a removal that the platform does not allow just now, so that later posts can go. */
  putOff(id: number): void {
    this.sql.run(
      `UPDATE outbox SET state = 'sent', retracted = iif(retracted, 2, 0), awaits = ${PERMISSION}, spent = 0 WHERE id = ?`,
      id,
    );
  }

  /** Makes what was put off due again. */
  takeUp(arenaId: number): void {
    this.sql.run(
      `UPDATE outbox INDEXED BY outbox_prompts
      SET state = iif(card IS NULL, state, 'pending'), retracted = min(retracted, 1), awaits = NULL
      WHERE arena_id = ? AND awaits = ${PERMISSION}`,
      arenaId,
    );
  }

  arenasPutOff(platform: string): number[] {
    return this.sql.column(
      `SELECT DISTINCT arena_id FROM outbox INDEXED BY outbox_prompts CROSS JOIN arenas ON arenas.id = arena_id
      WHERE awaits = ${PERMISSION} AND platform = ?`,
      platform,
    );
  }

  /** Has a waiting status card overtake the other posts. None of them may be on its way, or in doubt. */
  putCardFirst(arenaId: number): void {
    const first = "(SELECT min(min(id), 0) - 1 FROM outbox)";
    this.sql.run(`UPDATE outbox SET id = ${first} WHERE ${UNSENT} AND purpose = 'status'`, arenaId);
  }

  replaceCard(id: number, card: object): void {
    this.sql.run("UPDATE outbox SET card = ? WHERE id = ? AND retracted = 0", JSON.stringify(card), id);
  }

  /** Has the posts that show an event taken down, or never sent. */
  retract(arenaId: number, ref: number): void {
    this.sql.run("UPDATE outbox SET retracted = 1, card = NULL WHERE arena_id = ? AND ref = ?", arenaId, ref);
  }

  /** Marks as spent each prompt that asks for something other than what is still `awaited`. */
  spendPrompts(arenaId: number, awaited: string[]): void {
    this.sql.run(
      `UPDATE outbox INDEXED BY outbox_prompts SET spent = 1
      WHERE arena_id = ? AND awaits != ${PERMISSION} AND spent = 0 AND awaits NOT IN (SELECT value FROM json_each(?))`,
      ...[arenaId, JSON.stringify(awaited)],
    );
  }

  /** The spent prompts that are still up. */
  spent(arenaId: number): Post[] {
    return this.sql.all(`${POST} INDEXED BY outbox_prompts WHERE arena_id = ? AND ${SPENT} ORDER BY id`, arenaId);
  }

  arenasUntidy(platform: string): number[] {
    return this.sql.column(
      `SELECT DISTINCT arena_id FROM outbox INDEXED BY outbox_prompts CROSS JOIN arenas ON arenas.id = arena_id
      WHERE ${SPENT} AND platform = ?`,
      platform,
    );
  }

  markRemoved(id: number): void {
    this.sql.run("UPDATE outbox SET state = 'dropped', retracted = 1, card = NULL, awaits = NULL WHERE id = ?", id);
  }

  /** Leaves a spent prompt standing for good. */
  keep(id: number): void {
    this.sql.run("UPDATE outbox SET awaits = NULL WHERE id = ?", id);
  }

  /** How many speeches have yet to be sent. */
  speechesUnsent(arenaId: number): number {
    const text = `SELECT count(DISTINCT ref) FROM outbox INDEXED BY outbox_due WHERE ${UNSENT} AND purpose = 'speech'`;
    return this.sql.value<number>(text, arenaId) ?? 0;
  }

  /**
   * Gives up what has yet to be sent to an arena's thread. The first new post may have arrived, even if an edit is now
   * ahead of it. It is kept, or it could never be taken down.
   */
  dropUnsent(arenaId: number): void {
    const first = `SELECT min(id) FROM outbox INDEXED BY outbox_due WHERE arena_id = ? AND ${DUE} AND message_id IS NULL`;
    this.sql.run(
      `UPDATE outbox INDEXED BY outbox_due SET state = 'dropped', card = NULL
      WHERE ${UNSENT} AND purpose IN ('speech', 'notice') AND id != ?`,
      ...[arenaId, this.sql.value(first, arenaId)],
    );
  }

  /** The posts that have been sent or will be, oldest first. */
  standing(arenaId: number): Post[] {
    return this.sql.all(`${POST} WHERE arena_id = ? AND ${STANDING} ORDER BY id`, arenaId);
  }

  /**
   * Has a post say something else, by an edit if it has been sent. With no card it is taken down. One that is not known
   * to have arrived is marked as `revised`, since its earlier card may have.
   */
  revise(id: number, card: object | undefined): void {
    const text = `UPDATE outbox SET state = 'pending', card = iif(message_id IS NULL, json_set(@card, '$.revised', 1), @card)
      WHERE id = @id`;
    if (card) this.sql.run(text, { card: JSON.stringify(card), id });
    else this.sql.run("UPDATE outbox SET retracted = 1, card = NULL WHERE id = ?", id);
  }

  /** The posts that show one event. */
  showing(arenaId: number, ref: number): Post[] {
    return this.sql.all(`${POST} WHERE arena_id = ? AND ref = ? AND ${STANDING} ORDER BY id`, arenaId, ref);
  }

  statusCard(arenaId: number): Post | undefined {
    return this.sql.get(`${POST} WHERE arena_id = ? AND purpose = 'status' AND state = 'sent'`, arenaId);
  }

  /** Those that were deleted count too. */
  countStatusCards(arenaId: number): number {
    const text = "SELECT count(*) FROM outbox WHERE arena_id = ? AND purpose = 'status'";
    return this.sql.value<number>(text, arenaId) ?? 0;
  }

  /** The first message of a speech. */
  speech(arenaId: number, ref: number): Post | undefined {
    return this.sql.get(
      `${POST} WHERE arena_id = ? AND purpose = 'speech' AND ref = ? AND state = 'sent'`,
      arenaId,
      ref,
    );
  }

  markStale(arenaId: number): void {
    this.sql.run("INSERT INTO stale_cards VALUES (?, 1) ON CONFLICT DO UPDATE SET changes = changes + 1", arenaId);
  }

  /** How many changes the status card is behind. */
  staleness(arenaId: number): number {
    return this.sql.value<number>("SELECT changes FROM stale_cards WHERE arena_id = ?", arenaId) ?? 0;
  }

  /** Records an edit that caught up on `staleness` changes. The card stays stale if there have been more. */
  markFresh(arenaId: number, staleness: number): void {
    this.sql.run("DELETE FROM stale_cards WHERE arena_id = ? AND changes = ?", arenaId, staleness);
  }

  arenasStale(platform: string): number[] {
    const text = "SELECT arena_id FROM stale_cards CROSS JOIN arenas ON arenas.id = arena_id WHERE platform = ?";
    return this.sql.column(text, platform);
  }
}
