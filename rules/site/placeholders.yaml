# What a draft or a failed template leaves behind. Code samples are not read.
rule: placeholder
message: is a placeholder
remedy: Write the real text, or mark it as code if it is an example.
checks:
  - phrase: lorem ipsum
    samples: [Lorem ipsum dolor sit amet]
  # TBD is meant in the middle of a sentence, and after a date in a table of releases.
  - pattern: '\b(?:TODO|FIXME|TBD|TKTK)\b(?<!\b(?:[Aa]n?|[Tt]he|your|my|and|or) +["“]?\w+)(?![ -]+(?:[Ll]ist|[Aa]pp|item|comment|file|marker|note)|[./]\w)(?!(?<=TBD),? +[a-z])(?<!\d{4}-\d\d-\d\d *\n +TBD)'
    matchCase: true
    samples: ["TODO: write this", Price TBD, (FIXME)]
    counterSamples: [Build a TODO app, TODO comments are listed, Todo el mundo, See TODO.md, Add a new TBD section]
  - pattern: '\[(?:insert|your) [^\]\n]{1,40} here\]|\byour (?:text|title|content|company name) (?:goes )?here\b'
    samples: ["[Insert name here]", Your title goes here]
  - pattern: '\{\{[-~{]? *[#/>$.]?[a-z_][^{}\n]{0,80}\}\}|\{%-? *[a-z][^{}\n]{0,80}%\}|<%[=-] [^<>\n]{1,80}%>'
    message: is a template tag that was not rendered
    remedy: Mend the template, or mark the tag as code if it is an example.
    samples: ["Version {{ site.version }}", "{% include note.html %}", "<%= title %>"]
    counterSamples: ["The set {{1, 2}, {3}}"]
  - pattern: '\$\{[a-z]\w*(?:\.\w+)*\}'
    matchCase: true
    message: is a template tag that was not rendered
    remedy: Mend the template, or mark the tag as code if it is an example.
    samples: ["Version ${pkg.version}"]
    counterSamples: ["It reads ${HOME} first"]
  - pattern: '\[object (?:Object|Promise)\]|\bInvalid Date\b|\bNaN(?:%|/NaN| (?:min|minutes|days|[kKMG]B)\b)|[$€£]NaN\b'
    matchCase: true
    message: is a value that a script failed to fill in
    remedy: Mend the template, or mark the value as code if it is an example.
    samples: ["By [object Object]", Updated Invalid Date, NaN min read]
    counterSamples: [The result is NaN.]
  # "undefined" is also an English word, so it counts only where a value would stand. A table cell that holds
  # nothing else is usually a documented default, and does not count: its text starts with a space.
  - pattern: 'undefined\b(?:(?<=(?:^|[:©|·] *|\b(?:[Vv]ersion|[Rr]elease|[Cc]opyright|[Uu]pdated|[Pp]ublished|Hello|Hi|Welcome|back|[Bb]y|on),? +)undefined)(?= *(?:$|[|·!,]|\.(?!\w)|[-–—] ))|(?<=(?:\bv|[$€£]|\bundefined |\b(?:[Vv]ersion|Copyright) +|© *)undefined)|(?= +(?:items|stars|downloads|users|formats|pages|min read)\b))'
    matchCase: true
    message: is a value that a script failed to fill in
    remedy: Mend the template, or mark the value as code if it is an example.
    samples:
      [
        undefined,
        Version undefined is out,
        "Price: undefined",
        "Welcome, undefined!",
        undefined | Docs,
        undefined stars,
      ]
    counterSamples: [The order is undefined., It causes undefined behaviour, "Warning: undefined names fail"]
  - link: '^(?:https?:)?//(?:undefined(?=$|[/:])|(?!.*cookiecutter).*(?:\{\{[^}]*\}\}|%7B%7B))'
    matchCase: true
    message: is a link that a template failed to fill in
    remedy: Mend the template.
    samples: ["https://example.org/releases/{{ version }}"]
    counterSamples: [https://example.org/reference/undefined, "https://example.org/{{cookiecutter.name}}"]
