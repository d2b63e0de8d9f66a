# The scripts are compiled here, so the program needs neither them nor mote-compiler.
PACKAGES = mote-sdl

fireworks: fireworks.c rockets.o
	$(CC) $(CFLAGS) -o $@ fireworks.c rockets.o `pkg-config --cflags --libs $(PACKAGES)`

# This also writes rockets.h.
rockets.o: rockets.particle
	mote compile rockets.particle -o $@ --depfile rockets.d

-include rockets.d
