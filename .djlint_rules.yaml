# What djLint checks beyond its own rules. Templates are laid out by hand, so its formatter is not used.
- rule:
    name: A001
    message: Keep lines to 120 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
- rule:
    name: A002
    message: Indent by spaces, and leave none at the end of a line.
    flags: re.MULTILINE
    patterns:
      - \t
      - "[ ]+$"
- rule:
    name: A003
    message: Give each row, item and section a line of its own.
    patterns:
      - </(?:li|tr|td|th|p|option|section|form|table|ul|ol)>[ ]*<(?:li|tr|td|th|p|option|section|form|table|ul|ol)\b
      - "{% for [^\n]*<(?:li|tr|td|p|option|div|section|form)\\b"
