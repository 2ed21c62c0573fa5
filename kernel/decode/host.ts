// What the kernel asks of the host. src/extract/decode/kernel.ts describes each.

export declare function readEscape(at: i32): i32;
export declare function readHighBytes(): void;

export declare function decodeRun(start: i32, end: i32): i32;
export declare function foundText(start: i32, end: i32, kind: i32): void;
export declare function tryFile(encoding: i32): i32;
export declare function tryLzString(start: i32, end: i32): bool;

export declare function readDump(start: i32): i32;
export declare function spellCodePoints(): void;
