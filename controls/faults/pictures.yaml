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
  - name: take mirrored text for a texture
    file: src/extract/ocr/recognise.ts
    replace: hasMirroredText()
    with: "false"
    test: test/extract/ocr.test.ts > finds > text that is mirrored from left to right, beside text that is not
  - name: ignore a TIFF's orientation tag
    file: src/extract/formats/image/tiff-pixels.ts
    replace: oriented(whole, one(ORIENTATION))
    with: whole
    test: test/extract/image.test.ts > pixels > reads flipped.tif
  - name: ignore a WebP's orientation tag
    file: src/extract/formats/image/webp.ts
    replace: orientation = yield* exif
    with: yield* exif
    test: test/extract/image.test.ts > pixels > reads flipped.webp
  - name: skip the pixels of an X cursor
    file: src/extract/formats/image/xcursor.ts
    replace: yield picture(
    with: picture(
    test: test/extract/image.test.ts > pixels > reads an X cursor
  - name: skip the pixels of an Apple icon
    file: src/extract/formats/image/icns.ts
    replace: "return yield picture({ width: side"
    with: "return void picture({ width: side"
    test: test/extract/image.test.ts > pixels > reads an Apple icon that is packed in runs
