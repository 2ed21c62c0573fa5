# What the README and the docs say, held to the source by `.ci/claims`. It reads the report of a test run.
claims:
  - id: licence
    page: README.md
    says: Licensed under Apache 2.0
    holds:
      - file: LICENSE
        contains: [Apache License, Version 2.0]
      - value: package.json
        path: license
        equals: Apache-2.0
  - id: node
    page: README.md
    says: Node {old}, or {new} and later
    holds:
      - value: package.json
        path: engines.node
        equals: "^{old}.0 || >={new}.0"
  - id: tarball
    page: README.md
    says: leak-sweep-{version}.tgz
    holds:
      - tag: v{version}
        untagged: skip
  - id: extractors
    page: README.md
    says: It has {n} extractors
    holds:
      - count: src/extract/**/index.ts
        pattern: "canary: "
        equals: "{n}"
      - test: every extractor recovers its canary, and the bundled rules their samples
        report: reports/junit.xml
  - id: offline
    page: README.md
    says: It works offline
    holds:
      - absent: src/**/*.ts
        pattern: "\\bfetch\\(|\\bWebSocket\\b|^import (?!type ).*'node:(?:https?|http2|net|tls|dns|dgram)'"
      - test: a scan of a PDF and a picture opens no connection
        report: reports/junit.xml
    faults:
      - file: src/commands/scan.ts
        replace: "const built ="
        with: "await fetch(url); const built ="
  - id: recall
    page: README.md
    says: it finds {found} of {all} hidden names
    holds:
      - count: fixtures/corpus/*.tsv
        pattern: '\tleak\tc\d\t'
        equals: "{all}"
      - test: "the * corpus > * is leak to rule c*"
        report: reports/junit.xml
        equals: "{found}"
  - id: peers
    page: README.md
    says: the best of five other scanners finds {n}
    holds:
      - file: docs/benchmarks.md
        contains: ["| TruffleHog | {n} of"]
  - id: pdf-time
    page: README.md
    says: it checks a 236-page PDF in {seconds} s
    holds:
      - file: docs/benchmarks.md
        contains: ["R-exts.pdf, defaults | leak-sweep | {seconds} |"]
  - id: screenshots-time
    page: README.md
    says: reads 41 screenshots in {seconds} s
    holds:
      - file: docs/benchmarks.md
        contains: ["41 screenshots | leak-sweep | {seconds} |"]
  - id: release
    page: docs/testing.md
    says: needs every other job
    holds:
      - workflow: .github/workflows/truth-suite.yml
        job: release
        needs: all
