faults:
  - name: ask an engine for its head marker only
    file: src/engines/controls.ts
    replace: markerOf(nonce, id, end)
    with: markerOf(nonce, id, 'H')
    test: test/scan/engine-faults.test.ts > an engine > with the fault "stops early" gives unavailable, no certificate and no leftover
  - name: trust an engine's own detectors
    file: src/engines/controls.ts
    replace: canary of CANARIES)
    with: canary of [])
    test: test/scan/engine-faults.test.ts > an engine > with the fault "has no detectors" gives unavailable, no certificate and no leftover
  - name: take an engine that died for one that found nothing
    file: src/engines/run.ts
    replace: run.gaps.push(gapOfError(error));
    with: return run;
    test: test/scan/engine-faults.test.ts > an engine > with the fault "dies" gives unavailable, no certificate and no leftover
  - name: hand an engine the whole environment
    file: src/engines/program.ts
    replace: "extendEnv: false"
    with: "extendEnv: true"
    test: test/scan/engine-faults.test.ts > an engine > with no fault passes, and is handed no name in its arguments or environment
    bundled: true
  - name: run an engine that the candidate supplies
    file: src/engines/program.ts
    replace: path !== undefined && candidate.some(
    with: false && candidate.some(
    test: test/scan/engine-faults.test.ts > an engine > is not taken from the candidate
  - name: go on without an engine that is missing
    file: src/commands/scan.ts
    replace: plan.programs?.gaps.length
    with: "false"
    test: test/gate/carry.test.ts > a missing engine stops the run before any file is read
