faults:
  - name: take a skipped test for a passed one
    file: src/site/claims/predicates/test.ts
    replace: only.status === 'passed'
    with: only.status !== 'failed'
    test: 'test/site/predicates.test.ts > test > {"test":"later","report":"x"}'
  - name: take a command that crashed for one that holds
    file: src/site/claims/predicates/command.ts
    replace: exitCode === 0
    with: exitCode !== 1
    test: test/site/undecided.test.ts > a command that neither holds nor fails leaves the site unavailable
  - name: take a predicate that cannot be decided for one that holds
    file: src/site/claims/judge.ts
    replace: "{ holds: undefined, gap: gapOfError(error) }"
    with: "{ holds: true }"
    test: 'test/site/predicates.test.ts > count and absent > {"count":"typo/*","atMost":1}'
  - name: check a link's page and not its anchor
    file: src/site/links/check.ts
    replace: ids.has(written)
    with: "true"
    test: "test/site/links.test.ts > as a static host resolves them > ../guide#Old"
  - name: pass a claim whose sentence is gone
    file: src/site/claims/judge.ts
    replace: if (amiss) judgement.findings.push(amiss);
    with: ""
    test: test/site/claims.test.ts > where the sentence stands > a stale claim shows the nearest wording
  - name: read a job's needs and not its condition
    file: src/site/claims/workflow/gates.ts
    replace: canRun(condition, situation)
    with: NO
    test: "test/site/workflow.test.ts > if: always()"
  - name: count every planted fault as caught
    file: src/site/prove/trials.ts
    replace: "isCaught ? 'caught' : 'not-caught'"
    with: "'caught'"
    test: test/site/undecided.test.ts > a fault under which the claim still holds is not caught
