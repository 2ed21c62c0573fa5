import { SaxesParser } from 'saxes';
import * as z from 'zod/mini';
import { Refusal } from '../../refusal.ts';

export interface TestCase {
  /** Its file or class, the groups around it, and its title. */
  trail: string[];
  status: 'passed' | 'failed' | 'skipped';
}

const jsonReport = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      assertionResults: z.array(
        z.object({ ancestorTitles: z.optional(z.array(z.string())), title: z.string(), status: z.string() }),
      ),
    }),
  ),
});

function casesOfJson(text: string): TestCase[] {
  return jsonReport.parse(JSON.parse(text)).testResults.flatMap(({ name, assertionResults }) =>
    assertionResults.map(({ ancestorTitles = [], title, status }) => ({
      trail: [name.replaceAll('\\', '/'), ...ancestorTitles, title],
      status: status === 'passed' || status === 'failed' ? status : 'skipped',
    })),
  );
}

export function jsonOfCases(cases: readonly TestCase[]): string {
  const testResults = cases.map(({ trail: [name = '', ...titles], status }) => ({
    name,
    assertionResults: [{ ancestorTitles: titles.slice(0, -1), title: titles.at(-1), status }],
  }));
  return JSON.stringify({ testResults } satisfies Record<keyof z.output<typeof jsonReport>, unknown>);
}

/** GoogleTest, CTest and others state the outcome in an attribute, with no child element. */
function statusOfAttributes({ status, result }: Record<string, string>): TestCase['status'] {
  const stated = [status, result].filter(Boolean).join(' ');
  if (/fail|error/i.test(stated)) return 'failed';
  return /^(?:run|pass(?:ed)?|success|ok|completed| )*$/i.test(stated) ? 'passed' : 'skipped';
}

function casesOfJunit(text: string): TestCase[] {
  const cases: TestCase[] = [];
  const suites: string[] = [];
  let current: TestCase | undefined;
  let hasSuite = false;
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    hasSuite ||= name.startsWith('testsuite');
    if (name === 'testsuite') suites.push(attributes.name ?? '');
    else if (name === 'testcase') {
      const { classname = '', name: title = '' } = attributes;
      // Node's own runner writes the class "test" for every case.
      const groups = classname === 'test' || suites.includes(classname) || !classname ? suites : [...suites, classname];
      current = {
        trail: [groups[0] ?? '', ...groups.slice(1), ...title.split(' > ')],
        status: statusOfAttributes(attributes),
      };
      cases.push(current);
    } else if (current && (name === 'failure' || name === 'error')) current.status = 'failed';
    else if (current?.status === 'passed' && name === 'skipped') current.status = 'skipped';
  });
  parser.on('closetag', ({ name }) => {
    if (name === 'testsuite') suites.pop();
    if (name === 'testcase') current = undefined;
  });
  parser.write(text).close();
  if (!hasSuite) throw new SyntaxError('No test suite');
  return cases;
}

/** The tests in JUnit XML, or in the JSON that Vitest and Jest write. */
export function readTestReport(text: string, path: string): TestCase[] {
  try {
    return text.trimStart().startsWith('<') ? casesOfJunit(text.trimStart()) : casesOfJson(text);
  } catch {
    throw new Refusal(
      'malformed',
      `${path} is not whole JUnit XML, nor JSON from Vitest or Jest`,
      'Run the tests again to write it.',
    );
  }
}
