# Small edits of convert.py. The scores are out of the 50 points that need no marker.
right:
  own-words:
    edits:
      - {replace: "Enter a temperature in Fahrenheit: ", by: "How many degrees (32 is freezing)? "}
      - {replace: "The temperature in Celsius is:", by: "C ="}
  misspelt-prompt:
    edits: [{replace: "Enter a temperature in Fahrenheit: ", by: "farenhite? "}]
  one-decimal:
    edits: [{replace: ", celsius)", by: ", round(celsius, 1))"}]
  two-decimals:
    edits: [{replace: ", celsius)", by: ', f"{celsius:.2f}\u00b0C")'}]
  four-decimals:
    edits: [{replace: ", celsius)", by: ', "%.4f." % celsius)'}]
  echoes-the-input:
    edits: [{replace: '"The temperature in Celsius is:"', by: 'fahrenheit, "degrees F is"'}]
  kelvin-last:
    edits: [{replace: ", celsius)", by: ', celsius, "or in Kelvin", celsius + 273.15)'}]
  shows-the-formula:
    edits: [{replace: '"The temperature in Celsius is:"', by: 'f"({fahrenheit} - 32) * 5/9 ="'}]
  float-noise:
    edits: [{replace: "* 5 / 9", by: "/ 1.8"}]
  prints-then-reads:
    edits:
      - {replace: '"Enter a temperature in Fahrenheit: "', by: ""}
      - {replace: "def main():", by: "def main():\n    print(\"Fahrenheit, please\")"}

faulty:
  int-input:
    edits: [{replace: "float(input", by: "int(input"}]
    score: [38, 38]
    finding: crash
  text-not-converted:
    edits: [{replace: "float(input", by: "(input"}]
    score: [18, 18]
    finding: crash
  truncates-the-input:
    edits: [{replace: "(fahrenheit - 32)", by: "(int(fahrenheit) - 32)"}]
    score: [38, 42]
    finding: wrong-output
  asks-twice:
    edits: [{replace: "def main():", by: "def main():\n    input(\"Temperature: \")"}]
    score: [18, 18]
    finding: extra-input
  no-prompt:
    edits: [{replace: '"Enter a temperature in Fahrenheit: "', by: ""}]
    score: [42, 42]
    finding: wrong-output
  useless-prompt:
    edits: [{replace: "Enter a temperature in Fahrenheit: ", by: "Enter a number for me: "}]
    score: [42, 42]
    finding: wrong-output
  floor-division:
    edits: [{replace: "5 / 9", by: "5 // 9"}]
    score: [18, 30]
    finding: wrong-output
  no-output:
    edits: [{replace: "    print(", by: "    ("}]
    score: [18, 18]
    finding: wrong-output
  inverse-formula:
    edits: [{replace: "(fahrenheit - 32) * 5 / 9", by: "fahrenheit * 9 / 5 + 32"}]
    score: [18, 18]
    finding: wrong-output
  lost-minus-sign:
    edits: [{replace: ", celsius)", by: ", abs(celsius))"}]
    score: [42, 42]
    finding: wrong-output
  nan:
    edits: [{replace: ", celsius)", by: ', float("nan"))'}]
    score: [18, 18]
    finding: wrong-output
  whole-degrees:
    edits: [{replace: ", celsius)", by: ", round(celsius))"}]
    score: [18, 30]
    finding: wrong-output
  only-echoes:
    edits: [{replace: ", celsius)", by: ", fahrenheit)"}]
    score: [18, 18]
    finding: wrong-output
  many-numbers:
    edits: [{replace: ", celsius)", by: ", *[tenths / 10 for tenths in range(-400, 2400)])"}]
    score: [18, 18]
    finding: wrong-output
