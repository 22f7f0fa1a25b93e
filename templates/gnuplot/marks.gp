{{! A layer is all that one pen of render/charts/marks.h draws.

    The colours are Okabe and Ito's, which stay apart for colour-blind readers, with the blue
    lighter and the yellow darker, to show on light and on dark. 8 colours and 9 shapes give 72
    pairs. }}
array colours[8] = [0x1580c4, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x808080, 0x9a8f00]
array shapes[9] = [7, 5, 9, 13, 11, 6, 4, 8, 2]
colour(ink) = colours[ink % 8 + 1]
faint(ink) = colour(ink) + 0x28000000
shape(ink) = shapes[ink % 9 + 1]
array symbols[6] = [7, 6, 2, 5, 9, 13]
array symbol_colours[6] = [0x1580c4, 0x808080, 0x808080, 0xd55e00, 0x009e73, 0xcc79a7]

plot \
{{#layers}}
{{#follows}}, {{/follows}}"-" \
{{#band}}
with lines linewidth {{ink}} linecolor rgb "#e8808080" \
{{/band}}
{{#grid}}
with lines linewidth 0.7 linecolor rgb "#c0808080" \
{{/grid}}
{{#rule}}
with lines linecolor rgb "#808080" \
{{/rule}}
{{#dashed}}
with lines dashtype 2 linecolor rgb "#808080" \
{{/dashed}}
{{#bar}}
using 1:3:1:2:3:4 with boxxyerror fillstyle solid noborder linecolor rgb colour({{ink}}) \
{{/bar}}
{{#box}}
using 1:3:1:2:3:4 with boxxyerror linecolor rgb colour({{ink}}) fillstyle transparent solid 0.35 border \
{{/box}}
{{#thread}}
with lines linewidth 0.7 linecolor rgb faint({{ink}}) \
{{/thread}}
{{#curve}}
with lines linewidth 1.4 dashtype {{ink}} % 5 + 1 linecolor rgb colour({{ink}}) \
{{/curve}}
{{#spread}}
with lines linecolor rgb colour({{ink}}) \
{{/spread}}
{{#whisker}}
with lines linecolor rgb "black" \
{{/whisker}}
{{#step}}
with lines linewidth 1.8 linecolor rgb colour(1) \
{{/step}}
{{#sample}}
with points pointtype shape({{ink}}) pointsize 0.55 linecolor rgb faint({{ink}}) \
{{/sample}}
{{#point}}
with points pointtype shape({{ink}}) pointsize 0.7 linecolor rgb colour({{ink}}) \
{{/point}}
{{#symbol}}
with points pointtype symbols[{{ink}} + 1] pointsize 0.8 linewidth 1.3 linecolor rgb symbol_colours[{{ink}} + 1] \
{{/symbol}}
{{#median}}
with lines linewidth 1.6 linecolor rgb "black" \
{{/median}}
{{/layers}}

{{#layers}}
{{{rows}}}e
{{/layers}}
