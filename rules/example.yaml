# A registry of invented names. A real one is a secret: keep it out of the repository and of what you publish.
rules:
  - id: c1
    name: Halvorsen Maritime
    aliases: [HalMar]
  - id: c2
    name: Quillfinch
  - id: c3
    name: Anchor
    match: exact # an everyday word: this spelling and case only
    except: [Anchor links] # phrases that may be published
  - id: c4
    pattern: 'PRJ-\d{5}'
    samples: ["see PRJ-00417"] # must match
    counterSamples: ["PRJ-12"] # must not match
