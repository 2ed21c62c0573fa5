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
    replace: seam(tails, edges.heads)
    with: "''"
    test: test/extract/pdf.test.ts > shares > together they read each page once, each page break past its footer and header, and the rest
  - name: take a redaction that is only marked for one that is applied
    file: src/extract/formats/pdf/redaction.ts
    replace: redactions.length ?
    with: false ?
    test: test/extract/pdf-redaction.test.ts > a Redact annotation fails to redact

  - name: skip the encrypted parts of a package
    file: src/extract/formats/office/package/extract.ts
    replace: if (isLocked) yield ENCRYPTED;
    with: ""
    test: test/extract/office/package.test.ts > a chapter under DRM is an encrypted gap
  - name: read a document's parts as plain XML
    file: src/extract/formats/office/package/extract.ts
    replace: "yield* readXml(part, { name, place, strings, references, styles: layout.styles }, context);"
    with: "yield { kind: 'text', text: await part.bytes() };"
    test: test/extract/office/package.test.ts > finds a word before a change
  - name: guess at a mail's character set
    file: src/extract/formats/office/mail.ts
    replace: UNREAD_CHARSET.test(raw)
    with: "false"
    test: test/extract/office/mail.test.ts > a character set that is not decoded is a gap
