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
