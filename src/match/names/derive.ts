// Works out all that is sought for a rule, from its names and from how it asks for them to be matched.
import type { Rule } from '../../registry/rule.ts';
import {
  isCodeNameLabel,
  isDescriptor,
  isJoiningWord,
  isLegalForm,
  isParticle,
  isPersonalSuffix,
  isTitle,
  isTradeWord,
} from '../../words/name-words.ts';
import { factsOf, withoutEdgeMarks } from '../../words/words.ts';
import type { Form } from '../forms.ts';
import { coreOf, initialsOf, organisationForms } from './organisation-forms.ts';
import { isInitial, type Person, personsOf, withoutLegalForm, withoutNotes, wordsOf } from './parse-name.ts';
import { personalInitials, personForms } from './person-forms.ts';
import type { Sought } from './sought.ts';
import { spellingsOf } from './spellings.ts';
import { inCapitals, isOrdinary, isRare, letterCount, rareWordForms, writtenAsName } from './word-forms.ts';

/** Something sought, with the listed name that it comes from. */
export interface NameForm extends Sought {
  name: string;
}

const ADDRESS = /^(?:https?:\/\/|[^\s@]+@)?(?:[\p{Ll}\p{Lo}\d-]+\.)+[\p{Ll}\d-]{2,}(?:\/\S*)?$/u;

const anywhere = (words: string, form: Form): Sought[] =>
  spellingsOf(words).map((spelling) => ({ form, spelling, condition: 'anywhere', sample: spelling }));

/** One ordinary word, or two letters, which any text has. */
function isEverydayWord(words: string): boolean {
  return /^[a-z\d]+$/i.test(words) ? isOrdinary(words) || /^(?!\d+$)\w\w?$/.test(words) : /^[A-Z]\.[A-Z]$/.test(words);
}

/** Whether the name, once its legal form is dropped, counts only where it is written as a name. */
export function isEverydayName(name: string): boolean {
  return isEverydayWord(withoutEdgeMarks(withoutLegalForm(withoutNotes(name))));
}

/** The name as it is listed, and without its legal form. */
function wholeForms(name: string, bare: string, isAnyCase: boolean): Sought[] {
  const formsOf = (words: string, form: Form): Sought[] => {
    const word = withoutEdgeMarks(words);
    const isBareNumber = form !== 'full' && /^\d+$/.test(word);
    if (isBareNumber) return [writtenAsName(word, form)];
    if (isAnyCase || !isEverydayWord(word)) return anywhere(words, form);
    const isCode = letterCount(word) === 2 && !/^[A-Z][a-z]$/.test(word);
    return [isCode ? inCapitals(word.toUpperCase(), form) : writtenAsName(word, form)];
  };
  return [...formsOf(name, 'full'), ...(bare === name ? [] : formsOf(bare, 'without-legal-form'))];
}

/** An e-mail address or a domain, and the domain's own label if that is a rare word. */
function addressForms(typed: string): Sought[] {
  const address = typed.replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/g, '');
  const isMailbox = address.includes('@');
  const label = isMailbox || address.includes('/') ? '' : (address.split('.')[0] ?? '');
  const whole = {
    form: isMailbox ? 'full' : 'domain',
    spelling: address,
    condition: 'address',
    sample: address,
  } as const;
  return [whole, ...(/^\p{L}{5,}$/u.test(label) && !factsOf(label).isKnown ? rareWordForms(label, 'rare-word') : [])];
}

/** Every word of the subject's name that is not a mere descriptor, and its initials. */
function partForms(words: readonly string[], persons: readonly Person[]): Sought[] {
  const isPart = (word: string): boolean =>
    letterCount(word) > 1 &&
    ![isLegalForm, isDescriptor, isCodeNameLabel, isJoiningWord, isPersonalSuffix].some((is) => is(word));
  const personal = persons.flatMap(({ given, surnames }) => [
    ...given,
    ...surnames.flatMap(wordsOf).filter((word, _, all) => all.length === 1 || !isParticle(word)),
  ]);
  const parts = (
    persons.length > 0 ? personal.filter((word) => letterCount(word) > 1) : coreOf(words).filter(isPart)
  ).flatMap((word) => [word, ...word.split('-')]);
  const standsForName = persons.length > 0 || coreOf(words).length === 1;
  const partForm = (word: string): Sought[] => {
    if (!isOrdinary(word) && letterCount(word) > 3 && !isTitle(word)) return anywhere(word, 'part');
    if (!standsForName && (factsOf(word).isVeryCommon || isTradeWord(word))) return [writtenAsName(word, 'part')];
    return [writtenAsName(word, 'part', 'capitalised')];
  };
  return [...parts.flatMap(partForm), ...(persons.length > 0 ? persons.flatMap(personalInitials) : initialsOf(words))];
}

/** "Hilton" is a given name and a brand, so it settles nothing, unless a middle initial follows. */
function hasSureGivenName({ given: [first = '', ...middle] }: Person): boolean {
  const { isGivenName, isBrand, isCommonName } = factsOf(first);
  return isGivenName && (!isBrand || isCommonName || middle.some(isInitial));
}

function formsOfName(name: string, { match, isPerson = false }: Rule): Sought[] {
  const withoutForm = withoutLegalForm(name);
  if (match === 'exact')
    return [...new Set([name, withoutForm])].map((spelling) => ({
      form: spelling === name ? 'full' : 'without-legal-form',
      spelling,
      condition: 'same-case',
      sample: spelling,
    }));
  if (match === 'full') return anywhere(name, 'full');
  if (ADDRESS.test(name)) return addressForms(name);

  const typed = withoutNotes(name);
  const persons = personsOf(typed, isPerson);
  const bare = isPerson && persons.length > 0 ? typed : withoutLegalForm(typed);
  const words = wordsOf(bare);
  const isAnyCase = match === 'any-case' || (!isPerson && !/\p{Lu}/u.test(name));
  const [only = ''] = words;
  const rareName =
    words.length === 1 && isRare(only) ? rareWordForms(only, bare === name ? 'full' : 'without-legal-form') : [];
  // A person's given name alone counts only if nothing says that it is one, since the name may then be a company's.
  const isPlainlyPerson = isPerson || persons.some(hasSureGivenName);
  return [
    ...rareName,
    ...(typed === name ? [] : anywhere(name, 'full')),
    ...wholeForms(typed, bare, isAnyCase),
    ...persons.flatMap(personForms),
    ...(isPlainlyPerson && persons.length > 0
      ? []
      : organisationForms(words).filter(({ spelling }) => spelling !== bare)),
    ...(match === 'any-part' ? partForms(words, persons) : []),
  ];
}

const derived = new WeakMap<Rule, NameForm[]>();

/** The most complete forms first. */
export function formsOf(rule: Rule): NameForm[] {
  let forms = derived.get(rule);
  if (!forms) {
    forms = rule.names.flatMap((name) => formsOfName(name, rule).map((sought) => ({ ...sought, name })));
    derived.set(rule, forms);
  }
  return forms;
}

/** Whether some form of a rule counts only where it is written as a name. */
export function hasEverydayForm(rule: Rule): boolean {
  return formsOf(rule).some(({ condition }) => condition === 'written-as-name' || condition === 'capitalised');
}
