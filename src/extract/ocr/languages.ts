import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Refusal } from '../../refusal.ts';

/** Tesseract's languages by the Unicode scripts that they read. One that is not listed here reads Latin. */
const LANGUAGES: Record<string, string> = {
  Arabic: 'ara fas pus snd uig urd',
  Armenian: 'hye',
  Bengali: 'asm ben',
  Canadian_Aboriginal: 'iku',
  Cherokee: 'chr',
  Cyrillic: 'aze_cyrl bel bul kaz kir mkd mon rus srp tgk ukr uzb_cyrl',
  Devanagari: 'hin mar nep san',
  Ethiopic: 'amh tir',
  Georgian: 'kat kat_old',
  Greek: 'ell grc',
  Gujarati: 'guj',
  Gurmukhi: 'pan',
  Han: 'chi_sim chi_sim_vert chi_tra chi_tra_vert jpn jpn_vert',
  Hangul: 'kor kor_vert',
  Hebrew: 'heb yid',
  Hiragana: 'jpn jpn_vert',
  Kannada: 'kan',
  Katakana: 'jpn jpn_vert',
  Khmer: 'khm',
  Lao: 'lao',
  Malayalam: 'mal',
  Myanmar: 'mya',
  Oriya: 'ori',
  Sinhala: 'sin',
  Syriac: 'syr',
  Tamil: 'tam',
  Telugu: 'tel',
  Thaana: 'div',
  Thai: 'tha',
  Tibetan: 'bod dzo',
};

export function scriptsReadBy(languages: readonly string[]): Set<string> {
  return new Set(
    languages.flatMap((language) => {
      const scripts = Object.keys(LANGUAGES).filter((script) => LANGUAGES[script]?.split(' ').includes(language));
      return scripts.length > 0 ? scripts : ['Latin'];
    }),
  );
}

/** The gzipped model of a language, from a package installed beside this one or in the working directory. */
export function modelPath(language: string): string {
  if (!/^[a-z]{3}(_[a-z]{3,4}){0,2}$/.test(language)) {
    const remedy = "Use Tesseract's codes in ocr.languages, such as eng, deu, rus or chi_sim.";
    throw new Refusal('ocr-language', 'an entry of ocr.languages is not a language code', remedy);
  }
  const name = `@tesseract.js-data/${language}`;
  for (const from of [import.meta.url, join(process.cwd(), 'package.json')]) {
    try {
      return createRequire(from).resolve(`${name}/4.0.0_best_int/${language}.traineddata.gz`);
    } catch {
      // It is not installed there.
    }
  }
  const remedy = `Run "npm install --save-dev ${name}", or take ${language} out of ocr.languages.`;
  throw new Refusal('ocr-language', `the OCR data for ${language} is not installed`, remedy);
}

/** Refuses a run whose OCR languages are not all installed. */
export function checkLanguages(languages: readonly string[]): void {
  for (const language of languages) modelPath(language);
}
