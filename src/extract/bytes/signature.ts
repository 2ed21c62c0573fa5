/** Whether these bytes, written as Latin-1 text such as '\x89PNG', stand at an offset. */
export function hasSignature(head: Buffer, signature: string, offset = 0): boolean {
  for (let index = 0; index < signature.length; index++) {
    if (head[offset + index] !== signature.charCodeAt(index)) return false;
  }
  return true;
}
