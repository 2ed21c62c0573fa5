faults:
  - name: trust a zip's directory
    file: src/extract/formats/archive/zip.ts
    replace: listed.uncovered(bytes.length)
    with: "[]"
    test: test/extract/archive.test.ts > finds a name in an entry that the directory omits
  - name: ignore what follows compressed data
    file: src/extract/formats/archive/compressed.ts
    replace: if (isWhole) yield*
    with: if (false) yield*
    test: test/extract/archive.test.ts > finds a name in a zip after gzip data
  - name: leave a tar's owners unread
    file: src/extract/formats/archive/tar.ts
    replace: owners !== lastOwners
    with: "false"
    test: test/extract/archive.test.ts > finds a name in an owner
  - name: drop the last entry of a tar file
    file: src/extract/formats/archive/tar.ts
    replace: "      yield { kind: 'child', name, content: small"
    with: "      if ((await reader.peek(1024)).some(Boolean)) yield { kind: 'child', name, content: small"
    test: test/extract/containers.test.ts > a sound tar file is clean
  - name: drop the last entry of a zip file
    file: src/extract/formats/archive/zip.ts
    replace: if (!wants(name)) continue;
    with: if (entry === entries.at(-1)) continue;
    test: test/extract/containers.test.ts > a sound zip file is clean
  - name: keep no account of an archive's bytes
    file: src/extract/formats/archive/index.ts
    replace: "accountsFor: ['bytes']"
    with: "accountsFor: []"
    test: test/extract/containers.test.ts > a reader that drops a piece is a missing control > zip
  - name: ignore the errors of the zstd decoder
    file: src/extract/bytes/compression/zstd.ts
    replace: if (status < 0) throw damage('it is damaged, or its checksum is wrong');
    with: if (status < 0) return;
    test: test/extract/containers.test.ts > checksums > a wrong zstd checksum is a gap
  - name: stop reading a stream where its reader stops
    file: src/extract/driver.ts
    replace: if (at.depth > 0 && !at.budget.isSpent()) await source.size();
    with: ""
    test: test/extract/containers.test.ts > checksums > a stream is checked to its end, although its reader needs only the start
  - name: exclude the parts of a document
    file: src/extract/driver.ts
    replace: format.isArchive && isExcluded
    with: isExcluded
    test: test/extract/containers.test.ts > --exclude > does not reach the parts of a document
  - name: read an entry's name in one code page only
    file: src/extract/driver.ts
    replace: if (!hasLegacyBytes(name)) return;
    with: return;
    test: test/extract/containers.test.ts > a file name in a legacy code page is found and masked > cp866 in a zip
  - name: take a Git LFS pointer for its content
    file: src/candidate/read.ts
    replace: if (before.size < LFS_POINTER_BYTES)
    with: if (false)
    test: test/extract/containers.test.ts > a Git LFS pointer on disk is a gap, and a page about one is not
  - name: read text as one format only
    file: src/extract/driver.ts
    replace: for (const other of others)
    with: for (const other of [])
    test: test/extract/containers.test.ts > text that resembles another format is read as both, and failing as the other is no gap
