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
    replace: if (finding) judgement.findings.push(finding);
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
  - name: take a name in a test for one that the source still has
    file: src/site/stale/index.ts
    replace: files.filter(isSource)
    with: files.filter(isCodeFile)
    test: test/site/stale-references.test.ts > what is left of a name > in old tests, examples, typings, change logs and comments does not save it
  - name: say nothing of a shallow clone
    file: src/site/project.ts
    replace: isShallow === 'true'
    with: "false"
    test: test/site/stale-references.test.ts > without whole history the report says what was not asked, and how to get it
  - name: take history that cannot be read for a partial clone's
    file: src/site/stale/index.ts
    replace: " && project.history === 'partial'"
    with: ""
    test: test/site/stale-references.test.ts > history that cannot be read is a gap
  - name: compare a pin with the first tag and not the latest
    file: src/site/repository.ts
    replace: .at(-1)
    with: .at(0)
    test: test/site/stale-versions.test.ts > the latest tag is the version of a Go module, and the nearest manifest is that of a page
  - name: take any box in three colons for an included file
    file: src/site/pages/dialects.ts
    replace: "name === 'mkdocs' && MKDOCS_DIRECTIVE"
    with: MKDOCS_DIRECTIVE
    test: test/site/working-copy.test.ts > links follow the rules of VitePress
  - name: let a comment waive a finding with no reason
    file: src/site/inline-waivers.ts
    replace: " && waiver.reason !== ''"
    with: ""
    test: test/site/working-copy.test.ts > a comment waives one rule beside it, and only with a reason
  - name: compare a code block only as far as the output goes
    file: src/site/claims/predicates/output.ts
    replace: "[...wanted, undefined]"
    with: wanted
    test: "test/site/output.test.ts > output: a block that goes on"
  - name: trust a test report of any age
    file: src/site/claims/predicates/test.ts
    replace: await refuseOldReport(report, context);
    with: ""
    test: test/site/predicates.test.ts > a test report older than the commit is a gap
  - name: sniff the charset of source code as if it were a page
    file: src/site/files.ts
    replace: "decodeMarkup : decodeText"
    with: "decodeMarkup : decodeMarkup"
    test: test/site/predicates.test.ts > a charset that a source file quotes does not change how it is read
  - name: read a job's steps and not those of its parallel groups
    file: src/site/claims/workflow/passing.ts
    replace: flatten(job.steps ?? [])
    with: job.steps ?? []
    test: test/site/workflow.test.ts > needs a forgiven script in a parallel group
