faults:
  - name: skip dotfiles
    file: src/candidate/walk.ts
    replace: const children = childrenOf(file);
    with: const children = childrenOf(file).filter(({ name }) => !name.startsWith('.'));
    test: test/scan/candidate.test.ts > dotfiles and ignored files are scanned
  - name: pass over a link that leads out
    file: src/candidate/walk.ts
    replace: candidate.gaps.push(linkOutGap(path))
    with: continue
    test: test/scan/candidate.test.ts > a link is a gap unless it leads to something scanned
  - name: trust a file that changed while it was read
    file: src/candidate/read.ts
    replace: if (!isSame)
    with: if (false)
    test: test/scan/candidate.test.ts > a file that is gone, or that changes while it is read, has no digest
  - name: search contents and not paths
    file: src/workers/plan-tasks.ts
    replace: ", { kind: 'paths', lines }"
    with: ""
    test: "test/scan/candidate.test.ts > paths are scanned: across folders, encoded, and of empty folders"
