set xrange [{{low}}:{{high}}]
set yrange [{{bottom}}:{{top}}]
set xtics {{step}} scale 0 format "" nomirror
set grid xtics linetype 1 linecolor rgb "#c0808080"
set arrow from 0, graph 0 to 0, graph 1 nohead linecolor rgb "#808080" front
set errorbars 0.8

$bars << END
{{#bars}}
{{y}} {{median}} {{min}} {{max}} {{group}}
{{/bars}}
END

plot $bars using 2:1:(0):2:($1 - 9):($1 + 9):(colour($5)) with boxxyerror \
        fillstyle solid noborder linecolor rgb variable{{#has_ranges}}, \
    $bars using 3:1:3:4 with xerrorbars pointtype -1 linewidth 1.4 linecolor rgb "black"{{/has_ranges}}
