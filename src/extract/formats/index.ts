import type { Format } from '../types.ts';
import { ARCHIVE_FORMATS } from './archive/index.ts';
import { BINARY_FORMATS } from './binary/index.ts';
import { IMAGE_FORMATS } from './image/index.ts';
import { OFFICE_FORMATS } from './office/index.ts';
import { PDF_FORMAT } from './pdf/index.ts';
import { TEXT_FORMAT } from './text/index.ts';

/** Every format. The first that accepts a file reads it, so the more particular stand first. */
export const FORMATS: readonly Format[] = [
  ...OFFICE_FORMATS,
  ...ARCHIVE_FORMATS,
  ...IMAGE_FORMATS,
  PDF_FORMAT,
  ...BINARY_FORMATS,
  TEXT_FORMAT,
];
