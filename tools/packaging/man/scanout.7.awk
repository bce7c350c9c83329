# Makes scanout(7) from the tables of docs/options.md, so that the two cannot differ.

function plain(text) {
    gsub(/ ?\(\[[^]]*\]\([^)]*\)\)/, "", text)
    gsub(/\]\([^)]*\)|`/, "", text)
    gsub(/-/, "\\-", text)
    return text
}

BEGIN {
    FS = " \\| ?"
    print ".TH SCANOUT 7 \"\" Scanout"
    print ".SH NAME\nscanout \\- options of every program built on the Scanout engine"
    print ".SH DESCRIPTION"
    print "Scanout is a game engine for the bare Linux console."
    print "Its programs take the options below. Each but \\fB\\-\\-version\\fR can also be set in"
    print "the environment, as in \\fBSCANOUT_RENDER_SIZE\\fR=640x360."
    print ".SH OPTIONS"
}

/^## / { heading = substr($0, 4) }

/^\| `--/ {
    if (heading != "")
        print ".SS " heading
    heading = ""
    gsub(/\\\|/, "|")
    print ".TP\n\\fB" plain(substr($1, 3)) "\\fR\n\\&" plain($2)
}

END {
    print ".SH EXIT STATUS\n0, 1 for a failure, or 2 for wrong usage."
    print ".SH SEE ALSO"
    print "\\fBriftwing\\fR(6), \\fBgoo\\fR(6), \\fBscanout\\-probe\\fR(1), \\fBscanout\\-reset\\fR(1)"
}
