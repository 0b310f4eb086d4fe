-- From Rostra 0.1 to 0.2.
-- A "mark" is a hash of a person's id. It lets a limit or a ban outlast their being forgotten, without their name.

-- ==== Changes to the tables of format 1 ====

-- Format 1 hashed an arena's wording into its digest. Each live arena takes a new one when it is next loaded.
UPDATE arenas SET digest = NULL;

-- A move that picks a choice now says so with a label. Only that tells a vote for "Player 2" from those words.
UPDATE events SET body = json_set(body, '$.label', body ->> 'text')
WHERE kind = 'moved' AND body ->> 'text' IN (SELECT name FROM seats WHERE seats.arena_id = events.arena_id);

-- The phrase behind status_reason, which stays in English.
ALTER TABLE arenas ADD COLUMN status_phrase TEXT;
-- Who is invited, who has left and whose questions are waiting, all by their guest names.
ALTER TABLE arenas ADD COLUMN attendance TEXT;
-- Whose live arena it is, and whose budget pays for it. Erased when the arena ends.
ALTER TABLE arenas ADD COLUMN host_mark TEXT;

-- The person's own message, for what they typed on an open floor. It leads to them, so it goes when they are forgotten.
ALTER TABLE speakers ADD COLUMN message_id TEXT;
CREATE INDEX speakers_by_message ON speakers (message_id) WHERE message_id IS NOT NULL;

-- What a prompt asks for, such as "step 4". Once that is no longer awaited the post is spent, and is taken down.
ALTER TABLE outbox ADD COLUMN awaits TEXT;
ALTER TABLE outbox ADD COLUMN spent INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outbox_prompts ON outbox (arena_id) WHERE awaits IS NOT NULL;

-- Forgetting finds a person through these, without reading every arena.
CREATE INDEX arenas_by_person ON arenas (host_id) WHERE host_id IS NOT NULL;
CREATE INDEX seats_by_person ON seats (person_id) WHERE person_id IS NOT NULL;
CREATE INDEX guests_by_person ON guests (person_id) WHERE person_id IS NOT NULL;
CREATE INDEX placings_by_person ON placings (player) WHERE kind = 'person' AND player IS NOT NULL;

-- A channel's history passes over the arenas of its threads.
DROP INDEX arenas_by_channel;
CREATE INDEX arenas_by_place ON arenas (platform, space, channel, home_thread);

-- What has expired is found without reading what has not.
CREATE INDEX inputs_by_time ON inputs (at);
CREATE INDEX spending_by_day ON spending (scope, day) WHERE scope != 'arena';

-- ==== People ====

-- The ids on each arena's list of voters. The list itself is in house_rules, where no index reaches.
CREATE TABLE listed_voters (
  arena_id INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
  person_id TEXT NOT NULL,
  PRIMARY KEY (arena_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX listed_voters_by_person ON listed_voters (person_id);

INSERT OR IGNORE INTO listed_voters
SELECT arenas.id, value ->> 'id' FROM arenas, json_each(house_rules, '$.voters.people');

-- Someone who was forgotten while an arena was live: where their words are in its log, so that these stay hidden
-- until they can be erased. `due_at` is when the next part of that must be done even if the arena has not ended.
CREATE TABLE leavers (
  id INTEGER PRIMARY KEY,
  arena_id INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
  body TEXT NOT NULL,
  due_at INTEGER
) STRICT;
CREATE INDEX leavers_by_arena ON leavers (arena_id);

-- `arena_id` is 0 for a ban from all of a space's arenas. The others go when their arena ends.
CREATE TABLE bans (
  platform TEXT NOT NULL,
  space TEXT NOT NULL,
  mark TEXT NOT NULL,
  arena_id INTEGER NOT NULL,
  PRIMARY KEY (platform, space, mark, arena_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX bans_by_arena ON bans (arena_id) WHERE arena_id > 0;

-- When someone last started an arena, kept until their cooldown is over.
CREATE TABLE cooldowns (
  platform TEXT NOT NULL,
  space TEXT NOT NULL,
  mark TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  ends_at INTEGER NOT NULL,
  PRIMARY KEY (platform, space, mark)
) STRICT, WITHOUT ROWID;

-- People who have asked to be pinged for an arena's closing vote. They go once that is done.
CREATE TABLE pings (
  arena_id INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
  person_id TEXT NOT NULL,
  person_name TEXT NOT NULL,
  PRIMARY KEY (arena_id, person_id)
) STRICT, WITHOUT ROWID;

-- The last time at which people on a platform could be heard, so that a restart knows how much time they lost.
CREATE TABLE presence (platform TEXT PRIMARY KEY, heard_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- Always empty. A write fills it and empties it again, to learn whether the disk has room.
CREATE TABLE ballast (bytes BLOB NOT NULL) STRICT;

-- ==== Topics, schedules and matches ====

-- What members would like a channel's next arenas to be about. A topic is deleted when it is used.
CREATE TABLE topics (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  platform TEXT NOT NULL,
  space TEXT NOT NULL,
  channel TEXT NOT NULL,
  text TEXT NOT NULL,
  author_id TEXT NOT NULL,
  author_name TEXT NOT NULL,
  approved INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX topics_by_channel ON topics (platform, space, channel);

CREATE TABLE topic_upvotes (
  topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
  person_id TEXT NOT NULL,
  PRIMARY KEY (topic_id, person_id)
) STRICT, WITHOUT ROWID;

-- A start that waits for its time. `start` holds it as it was typed, so that each occurrence is checked afresh.
CREATE TABLE schedules (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  platform TEXT NOT NULL,
  space TEXT NOT NULL,
  channel TEXT NOT NULL,
  thread TEXT,
  host_id TEXT NOT NULL,
  host_name TEXT NOT NULL,
  start TEXT NOT NULL,
  rule TEXT NOT NULL,
  zone TEXT,
  -- The first occurrence that has not been dealt with, and the last that opened.
  next_at INTEGER NOT NULL,
  opened_at INTEGER,
  -- Null while it is paused. Later than `next_at` while that occurrence is being tried again.
  wake_at INTEGER,
  paused_at INTEGER,
  -- How often the next occurrence has been tried, and how many in a row have failed.
  tries INTEGER NOT NULL,
  failures INTEGER NOT NULL,
  -- Why it is paused, or why the last try failed.
  trouble TEXT
) STRICT;
CREATE INDEX schedules_by_space ON schedules (platform, space);
CREATE INDEX schedules_waking ON schedules (platform, wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE reminders (
  schedule_id INTEGER NOT NULL REFERENCES schedules ON DELETE CASCADE,
  person_id TEXT NOT NULL,
  person_name TEXT NOT NULL,
  PRIMARY KEY (schedule_id, person_id)
) STRICT, WITHOUT ROWID;

-- Posts that belong to no arena. One with a schedule is its announcement, and is kept to be edited. The others are
-- deleted once they are delivered.
CREATE TABLE schedule_posts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  schedule_id INTEGER UNIQUE REFERENCES schedules ON DELETE SET NULL,
  platform TEXT NOT NULL,
  space TEXT NOT NULL,
  channel TEXT NOT NULL,
  thread TEXT,
  -- Both are null while there is nothing to deliver.
  card TEXT,
  wake_at INTEGER,
  tries INTEGER NOT NULL DEFAULT 0,
  message_id TEXT,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX schedule_posts_waking ON schedule_posts (platform, wake_at) WHERE wake_at IS NOT NULL;

-- The arenas that were opened as matches of another. A row is written with its arena, so each match opens once.
CREATE TABLE matches (
  arena_id INTEGER PRIMARY KEY REFERENCES arenas ON DELETE CASCADE,
  parent_id INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
  -- The id that the parent's rules gave it.
  match TEXT NOT NULL,
  -- Matches with the same name here share a topic from the channel's queue.
  queued_topic TEXT,
  -- What became of it, as JSON. It is written with the change that it tells of, and `heard` with the parent's log.
  report TEXT NOT NULL,
  heard INTEGER NOT NULL,
  UNIQUE (parent_id, match)
) STRICT;
CREATE INDEX matches_unheard ON matches (parent_id) WHERE heard = 0;

-- ==== What models read and write beside the log ====

-- An arena's documents, a thread's earlier messages and tools' replies.
-- A source can be tens of thousands of rows, which is too many for one transaction. So it is written with no arena,
-- and the transaction that needs it claims it. One that has no arena, because of a crash or a deletion, is swept away.
CREATE TABLE sources (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  arena_id INTEGER REFERENCES arenas ON DELETE SET NULL,
  name TEXT NOT NULL,
  kind TEXT NOT NULL,
  pages INTEGER,
  -- Who brought a file. Once they are forgotten it is `disowned`, and goes when its arena ends.
  owner_id TEXT,
  disowned INTEGER NOT NULL DEFAULT 0,
  -- Set for a schedule's file. Each arena that it opens gets a copy, and the file is swept away once it has gone.
  schedule_id INTEGER REFERENCES schedules ON DELETE SET NULL
) STRICT;
CREATE INDEX sources_by_arena ON sources (arena_id);
CREATE INDEX sources_by_schedule ON sources (schedule_id) WHERE schedule_id IS NOT NULL;
CREATE INDEX sources_by_owner ON sources (owner_id) WHERE owner_id IS NOT NULL;

CREATE TABLE passages (
  source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
  number INTEGER NOT NULL,
  text TEXT NOT NULL,
  page INTEGER,
  author_id TEXT,
  author_name TEXT,
  PRIMARY KEY (source_id, number)
) STRICT;
CREATE INDEX passages_by_author ON passages (author_id) WHERE author_id IS NOT NULL;

-- A model's call of a tool. It is written before the call is made, so that a restart never makes it again.
CREATE TABLE tool_calls (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  arena_id INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
  step INTEGER NOT NULL,
  tool TEXT NOT NULL,
  -- JSON, which may repeat what members said. It is erased when anyone in the arena is forgotten.
  args TEXT,
  -- The source that its reply became.
  source_id INTEGER
) STRICT;
CREATE INDEX tool_calls_by_arena ON tool_calls (arena_id);

-- A coach's private note to one speaker. Whoever has one is among the arena's speakers, which is how it is found when
-- they are forgotten.
CREATE TABLE feedback (
  arena_id INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
  person_id TEXT NOT NULL,
  note TEXT NOT NULL,
  PRIMARY KEY (arena_id, person_id)
) STRICT;

-- A model's translation of the speech at `ref`. `digest` is of the words that it was made from, which change when a
-- host strikes something that they repeat.
CREATE TABLE translations (
  arena_id INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
  ref INTEGER NOT NULL,
  locale TEXT NOT NULL,
  digest TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (arena_id, ref, locale)
) STRICT;

-- ==== Search ====

-- The words that each arena is found by, under its id. The bot cuts them apart, so the tokenizer only looks for spaces.
-- `place` is one word, which stands for the channel or thread that the arena can be reached from.
CREATE VIRTUAL TABLE search USING fts5 (place, words, tokenize = 'ascii', columnsize = 0);
-- Without this a deleted row's words would stay in the index, marked as deleted.
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);

-- The arenas that are still to be put in the index. An upgrade only lists them, so it is quick however many there are.
CREATE TABLE unindexed (arena_id INTEGER PRIMARY KEY REFERENCES arenas ON DELETE CASCADE) STRICT;
INSERT INTO unindexed SELECT id FROM arenas;

-- Whatever changes or deletes an arena takes its words out of the index, in the same transaction.
CREATE TRIGGER arena_added AFTER INSERT ON arenas BEGIN
  INSERT INTO unindexed VALUES (new.id);
END;

CREATE TRIGGER arena_reworded AFTER UPDATE OF topic, options, result ON arenas
WHEN (new.topic, new.options, new.result) IS NOT (old.topic, old.options, old.result)
  AND new.id NOT IN unindexed
BEGIN
  DELETE FROM search WHERE rowid = new.id;
  INSERT INTO unindexed VALUES (new.id);
END;

CREATE TRIGGER arena_deleted AFTER DELETE ON arenas BEGIN
  DELETE FROM search WHERE rowid = old.id;
END;
