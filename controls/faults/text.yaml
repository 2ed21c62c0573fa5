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
  - name: leave the strings of JSON records apart
    file: src/extract/decode/index.ts
    replace: "if (joined) steps.push({ ...joined, after: -1 });"
    with: ""
    test: test/extract/payloads.test.ts > a name is found > typed a letter an event
  - name: take a group of TeX for separators
    file: src/extract/decode/tex.ts
    replace: "if (byte === OPEN) return this.#group();"
    with: ""
    test: test/extract/payloads.test.ts > a name is found > behind braces within it
  - name: take lz-string for noise
    file: kernel/decode/encodings.ts
    replace: opensLzString(byteAt(from)) &&
    with: false &&
    test: test/extract/payloads.test.ts > a name is found in > an lz-string address
    bundled: true
  - name: read a PlantUML address as plain base64
    file: kernel/decode/encodings.ts
    replace: decodeDigits(at, end, PLANTUML, 6)
    with: decodeDigits(at, end, BASE64, 6)
    test: test/extract/payloads.test.ts > a name is found in > a PlantUML address with a prefix
    bundled: true
  - name: take Cloudflare's e-mail form for a hash
    file: kernel/decode/encodings.ts
    replace: findProtectedAddress();
    with: ""
    test: test/extract/payloads.test.ts > a name is found in > Cloudflare's e-mail form
    bundled: true
  - name: take base32 for noise
    file: kernel/decode/encodings.ts
    replace: if (readBase32(from, end)) return from === start;
    with: ""
    test: test/extract/payloads.test.ts > a name is found in > base32 of gzip
    bundled: true
  - name: skip Ascii85
    file: src/extract/decode/blocks.ts
    replace: "['ascii85', delimitedAscii85],"
    with: ""
    test: test/extract/payloads.test.ts > a name is found in > Ascii85 of zlib
  - name: skip uuencode
    file: src/extract/decode/blocks.ts
    replace: "['uuencode', uuencoded],"
    with: ""
    test: test/extract/payloads.test.ts > a name is found in > uuencode with spaces and CRLF
  - name: skip the scene of an Excalidraw export
    file: src/extract/decode/blocks.ts
    replace: "['byteString', byteString],"
    with: ""
    test: test/extract/payloads.test.ts > a name is found in > an Excalidraw scene in an SVG
  - name: skip UTF-7
    file: src/extract/decode/index.ts
    replace: utf7Layer(scripts),
    with: ""
    test: test/extract/payloads.test.ts > a name is found in > IMAP's UTF-7
  - name: read escaped bytes as Western only
    file: src/extract/decode/index.ts
    replace: "codePages[hasLegacyBytes ? 1 : 0]"
    with: "[]"
    test: test/extract/payloads.test.ts > a name is found > in percent escapes of Windows-1251
  - name: take the fonts of a manual page for letters
    file: src/extract/decode/index.ts
    replace: "      ROFF,\n"
    with: ""
    test: test/extract/payloads.test.ts > a name is found > behind the fonts of a manual page
  - name: start the next slice where the last one ended
    file: src/match/prefilter.ts
    replace: this.#from += search(to - this.#from, to === text.length, ignoresEnds);
    with: search(to - this.#from, true, ignoresEnds); this.#from = to;
    test: test/match/prefilter.test.ts > a needle near the end of a slice of "x " is found once
  - name: let no word start at the last of several capitals
    file: kernel/prefilter/symbols.ts
    replace: previous === UPPER && !mayBeLower(next)
    with: previous === UPPER
    test: test/match/prefilter.test.ts > a short needle is found where a word may start, after "ééé"
    bundled: true
  - name: clear a word after reporting its slip once
    file: kernel/prefilter/search.ts
    replace: length < 16 && !isNearHead && !isNearTail
    with: length < 16
    test: test/match/prefilter.test.ts > each slip in Zurvane is reported, every time
    bundled: true
  - name: return a window's memory before its margin is copied
    file: src/extract/formats/text/windows.ts
    replace: parts = [Buffer.from(held.subarray(dropped))];
    with: parts = [held.subarray(dropped)];
    test: test/extract/buffer-pool.test.ts > no memory of a long text is used after its return, nor that of a picture in it
