package ledger

// schema is format 1, and never changes: see [migrations]. It is parsed by every process that opens the file,
// and each index is one more page for every call to write. So it has no constraints, and entries has no index.
const schema = `
CREATE TABLE entries (
	seq INTEGER PRIMARY KEY, id TEXT, time INTEGER, kind TEXT,
	host TEXT, session TEXT, tool TEXT, tool_use TEXT, project TEXT, repository TEXT, dir TEXT,
	call TEXT, fingerprint TEXT, verdict TEXT, delivered TEXT, error INTEGER, findings TEXT,
	policy TEXT, latency INTEGER, about TEXT, anchor TEXT, hash BLOB
);
CREATE TABLE chain (
	session TEXT, kind TEXT, subject TEXT, detail TEXT, entry TEXT, earlier TEXT, added INTEGER, renewed INTEGER,
	PRIMARY KEY (session, kind, subject, detail)
) WITHOUT ROWID;
CREATE INDEX chain_subject ON chain (session, subject);
CREATE TABLE capabilities (
	repository TEXT, fingerprint TEXT, serial INTEGER, id TEXT, dir TEXT, session TEXT, expires INTEGER, terms TEXT, spent TEXT,
	PRIMARY KEY (repository, fingerprint, serial)
) WITHOUT ROWID;
`
