"""The workbench's help page."""

HELP = """\
Edit an exercise's file in any editor. Each save gets a quick look at once,
and then the full check.

  ↑ ↓         Choose an exercise (or click it)
  PgUp PgDn   Scroll its page (or Space); w gives it the whole width
  e, Enter    Open its file in an editor
  n           Go to the next one that is not done
  h           Get a hint for its first unfinished function. Hints are free
  l           Read its lesson, and from there the others
  b           Watch its sampler or chain run, in the lab
  d           Make its failing call here, with your prints and a debugger
  s           Once it is done, see the course's own solution
  c           Quiz yourself on its flashcards
  o           Switch between the learning path and the order of the IDs
  a           Check every exercise again
  r           Write the report of all your work

  ✓ done   × failing   … still checking   ~ started   · to do   ? unchecked

To hand in, quit with q and type: bayeslings submit
To start an exercise again: bayeslings reset ID"""
