# What gives away how and where something was made. Add it with --pack private-details.
rules:
  - id: home-folder
    pattern: '/(?:home|Users)/[A-Za-z][\w.-]*/'
    except:
      [
        home/user,
        home/username,
        home/runner,
        home/node,
        home/me,
        home/you,
        Users/Shared,
        Users/username,
        Users/me,
        Users/you,
      ]
    samples: ["saved in /home/jdoe/report.tex", "file:///Users/jdoe/Desktop/a.png"]
    counterSamples: ["/home/index.html", "/home/user/project", "/Users/Shared/data"]
  - id: windows-home-folder
    pattern: '[A-Za-z]:\\+Users\\+[A-Za-z][\w.-]*'
    except: [C Users Public, C Users Default, C Users username, C Users user, C Users me, C Users you]
    samples: ['C:\Users\jdoe\Documents']
    counterSamples: ['C:\Users\Public\Documents']
  - id: private-address
    pattern: '\b(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{1,3}\.\d{1,3}\b'
    except: [10.0.0.0, 172.16.0.0, 192.168.0.0]
    samples: ["db at 10.20.4.17", "http://192.168.7.30:8080", "172.31.0.9"]
    counterSamples: ["192.0.2.7", "172.32.0.1", "version 10.4.2", "10.0.0.0/8"]
  - id: private-host
    pattern: '://[A-Za-z0-9.-]+\.(?:internal|intranet|corp|lan)\b'
    except: [host.docker.internal, metadata.google.internal]
    samples: ["https://wiki.example.internal/page"]
    counterSamples: ["https://example.org/internal", "http://host.docker.internal:3000"]
  - id: confidentiality-marking
    pattern: '(?i)\b(?:(?:strictly|company|highly) confidential|(?:privileged|private|proprietary) (?:and|&) confidential|internal use only|not for (?:distribution|publication)|do not (?:distribute|forward)|attorney.client privileged)\b'
    samples: ["Strictly Confidential", "FOR INTERNAL USE ONLY", "Privileged & Confidential"]
    counterSamples: ["We keep your data confidential."]
  - id: confidential-stamp
    pattern: '\bCONFIDENTIAL\b'
    samples: ["CONFIDENTIAL - draft 3"]
    counterSamples: ["CONFIDENTIALITY"]
