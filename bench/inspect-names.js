// Scores the names that inspect lists against a corpus in the CoNLL format: a token a line, with its label last.

/** The text as it was before it was cut into tokens, as far as that can be told. */
function textOf(tokens) {
  return tokens
    .join(' ')
    .replace(/ (?=[,.;:!?%)\]]|'s\b|n't\b|' )/g, '')
    .replace(/([([$]) /g, '$1')
    .replace(/" (.*?) "/g, '"$1"');
}

/** The documents of a corpus, each with its text and its labelled names. */
export function readLabelled(corpus) {
  return corpus
    .split(/^-DOCSTART-.*$/m)
    .filter((document) => document.trim())
    .map((document) => {
      const labelled = [];
      const sentences = document
        .trim()
        .split(/\n\s*\n/)
        .map((sentence) => {
          let open;
          const tokens = sentence.split('\n').map((line) => {
            const columns = line.trim().split(/\s+/);
            const [prefix, type] = columns.at(-1).split('-');
            if (!type) open = undefined;
            else if (prefix === 'B' || open?.type !== type) {
              open = { type, tokens: [] };
              labelled.push(open);
            }
            open?.tokens.push(columns[0]);
            return columns[0];
          });
          return textOf(tokens);
        });
      return {
        text: `${sentences.join('\n')}\n`,
        names: labelled.map(({ type, tokens }) => ({ type, text: textOf(tokens) })),
      };
    });
}

const spaced = (text) => ` ${(text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(' ')} `;
const holds = (outer, inner) => spaced(outer).includes(spaced(inner));
const overlaps = (one, other) => holds(one, other) || holds(other, one);

/**
 * `lists` has the listed names of each document. A name counts once a document. It is listed if one of the listed
 * forms holds it or is held by it, word for word; it is listed whole only in the first case.
 */
export function score(documents, lists) {
  const counts = { PER: [0, 0, 0], ORG: [0, 0, 0] };
  const [missed, wrong] = [[], []];
  for (const [index, { names }] of documents.entries()) {
    const entries = lists[index].map(({ text, forms }) => [text, ...forms]);
    const forms = entries.flat();
    for (const { type, text } of new Map(names.map((name) => [name.type + spaced(name.text), name])).values()) {
      if (!counts[type]) continue;
      counts[type][0]++;
      if (forms.some((form) => overlaps(form, text))) counts[type][1]++;
      else missed.push(`${text} (${type})`);
      if (forms.some((form) => holds(form, text))) counts[type][2]++;
    }
    for (const entry of entries)
      if (!entry.some((form) => names.some(({ text }) => overlaps(form, text)))) wrong.push(entry[0]);
  }
  const percent = (part, whole) => Math.round((1000 * part) / whole) / 10;
  const recall = ([all, listed, whole]) => ({
    labelled: all,
    listed: percent(listed, all),
    whole: percent(whole, all),
  });
  const entries = lists.flat().length;
  const precision = percent(entries - wrong.length, entries);
  return { people: recall(counts.PER), organisations: recall(counts.ORG), entries, precision, missed, wrong };
}
