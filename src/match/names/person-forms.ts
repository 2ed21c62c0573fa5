// The forms of a person's name. Each function is one kind of form.
import { isDescriptor } from '../../words/name-words.ts';
import { factsOf, plainWord } from '../../words/words.ts';
import { isInitial, type Person } from './parse-name.ts';
import type { Sought } from './sought.ts';
import { spellingsOf } from './spellings.ts';
import { initialOf, initialsForms, isRare, letterCount, rareWordForms, writtenAsName } from './word-forms.ts';

const SHORTEST_LOGIN = 4;

const lastWord = (surname: string): string => surname.split(' ').at(-1) ?? '';

/** Each surname without its particles, and each half of a double one. */
export function surnameWords({ surnames }: Person): string[] {
  const words = surnames.map(lastWord).flatMap((word) => [word, ...word.split('-')]);
  return [...new Set(words)].filter((word) => letterCount(word) > 1);
}

/** "John Smith" for "John A. Smith", and for "Smith, John". */
function givenNameAndSurname({ given: [given], surnames, isListedReversed }: Person): Sought[] {
  if (given === undefined || isInitial(given)) return [];
  const form = isListedReversed ? 'reordered' : 'middle-names';
  return surnames
    .flatMap((surname) => spellingsOf(`${given} ${surname}`))
    .map((spelling) => ({ form, spelling, condition: 'anywhere', sample: spelling }));
}

/** "Smith, John" and "SMITH John". A rare surname needs neither this form nor the next two, as it counts by itself. */
function surnameFirst(person: Person): Sought[] {
  const [given] = person.given;
  if (given === undefined || isInitial(given)) return [];
  return person.surnames
    .filter((surname) => !isRare(lastWord(surname)))
    .flatMap((surname) => spellingsOf(`${lastWord(surname)}, ${given}`))
    .map((spelling) => ({ form: 'reordered', spelling, condition: 'surname-first', sample: spelling }));
}

/** "J. Smith", "Mr Smith", "John Alistair Smith". All are found from the surname, by what stands beside it. */
function surnameInContext(person: Person): Sought[] {
  const initials = person.given.map((name) => `${initialOf(name)}. `).join('');
  return surnameWords(person)
    .filter((surname) => /^\p{Lu}/u.test(surname) && !isRare(surname))
    .flatMap(spellingsOf)
    .flatMap((spelling): Sought[] => [
      { form: 'title-and-surname', spelling, condition: 'with-person', sample: `Dr ${spelling}` },
      ...(/^(?:\p{Lu}\. )+$/u.test(initials)
        ? [
            {
              form: 'initial-and-surname',
              spelling,
              condition: 'with-person',
              sample: `${initials}${spelling}`,
            } as const,
          ]
        : []),
    ]);
}

/** "Zorvane" alone. An uncommon surname that is also a word, such as Thatcher, must be written as a name. */
function surnameAlone(person: Person): Sought[] {
  return surnameWords(person).flatMap((word) => {
    const { isCommonName, isVeryCommon, isPlace } = factsOf(word);
    if (isRare(word)) return rareWordForms(word, 'surname');
    return isCommonName || isVeryCommon || isPlace || letterCount(word) < 4 || isDescriptor(word)
      ? []
      : [writtenAsName(word, 'surname')];
  });
}

/** What a login puts before or after the surname: "j" and "ja" for John Alistair. */
export function loginInitials({ given }: Person): string[] {
  return given.length === 0 ? [] : [given.slice(0, 1), given].map((names) => plainWord(names.map(initialOf).join('')));
}

/** Such as sales@ or root@, which are nobody's, though S. Ales would spell one. */
const isRoleAccount = (login: string): boolean => factsOf(login).isVeryCommon || factsOf(login).isTechnical;

/** "jsmith", "jasmith", "smithj" and "johns". */
function logins(person: Person): Sought[] {
  const [initial, ...initials] = loginInitials(person);
  if (initial === undefined) return [];
  const surnames = [...new Set(person.surnames.flatMap((whole) => [whole, lastWord(whole)]))].filter(
    // A longer rare surname is found inside a login by itself.
    (surname) => surname.includes(' ') || !isRare(surname) || letterCount(surname) < 6,
  );
  const spelled = surnames.flatMap((surname) => [
    ...[initial, ...initials].map((letters) => letters + surname),
    surname + initial,
    person.given[0] + initialOf(surname),
  ]);
  return [...new Set(spelled.map((words) => plainWord(words).replace(/\P{L}/gu, '')))]
    .filter((login) => login.length >= SHORTEST_LOGIN && /^[a-zø]+$/.test(login) && !isRoleAccount(login))
    .map((login) => ({ form: 'login', spelling: login, condition: 'login', sample: `/home/${login}/` }));
}

/** "JS" and "JAS". Only the subject of a publication is sought so. */
export function personalInitials({ given, surnames }: Person): Sought[] {
  const surname = lastWord(surnames.at(-1) ?? '');
  return [given.slice(0, 1), given].flatMap((names) => initialsForms([...names, surname]));
}

export function personForms(person: Person): Sought[] {
  return [givenNameAndSurname, surnameFirst, surnameInContext, surnameAlone, logins].flatMap((forms) =>
    forms(person).map((sought) => ({ ...sought, person })),
  );
}
