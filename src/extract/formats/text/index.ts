import type { Format } from '../../types.ts';

export const TEXT_FORMAT: Format = {
  id: 'text',
  version: 1,
  accepts: (head) => !head.includes(0),
  load: async () => ({
    async *extract(source) {
      yield { kind: 'text', text: (await source.bytes()).toString() };
    },
  }),
  canary: { file: 'text.txt', at: ['line 1'] },
};
