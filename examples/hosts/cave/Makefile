PACKAGES = mote-compiler mote-sdl gl

cave: cave.c engine.c engine.h
	$(CC) $(CFLAGS) -o $@ cave.c engine.c $(shell pkg-config --cflags --libs $(PACKAGES)) -lm
