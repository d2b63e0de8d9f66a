# The scripts are compiled here, so the program needs neither them nor mote-compiler.
PACKAGES = mote-sdl
MOTE = $(shell pkg-config --variable=mote mote)

fireworks: fireworks.c rockets.o
	$(CC) $(CFLAGS) -o $@ fireworks.c rockets.o $(shell pkg-config --cflags --libs $(PACKAGES))

# This also writes rockets.h.
rockets.o: rockets.particle
	$(MOTE) compile rockets.particle -o $@ --depfile rockets.d

-include rockets.d
