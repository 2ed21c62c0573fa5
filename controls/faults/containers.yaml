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
