/** What every document in controls/canaries holds. It counts only there: in a candidate it is ordinary text. */
export const CANARY_PHRASE = 'Marigold Lantern Canary';
