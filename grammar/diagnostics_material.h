/* Diagnostics about materials. */
#ifndef MOTE_DIAGNOSTICS_MATERIAL_H
#define MOTE_DIAGNOSTICS_MATERIAL_H

#define MATERIAL_DIAGNOSTICS(X)

#endif
