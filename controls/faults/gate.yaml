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
    test: test/gate/vouching.test.ts > the registry's digest changes with an exception
  - name: certify a run that found nothing but cannot vouch
    file: src/commands/scan.ts
    replace: report.verdict === 'clean'
    with: report.verdict !== 'findings'
    test: test/gate/vouching.test.ts > a run with a gap issues no certificate, and withdraws the older one
  - name: leave an older certificate standing
    file: src/certificate/store.ts
    replace: rmSync(file)
    with: return
    test: test/gate/vouching.test.ts > a run with a gap issues no certificate, and withdraws the older one
  - name: write a waived path into the certificate
    file: src/certificate/issue.ts
    replace: "name: recorded(path)"
    with: "name: path"
    test: test/gate/certificate.test.ts > verify > passes where a waived path or link holds a name, which the certificate does not
  - name: verify files and not links
    file: src/certificate/compare.ts
    replace: for (const { path, target } of links)
    with: for (const { path, target } of [])
    test: test/gate/vouching.test.ts > verify fails when a link is pointed elsewhere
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
    replace: options.trusted
    with: undefined
    test: test/gate/signing.test.ts > where a key is required, foreign-certificate > carries nothing into a run that signs, or that names a public key

  - name: carry a file over by its path
    file: src/certificate/carry-over.ts
    replace: "digest?.sha256 !== file.sha256 || "
    with: ""
    test: test/gate/carry.test.ts > a name in changed bytes is found
  - name: carry over under other rules
    file: src/certificate/carry-over.ts
    replace: (await digest) !== predicate.registry.scrypt
    with: "false"
    test: test/gate/carry.test.ts > nothing is carried, with the warning "other rules"
  - name: carry a waived file past its waiver
    file: src/certificate/carry-over.ts
    replace: annotations.read !== 'waived'
    with: "true"
    test: test/gate/carry.test.ts > a waiver of a finding is not carried past its expiry or removal
  - name: merge shards that were made under other rules
    file: src/certificate/shards.ts
    replace: first.registry.scrypt !== other.registry.scrypt
    with: "false"
    test: test/gate/shards.test.ts > merge refuses with "other rules", and leaves no certificate
  - name: count shards and not their files
    file: src/certificate/shards.ts
    replace: "!listsWholeTree(merged) || "
    with: ""
    test: test/gate/shards.test.ts > merge refuses with "do not add up", and leaves no certificate
  - name: open the gate on the first run, whatever came later
    file: src/ledger/standing.ts
    replace: runs.findLast(
    with: runs.find(
    test: test/gate/ledger.test.ts > gate > goes by the latest run
  - name: let an override last for ever
    file: src/ledger/standing.ts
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
