/* Diagnostics about codes. */
#ifndef MOTE_DIAGNOSTICS_CODE_H
#define MOTE_DIAGNOSTICS_CODE_H

#define CODE_DIAGNOSTICS(X)

#endif
