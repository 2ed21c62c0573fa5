/** The ways in which a listed name can be written, the most complete first. A finding says which one matched. */
export const FORMS = [
  'full',
  'without-legal-form',
  'reordered',
  'middle-names',
  'shortened',
  'initial-and-surname',
  'title-and-surname',
  'login',
  'domain',
  'surname',
  'rare-word',
  'inflected',
  'misspelt',
  'part',
  'initials',
] as const;

export type Form = (typeof FORMS)[number];

/** The name itself, as opposed to a form that is derived from it. */
export const isWholeForm = (form: Form | undefined): boolean => form === 'full' || form === 'without-legal-form';
