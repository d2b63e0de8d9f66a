#!/bin/sh
# Renders the gallery: render.sh MOTE EXAMPLES_FOLDER OUTPUT_FOLDER [NAME]...
set -eu

mote=$1 examples=$2 output=$3
shift 3

# An effect that repeats by itself is shown for one period. The others fade into their start.
while read -r name from to fade eye target; do
    case " ${*:-$name} " in *" $name "*) ;; *) continue ;; esac
    size=176x176 colours=40
    # The README shows this one larger.
    if [ "$name" = campfire ]; then size=280x280 colours=96; fi
    echo "$output/$name.gif"
    "$mote" render "$examples/$name.particle" -o "$output/$name.gif" \
        --from "$from" --time "$to" --loop "$fade" --eye "$eye" --target "$target" \
        --size $size --supersample 2 --fps 20 --colours $colours --background 0.04,0.05,0.08
done <<VIEWS
boids           6    8.5  0.3  0,0,12.5     0,0,0
butterflies     8    11   0.3  0,0,7.5      0,0,0
campfire        2    4.5  0.4  0,1.7,3.9    0,1.15,0
confetti        3    6    0.2  0,1.8,6.5    0,1.8,0
convection      8    10   0.4  0,1.7,7.6    0,1.7,0
dissolve        0    3    0    0.3,0.3,5.2  0.3,0.3,0
exhaust         3.7  6.2  0    0,1,7.5      0,0.6,0
explosion       0    2.1  0    0,3,8.5      0,0.2,0
figure_of_eight 3    4.5  0.3  0,0,5.6      0,0,0
fireflies       3    5    0.4  0,0,6        0,0,0
firework        3    6    0.3  0,6.5,16     0,6.5,0
fountain        3    4.5  0.3  0,3.4,7      0,1.2,0
galaxy          1    2.5  0.4  0,5.5,4.6    0,-0.2,0
mosaic          0.3  3.9  0    0,0,50       0,0,0
mud             2    4    0.2  -1,1.5,6.4   -1,1.3,0
obstacles       3    6    0.2  0,2.8,6.4    0,2.1,0
portal          2    3.5  0.4  0,0,6        0,0,0
puff_fire       3    5.5  0.3  0,1.3,4.4    0,1.3,0
rain            2    3.5  0.2  0,2.6,6      0,0.9,0
smoke_orb       4    8    0.3  0,2.3,7.2    0,2.3,0
square_path     3    4.5  0    0,0,4.6      0,0,0
swarm           4    8    0.3  0,0,8.5      0,0,0
sword           2    4    0    0,0,6.2      0,0,0
tornado         4    7    0.3  0,3.2,7.4    0,2.3,0
volcano         3    4.5  0.3  0,4.4,7      0,1.1,0
VIEWS
