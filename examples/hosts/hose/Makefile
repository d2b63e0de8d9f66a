PACKAGES = mote-compiler mote-sdl

hose: hose.c scenery.c street.h
	$(CC) $(CFLAGS) -o $@ hose.c scenery.c $(shell pkg-config --cflags --libs $(PACKAGES)) -lm
