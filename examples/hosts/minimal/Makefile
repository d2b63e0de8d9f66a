PACKAGES = mote-compiler mote-sdl gl

minimal: minimal.c
	$(CC) $(CFLAGS) -o $@ minimal.c $(shell pkg-config --cflags --libs $(PACKAGES))
