// A message is copied whole on both threads at once. So a result with very many findings is sent in several messages.

const BATCH = 5000;

export type ResultMessage = { kind: 'findings'; batch: unknown[] } | { kind: 'result'; index: number; result: unknown };

type MayHaveFindings = { findings?: unknown[] };

/** The messages for one result, the last findings first. It takes them out of the result as it goes. */
export function* messagesOf(index: number, result: unknown): Iterable<ResultMessage> {
  const { findings = [] } = result as MayHaveFindings;
  while (findings.length > BATCH) yield { kind: 'findings', batch: findings.splice(-BATCH) };
  yield { kind: 'result', index, result };
}

/** Puts the batches that came before a result back into it, and empties their list. */
export function withBatches<Result>(result: Result, batches: unknown[][]): Result {
  for (let batch = batches.pop(); batch; batch = batches.pop()) (result as MayHaveFindings).findings?.push(...batch);
  return result;
}
