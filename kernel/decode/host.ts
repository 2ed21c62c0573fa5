// What the kernel asks of the host. src/extract/decode/kernel.ts describes each.

export declare function readEscape(at: i32): i32;
export declare function decodeRun(start: i32, end: i32): i32;
