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
    test: test/extract/containers.test.ts > a file name in a legacy code page is found and masked > although it is listed without its accents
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
  - name: leave a program's strings end to end
    file: src/extract/formats/binary/program/extract.ts
    replace: "...flushStrings(bytes, offsets), "
    with: ""
    test: test/extract/programs.test.ts > x64 > strings that stand end to end are cut where the program points, and nowhere else
  - name: ignore the strings in instructions
    file: src/extract/formats/binary/program/extract.ts
    replace: ", ...inlined]"
    with: "]"
    test: test/extract/programs.test.ts > arm64 > strings in instructions are put together
  - name: take a Cython module for any other program
    file: src/extract/formats/binary/program/extract.ts
    replace: hasStringTable(bytes) ?
    with: false ?
    test: "test/extract/programs.test.ts > Cython's string table > is cut by its lengths: LZSS"
  - name: seek only data that has a signature
    file: src/extract/formats/binary/program/extract.ts
    replace: readHeaderless(bytes, offsets)
    with: readHeaderless(bytes, [])
    test: test/extract/programs.test.ts > data with no signature, at an address that the program takes > Brotli is read
  - name: read CBOR as plain text
    file: src/extract/formats/binary/index.ts
    replace: "resembles: resemblesRecords,"
    with: ""
    test: test/extract/binary.test.ts > a string that follows its length keeps its edges > in CBOR
  - name: take any cut-off stream for a flushed one
    file: src/extract/bytes/compression/inflate.ts
    replace: " && tail.equals(SYNC_FLUSH)"
    with: ""
    test: test/extract/containers.test.ts > checksums > zlib data may end in a sync flush, but not before it
  - name: seek no payload in a script
    file: src/extract/formats/text/legacy.ts
    replace: of readEmbedded(bytes, context))
    with: of [])
    test: test/extract/binary.test.ts > a small payload in a shell script is read
  - name: call a contentless index read
    file: src/extract/formats/binary/sqlite/extract.ts
    replace: yield CONTENTLESS_GAP;
    with: ;
    test: test/extract/binary.test.ts > SQLite > a contentless full-text index is a gap
  - name: expand zstd data beyond a window that was lowered
    file: src/extract/bytes/compression/zstd.ts
    replace: if (room < 0) throw WINDOW_TOO_LARGE;
    with: ""
    test: test/extract/containers.test.ts > checksums > such a window is a gap once the content passes 128 MB
