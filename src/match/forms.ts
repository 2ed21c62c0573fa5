/** The ways in which a listed name can be written. A finding says which one matched. */
export const FORMS = [
  'full',
  'without-legal-form',
  'shortened',
  'rare-word',
  'inflected',
  'misspelt',
  'domain',
  'reordered',
  'middle-names',
  'initial-and-surname',
  'title-and-surname',
  'surname',
  'login',
  'part',
  'initials',
] as const;

export type Form = (typeof FORMS)[number];
