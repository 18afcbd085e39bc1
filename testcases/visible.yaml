# The visible puzzles, but for those of the directions. Run `grader generate` after a change.
# Spaces part a grid's rows. No word may stand in two places.

shapes:
  # Wide.
  - grid: rexneln nxrdenn orenlll
    words: [den, van]
  # Tall.
  - grid: enx lrx lle nhl xeo xnr enr
    words: [hen, jar]
  # One row.
  - grid: ocatnehrl
    words: [cat, hen, zoo]
  # One column.
  - grid: j a r x n e p l o
    words: [jar, pen, kit]
  # Every direction, right of where a square grid would end.
  - grid: lrleoenlxrllxxxn nenreltkosnyesrn nxnnnnapiianljlo elxnlxmewtrgaexo eoxolernorrrrace
      xrerxnnnerroeeeo
    words: [yes, car, pen, mat, kit, win, jar, gas]
  # Every direction, below where a square grid would end.
  - grid: neonol rrnone nlelxl lnornl roeeee llxoll lohcel rnaeno rrienn rlrwvr lraear oxjtnx
      ooaeeo lmnnqr ngasen rexnlx
    words: [gas, qnn, van, jar, hen, mat, car, win]
  # The puzzle that opens the handout.
  - grid: dufhadqlhylwzi xcqniythfkgwqw yozrfvkowgmvag lalvggzvmhgaha uluyopcpfgayeo
      ejemtipntmbeaw huqrhcumxtxcin vnrykbsftbgtag aofxxszwtktazk vgnitnuhtszzto
      lonthkmfkakpus dgznajtzalxgvs milyjorkjsgvtd
    words: [hunting]
  # The puzzle of assignment 2.
  - grid: gmhxbyfctcomputerp uomnezrpjfjxuamfzm xsttuvzzvkzfayzpxq jytkotwhmzgvkbaeoy
      smoklmyfnzkrdigfsv hbbqviaybnuvqnlufa yrhrngnuhmmpzdsfdu eisnrxcgftitusgfev
      taqcfpoyepwmmrijzu nryrnddxvzytqiyudn clhllrznunzqszlbxb tbfvukbivsciencebz
    words: [computer, science, titus, klinge]

near-misses:
  # Words that would have to wrap over the left and the top.
  - grid: aqrei evndl errxr lnole rrnno
    words: [qai, den, vn]
  # The same for every direction and each edge that it meets.
  - grid: teraanrenl nqjnxmrpde elrernoron eynnnolrgs nnroxrxbea skoonronla ixlrlxrevo oererrnlxt
      lznocnlfwo rxltraania
    words: [den, yes, win, pen, car, gas, jar, van, fan, kit, qta, mat, zoo, be]
  # All but the last letter, up to each of those edges.
  - grid: ixrlrsoaon ruleeeoxoo leqjnrmheb xoznxrxnon savennolro rnlelelcoe elgoerrwoo nodpekllri
      areoeiryea lalnotrolx
    words: [year, vase, kite, moon, door, coin, jest, wool, pear, goat, quit, boat, zero, he]
  # One letter is wrong: the last in every direction, then each of the others.
  - grid: oerrleoxlo nrxhixlxro xxxixuitnl lxanwnxxrx exjoledexr xmxacfgoxo raxxxzarrn rxeeoxrxon
      ropxyxarln eexlrrlrxn
    words: [den, car, mat, jar, fan, pen, zoo, win, quit, year, hill, go]
  # The first letters also stand where the word does not.
  - grid: xrxoxre ejesrlo lnleace gggoaae nlrrnno ljestxe nrjennl
    words: [jest, car, ggo]
  # A word that bends, two that run on into the next line, a whole row, and one too long.
  - grid: llixye artooe dtsrnn rljell oqxstx ruxoee
    words: [jest, year, quit, dtsrnn, vtirutn]
  # Two equal rows and two equal columns.
  - grid: loreror xennnxl rwjyjrx oohrhen rwjyjrx niclcul eorxrel
    words: [yl, he, ju, we, ci]

short-words:
  # A palindrome.
  - grid: nrrne nnnon xcnco lolll rnene
    words: [cnc]
  # One letter, which is not there twice.
  - grid: rlerl nnoex reoll rxjnn xoxll
    words: [j, jj, q]
  # One cell.
  - grid: q
    words: [q, we]

several-words:
  # Two words.
  - grid: lrorl orolr ekito rsagn lnxor
    words: [kit, gas]
  # Words that share letters, and one that is listed twice.
  - grid: bxrxxlr tnrbron xwatero ellqlon exnlexn rrrxllx nnnreox
    words: [water, btql, door, wat, btql]

blank-lines:
  # Empty lines.
  - grid: eexex lheno rnnxn lnavr eoene
    words: ["", hen, "", van, ""]
  # Lines of spaces.
  - grid: ereox ooren xtabl ocare elxrr
    words: ["  ", car, "  ", bat, "  "]

final-newline:
  # The last word is in the grid.
  - grid: lrrne oxeor xrenx omatn eelxn
    words: [hen, mat]
    ending: ""

large:
  # Rows and columns whose numbers have two digits.
  - grid: lroxxxoneooxlo orxenlnneokito extoxoonleelol onosoxllonxeoe nexninrllnxoee
      lrnnxsnenroelx oxxnllaeelloll nnreonearntnlr ooelnnneraoleo nenrrnexoaexle
      nvlnxoxblerrox nalnxnenxxelre nnloolrxoxxxgr rexoronrxennxx
    words: [kit, van, glraraasistr, boat, dauiulir]

presentation:
  # Both kinds of result.
  - grid: lorrn nloeo rreen equto exloo
    words: [van, qut]
