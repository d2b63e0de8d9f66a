# Set PKG_CONFIG_PATH to the lib/pkgconfig of a Mote that was built for wasm, and have a mote for
# this machine on PATH. Browsers load wasm only from a server, such as `python3 -m http.server`.
CC = emcc
CFLAGS = -O2
MOTE = mote
SETTINGS = -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sENVIRONMENT=web

# This also writes web.wasm.
web.js: web.c embers.o
	$(CC) $(CFLAGS) $(SETTINGS) -o $@ web.c embers.o $(shell pkg-config --cflags --libs mote-gl)

# This also writes embers.h.
embers.o: embers.particle
	$(MOTE) compile embers.particle -o $@ --target wasm32-unknown-emscripten --strict --depfile embers.d

-include embers.d
