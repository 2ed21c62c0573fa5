faults:
  - name: swallow an extractor's error
    file: src/extract/driver.ts
    replace: (await source.close()) ?? thrown
    with: await source.close()
    test: test/extract/driver.test.ts > an extractor that throws leaves a gap, which does not quote it
  - name: swallow the error of a picture's decoder
    file: src/extract/driver.ts
    replace: if (failure) report(gapOf(failure, 'picture'), at);
    with: ""
    test: test/extract/driver.test.ts > a picture that cannot be decoded is a gap
  - name: take a broken stream for a short file
    file: src/extract/source.ts
    replace: failure ??= error;
    with: ""
    test: test/extract/archive.test.ts > a wrong gzip checksum is a gap
  - name: call unknown bytes read once their strings are
    file: src/extract/driver.ts
    replace: if (!format) report(UNKNOWN, at);
    with: ""
    test: test/extract/binary.test.ts > strings > unknown bytes stay a gap, and what is in them is still found
  - name: stop at the depth limit in silence
    file: src/extract/driver.ts
    replace: report(limitGap('depth', limits), at)
    with: ""
    test: test/extract/driver.test.ts > the limit on depth is exact
  - name: write >= for > at the limit on size
    file: src/extract/source.ts
    replace: end > maxSize
    with: end >= maxSize
    test: test/extract/driver.test.ts > the limit on a file's size is exact
  - name: write > for >= where two windows meet
    file: src/extract/driver.ts
    replace: offset >= own.from
    with: offset > own.from
    test: test/scan/candidate.test.ts > dotfiles and ignored files are scanned
  - name: cut a long text into windows that do not overlap
    file: src/extract/formats/text/windows.ts
    replace: Math.min(to + MARGIN_BYTES, held.length - 1)
    with: to
    test: test/extract/driver.test.ts > a name is whole wherever a long text is cut into windows
  - name: leave the names of an archive's members unread
    file: src/extract/driver.ts
    replace: if (name) await readName
    with: if (false) await readName
    test: test/extract/driver.test.ts > the name of a member is read, as well as its content
