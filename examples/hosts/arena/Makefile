PACKAGES = mote-compiler mote-sdl gl
SOURCES = arena.c engine.c scenery.c

arena: $(SOURCES) engine.h scenery.h
	$(CC) $(CFLAGS) -o $@ $(SOURCES) $(shell pkg-config --cflags --libs $(PACKAGES)) -lm
