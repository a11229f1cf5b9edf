"""Sets TeX and MathML as Unicode text, for a terminal. `prose.typeset` is the way in.

prose finds the formulas → mathml turns MathML into TeX → tex parses TeX into a tree → layout sets it in boxes.
"""
