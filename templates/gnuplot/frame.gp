{{! What every chart starts from. Lengths are in pixels from the top left corner. Black becomes the
    page's text colour. }}
unset output
reset session
set encoding utf8
width = {{width}}
height = {{height}}
set terminal svg size width,height dynamic noenhanced font "sans-serif,12"
set output "{{output}}"
set margins 0, 0, 0, 0
set xrange [0:width]
set yrange [height:0]
unset key
unset border
unset xtics
unset ytics
