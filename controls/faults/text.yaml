faults:
  - name: take a file in base64 for noise
    file: src/extract/driver.ts
    replace: else if (owns(piece, found.offset))
    with: else if (!found.isGuess && owns(piece, found.offset))
    test: test/extract/views.test.ts > a name is found behind > gzip after a line of hex
  - name: search the source of a page and not what it shows
    file: src/extract/driver.ts
    replace: await deliver(() => sink.text(found, piece, at.trail))
    with: "await deliver(() => (found.via.includes('markup') ? undefined : sink.text(found, piece, at.trail)))"
    test: test/extract/views.test.ts > a name is found behind > inline tags
  - name: drop the later windows of a text
    file: src/extract/formats/text/extract.ts
    replace: if (count++ % share.count !== share.index) continue;
    with: if (count++ > 0) continue;
    test: test/extract/text.test.ts > a name at the end of a long text is found, and every byte is accounted for
  - name: keep no account of a text's bytes
    file: src/extract/formats/text/index.ts
    replace: "accountsFor: ['bytes'],"
    with: ""
    test: test/extract/text.test.ts > a reader that drops the later windows of utf-8 gives unavailable
  - name: read UTF-16 at one alignment only
    file: src/extract/formats/text/wide.ts
    replace: "[1, 2, 3] : [1]"
    with: "[1, 2, 3] : []"
    test: test/extract/text.test.ts > utf-16le that falls out of step is read
