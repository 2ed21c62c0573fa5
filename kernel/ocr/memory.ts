// The memory of the OCR kernel is a stack: releasing an address frees it and all that was allocated after it.

/** Loops read and write up to this many bytes past the end of their data, sixteen at a time. */
const SLACK = 64;

let top: usize = (__heap_base + 15) & ~15;

export function allocate(size: usize): usize {
  const start = top;
  const end = (u64(start) + size + SLACK + 15) & ~15;
  const missingPages = i32((end >> 16) + 1) - memory.size();
  // Each growth costs the host a new ArrayBuffer, so it is by 2 MB at least.
  if (missingPages > 0 && memory.grow(max(missingPages, 32)) < 0) unreachable();
  top = usize(end);
  return start;
}

export function allocateZeros(size: usize): usize {
  const start = allocate(size);
  memory.fill(start, 0, size + SLACK);
  return start;
}

export function release(address: usize): void {
  top = address;
}
