faults:
  - name: skip the tail marker
    file: src/results/tally-results.ts
    replace: const due = 2 * textsSearched;
    with: const due = markers;
    test: test/scan/controls.test.ts > a cut-off file is a missing control
  - name: take a listed file for a read one
    file: src/results/tally-results.ts
    replace: Number(files.has(entry) || failed.has(entry.path))
    with: "1"
    test: test/scan/controls.test.ts > a dropped file is a missing control
  - name: expect nothing of a task that never answered
    file: src/results/tally-results.ts
    replace: tally(controls, 2, 0,
    with: tally(controls, 0, 0,
    test: test/controls/tally.test.ts > a task that never answered is a missing control
  - name: accept more markers than were planted
    file: src/controls/tally.ts
    replace: observed !== expected
    with: observed < expected
    test: test/controls/tally.test.ts > a control that comes back too often is missing
  - name: sample patterns only, as a name cannot fail
    file: src/controls/samples.ts
    replace: add(index, listedNameSamples(rule), true, 'its name');
    with: ""
    test: test/scan/controls.test.ts > a dead rule is a missing control
  - name: ignore a rule that fires where it must not
    file: src/controls/samples.ts
    replace: Number(found >= 0 === mustFire)
    with: Number(found >= 0 || !mustFire)
    test: "test/scan/controls.test.ts > the rule { id: p, pattern: 'jw.q', samples: [jwaq] } fails its control"
  - name: take a canary that ran for one that was recovered
    file: src/controls/canaries.ts
    replace: Number(isFound)
    with: Number(recovered.has(id))
    test: test/scan/controls.test.ts > an extractor that returns nothing is a missing control
  - name: let one mechanism of a canary stand for all
    file: src/controls/canaries.ts
    replace: location.includes(place)
    with: "true"
    test: test/controls/tally.test.ts > a canary must come back from each of its places
