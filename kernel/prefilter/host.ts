// What the prefilter asks of the host. src/match/prefilter.ts describes each.

export declare function describeCharacter(character: usize, entry: usize): void;
export declare function foundNeedle(needle: i32, start: i32): void;
export declare function foundSlip(needle: i32, start: i32, last: i32): void;
