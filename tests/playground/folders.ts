// As playground.am gives them.
export const SITE = process.env.MOTE_SITE ?? '';
export const SOURCES = process.env.MOTE_SOURCES ?? '';
