faults:
  - name: stop at a PNG's end chunk
    file: src/extract/formats/image/png.ts
    replace: yield* trailing(
    with: trailing(
    test: test/extract/image.test.ts > metadata > finds a name in data after the image (8)
  - name: take transparent pixels for erased ones
    file: src/extract/ocr/recognise.ts
    replace: erasedPart(bitmap)
    with: undefined
    test: test/extract/image.test.ts > pixels > reads erased.png
  - name: call a picture clean of names that OCR cannot read
    file: src/results/build-report.ts
    replace: "...scripts.gaps,"
    with: ""
    test: test/gate/carry.test.ts > a carried picture with text still needs its unread scripts accepted
  - name: keep quiet about --no-ocr
    file: src/results/build-report.ts
    replace: "[safe`pixels were not read (--no-ocr)`]"
    with: "[]"
    test: test/gate/digests.test.ts > a run that reads no pixels says so, and so does its certificate
