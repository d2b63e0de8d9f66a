#!/bin/sh
# Renders the gallery: render.sh MOTE EXAMPLES_FOLDER OUTPUT_FOLDER [NAME]...
# The pictures are animated WebP, as a GIF's 256 colours would band in a bloom.
set -eu

mote=$1 examples=$2 output=$3
shift 3
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT

# Each script's preview block has its camera. The last `fade` seconds fade into the start.
while read -r name from to fade width options; do
    case " ${*:-$name} " in *" $name "*) ;; *) continue ;; esac
    echo "$output/$name.webp"
    # shellcheck disable=SC2086 # The options are meant to split into words.
    "$mote" render "$examples/$name.particle" -o "$frames/$name-%03d.png" --from "$from" \
        --time "$to" --loop "$fade" --fps 20 --size "${width}x$((width * 3 / 4))" --supersample 2 $options
    img2webp -o "$output/$name.webp" -kmax 0 -lossy -q 70 -m 6 -d 50 "$frames/$name"-*.png >/dev/null 2>&1
done <<VIEWS
beam            1.75  4.95  0.15  360
boids           6     8.5   0.3   200
butterflies     8     11    0.3   200
campfire        2     4.5   0.4   200
confetti        3     6     0.2   200  --eye 0,1.8,6 --target 0,1.8,0 --background 0.04,0.05,0.08
convection      8     10    0.4   200
dissolve        1.3   4.3   0.2   200
exhaust         3.9   6.4   0.2   200
explosion       3     5.5   0.1   200
figure_of_eight 3     4.5   0.3   200
fireflies       3     5     0.4   200
firework        3.2   6.2   0.3   200
flame           2     4     0.4   360
fountain        3     5     0.3   200
galaxy          1     3     0.5   200
healing         5.6   9.6   0.25  360
impact          0.9   4.1   0.1   480
leaves          7     11    0.5   360
lightning       0.64  4.04  0.1   360
mosaic          2.7   6.5   0.2   200
mud             2     4     0.2   200
obstacles       3     6     0.2   200
portal          2     4     0.4   200
puff_fire       3     5.5   0.3   200
rain            2     4     0.2   200
shield          5.3   8.3   0.3   360
slash           0.48  4.08  0.1   360
smoke_orb       5.2   9.2   0.3   200
square_path     3     4.5   0     200
statue          4.95  8.95  0.25  360
swarm           4     8     0.3   200
sword           2.35  4.35  0.1   200
tornado         5     8     0.3   200
volcano         4     6     0.3   200
waterfall       6     9     0.5   360
VIEWS
