#!/usr/bin/env bash
# Writes the table of line breaking classes from the Unicode Character Database, as Debian's unicode-data installs it.
# usage: scripts/line_break_table.sh [FOLDER] > src/formats/font/line_break_table.inc
set -euo pipefail
data=${1:-/usr/share/unicode}
version=$(sed -n '1s/^# LineBreak-\(.*\)\.txt/\1/p' "$data/LineBreak.txt")

cat <<TEXT
// Made by scripts/line_break_table.sh from the Unicode Character Database $version.
// The data is Copyright (C) Unicode, Inc., under the terms in unicode_license.txt.
// clang-format off
namespace weft::detail {
namespace line_break_table {

using enum LineBreakClass;

TEXT
awk -F '[ \t]*[;#][ \t]*' '
    function hex(digits,    i, value) {
        for (i = 1; i <= length(digits); i++) value = value * 16 + index("0123456789ABCDEF", substr(digits, i, 1)) - 1
        return value
    }
    # Rule LB1, and the properties that LB30 and LB30b ask for.
    function resolved(c,    kind) {
        kind = c in class ? class[c] : "XX"
        if (c in pictograph && c in unassigned) return "EB"
        if (kind == "OP" && c in wide) return "WideOP"
        if (kind == "SA" && c in mark) return "CM"
        return kind in alias ? alias[kind] : kind
    }
    function list(items, count,    i, line) {
        for (i = 1; i <= count; i++) {
            if (length(line items[i]) > 116) { print "    " line; line = "" }
            line = line items[i] ","
        }
        print "    " line "\n};\n"
    }
    BEGIN {
        count = split("AI AL SG AL XX AL SA AL CJ NS NL BK H2 H3 IN In", pairs, " ")
        for (i = 1; i < count; i += 2) alias[pairs[i]] = pairs[i + 1]
    }
    FNR == 1 { file++ }
    /^[0-9A-F]/ {
        last = hex(ends[split($1, ends, /\.\./)])
        for (c = hex(ends[1]); c <= last; c++) {
            if (file == 1) class[c] = $2
            else if (file == 2 && $2 ~ /^[FWH]$/) wide[c]
            else if (file == 3 && $2 == "Extended_Pictographic") pictograph[c]
            else if (file == 4 && $2 ~ /^M[nc]$/) mark[c]
            else if (file == 4 && $2 == "Cn" && c in pictograph) unassigned[c]
        }
    }
    END {
        for (c = 0; c <= 1114112; c++) {
            kind = c < 1114112 ? resolved(c) : "end"
            if (c > 0 && kind != current) {
                kinds[++runs] = current
                for (left = c - start; left >= 128; left = int(left / 128)) bytes[++size] = 128 + left % 128
                bytes[++size] = left
                start = c
            }
            current = kind
        }
        print "/// Of each run of characters that share a class, from U+0000 on.\nconstexpr LineBreakClass classes[] = {"
        list(kinds, runs)
        print "/// Seven bits a byte, lowest first. The top bit says that more follow.\nconstexpr std::uint8_t lengths[] = {"
        list(bytes, size)
    }
' "$data"/{LineBreak,EastAsianWidth,emoji/emoji-data,extracted/DerivedGeneralCategory}.txt
printf '%s\n' "}  // namespace line_break_table" "}  // namespace weft::detail"
