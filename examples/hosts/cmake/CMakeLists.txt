# cmake -B build -DCMAKE_PREFIX_PATH=/where/mote/is && cmake --build build && build/game
cmake_minimum_required(VERSION 3.21)
project(Game C)

find_package(Mote 0.1 REQUIRED COMPONENTS mote)

add_executable(game game.c)
# This gives game.c the header fx.h. The program needs neither the scripts nor Mote::compiler.
mote_add_effects(game fx/)
