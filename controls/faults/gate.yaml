faults:
  - name: drop a path from the digest
    file: src/certificate/digests.ts
    replace: '  ${escaped}\n'
    with: '\n'
    test: test/gate/certificate.test.ts > issuing > dirHash1 is what sha256sum gives
  - name: leave exceptions out of the registry's digest
    file: src/registry/rule.ts
    replace: "except.toSorted(), "
    with: ""
    test: test/gate/digests.test.ts > the registry's digest changes with an exception
  - name: certify a run that found nothing but cannot vouch
    file: src/commands/scan-records.ts
    replace: report.verdict === 'clean'
    with: report.verdict !== 'findings'
    test: test/gate/digests.test.ts > a run with a gap issues no certificate, and withdraws the older one
  - name: leave an older certificate standing
    file: src/certificate/store.ts
    replace: rmSync(file)
    with: return
    test: test/gate/digests.test.ts > a run with a gap issues no certificate, and withdraws the older one
  - name: write a waived path into the certificate
    file: src/certificate/issue.ts
    replace: "name: recorded(path)"
    with: "name: path"
    test: test/gate/certificate.test.ts > verify > passes where a waived path or link holds a name, which the certificate does not
  - name: verify files and not links
    file: src/certificate/compare.ts
    replace: for (const { path, target } of links)
    with: for (const { path, target } of [])
    test: test/gate/digests.test.ts > verify fails when a link is pointed elsewhere
  - name: print a path that was never scanned
    file: src/commands/verify.ts
    replace: ": NOT_SHOWN"
    with: ": text"
    test: test/gate/certificate.test.ts > verify > shows an added path only masked, or not at all
  - name: trust a key id in place of a signature
    file: src/certificate/envelope.ts
    replace: ({ sig }) => verify(
    with: ({ sig, keyid }) => keyid === keyId(key) || verify(
    test: test/gate/signing.test.ts > where a key is required, altered-certificate > is refused by verify
  - name: sign what an unchecked certificate carries over
    file: src/certificate/carry-over.ts
    replace: keys.trusted
    with: undefined
    test: test/gate/signing.test.ts > where a key is required, foreign-certificate > carries nothing into a run that signs, or that names a public key

  - name: carry a file over by its path
    file: src/certificate/carry-over.ts
    replace: "digest?.sha256 !== file.sha256 || "
    with: ""
    test: test/gate/carry.test.ts > a name in changed bytes is found
  - name: carry over under other rules
    file: src/certificate/carry-over.ts
    replace: rules === 'different'
    with: "false"
    test: test/gate/carry.test.ts > nothing is carried, with the warning "other rules"
  - name: carry a waived file past its waiver
    file: src/certificate/carry-over.ts
    replace: annotations.read !== 'waived'
    with: "true"
    test: test/gate/carry.test.ts > a waiver of a finding is not carried past its expiry or removal
  - name: merge shards that were made under other rules
    file: src/certificate/shards.ts
    replace: rules === 'different'
    with: "false"
    test: test/gate/shards.test.ts > merge refuses with "other rules", and leaves no certificate
  - name: count shards and not their files
    file: src/certificate/shards.ts
    replace: "!listsWholeTree(merged) || "
    with: ""
    test: test/gate/shards.test.ts > merge refuses with "do not add up", and leaves no certificate
  - name: let an override last for ever
    file: src/ledger/tree-status.ts
    replace: " && now.getTime() < end"
    with: ""
    test: test/gate/ledger.test.ts > an override > lapses after four hours, even if its line is given more

  - name: take an LFS pointer for its content
    file: src/candidate/read.ts
    replace: "!LFS_POINTER.test(small)"
    with: "true"
    test: test/gate/git.test.ts > a commit and the index > an LFS pointer and a submodule are gaps, and a waiver of them holds for those versions only
  - name: take a shallow clone for the whole history
    file: src/candidate/git/history.ts
    replace: candidate.gaps.push(SHALLOW)
    with: continue
    test: test/gate/git.test.ts > history > a bad, empty or shallow range never passes
  - name: drop from a commit message whatever looks like a comment
    file: src/cli/hooks/commit-msg.ts
    replace: env.GIT_EDITOR !== ':'
    with: "true"
    test: test/wiring/hooks.test.ts > commit-msg > refuses a name, also on a line that only looks like a comment
    bundled: true
  - name: leave commit messages unread
    file: src/candidate/git/history.ts
    replace: add(path, `${place}, message`, message);
    with: ""
    test: test/gate/shards.test.ts > each file and each part of history falls to exactly one shard

  - name: carry over from another build
    file: src/certificate/method.ts
    replace: "tool.build,"
    with: "0,"
    test: test/gate/carry.test.ts > nothing is carried, with the warning "another build"
  - name: carry over under rules that cannot be compared
    file: src/certificate/carry-over.ts
    replace: "rules === 'unknown'"
    with: "false"
    test: test/gate/pepper.test.ts > with another pepper, verify scans again and --since carries nothing
  - name: verify under rules that cannot be compared
    file: src/commands/verify.ts
    replace: "return needsScan ?"
    with: "return false ?"
    test: test/gate/pepper.test.ts > with another pepper, verify scans again and --since carries nothing
  - name: store a digest by which a short registry can be guessed
    file: src/certificate/secret-digest.ts
    replace: "peppered ? { peppered } :"
    with: "false ? {} :"
    test: test/gate/pepper.test.ts > neither certificate nor ledger holds a digest against which a short registry can be guessed
  - name: leave allowances out of the registry's digest
    file: src/certificate/secret-digest.ts
    replace: "...allowances.map("
    with: "...[].map("
    test: test/gate/digests.test.ts > the registry's digest changes with what an allowance allows, and not with its reason
  - name: leave a disproved certificate standing
    file: src/certificate/withdraw-disproved.ts
    replace: "markWithdrawn(file);"
    with: "return;"
    test: test/gate/carry.test.ts > a certificate that the next run disproves is withdrawn, though it is the --since input
  - name: open the gate on a run that asks less
    file: src/ledger/tree-status.ts
    replace: " && checksAsMuch(later, run)"
    with: ""
    test: test/gate/tree-status.test.ts > after a later run without history
  - name: open the gate on a run that came before a finding
    file: src/ledger/tree-status.ts
    replace: "runs.slice(index + 1).some((later)"
    with: "runs.some((later)"
    test: test/gate/tree-status.test.ts > after a finding of another build after our run
  - name: open the gate on another build's run
    file: src/ledger/tree-status.ts
    replace: "run.build !== query.build"
    with: "false"
    test: test/gate/tree-status.test.ts > after a run of another build
  - name: keep the gate open once a waiver is withdrawn
    file: src/ledger/record-run.ts
    replace: "waivers: waiversUsed(run, built),"
    with: ""
    test: test/gate/ledger.test.ts > gate > refuses older rules, a missing engine, and a waiver that is withdrawn or has expired
  - name: keep the gate open once an exclusion in an archive is withdrawn
    file: src/ledger/tree-status.ts
    replace: "!includesAll(query.exclusions, run.excludedInside)"
    with: "false"
    test: test/gate/tree-status.test.ts > after an exclusion in an archive that is withdrawn
  - name: hide the gate's own exclusions
    file: src/commands/gate.ts
    replace: "left > 0 &&"
    with: "false &&"
    test: test/gate/ledger.test.ts > gate > says what its own exclusions hide
  - name: record as clean a run that wrote no certificate
    file: src/commands/scan-records.ts
    replace: "record(reportOfError('leak-sweep', error), { run, built })"
    with: "record(report, { run, built })"
    test: test/gate/ledger.test.ts > gate > is shut by a run that could not write its certificate
  - name: record the changed files as a whole tree
    file: src/ledger/record-run.ts
    replace: " && !candidate.isPartial"
    with: ""
    test: test/gate/ledger.test.ts > gate > is not opened by a scan of the changed files
  - name: call an override clean
    file: src/commands/gate.ts
    replace: "verdict: 'overridden'"
    with: "verdict: 'clean'"
    test: "test/gate/stored.test.ts > its ledger opens whole: the override holds for its time, and the run is that of another build"
  - name: leave an earlier report at the path of --output
    file: src/cli/output.ts
    replace: "rmSync(realPath(file));"
    with: ""
    test: test/gate/output.test.ts > every report of ours, in every format, is removed before the next run
  - name: take a ref glob for a folder's name
    file: src/candidate/git/revisions.ts
    replace: "/[*?[]/.test(pattern)"
    with: "false"
    test: test/gate/ranges.test.ts > a range selects the refs that git does
  - name: drop comments that git says it keeps
    file: src/cli/hooks/commit-msg.ts
    replace: "will be kept`)) return lines;"
    with: "will be kept`)) return [];"
    test: test/wiring/hooks.test.ts > commit-msg > refuses what git stores after an editor with --cleanup=whitespace
    bundled: true
  - name: trust tracking refs for a second push URL
    file: src/cli/hooks/remote.ts
    replace: "placeOf(target) === placeOf(source)"
    with: "true"
    test: test/wiring/hooks.test.ts > pre-push > reads what a second push URL lacks, though the first has it
    bundled: true
  - name: take every pull request for a fork's
    file: src/cli/action/event.ts
    replace: " && isFromFork(payload)"
    with: ""
    test: test/wiring/action.test.ts > an absent registry > fails a pull request from the same repository
  - name: trust tracking refs that a push contradicts
    file: src/cli/hooks/pre-push.ts
    replace: "isStale ? [] : tracking"
    with: "tracking"
    test: test/wiring/hooks.test.ts > pre-push > reads all of history when a forced push shows that the remote is another
    bundled: true
  - name: trust tracking refs that came from another URL
    file: src/cli/hooks/remote.ts
    replace: "(await wasClonedElsewhere(remote))"
    with: "false"
    test: test/wiring/hooks.test.ts > pre-push > in a clone whose remote has moved, trusts only what was fetched from the new URL
    bundled: true
  - name: believe the hint in a merge's message
    file: src/cli/hooks/commit-msg.ts
    replace: "basename(file) !== 'MERGE_MSG'"
    with: "true"
    test: test/wiring/hooks.test.ts > commit-msg > reads the comments of a merge, whose hint is the same whether git stores them or not
    bundled: true
  - name: cut a message at a diff that the author pasted
    file: src/cli/hooks/commit-msg.ts
    replace: " && !isComment(below.at(-1))"
    with: ""
    test: test/wiring/hooks.test.ts > commit-msg > refuses what git stores after an editor with a pasted diff
    bundled: true
  - name: take the next option for a missing name
    file: src/cli/program.ts
    replace: "refuseMissingValue(program, process.argv.slice(2));"
    with: ""
    test: test/gate/output.test.ts > an option whose value is missing does not take the next option for it, and leaves no report or certificate
    bundled: true
  - name: scan only the last tree of a push
    file: src/cli/action/plan.ts
    replace: "wantsHistory && change"
    with: "false && change"
    test: "test/wiring/action.test.ts > the new commits > are added to a step that is about the repository: {}"
  - name: carry a file of which a part was excluded
    file: src/certificate/carry-over.ts
    replace: " && !annotations.partlyExcluded"
    with: ""
    test: test/gate/withdrawn.test.ts > an exclusion inside an archive passes only while it is given
