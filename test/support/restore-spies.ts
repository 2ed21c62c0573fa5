import { afterEach, vi } from 'vitest';

// Test files share a process. Vitest's own setting restores spies before each test, which misses a file's last one.
afterEach(() => void vi.restoreAllMocks());
