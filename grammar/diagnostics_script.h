/* Diagnostics about scripts. */
#ifndef MOTE_DIAGNOSTICS_SCRIPT_H
#define MOTE_DIAGNOSTICS_SCRIPT_H

#define SCRIPT_DIAGNOSTICS(X) X(ERROR_SYNTAX, MOTE_ERROR, "syntax", "%s")

#endif
