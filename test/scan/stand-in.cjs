// Passes for Gitleaks just well enough to go wrong in one way. The fault is named by the file "fault" beside the program.
const { readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const home = dirname(process.argv[1]);
const fault = readFileSync(join(home, 'fault'), 'utf8');
const option = (name) => process.argv[process.argv.indexOf(name) + 1];

function detect() {
  const config = readFileSync(option('--config'), 'utf8');
  writeFileSync(join(home, 'seen.json'), JSON.stringify({ argv: process.argv, env: process.env, pid: process.pid }));
  if (fault === 'silent') return;
  if (fault === 'hangs') return setInterval(() => {}, 1000);
  if (fault === 'dies') return process.kill(process.pid, 'SIGKILL');
  if (fault === 'quotes its config') return console.error(config) ?? process.exit(1);

  const rules = [...config.matchAll(/^id = "(.*)"\nregex = (".*")/gm)].map(([, id, regex]) => [
    id,
    new RegExp(JSON.parse(regex).replaceAll('(?i:', '(?:'), 'gi'),
  ]);
  if (fault !== 'has no detectors') rules.push(['token', /(?:ghp_|npm_|pul-)\w+/g]);
  const report = [];
  let bytes = 0;
  for (const File of readdirSync('.')) {
    let text = readFileSync(File, 'utf8');
    bytes += Buffer.byteLength(text);
    if (text.includes('ordinary') && fault === 'skips a file') continue;
    if (text.includes('ordinary') && fault === 'stops early') text = text.slice(0, 1030);
    for (const [RuleID, regex] of rules) {
      if (fault === 'drops a rule' && RuleID === 'ls-rule-0') continue;
      if (fault === 'reads in small chunks' && RuleID.includes('span')) continue;
      for (const [Match] of text.matchAll(regex)) report.push({ File, RuleID, Match, Secret: Match, StartLine: 1 });
    }
  }
  writeFileSync(option('--report-path'), JSON.stringify(report).slice(0, fault === 'cuts its report' ? -9 : undefined));
  if (fault === 'logs an error') console.error('1:00PM ERR could not read');
  console.error(`scanned ~${fault === 'counts less' ? bytes - 1 : bytes} bytes`);
  process.exitCode = 42;
}

if (process.argv[2] === 'version') console.log(fault === 'is old' ? '8.9.0' : '8.30.1');
else detect();
