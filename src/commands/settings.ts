import type { Config } from '../config/schema.ts';
import { DEFAULT_LIMITS } from '../extract/limits.ts';
import { checkLanguages, scriptsReadBy } from '../extract/ocr/languages.ts';
import type { ExtractSettings } from '../extract/types.ts';
import type { Rule } from '../registry/rule.ts';
import { scriptsOf } from '../registry/scripts.ts';
import type { Gap } from '../results/report.ts';

export function settingsOf(config: Config, rules: readonly Rule[], ocr: boolean): ExtractSettings {
  const languages = config.ocr?.languages ?? ['eng'];
  if (ocr && config.ocr?.languages) checkLanguages(languages);
  return {
    limits: { ...DEFAULT_LIMITS, ...config.limits },
    ocr: ocr ? { languages } : undefined,
    scripts: scriptsOf(rules),
  };
}

/** For a run whose pictures hold text: the names that no OCR language could have read there. */
export function unreadScripts(
  { ocr, scripts }: ExtractSettings,
  config: Config,
): { gaps: Gap[]; narrowings: string[] } {
  const read = scriptsReadBy(ocr?.languages ?? []);
  const accepted = new Set(config.ocr?.unreadScripts?.map((script) => script.toLowerCase()));
  const unread = [...new Set(['Latin', ...scripts])].filter((script) => !read.has(script));
  const [waived, open] = [true, false].map((is) =>
    unread.filter((script) => accepted.has(script.toLowerCase()) === is).join(', '),
  );
  const gap = {
    reason: 'unread-script',
    message: `pictures hold text, and no OCR language reads names in these scripts: ${open}`,
    remedy: `In leak-sweep.yaml, add a language to ocr.languages, or accept it with ocr.unreadScripts: [${open}].`,
  };
  return { gaps: open ? [gap] : [], narrowings: waived ? [`names in ${waived} were not sought in pixels`] : [] };
}
