-- Each is a code such as de or pt-BR. A NULL `language` follows Discord.
ALTER TABLE players ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN language TEXT;
-- What Discord last said, for posts that are made where it cannot be asked.
ALTER TABLE servers ADD COLUMN locale TEXT;
ALTER TABLE reminders ADD COLUMN locale TEXT;

-- A post stays in the language that it began in.
ALTER TABLE challenges ADD COLUMN language TEXT;
ALTER TABLE races ADD COLUMN language TEXT;
