PACKAGES = mote-compiler mote-sdl gl

minimal: minimal.c
	$(CC) $(CFLAGS) -o $@ minimal.c `pkg-config --cflags --libs $(PACKAGES)`
