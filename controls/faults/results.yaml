faults:
  - name: call a run with gaps clean
    file: src/results/verdict.ts
    replace: controlled && gaps.length === 0
    with: controlled
    test: test/scan/candidate.test.ts > no files is not clean
  - name: call a run without controls clean
    file: src/results/verdict.ts
    replace: "controls.expected > 0 && "
    with: ""
    test: 'test/scan/controls.test.ts > the verdict is unavailable with 0 findings, 0 gaps and controls {"expected":0,"observed":0,"missing":[]}'
  - name: exit 0 when the check cannot vouch
    file: src/results/verdict.ts
    replace: "unavailable: 2"
    with: "unavailable: 0"
    test: test/scan/cli.test.ts > the three verdicts have their exit codes and the same JSON shape
    bundled: true

  - name: print the match
    file: src/results/publish.ts
    replace: "line: place.line,"
    with: "line: place.line, excerpt: raw.matched,"
    test: test/scan/cli.test.ts > names and excerpts show only with --reveal
    bundled: true
  - name: print a finding's path as it is
    file: src/results/publish.ts
    replace: "line: place.line,"
    with: "line: place.line, path: place.path,"
    test: test/scan/discretion.test.ts > no name shows in the place of a finding
  - name: print a finding's location as it is
    file: src/results/publish.ts
    replace: "line: place.line,"
    with: "line: place.line, location: locationOf(place),"
    test: test/scan/discretion.test.ts > no name shows in the place of a finding
  - name: print a gap's location as it is
    file: src/results/publish.ts
    replace: "location ? place.location : undefined"
    with: location
    test: test/scan/discretion.test.ts > no name shows in the place of a gap
  - name: print a waiver's reason as it is
    file: src/results/waivers.ts
    replace: mask(waiver.reason)
    with: waiver.reason
    test: test/scan/discretion.test.ts > no name shows in the reason of a waiver
  - name: print a missing control as it is
    file: src/results/build-report.ts
    replace: controls.missing.map(mask)
    with: controls.missing
    test: test/scan/discretion.test.ts > no name shows in a missing control
  - name: print an id that is part of its name
    file: src/registry/merge-entries.ts
    replace: "!betraysName(given, entry.names)"
    with: "true"
    test: test/scan/discretion.test.ts > no part of a name shows in the id of its rule
  - name: quote a library's error
    file: src/extract/limits.ts
    replace: causeOf(error)
    with: error
    test: test/extract/driver.test.ts > an extractor that throws leaves a gap, which does not quote it
  - name: quote a crash
    file: src/results/verdict.ts
    replace: causeOf(error)
    with: error
    test: test/scan/discretion.test.ts > no name shows in a crash

  - name: let a waiver cover a control
    file: src/results/build-report.ts
    replace: "{ ...controls, missing: controls.missing.map(mask) }"
    with: "config.waivers?.length ? { ...controls, observed: controls.expected, missing: [] } : controls"
    test: test/scan/controls.test.ts > no waiver covers a missing control
  - name: let a waiver cover every mention in its file
    file: src/results/waiver-digests.ts
    replace: ", sides]"
    with: "]"
    test: test/scan/waivers.test.ts > a waiver of a finding survives a rebuild, and covers no other mention
  - name: let the waiver of a gap outlive its bytes
    file: src/results/waivers.ts
    replace: "gapsByDigest.get(waiver.sha256 ?? '') ?? []"
    with: "[...gapsByDigest.values()].flat()"
    test: test/scan/waivers.test.ts > a waiver of a gap lapses when the bytes change
  - name: only warn of an expired waiver
    file: src/results/waivers.ts
    replace: "!hasExpired(expires, now)"
    with: "true"
    test: test/scan/waivers.test.ts > a waiver holds through its last day and no longer

  - name: write a path into HTML as it is
    file: src/report/markup.ts
    replace: escapeUTF8(clipped(part))
    with: clipped(part)
    test: test/report/html.test.ts > any text stays text
  - name: leave line breaks in an annotation
    file: src/report/github.ts
    replace: message.replace(/[%\r\n]/g, encodeURIComponent)
    with: message
    test: test/report/github.test.ts > an annotation is escaped as the runner unescapes it
  - name: show places in a public repository
    file: src/cli/action/publish.ts
    replace: if (showsPlaces)
    with: if (true)
    test: "test/wiring/action.test.ts > what is shown > any other gets counts alone, whatever is asked: {}"
    bundled: true

  - name: keep the first form that any view of a text shows
    file: src/workers/finding-sink.ts
    replace: " && !isFuller(hit, listed)"
    with: ""
    test: test/results/triage.test.ts > an allowance > of one form does not cover the whole name behind markup or an entity
  - name: take a whole name for a repeat of one of its words
    file: src/results/merge-readings.ts
    replace: " && !isFuller(finding, known)"
    with: ""
    test: test/results/triage.test.ts > readings > that find a word and the whole name in one place keep the whole name
  - name: take every match in raw bytes for a repeat
    file: src/results/merge-readings.ts
    replace: keys.has(textKey(reading)) ||
    with: true ||
    test: test/results/triage.test.ts > readings > with other words in raw bytes
  - name: let an allow entry hold under every path
    file: src/results/allowances.ts
    replace: paths.length === 0 ||
    with: true ||
    test: 'test/results/triage.test.ts > an allowance > covers what it says and no more: name: Orvo Labs, paths: ["docs/**"]'
  - name: mask only what the matcher would report
    file: src/results/build-report.ts
    replace: forFindings(evidence.findings)
    with: forFindings([])
    test: test/scan/discretion.test.ts > no form of Project Falcon shows in a path or a location once the name is found
  - name: mask an exclusion only by the names that were found
    file: src/results/build-report.ts
    replace: exclusionsOf(run, registryMask)
    with: exclusionsOf(run, mask)
    test: test/scan/discretion.test.ts > no form of a name shows in an exclusion, in the report or in the certificate
  - name: write the review page's data as plain JSON
    file: src/report/review/index.ts
    replace: .replaceAll('<', '\\u003c')
    with: ""
    test: test/report/html.test.ts > any text stays text on the review page, and reaches its script unchanged
  - name: rewrite only the first version of a repeated text
    file: src/results/triage.ts
    replace: everyVersionOf(left.findings, allowed.findings)
    with: left.findings.map(({ raw }) => raw)
    test: test/results/triage.test.ts > the files for git-filter-repo > map every address of an author
