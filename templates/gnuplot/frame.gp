# What every chart starts from. Lengths are in pixels from the top left corner, and each text is a
# token that is replaced in the SVG. Black becomes the page's text colour.
unset output
reset session
set encoding utf8
width = {{width}}
height = {{height}}
set terminal svg size width,height dynamic noenhanced font "sans-serif,13"
set output "{{output}}"
set lmargin at screen {{left}} / width
set rmargin at screen {{right}} / width
set tmargin at screen 1 - {{top}} / height
set bmargin at screen 1 - {{bottom}} / height
unset key
unset border
unset xtics
unset ytics

# Okabe and Ito's colours, which stay apart for colour-blind readers, on light and on dark.
array palette[8] = [0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x999999]
colour(group) = palette[int(group) % 8 + 1]

{{#labels}}
set label "{{token}}" at screen {{x}} / width, 1 - {{y}} / height {{align}} front
{{/labels}}
