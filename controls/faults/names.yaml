faults:
  - name: require the legal form
    file: src/match/names/derive.ts
    replace: "formsOf(bare, 'without-legal-form')"
    with: "[]"
    test: test/match/names.test.ts > a name is found > Orvo Labs, Inc. in "ask orvolabs"
  - name: see no word edge at a change of case
    file: src/match/edges.ts
    replace: UPPER.test(next) &&
    with: false &&
    test: test/match/names.test.ts > a name is found > Orvo in "isOrvoEnabled"
  - name: let an excepted phrase cover every rule
    file: src/match/overlaps.ts
    replace: (exceptedUntil.get(hit.rule) ?? 0)
    with: Math.max(0, ...exceptedUntil.values())
    test: test/match/names.test.ts > an exception covers only its own rule
  - name: match every pattern line by line
    file: src/match/pattern.ts
    replace: if (shortcut.spansLines)
    with: if (false)
    test: test/match/pattern.test.ts > a pattern is matched as written

  - name: treat an empty registry as clean
    file: src/registry/load.ts
    replace: entries.length === 0 && !mayBeEmpty
    with: "false"
    test: test/registry/load.test.ts > an empty secret is refused even beside other rules
  - name: read broken YAML as a list of names
    file: src/registry/read-source.ts
    replace: " || YAML_SIGN.test(text)"
    with: ""
    test: test/registry/load.test.ts > broken YAML is never read as a list of names
  - name: search for a name that its encoding garbled
    file: src/registry/read-source.ts
    replace: if (damaged >= 0)
    with: if (false)
    test: test/registry/load.test.ts > a registry in an unknown encoding is refused, not searched for

  - name: hold text from pixels to exact spelling
    file: src/match/matcher.ts
    replace: if (ocr) findMisread(
    with: if (false) findMisread(
    test: test/match/names.test.ts > text read from pixels > "Harbour Maritime" may be misread as Harbour Maritirne
  - name: seek no rare word of an organisation's name
    file: src/match/names/organisation-forms.ts
    replace: "...rareWords(words),"
    with: ""
    test: test/match/forms.test.ts > edges.tsv > Østrøm Fjällbryggeri AS (list) in "We toured Fjallbryggeri today." is leak
  - name: take any capitalised word for a given name
    file: src/match/context/given-names.ts
    replace: "!followsArticle && isAmongEnglish(before, after)"
    with: "true"
    test: test/match/forms.test.ts > edges.tsv > Halvorsen Maritime Group ASA (list) in "Die Reederei Halvorsen hat verlängert." is leak
  - name: mask only what would be a finding
    file: src/results/mask.ts
    replace: "forMasking: true"
    with: "forMasking: false"
    test: test/match/forms.test.ts > derived forms are masked in paths
  - name: seek only the first name of a cell
    file: src/registry/cell.ts
    replace: .flatMap(namesInEntry)
    with: .slice(0, 1).flatMap(namesInEntry)
    test: test/registry/lists.test.ts > an export gives a rule for each client and person, and says which columns it read
  - name: take no sample of a derived form
    file: src/controls/samples.ts
    replace: of derivedFormSamples(rule, isWanted)
    with: of []
    test: test/match/forms.test.ts > each kind of derived form has a sample, for a long list too
  - name: report a shared rare word for its first rule alone
    file: src/match/matcher.ts
    replace: of needle.twins ?? []
    with: of []
    test: test/match/forms.test.ts > a rare word that two names share is a finding of each
  - name: pass every bare word of a search index
    file: src/results/search-index.ts
    replace: "othersSurnames.has(finding.matched) && "
    with: ""
    test: test/match/forms.test.ts > beside a page that says "Ask Kim.", the bare word in searchindex.js gives findings
