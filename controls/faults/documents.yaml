faults:
  - name: read only the latest revision of a PDF
    file: src/extract/formats/pdf/extract.ts
    replace: if (current) yield* readEarlierRevisions(
    with: if (false) yield* readEarlierRevisions(
    test: test/extract/pdf-redaction.test.ts > a redaction that was saved incrementally leaves the text in the file
  - name: read only what a PDF's pages use
    file: src/extract/formats/pdf/extract.ts
    replace: yield* readLeftovers(
    with: readLeftovers(
    test: test/extract/pdf.test.ts > what no page shows > deleted page (case 14)
  - name: read each page of a PDF by itself
    file: src/extract/formats/pdf/extract.ts
    replace: pairLines(tails, edges.heads)
    with: "''"
    test: test/extract/pdf.test.ts > shares > together they read each page once, each page break past its footer and header, and the rest
  - name: take a redaction that is only marked for one that is applied
    file: src/extract/formats/pdf/redaction.ts
    replace: redactions.length ?
    with: false ?
    test: test/extract/pdf-redaction.test.ts > a Redact annotation fails to redact
  - name: drop the last page of a PDF
    file: src/extract/formats/pdf/extract.ts
    replace: pages.slice(from, to).entries()
    with: pages.slice(from, to - 1).entries()
    test: test/extract/office/accounts.test.ts > a sound pdf file is accounted for in full
  - name: keep no account of a PDF's pages
    file: src/extract/formats/pdf/extract.ts
    replace: "pages: index === 0 || from < to ? length : 0"
    with: "pages: 0"
    test: test/extract/office/accounts.test.ts > a pdf reader that loses one of its pages gives unavailable
  - name: believe the codes of a font whose glyphs have made-up names
    file: src/extract/formats/pdf/mapping-check.ts
    replace: character.guessed && !areGuessesConfirmed
    with: "false"
    test: test/extract/pdf.test.ts > pixels > a Type 3 font whose glyphs have made-up names
  - name: take a PDF with a damaged header for text alone
    file: src/extract/formats/pdf/index.ts
    replace: "resembles: resemblesPdf,"
    with: ""
    test: test/extract/pdf.test.ts > a header that is not the first thing in the file > damaged, in a file of plain text

  - name: drop a part of a document
    file: src/extract/formats/office/package/extract.ts
    replace: pattern.test(name)) === stage;
    with: pattern.test(name)) === stage && !name.includes('footer');
    test: test/extract/office/accounts.test.ts > a sound office-package file is accounted for in full
  - name: drop the last stream of a compound file
    file: src/extract/formats/office/compound/extract.ts
    replace: streams.entries()
    with: streams.slice(0, -1).entries()
    test: test/extract/office/accounts.test.ts > a sound office-compound file is accounted for in full
  - name: give a tracked deletion no reading of its own
    file: src/extract/formats/office/flow.ts
    replace: "{ needs: DELETED, textOf: deletedText },"
    with: ""
    test: test/extract/office/places.test.ts > a Word tracked deletion stands in one primary reading
  - name: take what an author wrote in an attribute for markup
    file: src/extract/formats/office/xml/attributes.ts
    replace: if (!place) return whole;
    with: if (place || !place) return whole;
    test: "test/extract/office/places.test.ts > a format's own vocabulary > but what an author sets does: an author"
  - name: skip the encrypted parts of a package
    file: src/extract/formats/office/package/extract.ts
    replace: if (isLocked) yield ENCRYPTED;
    with: ""
    test: test/extract/office/package.test.ts > a chapter under DRM is an encrypted gap
  - name: read a document's parts as plain XML
    file: src/extract/formats/office/package/extract.ts
    replace: "yield* readXml("
    with: "yield { kind: 'text', text: await part.bytes() }; readXml("
    test: test/extract/office/package.test.ts > finds a word before a change
  - name: guess at a mail's character set
    file: src/extract/formats/office/mail/extract.ts
    replace: UNREAD_CHARSET.test(raw)
    with: "false"
    test: test/extract/office/mail.test.ts > a character set that is not decoded is a gap
  - name: take words in an attribute that is not known for markup
    file: src/extract/formats/office/xml/attributes.ts
    replace: ": WORDS.test(value);"
    with: ": false;"
    test: "test/extract/office/places.test.ts > a format's own vocabulary > but what an author sets does: an attribute that is not known"
  - name: take any numbered name for one that a program chose
    file: src/extract/formats/office/stock-names.ts
    replace: (isNumbered && SHAPE_WORDS.has(word))
    with: isNumbered
    test: "test/extract/office/places.test.ts > a format's own vocabulary > but what an author sets does: a numbered shape"
  - name: take an edited prompt of a slide master for the stock one
    file: src/extract/formats/office/xml/reader.ts
    replace: "!PROMPT.test(text)"
    with: "false"
    test: "test/extract/office/places.test.ts > a format's own vocabulary > but what an author sets does: a slide master's prompt"
  - name: draw only the filled shapes of a metafile
    file: src/extract/formats/office/metafile/emf.ts
    replace: drawing.stroke(pen.lines);
    with: ""
    test: test/extract/office/metafile.test.ts > letters made of strokes are read in EMF
  - name: read the strips of a picture only one by one
    file: src/extract/formats/office/metafile/drawing.ts
    replace: yield* joinStrips(this.#strips);
    with: ""
    test: test/extract/office/metafile.test.ts > the strips of a picture are joined in the order in which they stand
  - name: read only the changed pages of an earlier revision
    file: src/extract/formats/pdf/earlier-revisions.ts
    replace: if (!changed && !before?.changedEdges) return;
    with: if (!changed) return;
    test: test/extract/pdf-places.test.ts > a name runs over the break between an unchanged page and earlier content 201
  - name: pass over handwriting in OneNote
    file: src/extract/formats/office/onenote.ts
    replace: records.includes(INK_PATH)
    with: "false"
    test: test/extract/office/other-programs.test.ts > OneNote > handwriting is a gap
  - name: take a message after a blank line for text alone
    file: src/extract/formats/office/index.ts
    replace: "resembles: resemblesMail,"
    with: ""
    test: test/extract/office/mail.test.ts > a message that follows a blank line is decoded
  - name: take RTF within other text for text alone
    file: src/extract/formats/office/index.ts
    replace: "resembles: resemblesRtf,"
    with: ""
    test: test/extract/office/rtf.test.ts > RTF in a cell of an export is read
  - name: believe glyphs that are named A, B, C in the order of their use
    file: src/extract/formats/pdf/mapping-check.ts
    replace: lowCapitals.length >= 3 ||
    with: ""
    test: test/extract/pdf.test.ts > pixels > capitals of unlike height are names in the order of first use, and not letters
  - name: give a document's company without its label
    file: src/extract/formats/office/place.ts
    replace: "return 'company: ';"
    with: "return '';"
    test: "test/extract/office/places.test.ts > a format's own vocabulary > but what an author sets does: a company that is one everyday word"
