# Shortcuts that would give a false clean or print a name, each with the test that must catch it.
# `npm run test:mutations` plants them one at a time in a copy. docs/testing.md explains the fields.
faults:
  # Markers, samples and canaries
  - name: skip the tail marker
    file: src/scan/gather.ts
    replace: "2 * projections,\n      markers,"
    with: projections, Math.min(markers, projections),
    test: test/scan/controls.test.ts > a cut-off file is a missing control
  - name: take a listed file for a read one
    file: src/scan/gather.ts
    replace: Number(files.has(entry) || failed.has(entry.path))
    with: "1"
    test: test/scan/controls.test.ts > a dropped file is a missing control
  - name: expect nothing of a task that never answered
    file: src/scan/gather.ts
    replace: tally(controls, 2, 0,
    with: tally(controls, 0, 0,
    test: test/controls/tally.test.ts > a task that never answered is a missing control
  - name: accept more markers than were planted
    file: src/controls/tally.ts
    replace: observed !== expected
    with: observed < expected
    test: test/controls/tally.test.ts > a control that comes back too often is missing
  - name: sample patterns only, as a name cannot fail
    file: src/controls/samples.ts
    replace: add(rule, names, true, 'its name');
    with: ""
    test: test/scan/controls.test.ts > a dead rule is a missing control
  - name: ignore a rule that fires where it must not
    file: src/controls/samples.ts
    replace: Number(found >= 0 === mustFire)
    with: Number(found >= 0 || !mustFire)
    test: "test/scan/controls.test.ts > the rule { id: p, pattern: 'jw.q', samples: [jwaq] } fails its control"
  - name: take a canary that ran for one that was recovered
    file: src/controls/canaries.ts
    replace: Number(isFound)
    with: Number(recovered.has(id))
    test: test/scan/controls.test.ts > an extractor that returns nothing is a missing control
  - name: let one mechanism of a canary stand for all
    file: src/controls/canaries.ts
    replace: location.includes(place)
    with: "true"
    test: test/controls/tally.test.ts > a canary must come back from each of its places

  # The verdict
  - name: call a run with gaps clean
    file: src/verdict/decide.ts
    replace: controlled && gaps.length === 0
    with: controlled
    test: test/scan/candidate.test.ts > no files is not clean
  - name: call a run without controls clean
    file: src/verdict/decide.ts
    replace: "controls.expected > 0 && "
    with: ""
    test: 'test/scan/controls.test.ts > the verdict is unavailable with 0 findings, 0 gaps and controls {"expected":0,"observed":0,"missing":[]}'
  - name: exit 0 when the check cannot vouch
    file: src/verdict/decide.ts
    replace: "unavailable: 2"
    with: "unavailable: 0"
    test: test/scan/cli.test.ts > the three verdicts have their exit codes and the same JSON shape
    bundled: true

  # The candidate
  - name: skip dotfiles
    file: src/candidate/walk.ts
    replace: const children = childrenOf(file);
    with: const children = childrenOf(file).filter(({ name }) => !name.startsWith('.'));
    test: test/scan/candidate.test.ts > dotfiles and ignored files are scanned
  - name: pass over a link that leads out
    file: src/candidate/walk.ts
    replace: candidate.gaps.push(linkOutGap(path))
    with: continue
    test: test/scan/candidate.test.ts > a link is a gap unless it leads to something scanned
  - name: trust a file that changed while it was read
    file: src/candidate/read.ts
    replace: return isSame ?
    with: return true ?
    test: test/scan/candidate.test.ts > a file that is gone, or that changes while it is read, has no digest
  - name: search contents and not paths
    file: src/scan/plan.ts
    replace: ", { kind: 'paths', lines }"
    with: ""
    test: "test/scan/candidate.test.ts > paths are scanned: across folders, encoded, and of empty folders"

  # The driver and its limits
  - name: swallow an extractor's error
    file: src/extract/driver.ts
    replace: thrown = error ?? new Error();
    with: ""
    test: test/extract/driver.test.ts > an extractor that throws leaves a gap, which does not quote it
  - name: swallow the error of a picture's decoder
    file: src/extract/driver.ts
    replace: report(gapOf(error, what), trail);
    with: ""
    test: test/extract/driver.test.ts > a picture that cannot be decoded is a gap
  - name: take a broken stream for a short file
    file: src/extract/source.ts
    replace: failure ??= error;
    with: ""
    test: test/extract/archive.test.ts > a wrong gzip checksum is a gap
  - name: call unknown bytes read once their strings are
    file: src/extract/driver.ts
    replace: if (!format) report(UNKNOWN, trail);
    with: ""
    test: test/extract/binary.test.ts > strings > unknown bytes stay a gap, and what is in them is still found
  - name: stop at the depth limit in silence
    file: src/extract/driver.ts
    replace: report(limitGap('depth', limits), trail)
    with: ""
    test: test/extract/driver.test.ts > the limit on depth is exact
  - name: write >= for > at the limit on size
    file: src/extract/source.ts
    replace: end > most
    with: end >= most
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
    replace: if (piece.name) await readText(
    with: if (false) await readText(
    test: test/extract/driver.test.ts > the name of a member is read, as well as its content

  # Views and the matcher
  - name: take a file in base64 for noise
    file: src/extract/driver.ts
    replace: else if (owns(piece, found.offset))
    with: else if (!found.isGuess && owns(piece, found.offset))
    test: test/extract/views.test.ts > a name is found behind > gzip after a line of hex
  - name: search the source of a page and not what it shows
    file: src/extract/driver.ts
    replace: await deliver(() => sink.text(found, piece, trail))
    with: "await deliver(() => (found.via.includes('markup') ? undefined : sink.text(found, piece, trail)))"
    test: test/extract/views.test.ts > a name is found behind > inline tags
  - name: require the legal form
    file: src/match/spellings.ts
    replace: "[name, withoutLegalForm(name)]"
    with: "[name]"
    test: test/match/names.test.ts > a name is found > Orvo, Inc. in "ask Orvo"
  - name: see no word edge at a change of case
    file: src/match/edges.ts
    replace: UPPER.test(next) &&
    with: false &&
    test: test/match/names.test.ts > a name is found > Orvo in "isOrvoEnabled"
  - name: let an excepted phrase cover every rule
    file: src/match/matcher.ts
    replace: (exceptedUntil.get(hit.rule) ?? 0)
    with: Math.max(0, ...exceptedUntil.values())
    test: test/match/names.test.ts > an exception covers only its own rule
  - name: match every pattern line by line
    file: src/match/pattern.ts
    replace: if (shortcut.spansLines)
    with: if (false)
    test: test/match/pattern.test.ts > a pattern is matched as written

  # The registry
  - name: treat an empty registry as clean
    file: src/registry/load.ts
    replace: entries.length === 0 && !mayBeEmpty
    with: "false"
    test: test/registry/load.test.ts > an empty secret is refused even beside other rules
  - name: read broken YAML as a list of names
    file: src/registry/load.ts
    replace: " || YAML_SIGN.test(text)"
    with: ""
    test: test/registry/load.test.ts > broken YAML is never read as a list of names
  - name: search for a name that its encoding garbled
    file: src/registry/load.ts
    replace: if (damaged >= 0)
    with: if (false)
    test: test/registry/load.test.ts > a registry in an unknown encoding is refused, not searched for

  # Masking
  - name: print the match
    file: src/scan/findings.ts
    replace: "line: lead.line,"
    with: "line: lead.line, excerpt: rules[Number(lead.rule)]?.names[0],"
    test: test/scan/cli.test.ts > names and excerpts show only with --reveal
    bundled: true
  - name: print a finding's path as it is
    file: src/scan/findings.ts
    replace: mask(lead.path)
    with: lead.path
    test: test/scan/discretion.test.ts > no name shows in the place of a finding
  - name: print a finding's location as it is
    file: src/scan/findings.ts
    replace: mask(lead.location)
    with: lead.location
    test: test/scan/discretion.test.ts > no name shows in the place of a finding
  - name: print a gap's location as it is
    file: src/scan/assess.ts
    replace: mask(gap.location)
    with: gap.location
    test: test/scan/discretion.test.ts > no name shows in the place of a gap
  - name: print a waiver's reason as it is
    file: src/scan/assess.ts
    replace: mask(waiver.reason)
    with: waiver.reason
    test: test/scan/discretion.test.ts > no name shows in the reason of a waiver
  - name: print a missing control as it is
    file: src/scan/assess.ts
    replace: controls.missing.map(mask)
    with: controls.missing
    test: test/scan/discretion.test.ts > no name shows in a missing control
  - name: print an id that is part of its name
    file: src/registry/load.ts
    replace: " && !betraysName(given, rule.names)"
    with: ""
    test: test/scan/discretion.test.ts > no part of a name shows in the id of its rule
  - name: quote a library's error
    file: src/extract/limits.ts
    replace: causeOf(error)
    with: error
    test: test/extract/driver.test.ts > an extractor that throws leaves a gap, which does not quote it
  - name: quote a crash
    file: src/verdict/decide.ts
    replace: causeOf(error)
    with: error
    test: test/scan/discretion.test.ts > no name shows in a crash

  # Waivers
  - name: let a waiver cover a control
    file: src/scan/assess.ts
    replace: "{ ...controls, missing: controls.missing.map(mask) }"
    with: "waivers.length > 0 ? { ...controls, observed: controls.expected, missing: [] } : controls"
    test: test/scan/controls.test.ts > no waiver covers a missing control
  - name: let a waiver cover every mention in its file
    file: src/verdict/waivers.ts
    replace: " && slowHash(context) === waiver.context"
    with: ""
    test: test/scan/waivers.test.ts > a waiver of a finding survives a rebuild, and covers no other mention
  - name: let the waiver of a gap outlive its bytes
    file: src/verdict/waivers.ts
    replace: gap.sha256 === waiver.sha256
    with: (gap.sha256 === waiver.sha256 || gap.path === waiver.path)
    test: test/scan/waivers.test.ts > a waiver of a gap lapses when the bytes change
  - name: only warn of an expired waiver
    file: src/verdict/waivers.ts
    replace: continue;
    with: ""
    test: test/scan/waivers.test.ts > a waiver holds through its last day and no longer

  # Certificates and signing
  - name: drop a path from the digest
    file: src/certificate/digests.ts
    replace: '  ${escaped}\n'
    with: '\n'
    test: test/gate/certificate.test.ts > issuing > dirHash1 is what sha256sum gives
  - name: leave exceptions out of the registry's digest
    file: src/certificate/digests.ts
    replace: ", except.toSorted()"
    with: ""
    test: test/gate/vouching.test.ts > the registry's digest changes with an exception
  - name: certify a run that found nothing but cannot vouch
    file: src/scan/scan.ts
    replace: report.verdict === 'clean'
    with: report.verdict !== 'findings'
    test: test/gate/vouching.test.ts > a run with a gap issues no certificate, and withdraws the older one
  - name: leave an older certificate standing
    file: src/certificate/store.ts
    replace: rmSync(file)
    with: return
    test: test/gate/vouching.test.ts > a run with a gap issues no certificate, and withdraws the older one
  - name: write a waived path into the certificate
    file: src/scan/certify.ts
    replace: "name: recorded(path)"
    with: "name: path"
    test: test/gate/certificate.test.ts > verify > passes where a waived path or link holds a name, which the certificate does not
  - name: verify files and not links
    file: src/certificate/compare.ts
    replace: for (const { path, target } of links)
    with: for (const { path, target } of [])
    test: test/gate/vouching.test.ts > verify fails when a link is pointed elsewhere
  - name: print a path that was never scanned
    file: src/gate/verify.ts
    replace: ": NOT_SHOWN"
    with: ": text"
    test: test/gate/certificate.test.ts > verify > shows an added path only masked, or not at all
  - name: trust a key id in place of a signature
    file: src/certificate/envelope.ts
    replace: ({ sig }) => verify(
    with: ({ sig, keyid }) => keyid === keyId(key) || verify(
    test: test/gate/signing.test.ts > where a key is required, altered-certificate > is refused by verify
  - name: sign what an unchecked certificate carries over
    file: src/scan/carry.ts
    replace: options.trusted
    with: undefined
    test: test/gate/signing.test.ts > where a key is required, foreign-certificate > carries nothing into a run that signs, or that names a public key

  # Carry-over, shards and the gate
  - name: carry a file over by its path
    file: src/scan/carry.ts
    replace: "digest?.sha256 !== file.sha256 || "
    with: ""
    test: test/gate/carry.test.ts > a name in changed bytes is found
  - name: carry over under other rules
    file: src/scan/carry.ts
    replace: (await digest) !== predicate.registry.scrypt
    with: "false"
    test: test/gate/carry.test.ts > nothing is carried, with the warning "other rules"
  - name: carry a waived file past its waiver
    file: src/scan/carry.ts
    replace: annotations.read !== 'waived'
    with: "true"
    test: test/gate/carry.test.ts > a waiver of a finding is not carried past its expiry or removal
  - name: merge shards that were made under other rules
    file: src/certificate/shards.ts
    replace: first.registry.scrypt !== other.registry.scrypt
    with: "false"
    test: test/gate/shards.test.ts > merge refuses with "other rules", and leaves no certificate
  - name: count shards and not their files
    file: src/certificate/shards.ts
    replace: "!listsWholeTree(merged) || "
    with: ""
    test: test/gate/shards.test.ts > merge refuses with "do not add up", and leaves no certificate
  - name: open the gate on the first run, whatever came later
    file: src/ledger/standing.ts
    replace: runs.findLast(
    with: runs.find(
    test: test/gate/ledger.test.ts > gate > goes by the latest run
  - name: let an override last for ever
    file: src/ledger/standing.ts
    replace: " && now.getTime() < end"
    with: ""
    test: test/gate/ledger.test.ts > an override > lapses after four hours, even if its line is given more

  # Git
  - name: take an LFS pointer for its content
    file: src/candidate/read.ts
    replace: "!LFS_POINTER.test(small)"
    with: "true"
    test: test/gate/git.test.ts > a commit and the index > an LFS pointer and a submodule are gaps, and a waiver of them holds for those versions only
  - name: take a shallow clone for the whole history
    file: src/candidate/git/history.ts
    replace: candidate.gaps.push(SHALLOW)
    with: continue
    test: test/gate/git.test.ts > history > a bad, empty or shallow range never passes
  - name: drop from a commit message whatever looks like a comment
    file: src/hooks/commit-msg.ts
    replace: env.GIT_EDITOR !== ':'
    with: "true"
    test: test/wiring/hooks.test.ts > commit-msg > refuses a name, also on a line that only looks like a comment
    bundled: true
  - name: leave commit messages unread
    file: src/candidate/git/history.ts
    replace: add(path, `${place}, message`, message);
    with: ""
    test: test/gate/shards.test.ts > each file and each part of history falls to exactly one shard

  # External engines, through their stand-in
  - name: ask an engine for its head marker only
    file: src/engines/controls.ts
    replace: markerOf(nonce, id, end)
    with: markerOf(nonce, id, 'H')
    test: test/scan/engine-faults.test.ts > an engine > with the fault "stops early" gives exit 2, no certificate and no leftover
    bundled: true
  - name: trust an engine's own detectors
    file: src/engines/controls.ts
    replace: canary of CANARIES)
    with: canary of [])
    test: test/scan/engine-faults.test.ts > an engine > with the fault "has no detectors" gives exit 2, no certificate and no leftover
    bundled: true
  - name: take an engine that died for one that found nothing
    file: src/engines/run.ts
    replace: run.gaps.push(gapOfError(error));
    with: return run;
    test: test/scan/engine-faults.test.ts > an engine > with the fault "dies" gives exit 2, no certificate and no leftover
    bundled: true
  - name: hand an engine the whole environment
    file: src/engines/program.ts
    replace: "extendEnv: false"
    with: "extendEnv: true"
    test: test/scan/engine-faults.test.ts > an engine > with no fault passes, and is handed no name in its arguments or environment
    bundled: true
  - name: run an engine that the candidate supplies
    file: src/engines/program.ts
    replace: path !== undefined && candidate.some(
    with: false && candidate.some(
    test: test/scan/engine-faults.test.ts > an engine > is not taken from the candidate
  - name: go on without an engine that is missing
    file: src/scan/consult.ts
    replace: "programs.gaps, "
    with: ""
    test: test/gate/carry.test.ts > an engine that is missing now is a gap, though every file is carried

  # Reports
  - name: write a path into HTML as it is
    file: src/report/markup.ts
    replace: escapeUTF8(clipped(part))
    with: clipped(part)
    test: test/report/html.test.ts > any text stays text
  - name: leave line breaks in an annotation
    file: src/report/github.ts
    replace: message.replace(/[%\r\n]/g, encodeURIComponent)
    with: message
    test: test/report/github.test.ts > an annotation is escaped as the runner unescapes it
  - name: show places in a public repository
    file: src/action/publish.ts
    replace: if (showsPlaces)
    with: if (true)
    test: "test/wiring/action.test.ts > what is shown > any other gets counts alone, whatever is asked: {}"
    bundled: true

  # PDF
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

  # Office and mail
  - name: skip the encrypted parts of a package
    file: src/extract/formats/office/package/extract.ts
    replace: if (isLocked) yield ENCRYPTED;
    with: ""
    test: test/extract/office/package.test.ts > a chapter under DRM is an encrypted gap
  - name: read a document's parts as plain XML
    file: src/extract/formats/office/package/extract.ts
    replace: "yield* readXml(part, { name, place: entry.place ?? layout.placeOf(name), strings }, context);"
    with: "yield { kind: 'text', text: await part.bytes() };"
    test: test/extract/office/package.test.ts > finds a word before a change
  - name: guess at a mail's character set
    file: src/extract/formats/office/mail.ts
    replace: UNREAD_CHARSET.test(raw)
    with: "false"
    test: test/extract/office/mail.test.ts > a character set that is not decoded is a gap

  # Archives
  - name: trust a zip's directory
    file: src/extract/formats/archive/zip.ts
    replace: uncovered(spans, bytes.length)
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

  # Pictures and OCR
  - name: stop at a PNG's end chunk
    file: src/extract/formats/image/png.ts
    replace: yield* trailing(
    with: trailing(
    test: test/extract/image.test.ts > metadata > finds a name in data after the image (8)
  - name: take transparent pixels for erased ones
    file: src/extract/ocr/read.ts
    replace: erasedPart(bitmap)
    with: undefined
    test: test/extract/image.test.ts > pixels > reads erased.png
  - name: hold text from pixels to exact spelling
    file: src/match/matcher.ts
    replace: if (ocr) findMisread(
    with: if (false) findMisread(
    test: test/match/names.test.ts > text read from pixels > "Halvorsen Maritime" may be misread as Halversen Maritime
  - name: call a picture clean of names that OCR cannot read
    file: src/scan/assess.ts
    replace: "...scripts.gaps,"
    with: ""
    test: test/gate/carry.test.ts > a carried picture with text still needs its unread scripts accepted
  - name: keep quiet about --no-ocr
    file: src/scan/assess.ts
    replace: "['pixels were not read (--no-ocr)']"
    with: "[]"
    test: test/gate/vouching.test.ts > a run that reads no pixels says so, and so does its certificate

  # site-honesty
  - name: take a skipped test for a passed one
    file: src/site/claims/predicates/test.ts
    replace: only.status === 'passed'
    with: only.status !== 'failed'
    test: 'test/site/predicates.test.ts > test > {"test":"later","report":"x"}'
  - name: take a command that crashed for one that holds
    file: src/site/claims/predicates/command.ts
    replace: exitCode === 0
    with: exitCode !== 1
    test: test/site/undecided.test.ts > a command that neither holds nor fails leaves the site unavailable
  - name: take a predicate that cannot be decided for one that holds
    file: src/site/claims/judge.ts
    replace: "{ holds: undefined, gap: gapOfError(error) }"
    with: "{ holds: true }"
    test: 'test/site/predicates.test.ts > count and absent > {"count":"typo/*","atMost":1}'
  - name: check a link's page and not its anchor
    file: src/site/links/check.ts
    replace: ids.has(written)
    with: "true"
    test: "test/site/links.test.ts > as a static host resolves them > ../guide#Old"
  - name: pass a claim whose sentence is gone
    file: src/site/claims/judge.ts
    replace: if (amiss) judgement.findings.push(amiss);
    with: ""
    test: test/site/claims.test.ts > where the sentence stands > a stale claim shows the nearest wording
  - name: read a job's needs and not its condition
    file: src/site/claims/workflow/gates.ts
    replace: canRun(condition, situation)
    with: NO
    test: "test/site/workflow.test.ts > if: always()"
  - name: count every planted fault as caught
    file: src/prove/trials.ts
    replace: "isCaught ? 'caught' : 'not-caught'"
    with: "'caught'"
    test: test/site/undecided.test.ts > a fault under which the claim still holds is not caught
