import { absent } from './absent.ts';
import { command } from './command.ts';
import { count } from './count.ts';
import { file } from './file.ts';
import { output } from './output.ts';
import { tag } from './tag.ts';
import { test } from './test.ts';
import { value } from './value.ts';
import { workflow } from './workflow.ts';

export const PREDICATES = [file, value, count, absent, test, command, output, workflow, tag] as const;
