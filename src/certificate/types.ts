export const STATEMENT_TYPE = 'https://in-toto.io/Statement/v1';

/** Every version of our predicate starts so. */
export const PREDICATE_FAMILY = 'urn:leak-sweep:certificate:';
export const PREDICATE_TYPE = `${PREDICATE_FAMILY}v1` as const;
/** What is left of a certificate that a later scan disproved. */
export const WITHDRAWN_TYPE = `${PREDICATE_FAMILY}withdrawn` as const;

export const PAYLOAD_TYPE = 'application/vnd.in-toto+json';

export const RESCAN = 'Scan again for a new certificate.';
