PACKAGES = mote-compiler OGRE-Bites
# Ogre's headers are not ours to be warned about.
INCLUDES = $(shell pkg-config --cflags $(PACKAGES) | sed 's/-I\([^ ]*OGRE\)/-isystem \1/g')
PLUGINS = $(shell pkg-config --variable=plugindir OGRE)

courtyard: courtyard.cpp mote_ogre.cpp mote_ogre.h
	$(CXX) $(CXXFLAGS) $(INCLUDES) -DPLUGIN_FOLDER=\"$(PLUGINS)\" -o $@ courtyard.cpp mote_ogre.cpp \
		$(shell pkg-config --libs $(PACKAGES))
