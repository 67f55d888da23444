-- Each run of the learner adds a version. A name's concept is its latest version that is not deleted.
CREATE TABLE concepts (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  learned_at TEXT NOT NULL,
  -- JSON, as in a concept file: it holds the recipe, the settings and the seed.
  concept TEXT NOT NULL,
  -- JSON: the labels that it was learned from, as they were then.
  examples TEXT NOT NULL,
  deleted INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX concepts_by_name ON concepts (name);
