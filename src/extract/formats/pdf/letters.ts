/** Spacing accents, and the combining ones that they stand for when set over or under a letter. */
export const ACCENTS = new Map(
  [...'`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛'].map((accent, index) => [
    accent,
    '\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328'.charAt(index),
  ]),
);
export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
