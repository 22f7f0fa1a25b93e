# Lines and points in pixels. The styles are in the order of the names in render/charts/marks.h.
set xrange [{{left}}:{{right}}]
set yrange [{{bottom}}:{{top}}]
set style line 1 linecolor rgb "#c0808080"
set style line 2 linecolor rgb "#808080" linewidth 1.4
set style line 3 linecolor rgb "black" linewidth 1.2
set style line 4 linecolor rgb "#808080" linewidth 1.2 dashtype 2
set style line 5 linecolor rgb "#d55e00" linewidth 2.2
set style line 6 linecolor rgb "#0072b2"
array shapes[6] = [7, 6, 2, 5, 9, 13]
array inks[6] = [0x0072b2, 0x808080, 0x808080, 0xd55e00, 0x009e73, 0xcc79a7]

{{#lines}}
set arrow from {{x}}, {{y}} to {{to_x}}, {{to_y}} nohead linestyle {{style}} back
{{/lines}}

$points << END
{{#points}}
{{x}} {{y}} {{style}}
{{/points}}
END

plot $points using 1:2:(shapes[int($3)]):(inks[int($3)]) with points \
    pointtype variable pointsize 0.9 linewidth 1.6 linecolor rgb variable
