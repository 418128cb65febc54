out: sample-run
assignments:
  grades:
    pages: p1.md
    source: _solutions/grades.py
    provide: lib/cs101.py
    hidden: _solutions/hidden/*.txt
    flags: wB
    answers: ["0", "100", "abc"]
    counterexamples: true
  cafe:
    title: The cafe
    pages: p2.md
    source: _solutions/cafe.cpp
    files: _solutions/data
  dice:
    title: The die
    pages: p2.md
    source: _solutions/dice.py
    live: program
  bank:
    pages: p3.md
    source: _solutions/Bank.java
    answers: ["-5", "abc"]
