# Promises that nothing can keep. The list is short on purpose: add your own pack with --pack.
rule: overclaim
message: promises more than can be shown
remedy: Say what is true, or keep it with a claim that covers the sentence or with a waiver.
unlessAfter: '(?:\b(?:not(?! +(?:only|just))|never|mostly|cannot|nothing|nor|neither|no +\w+ +(?:is|are|can))|n[''’]t)(?: +[\w%''’,-]+){0,3} +["“‘'']?'
checks:
  - pattern: '\b(?:100 ?%|100 percent) +(?:secure|safe(?! +Rust)|accurate|reliable|private|anonymous|uptime)\b'
    samples: [It is 100% secure.]
    counterSamples: [No system is 100% secure., This isn't 100% accurate., It uses 100% of one core., 100% safe Rust]
  - pattern: '\b(?:completely|totally|absolutely|perfectly) +(?:secure|anonymous)\b'
    samples: [Your data is completely secure.]
  - pattern: '\b(?:unhackable|uncrackable|hack[ -]?proof|bullet[ -]?proof)\b'
    samples: [An unhackable vault, Not only bulletproof]
    counterSamples: [This is not 100% bulletproof.]
  - pattern: '\b(?:military|bank)[ \u2010-\u2013-]+(?:grade|level)\b'
    samples: [Military-grade encryption]
  - phrase: zero downtime
    samples: [Upgrade with zero downtime., Zero-downtime deploys]
    counterSamples: [We do not promise zero downtime.]
  - pattern: '\bzero[ -]+(?:false[ -]+(?:positives|negatives|alarms)|bugs|vulnerabilities|risk)\b'
    samples: [Zero false positives]
  - pattern: '\b(?:bug|risk)[ \u2010-\u2013-]free\b'
    samples: [A bug-free parser]
    counterSamples: ["There isn't a perfect, bug-free parser."]
  - pattern: '\bimpossible +to +(?:hack|crack|breach)\b'
    samples: [It is impossible to hack.]
  - pattern: '\bguaranteed +(?:uptime|security|privacy|to +be +secure)\b'
    samples: [Guaranteed uptime]
  - pattern: '\b(?:infinitely +scalable|(?:infinite|unlimited) +scalability)\b'
    samples: [Infinitely scalable storage]
  - pattern: '\bworld[''’]s +(?:fastest|best|safest|most +secure)\b'
    samples: [The world's fastest linter]
