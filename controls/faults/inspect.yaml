faults:
  - name: let the hidden-content pack report nothing
    file: src/inspect/collect.ts
    replace: if (!isFinding) return
    with: if (true) return
    test: test/inspect/inspect.test.ts > the pack looks into archives, and passes speaker notes
  - name: collect no hidden content from the sections of a text
    file: src/inspect/lines.ts
    replace: "    yield section;\n"
    with: ""
    test: test/inspect/inspect.test.ts > the pack looks into archives, and passes speaker notes
  - name: let inspect accept a waived gap
    file: src/commands/inspect.ts
    replace: ", waivers: [] }"
    with: " }"
    test: test/inspect/inspect.test.ts > what could not be read is listed, although a waiver accepts it for a scan
  - name: let inspect show content in CI
    file: src/cli/inspect.ts
    replace: process.env.CI && !flags.reveal
    with: "false"
    test: test/inspect/inspect.test.ts > the command exits 0 when all was read, and in CI needs --reveal
    bundled: true
  - name: let the pack pass a picture that is cropped and holds no text
    file: src/inspect/hidden-items.ts
    replace: if (trail.some(hasCrop))
    with: if (false)
    test: test/inspect/inspect.test.ts > the pack finds a cropped picture, even without OCR
  - name: let inspect call a run complete although its collector brought nothing back
    file: src/inspect/controls.ts
    replace: Number(observed.includes(expected))
    with: "1"
    test: test/inspect/inspect.test.ts > a collector that loses a sample is a missing control
