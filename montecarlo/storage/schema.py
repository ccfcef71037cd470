"""The database's tables and row checksums. A release never edits a migration; it appends one.

From format 3, each table's first column is its key and its last is `checksum`.
"""

import sqlite3
from zlib import crc32

FIRST_CHECKSUM_FORMAT = 3
MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

    -- Games in progress, and replaced ones that can still be taken back.
    -- The record includes the moves that could be redone.
    CREATE TABLE plays (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        record TEXT NOT NULL,
        cursor INTEGER NOT NULL,
        seconds REAL NOT NULL,
        hints INTEGER NOT NULL,
        solves INTEGER NOT NULL,
        undos INTEGER NOT NULL,
        daily TEXT,
        begun INTEGER NOT NULL,
        inherited INTEGER NOT NULL,
        replaced INTEGER NOT NULL,
        touched REAL NOT NULL
    );

    -- At most one result for each play.
    CREATE TABLE results (
        play INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        ending TEXT NOT NULL CHECK (ending IN ('won', 'lost', 'abandoned')),
        finished REAL NOT NULL,
        day TEXT NOT NULL,
        score INTEGER NOT NULL,
        seconds REAL,
        unaided INTEGER NOT NULL,
        daily TEXT,
        deal TEXT,
        record TEXT NOT NULL
    );
    CREATE INDEX results_in_order ON results (game, day, finished, ending, unaided, score);
    CREATE INDEX times ON results (game, ending, seconds);
    CREATE INDEX daily_results ON results (game, daily, ending) WHERE daily IS NOT NULL;
    """,
    """
    ALTER TABLE plays RENAME TO old_plays;
    ALTER TABLE results RENAME TO old_results;

    -- Games in progress, and replaced ones that can still be taken back.
    CREATE TABLE plays (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL CHECK (instr(record, 'game: ' || game || char(10)) = 1),
        record TEXT NOT NULL CHECK (
            typeof(record) = 'text' AND record NOT GLOB '*[^' || char(10) || ' -z]*'
            AND length(record) = length(CAST(record AS BLOB))
        ),
        cursor INTEGER NOT NULL CHECK (typeof(cursor) = 'integer'),
        seconds REAL NOT NULL CHECK (seconds BETWEEN 0 AND 1e9),
        hints INTEGER NOT NULL CHECK (hints BETWEEN 0 AND 1e9),
        solves INTEGER NOT NULL CHECK (solves BETWEEN 0 AND 1e9),
        undos INTEGER NOT NULL CHECK (undos BETWEEN 0 AND 1e9),
        daily TEXT CHECK (daily IS date(daily, '+0 days') AND daily > '0001'),
        opened INTEGER NOT NULL CHECK (opened IN (0, 1)),
        begun INTEGER NOT NULL CHECK (begun IN (0, 1)),
        inherited INTEGER NOT NULL CHECK (inherited IN (0, 1)),
        coached INTEGER NOT NULL CHECK (coached IN (0, 1)),
        repeated INTEGER NOT NULL CHECK (repeated IN (0, 1)),
        replaced INTEGER NOT NULL CHECK (replaced IN (0, 1)),
        touched REAL NOT NULL CHECK (touched BETWEEN 0 AND 1e15)
    );

    -- At most one result for each play, numbered in the order that they came.
    CREATE TABLE results (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        play INTEGER NOT NULL UNIQUE,
        game TEXT NOT NULL CHECK (instr(record, 'game: ' || game || char(10)) = 1),
        ending TEXT NOT NULL CHECK (ending = 'won' OR ending = 'lost' OR ending = 'abandoned'),
        finished REAL NOT NULL CHECK (finished BETWEEN 0 AND 3e10),
        day TEXT NOT NULL CHECK (day IS date(day, '+0 days') AND day > '0001'),
        score INTEGER NOT NULL CHECK (typeof(score) = 'integer'),
        seconds REAL CHECK (seconds BETWEEN 0 AND 1e9),
        unaided INTEGER NOT NULL CHECK (unaided IN (0, 1)),
        coached INTEGER NOT NULL CHECK (coached IN (0, 1)),
        hints INTEGER CHECK (hints BETWEEN 0 AND 1e9),
        solves INTEGER CHECK (solves BETWEEN 0 AND 1e9),
        undos INTEGER CHECK (undos BETWEEN 0 AND 1e9),
        moves INTEGER CHECK (moves BETWEEN 0 AND 1e9),
        points INTEGER CHECK (points BETWEEN -1e9 AND 1e9),
        daily TEXT CHECK (daily IS date(daily, '+0 days') AND daily > '0001'),
        record TEXT NOT NULL CHECK (
            typeof(record) = 'text' AND record NOT GLOB '*[^' || char(10) || ' -z]*'
            AND length(record) = length(CAST(record AS BLOB))
        )
    );

    -- What was worked out of a result afterwards. The grade is empty for a deal that has none.
    CREATE TABLE appraisals (
        number INTEGER PRIMARY KEY,
        grade TEXT NOT NULL CHECK (instr('||easy|medium|hard|', '|' || grade || '|')),
        accuracy REAL CHECK (accuracy BETWEEN 0 AND 1)
    );

    -- Tries at lessons, puzzles and the player's own mistakes.
    CREATE TABLE exercises (
        key TEXT PRIMARY KEY CHECK (typeof(key) = 'text'),
        tries INTEGER NOT NULL CHECK (tries BETWEEN 0 AND 1e9),
        solved INTEGER NOT NULL CHECK (solved IN (0, 1)),
        clean INTEGER NOT NULL CHECK (clean IN (0, 1)),
        touched INTEGER NOT NULL CHECK (touched BETWEEN 0 AND 1e9),
        text TEXT NOT NULL CHECK (typeof(text) = 'text')
    ) WITHOUT ROWID;

    UPDATE OR REPLACE settings SET name = 'tips' WHERE name = 'lesson';
    INSERT OR IGNORE INTO settings SELECT column1, value
    FROM settings, (VALUES ('marks_matching'), ('marks_building'), ('marks_tiles'))
    WHERE name = 'marks' AND value != 'always';

    -- Each deal that the player has moved in or had help with, by its fingerprint.
    -- Those from format 1 are known by their records without moves.
    CREATE TABLE known_deals (deal TEXT PRIMARY KEY) WITHOUT ROWID;

    CREATE TEMP TABLE attempts AS
    SELECT substr(record, 1, instr(record || 'moves:', 'moves:') - 1) AS opening, id FROM (
        SELECT record, play AS id FROM old_results
        UNION ALL
        SELECT record, id FROM old_plays WHERE begun OR inherited OR hints OR solves OR undos
    );
    INSERT OR IGNORE INTO known_deals SELECT opening FROM attempts ORDER BY opening;

    -- Where two windows made two games of one, the older moves to the place for opened games.
    INSERT OR IGNORE INTO plays
    SELECT id, game, record, cursor, seconds, hints, solves, undos, daily,
        NOT replaced AND EXISTS (
            SELECT 1 FROM old_plays AS later
            WHERE later.game = old.game AND later.daily IS old.daily AND NOT later.replaced
            AND later.touched > old.touched
        ),
        begun, inherited, 0,
        EXISTS (
            SELECT 1 FROM attempts WHERE attempts.id != old.id
            AND opening = substr(record, 1, instr(record || 'moves:', 'moves:') - 1)
        ),
        replaced, touched
    FROM old_plays AS old;

    INSERT OR IGNORE INTO results
    SELECT NULL, play, game, ending, finished, day, score, seconds, unaided, 0, NULL, NULL, NULL,
        NULL, NULL, daily, record
    FROM old_results ORDER BY finished;

    DROP TABLE attempts;
    DROP TABLE old_plays;
    DROP TABLE old_results;
    CREATE INDEX results_in_order
    ON results (game, number, coached, ending, unaided, score, moves, points);
    CREATE INDEX days ON results (game, day, coached, ending);
    CREATE INDEX times ON results (game, coached, ending, seconds);
    CREATE INDEX daily_results ON results (game, daily, coached, ending) WHERE daily IS NOT NULL
    """,
    """
    ALTER TABLE settings RENAME TO old_settings;
    ALTER TABLE plays RENAME TO old_plays;
    ALTER TABLE results RENAME TO old_results;
    ALTER TABLE appraisals RENAME TO old_appraisals;
    ALTER TABLE exercises RENAME TO old_exercises;
    ALTER TABLE known_deals RENAME TO old_known_deals;

    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL, checksum INTEGER) WITHOUT ROWID;
    CREATE TABLE plays (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, record TEXT NOT NULL, cursor INTEGER NOT NULL,
        seconds REAL NOT NULL, hints INTEGER NOT NULL, solves INTEGER NOT NULL,
        undos INTEGER NOT NULL, daily TEXT, opened INTEGER NOT NULL, begun INTEGER NOT NULL,
        inherited INTEGER NOT NULL, coached INTEGER NOT NULL, repeated INTEGER NOT NULL,
        replaced INTEGER NOT NULL, touched REAL NOT NULL, checksum INTEGER
    );
    CREATE TABLE results (
        number INTEGER PRIMARY KEY AUTOINCREMENT, play INTEGER NOT NULL UNIQUE, game TEXT NOT NULL,
        ending TEXT NOT NULL, finished REAL NOT NULL, day TEXT NOT NULL, score INTEGER NOT NULL,
        seconds REAL, unaided INTEGER NOT NULL, coached INTEGER NOT NULL, hints INTEGER,
        solves INTEGER, undos INTEGER, moves INTEGER, points INTEGER, daily TEXT,
        record TEXT NOT NULL, checksum INTEGER
    );
    CREATE TABLE appraisals (
        number INTEGER PRIMARY KEY, grade TEXT NOT NULL, accuracy REAL, checksum INTEGER
    );
    CREATE TABLE exercises (
        key TEXT PRIMARY KEY, tries INTEGER NOT NULL, solved INTEGER NOT NULL,
        clean INTEGER NOT NULL, touched INTEGER NOT NULL, text TEXT NOT NULL, checksum INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE known_deals (deal TEXT PRIMARY KEY, checksum INTEGER) WITHOUT ROWID;

    INSERT INTO sqlite_sequence SELECT 'results', seq FROM sqlite_sequence;
    INSERT INTO settings SELECT *, NULL FROM old_settings;
    INSERT INTO plays SELECT *, NULL FROM old_plays;
    INSERT INTO results SELECT *, NULL FROM old_results;
    INSERT INTO appraisals SELECT *, NULL FROM old_appraisals;
    INSERT INTO exercises SELECT *, NULL FROM old_exercises;
    INSERT INTO known_deals SELECT *, NULL FROM old_known_deals;

    DROP TABLE old_settings;
    DROP TABLE old_plays;
    DROP TABLE old_results;
    DROP TABLE old_appraisals;
    DROP TABLE old_exercises;
    DROP TABLE old_known_deals;
    CREATE INDEX results_in_order
    ON results (game, number, coached, ending, unaided, score, moves, points);
    CREATE INDEX days ON results (game, day, coached, ending);
    CREATE INDEX times ON results (game, coached, ending, seconds);
    CREATE INDEX daily_results ON results (game, daily, coached, ending) WHERE daily IS NOT NULL
    """,
    """
    CREATE TABLE diagnoses (number INTEGER PRIMARY KEY, costs TEXT NOT NULL, checksum INTEGER);
    CREATE TABLE repetitions (
        key TEXT PRIMARY KEY, streak INTEGER NOT NULL, due TEXT NOT NULL, checksum INTEGER
    ) WITHOUT ROWID;

    -- Deals by level are the default only for a player who has stored nothing yet.
    INSERT OR IGNORE INTO settings SELECT 'deals_by_level', 0, NULL
    WHERE EXISTS (SELECT 1 FROM plays UNION SELECT 1 FROM results UNION SELECT 1 FROM settings)
    """,
)
LATEST_FORMAT = len(MIGRATIONS)


def get_format(database: sqlite3.Connection) -> int:
    """Return the format number in the file header, which may be corrupt."""
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate_database(database: sqlite3.Connection, target_format: int = LATEST_FORMAT) -> None:
    """Apply the migrations up to `target_format`, within the caller's transaction."""
    scripts = MIGRATIONS[get_format(database) : target_format]
    for script in scripts:
        for statement in script.split(";"):
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {target_format}")
    if scripts and target_format >= FIRST_CHECKSUM_FORMAT:
        database.create_function("compute_checksum", -1, compute_checksum)
        for table, columns in list_columns(database).items():
            database.execute(f"{_make_checksum_update(table, columns)} WHERE checksum IS NULL")


def create_memory_database(file_format: int = LATEST_FORMAT) -> sqlite3.Connection:
    """Return an empty in-memory database, which any one thread at a time may use."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    with database:
        migrate_database(database, file_format)
    return database


def list_columns(database: sqlite3.Connection) -> dict[str, list[str]]:
    """Return the column names of each table, except SQLite's own tables."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {
        table: [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
        for (table,) in database.execute(query).fetchall()
    }


def compute_checksum(*values: object) -> int:
    """Return the CRC-32 of `values`: a table's name, then a row without its checksum."""
    return crc32(ascii(values).encode())


def enable_checksums(database: sqlite3.Connection) -> None:
    """Make every `INSERT` and `REPLACE` on this connection fill in the row's checksum.

    The triggers are temporary, so the file stays readable by any SQLite client.
    """
    database.create_function("compute_checksum", -1, compute_checksum)
    database.execute("PRAGMA temp_store = MEMORY")
    for table, columns in list_columns(database).items():
        database.execute(
            f"CREATE TEMP TRIGGER {table}_checksum AFTER INSERT ON {table} BEGIN "
            f"{_make_checksum_update(table, columns)} WHERE {columns[0]} = NEW.{columns[0]}; END"
        )


def _make_checksum_update(table: str, columns: list[str]) -> str:
    return f"UPDATE {table} SET checksum = compute_checksum('{table}', {', '.join(columns[:-1])})"
